//! The game of the command's tests. It has an asset in each format.

#![allow(dead_code)]

use std::collections::BTreeMap;

use prebake::{AssetPath, Components, EntityRef, FromAsset, Scene};

/// Lights up what is near.
#[derive(FromAsset)]
struct Light {
    /// How bright it is, in lumens.
    #[asset(range = 0.0..=5000.0)]
    intensity: f32,
    #[asset(default = two)]
    bounces: u8,
    #[asset(default)]
    flickers: bool,
    shape: Option<Shape>,
    layers: Option<Layers>,
}

fn two() -> u8 {
    2
}

#[derive(FromAsset)]
enum Shape {
    /// The same in all directions.
    Point,
    Tube,
    Cone { angle: f32 },
}

#[derive(FromAsset)]
#[asset(flags)]
struct Layers {
    ground: bool,
    water: bool,
}

#[derive(FromAsset)]
#[asset(tag = "type")]
enum Brain {
    Wander { radius: f32 },
    Sequence { steps: Vec<Brain> },
}

#[derive(FromAsset)]
struct Follow {
    target: EntityRef,
}

#[derive(Components)]
struct Game {
    scene: Scene,
    light: Light,
    brain: Brain,
    follow: Follow,
    name: String,
    icon: AssetPath,
    loot: Vec<ItemId>,
    spawns: prefabs::AnyPrefab,
}

#[derive(FromAsset)]
struct Item {
    /// In coins.
    sale_price: u32,
    glow: Option<Shape>,
    #[asset(default)]
    parts: Vec<ItemId>,
}

prebake::include_prefabs!(mod prefabs: Game = "assets/prefabs");
prebake::include_table!(enum ItemId: Item = "assets/items.csv");
prebake::include_blockstates!(mod blocks = "assets/pack");
prebake_lua::include_script!(struct Guard = "assets/guard.lua");

fn main() {
    let _ = prebake::include_data!(Vec<Light> = "assets/level.json", at = "lights");
    let _ = prebake::include_data!(BTreeMap<String, Brain> = "assets/brains");
    panic!("the command never runs a game");
}
