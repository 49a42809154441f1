//! A steady frame allocates nothing.

use prebake::{EventReader, EventWriter, Local, World, register_event, schedule, system};

use crate::Ping;

#[register_event(until_read)]
struct Kept(#[expect(dead_code, reason = "a type without a size never allocates")] u8);

#[register_event(capacity = 100)]
struct Roomy(#[expect(dead_code, reason = "likewise")] u8);

#[system]
fn produce(mut pings: EventWriter<Ping>, mut kept: EventWriter<Kept>) {
    pings.write_batch((0..100).map(Ping));
    pings.parallel(2, |lanes| lanes[1].write_batch((0..50).map(Ping)));
    kept.write(Kept(0));
}

#[system]
fn reply(mut heard: EventReader<Ping>, mut pings: EventWriter<Ping>) {
    let originals = heard.read().filter(|ping| ping.0 < 10);
    pings.write_batch(originals.map(|ping| Ping(ping.0 + 10)));
}

#[system]
fn every_fourth_frame(mut kept: EventReader<Kept>, mut frames: Local<u32>, total: &mut usize) {
    *frames += 1;
    if frames.is_multiple_of(4) {
        *total += kept.read().count();
    }
}

#[test]
fn once_the_buffers_have_grown() {
    schedule! {
        struct Frame {
            events: [Ping, Kept],
            systems: [produce, reply, every_fourth_frame],
            context: usize,
        }
    }
    let mut frame = Frame::new();
    let mut world = World::new();
    let mut total = 0;
    let mut play = |frames| {
        allocation_counter::measure(|| (0..frames).for_each(|_| frame.run(&mut world, &mut total)))
            .count_total
    };
    assert!(play(8) > 0);
    assert_eq!(play(100), 0);
    assert_eq!(total, 108);
}

#[system]
fn fill(mut events: EventWriter<Roomy>) {
    (0..100).for_each(|_| events.write(Roomy(0)));
}

#[test]
fn from_the_first_frame_with_a_capacity() {
    schedule! { struct Frame { events: [Roomy], systems: [fill], world: () } }
    let mut frame = Frame::new();
    assert_eq!(
        allocation_counter::measure(|| (0..5).for_each(|_| frame.run())).count_total,
        0
    );
    assert_eq!(frame.events::<Roomy>().len(), 100);
}
