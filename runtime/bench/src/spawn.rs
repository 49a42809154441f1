//! The cost of spawning on hecs at run time.
//!
//! Each contender spawns the same tree of ten entities many times, or the same mixed camp, into a world that is emptied
//! between turns but keeps its storage. So no turn pays for growing it.

use std::hint::black_box;

use prebake::hecs::World;

use crate::Result;
use crate::mixed::{self, Camp, TabledCamp};
use crate::stats::{Samples, verdict};
use crate::tree::{self, InlineTree, Template, Tree};

const INSTANCES: u32 = 10_000;
const ROUNDS: usize = 101;
/// Parsing is so slow that a few rounds tell its ratio.
const RON_ROUNDS: usize = 7;

/// One way to spawn `INSTANCES` trees.
struct Contender {
    name: &'static str,
    rounds: usize,
    run: fn(&mut World, &Template),
}

const CONTENDERS: [Contender; 10] = [
    Contender {
        name: "hand-written",
        rounds: ROUNDS,
        run: |world, _| repeat(world, tree::by_hand),
    },
    Contender {
        name: "spawn",
        rounds: ROUNDS,
        run: |world, _| repeat(world, Tree::spawn),
    },
    Contender {
        name: "spawn-inline",
        rounds: ROUNDS,
        run: |world, _| repeat(world, InlineTree::spawn),
    },
    Contender {
        name: "spawn-many",
        rounds: ROUNDS,
        run: |world, _| drop(black_box(Tree::spawn_many(world, INSTANCES as usize))),
    },
    Contender {
        name: "cloned-template",
        rounds: ROUNDS,
        run: |world, template| repeat(world, |world| template.spawn(world)),
    },
    Contender {
        name: "ron-per-spawn",
        rounds: RON_ROUNDS,
        run: |world, _| repeat(world, tree::from_ron),
    },
    Contender {
        name: "mixed-by-hand",
        rounds: ROUNDS,
        run: |world, _| repeat(world, mixed::by_hand),
    },
    Contender {
        name: "mixed-spawn",
        rounds: ROUNDS,
        run: |world, _| repeat(world, Camp::spawn),
    },
    Contender {
        name: "mixed-spawn-many",
        rounds: ROUNDS,
        run: |world, _| drop(black_box(Camp::spawn_many(world, INSTANCES as usize))),
    },
    Contender {
        name: "mixed-from-table",
        rounds: ROUNDS,
        run: |world, _| repeat(world, TabledCamp::spawn),
    },
];

fn repeat<T>(world: &mut World, spawn: impl Fn(&mut World) -> T) {
    for _ in 0..INSTANCES {
        black_box(spawn(black_box(world)));
    }
}

/// A world whose storage has grown to its final size.
fn warm_world() -> World {
    let mut world = World::new();
    repeat(&mut world, tree::by_hand);
    world.clear();
    repeat(&mut world, mixed::by_hand);
    world.clear();
    world
}

/// The times of each of `CONTENDERS`.
fn take_turns() -> [Samples; CONTENDERS.len()] {
    let mut world = warm_world();
    let template = Template::new();
    let mut samples = CONTENDERS.map(|_| Samples::default());
    for round in 0..ROUNDS {
        for (contender, samples) in CONTENDERS.iter().zip(&mut samples) {
            if round >= contender.rounds {
                continue;
            }
            samples.time(|| (contender.run)(&mut world, &template));
            assert_eq!(world.len() as usize, INSTANCES as usize * Tree::LEN);
            world.clear();
        }
    }
    samples
}

pub fn compare() {
    let samples = take_turns();
    let [hand, spawn, inline, many, cloned, ron, mixed_hand, ..] = &samples;
    println!(
        "Spawning {INSTANCES} trees of {} entities on hecs\n",
        Tree::LEN
    );
    println!("{:<18}{:>12}{:>18}", "", "ns per tree", "x hand-written");
    for (Contender { name, .. }, samples) in CONTENDERS.iter().zip(&samples) {
        let peer = if name.starts_with("mixed") {
            mixed_hand
        } else {
            hand
        };
        println!(
            "{name:<18}{:>12.0}{:>18.3}",
            samples.nanoseconds_each(INSTANCES),
            samples.ratio_to(peer)
        );
    }
    println!();
    for (name, ratio, limit) in [
        ("spawn", spawn.ratio_to(hand), 1.15),
        ("inline spawn", inline.ratio_to(hand), 1.02),
    ] {
        println!(
            "{name} takes {ratio:.3} times hand-written code (at most {limit}: {})",
            verdict(ratio <= limit)
        );
    }
    let speedup = hand.ratio_to(many);
    println!(
        "spawn_many is {speedup:.2} times faster than the hand-written loop (at least 3.5: {})",
        verdict(speedup >= 3.5)
    );
    println!(
        "spawn is {:.2} times faster than a cloned template, and {:.0} times faster than RON\n",
        cloned.ratio_to(spawn),
        ron.ratio_to(spawn)
    );
}

/// Runs one contender once, for a profiler. All of its work is inside `measured`.
pub fn run_alone(name: &str) -> Result {
    #[inline(never)]
    fn measured(contender: &Contender, world: &mut World, template: &Template) {
        (contender.run)(world, template);
        black_box(world);
    }
    let names = CONTENDERS.map(|contender| contender.name).join(", ");
    let contender = CONTENDERS
        .iter()
        .find(|contender| contender.name == name)
        .ok_or(format!("the contenders are {names}"))?;
    measured(contender, &mut warm_world(), &Template::new());
    Ok(())
}
