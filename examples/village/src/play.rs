//! A day in the village, played on events.

use std::fmt::Arguments;

use prebake::hecs::Entity;
use prebake::{EventReader, EventWriter, Local, World, register_event, schedule, system};

use crate::components::{Light, Name, Villager, Visible};
use crate::hunt::{breed, close_meadow, hit, spot, upload};

/// What the game's own loop tells the systems.
pub struct Clock {
    pub hour: u8,
}

impl Clock {
    pub fn say(&self, news: Arguments<'_>) {
        println!("{:02}:00  {news}", self.hour);
    }
}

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

fn is_day(clock: &Clock) -> bool {
    (6..18).contains(&clock.hour)
}

#[system]
fn watch_sky(clock: &Clock, mut was_day: Local<bool>, mut sky: EventWriter<Sky>) {
    if is_day(clock) != *was_day {
        *was_day = !*was_day;
        sky.write(if *was_day { Sky::Dawn } else { Sky::Dusk });
    }
}

#[system(after = watch_sky)]
fn tend_lamps(mut sky: EventReader<Sky>, world: &mut World, clock: &Clock) {
    let ecs = world.ecs_mut();
    for change in sky.read() {
        let lamps: Vec<Entity> = ecs
            .query_mut::<Entity>()
            .with::<&Light>()
            .into_iter()
            .collect();
        let (count, state) = match change {
            Sky::Dawn => (
                lamps
                    .iter()
                    .filter(|&&lamp| ecs.remove_one::<Visible>(lamp).is_ok())
                    .count(),
                "put out",
            ),
            Sky::Dusk => (
                lamps
                    .iter()
                    .filter(|&&lamp| ecs.insert_one(lamp, Visible).is_ok())
                    .count(),
                "lit",
            ),
        };
        clock.say(format_args!("{count} lanterns are {state}"));
    }
}

#[system(run_if = is_day)]
fn answer(mut knocks: EventReader<Knock>, world: &World, clock: &Clock) {
    for knock in knocks.read() {
        for name in &mut world.ecs().query::<&Name>().with::<&Villager>() {
            clock.say(format_args!(
                "{} answers the knock of {:02}:00",
                name.0, knock.hour
            ));
        }
    }
}
