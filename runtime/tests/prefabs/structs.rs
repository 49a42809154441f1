//! Derived structs.

use prebake::{Components, FromAsset, include_prefab};

use crate::baked;

#[derive(Components)]
struct Game {
    named: Named,
    pair: Pair,
    #[asset(rename = "metres")]
    length: Metres,
    generic: Generic<[u8; 2]>,
    tree: Tree,
    chain: Chain<String>,
    settings: Settings,
    far: Alias,
    wide: Wide,
}

include_prefab!(struct Structs: Game = "./assets/values/structs.prefab");

#[derive(FromAsset, Debug, PartialEq)]
#[asset(rename_all = "kebab-case")]
struct Named {
    r#type: u8,
    #[asset(range = 0.0..10.0)]
    max_speed: f32,
    #[asset(alias = "colour")]
    color: u8,
    #[asset(default)]
    bounces: u8,
    #[asset(default = three)]
    lives: u8,
    note: Option<String>,
    #[asset(skip)]
    cache: Vec<std::time::Duration>,
}

fn three() -> u8 {
    3
}

#[test]
fn named_fields_come_in_any_order_and_may_have_defaults() {
    assert_eq!(
        baked::<Named>(Structs),
        [
            Named {
                r#type: 1,
                max_speed: 2.5,
                color: 3,
                bounces: 0,
                lives: 3,
                note: None,
                cache: vec![]
            },
            Named {
                r#type: 2,
                max_speed: 0.0,
                color: 4,
                bounces: 5,
                lives: 1,
                note: Some("hi".into()),
                cache: vec![]
            },
        ]
    );
}

#[derive(FromAsset, Debug, PartialEq)]
struct Pair(u8, #[asset(skip, default = three)] u8, &'static str);

macro_rules! metres {
    ($slack:expr) => {
        #[derive(FromAsset, Debug, PartialEq)]
        struct Metres(#[asset(range = 3 - $slack..)] f32);
    };
}

// The range starts at 1. If the sum lost its grouping, the file's value would be below it.
metres!(1 + 1);

#[test]
fn a_tuple_struct_is_a_list_and_a_newtype_its_field() {
    assert_eq!(baked::<Pair>(Structs), [Pair(7, 3, "left")]);
    assert_eq!(baked::<Metres>(Structs), [Metres(1.5)]);
}

#[derive(FromAsset, Debug, PartialEq)]
struct Generic<T, const N: usize = 1> {
    value: T,
    more: [T; N],
    #[asset(default)]
    spare: T,
}

#[derive(FromAsset, Debug, PartialEq)]
struct Tree {
    value: u8,
    #[asset(default)]
    children: Vec<Tree>,
}

#[derive(FromAsset, Debug, PartialEq)]
struct Chain<T> {
    item: T,
    next: Option<Box<Self>>,
}

#[test]
fn types_may_be_generic_recursive_or_both() {
    assert_eq!(
        baked::<Generic<[u8; 2]>>(Structs),
        [Generic {
            value: [1, 2],
            more: [[3, 4]],
            spare: [0, 0]
        }]
    );
    let tree = |value, children| Tree { value, children };
    assert_eq!(
        baked::<Tree>(Structs),
        [tree(
            1,
            vec![tree(2, vec![tree(3, vec![])]), tree(4, vec![])]
        )]
    );
    let last = Chain {
        item: "b".to_owned(),
        next: None,
    };
    assert_eq!(
        baked::<Chain<String>>(Structs),
        [Chain {
            item: "a".to_owned(),
            next: Some(Box::new(last))
        }]
    );
}

#[derive(FromAsset, Debug, PartialEq)]
#[asset(default)]
struct Settings {
    volume: u8,
    title: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 11,
            title: "untitled".into(),
        }
    }
}

#[test]
fn a_structs_own_default_fills_what_is_left_out() {
    assert_eq!(
        baked::<Settings>(Structs),
        [
            Settings {
                volume: 3,
                ..Settings::default()
            },
            Settings::default()
        ]
    );
}

mod elsewhere {
    #[derive(prebake::FromAsset, Debug, PartialEq)]
    pub struct Far {
        secret: u8,
    }

    impl Far {
        pub fn secret(&self) -> u8 {
            self.secret
        }
    }
}

type Alias = elsewhere::Far;

#[test]
fn aliases_other_modules_and_private_fields_work() {
    assert_eq!(baked::<Alias>(Structs)[0].secret(), 9);
}

macro_rules! wide {
    ($($field:ident)*) => {
        #[derive(FromAsset, Debug, PartialEq)]
        struct Wide { $(#[asset(default)] $field: u8),* }

        impl Wide {
            fn fields(&self) -> Vec<u8> { vec![$(self.$field),*] }
        }
    };
}

wide! {
    f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24 f25
    f26 f27 f28 f29 f30 f31 f32 f33 f34 f35 f36 f37 f38 f39 f40 f41 f42 f43 f44 f45 f46 f47 f48 f49
    f50 f51 f52 f53 f54 f55 f56 f57 f58 f59 f60 f61 f62 f63 f64 f65 f66 f67 f68 f69
}

#[test]
fn a_struct_may_have_more_than_64_fields() {
    let expected: Vec<u8> = (0..70)
        .map(|field| if field % 3 == 0 { 0 } else { field })
        .collect();
    assert_eq!(baked::<Wide>(Structs)[0].fields(), expected);
}
