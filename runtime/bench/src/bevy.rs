//! The cost of spawning in Bevy.
//!
//! Each contender spawns the tree of `tree.prefab`: a root with three branches, each of which has
//! two leaves. The entities are numbered depth first, so the branches are 1, 4 and 7.

use std::hint::black_box;

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_scene::{ResolvedSceneRoot, Scene, ScenePlugin, bsn};
use bevy_transform::prelude::*;
use prebake_bevy::prelude::*;

use crate::stats::{Samples, verdict};
use crate::tree::{Health, Team, Tree, Velocity};

const INSTANCES: u32 = 10_000;
const ROUNDS: usize = 41;

/// Spawns a number of trees.
type Contender = fn(&mut World, &ResolvedSceneRoot, u32);

const CONTENDERS: [(&str, Contender); 7] = [
    ("hand-written", |world, _, count| {
        repeat(count, || by_hand!(black_box(&mut *world)));
    }),
    ("spawn_prefab", |world, _, count| {
        repeat(count, || black_box(&mut *world).spawn_prefab(Tree));
    }),
    ("spawn_many", |world, _, count| {
        drop(black_box(world.prefab(Tree).spawn_many(count as usize)));
    }),
    ("resolved bsn!", |world, scene, count| {
        repeat(count, || scene.spawn(world).unwrap().id());
    }),
    ("hand-written children!", |world, _, count| {
        repeat(count, || nested(black_box(&mut *world)));
    }),
    ("hand-written commands", |world, _, count| {
        repeat(count, || by_hand!(world.commands()));
        world.flush();
    }),
    ("commands.spawn_prefab", |world, _, count| {
        repeat(count, || world.commands().spawn_prefab(Tree));
        world.flush();
    }),
];

fn repeat<T>(count: u32, mut spawn: impl FnMut() -> T) {
    (0..count).for_each(|_| _ = black_box(spawn()));
}

/// The components of entity `n` of `tree.prefab`. They fold to constants.
#[inline]
fn components(n: u8) -> (Transform, Velocity, Health, Team) {
    let x = f32::from(n);
    let n = u32::from(n);
    let transform = Transform::from_xyz(x, x / 2.0, -x).with_scale(Vec3::splat(1.0 + x / 4.0));
    (
        transform,
        Velocity([x / 2.0, 1.0, -x / 4.0]),
        Health {
            current: 90 + n,
            max: 100 + n,
        },
        Team(n % 3),
    )
}

/// Spawns the tree entity by entity. It is a macro to serve both `World` and `Commands`.
macro_rules! by_hand {
    ($target:expr) => {{
        #[allow(unused_mut, reason = "`Commands` is a value")]
        let mut target = $target;
        let root = target.spawn(components(0)).id();
        by_hand!(@branch target, root, 1);
        by_hand!(@branch target, root, 4);
        by_hand!(@branch target, root, 7);
        root
    }};
    (@branch $target:ident, $root:ident, $n:literal) => {
        let branch = $target.spawn((components($n), ChildOf($root))).id();
        $target.spawn((components($n + 1), ChildOf(branch)));
        $target.spawn((components($n + 2), ChildOf(branch)));
    };
}
use by_hand;

/// Spawns the tree as one bundle.
fn nested(world: &mut World) -> Entity {
    let branch = |n| {
        (
            components(n),
            children![components(n + 1), components(n + 2)],
        )
    };
    world
        .spawn((components(0), children![branch(1), branch(4), branch(7)]))
        .id()
}

/// Entity `n` as a scene of Bevy's.
fn node(n: u8) -> impl Scene {
    let (transform, Velocity(velocity), Health { current, max }, Team(team)) = components(n);
    let Transform {
        translation, scale, ..
    } = transform;
    bsn! { Transform { translation, scale } Velocity(velocity) Health { current, max } Team(team) }
}

