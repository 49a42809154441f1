//! The keys of the village's prefabs, as Bevy components.

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use prebake::{Components, FromAsset};

use crate::engine::{Image, Textured};

#[derive(Components)]
pub struct Game {
    scene: prebake::Scene,
    #[asset(from = &'static str)]
    name: Name,
    light: Light,
    visible: Visible,
    #[asset(from = Walls)]
    walls: Textured,
    villager: Villager,
}

#[derive(Component, FromAsset)]
pub struct Light {
    pub r#type: String,
    pub color: [f32; 3],
    pub intensity: f32,
}

#[derive(Component, FromAsset)]
pub struct Visible;

/// How a file writes the other crate's component.
#[derive(FromAsset)]
struct Walls {
    #[asset(with = prebake_bevy::load)]
    texture: Handle<Image>,
    height: u8,
}

impl From<Walls> for Textured {
    fn from(walls: Walls) -> Self {
        Self {
            image: walls.texture,
            repeats: walls.height,
        }
    }
}

#[derive(Component, FromAsset)]
pub struct Villager {
    pub greeting: &'static str,
    #[asset(with = prebake_bevy::entity)]
    pub workplace: Entity,
}
