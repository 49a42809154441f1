//! Which column of a sheet a place is in, so that a message can name it.

use prebake_check::name::{hash, snake_hash};

use crate::{Span, narrow};

/// The headers of a sheet, and the cells below them. Any other file has none.
#[derive(Debug, Default)]
pub struct Columns {
    /// From left to right.
    pub headers: Vec<String>,
    /// The place of each cell, in file order, and the position of its header.
    pub(crate) cells: Vec<(Span, usize)>,
}

impl Columns {
    /// The header above the cell that holds all of `span`.
    pub(crate) fn header_of(&self, span: Span) -> Option<&str> {
        let after = self
            .cells
            .partition_point(|(cell, _)| cell.start <= span.start);
        let &(cell, column) = self.cells[..after].last()?;
        (span.end <= cell.end).then(|| &*self.headers[column])
    }

    /// The start, the end and the column of each cell, as the const checker takes them.
    pub fn cell_bytes(&self) -> Vec<u8> {
        let cells = self.cells.iter();
        let words = cells.map(|&(cell, column)| [cell.start, cell.end, narrow(column)]);
        let bytes: Vec<_> = words.map(|words| words.map(u32::to_le_bytes)).collect();
        bytes.into_flattened().into_flattened()
    }

    /// The hash of the key that a header stands for. One that is written as a title, like
    /// `Max Health` or `PRICE`, means that name in `snake_case`.
    pub fn key(header: &str) -> u64 {
        if !header.starts_with(char::is_uppercase) && !header.contains(' ') {
            return hash(header);
        }
        let lower = |char: char| char.to_lowercase().next().filter(|_| !char.is_ascii());
        let header: String = header
            .chars()
            .map(|char| lower(char).unwrap_or(char))
            .collect();
        snake_hash(&header)
    }
}
