//! Builds a small scene from prefabs, prints its entity tree, plays a day in it, and draws it in blocks.
//!
//! Misspell something in `assets/` or `pack/` and run it again: the mistake is a compiler error.

mod components;
mod mesh;
mod outline;
mod picture;
mod play;
mod terrain;

use std::env;
use std::error::Error;

use components::Game;
use play::{Clock, Day, Knock};
use prebake::{World, include_blockstates, include_prefab};
use terrain::Terrain;

include_prefab!(struct Village: Game = "assets/village.prefab");
include_prefab!(struct Lamp: Game = "assets/props/lamp.prefab");
include_blockstates!(mod blocks = "pack", geometry);

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = World::new();
    let village = Village::spawn(world.ecs_mut());

    // A misspelt tag does not compile, and neither does a second well.
    let [well] = village.tags.well;
    Lamp::spawner(world.ecs_mut()).parent(well).spawn_each([[-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]]);

    for &root in village.roots() {
        outline::print(world.ecs(), root, 0);
    }

    println!();
    let mut day = Day::new();
    for hour in 0..24 {
        if matches!(hour, 2 | 12) {
            day.send(Knock { hour });
        }
        day.run(&mut world, &mut Clock { hour });
    }

    let path = env::current_exe()?.with_file_name("village.png");
    picture::save(&mesh::quads(&Terrain::new(world.ecs(), well)), &path)?;
    eprintln!("drew {}", path.display());
    Ok(())
}
