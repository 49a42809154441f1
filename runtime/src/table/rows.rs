//! The rows of a table, which are built when the first is asked for.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::FromAsset;
use crate::tape::{Cursor, DataContext, Part, Tape};

/// The tapes of a table, each with how many rows it has.
type Parts = &'static [(u32, Part)];

/// `N` rows. With their number in the type, an id needs no check of bounds.
#[derive(Debug, Default)]
pub struct Rows<T: 'static, const N: usize> {
    compiled: spin::Once<Box<[T; N]>>,
    /// Those of the newest tapes. Older ones are leaked, as the game may still borrow them.
    #[cfg(all(feature = "__reload", debug_assertions))]
    reloaded: spin::RwLock<Option<(Parts, &'static [T; N])>>,
}

impl<T, const N: usize> Rows<T, N> {
    /// Rows that are not built yet.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            compiled: spin::Once::new(),
            #[cfg(all(feature = "__reload", debug_assertions))]
            reloaded: spin::RwLock::new(None),
        }
    }

    /// All rows. While one thread builds them, any other waits.
    #[inline(always)]
    pub fn get<Via>(&self, parts: &'static Parts) -> &[T; N]
    where
        T: FromAsset<Via>,
    {
        #[cfg(all(feature = "__reload", debug_assertions))]
        if let Some(newer) = crate::reload::replacement(parts) {
            return self.get_reloaded(newer);
        }
        match self.compiled.get() {
            Some(rows) => rows,
            None => self.build(parts),
        }
    }

    #[cold]
    #[inline(never)]
    fn build<Via>(&self, parts: &'static Parts) -> &[T; N]
    where
        T: FromAsset<Via>,
    {
        self.compiled.call_once(|| read_rows(parts))
    }

    #[cfg(all(feature = "__reload", debug_assertions))]
    fn get_reloaded<Via>(&self, parts: Parts) -> &'static [T; N]
    where
        T: FromAsset<Via>,
    {
        if let Some((known, rows)) = *self.reloaded.read()
            && core::ptr::eq(known, parts)
        {
            return rows;
        }
        let rows = &*Box::leak(read_rows(parts));
        *self.reloaded.write() = Some((parts, rows));
        rows
    }
}

#[expect(
    clippy::unnecessary_box_returns,
    reason = "a large table would not fit on the stack"
)]
fn read_rows<T: FromAsset<Via>, Via, const N: usize>(parts: Parts) -> Box<[T; N]> {
    let mut rows = Vec::with_capacity(N);
    for (len, part) in parts {
        let read = |row| Cursor::new(part, row).read(&mut DataContext(&mut ()), T::read);
        rows.extend((0..*len).map(read));
    }
    rows.try_into().unwrap_or_else(|_| Tape::mismatch())
}
