//! Prefabs from the file to the world: what is spawned equals what the file says.

mod conversions;
mod enums;
mod folders;
mod formats;
mod large;
mod limits;
mod lists;
mod models;
mod mounts;
mod paths;
mod policies;
mod scenes;
mod spawning;
mod structs;
mod values;

use prebake::hecs::{Component, Entity, World};
use prebake::{Spawnable, Spawner};

/// A copy of one of an entity's components.
fn get<T: Component + Clone>(world: &World, entity: Entity) -> T {
    T::clone(&world.get::<&T>(entity).unwrap())
}

/// Each `T` of a prefab, in file order. A batch reads values its own way, so it must agree.
fn baked<T: Component + PartialEq + std::fmt::Debug>(prefab: impl Spawnable<World>) -> Vec<T> {
    let mut world = World::new();
    let single = Spawner::new(prefab, &mut world).spawn();
    let batch = Spawner::new(prefab, &mut world).spawn_many(40);
    let mut take = |entities: &[Entity]| -> Vec<T> {
        entities
            .iter()
            .filter_map(|&entity| world.remove_one(entity).ok())
            .collect()
    };
    let values = take(single.entities());
    assert_eq!(take(batch[39].entities()), values);
    values
}
