//! Reading events: a [`Cursor`] keeps the place, and [`Unread`] iterates from there.

use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::{fmt, mem};

use super::Events;

/// How far one reader has read the [`Events`] that made it. With any other, its results mean
/// nothing.
pub struct Cursor<T> {
    /// The number of the next event.
    next: u64,
    /// How many were dropped before `next` was last brought up to date.
    missed: u64,
    event: PhantomData<fn() -> T>,
}

impl<T> Cursor<T> {
    pub(crate) const fn at(next: u64) -> Self {
        Self {
            next,
            missed: 0,
            event: PhantomData,
        }
    }

    /// How many of the held events it has read. Gives `None` if events that it has not read were
    /// dropped.
    #[inline]
    pub(super) fn offset(&self, events: &Events<T>) -> Option<usize> {
        usize::try_from(self.next.wrapping_sub(events.first))
            .ok()
            .filter(|&offset| offset <= events.len())
    }

    /// How many events were dropped before it read them.
    pub(super) fn missed(&self, events: &Events<T>) -> u64 {
        if self.offset(events).is_some() {
            return self.missed;
        }
        let behind = events.first.wrapping_sub(self.next);
        self.missed.saturating_add(behind)
    }

    /// Moves on to the first event that is held, and gives its new offset.
    #[cold]
    fn skip_missed(&mut self, events: &Events<T>) -> usize {
        self.missed = self.missed(events);
        self.next = events.first;
        0
    }
}

impl<T> Clone for Cursor<T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<T> fmt::Debug for Cursor<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Cursor")
            .field("next", &self.next)
            .finish_non_exhaustive()
    }
}

/// A system's view of one type of event. Its cursor belongs to the system, so no event arrives
/// twice.
#[derive(Debug)]
pub struct EventReader<'a, T> {
    pub(super) events: &'a Events<T>,
    pub(super) cursor: &'a mut Cursor<T>,
}

impl<'a, T> EventReader<'a, T> {
    /// The events that it has not read, oldest first. Leaving the loop early leaves the rest
    /// unread.
    #[inline]
    pub fn read(&mut self) -> Unread<'a, '_, T> {
        self.events.read(self.cursor)
    }

    /// How many events it has not read.
    #[must_use]
    pub fn len(&self) -> usize {
        self.events.len() - self.cursor.offset(self.events).unwrap_or(0)
    }

    /// Whether it has read all.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many events were dropped before it read them, in all frames so far.
    #[must_use]
    pub fn missed(&self) -> u64 {
        self.events.missed(self.cursor)
    }
}

/// The events that a cursor has not read. Dropping it moves the cursor past those that it has
/// given.
#[must_use = "events count as read only when they are iterated over"]
#[derive(Debug)]
pub struct Unread<'a, 'c, T> {
    /// The events to give first. This is a slice, not an iterator, since LLVM unrolls only a loop
    /// whose length it can see.
    now: &'a [T],
    /// This frame's events, if `now` starts among the older ones.
    then: &'a [T],
    /// Whether `then` had any events at first, which is rare. As this never changes, LLVM makes a
    /// second copy of a short loop, which is a plain loop over a slice.
    is_split: bool,
    /// The number after the last event.
    end: u64,
    /// The cursor's place, which is written only on drop.
    next: &'c mut u64,
}

impl<'a, 'c, T> Unread<'a, 'c, T> {
    #[inline]
    pub(super) fn new(events: &'a Events<T>, cursor: &'c mut Cursor<T>) -> Self {
        let offset = cursor
            .offset(events)
            .unwrap_or_else(|| cursor.skip_missed(events));
        let older = &events.older[..];
        let newer = &events.newer.events[..];
        let (now, then) = match offset.checked_sub(older.len()) {
            Some(in_newer) => (&newer[in_newer..], &[][..]),
            None => (&older[offset..], newer),
        };
        Self {
            now,
            then,
            is_split: !then.is_empty(),
            end: events.first.wrapping_add(events.len() as u64),
            next: &mut cursor.next,
        }
    }
}

impl<'a, T> Iterator for Unread<'a, '_, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        if self.is_split && self.now.is_empty() {
            self.now = mem::take(&mut self.then);
        }
        self.now.split_off_first()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.now.len() + self.then.len();
        (len, Some(len))
    }
}

impl<T> ExactSizeIterator for Unread<'_, '_, T> {}
impl<T> FusedIterator for Unread<'_, '_, T> {}

impl<T> Drop for Unread<'_, '_, T> {
    #[inline]
    fn drop(&mut self) {
        *self.next = self.end.wrapping_sub(self.len() as u64);
    }
}
