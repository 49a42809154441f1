//! prebake-bevy against Bevy's own loader, reflection data and renderer.

mod components;
mod handles;
mod loader;
mod messages;
mod mirrors;
mod models;
mod pictures;

use bevy::prelude::*;
use prebake_bevy_engine_tests::{Game, Gpu, Model};

prebake::include_prefab!(struct Rig: Game = "assets/rig.gltf");

/// A model that has one of everything: a skin, a morph, a mirror, lights, cameras and clips.
fn rig() -> Model {
    Model::new(Rig, "rig.gltf")
}

/// An app that loads from `folder`, and does not draw.
fn app_in(folder: &str) -> App {
    prebake_bevy_engine_tests::app(folder, Gpu::Off, |_: &mut App| {})
}

fn app() -> App {
    app_in("assets")
}

/// The entity and all that are below it.
fn tree(world: &World, root: Entity) -> Vec<Entity> {
    let children = world.get::<Children>(root).into_iter().flatten();
    let below = children.flat_map(|&child| tree(world, child));
    [root].into_iter().chain(below).collect()
}
