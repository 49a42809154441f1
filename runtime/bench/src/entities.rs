//! The cost of the life cycle that `prebake::World` adds to hecs.
//!
//! There are two measurements: creating trees with their world transforms, and creating and
//! removing entities in ever larger worlds.

use std::hint::black_box;

use glam::Mat4;
use prebake::hecs::{self, Entity};
use prebake::{Matrix, Scene, World};

use crate::stats::{Samples, verdict};
use crate::tree::{self, Global, Tree};

const INSTANCES: u32 = 10_000;
const ROUNDS: usize = 101;
/// How many ids of removed entities a crowded world has.
const FREE: u32 = 100_000;
/// How many entities come and go in a frame.
const BATCH: u32 = 1000;

pub fn compare() {
    deferred();
    churn(false);
    churn(true);
}

/// The least that hand-written code can do to spawn trees and find their world transforms.
#[derive(Default)]
struct ByHand {
    ecs: hecs::World,
    /// Every entity, with each parent before its children.
    order: Vec<Entity>,
}

impl ByHand {
    #[inline(never)]
    fn frame(&mut self, instances: u32) {
        for _ in 0..instances {
            self.order
                .extend(tree::by_hand_with_globals(black_box(&mut self.ecs)));
        }
        let mut view = self
            .ecs
            .view_mut::<(&Scene, Option<&prebake::Parent>, &mut Global)>();
        for &entity in &self.order {
            let (scene, parent, global) = view.get_mut(entity).unwrap();
            let local = scene.matrix();
            match parent.copied() {
                None => global.0 = local,
                Some(parent) => {
                    let matrix = product(&view.get_mut(parent.0).unwrap().2.0, &local);
                    view.get_mut(entity).unwrap().2.0 = matrix;
                }
            }
        }
    }
}

fn product(outer: &Matrix, inner: &Matrix) -> Matrix {
    (Mat4::from_cols_array_2d(outer) * Mat4::from_cols_array_2d(inner)).to_cols_array_2d()
}

#[inline(never)]
fn deferred_frame(world: &mut World, instances: u32) {
    for _ in 0..instances {
        black_box(black_box(&*world).create_instance(Tree).spawn());
    }
    world.step();
}

/// Removes every entity. One step marks them as removed, and the next despawns them.
fn clear(world: &mut World) {
    world.remove_group(0);
    world.step();
    world.step();
}

/// Trees that a step creates, against ones that are spawned by hand.
fn deferred() {
    let mut hand = ByHand::default();
    let mut world = World::new();
    let mut by_hand = Samples::default();
    let mut deferred = Samples::default();
    for _ in 0..ROUNDS {
        by_hand.time(|| hand.frame(INSTANCES));
        deferred.time(|| deferred_frame(&mut world, INSTANCES));
        assert_eq!(world.ecs().len(), hand.ecs.len());
        // Both sides then reuse freed ids.
        for entity in hand.order.drain(..).rev() {
            hand.ecs.despawn(entity).unwrap();
        }
        clear(&mut world);
    }
    let ratio = deferred.ratio_to(&by_hand);
    println!(
        "Creating {INSTANCES} trees of {} entities, and their world transforms\n",
        Tree::LEN
    );
    println!(
        "hand-written {:>8.0} ns a tree\ndeferred     {:>8.0}",
        by_hand.nanoseconds_each(INSTANCES),
        deferred.nanoseconds_each(INSTANCES)
    );
    println!(
        "a deferred instance takes {ratio:.2} times hand-written code (at most 1.6: {})\n",
        verdict(ratio <= 1.6)
    );
}

/// Whether creating and removing an entity gets slower as the world grows.
///
/// The live entities have no scene, which leaves the transforms aside.
fn churn(is_scattered: bool) {
    const LIVE: [u32; 3] = [10_000, 100_000, 1_000_000];

    let mut worlds = LIVE.map(|live| crowded(live, is_scattered));
    let mut samples = LIVE.map(|_| [Samples::default(), Samples::default()]);
    for _ in 0..ROUNDS {
        for (world, [own, plain]) in worlds.iter_mut().zip(&mut samples) {
            own.time(|| (0..10).for_each(|_| come_and_go(world)));
            plain.time(|| (0..10).for_each(|_| spawn_and_despawn(world.ecs_mut())));
        }
    }
    let place = if is_scattered {
        "scattered at random"
    } else {
        "side by side"
    };
    println!("Creating and removing an entity, {BATCH} a frame, with {FREE} free ids {place}\n");
    println!(
        "{:>9}{:>8}{:>14}{:>28}",
        "live", "ns", "x the first", "the same for plain hecs"
    );
    let [first, first_plain] = &samples[0];
    for (live, [own, plain]) in LIVE.iter().zip(&samples) {
        let time = own.nanoseconds_each(10 * BATCH);
        println!(
            "{live:>9}{time:>8.0}{:>14.2}{:>28.2}",
            own.ratio_to(first),
            plain.ratio_to(first_plain)
        );
    }
    println!();
}

/// A world of `live` entities and `FREE` free ids, which lie at random or side by side.
fn crowded(live: u32, is_scattered: bool) -> World {
    let mut world = World::new();
    let mut all: Vec<Entity> = (0..live + FREE)
        .map(|number| world.create_entity((number,)).spawn())
        .collect();
    if is_scattered {
        fastrand::Rng::with_seed(1).shuffle(&mut all);
    }
    for &entity in &all[..FREE as usize] {
        world.remove_entity(entity);
    }
    world.step();
    world.step();
    assert_eq!(world.ecs().len(), live);
    assert_eq!(world.ecs().freelist().len(), FREE as usize);
    world
}

/// Takes one batch through its whole life cycle.
fn come_and_go(world: &mut World) {
    (0..BATCH).for_each(|number| _ = world.create_entity((number,)).spawn());
    world.step();
    world
        .created()
        .iter()
        .for_each(|&entity| world.remove_entity(entity));
    world.step();
    world.step();
}

/// What [`come_and_go`] does, on plain hecs.
fn spawn_and_despawn(ecs: &mut hecs::World) {
    let entities: Vec<Entity> = (0..BATCH).map(|number| ecs.spawn((number,))).collect();
    for entity in entities {
        ecs.despawn(entity).unwrap();
    }
}

/// Creates and removes one batch among `live` entities, for a profiler. That work is inside
/// `measured`.
pub fn run_alone(live: u32) {
    #[inline(never)]
    fn measured(world: &mut World) {
        come_and_go(black_box(world));
    }
    let mut world = crowded(live, true);
    come_and_go(&mut world);
    measured(&mut world);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sides_do_the_same_transform_work() {
        let mut hand = ByHand::default();
        let mut world = World::new();
        hand.frame(2);
        deferred_frame(&mut world, 2);
        let expected: Vec<_> = hand
            .order
            .iter()
            .map(|&entity| hand.ecs.get::<&Global>(entity).unwrap().0)
            .collect();
        let found: Vec<_> = world
            .created()
            .iter()
            .map(|&entity| world.transform(entity).unwrap())
            .collect();
        assert_eq!(found, expected);
    }
}
