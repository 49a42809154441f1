//! Great depth, and long lives.

use prebake::hecs::Entity;
use prebake::{Parent, Scene, World};

use crate::{Gpu, Predator, Rabbit, position, steps};

const DEPTH: u32 = 100_000;
const RUNG: Scene = Scene {
    translation: [0.0, 1.0, 0.0],
    ..Scene::IDENTITY
};

/// Runs on a stack that a recursion would overflow. `chain` gives its two ends.
fn update_and_remove(chain: fn(&mut World) -> [Entity; 2]) {
    let test = move || {
        let mut world = World::new();
        let [top, bottom] = chain(&mut world);
        world.step();
        assert_eq!(position(&world, bottom), Some([0.0, 100_000.0, 0.0]));
        assert_eq!(world.descendants(top).count(), DEPTH as usize - 1);
        assert!(world.set_parent(top, bottom).is_err() && world.find(top, "none").is_none());
        world.remove_entity(top);
        assert!(!world.exists(bottom));
        steps(&mut world, 2);
        assert_eq!(world.ecs().len(), 0);
    };
    std::thread::Builder::new()
        .stack_size(128 << 10)
        .spawn(test)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn a_deep_chain_of_creations() {
    update_and_remove(|world| {
        let top = world.create_entity((RUNG,)).spawn();
        let mut bottom = top;
        for _ in 1..DEPTH {
            bottom = world.create_entity((RUNG,)).parent(bottom).spawn();
        }
        [top, bottom]
    });
}

#[test]
fn a_deep_chain_whose_children_are_stored_first() {
    update_and_remove(|world| {
        let chain: Vec<Entity> = (0..DEPTH).map(|_| world.ecs_mut().spawn((RUNG,))).collect();
        for &[child, parent] in chain.array_windows() {
            world.ecs_mut().insert_one(child, Parent(parent)).unwrap();
        }
        [chain[chain.len() - 1], chain[0]]
    });
}

/// 500 creations, each in a group and with a key that is never used again. Each way to end is
/// taken.
fn frame(world: &mut World, serial: &mut u32) {
    let old = world.created().to_vec();
    for (number, &entity) in old.iter().enumerate() {
        if number % 50 == 0 {
            _ = world.ecs_mut().despawn(entity);
        } else {
            world.remove_entity(entity);
        }
    }
    for number in 0..500 {
        *serial += 1;
        let entity = if number % 25 == 0 {
            world
                .create_instance(Rabbit)
                .pooled()
                .model(Predator)
                .group(*serial)
                .spawn()
                .roots()[0]
        } else {
            world
                .create_entity((Gpu(*serial),))
                .group(*serial)
                .on_ready(|_, _| {})
                .spawn()
        };
        world.link_actor(entity, *serial).unwrap();
    }
    world.step();
}

#[test]
fn a_million_cycles_leave_memory_flat() {
    let mut world = World::new();
    let mut serial = 0;
    let mut play = |frames| {
        allocation_counter::measure(|| (0..frames).for_each(|_| frame(&mut world, &mut serial)))
    };
    let warm_up = play(200).bytes_current;
    let soak = play(2000).bytes_current;
    // Leaking a single byte a cycle would be a megabyte. The trees of groups change shape a little.
    assert!(soak < 20_000, "{soak} bytes on top of {warm_up}");
}
