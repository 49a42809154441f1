//! Saying which entities do not move.
//!
//! The ledger keeps each entity's mobility, and the transforms keep a stationary one's matrix.

use alloc::vec::Vec;
use core::iter::once;

use hecs::{Entity, NoSuchEntity};

use super::World;
use super::ledger::Mobility;

impl World {
    /// Makes an entity and its [descendants](Self::descendants)
    /// [stationary](Self#stationary-entities), or lets them move again.
    ///
    /// They stay as the next step or [`update_transforms`](Self::update_transforms) finds them.
    /// What is mounted on them later is not affected.
    ///
    /// # Errors
    ///
    /// If the entity does not [exist](Self::exists).
    pub fn set_stationary(
        &mut self,
        entity: Entity,
        is_stationary: bool,
    ) -> Result<(), NoSuchEntity> {
        if !self.exists(entity) {
            return Err(NoSuchEntity);
        }
        let subtree: Vec<Entity> = once(entity).chain(self.descendants(entity)).collect();
        let ledger = self.ledger.get_mut();
        for entity in subtree {
            if is_stationary {
                ledger.make_stationary(entity);
            } else {
                ledger.make_movable(&mut self.ecs, entity);
            }
        }
        Ok(())
    }

    /// Whether an entity is [stationary](Self#stationary-entities). One that is pending or gone is
    /// not.
    #[must_use]
    pub fn is_stationary(&self, entity: Entity) -> bool {
        self.ledger.read().mobility(entity) != Mobility::Movable && self.ecs.contains(entity)
    }
}
