//! Rabbits, and the arrows that the village shoots at the fierce ones.

use prebake::hecs::{Entity, With, Without};
use prebake::{Local, World, include_prefab, system};

use crate::components::{Game, Name, Temper, Visible};
use crate::play::Clock;

include_prefab!(struct Rabbit: Game = "assets/rabbit.prefab");
include_prefab!(struct Predator: Game = "assets/predator.prefab");
include_prefab!(struct Arrow: Game = "assets/arrow.prefab");

/// The group of all that lives outside the fence.
const MEADOW: u32 = 1;

/// Stands for something costly, which is what makes a pool pay.
struct GpuBuffer(u32);

struct Target(Entity);

/// One prefab makes both kinds of rabbit.
#[system]
pub fn breed(world: &World, clock: &Clock) {
    let rabbit = || {
        world
            .create_instance(Rabbit)
            .group(MEADOW)
            .at([-6.0, 0.0, f32::from(clock.hour)])
    };
    match clock.hour {
        7 => _ = rabbit().model((Temper::Tame,)).spawn(),
        8 | 14 => _ = rabbit().model(Predator).spawn(),
        _ => {}
    }
}

#[system(stage = entity_init)]
pub fn spot(world: &World, clock: &Clock) {
    for (rabbit, name, temper) in world.query_created::<(Entity, &Name, &Temper)>().iter() {
        clock.say(format_args!("a {} comes out", name.0));
        if *temper == Temper::Fierce {
            world
                .create_instance(Arrow)
                .pooled()
                .model((Target(rabbit),))
                .spawn();
        }
    }
}

/// A reused arrow still has its buffer.
#[system(stage = entity_init)]
pub fn upload(world: &mut World, mut uploads: Local<u32>) {
    let bare: Vec<Entity> = world
        .query_created::<Without<With<Entity, &Target>, &GpuBuffer>>()
        .iter()
        .collect();
    for arrow in bare {
        *uploads += 1;
        _ = world.ecs_mut().insert_one(arrow, GpuBuffer(*uploads));
    }
}

#[system]
pub fn hit(world: &World, clock: &Clock) {
    for (arrow, target, buffer) in &mut world.ecs().query::<(Entity, &Target, &GpuBuffer)>() {
        if world.exists(arrow) {
            clock.say(format_args!(
                "an arrow hits it, drawn from buffer {}",
                buffer.0
            ));
            world.remove_entity(target.0);
            world.remove_entity(arrow);
        }
    }
}

#[system(run_if = |clock: &Clock| clock.hour == 21)]
pub fn close_meadow(world: &mut World, clock: &Clock) {
    let in_sight = |world: &World| world.ecs().query::<(&Temper, &Visible)>().iter().count();
    let before = in_sight(world);
    world.switch_off::<Visible>(MEADOW);
    clock.say(format_args!(
        "the meadow is switched off: rabbits in sight go from {before} to {}",
        in_sight(world)
    ));
}
