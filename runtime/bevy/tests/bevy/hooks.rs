//! Hooks, observers, required components and the ready event.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::prelude::*;
use prebake::{Components, FromAsset, include_prefab};
use prebake_bevy::prelude::*;

use crate::{Follow, Yard, commanded};

#[derive(Resource, Default)]
struct Log(Vec<String>);

fn logged() -> World {
    let mut world = World::new();
    world.init_resource::<Log>();
    world
}

#[derive(Component, FromAsset, Default)]
struct Nth<const N: u8>(u8);

#[derive(Component, Default)]
struct Needed;

#[derive(Component, FromAsset)]
#[component(on_add = look_around)]
#[require(Needed, Nth<16>)]
struct First(u8);

/// A hook that logs which other components it can see.
fn look_around(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    let own = world.entity(entity);
    let values = [
        own.get::<First>().unwrap().0,
        own.get::<Nth<9>>().unwrap().0,
        own.get::<Nth<16>>().unwrap().0,
    ];
    let line = format!("{values:?} among {}", own.archetype().component_count());
    world.resource_mut::<Log>().0.push(line);
}

#[derive(Components)]
#[rustfmt::skip]
struct Many {
    scene: prebake::Scene,
    c0: First, c1: Nth<1>, c2: Nth<2>, c3: Nth<3>, c4: Nth<4>, c5: Nth<5>, c6: Nth<6>, c7: Nth<7>,
    c8: Nth<8>, c9: Nth<9>, c10: Nth<10>, c11: Nth<11>, c12: Nth<12>, c13: Nth<13>, c14: Nth<14>,
    c15: Nth<15>, c16: Nth<16>,
}

include_prefab!(struct Crowd: Many = "assets/crowd.prefab");

#[test]
fn a_hook_sees_all_of_more_than_15_components_as_if_by_hand() {
    let world = &mut logged();
    let low = (
        First(0),
        Nth::<1>(1),
        Nth::<2>(2),
        Nth::<3>(3),
        Nth::<4>(4),
        Nth::<5>(5),
        Nth::<6>(6),
        Nth::<7>(7),
        Nth::<8>(8),
    );
    let high = (
        Nth::<9>(9),
        Nth::<10>(10),
        Nth::<11>(11),
        Nth::<12>(12),
        Nth::<13>(13),
        Nth::<14>(14),
        Nth::<15>(15),
        Nth::<16>(16),
    );
    world.spawn((low, high, Transform::IDENTITY, Name::new("crowd")));
    world.spawn_prefab(Crowd);
    world.prefab(Crowd).spawn_many(10);
    commanded(world, |commands| commands.spawn_prefab(Crowd));
    // Its own 17, `Needed`, `Name`, `Transform` and the two that this requires.
    assert_eq!(world.resource::<Log>().0, ["[0, 9, 16] among 22"; 13]);
}

#[derive(Component, Clone)]
struct Extra;

#[test]
fn an_instance_is_ready_once_and_last() {
    let world = &mut logged();
    world.add_observer(|_: On<Add<Follow>>, mut log: ResMut<Log>| log.0.push("add".into()));
    world.add_observer(
        |ready: On<InstanceReady<Yard>>,
         roots: Query<(&Children, Has<Extra>)>,
         mut log: ResMut<Log>| {
            let (children, has_extra) = roots.get(ready.entity).unwrap();
            assert_eq!(children[0], ready.instance.tags.moth[0]);
            log.0.push(format!("ready {has_extra}"));
        },
    );
    let own = |ready: On<InstanceReady<Yard>>, mut commands: Commands| {
        commands.entity(ready.entity).remove::<Extra>();
    };

    let first = world.prefab(Yard).with(Extra).observe(own).spawn();
    assert!(!world.entity(first.roots()[0]).contains::<Extra>());
    let pair = commanded(world, |commands| {
        commands.prefab(Yard).with(Extra).observe(own).spawn_many(2)
    });
    world.prefab(Yard).observe(own).spawn_many(0);
    let unwatched = world.prefab(Yard).with(Extra).spawn();
    assert_eq!(
        [pair[1], unwatched].map(|yard| world.entity(yard.roots()[0]).contains::<Extra>()),
        [false, true]
    );
    let expected =
        "add, add, ready true, add, add, add, add, ready true, ready true, add, add, ready true";
    assert_eq!(world.resource::<Log>().0.join(", "), expected);
}

#[test]
fn an_observer_may_despawn_an_instance_that_is_half_built() {
    let world = &mut logged();
    world.add_observer(
        |added: On<Insert<ChildOf>>, parents: Query<&ChildOf>, mut commands: Commands| {
            commands
                .entity(parents.get(added.entity).unwrap().parent())
                .try_despawn();
        },
    );
    world.add_observer(|_: On<InstanceReady<Yard>>, mut log: ResMut<Log>| {
        log.0.push("ready".into());
    });
    let direct = world.prefab(Yard).with(Extra).spawn();
    let queued = commanded(world, |commands| commands.prefab(Yard).with(Extra).spawn());
    for yard in [direct, queued] {
        assert!(world.get_entity(yard.roots()[0]).is_err());
    }
    assert_eq!(world.resource::<Log>().0, [""; 0]);
}
