//! Builds a small scene from prefabs, prints its entity tree, plays a day in it, and draws it in
//! blocks.
//!
//! Misspell something in `assets/` or `pack/` and run it again: the mistake is a compiler error. With
//! `--watch` it goes on running, and the village follows each save.
//!
//! | to learn about | read |
//! |---|---|
//! | prefabs | this file, `components` and `outline` |
//! | reloading | `watch` |
//! | tables | `items` |
//! | events and schedules | `play` |
//! | creating, pooling and removing entities | `hunt` |
//! | blockstates | `terrain`, and the example `viewer` |

mod clock;
mod components;
mod hunt;
mod items;
mod outline;
mod play;
mod terrain;
mod watch;

use std::env;
use std::error::Error;

use prebake::{World, include_blockstates, include_prefab};

use crate::clock::Clock;
use crate::components::Game;
use crate::play::{Day, Knock};
use crate::terrain::Terrain;

include_prefab!(struct Village: Game = "assets/village.prefab");
include_prefab!(struct Lamp: Game = "assets/props/lamp.prefab");
include_blockstates!(mod blocks = "pack", quads, atlas);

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
    // The entities have their ids already, but come to life in the next step.
    world.step();

    for &root in village.roots() {
        outline::print(&world, root, 0);
    }

    println!();
    play_a_day(&mut world);

    let terrain = Terrain::new(world.ecs(), well);
    let path = env::current_exe()?.with_file_name("village.png");
    viewer::picture::save(&terrain.quads(), blocks::atlas(), &path)?;
    eprintln!("drew {}", path.display());

    if env::args().any(|argument| argument == "--watch") {
        watch::run(&mut world, village.roots());
    }
    Ok(())
}

/// The game's loop, at one frame an hour. Somebody knocks once by night and once by day.
fn play_a_day(world: &mut World) {
    let mut day = Day::new();
    for hour in 0..24 {
        if matches!(hour, 2 | 12) {
            day.send(Knock { hour });
        }
        day.run(world, &mut Clock { hour });
    }
}
