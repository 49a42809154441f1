//! A schedule of another crate's system and event.

use prebake::{EventReader, schedule, system};
use prebake_ui_tests::{Tick, tick};

#[system(after = tick)]
fn count(mut ticks: EventReader<Tick>, counts: &mut Vec<usize>) {
    counts.push(ticks.read().count());
}

schedule! {
    struct Frame { events: [Tick], systems: [count, tick], world: (), context: Vec<usize> }
}

#[test]
fn runs_as_its_own_would() {
    let mut frame = Frame::new();
    let mut counts = Vec::new();
    for _ in 0..3 {
        frame.run(&mut counts);
    }
    assert_eq!(counts, [1, 2, 3]);
}
