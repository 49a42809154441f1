//! From a request to `on_ready`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use prebake::hecs::{Entity, EntityBuilder};
use prebake::{Scene, Status, World, schedule, system};
use rayon::prelude::*;

use crate::{Brain, Fangs, Giant, Gpu, Health, Predator, Rabbit, get, has, position};

#[test]
fn ids_come_at_once_and_components_at_the_step() {
    let mut world = World::new();
    let rabbit = world.create_instance(Rabbit).spawn();
    let root = rabbit.roots()[0];
    let brain = rabbit.entities()[5];
    world.insert(root, (Gpu(1), Health(99)));
    world.ecs_mut().spawn(());
    assert_eq!(world.status(root), Status::Pending);
    assert_eq!(get::<Health>(&world, root), None);

    world.step();
    assert_eq!(world.created(), rabbit.entities());
    assert_eq!(get(&world, root), Some(Gpu(1)));
    assert_eq!(get(&world, root), Some(Health(99)));
    assert_eq!(
        get::<Brain>(&world, brain).unwrap().body,
        rabbit.tags.body[0]
    );
    world
        .query_created::<&mut Health>()
        .for_each(|health| health.0 += 1);
    assert_eq!(
        world.query_created::<&Health>().iter().collect::<Vec<_>>(),
        [&Health(100), &Health(2)]
    );

    world.step();
    assert_eq!(world.created(), []);
}

#[test]
fn a_model_is_a_bundle_a_builder_or_a_prefab() {
    let mut world = World::new();
    let mut builder = EntityBuilder::new();
    builder.add(Health(7));
    let rabbit = || world.create_instance(Rabbit);
    let roots = [
        rabbit().model((Health(3),)).spawn().roots()[0],
        rabbit().model(Predator).spawn().roots()[0],
        rabbit().model(Predator).model(builder).spawn().roots()[0],
        world.create_entity(Predator).spawn(),
    ];
    let giant = rabbit().model(Giant).at([5.0, 0.0, 0.0]).spawn();
    let placed = world
        .create_entity(())
        .at([1.0, 0.0, 0.0])
        .parent(giant.roots()[0])
        .spawn();
    world.step();
    let seen = roots.map(|root| {
        let Health(health) = get(&world, root).unwrap();
        (health, has::<Fangs>(&world, root))
    });
    assert_eq!(seen, [(3, false), (50, true), (7, true), (50, true)]);
    assert_eq!(
        [giant.tags.head[0], placed].map(|entity| position(&world, entity)),
        [Some([8.0, 0.0, 0.0]); 2]
    );
}

#[test]
fn a_prefab_without_a_scene_takes_a_parent_and_a_placement() {
    let mut world = World::new();
    let holder = world.create_entity(()).at([1.0, 0.0, 0.0]).spawn();
    let predator = world
        .create_instance(Predator)
        .parent(holder)
        .at([0.0, 2.0, 0.0])
        .spawn();
    let [buff] = predator.entities().try_into().unwrap();
    world.step();
    assert_eq!(world.child(holder, 0), Some(buff));
    assert_eq!(position(&world, buff), Some([1.0, 2.0, 0.0]));
}

#[test]
fn spawn_now_overtakes_only_its_own_requests() {
    let mut world = World::new();
    let waiting = world.create_entity((Health(1),)).spawn();
    let rabbit = world.spawn_now(|world| {
        world.insert(waiting, (Health(2),));
        world
            .create_instance(Rabbit)
            .on_ready(|world, rabbit| world.remove_instance(&rabbit))
            .spawn()
    });
    assert_eq!(
        [waiting, rabbit.roots()[0]].map(|entity| world.status(entity)),
        [Status::Pending, Status::Alive]
    );
    for _ in &mut world.ecs().query::<&mut Scene>() {
        assert_eq!(position(&world, rabbit.tags.tail[0]), Some([0.0, 1.0, 4.0]));
    }

    world.step();
    assert_eq!(world.created(), [rabbit.entities(), &[waiting]].concat());
    assert_eq!(get(&world, waiting), Some(Health(2)));
    assert!(!world.exists(rabbit.roots()[0]));
}

type Log = Vec<String>;

#[system(stage = entity_init)]
fn upload(world: &mut World, log: &mut Log) {
    let new: Vec<Entity> = world
        .query_created::<(Entity, &Health)>()
        .iter()
        .map(|(entity, _)| entity)
        .collect();
    for entity in new {
        world.ecs_mut().insert_one(entity, Gpu(5)).unwrap();
        log.push("init".into());
    }
}

#[system(stage = entity_remove)]
fn unload(world: &World, log: &mut Log) {
    for (health, gpu) in world.query_removed::<(&Health, &Gpu)>().iter() {
        log.push(format!("remove {} {}", health.0, gpu.0));
        world.create_entity(()).spawn();
    }
}

#[system]
fn update(world: &World, log: &mut Log) {
    log.push(format!("update {}", world.created().len()));
}

#[test]
fn a_frame_is_init_then_ready_then_remove_then_the_rest() {
    schedule! {
        struct Frame {
            systems: [update, unload, upload],
            stages: [update, entity_init],
            context: Log,
        }
    }
    let mut frame = Frame::new();
    let mut world = World::new();
    let mut log = Log::new();
    let ready = world.create_instance(Rabbit).on_ready(|world, rabbit| {
        world.ecs().get::<&mut Gpu>(rabbit.tags.tail[0]).unwrap().0 += 1;
        world.create_entity((Health(3),)).spawn();
    });
    ready
        .on_ready(|world, rabbit| world.remove_entity(rabbit.tags.body[0]))
        .spawn();
    let cancelled = world
        .create_entity((Health(0),))
        .on_ready(|_, _| panic!("it was removed"))
        .spawn();
    world.remove_entity(cancelled);

    (0..3).for_each(|_| frame.run(&mut world, &mut log));
    assert_eq!(
        log.join(", "),
        "init, init, init, remove 0 5, update 7, init, remove 1 6, update 2, update 1"
    );
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs unwinding")]
fn a_panic_in_one_on_ready_loses_no_other() {
    let mut world = World::new();
    world
        .create_entity(())
        .on_ready(|_, _| panic!("on purpose"))
        .spawn();
    let second = world
        .create_entity(())
        .on_ready(|world, entity| world.remove_entity(entity))
        .spawn();
    assert!(catch_unwind(AssertUnwindSafe(|| world.step())).is_err());
    world.step();
    assert_eq!(world.status(second), Status::Removed);
}

#[test]
fn requests_can_come_from_a_query_on_many_threads() {
    let mut world = World::new();
    let old: Vec<Entity> = world
        .ecs_mut()
        .spawn_batch((0..1000).map(|number| (Gpu(number),)))
        .collect();
    world
        .ecs()
        .query::<(Entity, &mut Gpu)>()
        .iter_batched(10)
        .par_bridge()
        .flatten_iter()
        .for_each(|(entity, gpu)| {
            world.remove_entity(entity);
            world
                .create_instance(Rabbit)
                .group(gpu.0)
                .model((*gpu,))
                .spawn();
        });
    world.step();
    assert!(world.removed().len() == 1000 && old.iter().all(|&entity| !world.exists(entity)));
    for group in 0..1000 {
        let members = world.group(group);
        assert_eq!(members.len(), Rabbit::LEN);
        assert_eq!(get(&world, members[0]), Some(Gpu(group)));
    }
}
