//! Look-ups, re-parenting and transforms.

use prebake::hecs::Entity;
use prebake::{Parent, ReparentError, Scene, World};

use crate::{Health, Rabbit, position};

#[test]
fn look_ups() {
    let mut world = World::new();
    let rabbit = world.create_instance(Rabbit).spawn();
    let &[root, body, spine, tail, head, _] = rabbit.entities() else {
        unreachable!()
    };
    let rider = world.create_instance(Rabbit).parent(head).spawn();
    world.step();

    assert_eq!(world.children(root).collect::<Vec<_>>(), [body, head]);
    assert_eq!(
        [1, 2].map(|index| world.child(root, index)),
        [Some(head), None]
    );
    assert_eq!(world.descendants(body).collect::<Vec<_>>(), [spine, tail]);
    for (path, found) in [
        ("body/tail", Some(tail)),
        ("body/tuft", Some(tail)),
        ("head/animal/head", Some(rider.tags.head[0])),
        ("tail", None),
        ("body/", None),
        ("", None),
    ] {
        assert_eq!(world.find(root, path), found, "{path}");
    }
    world.find_component::<&mut Health>(head).unwrap().0 += 5;
    let health = |entity| {
        world
            .find_component::<&Health>(entity)
            .map(|health| health.0)
    };
    assert_eq!(
        [root, body, head, rider.tags.head[0]].map(health),
        [Some(10), Some(1), Some(15), None]
    );

    world.remove_entity(body);
    assert_eq!(world.child(root, 0), Some(head));
    assert_eq!(world.find(body, "tail"), Some(tail));
}

#[test]
fn re_parenting_refuses_a_cycle() {
    let mut world = World::new();
    let rabbit = world.spawn_now(|world| world.create_instance(Rabbit).spawn());
    let root = rabbit.roots()[0];
    let [tail] = rabbit.tags.tail;
    let [head] = rabbit.tags.head;
    let [unseen] = Rabbit::spawner(world.ecs_mut())
        .parent(head)
        .spawn()
        .tags
        .tail;
    let pending = world.create_entity(()).spawn();
    for (child, parent) in [(root, tail), (tail, tail), (head, unseen)] {
        assert_eq!(world.set_parent(child, parent), Err(ReparentError::Cycle));
    }
    assert_eq!(
        world.set_parent(tail, pending),
        Err(ReparentError::NotAlive(pending))
    );

    world.set_parent(tail, head).unwrap();
    world.step();
    assert_eq!(world.parent(tail), Some(head));
    assert_eq!(position(&world, tail), Some([1.0, 1.0, 1.0]));
    world.set_parent(tail, None).unwrap();
    world.remove_entity(root);
    assert!(world.exists(tail));
}

#[test]
fn changes_made_straight_in_hecs_are_followed() {
    let mut world = World::new();
    let rabbit = world.create_instance(Rabbit).spawn();
    let &[root, body, spine, tail, head, _] = rabbit.entities() else {
        unreachable!()
    };
    world.step();
    world.ecs().get::<&mut Scene>(root).unwrap().translation = [0.0, 5.0, 0.0];
    assert_eq!(position(&world, head), Some([1.0, 1.0, 0.0]));
    world.update_transforms();
    assert_eq!(position(&world, head), Some([1.0, 5.0, 0.0]));

    world.ecs_mut().insert_one(root, Parent(tail)).unwrap();
    world.ecs_mut().insert_one(spine, Parent(tail)).unwrap();
    world.insert(body, (Parent(tail),));
    world.step();
    assert_eq!(
        [root, body, spine].map(|entity| world.parent(entity)),
        [None, Some(root), Some(body)]
    );
    assert_eq!(world.child(tail, 0), None);
    assert_eq!(position(&world, tail), Some([0.0, 5.0, 4.0]));

    world.ecs_mut().remove_one::<Parent>(head).unwrap();
    world.ecs_mut().despawn(body).unwrap();
    world.remove_entity(root);
    world.step();
    assert_eq!(world.removed(), &[root][..]);
    assert_eq!(world.parent(spine), None);
    assert_eq!(position(&world, tail), Some([0.0, 0.0, 2.0]));

    // An orphan stays a root when it is changed.
    world.create_entity(()).spawn();
    world.insert(spine, (Health(1),));
    world.step();
    assert!(world.exists(spine));
}

#[test]
fn a_creation_closes_no_cycle() {
    let mut world = World::new();
    let top = world.spawn_now(|world| world.create_entity(()).spawn());
    let waiting = world.create_entity(()).parent(top).spawn();
    let bottom = world.spawn_now(|world| world.create_entity(()).parent(waiting).spawn());
    world.set_parent(top, bottom).unwrap();
    world.step();
    assert_eq!(world.parent(waiting), None);
    assert_eq!(
        world.descendants(waiting).collect::<Vec<_>>(),
        [bottom, top]
    );
}

#[test]
fn what_is_moved_below_an_unseen_entity_is_removed_with_its_ancestors() {
    let mut world = World::new();
    let flea = world.spawn_now(|world| world.create_entity(()).spawn());
    let rabbit = Rabbit::spawn(world.ecs_mut());
    world.set_parent(flea, rabbit.tags.tail[0]).unwrap();
    world.remove_entity(rabbit.roots()[0]);
    assert!(!world.exists(flea));
}

#[test]
fn a_parent_and_a_child_can_swap_places_straight_in_hecs() {
    let mut world = World::new();
    let rabbit = world.spawn_now(|world| world.create_instance(Rabbit).spawn());
    let &[root, body, spine, ..] = rabbit.entities() else {
        unreachable!()
    };
    world.ecs_mut().insert_one(body, Parent(spine)).unwrap();
    world.ecs_mut().insert_one(spine, Parent(root)).unwrap();
    world.step();
    assert_eq!(world.child(root, 1), Some(spine));
    assert_eq!(world.child(spine, 1), Some(body));
}

/// A parent and its three children, of which a walk has stepped over the first two.
fn thinned_family(world: &mut World) -> [Entity; 4] {
    let parent = world.create_entity(()).spawn();
    let [a, b, c] = [(); 3].map(|()| world.create_entity(()).parent(parent).spawn());
    world.step();
    world.remove_entity(a);
    world.remove_entity(b);
    assert_eq!(world.child(parent, 0), Some(c));
    [parent, a, b, c]
}

#[test]
fn removed_children_are_listed_again_with_their_parent() {
    let mut world = World::new();
    let [parent, a, b, c] = thinned_family(&mut world);
    world.remove_entity(parent);
    world.ecs_mut().despawn(a).unwrap();
    assert_eq!(world.children(parent).collect::<Vec<_>>(), [b, c]);
}

#[test]
fn a_removed_child_that_changes_its_place_hides_no_other() {
    let mut world = World::new();
    let [parent, _, b, c] = thinned_family(&mut world);
    for next in [c, parent] {
        world.spawn_now(|world| world.insert(b, (Parent(next),)));
    }
    assert_eq!(world.child(parent, 0), Some(c));
}
