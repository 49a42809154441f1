//! A day in the village, an hour a frame, on Bevy's own schedule.
//!
//! prebake needs no plugin. Its prelude adds `spawn_prefab` and `prefab` to `Commands`, and an
//! observer of `InstanceReady` learns when an instance is complete.

#![expect(
    clippy::needless_pass_by_value,
    reason = "that is how a system takes its parameters"
)]

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use prebake::{include_prefab, register_event};
use prebake_bevy::prelude::*;

use crate::components::{Game, Light, Villager, Visible};

include_prefab!(pub struct Village: Game = "../village/assets/village.prefab");
include_prefab!(struct Lamp: Game = "../village/assets/props/lamp.prefab");

/// One type serves prebake's schedules and Bevy's.
#[register_event]
#[derive(Message, Debug, PartialEq)]
pub enum Sky {
    Dawn,
    Dusk,
}

/// The time of day, and the news so far.
#[derive(Resource, Default)]
pub struct Diary {
    hour: u8,
    pub lines: Vec<String>,
}

impl Diary {
    fn note(&mut self, news: &str) {
        self.lines.push(format!("{:02}:00  {news}", self.hour));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Diary>()
        .add_message::<Sky>()
        .add_observer(greet)
        .add_systems(Startup, spawn_village)
        .add_systems(Update, (watch_sky, tend_lamps, tick).chain());
}

/// A command reserves its entities at once, so the lamps can be mounted on the well right away.
fn spawn_village(mut commands: Commands) {
    let village = commands.spawn_prefab(Village);
    let [well] = village.tags.well;
    let placements = [-2.0, 2.0].map(|x| Transform::from_xyz(x, 0.0, 0.0));
    commands.prefab(Lamp).parent(well).spawn_each(placements);
}

/// Runs once all the entities of a village have their components.
fn greet(
    ready: On<InstanceReady<Village>>,
    villagers: Query<&Villager>,
    names: Query<&Name>,
    mut diary: ResMut<Diary>,
) -> Result {
    let [entity] = ready.instance.tags.villager;
    let villager = villagers.get(entity)?;
    let [name, workplace] = names.get_many([entity, villager.workplace])?;
    let greeting = villager.greeting.trim();
    let goods = villager.sells.join(" and ");
    diary.note(&format!(
        "{name} sells {goods} at the {workplace}: {greeting:?}"
    ));
    Ok(())
}

fn watch_sky(diary: Res<Diary>, mut sky: MessageWriter<Sky>) {
    match diary.hour {
        6 => _ = sky.write(Sky::Dawn),
        18 => _ = sky.write(Sky::Dusk),
        _ => {}
    }
}

/// Lights the lamps at dusk, and puts them out at dawn.
fn tend_lamps(
    mut sky: MessageReader<Sky>,
    lamps: Query<(Entity, &Light)>,
    mut commands: Commands,
    mut diary: ResMut<Diary>,
) {
    for change in sky.read() {
        for (lamp, light) in &lamps {
            match change {
                Sky::Dawn => {
                    commands.entity(lamp).remove::<Visible>();
                }
                Sky::Dusk => {
                    commands.entity(lamp).insert(Visible);
                    let Light {
                        r#type,
                        color,
                        intensity,
                    } = light;
                    diary.note(&format!("a {type} light of {color:?} x {intensity} is lit"));
                }
            }
        }
    }
}

fn tick(mut diary: ResMut<Diary>) {
    diary.hour = (diary.hour + 1) % 24;
}
