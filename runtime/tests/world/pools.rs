//! Parking and reuse.

use std::sync::Arc;

use prebake::hecs::EntityBuilderClone;
use prebake::{Instance, Parent, Scene, Status, World};

use crate::{
    Brain, Coin, Fangs, Gpu, Health, Predator, Rabbit, Visible, at_x, get, has, position, steps,
};

/// Removes an instance, and steps until it is parked.
fn retire(world: &mut World, rabbit: &Instance<Rabbit>) {
    world.remove_instance(rabbit);
    steps(world, 2);
}

#[test]
fn the_file_is_reset_and_the_rest_is_kept() {
    let mut world = World::new();
    let hutch = world.create_entity(()).spawn();
    let old = world
        .create_instance(Rabbit)
        .pooled()
        .parent(hutch)
        .at([9.0; 3])
        .spawn();
    world.insert(old.tags.tail[0], (Gpu(7), Health(0)));
    world.step();
    world
        .ecs_mut()
        .remove_one::<Visible>(old.roots()[0])
        .unwrap();
    world.remove_entity(old.tags.body[0]);
    steps(&mut world, 3);
    assert_eq!(world.parked(Rabbit), 0);
    retire(&mut world, &old);
    assert_eq!(world.parked(Rabbit), 1);
    assert_eq!(world.ecs().len(), 1);

    let plain = world.create_instance(Rabbit).spawn();
    let new = world.create_instance(Rabbit).pooled().spawn();
    world.step();
    let root = new.roots()[0];
    let [tail] = new.tags.tail;
    assert_eq!(get(&world, tail), Some(Gpu(7)));
    assert_eq!(get(&world, tail), Some(Health(1)));
    assert!(has::<Visible>(&world, root));
    assert!(!has::<Parent>(&world, root));
    assert!(!has::<Gpu>(&world, plain.tags.tail[0]));
    assert_eq!(position(&world, tail), Some([0.0, 1.0, 4.0]));
    assert_eq!(
        get::<Brain>(&world, new.entities()[5]).unwrap().body,
        new.tags.body[0]
    );
    assert!(
        old.entities()
            .iter()
            .all(|&entity| world.status(entity) == Status::Gone)
    );
}

#[test]
fn neither_a_model_nor_a_groups_marker_carries_over() {
    let mut world = World::new();
    world.switch_on(1, Gpu(1));
    let predator = world
        .create_instance(Rabbit)
        .pooled()
        .model(Predator)
        .group(1)
        .spawn();
    retire(&mut world, &predator);

    let tame = world.create_instance(Rabbit).pooled().spawn();
    world.step();
    assert!(!has::<Fangs>(&world, tame.roots()[0]) && world.parked(Rabbit) == 1);
    let predator = world
        .create_instance(Rabbit)
        .model(Predator)
        .pooled()
        .spawn();
    world.step();
    assert!(!has::<Gpu>(&world, predator.roots()[0]) && world.parked(Rabbit) == 0);
}

#[test]
fn the_cap_drops_what_is_beyond_it() {
    let mut world = World::new();
    let resource = Arc::new(());
    let count = |world: &World| (world.parked(Rabbit), Arc::strong_count(&resource) - 1);
    world.cap_pool(Rabbit, 3);
    world.prewarm(Rabbit, 10, |ecs, rabbit| {
        ecs.insert_one(rabbit.tags.head[0], resource.clone())
            .unwrap();
    });
    assert_eq!(count(&world), (3, 3));
    assert_eq!(world.ecs().len(), 0);

    let rabbits = [(); 5].map(|()| {
        world
            .create_instance(Rabbit)
            .model(Predator)
            .pooled()
            .spawn()
    });
    world.step();
    assert_eq!(
        rabbits.map(|rabbit| has::<Arc<()>>(&world, rabbit.tags.head[0])),
        [true, true, true, false, false]
    );
    for rabbit in &rabbits {
        retire(&mut world, rabbit);
    }
    assert_eq!(count(&world), (3, 3));
    world.cap_pool(Rabbit, 1);
    assert_eq!(count(&world), (1, 1));
}

