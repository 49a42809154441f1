//! Entities that a step passes over. The random test compares their transforms with a model's.

use prebake::hecs::Entity;
use prebake::{Parent, Scene, World};

use crate::{Coin, Gpu, Rabbit, at_x, position, steps};

fn x(world: &World, entity: Entity) -> f32 {
    position(world, entity).unwrap()[0]
}

fn move_in_hecs(world: &World, entity: Entity, x: f32) {
    *world.ecs().get::<&mut Scene>(entity).unwrap() = at_x(x);
}

/// Breaking the promise is the one way to see, without a clock, that a step has not looked.
#[test]
fn a_step_looks_at_neither_the_scene_nor_the_parent() {
    let mut world = World::new();
    let cart = world.create_entity((at_x(1.0),)).spawn();
    let rabbit = world
        .create_instance(Rabbit)
        .parent(cart)
        .stationary()
        .spawn();
    let [head] = rabbit.tags.head;
    let flea = world.create_entity((at_x(0.0),)).parent(head).spawn();
    world.step();
    move_in_hecs(&world, head, 50.0);
    move_in_hecs(&world, flea, 10.0);
    world.ecs().get::<&mut Parent>(head).unwrap().0 = cart;
    steps(&mut world, 2);
    assert_eq!([x(&world, head), x(&world, flea)], [2.0, 12.0]);
    assert_eq!(world.children(cart).count(), 1);

    world.set_stationary(head, false).unwrap();
    world.update_transforms();
    assert_eq!([x(&world, head), x(&world, flea)], [51.0, 61.0]);
    assert_eq!(world.child(cart, 1), Some(head));
}

#[test]
fn it_follows_an_ancestor_that_moves_and_moves_back() {
    let mut world = World::new();
    let ship = world.create_entity((at_x(0.0),)).spawn();
    let without_scene = world.create_entity(()).parent(ship).spawn();
    let mast = world
        .create_entity((at_x(1.0),))
        .parent(without_scene)
        .stationary()
        .spawn();
    let flag = world.create_entity((at_x(2.0),)).parent(mast).spawn();
    let emblem = world
        .create_entity((at_x(4.0),))
        .parent(flag)
        .stationary()
        .spawn();
    world.step();
    for place in [10.0, 10.0, 0.0, 20.0] {
        move_in_hecs(&world, ship, place);
        world.update_transforms();
        let offsets = [mast, flag, emblem].map(|entity| x(&world, entity) - place);
        assert_eq!(offsets, [1.0, 3.0, 7.0]);
    }
}

#[test]
fn it_stays_as_the_next_step_finds_it() {
    let mut world = World::new();
    let hill = world.ecs_mut().spawn((at_x(1.0),));
    let rock = world.ecs_mut().spawn((at_x(0.0), Parent(hill)));
    world.set_stationary(rock, true).unwrap();
    move_in_hecs(&world, rock, 2.0);
    world.step();
    move_in_hecs(&world, rock, 50.0);
    world.step();
    assert_eq!(x(&world, rock), 3.0);
    world.remove_entity(hill);
    assert!(!world.exists(rock) && world.set_stationary(rock, false).is_err());
}

#[test]
fn a_pool_gives_it_back_movable() {
    let mut world = World::new();
    let old = world.create_instance(Coin).pooled().stationary().spawn();
    world.insert(old.entities()[0], (Gpu(1),));
    world.remove_instance(&old);
    steps(&mut world, 2);
    let new = world
        .create_instance(Coin)
        .pooled()
        .at([1.0; 3])
        .spawn()
        .entities()[0];
    world.step();
    move_in_hecs(&world, new, 2.0);
    world.step();
    // A matrix that is worked out on demand would show this too.
    move_in_hecs(&world, new, 3.0);
    assert_eq!(x(&world, new), 2.0);
}

#[test]
fn the_components_of_one_do_not_make_another_entity_stationary() {
    let mut old = World::new();
    let statue = old.create_entity((at_x(1.0),)).stationary().spawn();
    old.step();

    let mut world = World::new();
    let cart = world.create_entity((at_x(10.0),)).spawn();
    world.step();
    let moved = world.ecs_mut().spawn(old.ecs_mut().take(statue).unwrap());
    world.ecs_mut().insert_one(moved, Parent(cart)).unwrap();
    world.step();
    assert_eq!(world.child(cart, 0), Some(moved));
    move_in_hecs(&world, moved, 2.0);
    world.step();
    assert_eq!(x(&world, moved), 12.0);
}
