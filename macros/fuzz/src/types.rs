//! Types of every kind, for the checker to hold the fuzzer's input against.

#![expect(dead_code, reason = "the fields are only printed")]

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZero;
use std::ops::{Bound, Range, RangeInclusive};
use std::time::Duration;

use prebake::{AssetPath, Components, EntityRef, FromAsset, Scene};
use serde::Deserialize;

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
    sells: Vec<String>,
    workplace: EntityRef,
}

#[derive(FromAsset)]
pub(crate) struct Follow {
    target: EntityRef,
    others: Option<Vec<EntityRef>>,
}

prebake::include_table!(pub(crate) enum RowId: Row = "project/data.csv");

/// The type that the rows of a sheet are checked against.
#[derive(FromAsset, Debug)]
pub(crate) struct Row {
    next: Option<RowId>,
    max_count: u8,
    #[asset(default)]
    all: All,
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
    letters: BTreeMap<char, RangeInclusive<char>>,
    times: Vec<Range<Duration>>,
    bounds: Vec<Bound<NonZero<u64>>>,
    hosts: BTreeMap<IpAddr, Option<SocketAddr>>,
    by_code: BTreeMap<Code, Dice>,
    by_point: BTreeMap<Point, Option<()>>,
    monsters: Vec<Monster>,
    effects: Vec<Effect>,
    drops: Vec<Loot>,
    tree: Option<Tree<Code>>,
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

#[derive(FromAsset, Deserialize, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Code(#[asset(len = 1..=4, pattern = "[a-zé]+")] String);

#[derive(FromAsset, Debug)]
#[asset(ignore_unknown)]
struct Dice {
    #[asset(at_most = most)]
    least: Option<u8>,
    most: u8,
}

/// It may be written as a list, too.
#[derive(FromAsset, Deserialize, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[asset(serde)]
struct Point {
    #[serde(alias = "left")]
    x: i8,
    #[serde(default)]
    y: i8,
}

#[derive(FromAsset, Deserialize, Debug)]
#[asset(serde)]
struct Monster {
    #[serde(default)]
    level: u8,
    #[serde(flatten)]
    home: Option<Point>,
    #[serde(flatten)]
    effect: Effect,
    #[serde(flatten)]
    mood: Option<Mood>,
    #[serde(flatten)]
    gait: Gait,
    #[serde(flatten)]
    #[asset(len = ..4)]
    rest: BTreeMap<String, Loot>,
}

#[derive(FromAsset, Deserialize, Debug)]
#[asset(serde)]
#[serde(tag = "do", content = "with")]
enum Effect {
    Rest,
    Heal(Option<u8>),
    Jump(Point),
    Burn(u8, char),
    Chain { next: Box<Effect> },
}

#[derive(FromAsset, Deserialize, Debug)]
#[asset(serde)]
enum Mood {
    Calm,
    Angry(Code),
}

#[derive(FromAsset, Deserialize, Debug)]
#[asset(serde)]
#[serde(tag = "gait")]
enum Gait {
    Walk {
        speed: u8,
    },
    #[serde(untagged)]
    Still {},
}

#[derive(FromAsset, Deserialize, Debug)]
#[asset(serde)]
#[serde(untagged, deny_unknown_fields)]
enum Loot {
    Nothing,
    Gold(u64),
    Host(IpAddr),
    Mood(Mood),
    Spot(Point),
    Monster(Box<Monster>),
    Effect(Effect),
    Name(String),
    Pair(Pair),
    Chest { of: Vec<Loot> },
}

#[derive(FromAsset, Deserialize, Debug)]
#[asset(serde)]
struct Pair(bool, #[serde(default)] f32);

#[derive(FromAsset, Debug)]
struct Tree<T> {
    leaf: T,
    #[asset(default)]
    twigs: Vec<Tree<T>>,
}