fn branch(n: u8) -> impl Scene {
    bsn! { @node(n) Children [ @node(n + 1) -- @node(n + 2) ] }
}

/// An empty world, and the tree as a scene that is resolved ahead of the timing.
fn prepare() -> (World, ResolvedSceneRoot) {
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        AssetPlugin::default(),
        ScenePlugin,
    ));
    let world = std::mem::take(app.world_mut());
    let tree = bsn! { @node(0) Children [ @branch(1) -- @branch(4) -- @branch(7) ] };
    let scene =
        ResolvedSceneRoot::resolve(Box::new(tree), world.resource(), world.resource()).unwrap();
    (world, scene)
}

fn roots(world: &mut World) -> Vec<Entity> {
    world
        .query_filtered::<Entity, (With<Team>, Without<ChildOf>)>()
        .iter(world)
        .collect()
}

/// Checks that a turn has spawned all its trees, and despawns them.
fn clear(world: &mut World) {
    let mut all: Vec<Entity> = world
        .query_filtered::<Entity, With<Team>>()
        .iter(world)
        .collect();
    assert_eq!(roots(world).len(), INSTANCES as usize);
    assert_eq!(all.len(), INSTANCES as usize * Tree::LEN);
    for &entity in &all {
        world.entity_mut(entity).remove::<ChildOf>();
    }
    // In order, so that no contender is left shuffled ids by the one before.
    all.sort_by_key(|entity| entity.index());
    for entity in all {
        world.despawn(entity);
    }
}

pub fn compare() {
    let (mut world, scene) = prepare();
    let mut samples = CONTENDERS.map(|_| Samples::default());
    for _ in 0..ROUNDS {
        for ((_, run), samples) in CONTENDERS.iter().zip(&mut samples) {
            samples.time(|| run(&mut world, &scene, INSTANCES));
            clear(&mut world);
        }
    }

    let [hand, spawn, _, bsn, ..] = &samples;
    println!(
        "Spawning {INSTANCES} trees of {} entities in Bevy\n",
        Tree::LEN
    );
    println!("{:<24}{:>12}{:>18}", "", "ns per tree", "x hand-written");
    for ((name, _), samples) in CONTENDERS.iter().zip(&samples) {
        println!(
            "{name:<24}{:>12.0}{:>18.3}",
            samples.nanoseconds_each(INSTANCES),
            samples.ratio_to(hand)
        );
    }
    let ratio = spawn.ratio_to(hand);
    let speedup = bsn.ratio_to(spawn);
    println!(
        "\nspawn_prefab takes {ratio:.3} times hand-written code (at most 1.0: {})",
        verdict(ratio <= 1.0)
    );
    println!(
        "and is {speedup:.2} times faster than a resolved bsn! (at least 1.5: {})\n",
        verdict(speedup >= 1.5)
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    type Row = (Transform, Velocity, Health, Team, usize);

    /// Each entity's components, and how many it has in all.
    fn snapshot(world: &World, entity: Entity, rows: &mut Vec<Row>) {
        let own = world.entity(entity);
        let (transform, velocity, health, team) =
            own.components::<(&Transform, &Velocity, &Health, &Team)>();
        // A debug build that can reload marks what it spawns, with a sparse component.
        let count = own.archetype().table_components().count();
        rows.push((*transform, *velocity, *health, *team, count));
        for &child in own.get::<Children>().into_iter().flatten() {
            snapshot(world, child, rows);
        }
    }

    #[test]
    fn every_contender_spawns_the_same_tree() {
        let [hand, others @ ..] = CONTENDERS.map(|(_, run)| {
            let (mut world, scene) = prepare();
            run(&mut world, &scene, 10);
            let root = roots(&mut world)[7];
            let mut rows = Vec::new();
            snapshot(&world, root, &mut rows);
            rows
        });
        assert_eq!(hand.len(), Tree::LEN);
        assert_eq!(others, [(); 6].map(|()| hand.clone()));
    }
}
