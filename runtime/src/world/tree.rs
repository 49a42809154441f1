//! Looking up relatives, and re-parenting.
//!
//! The iterators lock the ledger for one move at a time and keep only an entity between moves. So
//! the caller may create and remove entities in the middle of a walk.

use alloc::collections::VecDeque;
use core::fmt;
use core::iter::{once, successors};

use hecs::{ComponentRef, Entity};

use super::ledger::parent_component;
use super::{Status, World};
use crate::Parent;
use crate::host::Attach;

/// Why [`World::set_parent`] changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReparentError {
    /// This one of the two does not [exist](World::exists).
    NotAlive(Entity),
    /// The new parent is the entity itself, or one of its descendants.
    Cycle,
}

impl fmt::Display for ReparentError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAlive(entity) => {
                write!(out, "the entity {entity:?} is pending, removed or gone")
            }
            Self::Cycle => {
                out.write_str("an entity cannot be mounted on itself or on one of its descendants")
            }
        }
    }
}

impl core::error::Error for ReparentError {}

impl World {
    /// What an entity is mounted on, unless either is gone.
    #[must_use]
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        parent_component(&self.ecs, entity).filter(|&parent| self.status(parent) != Status::Gone)
    }

    /// An entity's children, in the order they were mounted. Those of a prefab are in file order.
    ///
    /// Removed children are left out, unless the entity is removed too.
    pub fn children(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        successors(self.first_child(entity), |&child| self.next_sibling(child))
    }

    /// One of an entity's [children](Self::children), counting from 0.
    #[must_use]
    pub fn child(&self, entity: Entity, index: usize) -> Option<Entity> {
        self.children(entity).nth(index)
    }

    /// An entity's [children](Self::children), each followed by its own descendants.
    pub fn descendants(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        successors(self.first_child(entity), move |&current| {
            self.first_child(current)
                .or_else(|| self.next_after_subtree(current, entity))
        })
    }

    /// The nearest descendant at a path of tags, such as `"body/tail"`.
    ///
    /// Each tag is that of a child of the one before. Entities without tags are looked through.
    #[must_use]
    pub fn find(&self, entity: Entity, path: &str) -> Option<Entity> {
        // Breadth first. Each entry is an entity, and what is left of the path below it.
        let mut frontier = VecDeque::from([(entity, path)]);
        while let Some((parent, path)) = frontier.pop_front() {
            for child in self.children(parent) {
                let tags = self.ledger.read().nodes.get(child)?.tags;
                if tags.contains(&path) {
                    return Some(child);
                }
                if tags.is_empty() {
                    frontier.push_back((child, path));
                }
                let rests = tags
                    .iter()
                    .filter_map(|&tag| path.strip_prefix(tag)?.strip_prefix('/'));
                frontier.extend(rests.map(|rest| (child, rest)));
            }
        }
        None
    }

    /// Borrows the first `&T` or `&mut T` on an entity or on its [descendants](Self::descendants).
    #[must_use]
    pub fn find_component<'w, T: ComponentRef<'w>>(&'w self, entity: Entity) -> Option<T::Ref> {
        once(entity)
            .chain(self.descendants(entity))
            .find_map(|entity| self.ecs.get::<T>(entity).ok())
    }

    /// Makes an entity the last child of `parent`, or with `None` a root.
    ///
    /// It keeps its [`Scene`](crate::Scene), which is from now on relative to the new parent.
    ///
    /// # Errors
    ///
    /// If either does not exist, or if the entity would be its own ancestor.
    pub fn set_parent(
        &mut self,
        entity: Entity,
        parent: impl Into<Option<Entity>>,
    ) -> Result<(), ReparentError> {
        let parent = parent.into();
        for entity in once(entity).chain(parent) {
            if !self.exists(entity) {
                return Err(ReparentError::NotAlive(entity));
            }
        }
        let ledger = self.ledger.get_mut();
        let Some(parent) = parent else {
            _ = self.ecs.remove_one::<Parent>(entity);
            let id = ledger.claim(entity);
            ledger.detach(id);
            return Ok(());
        };
        ledger.link_ancestry(&self.ecs, parent);
        if !ledger.attach(&self.ecs, entity, parent) {
            return Err(ReparentError::Cycle);
        }
        self.ecs.attach(entity, (Parent(parent),));
        Ok(())
    }

    fn first_child(&self, entity: Entity) -> Option<Entity> {
        let ledger = self.ledger.read();
        let first = ledger.nodes.get(entity)?.children.first?;
        let child = ledger.first_listed(&self.ecs, first)?;
        (ledger.status(&self.ecs, entity) != Status::Gone).then_some(child)
    }

    fn next_sibling(&self, entity: Entity) -> Option<Entity> {
        let ledger = self.ledger.read();
        let next = ledger.nodes.get(entity)?.siblings.next?;
        ledger.first_listed(&self.ecs, next)
    }

    /// What follows all the descendants of `entity` in a depth-first walk below `root`.
    fn next_after_subtree(&self, entity: Entity, root: Entity) -> Option<Entity> {
        successors(Some(entity), |&below| self.ledger.read().parent(below))
            .take_while(|&above| above != root)
            .find_map(|above| self.next_sibling(above))
    }
}