#[test]
fn a_full_pool_turns_to_the_model_in_use_and_tells_templates_apart() {
    let template =
        |builder: &mut EntityBuilderClone| &*Box::leak(Box::new(builder.clone().build()));
    let lit = template(EntityBuilderClone::new().add(Gpu(1)));
    let healthy = template(EntityBuilderClone::new().add(Health(1)));
    let mut world = World::new();
    world.cap_pool(Rabbit, 1);
    let mut seen = Vec::new();
    for model in [lit, healthy, healthy] {
        let rabbit = world.create_instance(Rabbit).pooled().model(model).spawn();
        world.step();
        seen.push((
            has::<Gpu>(&world, rabbit.roots()[0]),
            has::<Fangs>(&world, rabbit.roots()[0]),
        ));
        world.insert(rabbit.roots()[0], (Fangs,));
        retire(&mut world, &rabbit);
    }
    assert_eq!(seen, [(true, false), (false, false), (false, true)]);
}

#[test]
fn a_place_never_carries_over() {
    // A pool treats an entity differently if it has something to keep.
    for has_more in [false, true] {
        let mut world = World::new();
        let purse = world.spawn_now(|world| world.create_entity(()).spawn());
        world.prewarm(Coin, 1, |ecs, coin| {
            let coin = coin.entities()[0];
            ecs.insert(coin, (at_x(1.0), Parent(purse))).unwrap();
            if has_more {
                ecs.insert_one(coin, Gpu(1)).unwrap();
            }
        });
        for x in [Some(5.0), Some(5.0), None, Some(5.0)] {
            let mut creation = world.create_instance(Coin).pooled();
            if let Some(x) = x {
                creation = creation.at([x, 0.0, 0.0]);
            }
            let coin = creation.spawn().entities()[0];
            world.step();
            assert_eq!(get::<Scene>(&world, coin), x.map(at_x));
            assert!(!has::<Parent>(&world, coin) && !world.is_stationary(coin));
            assert_eq!(has::<Gpu>(&world, coin), has_more);

            world.set_parent(coin, purse).unwrap();
            world.set_stationary(coin, true).unwrap();
            world.insert(coin, (at_x(9.0),));
            world.remove_entity(coin);
            steps(&mut world, 2);
            assert_eq!(world.parked(Coin), 1);
        }
    }
}

#[test]
fn a_marker_that_is_no_longer_switched_does_not_carry_over() {
    for next_group in [1, 2] {
        let mut world = World::new();
        world.switch_on(1, Fangs);
        let old = world.create_instance(Rabbit).pooled().group(1).spawn();
        world.insert(old.roots()[0], (Gpu(1),));
        world.step();
        world.unswitch::<Fangs>(1);
        assert!(has::<Fangs>(&world, old.roots()[0]));
        retire(&mut world, &old);

        let new = world
            .create_instance(Rabbit)
            .pooled()
            .group(next_group)
            .spawn();
        world.step();
        assert!(has::<Gpu>(&world, new.roots()[0]));
        assert_eq!(world.ecs().query::<&Fangs>().iter().count(), 0);
    }
}

#[test]
fn what_a_pending_entity_was_given_is_not_taken_for_the_files() {
    let mut world = World::new();
    let old = world.create_instance(Rabbit).pooled().spawn();
    world.ecs_mut().insert_one(old.roots()[0], Gpu(1)).unwrap();
    retire(&mut world, &old);
    let new = world.create_instance(Rabbit).pooled().spawn();
    world.step();
    assert_eq!(get(&world, new.roots()[0]), Some(Gpu(1)));
}

#[test]
fn the_order_of_a_models_components_does_not_matter() {
    let mut world = World::new();
    let creation = world.create_instance(Rabbit).pooled();
    let old = creation.model((Gpu(1), Fangs)).spawn();
    retire(&mut world, &old);
    let creation = world.create_instance(Rabbit).pooled();
    let new = creation.model((Fangs,)).model((Gpu(2),)).spawn();
    world.step();
    assert_eq!(world.parked(Rabbit), 0);
    assert_eq!(get(&world, new.roots()[0]), Some(Gpu(2)));
}
