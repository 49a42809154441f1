//! The values of each text format. Those of RON are compared with the `ron` crate's.

use std::collections::BTreeMap;
use std::ops::{Range, RangeFrom, RangeInclusive, RangeTo};

use prebake::{Components, FromAsset, Scene, Value, include_data};
use serde::Deserialize;

#[derive(FromAsset, Deserialize, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[asset(serde)]
enum Loot {
    Nothing,
    Item(String),
    Pair(u8, u8),
    Coins { least: u32, most: Option<u32> },
    None,
    NaN,
}

#[derive(FromAsset, Deserialize, Debug, PartialEq)]
struct Level(u8);

#[derive(FromAsset, Deserialize, Debug, PartialEq)]
struct Marker;

#[derive(FromAsset, Deserialize, Debug, PartialEq)]
struct Place {
    x: u8,
    y: u8,
}

#[derive(FromAsset, Deserialize, Debug, PartialEq)]
enum Order {
    Go(Place),
    Swap((u8, u8)),
    Wait(Level),
}

type Ranges = (
    Range<u8>,
    RangeInclusive<f32>,
    RangeFrom<u8>,
    RangeTo<u8>,
    Range<u8>,
);

#[test]
fn every_form_of_ron_is_what_the_ron_crate_reads() {
    #[derive(FromAsset, Deserialize, Debug, PartialEq)]
    #[expect(clippy::option_option, reason = "RON can tell the two apart")]
    struct Forms {
        integers: Vec<i64>,
        floats: Vec<f32>,
        chars: Vec<char>,
        texts: Vec<String>,
        bytes: Vec<u8>,
        byte: u8,
        r#type: Option<Option<u8>>,
        nested_none: Option<Option<u8>>,
        level: Level,
        bare_level: Level,
        marker: Marker,
        unit: (),
        single: (u8,),
        loot: Vec<Loot>,
        by_number: BTreeMap<i8, bool>,
        by_char: BTreeMap<char, u8>,
        by_bool: BTreeMap<bool, u8>,
        by_loot: BTreeMap<Loot, u8>,
        by_cell: BTreeMap<(u8, u8), String>,
        by_option: BTreeMap<Option<u8>, u8>,
        ranges: Ranges,
    }
    // That crate needs a type of its own for a byte string.
    let text = include_str!("assets/formats/forms.ron")
        .replace(r#"b"a\xff\"é""#, "[97, 255, 34, 195, 169]");
    let expected: Forms = ron::from_str(&text).unwrap();
    let baked = include_data!(Forms = "tests/data/assets/formats/forms.ron");
    assert_eq!(baked, expected);
}

#[test]
fn the_extensions_of_ron_are_what_the_ron_crate_reads() {
    #[derive(FromAsset, Deserialize, Debug, PartialEq)]
    struct Single((u8,));
    #[derive(FromAsset, Deserialize, Debug, PartialEq)]
    struct Short {
        level: Option<Level>,
        single: Single,
        place: Option<Place>,
        pair: Option<(u8, u8)>,
        orders: Vec<Order>,
    }
    let expected = ron::from_str(include_str!("assets/formats/extensions.ron")).unwrap();
    let baked = include_data!(Short = "tests/data/assets/formats/extensions.ron");
    assert_eq!(baked, expected);
}

#[test]
fn ron_may_leave_out_some() {
    let coins = Loot::Coins {
        least: 2,
        most: Some(9),
    };
    let rope = Loot::Item("rope".into());
    let chest = include_data!(Vec<(f32, Loot)> = "tests/data/assets/formats/chest.ron");
    assert_eq!(chest, [(3.0, rope), (0.5, coins), (1.0, Loot::Nothing)]);
}

#[test]
fn a_yaml_scalar_takes_the_type_of_its_field() {
    #[derive(FromAsset)]
    struct Forms {
        name: String,
        words: Vec<String>,
        switches: Vec<bool>,
        numbers: Vec<i32>,
        floats: Vec<f64>,
        id: u64,
        nothing: Vec<Option<&'static str>>,
        empty: Vec<u8>,
        story: String,
        folded: String,
        loot: Vec<Loot>,
        by_loot: BTreeMap<Loot, u8>,
        by_cell: BTreeMap<(u8, u8), char>,
        note: String,
    }
    let forms = include_data!(Forms = "tests/data/assets/formats/forms.yaml");
    assert_eq!(forms.name, "Smoke bomb 灯");
    assert_eq!(forms.words.join(" "), "000000 no 1.10 true 99e999 0x10 7 ~");
    assert_eq!(forms.switches, [true, false, true]);
    assert_eq!(forms.numbers, [16, 15, -3, 4]);
    assert_eq!(forms.floats, [0.5, 1000.0, f64::NEG_INFINITY, 2.0, 3.0]);
    assert_eq!(forms.id, u64::MAX);
    assert_eq!(forms.nothing, [None, None, None, Some("null")]);
    assert!(forms.empty.is_empty());
    assert_eq!(forms.story, "One\ntwo\n");
    assert_eq!(forms.folded, "One two");
    assert_eq!(
        format!("{:?}", forms.loot),
        r#"[Nothing, Nothing, Item("rope"), Pair(1, 2), Coins { least: 2, most: None }, Item("lamp")]"#
    );
    let by_loot = [(Loot::Item("rope".into()), 1), (Loot::Nothing, 2)];
    assert_eq!(forms.by_loot, by_loot.into());
    assert_eq!(forms.by_cell, [((0, 1), 'a'), ((1, 0), 'b')].into());
    assert_eq!(forms.note, "Mind the gap\n");
}

#[test]
fn yaml_copies_and_merges() {
    type Tables = BTreeMap<&'static str, BTreeMap<char, u8>>;
    let tables = include_data!(Tables = "tests/data/assets/formats/merges.yml");
    assert_eq!(tables["own_key_wins"], [('x', 1), ('y', 2)].into());
    assert_eq!(tables["first_wins"], [('x', 9), ('y', 1)].into());
    assert_eq!(tables["latest"], [('x', 9), ('y', 3)].into());
}

#[test]
fn a_value_has_the_types_of_yaml() {
    let items = vec![
        Value::Float(1.1),
        Value::Text("no"),
        Value::Nil,
        Value::Map([("Ball", Value::Int(2))].into()),
    ];
    let expected = [("1", Value::Text("one")), ("2.50", Value::List(items))];
    let free = include_data!(Value = "tests/data/assets/formats/free.yaml");
    assert_eq!(free, Value::Map(expected.into()));
}

#[test]
fn json_goes_by_several_extensions() {
    type Sizes = BTreeMap<&'static str, Vec<u8>>;
    let commented = include_data!(Sizes = "tests/data/assets/formats/sizes.jsonc");
    assert_eq!(commented, [("a", vec![1, 2]), ("b", vec![])].into());
    let ldtk = include_data!(Sizes = "tests/data/assets/formats/sizes.ldtk");
    let tiled = include_data!(Sizes = "tests/data/assets/formats/sizes.TMJ");
    assert_eq!([&ldtk["a"], &tiled["a"]], [&[1]; 2]);
}

#[test]
fn integers_beyond_i64_are_exact() {
    type Ids = BTreeMap<&'static str, [u64; 2]>;
    let toml = include_data!(Ids = "tests/data/assets/formats/ids.toml");
    let datalist = include_data!(Ids = "tests/data/assets/formats/ids.list");
    assert_eq!([toml["ids"], datalist["ids"]], [[u64::MAX; 2]; 2]);
    let ron = include_data!((u64, i128, u128) = "tests/data/assets/formats/ids.ron");
    assert_eq!(ron, (u64::MAX, i128::MIN, u128::MAX));
}

#[test]
fn crlf_in_a_string_is_lf_unless_it_is_escaped() {
    let toml = include_data!(BTreeMap<char, String> = "tests/data/assets/formats/windows.toml");
    let texts: Vec<_> = toml.into_values().collect();
    assert_eq!(texts, ["Mill\n2 miles", "x\r\n\n", "\\r\n"]);
    let ron = include_data!(Vec<String> = "tests/data/assets/formats/windows.ron");
    assert_eq!(ron, ["a\nb", "a\nb", "a\rb"]);
}

#[derive(Components)]
struct Game {
    scene: Scene,
    sign: String,
    place: Place,
    order: Order,
}

prebake::include_prefabs!(mod prefabs: Game = "tests/data/assets/formats/prefabs");

#[test]
fn prefabs_in_ron_and_yaml_nest_and_override_one_another() {
    assert_eq!(prefabs::AnyPrefab::ALL.len(), 3);
    let mut world = prebake::hecs::World::new();
    let tags = prefabs::Yard::spawn(&mut world).tags;
    assert_eq!(
        *world.get::<&String>(tags.gate[0]).unwrap(),
        "Mind the gap\n"
    );
    let post = world
        .query_one_mut::<(&Place, &Order)>(tags.post[0])
        .unwrap();
    assert_eq!(post, (&Place { x: 7, y: 5 }, &Order::Swap((3, 4))));
}

#[test]
fn a_variant_is_overridden_in_the_notation_of_another_format() {
    #[derive(FromAsset, Clone, Debug, PartialEq)]
    enum Effect {
        Heal { amount: u8, turns: u8 },
        Hurt { amount: u8 },
    }
    #[derive(Components)]
    struct Spells {
        effect: Effect,
    }
    prebake::include_prefabs!(mod variants: Spells = "tests/data/assets/formats/variants");

    let mut world = prebake::hecs::World::new();
    let named = variants::OverNamed::spawn(&mut world);
    let keyed = variants::OverKeyed::spawn(&mut world);
    let effect = |entity| Effect::clone(&world.get::<&Effect>(entity).unwrap());
    for entities in [named.entities(), keyed.entities()] {
        let merged = Effect::Heal {
            amount: 7,
            turns: 2,
        };
        assert_eq!(effect(entities[0]), merged);
        assert_eq!(effect(entities[1]), Effect::Hurt { amount: 5 });
    }
}
