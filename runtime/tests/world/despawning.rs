//! Despawns that go around the life cycle.

use std::sync::Arc;

use prebake::hecs::Entity;
use prebake::{Status, World};

use crate::{Coin, Gpu, Rabbit, at_x, get, position, steps};

#[test]
fn a_despawned_entity_is_never_listed() {
    let mut world = World::new();
    let built = world.spawn_now(|world| world.create_entity(()).spawn());
    let pending = world.create_entity(()).spawn();
    for entity in [built, pending] {
        world.remove_entity(entity);
        world.ecs_mut().despawn(entity).unwrap();
    }
    world.step();
    assert_eq!([world.created(), world.removed()], [[]; 2]);
    assert_eq!(world.status(pending), Status::Gone);
}

#[test]
fn its_children_are_roots_at_once() {
    let mut world = World::new();
    let rabbit = world.spawn_now(|world| world.create_instance(Rabbit).spawn());
    world.ecs_mut().despawn(rabbit.tags.body[0]).unwrap();
    let former_descendant = rabbit.tags.tail[0];
    assert_eq!(
        world.set_parent(rabbit.roots()[0], former_descendant),
        Ok(())
    );
}

#[test]
fn the_rest_of_a_pooled_instance_is_parked() {
    let mut world = World::new();
    let old = world.create_instance(Rabbit).pooled().spawn();
    world.insert(old.roots()[0], (Gpu(1),));
    world.step();
    // Another pooled entity takes the index before the pool has heard of the despawn.
    world.ecs_mut().despawn(old.tags.head[0]).unwrap();
    let coin = world.spawn_now(|world| world.create_instance(Coin).pooled().spawn());
    assert_eq!(coin.entities()[0].id(), old.tags.head[0].id());
    world.remove_instance(&old);
    world.remove_instance(&coin);
    steps(&mut world, 2);
    assert_eq!([world.parked(Rabbit), world.parked(Coin)], [1, 1]);

    let new = world.spawn_now(|world| world.create_instance(Rabbit).pooled().spawn());
    assert_eq!(get(&world, new.roots()[0]), Some(Gpu(1)));
}

#[test]
fn every_key_is_dropped_in_a_large_world() {
    let mut world = World::new();
    let body = Arc::new(());
    let all: Vec<Entity> = (0..2000).map(|_| world.create_entity(()).spawn()).collect();
    world.step();
    for (number, &entity) in all.iter().enumerate().step_by(97).rev() {
        world.link_actor(entity, (number, body.clone())).unwrap();
        world.ecs_mut().despawn(entity).unwrap();
        // The index is in use again, by an entity that the world has not heard of.
        world.ecs_mut().spawn(());
        world.step();
    }
    steps(&mut world, 10);
    assert_eq!(Arc::strong_count(&body), 1);
}

#[test]
fn a_despawned_entity_gives_back_its_key_until_the_next_step() {
    let mut world = World::new();
    let entity = world.spawn_now(|world| world.create_entity(()).spawn());
    world.link_actor(entity, 1).unwrap();
    world.ecs_mut().despawn(entity).unwrap();
    assert_eq!(world.unlink_actor::<i32>(entity), Some(1));
}

#[test]
fn a_stationary_child_of_one_is_a_root_at_the_next_step_of_a_large_world() {
    for is_parent_stationary in [false, true] {
        let mut world = World::new();
        (0..2000).for_each(|_| _ = world.create_entity(()).spawn());
        let parent = world.spawn_now(|world| world.create_entity((at_x(1.0),)).spawn());
        world.set_stationary(parent, is_parent_stationary).unwrap();
        let child = world
            .create_entity((at_x(2.0),))
            .parent(parent)
            .stationary()
            .spawn();
        world.step();
        world.ecs_mut().despawn(parent).unwrap();
        world.step();
        assert_eq!(position(&world, child), Some([2.0, 0.0, 0.0]));
    }
}
