//! Places in files.

use std::ops::Range;

/// Names a file among the [`Sources`](crate::Sources) of one macro call, by its position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// A range of bytes in a file.
///
/// Values travel far from their text: a nested prefab is copied into another, and an override
/// merges tables of two files. So each value carries its own file, and a mistake that is found at
/// any later stage can still point at what the author wrote. Lines and columns are worked out only
/// when a message is shown.
///
/// Spans sort by file and then by position, which is the order in which messages appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The first byte, counted from the start of the file, byte-order mark included.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// These bytes of `file`.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self {
            file,
            start: narrow(range.start),
            end: narrow(range.end),
        }
    }

    /// The bytes, as indices.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    #[must_use]
    pub fn to(self, last: Self) -> Self {
        Self {
            end: last.end,
            ..self
        }
    }

    /// The empty span at the start of this one.
    #[must_use]
    pub fn shrink_to_start(self) -> Self {
        Self {
            end: self.start,
            ..self
        }
    }
}

/// Narrows an offset or a count that the [`limits`](crate::limits) keep far below 2³².
#[expect(clippy::cast_possible_truncation)]
pub fn narrow(value: usize) -> u32 {
    value as u32
}
