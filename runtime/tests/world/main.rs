//! The life cycle of `World`.

mod creating;
mod generic;
mod groups;
mod hierarchy;
mod pools;
mod random;
mod removing;
mod scale;

use prebake::hecs::{Component, Entity};
use prebake::{Components, FromAsset, Scene, World, include_prefab};

#[derive(FromAsset, Clone, Copy, Debug, PartialEq)]
struct Health(u32);

#[derive(FromAsset, Clone)]
struct Visible;

#[derive(FromAsset)]
struct Fangs;

#[derive(FromAsset, Clone, Copy)]
struct Brain {
    body: Entity,
}

/// A costly component that no file has.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Gpu(u32);

#[derive(Components)]
struct Game {
    scene: Scene,
    health: Health,
    visible: Visible,
    fangs: Fangs,
    brain: Brain,
}

include_prefab!(struct Rabbit: Game = "tests/world/assets/rabbit.prefab");
include_prefab!(struct Predator: Game = "tests/world/assets/predator.prefab");
include_prefab!(struct Giant: Game = "tests/world/assets/giant.prefab");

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
