//! Every way to spawn gives the same entities.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::prelude::*;
use prebake::hecs;
use prebake_bevy::prelude::*;

use crate::{Follow, Yard, commanded};

#[derive(Component, Clone)]
struct Extra;

/// Checks all that `yard.prefab` says. The tests add `Extra` exactly when they give a parent.
#[track_caller]
fn assert_is_yard(
    world: &World,
    yard: &PrefabInstance<Yard>,
    placement: Transform,
    parent: Option<Entity>,
) {
    let &[root, moth, named, brain] = yard.entities() else {
        panic!("{yard:?}")
    };
    let held = world.get::<Transform>(root).unwrap();
    let expected = placement * Transform::from_xyz(1.0, 0.0, 0.0).with_scale(Vec3::splat(2.0));
    assert!(
        held.to_matrix().abs_diff_eq(expected.to_matrix(), 1e-4),
        "{held:?} {expected:?}"
    );
    assert_eq!(
        world.get::<Transform>(moth),
        Some(&Transform::from_xyz(0.0, 3.0, 0.0))
    );
    assert_eq!(world.get::<ChildOf>(root).map(ChildOf::parent), parent);
    assert_eq!(**world.get::<Children>(root).unwrap(), [moth, named]);
    let labels =
        [root, moth, named, brain].map(|entity| world.get::<Name>(entity).map(Name::as_str));
    assert_eq!(labels, [Some("yard"), Some("moth"), Some("its own"), None]);
    assert_eq!(
        [moth, brain]
            .map(|entity| prebake_bevy::entity(world.get::<Follow>(entity).unwrap().target)),
        [root, moth]
    );
    assert_eq!(
        [root, brain].map(|entity| world.entity(entity).contains::<GlobalTransform>()),
        [true, false]
    );
    assert_eq!(yard.tags.moth, [moth]);
    assert_eq!(world.entity(root).contains::<Extra>(), parent.is_some());
}

#[test]
fn one_instance() {
    let world = &mut World::new();
    for yard in [
        world.spawn_prefab(Yard),
        commanded(world, |commands| commands.spawn_prefab(Yard)),
    ] {
        assert_is_yard(world, &yard, Transform::IDENTITY, None);
    }
    let parent = world.spawn_empty().id();
    let at = Transform::from_xyz(4.0, 5.0, 6.0)
        .with_rotation(Quat::from_rotation_y(1.0))
        .with_scale(Vec3::new(1.0, 2.0, 3.0));
    let direct = world.prefab(Yard).at(at).parent(parent).with(Extra).spawn();
    let queued = commanded(world, |commands| {
        commands
            .prefab(Yard)
            .with(Extra)
            .at(at)
            .parent(parent)
            .spawn()
    });
    for yard in [direct, queued] {
        assert_is_yard(world, &yard, at, Some(parent));
    }
}

#[test]
fn batches_of_any_size() {
    for count in [0, 1, 9, 260_u16] {
        let world = &mut World::new();
        let parent = world.spawn_empty().id();
        let group = Transform::from_rotation(Quat::from_rotation_z(0.5));
        let places = || (0..count).map(|number| Vec3::X * f32::from(number));
        let direct = world
            .prefab(Yard)
            .at(group)
            .parent(parent)
            .with(Extra)
            .spawn_each(places());
        let queued = commanded(world, |commands| {
            commands
                .prefab(Yard)
                .at(group)
                .parent(parent)
                .with(Extra)
                .spawn_each(places())
        });
        assert_eq!([direct.len(), queued.len()], [count.into(); 2]);
        for (yard, place) in direct
            .iter()
            .zip(places())
            .chain(queued.iter().zip(places()))
        {
            assert_is_yard(
                world,
                yard,
                group * Transform::from_translation(place),
                Some(parent),
            );
        }
        for yard in world.prefab(Yard).spawn_many(count.into()) {
            assert_is_yard(world, &yard, Transform::IDENTITY, None);
        }
    }
}

#[test]
fn the_same_prefab_serves_hecs() {
    let mut world = hecs::World::new();
    let yard = Yard::spawn(&mut world);
    assert_eq!(
        hecs::Entity::from(world.get::<&Follow>(yard.tags.moth[0]).unwrap().target),
        yard.roots()[0]
    );
}

#[test]
fn a_transform_in_the_data_takes_the_place_of_the_scenes() {
    fn at_height(y: f32) -> Transform {
        Transform::from_xyz(0.0, y, 0.0)
    }
    #[derive(prebake::Components)]
    struct Game {
        scene: prebake::Scene,
        #[asset(with = at_height)]
        pin: Transform,
    }
    prebake::include_prefab!(struct Pinned: Game = "assets/pinned.prefab");

    let world = &mut World::new();
    let mut all = world.prefab(Pinned).spawn_many(10);
    all.extend([
        world.spawn_prefab(Pinned),
        commanded(world, |commands| commands.spawn_prefab(Pinned)),
    ]);
    for pinned in all {
        let held = world
            .entity(pinned.entities()[1])
            .components::<(&Transform, &ChildOf)>();
        assert_eq!(held, (&at_height(7.0), &ChildOf(pinned.roots()[0])));
    }
}

#[test]
fn a_spawner_and_the_ready_event_are_debug_whatever_their_parameters() {
    fn show<P: prebake::Prefab>(ready: &InstanceReady<P>) -> String {
        format!("{ready:?}")
    }
    let world = &mut World::new();
    let parent = world.spawn_empty().id();
    let spawner =
        world
            .prefab(Yard)
            .parent(parent)
            .with(Extra)
            .observe(|ready: On<InstanceReady<Yard>>| {
                assert!(show(ready.event()).starts_with("InstanceReady { entity: "));
            });
    let shown = format!("{spawner:?}");
    assert!(shown.contains("Yard") && shown.contains(&format!("parent: Some({parent:?})")));
    spawner.spawn();
}
