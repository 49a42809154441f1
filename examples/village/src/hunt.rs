//! Rabbits, and the arrows that the village shoots at the fierce ones.
//!
//! This shows an entity's life cycle. A system asks for an entity to be created or removed, which
//! needs only a `&World`, and the next step does it. Systems of the stage `entity_init` then see
//! what is new before any other system does.

use prebake::hecs::{Entity, With, Without};
use prebake::{Local, World, include_prefab, system};

use crate::clock::Clock;
use crate::components::{Game, Name, Temper, Visible};

include_prefab!(struct Rabbit: Game = "assets/rabbit.prefab");
include_prefab!(struct Predator: Game = "assets/predator.prefab");
include_prefab!(struct Arrow: Game = "assets/arrow.prefab");

/// The group of all that lives outside the fence.
const MEADOW: u32 = 1;

/// Stands for something costly, which is what makes a pool pay.
struct GpuBuffer(u32);

/// The rabbit that an arrow flies at. No prefab names it, so it needs no `FromAsset`.
struct Target(Entity);

/// One prefab makes both kinds of rabbit. A model adds components to it, or replaces its own.
#[system]
pub fn breed(world: &World, clock: &Clock) {
    let position = [-6.0, 0.0, f32::from(clock.hour)];
    let rabbit = || world.create_instance(Rabbit).group(MEADOW).at(position);
    match clock.hour {
        7 => _ = rabbit().model((Temper::Tame,)).spawn(),
        8 | 14 => _ = rabbit().model(Predator).spawn(),
        _ => {}
    }
}

/// Shoots an arrow at each fierce rabbit that has just come out.
#[system(stage = entity_init)]
pub fn spot(world: &World, clock: &Clock) {
    for (rabbit, name, temper) in world.query_created::<(Entity, &Name, &Temper)>().iter() {
        clock.say(format_args!("a {} comes out", name.0));
        if *temper == Temper::Fierce {
            let arrow = world.create_instance(Arrow).pooled();
            arrow.model((Target(rabbit),)).spawn();
        }
    }
}

/// Gives each new arrow a buffer, unless it comes from the pool and still has one.
#[system(stage = entity_init)]
pub fn upload(world: &mut World, mut uploads: Local<u32>) {
    let without_buffer: Vec<Entity> = world
        .query_created::<Without<With<Entity, &Target>, &GpuBuffer>>()
        .iter()
        .collect();
    for arrow in without_buffer {
        *uploads += 1;
        _ = world.ecs_mut().insert_one(arrow, GpuBuffer(*uploads));
    }
}

/// Removes each arrow along with its target.
#[system]
pub fn hit(world: &World, clock: &Clock) {
    let mut arrows = world.ecs().query::<(Entity, &Target, &GpuBuffer)>();
    for (arrow, &Target(rabbit), GpuBuffer(buffer)) in &mut arrows {
        // An arrow that has been removed can still be in hecs, with its components.
        if !world.exists(arrow) {
            continue;
        }
        clock.say(format_args!("an arrow hits it, drawn from buffer {buffer}"));
        world.remove_entity(rabbit);
        world.remove_entity(arrow);
    }
}

/// Hides a whole group at once.
#[system(run_if = |clock: &Clock| clock.hour == 21)]
pub fn close_meadow(world: &mut World, clock: &Clock) {
    let before = rabbits_in_sight(world);
    world.switch_off::<Visible>(MEADOW);
    let after = rabbits_in_sight(world);
    clock.say(format_args!(
        "the meadow is switched off: rabbits in sight go from {before} to {after}"
    ));
}

fn rabbits_in_sight(world: &World) -> usize {
    world.ecs().query::<(&Temper, &Visible)>().iter().count()
}
