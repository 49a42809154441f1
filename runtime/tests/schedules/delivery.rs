//! Which events reach which reader, and when.

use prebake::{EventReader, EventWriter, Local, register_event, schedule, system};

use crate::{Log, Ping};

#[system]
fn count(mut pings: EventWriter<Ping>, mut next: Local<u32>) {
    pings.write(Ping(*next));
    *next += 1;
}

#[system(before = count)]
fn early(mut pings: EventReader<Ping>, log: &mut Log) {
    log.note("early", pings.read());
}

#[system(after = count)]
fn late(mut pings: EventReader<Ping>, log: &mut Log) {
    log.note("late", pings.read());
}

#[test]
fn a_reader_gets_each_event_once_whichever_side_of_the_writer_it_is_on() {
    schedule! {
        struct Frame { events: [Ping], systems: [late, count, early], world: (), context: Log }
    }
    let mut frame = Frame::new();
    let mut log = Log::default();
    (0..3).for_each(|_| frame.run(&mut log));
    assert_eq!(
        log.take(),
        "late [0], early [0], late [1], early [1], late [2]"
    );

    // Another schedule has its own cursors and locals.
    Frame::new().run(&mut log);
    assert_eq!(log.take(), "late [0]");
}

#[system]
fn echo(
    mut first: EventWriter<Ping>,
    mut heard: EventReader<Ping>,
    mut second: EventWriter<Ping>,
    log: &mut Log,
) {
    let heard: Vec<Ping> = heard.read().copied().collect();
    let originals = || heard.iter().filter(|ping| ping.0 < 10);
    second.write_batch(originals().map(|ping| Ping(ping.0 + 20)));
    first.write_batch(originals().map(|ping| Ping(ping.0 + 10)));
    log.note("echo", heard.iter());
}

#[test]
fn a_system_can_read_and_write_one_event() {
    schedule! { struct Frame { events: [Ping], systems: [echo], world: (), context: Log } }
    let mut frame = Frame::new();
    let mut log = Log::default();
    frame.send(Ping(1));
    (0..3).for_each(|_| frame.run(&mut log));
    assert_eq!(log.take(), "echo [1], echo [11, 21]");

    // Sent in one frame and read in the next, when the writers find the frame's buffer empty.
    frame.send(Ping(2));
    frame.end();
    (0..3).for_each(|_| frame.run(&mut log));
    assert_eq!(log.take(), "echo [2], echo [12, 22]");
}

#[system(run_if = |log: &Log| !log.is_paused)]
fn sleepy(mut pings: EventReader<Ping>, log: &mut Log) {
    log.note("got", pings.read());
    log.lines.push(format!("missed {}", pings.missed()));
}

#[test]
fn a_reader_that_skips_frames_is_told_what_it_missed() {
    schedule! { struct Frame { events: [Ping], systems: [count, sleepy], world: (), context: Log } }
    let mut frame = Frame::new();
    let mut log = Log::default();
    for is_paused in [true, true, true, true, false, false] {
        log.is_paused = is_paused;
        frame.run(&mut log);
    }
    assert_eq!(log.take(), "got [3, 4], missed 3, got [5], missed 3");
}

struct Order<T>(T);

#[register_event(until_read)]
type Kept = Order<Ping>;

#[system(run_if = is_awake)]
fn one_at_a_time(mut orders: EventReader<Kept>, log: &mut Log) {
    log.note("slow", orders.read().take(1).map(|order| &order.0));
}

fn is_awake(log: &Log) -> bool {
    !log.is_paused
}

#[system]
fn eager(mut orders: EventReader<Order<Ping>>, _unread: EventReader<Ping>) {
    orders.read().for_each(drop);
}

#[test]
fn an_until_read_event_stays_for_the_slowest_reader_and_no_longer() {
    schedule! {
        struct Frame {
            events: [Ping, Kept],
            systems: [eager, one_at_a_time],
            world: (),
            context: Log,
        }
    }
    let mut frame = Frame::new();
    let mut log = Log {
        is_paused: true,
        ..Log::default()
    };
    frame
        .writer()
        .write_batch([1, 2, 3].map(|number| Order(Ping(number))));
    let mut held = Vec::new();
    for number in 0..8 {
        log.is_paused = number < 4;
        frame.run(&mut log);
        held.push(frame.events::<Kept>().len());
    }
    assert_eq!(log.take().as_str(), "slow [1], slow [2], slow [3]");
    assert_eq!(held, vec![3, 3, 3, 3, 2, 1, 0, 0]);
}

#[test]
fn a_cursor_is_debug_whatever_its_event() {
    let events = prebake::Events::<Kept>::new();
    assert_eq!(format!("{:?}", events.cursor()), "Cursor { next: 0, .. }");
}
