//! Stepping over the children that are no longer listed.
//!
//! A removed child keeps its place among its siblings: a walk may stand on it, and it is listed
//! again if its parent is removed too. So taking the first child and removing it, over and over,
//! would step over ever more. A walk therefore leaves a shortcut across each run that it has passed.
//!
//! ```text
//! children   a b c D e F      a capital is listed
//! shortcut   a --> c          the next walk from `a` goes on after `c`
//! ```

use hashbrown::HashMap;
use hecs::Entity;
use spin::mutex::SpinMutex;

use super::{Ledger, Node};
use crate::world::list::NodeId;

/// The last of a run of unlisted siblings, by its first. The lock lets walks share the ledger.
#[derive(Default)]
pub struct Shortcuts(SpinMutex<HashMap<RunStart, Entity>>);

#[derive(PartialEq, Eq, Hash)]
struct RunStart {
    child: Entity,
    /// Which children are unlisted depends on this.
    is_parent_removed: bool,
}

impl Shortcuts {
    /// Forgets them all, and frees their memory.
    #[inline]
    pub fn clear(&mut self) {
        if !self.0.get_mut().is_empty() {
            *self = Self::default();
        }
    }
}

impl Ledger {
    /// The first sibling from `first` on that is neither gone nor removed without its parent.
    pub fn first_listed(&self, ecs: &hecs::World, first: NodeId) -> Option<Entity> {
        let first = &self.nodes[first];
        let is_parent_removed = first.parent.is_some_and(|id| self.nodes[id].is_removed);
        let is_listed =
            |node: &Node| (is_parent_removed || !node.is_removed) && ecs.contains(node.entity);
        if is_listed(first) {
            return Some(first.entity);
        }

        let start = |node: &Node| RunStart {
            child: node.entity,
            is_parent_removed,
        };
        let mut shortcuts = self.shortcuts.0.lock();
        let mut last = first;
        let listed = loop {
            // The far end may have been evicted or unmounted since.
            if let Some(&end) = shortcuts.get(&start(last))
                && let Some(end) = self.nodes.get(end)
                && end.parent == first.parent
            {
                last = end;
            }
            match last.siblings.next.map(|id| &self.nodes[id]) {
                Some(next) if !is_listed(next) => last = next,
                listed => break listed,
            }
        };
        if last.entity != first.entity {
            shortcuts.insert(start(first), last.entity);
        }
        listed.map(|node| node.entity)
    }
}
