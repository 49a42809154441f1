//! The end of a spawn: extra components, observers and the event [`InstanceReady`].
//!
//! Any hook or observer may despawn an entity meanwhile, so each step checks that its root is
//! there.

use std::fmt;

use bevy_ecs::prelude::{Bundle, Entity, EntityEvent, Observer, World};
use prebake::Prefab;

use crate::PrefabInstance;

/// Tells that all the entities of an instance of `P` are complete.
///
/// It is triggered as part of the spawn, so an observer of the one entity must be given to
/// [`PrefabSpawner::observe`](crate::PrefabSpawner::observe): any later is too late.
#[derive(EntityEvent, Clone)]
#[non_exhaustive]
pub struct InstanceReady<P: Prefab> {
    /// The first root, or without roots the first entity.
    pub entity: Entity,
    /// All its entities, and their tags.
    pub instance: PrefabInstance<P>,
}

// A derive would ask for `P: Debug`.
impl<P: Prefab> fmt::Debug for InstanceReady<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("InstanceReady")
            .field("entity", &self.entity)
            .field("instance", &self.instance)
            .finish()
    }
}

/// Gives each instance its `extras` and the `observers`, and then says that it is ready.
#[inline]
pub(crate) fn finish<P: Prefab, B: Bundle>(
    world: &mut World,
    instances: &[PrefabInstance<P>],
    extras: impl IntoIterator<Item = B>,
    observers: Vec<Observer>,
) {
    let roots = || instances.iter().filter_map(PrefabInstance::main);
    for (root, extras) in roots().zip(extras) {
        #[cfg(feature = "__reload")]
        crate::reload::keep::<B>(world, root);
        if let Ok(mut root) = world.get_entity_mut(root) {
            root.insert(extras);
        }
    }
    for observer in observers {
        // One that watches no entity would watch them all.
        let watched: Vec<Entity> = roots()
            .filter(|&root| world.entities().contains_spawned(root))
            .collect();
        if !watched.is_empty() {
            world.spawn(observer.with_entities(watched));
        }
    }
    for (entity, instance) in roots().zip(instances) {
        if world.entities().contains_spawned(entity) {
            world.trigger(InstanceReady {
                entity,
                instance: instance.clone(),
            });
            // The observers' commands are applied before the next instance's event.
            world.flush();
        }
    }
}
