//! Ordered lists of entities, threaded through their nodes.
//!
//! A list is only its two ends, and each node holds its own links. So a list allocates nothing, and
//! leaving one takes constant time. A node is in two at once: its siblings, and its group.

use core::num::NonZeroU32;
use core::ops::IndexMut;

use hecs::Entity;

/// An entity's index, without its generation. Index 0 is stored as 1, and so on, which keeps an
/// `Option` of it at four bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    #[inline]
    pub fn of(entity: Entity) -> Self {
        Self(NonZeroU32::MIN.saturating_add(entity.id()))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A node's place in one list.
#[derive(Clone, Copy, Default)]
pub struct Links {
    previous: Option<NodeId>,
    pub next: Option<NodeId>,
}

/// The ends of a list. It is changed by value, since it may itself be in one of the nodes.
#[derive(Clone, Copy, Default)]
pub struct List {
    pub first: Option<NodeId>,
    last: Option<NodeId>,
}

impl List {
    /// The list with `id` at its end. `links` finds a node's links for this kind of list.
    #[inline]
    #[must_use]
    pub fn with<N>(
        self,
        id: NodeId,
        nodes: &mut impl IndexMut<NodeId, Output = N>,
        links: fn(&mut N) -> &mut Links,
    ) -> Self {
        *links(&mut nodes[id]) = Links {
            previous: self.last,
            next: None,
        };
        if let Some(last) = self.last {
            links(&mut nodes[last]).next = Some(id);
        }
        Self {
            first: self.first.or(Some(id)),
            last: Some(id),
        }
    }

    /// The list without `id`, which is in it.
    #[inline]
    #[must_use]
    pub fn without<N>(
        mut self,
        id: NodeId,
        nodes: &mut impl IndexMut<NodeId, Output = N>,
        links: fn(&mut N) -> &mut Links,
    ) -> Self {
        let Links { previous, next } = core::mem::take(links(&mut nodes[id]));
        match previous {
            Some(previous) => links(&mut nodes[previous]).next = next,
            None => self.first = next,
        }
        match next {
            Some(next) => links(&mut nodes[next]).previous = previous,
            None => self.last = previous,
        }
        self
    }
}
