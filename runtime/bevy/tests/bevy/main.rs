//! Prefabs in a Bevy world. `examples/bevy` tests them in an app.

mod assets;
mod embedded;
mod fields;
mod hooks;
mod spawning;

use bevy_ecs::prelude::*;
use prebake::{Components, EntityRef, FromAsset, include_prefab};

/// It names no host, so it serves both.
#[derive(Component, FromAsset)]
struct Follow {
    target: EntityRef,
}

#[derive(Components)]
struct Game {
    scene: prebake::Scene,
    follow: Follow,
    #[asset(from = &'static str)]
    name: Name,
}

include_prefab!(struct Yard: Game = "assets/yard.prefab");

/// Runs `spawn` on commands, and applies them.
fn commanded<T>(world: &mut World, spawn: impl FnOnce(&mut Commands<'_, '_>) -> T) -> T {
    let result = spawn(&mut world.commands());
    world.flush();
    result
}
