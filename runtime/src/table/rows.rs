//! The rows of a table, which are built when the first is asked for.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::FromAsset;
use crate::tape::{Cursor, DataContext, Part, Tape};

/// The tapes of a table, each with how many rows it has.
type Parts = &'static [(u32, Part)];

/// `N` rows. With their number in the type, an id needs no check of bounds.
#[derive(Debug, Default)]
pub struct Rows<T, const N: usize>(spin::Once<Box<[T; N]>>);

impl<T, const N: usize> Rows<T, N> {
    /// Rows that are not built yet.
    #[must_use]
    pub const fn new() -> Self {
        Self(spin::Once::new())
    }

    /// All rows. While one thread builds them, any other waits.
    #[inline(always)]
    pub fn get<Via>(&self, parts: &'static Parts) -> &[T; N]
    where
        T: FromAsset<Via>,
    {
        match self.0.get() {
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
        self.0.call_once(|| {
            let mut rows = Vec::with_capacity(N);
            for (len, part) in *parts {
                let read = |row| Cursor::new(part, row).read(&mut DataContext(&mut ()), T::read);
                rows.extend((0..*len).map(read));
            }
            rows.try_into().unwrap_or_else(|_| Tape::mismatch())
        })
    }
}
