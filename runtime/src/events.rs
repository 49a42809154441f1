//! A channel of events.
//!
//! Events are numbered as they are written, with a counter that wraps. A channel holds one unbroken
//! run of those numbers, and a cursor is the number of the next event to read. So the channel need
//! not know its readers, and a reader that falls behind can count what it has missed.
//!
//! ```text
//! number   5 6 | 7 8 9 | 10 11
//!          gone  older   newer
//! ```
//!
//! Here `first` is 7. A cursor at 9 reads 9, 10 and 11, and one at 5 has missed two. An update
//! drops `older`, moves `newer` into its place and sets `first` to 10.

mod reader;
mod writer;

use alloc::vec::Vec;
use core::any::TypeId;
use core::{fmt, mem};

pub use reader::{Cursor, EventReader, Unread};
pub use writer::{EventWriter, Lane, Outbox};

use crate::system::{ReadersOf, Systems};

/// A type that a schedule can carry. Implement it with [`register_event`](crate::register_event).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a registered event",
    label = "not registered",
    note = "put `#[register_event]` on it, or for an instance of a generic type on `type Name = \
            Type<..>;`"
)]
pub trait Event: Sized + 'static {
    /// How many events a frame a new schedule has room for.
    #[doc(hidden)]
    const CAPACITY: usize;

    /// If it is kept until it has been read, the type of its cursors.
    #[doc(hidden)]
    const HOLDERS: Option<TypeId>;

    /// The type's update system.
    #[doc(hidden)]
    fn update(events: &mut Events<Self>, readers: ReadersOf<'_, impl Systems>);
}

/// The events of one type. Each lasts for the frame that it is written in and the next.
///
/// A [`schedule!`](crate::schedule) owns one per event. On its own, it needs no registration:
///
/// ```
/// let mut events = prebake::Events::with_capacity(32);
/// let mut cursor = events.cursor();
/// events.writer().write("ping");
/// assert_eq!(events.read(&mut cursor).count(), 1);
/// assert_eq!(events.read(&mut cursor).count(), 0);
/// events.update(); // once a frame
/// ```
pub struct Events<T> {
    /// The number of the first event in `older`.
    first: u64,
    /// The events of earlier frames.
    older: Vec<T>,
    /// Those of this frame.
    newer: Outbox<T>,
}

impl<T> Events<T> {
    /// An empty channel, which allocates when it is first written to.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            first: 0,
            older: Vec::new(),
            newer: Outbox::new(),
        }
    }

    /// An empty channel with room for `capacity` events a frame. It grows as needed.
    #[must_use]
    pub fn with_capacity(capacity: usize) -> Self {
        let mut events = Self {
            older: Vec::with_capacity(capacity),
            ..Self::new()
        };
        events.newer.events.reserve_exact(capacity);
        events
    }

    /// Writes to it.
    #[inline]
    pub fn writer(&mut self) -> EventWriter<'_, T> {
        self.newer.writer()
    }

    /// A cursor that has read nothing, so it sees every event that is still held.
    #[must_use]
    pub const fn cursor(&self) -> Cursor<T> {
        Cursor::at(self.first)
    }

    /// The events that `cursor` has not read, oldest first. Leaving the loop early leaves the rest
    /// unread.
    #[inline]
    pub fn read<'a, 'c>(&'a self, cursor: &'c mut Cursor<T>) -> Unread<'a, 'c, T> {
        Unread::new(self, cursor)
    }

    /// The channel and a cursor as the reader that a system takes, say to call one in a test.
    #[inline]
    pub fn reader<'a>(&'a self, cursor: &'a mut Cursor<T>) -> EventReader<'a, T> {
        EventReader {
            events: self,
            cursor,
        }
    }

    /// How many events were dropped before `cursor` read them, since it was made.
    #[must_use]
    pub fn missed(&self, cursor: &Cursor<T>) -> u64 {
        cursor.missed(self)
    }

    /// Ends a frame, which drops the events of the frame before.
    #[inline]
    pub fn update(&mut self) {
        self.first = self.first.wrapping_add(self.older.len() as u64);
        mem::swap(&mut self.older, &mut self.newer.events);
        self.newer.events.clear();
    }

    /// As [`update`](Self::update), but it keeps every event that one of `cursors` has not read.
    pub fn update_keeping_unread<'a>(&mut self, cursors: impl IntoIterator<Item = &'a Cursor<T>>)
    where
        T: 'a,
    {
        // How many of the older events every reader is done with.
        let mut done = self.older.len();
        for cursor in cursors {
            done = done.min(cursor.offset(self).unwrap_or(0));
        }
        if done == self.older.len() {
            return self.update();
        }
        self.first = self.first.wrapping_add(done as u64);
        self.older.append(&mut self.newer.events);
        self.older.drain(..done);
    }

    /// How many events it holds.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.older.len() + self.newer.events.len()
    }

    /// Whether it holds none.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<T> Default for Events<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: fmt::Debug> fmt::Debug for Events<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list()
            .entries(&self.older)
            .entries(&self.newer.events)
            .finish()
    }
}

#[cfg(test)]
mod tests;
