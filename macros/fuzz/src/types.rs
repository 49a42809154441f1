//! Types of every kind, for the checker to hold the fuzzer's input against.

#![expect(dead_code, reason = "the fields are only printed")]

use std::collections::BTreeMap;

use prebake::{AssetPath, Components, EntityRef, FromAsset, Scene};

/// The registry that prefabs are checked against.
#[derive(Components)]
pub(crate) struct Game {
    scene: Scene,
    name: String,
    #[asset(alias = "shown")]
    visible: Marker,
    light: Light,
    follow: Follow,
    all: All,
    walls: Walls,
    villager: Villager,
}

/// A component of the village example, whose prefabs are seeds.
#[derive(FromAsset)]
pub(crate) struct Walls {
    texture: AssetPath,
    height: u8,
}

/// Another of the village's.
#[derive(FromAsset)]
pub(crate) struct Villager {
    greeting: String,
    workplace: EntityRef,
}

#[derive(FromAsset)]
pub(crate) struct Follow {
    target: EntityRef,
    others: Option<Vec<EntityRef>>,
}

/// The type that data files are checked against, with a field for each kind of schema.
#[derive(FromAsset, Debug, Default)]
#[asset(default)]
pub(crate) struct All {
    ints: (u8, i16, u32, i64, u128),
    floats: (f32, f64),
    #[asset(range = -1.0..=1.0, alias = "unit")]
    ranged: Vec<[f32; 2]>,
    #[asset(range = 1..10, from = u8)]
    small: u64,
    texts: Vec<Option<String>>,
    blob: &'static [u8],
    path: Option<AssetPath>,
    marker: Option<Marker>,
    by_name: BTreeMap<String, bool>,
    by_number: BTreeMap<i8, Masks>,
    by_word: BTreeMap<Kind, Light>,
    by_cell: BTreeMap<(u8, u8), Shape>,
    shapes: Vec<Shape>,
    colliders: Vec<Collider>,
    sizes: Vec<Size>,
    place: Option<Scene>,
    free: Option<prebake::Value>,
    next: Option<Box<All>>,
}

#[derive(FromAsset, Debug)]
pub(crate) struct Marker;

#[derive(FromAsset, Debug)]
pub(crate) struct Light {
    #[asset(rename = "type")]
    kind: Kind,
    intensity: f32,
    #[asset(default)]
    color: [f32; 3],
}

#[derive(FromAsset, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Point,
    #[asset(alias = "cone")]
    Spot,
}

#[derive(FromAsset, Debug)]
#[asset(flags)]
pub(crate) struct Masks {
    view: bool,
    shadow: bool,
}

#[derive(FromAsset, Debug)]
enum Shape {
    Dot,
    Ball(f32),
    Slab(u8, u8),
    Tube { radius: f32 },
    Group(Vec<Shape>),
}

#[derive(FromAsset, Debug)]
#[asset(tag = "kind")]
enum Collider {
    None,
    Capsule {
        radius: f32,
        inner: Option<Box<Collider>>,
    },
}

#[derive(FromAsset, Debug)]
#[asset(untagged)]
enum Size {
    Auto,
    Small(u8),
    Large(u64),
    Pair([f32; 2]),
    Named { size: Box<Size> },
    Many(Vec<Size>),
}
