//! The keys of the village's prefabs, as Bevy components.
//!
//! The files are those of `examples/village`, and only the types differ. A type of another crate
//! cannot derive `FromAsset`, so `from` names one that does, and that converts into it.

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use prebake::{Components, FromAsset};

use crate::engine::{Image, Textured};

/// The keys that a prefab's `data` may have, and their types.
#[derive(Components)]
pub struct Game {
    /// Bevy gets it as a `Transform`.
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

/// Marks a lamp that is lit.
#[derive(Component, FromAsset)]
pub struct Visible;

/// A [`Textured`], as a file writes it.
#[derive(FromAsset)]
struct Walls {
    /// The path is checked by the build, and handed to the asset server by each spawn.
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
    pub sells: Vec<&'static str>,
    /// Another entity of the same instance, which the prefab mounts on this field.
    #[asset(with = prebake_bevy::entity)]
    pub workplace: Entity,
}
