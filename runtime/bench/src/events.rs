//! The cost of an event: a frame writes some one by one, and each reader sums them in a `for` loop.
//!
//! A bare `Vec` is the floor. Bevy's messages and shrev's channel are the peers. All of them run
//! the same `write_all` and `read_all`, so only the delivery differs.

use std::hint::black_box;

use bevy_ecs::prelude as bevy;
use prebake::{EventReader, EventWriter, register_event, schedule, system};

use crate::stats::{Samples, verdict};

/// How many events a round writes, in as many frames as that takes.
const EVENTS: u32 = 500_000;
const ROUNDS: usize = 61;

#[register_event]
#[derive(bevy::Message)]
struct Hit([u32; 4]);

/// What every contender's frame works on.
#[derive(bevy::Resource)]
struct Work {
    /// How many events a frame writes.
    events: u32,
    /// The sum of all that has been read.
    sum: u32,
}

fn write_all(events: u32, mut write: impl FnMut(Hit)) {
    for number in 0..events {
        write(Hit([number, number ^ 1, 2, 3]));
    }
}

fn read_all<'a>(hits: impl IntoIterator<Item = &'a Hit>, work: &mut Work) {
    let mut sum = work.sum;
    for Hit([a, b, c, d]) in hits {
        sum = sum.wrapping_add(a + b + c + d);
    }
    work.sum = black_box(sum);
}

/// Plays a number of frames, and gives the sum of all that has been read.
type Contender = Box<dyn FnMut(u32) -> u32>;

fn contender(mut work: Work, mut frame: impl FnMut(&mut Work) + 'static) -> Contender {
    Box::new(move |frames| {
        (0..frames).for_each(|_| frame(black_box(&mut work)));
        work.sum
    })
}

fn bare_vec(work: Work, readers: usize) -> Contender {
    let mut hits = Vec::new();
    contender(work, move |work| {
        write_all(work.events, |hit| hits.push(hit));
        (0..readers).for_each(|_| read_all(black_box(&hits), work));
        hits.clear();
    })
}

#[system]
fn write(mut hits: EventWriter<Hit>, work: &Work) {
    write_all(work.events, |hit| hits.write(hit));
}

macro_rules! readers {
    ($($name:ident)*) => {$(
        #[system]
        fn $name(mut hits: EventReader<Hit>, work: &mut Work) {
            read_all(hits.read(), work);
        }
    )*};
}

readers!(first second third fourth);

schedule! {
    struct OneReader { events: [Hit], systems: [write, first], context: Work }
}

schedule! {
    struct FourReaders {
        events: [Hit],
        systems: [write, first, second, third, fourth],
        context: Work,
    }
}

fn prebake(work: Work, readers: usize) -> Contender {
    let mut world = prebake::World::new();
    let mut one = OneReader::new();
    let mut four = FourReaders::new();
    contender(work, move |work| {
        if readers == 1 {
            one.run(&mut world, work);
        } else {
            four.run(&mut world, work);
        }
    })
}

#[expect(clippy::needless_pass_by_value, reason = "Bevy's system parameters")]
fn bevy(work: Work, readers: usize) -> Contender {
    use bevy::IntoScheduleConfigs;

    fn write(mut hits: bevy::MessageWriter<Hit>, work: bevy::Res<Work>) {
        write_all(work.events, |hit| _ = hits.write(hit));
    }
    fn read(mut hits: bevy::MessageReader<Hit>, mut work: bevy::ResMut<Work>) {
        read_all(hits.read(), &mut work);
    }
    fn update(mut hits: bevy::ResMut<bevy::Messages<Hit>>) {
        hits.update();
    }

    let mut world = bevy::World::new();
    let mut schedule = bevy::Schedule::default();
    world.insert_resource(work);
    world.init_resource::<bevy::Messages<Hit>>();
    if readers == 1 {
        schedule.add_systems((write, read, update).chain());
    } else {
        schedule.add_systems((write, read, read, read, read, update).chain());
    }
    Box::new(move |frames| {
        (0..frames).for_each(|_| schedule.run(&mut world));
        world.resource::<Work>().sum
    })
}

fn shrev(work: Work, readers: usize) -> Contender {
    let mut channel = shrev::EventChannel::new();
    let mut readers: Vec<_> = (0..readers).map(|_| channel.register_reader()).collect();
    contender(work, move |work| {
        write_all(work.events, |hit| channel.single_write(hit));
        for reader in &mut readers {
            read_all(channel.read(reader), work);
        }
    })
}

/// The times of a bare `Vec`, prebake, Bevy and shrev, at this many events a frame.
fn take_turns(events: u32, readers: usize) -> [Samples; 4] {
    let mut contenders =
        [bare_vec, prebake, bevy, shrev].map(|make| make(Work { events, sum: 0 }, readers));
    let mut samples: [Samples; 4] = Default::default();
    for _ in 0..ROUNDS {
        let mut sums = Vec::new();
        for (play, samples) in contenders.iter_mut().zip(&mut samples) {
            sums.push(samples.time(|| play(EVENTS / events)));
        }
        assert!(
            sums.iter().all(|&sum| sum == sums[0]),
            "the contenders must read the same: {sums:?}"
        );
    }
    samples
}

pub fn compare() {
    println!("Events of 16 bytes, in ns each\n");
    println!(
        "{:>8}{:>9}{:>10}{:>9}{:>7}{:>7}{:>12}{:>17}",
        "a frame",
        "readers",
        "bare Vec",
        "prebake",
        "Bevy",
        "shrev",
        "x bare Vec",
        "faster than Bevy"
    );
    let mut worst_ratio = 0.0_f64;
    let mut worst_speedup = f64::MAX;
    for (events, readers) in [(100, 1), (100, 4), (100_000, 1), (100_000, 4)] {
        let samples = take_turns(events, readers);
        let [bare, ours, bevy, _] = &samples;
        let ratio = ours.ratio_to(bare);
        let speedup = bevy.ratio_to(ours);
        let [bare, ours, bevy, shrev] = samples.map(|samples| samples.nanoseconds_each(EVENTS));
        println!(
            "{events:>8}{readers:>9}{bare:>10.2}{ours:>9.2}{bevy:>7.2}{shrev:>7.2}\
             {ratio:>12.2}{speedup:>17.2}"
        );
        worst_ratio = worst_ratio.max(ratio);
        worst_speedup = worst_speedup.min(speedup);
    }
    println!(
        "\nevents take up to {worst_ratio:.2} times a bare Vec (at most 1.2: {})",
        verdict(worst_ratio <= 1.2)
    );
    println!(
        "they are at least {worst_speedup:.2} times faster than Bevy's (at least 1.4: {})\n",
        verdict(worst_speedup >= 1.4)
    );
}
