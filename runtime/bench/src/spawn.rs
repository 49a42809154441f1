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

/// The ways to spawn the tree of plain data. The first is the peer.
const PLAIN: [Contender; 6] = [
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
];

/// Likewise for the mixed camp.
const MIXED: [Contender; 4] = [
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

/// A world whose storage has grown to its final size, by what `peer` spawns.
fn warm_world(peer: &Contender, template: &Template) -> World {
    let mut world = World::new();
    (peer.run)(&mut world, template);
    empty(&mut world);
    world
}

/// Despawns all. glibc merges small free blocks only when a large one is asked for, so this asks
/// for one. Otherwise a batch would pay for the merging, and a loop would reuse scattered blocks.
fn empty(world: &mut World) {
    world.clear();
    black_box(Vec::<u8>::with_capacity(4096));
}

/// Times the contenders, and prints a line for each.
fn take_turns<const N: usize>(contenders: &[Contender; N]) -> [Samples; N] {
    let template = Template::new();
    let mut world = warm_world(&contenders[0], &template);
    let mut samples = contenders.each_ref().map(|_| Samples::default());
    for round in 0..ROUNDS {
        for (contender, samples) in contenders.iter().zip(&mut samples) {
            if round >= contender.rounds {
                continue;
            }
            samples.time(|| (contender.run)(&mut world, &template));
            assert_eq!(world.len() as usize, INSTANCES as usize * Tree::LEN);
            empty(&mut world);
        }
    }
    for (Contender { name, .. }, own) in contenders.iter().zip(&samples) {
        let each = own.nanoseconds_each(INSTANCES);
        println!("{name:<18}{each:>12.0}{:>18.3}", own.ratio_to(&samples[0]));
    }
    samples
}

pub fn compare() {
    println!(
        "Spawning {INSTANCES} trees of {} entities on hecs\n",
        Tree::LEN
    );
    println!("{:<18}{:>12}{:>18}", "", "ns per tree", "x hand-written");
    let [hand, spawn, inline, many, cloned, ron] = &take_turns(&PLAIN);
    take_turns(&MIXED);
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
    for family in [&PLAIN[..], &MIXED] {
        if let Some(contender) = family.iter().find(|contender| contender.name == name) {
            let template = Template::new();
            measured(contender, &mut warm_world(&family[0], &template), &template);
            return Ok(());
        }
    }
    let names: Vec<&str> = PLAIN.iter().chain(&MIXED).map(|one| one.name).collect();
    Err(format!("the contenders are {}", names.join(", ")).into())
}
