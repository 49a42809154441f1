//! Recomputing the matrices of stationary entities, when there is a reason to.
//!
//! There are two. The ledger lists the entities that were disturbed through the world's methods.
//! And a carrier, which is a movable parent of a stationary entity, may have a new matrix. Either
//! makes a whole subtree stale, with the movable entities in it that this update has already based
//! on an old matrix.

use alloc::vec::Vec;
use core::mem;

use hecs::Entity;

use super::{STALE, Transforms};
use crate::Scene;
use crate::world::ledger::{Ledger, Mobility};

impl Transforms {
    /// Ends an update, whose movable entities are done.
    pub(super) fn refresh(&mut self, ecs: &hecs::World, ledger: &mut Ledger) {
        let mut stale = mem::take(&mut ledger.disturbed);
        self.check_carriers(ecs, ledger, &mut stale);
        self.invalidate_subtrees(ecs, ledger, &mut stale);
        for entity in stale.drain(..) {
            self.catch_up(ecs, ledger, entity);
            if ledger.mobility(entity) == Mobility::Stationary
                && let Some(parent) = ledger.parent(entity)
                && ledger.mobility(parent) != Mobility::Stationary
            {
                let matrix = self.catch_up(ecs, ledger, parent);
                self.carriers.insert(parent, matrix);
            }
        }
        ledger.disturbed = stale;
    }

    /// Adds the stationary children of each carrier that has moved to `stale`. It is a carrier
    /// again once one of them is recomputed.
    fn check_carriers(&mut self, ecs: &hecs::World, ledger: &Ledger, stale: &mut Vec<Entity>) {
        let mut carriers = mem::take(&mut self.carriers);
        carriers.retain(|&carrier, matrix| {
            let has_moved = self.catch_up(ecs, ledger, carrier) != *matrix;
            if has_moved {
                let children = ledger.children(carrier);
                let stationary = children.filter(|child| child.mobility == Mobility::Stationary);
                stale.extend(stationary.map(|child| child.entity));
            }
            !has_moved && ecs.contains(carrier)
        });
        self.carriers = carriers;
    }

    /// Adds all their descendants to `stale`, and stamps each entity so. One that is gone or listed
    /// twice is dropped.
    fn invalidate_subtrees(&mut self, ecs: &hecs::World, ledger: &Ledger, stale: &mut Vec<Entity>) {
        stale.retain(|&entity| self.invalidate(ecs, entity));
        // The list is also the queue of a breadth-first walk, so depth costs no stack.
        let mut visited = 0;
        while let Some(&parent) = stale.get(visited) {
            visited += 1;
            let children = ledger.children(parent).map(|child| child.entity);
            stale.extend(children.filter(|&child| self.invalidate(ecs, child)));
        }
    }

    /// Stamps an entity as stale. Gives `false` if it is already, or is gone.
    fn invalidate(&mut self, ecs: &hecs::World, entity: Entity) -> bool {
        let slot = self.slots.get(entity.id() as usize);
        let is_stale = slot.is_some_and(|slot| slot.entity == entity && slot.pass == STALE);
        if is_stale || !ecs.contains(entity) {
            return false;
        }
        self.set(entity, STALE, Scene::IDENTITY.matrix());
        self.carriers.remove(&entity);
        true
    }
}
