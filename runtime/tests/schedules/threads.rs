//! Writing from several threads.

use std::panic::{AssertUnwindSafe, catch_unwind};

use prebake::{EventWriter, Events, schedule, system};
use rayon::prelude::*;

use crate::Ping;

const LANES: u32 = 8;
const EACH: u32 = 5_000;

/// The events that one lane writes.
fn share(lane: usize) -> impl Iterator<Item = Ping> {
    (0..LANES * EACH)
        .skip(lane * EACH as usize)
        .take(EACH as usize)
        .map(Ping)
}

#[system]
fn with_rayon(mut pings: EventWriter<Ping>) {
    pings.parallel(LANES as usize, |lanes| {
        lanes
            .par_iter_mut()
            .enumerate()
            .for_each(|(number, lane)| share(number).for_each(|ping| lane.write(ping)));
    });
}

#[system]
fn with_scoped_threads(mut pings: EventWriter<Ping>) {
    pings.parallel(LANES as usize, |lanes| {
        std::thread::scope(|scope| {
            for (number, lane) in lanes.iter_mut().enumerate().rev() {
                scope.spawn(move || lane.write_batch(share(number)));
            }
        });
    });
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs threads and unwinding")]
fn nothing_is_lost_and_the_order_is_the_lanes() {
    schedule! {
        struct Frame { events: [Ping], systems: [with_rayon, with_scoped_threads], world: () }
    }
    let mut frame = Frame::new();
    let mut cursor = frame.events::<Ping>().cursor();
    for _ in 0..3 {
        frame.run();
        let numbers = frame.events().read(&mut cursor).map(|ping| ping.0);
        assert!(numbers.eq((0..LANES * EACH).chain(0..LANES * EACH)));
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs threads and unwinding")]
fn what_was_written_before_a_panic_is_kept() {
    let mut events = Events::new();
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        events.writer().parallel(2, |lanes| {
            lanes[1].write(7);
            panic!("a worker has failed");
        });
    }));
    assert!(outcome.is_err() && events.read(&mut events.cursor()).eq(&[7]));
}
