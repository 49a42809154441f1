//! Builds a small scene from prefabs, and prints its entity tree with world positions.
//!
//! Misspell something in `assets/` and run it again: the mistake is a compiler error.

mod components;
mod outline;

use components::Game;
use prebake::{hecs, include_prefab};

include_prefab!(struct Village: Game = "assets/village.prefab");
include_prefab!(struct Lamp: Game = "assets/props/lamp.prefab");

fn main() {
    let mut world = hecs::World::new();
    let village = Village::spawn(&mut world);

    // A misspelt tag does not compile, and neither does a second well.
    let [well] = village.tags.well;
    Lamp::spawner(&mut world).parent(well).spawn_each([[-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]]);

    for &root in village.roots() {
        outline::print(&world, root, 0);
    }
}
