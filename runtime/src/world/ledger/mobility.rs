//! Which entities a step need not look at.
//!
//! A stationary entity has the private component [`Stationary`]. That puts it in other archetypes
//! than those that move, so a step's queries pass over it without a look. It gets the component
//! only at the next update, when the ledger has caught up with its `Parent` for the last time.

use alloc::vec::Vec;

use hecs::{Entity, With};

use super::Ledger;

/// The marker of each entity that is [`Mobility::Stationary`].
pub struct Stationary;

/// Whether an entity's `Scene` and `Parent` may be changed straight in hecs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mobility {
    /// They may, so each step looks at them.
    Movable,
    /// The next update makes it stationary.
    Settling,
    /// They may not.
    Stationary,
}

impl Ledger {
    /// An entity's mobility. Without a node it is movable.
    #[inline]
    pub fn mobility(&self, entity: Entity) -> Mobility {
        let node = self.nodes.get(entity);
        node.map_or(Mobility::Movable, |node| node.mobility)
    }

    /// Has the next update make an entity stationary. It may not be gone.
    pub fn make_stationary(&mut self, entity: Entity) {
        let id = self.claim(entity);
        let node = &mut self.nodes[id];
        if node.mobility == Mobility::Movable {
            node.mobility = Mobility::Settling;
            self.disturbed.push(entity);
        }
    }

    /// Makes an entity movable at once.
    pub fn make_movable(&mut self, ecs: &mut hecs::World, entity: Entity) {
        let Some(node) = self.nodes.get_mut(entity) else {
            return;
        };
        if node.mobility == Mobility::Stationary {
            _ = ecs.remove_one::<Stationary>(entity);
            self.stationary_count -= 1;
            self.movable_child_count += usize::from(node.parent.is_some());
            self.disturbed.push(entity);
        }
        node.mobility = Mobility::Movable;
    }

    /// Notes that an entity may have a new scene.
    pub fn disturb(&mut self, entity: Entity) {
        if self.mobility(entity) == Mobility::Stationary {
            self.disturbed.push(entity);
        }
    }

    /// Makes the settling entities stationary.
    #[inline]
    pub fn settle(&mut self, ecs: &mut hecs::World) {
        for &entity in &self.disturbed {
            if let Some(node) = self.nodes.get_mut(entity)
                && node.mobility == Mobility::Settling
                && ecs.insert_one(entity, Stationary).is_ok()
            {
                node.mobility = Mobility::Stationary;
                self.stationary_count += 1;
                self.movable_child_count -= usize::from(node.parent.is_some());
            }
        }
    }

    /// Takes the marker off any entity that has got it among the components of another, as
    /// `hecs::World::take` gives them. Gives whether a stationary entity may have been despawned.
    ///
    /// hecs counts by archetype, so it takes no look at an entity to see that all is well.
    #[inline]
    pub(super) fn recount_stationary(&self, ecs: &mut hecs::World) -> bool {
        let marked = ecs.query_mut::<&Stationary>().into_iter().len();
        if marked > self.stationary_count {
            self.unmark_strays(ecs);
        }
        marked != self.stationary_count
    }

    #[cold]
    fn unmark_strays(&self, ecs: &mut hecs::World) {
        let marked = ecs.query_mut::<With<Entity, &Stationary>>().into_iter();
        let is_stray = |&entity: &Entity| self.mobility(entity) != Mobility::Stationary;
        for stray in marked.filter(is_stray).collect::<Vec<_>>() {
            _ = ecs.remove_one::<Stationary>(stray);
        }
    }
}
