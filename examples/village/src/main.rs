//! Builds a small scene from prefabs, prints its entity tree, plays a day in it, and draws it in blocks.
//!
//! Misspell something in `assets/` or `pack/` and run it again: the mistake is a compiler error.

mod components;
mod hunt;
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
    let village = world.create_instance(Village).spawn();

    // A misspelt tag does not compile, and neither does a second well.
    let [well] = village.tags.well;
    for x in [-2.0, 2.0] {
        world
            .create_instance(Lamp)
            .parent(well)
            .at([x, 0.0, 0.0])
            .spawn();
    }
    world.step();

    for &root in village.roots() {
        outline::print(&world, root, 0);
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
