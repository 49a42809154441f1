//! The components of the village's entities.
//!
//! `FromAsset` lets an asset describe a type. Each prefab is checked against these types while the
//! crate compiles, so a wrong key or a number out of range never reaches the running game.

use prebake::{AssetPath, Components, FromAsset, Scene, hecs};

use crate::items::ItemId;

/// The keys that a prefab's `data` may have, and their types.
#[derive(Components)]
pub struct Game {
    scene: Scene,
    name: Name,
    light: Light,
    visible: Visible,
    walls: Walls,
    villager: Villager,
    temper: Temper,
}

/// A struct of one unnamed field is written as that field alone.
#[derive(FromAsset)]
pub struct Name(pub &'static str);

#[derive(FromAsset)]
pub struct Light {
    #[asset(rename = "type")]
    pub kind: LightKind,
    #[asset(range = 0.0..=1.0)]
    pub color: [f32; 3],
    #[asset(range = 0.0..)]
    pub intensity: f32,
}

/// A file names a variant in snake case, as in `type: point`.
#[derive(FromAsset, Debug)]
pub enum LightKind {
    Directional,
    Point,
    Spot,
}

/// Marks a lamp that is lit, or a rabbit that is in sight.
#[derive(FromAsset, Clone)]
pub struct Visible;

/// Makes its entity a house.
#[derive(FromAsset)]
pub struct Walls {
    /// The build fails unless this file exists.
    pub texture: AssetPath,
    /// In blocks.
    #[asset(range = 1..=10)]
    pub height: u8,
}

#[derive(FromAsset)]
pub struct Villager {
    pub greeting: &'static str,
    pub sells: Vec<ItemId>,
    /// Another entity of the same instance, which the prefab mounts on this field.
    pub workplace: hecs::Entity,
}

/// The village shoots at fierce rabbits, and leaves tame ones alone.
#[derive(FromAsset, PartialEq)]
pub enum Temper {
    Tame,
    Fierce,
}
