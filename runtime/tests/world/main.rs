//! The life cycle of `World`.

mod creating;
mod despawning;
mod generic;
mod groups;
mod hierarchy;
mod panics;
mod pools;
mod random;
mod removing;
mod scale;
mod stationary;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use prebake::hecs::{Component, Entity};
use prebake::{Components, FromAsset, Scene, World, include_prefab};

#[derive(FromAsset, Clone, Copy, Debug, PartialEq)]
struct Health(u32);

#[derive(FromAsset, Clone)]
struct Visible;

#[derive(FromAsset, Clone)]
struct Fangs;

#[derive(FromAsset, Clone, Copy)]
struct Brain {
    body: Entity,
}

/// A costly component that no file has.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Gpu(u32);

/// A component whose conversion panics.
struct Fuse;

fn light_fuse(_: u32) -> Fuse {
    fail()
}

#[derive(Components)]
struct Game {
    scene: Scene,
    health: Health,
    visible: Visible,
    fangs: Fangs,
    brain: Brain,
    #[asset(with = light_fuse)]
    fuse: Fuse,
}

include_prefab!(struct Rabbit: Game = "tests/world/assets/rabbit.prefab");
include_prefab!(struct Predator: Game = "tests/world/assets/predator.prefab");
include_prefab!(struct Giant: Game = "tests/world/assets/giant.prefab");
include_prefab!(struct Coin: Game = "tests/world/assets/coin.prefab");
include_prefab!(struct Dud: Game = "tests/world/assets/dud.prefab");

/// A copy of a component, if the entity has it.
fn get<T: Component + Copy>(world: &World, entity: Entity) -> Option<T> {
    world.ecs().get::<&T>(entity).as_deref().ok().copied()
}

fn has<T: Component>(world: &World, entity: Entity) -> bool {
    world.ecs().satisfies::<&T>(entity)
}

/// Where an entity is in world space.
fn position(world: &World, entity: Entity) -> Option<[f32; 3]> {
    world.transform(entity).map(|[.., [x, y, z, _]]| [x, y, z])
}

fn steps(world: &mut World, count: usize) {
    (0..count).for_each(|_| world.step());
}

/// A scene that only moves along the x axis.
fn at_x(x: f32) -> Scene {
    Scene {
        translation: [x, 0.0, 0.0],
        ..Scene::IDENTITY
    }
}

/// The payload of a panic that a test has asked for.
struct OnPurpose;

/// Panics without a message.
fn fail() -> ! {
    resume_unwind(Box::new(OnPurpose))
}

/// Whether `work` has called [`fail`]. Any other panic goes on.
fn fails<T>(work: impl FnOnce() -> T) -> bool {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(_) => false,
        Err(payload) if payload.is::<OnPurpose>() => true,
        Err(payload) => resume_unwind(payload),
    }
}
