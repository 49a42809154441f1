//! Evicting the nodes of entities that were despawned straight from hecs.
//!
//! hecs does not report a despawn, and a look at every node would make each step as slow as the
//! world is large. So no answer trusts a node without asking hecs, and a stale node is evicted by
//! whatever comes across it. A sweep finds the rest, a few nodes a step.

use core::ops::Range;

use hecs::Entity;

use super::Ledger;

/// How many nodes a step looks at while a sweep is under way.
const NODES_A_STEP: usize = 256;

/// A lap round the nodes.
#[derive(Default)]
pub struct Sweep {
    /// The index to look at next.
    next: usize,
    /// How many nodes there were when an entity could last be despawned.
    len: usize,
    /// How many of those have not been looked at since.
    remaining: usize,
}

impl Ledger {
    /// Vacates the node of a despawned entity, if it has one, and notes it as [lost](Self::lost).
    #[cold]
    pub fn evict(&mut self, entity: Entity) {
        if self.nodes.get(entity).is_some() {
            self.release(entity);
            self.lost.push(entity);
        }
    }

    /// Starts a whole lap from where the sweep is, since any entity may be about to be despawned.
    #[inline]
    pub fn expect_despawns(&mut self) {
        self.sweep.len = self.nodes.0.len();
        self.sweep.remaining = self.sweep.len;
    }

    /// Does one step's share of the sweep.
    #[inline]
    pub fn sweep(&mut self, ecs: &hecs::World) {
        let mut count = self.sweep.remaining.min(NODES_A_STEP);
        self.sweep.remaining -= count;
        while count > 0 {
            let start = self.sweep.next;
            let end = self.sweep.len.min(start + count);
            self.evict_among(ecs, start..end);
            self.sweep.next = end % self.sweep.len;
            count -= end - start;
        }
    }

    /// Evicts every stale node.
    pub(super) fn evict_all(&mut self, ecs: &hecs::World) {
        self.evict_among(ecs, 0..self.nodes.0.len());
    }

    fn evict_among(&mut self, ecs: &hecs::World, indices: Range<usize>) {
        for index in indices {
            let node = &self.nodes.0[index];
            // A pending entity is looked for when it is built. Until then `contains` is slow.
            if node.entity != Entity::DANGLING && !node.is_pending && !ecs.contains(node.entity) {
                self.evict(node.entity);
            }
        }
    }
}
