//! The ledger's forest.
//!
//! It mirrors the [`Parent`] components, and adds what they lack: the way down, and the order of
//! siblings. The components stay the truth, since a game may change them straight in hecs, and
//! [`Ledger::sync_parents`] catches up at each step. Only a component that would close a cycle is
//! overruled.

use alloc::vec::Vec;
use core::iter::successors;

use hecs::{Entity, Without};

use super::{Ledger, Mobility, Node, Stationary};
use crate::Parent;
use crate::world::Status;
use crate::world::list::NodeId;

/// The parent that an entity's [`Parent`] component names.
pub fn parent_component(ecs: &hecs::World, entity: Entity) -> Option<Entity> {
    let parent = ecs.entity(entity).ok()?.get::<&Parent>()?;
    Some(parent.0)
}

impl Ledger {
    /// The parent that the ledger has for an entity.
    #[inline]
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        let parent = self.nodes.get(entity)?.parent?;
        Some(self.nodes[parent].entity)
    }

    /// The children that the ledger has for an entity, of any status.
    pub fn children(&self, entity: Entity) -> impl Iterator<Item = &Node> {
        let first = self.nodes.get(entity).and_then(|node| node.children.first);
        successors(first, |&id| self.nodes[id].siblings.next).map(|id| &self.nodes[id])
    }

    /// An entity, and its ancestors up to the first whose parent the ledger knows.
    pub(super) fn unlinked_ancestry(
        &self,
        ecs: &hecs::World,
        entity: Entity,
    ) -> impl Iterator<Item = Entity> {
        let up = |&entity: &Entity| {
            if self.parent(entity).is_some() {
                None
            } else {
                parent_component(ecs, entity)
            }
        };
        // Components may form a cycle.
        successors(Some(entity), up).take(ecs.len() as usize + 1)
    }

    /// Whether `entity` is `root` or one of its descendants.
    #[inline(always)]
    fn is_within(&self, entity: Entity, root: Entity) -> bool {
        if entity == root {
            return true;
        }
        // Most roots are new leaves, which need no walk up a deep chain.
        let node = self.nodes.get(root);
        let has_children = node.is_some_and(|node| node.children.first.is_some());
        has_children && self.ancestry(entity).any(|above| above == root)
    }

    /// An entity and its ancestors.
    #[inline]
    fn ancestry(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        successors(Some(entity), |&above| self.parent(above))
    }

    /// Evicts a despawned entity between `entity` and its ancestor `root`. Gives whether there was
    /// one, in which case the two are not related after all.
    #[cold]
    fn cut_at_despawned(&mut self, ecs: &hecs::World, entity: Entity, root: Entity) -> bool {
        let despawned = self
            .ancestry(entity)
            .take_while(|&above| above != root)
            .find(|&above| !ecs.contains(above));
        despawned.map(|entity| self.evict(entity)).is_some()
    }

    /// Makes `child` the last child of `parent`. Neither may be gone.
    ///
    /// Gives `false`, and leaves `child` where it is, if that would close a cycle.
    #[inline]
    pub fn attach(&mut self, ecs: &hecs::World, child: Entity, parent: Entity) -> bool {
        let id = self.claim(child);
        let above = self.claim(parent);
        if self.is_within(parent, child) && !self.cut_at_despawned(ecs, parent, child) {
            return false;
        }
        if self.nodes[id].is_removed {
            // It may be an end of a run, and now changes its place.
            self.shortcuts.clear();
        }
        self.detach(id);
        let children = self.nodes[above].children;
        self.nodes[above].children = children.with(id, &mut self.nodes, |node| &mut node.siblings);
        self.nodes[id].parent = Some(above);
        match self.nodes[id].mobility {
            Mobility::Stationary => self.disturbed.push(child),
            _ => self.movable_child_count += 1,
        }
        if self.nodes[above].is_removed {
            self.remove_subtree(ecs, child);
        }
        true
    }

    /// Links the ancestors of an entity that was spawned straight into hecs since the last step.
    #[inline]
    pub fn link_ancestry(&mut self, ecs: &hecs::World, entity: Entity) {
        // Only the entities that the world created have a group, and it has linked those.
        let node = self.nodes.get(entity);
        if node.is_some_and(|node| node.group.is_some()) {
            return;
        }
        let ancestry: Vec<Entity> = self
            .unlinked_ancestry(ecs, entity)
            .filter(|&above| ecs.contains(above))
            .collect();
        for &[child, parent] in ancestry.array_windows() {
            self.attach(ecs, child, parent);
        }
    }

    /// Makes a node a root.
    #[inline(always)]
    pub fn detach(&mut self, id: NodeId) {
        let Some(above) = self.nodes[id].parent.take() else {
            return;
        };
        let children = self.nodes[above].children;
        self.nodes[above].children =
            children.without(id, &mut self.nodes, |node| &mut node.siblings);
        match self.nodes[id].mobility {
            Mobility::Stationary => self.disturbed.push(self.nodes[id].entity),
            _ => self.movable_child_count -= 1,
        }
    }

    /// Marks an entity that is not gone, and its descendants, as removed.
    pub fn remove_subtree(&mut self, ecs: &hecs::World, entity: Entity) {
        let id = self.claim(entity);
        // The list is also the queue of a breadth-first walk, so depth costs no stack.
        let mut visited = self.pending_removal.len();
        self.mark_removed(id);
        while let Some(&parent) = self.pending_removal.get(visited) {
            visited += 1;
            let mut next = self.nodes[NodeId::of(parent)].children.first;
            while let Some(child) = next {
                next = self.nodes[child].siblings.next;
                let entity = self.nodes[child].entity;
                // It may have been moved or despawned since the last step.
                if parent_component(ecs, entity) == Some(parent) {
                    self.mark_removed(child);
                } else if ecs.contains(entity) {
                    self.detach(child);
                } else {
                    self.evict(entity);
                }
            }
        }
    }

    fn mark_removed(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        if !node.is_removed {
            node.is_removed = true;
            self.removed_count += 1;
            self.pending_removal.push(node.entity);
        }
    }

    /// Catches up with one entity's component. If that names a parent that is gone, the entity is
    /// removed.
    pub fn sync_parent(&mut self, ecs: &mut hecs::World, entity: Entity) {
        if let Some(parent) = parent_component(ecs, entity)
            && self.parent(entity) != Some(parent)
        {
            self.mount(ecs, entity, parent);
        }
    }

    /// Attaches an entity that has just been built, whose parent may have gone while it waited.
    #[inline]
    pub fn mount(&mut self, ecs: &mut hecs::World, child: Entity, parent: Entity) {
        if self.status(ecs, parent) == Status::Gone {
            self.remove_subtree(ecs, child);
        } else {
            self.link_ancestry(ecs, parent);
            self.attach_or_revert(ecs, child, parent);
        }
    }

    /// Attaches an entity as its component says, or if that closes a cycle corrects the component.
    #[inline]
    pub fn attach_or_revert(&mut self, ecs: &mut hecs::World, child: Entity, parent: Entity) {
        if !self.attach(ecs, child, parent) {
            self.rewrite_parent_component(ecs, child);
        }
    }

    /// Makes an entity's component say what the ledger does.
    fn rewrite_parent_component(&self, ecs: &mut hecs::World, child: Entity) {
        match self.parent(child) {
            Some(parent) => _ = ecs.insert_one(child, Parent(parent)),
            None => _ = ecs.remove_one::<Parent>(child),
        }
    }

    /// Catches up with the despawns that matter to the forest, and with the parents of all that can
    /// move.
    pub fn sync_parents(&mut self, ecs: &mut hecs::World) {
        self.shortcuts.clear();
        let is_miscounted = self.recount_stationary(ecs);
        let mut moved = Vec::new();
        let mut unmoved = 0;
        for (child, &Parent(parent)) in ecs.query_mut::<Without<(Entity, &Parent), &Stationary>>() {
            if self.parent(child) == Some(parent) {
                unmoved += 1;
            } else {
                moved.push((child, parent));
            }
        }
        let is_remounted = |&&(child, parent): &&(Entity, Entity)| {
            self.parent(child).is_some() && ecs.contains(parent)
        };
        let remounted = moved.iter().filter(is_remounted).count();
        // If a component has confirmed or replaced every link, no node needs a look.
        if unmoved + remounted < self.movable_child_count || is_miscounted {
            self.evict_all(ecs);
            self.detach_orphans(ecs);
        }
        self.apply_moves(ecs, moved);
    }

    /// Detaches each movable node whose entity has lost its [`Parent`], or names one that is gone.
    fn detach_orphans(&mut self, ecs: &hecs::World) {
        for index in 0..self.nodes.0.len() {
            let node = &self.nodes.0[index];
            let child = node.entity;
            if node.parent.is_some()
                && node.mobility != Mobility::Stationary
                && parent_component(ecs, child).is_none_or(|parent| !ecs.contains(parent))
            {
                self.detach(NodeId::of(child));
            }
        }
    }

    /// Attaches each child to its new parent, and reverts the moves that would close a cycle.
    #[inline]
    fn apply_moves(&mut self, ecs: &mut hecs::World, mut moves: Vec<(Entity, Entity)>) {
        // The order of siblings must not depend on how hecs stores them.
        moves.sort_unstable();
        // A move may have to wait for another to take its new parent out from under it, so this
        // repeats until a round makes no progress.
        let mut waiting = usize::MAX;
        while moves.len() < waiting {
            waiting = moves.len();
            moves.retain(|&(child, parent)| {
                ecs.contains(parent) && !self.attach(ecs, child, parent)
            });
        }
        for (child, _) in moves {
            self.rewrite_parent_component(ecs, child);
        }
    }
}
