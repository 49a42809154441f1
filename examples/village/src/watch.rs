//! Goes on running, and prints the village again after each save.

use std::thread;
use std::time::Duration;

use prebake::World;
use prebake::hecs::Entity;
use prebake_reload::{Outcome, Reloader};

use crate::outline;

pub fn run(world: &mut World, roots: &[Entity]) -> ! {
    let mut reloader = Reloader::new();
    println!("\nsave a file in examples/village/assets, such as props/lamp.prefab");
    loop {
        let changes = reloader.poll(world);
        world.step();
        for change in &changes {
            println!("{change}");
        }
        if changes
            .iter()
            .any(|change| change.outcome() == Outcome::Reloaded)
        {
            for &root in roots.iter().filter(|&&root| world.exists(root)) {
                outline::print(world, root, 0);
            }
        }
        thread::sleep(Duration::from_millis(16));
    }
}
