//! The ledger's forest. It mirrors the [`Parent`] components, and adds the way down and its order.

use alloc::vec::Vec;
use core::iter::successors;

use hecs::Entity;

use super::Ledger;
use crate::Parent;
use crate::world::Status;
use crate::world::list::Id;

/// What an entity's component says.
pub fn stated_parent(ecs: &hecs::World, entity: Entity) -> Option<Entity> {
    Some(ecs.entity(entity).ok()?.get::<&Parent>()?.0)
}

impl Ledger {
    #[inline]
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        Some(self.nodes[self.nodes.get(entity)?.parent?].entity)
    }

    /// An entity, and its ancestors up to the first whose parent the ledger knows.
    pub(super) fn unlinked_lineage(
        &self,
        ecs: &hecs::World,
        entity: Entity,
    ) -> impl Iterator<Item = Entity> {
        let up = |&entity: &Entity| {
            if self.parent(entity).is_some() {
                None
            } else {
                stated_parent(ecs, entity)
            }
        };
        // Components may form a cycle.
        successors(Some(entity), up).take(ecs.len() as usize + 1)
    }

    /// Whether `entity` is `root` or one of its descendants.
    #[inline(always)]
    fn is_within(&self, entity: Entity, root: Entity) -> bool {
        let has_children = || {
            self.nodes
                .get(root)
                .is_some_and(|node| node.children.first.is_some())
        };
        entity == root
            || has_children()
                && successors(Some(entity), |&above| self.parent(above)).any(|above| above == root)
    }

    /// Makes `child` the last child of `parent`, unless that closes a cycle. Neither is gone.
    #[inline]
    pub fn attach(&mut self, ecs: &hecs::World, child: Entity, parent: Entity) -> bool {
        let (id, above) = (self.claim(child), self.claim(parent));
        if self.is_within(parent, child) {
            return false;
        }
        self.detach(id);
        self.nodes[above].children = self.nodes[above]
            .children
            .with(id, &mut self.nodes, |node| &mut node.siblings);
        self.nodes[id].parent = Some(above);
        self.mounted += 1;
        if self.nodes[above].is_removed {
            self.doom(ecs, child);
        }
        true
    }

    /// Links the ancestors of an entity that was spawned straight into hecs since the last step.
    #[inline]
    pub fn adopt_lineage(&mut self, ecs: &hecs::World, entity: Entity) {
        if self
            .nodes
            .get(entity)
            .is_none_or(|node| node.group.is_none())
        {
            let lineage: Vec<Entity> = self
                .unlinked_lineage(ecs, entity)
                .filter(|&above| ecs.contains(above))
                .collect();
            for &[child, parent] in lineage.array_windows() {
                self.attach(ecs, child, parent);
            }
        }
    }

    #[inline(always)]
    pub fn detach(&mut self, id: Id) {
        if let Some(above) = self.nodes[id].parent.take() {
            self.nodes[above].children =
                self.nodes[above]
                    .children
                    .without(id, &mut self.nodes, |node| &mut node.siblings);
            self.mounted -= 1;
        }
    }

    /// Marks an entity that is not gone, and its descendants, as removed.
    pub fn doom(&mut self, ecs: &hecs::World, entity: Entity) {
        let (id, mut visited) = (self.claim(entity), self.doomed.len());
        self.mark_removed(id);
        while let Some(&parent) = self.doomed.get(visited) {
            visited += 1;
            let mut next = self.nodes[Id::of(parent)].children.first;
            while let Some(child) = next {
                next = self.nodes[child].siblings.next;
                // Its component may have been changed since the last step.
                if stated_parent(ecs, self.nodes[child].entity) == Some(parent) {
                    self.mark_removed(child);
                } else {
                    self.detach(child);
                }
            }
        }
    }

    fn mark_removed(&mut self, id: Id) {
        let node = &mut self.nodes[id];
        if !node.is_removed {
            node.is_removed = true;
            self.dying += 1;
            self.doomed.push(node.entity);
        }
    }

    /// Catches up with one entity's component. If that names a parent that is gone, so goes the entity.
    pub fn follow_parent(&mut self, ecs: &mut hecs::World, entity: Entity) {
        match stated_parent(ecs, entity) {
            Some(parent) if self.parent(entity) != Some(parent) => self.mount(ecs, entity, parent),
            _ => {}
        }
    }

    /// Attaches an entity that has just been built, whose parent may have gone while it waited.
    #[inline]
    pub fn mount(&mut self, ecs: &mut hecs::World, child: Entity, parent: Entity) {
        if self.status(ecs, parent) == Status::Gone {
            self.doom(ecs, child);
        } else {
            self.adopt_lineage(ecs, parent);
            self.settle(ecs, child, parent);
        }
    }

    /// Attaches an entity as its component says, or if that closes a cycle corrects the component.
    #[inline]
    pub fn settle(&mut self, ecs: &mut hecs::World, child: Entity, parent: Entity) {
        if !self.attach(ecs, child, parent) {
            self.restate(ecs, child);
        }
    }

    fn restate(&self, ecs: &mut hecs::World, child: Entity) {
        match self.parent(child) {
            Some(parent) => _ = ecs.insert_one(child, Parent(parent)),
            None => _ = ecs.remove_one::<Parent>(child),
        }
    }

    /// Catches up with all that was done straight in hecs.
    pub fn follow_parents(&mut self, ecs: &mut hecs::World) {
        let (mut moved, mut unmoved) = (Vec::new(), 0);
        for (child, &Parent(parent)) in ecs.query_mut::<(Entity, &Parent)>() {
            if self.parent(child) == Some(parent) {
                unmoved += 1;
            } else {
                moved.push((child, parent));
            }
        }
        if unmoved < self.mounted {
            for index in 0..self.nodes.0.len() {
                let child = self.nodes.0[index].entity;
                if self.parent(child).is_some()
                    && stated_parent(ecs, child).is_none_or(|parent| !ecs.contains(parent))
                {
                    self.detach(Id::of(child));
                }
            }
        }
        moved.sort_unstable();
        // A move may have to wait for another to take its new parent out from under it.
        let mut waiting = usize::MAX;
        while moved.len() < waiting {
            waiting = moved.len();
            moved.retain(|&(child, parent)| {
                ecs.contains(parent) && !self.attach(ecs, child, parent)
            });
        }
        for (child, _) in moved {
            self.restate(ecs, child);
        }
    }
}
