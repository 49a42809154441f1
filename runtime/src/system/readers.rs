//! Finding the readers of an `until_read` event, whose cursors say what it must keep.
//!
//! `schedule!` cannot see which events a system reads. Code that asks every system about every
//! event would grow with their product. So a new schedule goes through all its cursors once, and
//! notes in a table where each such event's are.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::any::{Any, TypeId};

use crate::Cursor;

/// The states of a schedule's systems.
pub trait Systems {
    /// How many there are.
    const LEN: usize;

    /// [`System::cursor`](super::System::cursor) of the system at a position in the list.
    fn cursor(&self, system: usize, reader: usize) -> Option<&dyn Any>;
}

/// The readers of a schedule's `until_read` events, by the event's position in its list. It is
/// empty if there is no such reader.
#[derive(Debug)]
pub struct Readers(Vec<Vec<ReaderId>>);

/// The arguments of [`Systems::cursor`].
#[derive(Clone, Copy, Debug)]
struct ReaderId {
    system: usize,
    reader: usize,
}

/// The readers of one event.
#[derive(Debug)]
pub struct ReadersOf<'a, S> {
    table: &'a Readers,
    event: usize,
    systems: &'a S,
}

impl Readers {
    /// Finds them. `holders` has [`Event::HOLDERS`](crate::Event::HOLDERS) of each event.
    pub fn new<S: Systems>(holders: &[Option<TypeId>], systems: &S) -> Self {
        Self::find(holders, S::LEN, &|id| systems.cursor(id.system, id.reader))
    }

    /// All schedules share this code.
    fn find<'a>(
        holders: &[Option<TypeId>],
        system_count: usize,
        cursor: &dyn Fn(ReaderId) -> Option<&'a dyn Any>,
    ) -> Self {
        let mut events = BTreeMap::new();
        for (event, holder) in holders.iter().enumerate() {
            events.extend(holder.map(|holder| (holder, event)));
        }
        let mut table = Vec::new();
        for system in 0..system_count {
            let mut id = ReaderId { system, reader: 0 };
            while let Some(cursor) = cursor(id) {
                if let Some(&event) = events.get(&cursor.type_id()) {
                    table.resize(holders.len(), Vec::new());
                    table[event].push(id);
                }
                id.reader += 1;
            }
        }
        Self(table)
    }

    /// Those of the event at a position in the list.
    #[inline]
    pub fn of<'a, S>(&'a self, event: usize, systems: &'a S) -> ReadersOf<'a, S> {
        ReadersOf {
            table: self,
            event,
            systems,
        }
    }
}

impl<'a, S: Systems> ReadersOf<'a, S> {
    /// Their cursors. `T` is the event.
    #[inline]
    pub fn cursors<T: 'static>(self) -> impl Iterator<Item = &'a Cursor<T>> {
        let ids = self.table.0.get(self.event).map_or(&[][..], Vec::as_slice);
        ids.iter()
            .filter_map(|id| self.systems.cursor(id.system, id.reader)?.downcast_ref())
    }
}
