//! Ordered lists of entities, threaded through their nodes, so that leaving one takes constant time.

use core::num::NonZeroU32;
use core::ops::IndexMut;

use hecs::Entity;

/// An entity's index, without its generation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Id(NonZeroU32);

impl Id {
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
    previous: Option<Id>,
    pub next: Option<Id>,
}

#[derive(Clone, Copy, Default)]
pub struct List {
    pub first: Option<Id>,
    last: Option<Id>,
}

impl List {
    /// The list with `id` at its end. `links` finds a node's links for this kind of list.
    #[inline]
    #[must_use]
    pub fn with<N>(
        self,
        id: Id,
        nodes: &mut impl IndexMut<Id, Output = N>,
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
        id: Id,
        nodes: &mut impl IndexMut<Id, Output = N>,
        links: fn(&mut N) -> &mut Links,
    ) -> Self {
        let Links { previous, next } = core::mem::take(links(&mut nodes[id]));
        *previous.map_or(&mut self.first, |previous| {
            &mut links(&mut nodes[previous]).next
        }) = next;
        *next.map_or(&mut self.last, |next| &mut links(&mut nodes[next]).previous) = previous;
        self
    }
}
