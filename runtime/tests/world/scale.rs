//! Great depth, great width, and long lives.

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
#[cfg_attr(target_family = "wasm", ignore = "needs a thread")]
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
#[cfg_attr(target_family = "wasm", ignore = "needs a thread")]
fn a_deep_chain_whose_children_are_stored_first() {
    update_and_remove(|world| {
        let chain: Vec<Entity> = (0..DEPTH).map(|_| world.ecs_mut().spawn((RUNG,))).collect();
        for &[child, parent] in chain.array_windows() {
            world.ecs_mut().insert_one(child, Parent(parent)).unwrap();
        }
        [chain[chain.len() - 1], chain[0]]
    });
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs a thread")]
fn a_deep_chain_in_which_every_other_entity_is_stationary() {
    update_and_remove(|world| {
        let top = world.create_entity((Scene::IDENTITY,)).spawn();
        let mut bottom = top;
        for depth in 1..DEPTH {
            let mut creation = world.create_entity((RUNG,)).parent(bottom);
            if depth % 2 == 1 {
                creation = creation.stationary();
            }
            bottom = creation.spawn();
        }
        world.step();
        world.insert(top, (RUNG,));
        [top, bottom]
    });
}

/// If each look for a child stepped over all the earlier ones again, this would take hours.
#[test]
fn a_parent_of_many_is_emptied_child_by_child() {
    let mut world = World::new();
    let [parent, other] = [(); 2].map(|()| world.create_entity(()).spawn());
    let children: Vec<Entity> = (0..200_000)
        .map(|_| world.create_entity(()).parent(parent).spawn())
        .collect();
    world.step();
    let (front, back) = children.split_at(children.len() / 2);
    // From the back, and then from behind a child that stays.
    let (back, last) = back.split_at(back.len() / 2);
    last.iter()
        .rev()
        .for_each(|&child| world.remove_entity(child));
    for &child in &front[1..] {
        assert_eq!(world.child(parent, 1), Some(child));
        world.remove_entity(child);
    }
    // From the front, in each way.
    for (number, &child) in front[..1].iter().chain(back).enumerate() {
        assert_eq!(world.child(parent, 0), Some(child));
        match number % 3 {
            0 => world.remove_entity(child),
            1 => world.set_parent(child, other).unwrap(),
            _ => world.ecs_mut().despawn(child).unwrap(),
        }
    }
    assert_eq!(world.child(parent, 0), None);
    steps(&mut world, 2);
    assert_eq!(
        world.ecs().len() as usize,
        2 + world.children(other).count()
    );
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
