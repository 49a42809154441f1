//! Which components of a pooled entity are worth keeping.
//!
//! The next use writes the file's components anew. So an entity that has no others is despawned,
//! which is several times cheaper than a move to the pools' storage and back. The file's types are
//! learnt by looking at an entity that has been built from nothing else.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::TypeId;

use hecs::Entity;

use crate::world::ledger::{Stationary, parent_component};
use crate::world::remove::{despawn, retire_if_last_generation};
use crate::{Parent, Scene};

/// The components that say where an entity was in one use, and so are never kept.
const PLACE: [TypeId; 3] = [
    TypeId::of::<Scene>(),
    TypeId::of::<Parent>(),
    TypeId::of::<Stationary>(),
];

/// What a prefab's file gives each of its entities, as far as that is known.
pub struct Layouts {
    by_position: Box<[Option<Layout>]>,
    /// The positions to learn from the instance that is being built.
    watched: Vec<usize>,
}

/// What the file gives one entity.
struct Layout {
    /// Its types of components, and those of [`PLACE`].
    replaced: Box<[TypeId]>,
    has_scene: bool,
    has_parent: bool,
}

impl Layouts {
    pub fn new(len: usize) -> Self {
        Self {
            by_position: (0..len).map(|_| None).collect(),
            watched: Vec::new(),
        }
    }

    /// Before an instance is built, notes which of its entities can teach something.
    pub fn watch(&mut self, ecs: &hecs::World, ids: &[Entity]) {
        self.watched.clear();
        for (position, (&entity, layout)) in ids.iter().zip(&self.by_position).enumerate() {
            if layout.is_none() && ecs.entity(entity).is_ok_and(|entity| entity.is_empty()) {
                self.watched.push(position);
            }
        }
    }

    /// Looks at those entities, now that they have the file's components and any `outer` parent.
    pub fn learn(&mut self, ecs: &hecs::World, ids: &[Entity], outer: Option<Entity>) {
        for position in self.watched.drain(..) {
            let Ok(entity) = ecs.entity(ids[position]) else {
                continue;
            };
            let parent = parent_component(ecs, ids[position]);
            self.by_position[position] = Some(Layout {
                replaced: entity.component_types().chain(PLACE).collect(),
                has_scene: entity.has::<Scene>(),
                has_parent: parent.is_some() && parent != outer,
            });
        }
    }

    /// Takes the entity at `position` out of `ecs`. Gives its id in `storage`, if it had anything
    /// to keep.
    pub fn park(
        &self,
        position: usize,
        entity: Entity,
        ecs: &mut hecs::World,
        storage: &mut hecs::World,
    ) -> Option<Entity> {
        #[cfg(all(feature = "__reload", debug_assertions))]
        drop(ecs.remove_one::<crate::reload::Origin>(entity));
        let layout = self.by_position[position].as_ref();
        let replaced = layout.map_or(&PLACE[..], |layout| &layout.replaced);
        let is_replaced = |id| replaced.contains(&id);
        let components = ecs.entity(entity).ok()?;
        if components.component_types().all(is_replaced) {
            despawn(ecs, entity);
            return None;
        }
        if components.has::<Stationary>() {
            _ = ecs.remove_one::<Stationary>(entity);
        }
        // Each removal moves all the other components, so what the file overwrites is left on.
        if !layout.is_some_and(|layout| layout.has_scene) {
            _ = ecs.remove_one::<Scene>(entity);
        }
        if !layout.is_some_and(|layout| layout.has_parent) {
            _ = ecs.remove_one::<Parent>(entity);
        }
        let parked = storage.spawn(ecs.take(entity).ok()?);
        retire_if_last_generation(ecs, entity);
        Some(parked)
    }
}
