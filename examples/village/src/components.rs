//! What the village's entities are made of.

use prebake::{AssetPath, Components, FromAsset, Scene, hecs};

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

#[derive(FromAsset, Debug)]
pub enum LightKind {
    Directional,
    Point,
    Spot,
}

#[derive(FromAsset, Clone)]
pub struct Visible;

#[derive(FromAsset)]
pub struct Walls {
    pub texture: AssetPath,
    #[asset(range = 1..=10)]
    pub height: u8,
}

#[derive(FromAsset)]
pub struct Villager {
    pub greeting: &'static str,
    pub workplace: hecs::Entity,
}

#[derive(FromAsset, PartialEq)]
pub enum Temper {
    Tame,
    Fierce,
}
