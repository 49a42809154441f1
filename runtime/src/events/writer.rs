//! Writing events.
//!
//! A writer appends to an [`Outbox`]: the channel's own, or that of a system, which hands its
//! events over when it returns. Buffers are swapped and kept, so a steady frame allocates nothing.

use alloc::vec::Vec;
use core::{fmt, mem};

use super::Events;

/// Appends events of one type.
pub struct EventWriter<'a, T>(&'a mut Outbox<T>);

impl<T> EventWriter<'_, T> {
    /// Appends one.
    #[inline]
    pub fn write(&mut self, event: T) {
        self.0.events.push(event);
    }

    /// Appends several, in order.
    #[inline]
    pub fn write_batch(&mut self, events: impl IntoIterator<Item = T>) {
        self.0.events.extend(events);
    }

    /// Lends `work` a number of lanes, for as many threads to write to without a lock.
    ///
    /// Their events are then appended lane by lane, so the order does not depend on the threads'
    /// timing.
    ///
    /// ```
    /// let mut events = prebake::Events::new();
    /// events.writer().parallel(3, |lanes| {
    ///     // With rayon: `lanes.par_iter_mut().enumerate().for_each(..)`.
    ///     std::thread::scope(|scope| {
    ///         for (number, lane) in lanes.iter_mut().enumerate() {
    ///             scope.spawn(move || lane.write(number));
    ///         }
    ///     });
    /// });
    /// assert!(events.read(&mut events.cursor()).eq(&[0, 1, 2]));
    /// ```
    pub fn parallel<R>(&mut self, lanes: usize, work: impl FnOnce(&mut [Lane<T>]) -> R) -> R {
        /// Appends the lanes even if `work` panics.
        struct Merge<'a, T>(&'a mut Outbox<T>);

        impl<T> Drop for Merge<'_, T> {
            fn drop(&mut self) {
                for Lane(lane) in &mut self.0.lanes {
                    self.0.events.append(lane);
                }
            }
        }

        let kept = self.0.lanes.len().max(lanes);
        self.0.lanes.resize_with(kept, || Lane(Vec::new()));
        let merge = Merge(self.0);
        work(&mut merge.0.lanes[..lanes])
    }
}

impl<T: fmt::Debug> fmt::Debug for EventWriter<'_, T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("EventWriter")
            .field(&self.0.events)
            .finish()
    }
}

/// One thread's share of [`EventWriter::parallel`].
#[derive(Debug)]
// Threads must not share a cache line.
#[repr(align(128))]
pub struct Lane<T>(Vec<T>);

impl<T> Lane<T> {
    /// Appends one event.
    #[inline]
    pub fn write(&mut self, event: T) {
        self.0.push(event);
    }

    /// Appends several, in order.
    #[inline]
    pub fn write_batch(&mut self, events: impl IntoIterator<Item = T>) {
        self.0.extend(events);
    }
}

/// What a writer writes to. A system has its own, so that it can read the same channel meanwhile.
pub struct Outbox<T> {
    pub(super) events: Vec<T>,
    /// Empty outside [`EventWriter::parallel`], and kept for their capacity.
    lanes: Vec<Lane<T>>,
}

impl<T> Outbox<T> {
    /// An empty one.
    #[must_use]
    #[expect(clippy::new_without_default, reason = "only generated code makes one")]
    pub const fn new() -> Self {
        Self {
            events: Vec::new(),
            lanes: Vec::new(),
        }
    }

    /// Writes to it.
    #[inline]
    pub fn writer(&mut self) -> EventWriter<'_, T> {
        EventWriter(self)
    }

    /// Gets ready for a system's run. The frame's first writer takes the channel's own buffer, to
    /// save a copy.
    #[inline]
    pub fn open(&mut self, channel: &mut Events<T>) {
        if channel.newer.events.is_empty() && self.events.is_empty() {
            mem::swap(&mut self.events, &mut channel.newer.events);
        }
    }

    /// Hands the events over to the channel, after the run.
    #[inline]
    pub fn close(&mut self, channel: &mut Events<T>) {
        if channel.newer.events.is_empty() {
            mem::swap(&mut self.events, &mut channel.newer.events);
        } else {
            channel.newer.events.append(&mut self.events);
        }
    }
}

// Without `T: Debug`, so that the state of any system can have it.
impl<T> fmt::Debug for Outbox<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Outbox")
            .field("len", &self.events.len())
            .finish_non_exhaustive()
    }
}
