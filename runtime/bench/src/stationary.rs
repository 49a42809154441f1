//! What a step costs in a world whose scenery never moves.
//!
//! A few trees can move. The rest are scenery, which is either left movable or said to be
//! stationary. With the second, a step should take as long as it does without any scenery.

use std::hint::black_box;

use prebake::World;

use crate::stats::{Samples, verdict};
use crate::tree::Tree;

/// How many trees can move.
const MOVABLE: usize = 100;
const ROUNDS: usize = 101;

/// A world with the movable trees, and this many entities of scenery.
fn furnished(scenery: usize, is_stationary: bool) -> World {
    let mut world = World::new();
    for _ in 0..MOVABLE {
        world.create_instance(Tree).spawn();
    }
    for _ in 0..scenery / Tree::LEN {
        let mut creation = world.create_instance(Tree);
        if is_stationary {
            creation = creation.stationary();
        }
        creation.spawn();
    }
    world.step();
    world
}

pub fn compare() {
    const SCENERY: [usize; 2] = [30_000, 1_000_000];

    println!(
        "A step with {} movable entities, in times one without scenery\n\n{:>9}{:>10}{:>12}",
        MOVABLE * Tree::LEN,
        "scenery",
        "movable",
        "stationary"
    );
    let mut worst = 0.0_f64;
    for scenery in SCENERY {
        let mut worlds = [
            furnished(0, false),
            furnished(scenery, false),
            furnished(scenery, true),
        ];
        let mut samples = <[Samples; 3]>::default();
        for _ in 0..ROUNDS {
            for (world, samples) in worlds.iter_mut().zip(&mut samples) {
                // The world before has pushed this one out of the cache.
                world.step();
                samples.time(|| world.step());
            }
        }
        let [bare, movable, stationary] = &samples;
        let ratio = stationary.ratio_to(bare);
        println!("{scenery:>9}{:>10.0}{ratio:>12.2}", movable.ratio_to(bare));
        worst = worst.max(ratio);
    }
    println!(
        "\nstationary scenery makes a step up to {worst:.2} times as long (at most 1.1: {})\n",
        verdict(worst <= 1.1)
    );
}

/// Takes one step with this many stationary entities, for a profiler. That is inside `measured`.
pub fn run_alone(scenery: usize) {
    #[inline(never)]
    fn measured(world: &mut World) {
        black_box(world).step();
    }
    let mut world = furnished(scenery, true);
    world.step();
    measured(&mut world);
}
