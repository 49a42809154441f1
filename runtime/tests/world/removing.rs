//! Removal, ids and actors.

use prebake::hecs::Entity;
use prebake::{Status, World};

use crate::{Health, Rabbit, get, steps};

#[test]
fn a_part_takes_its_descendants_along_once() {
    let mut world = World::new();
    let rabbit = world.create_instance(Rabbit).spawn();
    world.step();
    let [body] = rabbit.tags.body;
    let [tail] = rabbit.tags.tail;
    world.remove_entity(body);
    world.remove_entity(tail);
    world.remove_entity(body);
    assert_eq!(world.status(tail), Status::Removed);

    world.step();
    assert_eq!(world.removed(), &rabbit.entities()[1..4]);
    assert_eq!(get(&world, tail), Some(Health(1)));
    world.remove_instance(&rabbit);
    world.step();
    assert_eq!(
        world.removed(),
        [0, 4, 5].map(|position| rabbit.entities()[position])
    );
    world.step();
    assert_eq!(world.removed(), &[][..]);
    assert_eq!(world.ecs().len(), 0);
}

#[test]
fn what_was_spawned_straight_into_hecs_is_removed_alike() {
    let mut world = World::new();
    let rabbit = Rabbit::spawn(world.ecs_mut());
    assert!(world.exists(rabbit.tags.tail[0]));
    world.remove_entity(rabbit.roots()[0]);
    assert!(!world.exists(rabbit.tags.tail[0]));
    world.step();
    assert_eq!(world.created().len(), 0);
    assert_eq!(world.removed().len(), 5);

    // Too late to be listed with its parent.
    let late = Rabbit::spawner(world.ecs_mut())
        .parent(rabbit.roots()[0])
        .spawn();
    world.step();
    assert_eq!(world.removed(), &late.entities()[..5]);
}

#[test]
fn a_worn_out_index_is_retired() {
    for is_pooled in [false, true] {
        let mut world = World::new();
        let first = world.ecs_mut().spawn(());
        world.ecs_mut().despawn(first).unwrap();
        world
            .ecs_mut()
            .set_freelist(&[Entity::from_bits(u64::from(u32::MAX - 1) << 32).unwrap()]);

        let mut uses = 0;
        for _ in 0..5 {
            let mut creation = world.create_instance(Rabbit);
            if is_pooled {
                creation = creation.pooled();
            }
            let rabbit = creation.spawn();
            uses += rabbit
                .entities()
                .iter()
                .filter(|entity| entity.id() == first.id())
                .count();
            assert_eq!(world.status(first), Status::Gone);
            world.remove_instance(&rabbit);
            steps(&mut world, 2);
        }
        assert_eq!(uses, 2);
    }
}

#[test]
fn the_lowest_free_index_comes_first_on_request() {
    let reused = |is_on| {
        let mut world = World::new();
        world.reuse_lowest_ids_first(is_on);
        let old: Vec<Entity> = (0..9).map(|_| world.create_entity(()).spawn()).collect();
        for index in [1, 7, 4, 2] {
            world.remove_entity(old[index]);
        }
        steps(&mut world, 2);
        world
            .create_instance(Rabbit)
            .spawn()
            .entities()
            .iter()
            .map(|entity| entity.id())
            .collect::<Vec<_>>()
    };
    assert_eq!(reused(true), [1, 2, 4, 7, 9, 10]);
    assert_ne!(reused(false), reused(true));
}

#[test]
fn an_actor_is_linked_both_ways_until_its_removal() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Body(u8);

    let mut world = World::new();
    let a = world.create_entity(()).spawn();
    let b = world.create_entity(()).spawn();
    world.link_actor(a, Body(1)).unwrap();
    world.link_actor(b, Body(1)).unwrap();
    world.link_actor(b, "sound").unwrap();
    assert_eq!(world.actor_key::<Body>(a), None);
    assert_eq!(world.actor_entity(&Body(1)), Some(b));
    assert_eq!(world.unlink_actor(b), Some("sound"));
    assert_eq!(world.actor_entity(&"sound"), None);

    world.remove_entity(b);
    world.step();
    assert_eq!(world.actor_key(b), Some(&Body(1)));
    assert_eq!(world.actor_entity(&Body(1)), None);
    world.step();
    assert_eq!(world.unlink_actor::<Body>(b), None);
    assert!(world.link_actor(b, Body(2)).is_err());
}

#[test]
fn a_removed_entity_takes_no_key() {
    let mut world = World::new();
    let [living, removed] = [(); 2].map(|()| world.create_entity(()).spawn());
    world.link_actor(living, 7).unwrap();
    world.remove_entity(removed);
    // While it is pending, listed, and gone.
    for _ in 0..3 {
        assert!(world.link_actor(removed, 7).is_err());
        assert_eq!(world.actor_entity(&7), Some(living));
        world.step();
    }
}
