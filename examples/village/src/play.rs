//! A day in the village, played on events.
//!
//! A system is a function whose parameters say what it needs. `schedule!` puts the systems in order
//! while the crate compiles, and declares a struct that holds their events and their local state.

use prebake::hecs::Entity;
use prebake::{EventReader, EventWriter, Local, World, register_event, schedule, system};

use crate::clock::Clock;
use crate::components::{Light, Name, Villager, Visible};
use crate::hunt::{breed, close_meadow, hit, spot, upload};

/// The sun has risen or set.
#[register_event]
pub enum Sky {
    Dawn,
    Dusk,
}

/// Villagers sleep at night, so a knock must wait for them.
#[register_event(until_read)]
pub struct Knock {
    pub hour: u8,
}

schedule! {
    pub struct Day {
        events: [Sky, Knock],
        systems: [tend_lamps, watch_sky, answer, breed, spot, upload, hit, close_meadow],
        context: Clock,
    }
}

/// Announces dawn and dusk. A `Local` keeps its value from one frame to the next.
#[system]
fn watch_sky(clock: &Clock, mut was_day: Local<bool>, mut sky: EventWriter<Sky>) {
    let is_day = clock.is_day();
    if is_day != *was_day {
        sky.write(if is_day { Sky::Dawn } else { Sky::Dusk });
    }
    *was_day = is_day;
}

/// The schedule lists this first, but `after` lets it see a change of the sky in the same frame.
#[system(after = watch_sky)]
fn tend_lamps(mut sky: EventReader<Sky>, world: &mut World, clock: &Clock) {
    let ecs = world.ecs_mut();
    for change in sky.read() {
        let lamps: Vec<Entity> = ecs.query::<Entity>().with::<&Light>().iter().collect();
        let mut count = 0;
        for lamp in lamps {
            let is_done = match change {
                Sky::Dawn => ecs.remove_one::<Visible>(lamp).is_ok(),
                Sky::Dusk => ecs.insert_one(lamp, Visible).is_ok(),
            };
            count += usize::from(is_done);
        }
        match change {
            Sky::Dawn => clock.say(format_args!("{count} lanterns are put out")),
            Sky::Dusk => clock.say(format_args!("{count} lanterns are lit")),
        }
    }
}

/// Runs only by day, and then also finds the knocks of the night.
#[system(run_if = Clock::is_day)]
fn answer(mut knocks: EventReader<Knock>, world: &World, clock: &Clock) {
    for Knock { hour } in knocks.read() {
        for Name(name) in &mut world.ecs().query::<&Name>().with::<&Villager>() {
            clock.say(format_args!("{name} answers the knock of {hour:02}:00"));
        }
    }
}
