//! `#[asset(serde)]`: each file must give the value that serde gives.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use prebake::{FromAsset, include_data};
use serde::{Deserialize, Deserializer};

/// Declares types that both prebake and serde read.
macro_rules! shared {
    ($($item:item)*) => {
        $(
            #[derive(Debug, PartialEq, Deserialize, FromAsset)]
            #[asset(serde)]
            $item
        )*
    };
}

macro_rules! assert_as_serde {
    ($ty:ty, $path:literal) => {
        let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path));
        let expected: $ty = serde_json::from_str(text).unwrap();
        assert_eq!(include_data!($ty = $path), expected);
    };
}

mod enums;
mod flatten;
mod in_ron;

fn seven() -> u8 {
    7
}

/// Asserts that the names in a schema are those that serde writes, in each case.
macro_rules! assert_cases {
    ($($case:literal)*) => {$({
        #[derive(Default, serde::Serialize, FromAsset)]
        #[asset(serde)]
        #[serde(rename_all = $case)]
        #[expect(non_snake_case)]
        struct Fields { max_hp: u8, _x__2d_: u8, r#type: u8, oddName: u8, a_été: u8 }

        #[derive(serde::Serialize, FromAsset)]
        #[asset(serde)]
        #[serde(rename_all = $case)]
        #[expect(non_camel_case_types)]
        enum Variants { UIPanel, Vec2D, odd_Name, AÉté }

        let fields = serde_json::to_value(Fields::default()).unwrap();
        let mut expected: Vec<&String> = fields.as_object().unwrap().keys().collect();
        let mut found = names::<Fields>();
        expected.sort();
        found.sort_unstable();
        assert_eq!(found, expected);

        let all = [Variants::UIPanel, Variants::Vec2D, Variants::odd_Name, Variants::AÉté];
        assert_eq!(serde_json::json!(names::<Variants>()), serde_json::json!(all));
    })*};
}

fn names<T: FromAsset>() -> Vec<&'static str> {
    use prebake::__private::Ty;
    let (Ty::Struct(record) | Ty::Enum(record)) = T::TY else {
        panic!("neither a struct nor an enum");
    };
    record.members.iter().map(|each| each.name.text).collect()
}

#[test]
fn each_case_is_serdes() {
    assert_cases!("snake_case" "kebab-case" "lowercase" "UPPERCASE" "camelCase" "PascalCase");
    assert_cases!("SCREAMING_SNAKE_CASE" "SCREAMING-KEBAB-CASE");
}

#[test]
fn names_defaults_and_skips() {
    shared! {
        #[serde(rename_all(serialize = "UPPERCASE", deserialize = "camelCase"))]
        #[serde(deny_unknown_fields, expecting = "a monster", bound(deserialize = ""))]
        struct Monster {
            #[serde(alias = "hp", alias = "maxHealth")]
            max_health: u32,
            #[serde(rename(serialize = "out", deserialize = "type"))]
            kind: String,
            #[serde(rename(serialize = "out"), default, skip_serializing_if = "is_zero")]
            armor: u8,
            #[serde(default = "seven")]
            speed: u8,
            #[serde(skip)]
            cache: Vec<u8>,
            #[serde(skip_deserializing, default = "seven")]
            age: u8,
            #[serde(skip_serializing)]
            title: Option<String>,
            aura: Aura,
        }
    }

    #[derive(Debug, PartialEq, Deserialize, FromAsset)]
    #[asset(serde)]
    #[serde(default = "Aura::faint")]
    struct Aura {
        color: Option<u8>,
        #[serde(default)]
        radius: u8,
        #[serde(skip)]
        phase: u8,
    }
    impl Aura {
        fn faint() -> Self {
            Self {
                color: Some(1),
                radius: 2,
                phase: 3,
            }
        }
    }
    assert_as_serde!(
        Vec<Monster>,
        "tests/data/assets/serde_attributes/monsters.json"
    );
}

#[test]
fn structs_of_every_form() {
    shared! {
        struct All {
            unit: Unit,
            newtype: Newtype,
            skipped: Skipped,
            one_left: OneLeft,
            short: Vec<Short>,
            based: Vec<Based>,
            id: Id<Unit>,
            keys: BTreeMap<String, Id<u8>>,
            converted: Vec<Celsius>,
            tagged: Vec<Tagged>,
            tree: Tree<u8>,
        }
        struct Unit;
        struct Newtype(u8);
        struct Skipped(#[serde(skip)] u8);
        struct OneLeft(#[serde(skip)] u8, u8);
        struct Short(u8, #[serde(default)] u8, #[serde(skip)] u8, #[serde(default = "seven")] u8);

        #[derive(Default)]
        #[serde(default)]
        struct Based(u8, String);

        #[serde(transparent)]
        struct Id<T> {
            #[serde(skip)]
            generation: u8,
            #[serde(default = "seven")]
            shard: u8,
            index: u32,
            of: PhantomData<T>,
        }

        #[serde(from = "Option<i32>", into = "i32")]
        struct Celsius { kelvin: i32 }

        #[serde(tag = "type", rename = "Label")]
        struct Tagged { size: u8 }

        struct Tree<T> {
            value: T,
            #[serde(default, rename = "below")]
            children: Vec<Tree<T>>,
        }
    }
    impl From<Option<i32>> for Celsius {
        fn from(degrees: Option<i32>) -> Self {
            Self {
                kelvin: degrees.map_or(0, |degrees| degrees + 273),
            }
        }
    }
    assert_as_serde!(All, "tests/data/assets/serde_attributes/structs.json");
}

#[test]
fn asset_attributes_win_and_combine() {
    fn to_millis<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
        u64::deserialize(from).map(millis)
    }
    fn millis(seconds: u64) -> u64 {
        seconds * 1000
    }

    #[derive(Debug, PartialEq, FromAsset)]
    #[asset(serde)]
    #[cfg_attr(test, derive(Deserialize), serde(rename_all = "kebab-case"))]
    struct Bomb {
        #[serde(deserialize_with = "to_millis")]
        #[asset(with = millis, range = 1..)]
        fuse_time: u64,
        #[serde(rename = "saved", alias = "old")]
        #[asset(rename = "size")]
        radius: u8,
        #[serde(default)]
        #[asset(default = seven)]
        damage: u8,
        #[serde(skip)]
        #[asset(rename = "sound")]
        handle: u8,
        #[serde(deserialize_with = "to_millis")]
        #[asset(skip)]
        elapsed: u64,
    }

    let bombs = include_data!([Bomb; 2] = "tests/data/assets/serde_attributes/bombs.json");
    let bomb = || Bomb {
        fuse_time: 3000,
        radius: 2,
        damage: 7,
        handle: 5,
        elapsed: 0,
    };
    assert_eq!(bombs, [bomb(), bomb()]);
}

#[test]
#[deny(deprecated)]
fn without_the_attribute_serdes_have_no_effect() {
    #[derive(Debug, PartialEq, Deserialize, FromAsset)]
    #[serde(rename_all = "camelCase")]
    struct Unit {
        max_health: u32,
        #[serde(skip)]
        cooldown: u32,
        #[serde(default)]
        name: Option<String>,
        layer: Layer,
    }

    #[derive(Debug, PartialEq, Deserialize, FromAsset)]
    #[serde(rename_all = "snake_case")]
    enum Layer {
        UIPanel,
    }

    let expected = Unit {
        max_health: 7,
        cooldown: 3,
        name: None,
        layer: Layer::UIPanel,
    };
    assert_eq!(
        include_data!(Unit = "tests/data/assets/serde_attributes/unit.toml"),
        expected
    );
}
