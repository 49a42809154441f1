//! Builds a small scene from prefabs, prints its entity tree, and draws it in blocks.
//!
//! Misspell something in `assets/` or `pack/` and run it again: the mistake is a compiler error.

mod components;
mod mesh;
mod outline;
mod picture;
mod terrain;

use std::env;
use std::error::Error;

use components::Game;
use prebake::{hecs, include_blockstates, include_prefab};
use terrain::Terrain;

include_prefab!(struct Village: Game = "assets/village.prefab");
include_prefab!(struct Lamp: Game = "assets/props/lamp.prefab");
include_blockstates!(mod blocks = "pack", geometry);

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = hecs::World::new();
    let village = Village::spawn(&mut world);

    // A misspelt tag does not compile, and neither does a second well.
    let [well] = village.tags.well;
    Lamp::spawner(&mut world).parent(well).spawn_each([[-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]]);

    for &root in village.roots() {
        outline::print(&world, root, 0);
    }

    let path = env::current_exe()?.with_file_name("village.png");
    picture::save(&mesh::quads(&Terrain::new(&world, well)), &path)?;
    eprintln!("drew {}", path.display());
    Ok(())
}
