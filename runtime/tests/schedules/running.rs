//! Stages, worlds, contexts, and systems from elsewhere.

use prebake::{EventReader, Events, World, hecs, schedule, system};

use crate::{Log, Ping};

/// Declares systems that log their own paths.
macro_rules! loggers {
    ($($(#[$attr:meta])* $name:ident;)*) => {$(
        $(#[$attr])*
        pub fn $name(log: &mut crate::Log) {
            let path = concat!(module_path!(), "::", stringify!($name));
            log.lines.push(path.replace("schedules::running::", ""));
        }
    )*};
}

mod ui {
    loggers! { #[prebake::system(stage = draw)] paint; }
}

loggers! {
    #[system(stage = fixed, before = [think, paint])] step;
    #[system] think;
    #[system(stage = draw, after = ui::paint)] paint;
}

#[test]
fn stages_run_in_order_or_one_by_one() {
    schedule! {
        struct Frame {
            systems: [paint, ui::paint, think, step],
            stages: [fixed, update, draw],
            context: Log,
        }
    }
    let mut frame = Frame::new();
    let mut world = World::new();
    let mut log = Log::default();
    frame.run(&mut world, &mut log);
    assert_eq!(log.take(), "step, think, ui::paint, paint");

    frame.begin(&mut world, &mut log);
    frame.run_fixed(&mut world, &mut log);
    frame.run_fixed(&mut world, &mut log);
    frame.run_draw(&mut world, &mut log);
    frame.end();
    assert_eq!(log.take(), "step, step, ui::paint, paint");
}

#[system(run_if = |world: &hecs::World| world.len() < 2)]
fn populate(world: &mut hecs::World) {
    world.spawn(());
}

#[system]
fn census(world: &World, counts: &mut Vec<u32>) {
    counts.push(world.ecs().len());
}

#[test]
fn a_system_of_a_hecs_world_runs_on_either_world() {
    schedule! { struct Plain { systems: [populate], world: hecs::World } }
    schedule! { struct Full { systems: [census, populate], context: Vec<u32> } }

    let mut plain = Plain::new();
    let mut ecs = hecs::World::new();
    (0..3).for_each(|_| plain.run(&mut ecs));
    assert_eq!(ecs.len(), 2);

    // The step makes a reserved entity real before any system runs.
    let mut full = Full::new();
    let mut world = World::new();
    let mut counts = Vec::new();
    world.ecs().reserve_entity();
    (0..3).for_each(|_| full.run(&mut world, &mut counts));
    assert_eq!(counts, [1, 2, 2]);
}

struct Input<'a> {
    keys: &'a [u32],
    total: &'a mut u32,
}

#[system]
fn add_keys(Input { keys, total }: &mut Input, mut pings: EventReader<Ping>) {
    **total += keys.iter().sum::<u32>() + pings.read().map(|ping| ping.0).sum::<u32>();
}

#[test]
fn a_context_may_borrow_afresh_each_frame() {
    schedule! {
        struct Frame { events: [Ping], systems: [add_keys], world: (), context: Input<'_> }
    }
    let mut frame = Frame::new();
    let mut total = 0;
    for key in 1..=3 {
        frame.run(&mut Input {
            keys: &[key],
            total: &mut total,
        });
    }
    assert_eq!(total, 6);
}

#[test]
fn a_system_is_still_a_function() {
    let mut events = Events::new();
    let mut total = 0;
    events.writer().write(Ping(5));
    add_keys(
        &mut Input {
            keys: &[],
            total: &mut total,
        },
        events.reader(&mut events.cursor()),
    );
    assert_eq!(total, 5);
}

#[test]
fn an_item_of_a_list_may_be_conditional() {
    schedule! {
        struct Frame {
            events: [#[cfg(false)] Absent<u8, u8>, Ping],
            systems: [
                #[cfg(false)] absent,
                #[cfg(true)] think,
                #[cfg(true)] #[cfg(false)] paint,
            ],
            world: (),
            context: Log,
        }
    }
    let mut log = Log::default();
    Frame::new().run(&mut log);
    assert_eq!(log.take(), "think");
}

#[test]
fn macro_fragments_raw_names_and_turbofish_commas_work() {
    fn is_below<const LIMIT: u32, T>(runs: T) -> bool
    where
        u32: From<T>,
    {
        u32::from(runs) < LIMIT
    }
    macro_rules! counter {
        ($world:ty, $condition:expr) => {
            #[system(stage = r#final, run_if = $condition)]
            fn count(runs: &mut u8) {
                *runs += 1;
            }
            schedule! {
                struct Frame { systems: [count], stages: [r#final], world: $world, context: u8 }
            }
        };
    }
    counter!((), |runs: &u8| is_below::<2, u8>(*runs));

    let mut frame = Frame::new();
    let mut runs = 0;
    (0..5).for_each(|_| frame.run_final(&mut runs));
    assert_eq!(runs, 2);
}
