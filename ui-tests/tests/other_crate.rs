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

/// The manual's programs run on these files.
#[test]
fn the_manual_shows_the_files_that_its_programs_read() {
    let tables = include_str!("../../docs/tables.md");
    assert!(tables.contains(include_str!("../assets/items.csv")));
    assert!(tables.contains(include_str!("../assets/game.json")));
    assert!(include_str!("../../docs/files.md").contains(include_str!("../assets/hero.json")));
}
