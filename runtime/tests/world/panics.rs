//! Panics in the user's code, which the game catches.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use prebake::hecs::Entity;
use prebake::{Status, World, schedule, system};

use crate::{Dud, Gpu, Rabbit, fail, fails, has, steps};

#[derive(Default)]
struct Log {
    is_broken: bool,
    lines: Vec<String>,
}

#[system(stage = entity_init)]
fn stumble(log: &mut Log) {
    if log.is_broken {
        fail();
    }
}

#[system(stage = entity_init)]
fn init(world: &World, log: &mut Log) {
    let gpus = world.query_created::<&Gpu>();
    log.lines
        .extend(gpus.iter().map(|gpu| format!("init {}", gpu.0)));
}

#[system(stage = entity_remove)]
fn free(world: &World, log: &mut Log) {
    let gpus = world.query_removed::<&Gpu>();
    log.lines
        .extend(gpus.iter().map(|gpu| format!("free {}", gpu.0)));
}

schedule! { struct Frame { systems: [stumble, init, free], context: Log } }

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs unwinding")]
fn the_other_systems_see_each_entity_once() {
    for is_in_on_ready in [false, true] {
        let mut world = World::new();
        let mut frame = Frame::new();
        let mut log = Log::default();
        let old = world.create_entity((Gpu(1),)).spawn();
        frame.run(&mut world, &mut log);

        world.remove_entity(old);
        world
            .create_entity(())
            .on_ready(move |_, _| {
                if is_in_on_ready {
                    fail()
                }
            })
            .spawn();
        world
            .create_entity((Gpu(2),))
            .on_ready(|world, new| world.remove_entity(new))
            .spawn();
        log.is_broken = !is_in_on_ready;
        assert!(fails(|| frame.run(&mut world, &mut log)));
        log.is_broken = false;
        (0..3).for_each(|_| frame.run(&mut world, &mut log));
        assert_eq!(log.lines.join(", "), "init 1, init 2, free 1, free 2");
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs unwinding")]
fn a_creation_whose_conversion_panics_is_removed() {
    let mut world = World::new();
    let earlier = world.create_entity(()).spawn();
    let dud = world.create_instance(Rabbit).pooled().model(Dud).spawn();
    let later = world.create_entity(()).spawn();
    assert!(fails(|| world.step()));
    world.step();
    assert_eq!(
        world.created(),
        [&[earlier], dud.entities(), &[later]].concat()
    );
    assert_eq!(world.removed().len(), Rabbit::LEN);
    world.step();
    assert_eq!(world.ecs().len(), 2);
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs unwinding")]
fn prewarming_leaves_nothing_behind() {
    let mut world = World::new();
    assert!(fails(|| world.prewarm(Rabbit, 1, |_, _| fail())));
    assert!(fails(|| world.prewarm(Dud, 1, |_, _| {})));
    assert_eq!((world.ecs().len(), world.parked(Rabbit)), (0, 0));
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs unwinding")]
fn a_marker_that_was_partly_switched_on_does_not_carry_over() {
    /// Its second `clone` panics.
    struct Brittle(Arc<AtomicBool>);

    impl Clone for Brittle {
        fn clone(&self) -> Self {
            if self.0.swap(true, Ordering::Relaxed) {
                fail();
            }
            Self(self.0.clone())
        }
    }

    let mut world = World::new();
    let old = world.spawn_now(|world| world.create_instance(Rabbit).pooled().group(1).spawn());
    assert!(fails(|| world.switch_on(1, Brittle(Arc::default()))));
    assert!(has::<Brittle>(&world, old.roots()[0]));
    world.remove_instance(&old);
    steps(&mut world, 2);
    let new = world.spawn_now(|world| world.create_instance(Rabbit).pooled().spawn());
    assert!(!has::<Brittle>(&world, new.roots()[0]));
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs unwinding")]
fn a_key_that_panics_on_being_dropped_revives_no_entity() {
    #[derive(PartialEq, Eq, Hash)]
    struct Key(u8);

    static HAS_FAILED: AtomicBool = AtomicBool::new(false);

    impl Drop for Key {
        fn drop(&mut self) {
            if !HAS_FAILED.swap(true, Ordering::Relaxed) {
                fail();
            }
        }
    }

    let mut world = World::new();
    let all: [Entity; 3] = std::array::from_fn(|_| world.create_entity(()).spawn());
    world.link_actor(all[1], Arc::new(Key(1))).unwrap();
    world.remove_group(0);
    world.step();
    assert!(fails(|| world.step()));
    world.step();
    assert_eq!(all.map(|entity| world.status(entity)), [Status::Gone; 3]);
}
