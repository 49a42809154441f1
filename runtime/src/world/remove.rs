//! Removing entities, and what becomes of their ids.
//!
//! A removal only marks the ledger, so it works through `&World`. The components stay for one whole
//! frame, in which systems can free what they refer to.

use alloc::vec::Vec;
use core::cmp::Reverse;

use hecs::Entity;

use super::{Status, World};
use crate::{Instance, Prefab};

impl World {
    /// Removes an entity and its descendants. They no longer [exist](Self::exists), the next step
    /// lists them as [removed](Self::removed), and the one after drops them.
    ///
    /// It does nothing to an entity that is removed or gone. A pending one is still built, and is
    /// then listed as both created and removed.
    ///
    /// # Panics
    ///
    /// As hecs does, if a query borrows [`Parent`](crate::Parent) mutably meanwhile.
    pub fn remove_entity(&self, entity: Entity) {
        self.remove_all(&[entity]);
    }

    /// [Removes](Self::remove_entity) what is left of an instance, wherever it is mounted by now.
    pub fn remove_instance<P: Prefab>(&self, instance: &Instance<P>) {
        self.remove_all(instance.entities());
    }

    /// Removes several entities under one lock.
    pub(super) fn remove_all(&self, entities: &[Entity]) {
        let mut ledger = self.ledger.write();
        for &entity in entities {
            match ledger.status(&self.ecs, entity) {
                Status::Gone => ledger.evict(entity),
                _ => ledger.remove_subtree(&self.ecs, entity),
            }
        }
    }

    /// Makes new entities take the lowest free index, from the next step on, instead of the one
    /// freed last.
    ///
    /// That keeps arrays indexed by [`Entity::id`] dense. Each step then looks through all free
    /// ids, and sorts them if it has freed any.
    pub fn reuse_lowest_ids_first(&mut self, is_on: bool) {
        self.reuses_lowest_first = is_on;
    }

    /// Despawns or parks the entities that the last step listed as removed.
    ///
    /// An entity leaves its list last, and each part of the work can be done twice. So if a
    /// component or a key panics on being dropped, the next step carries on.
    pub(super) fn drop_removed(&mut self) {
        let ledger = self.ledger.get_mut();
        // The order in a pool must not depend on how each despawn came to light.
        ledger.lost.sort_unstable();
        while let Some(&entity) = ledger.lost.last() {
            self.pools.take_back(&mut self.ecs, entity);
            self.actors.forget(entity);
            ledger.lost.pop();
        }
        while let Some(&entity) = self.removed.last() {
            if self.pools.is_lent(entity) {
                if let Some(group) = ledger.nodes.get(entity).and_then(|node| node.group) {
                    self.switches.undo(&mut self.ecs, group, entity);
                }
                self.pools.take_back(&mut self.ecs, entity);
            } else {
                despawn(&mut self.ecs, entity);
            }
            self.actors.forget(entity);
            ledger.release(entity);
            self.removed.pop();
        }
    }

    /// Sorts the free ids, if [`reuse_lowest_ids_first`](Self::reuse_lowest_ids_first) asks for it.
    pub(super) fn order_free_ids(&mut self) {
        if !self.reuses_lowest_first {
            return;
        }
        // hecs takes from the end.
        let order = |entity: &Entity| Reverse(entity.id());
        if self
            .ecs
            .freelist()
            .is_sorted_by_key(|entity| order(&entity))
        {
            return;
        }
        self.ecs.flush();
        let mut free: Vec<Entity> = self.ecs.freelist().collect();
        // Most are in order already, which this sort makes use of.
        free.sort_by_key(order);
        self.ecs.set_freelist(&free);
    }
}

/// Despawns an entity, unless it is gone.
#[inline]
pub fn despawn(ecs: &mut hecs::World, entity: Entity) {
    if ecs.despawn(entity).is_ok() {
        retire_if_last_generation(ecs, entity);
    }
}

/// Takes the index of a despawned entity out of use if its generation was the last. hecs would
/// start over at 1, and an old id could then name a new entity.
pub fn retire_if_last_generation(ecs: &mut hecs::World, entity: Entity) {
    let generation = entity.to_bits().get() >> 32;
    if generation == u64::from(u32::MAX) {
        ecs.flush();
        let free: Vec<Entity> = ecs
            .freelist()
            .filter(|free| free.id() != entity.id())
            .collect();
        ecs.set_freelist(&free);
    }
}
