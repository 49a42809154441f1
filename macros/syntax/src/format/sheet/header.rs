//! A sheet's header as a tree of keys, and each row as a table of those.

use std::collections::HashMap;
use std::sync::Arc;

use super::grid::{Cell, Row};
use crate::value::{Entry, Kind};
use crate::{Columns, Diagnostic, Span, SpannedStr, Value, limits};

/// The header of a sheet, or its columns that start with one name, such as `stats.`.
pub(super) struct Header {
    pub span: Span,
    keys: Arc<[SpannedStr]>,
    /// What is under each key.
    members: Vec<Member>,
    /// Whether each column of the sheet has a header. Only the whole header has this.
    is_named: Vec<bool>,
}

enum Member {
    Column(usize),
    Group(Header),
}

/// A column, and those parts of its header that are still to be nested.
struct Column<'a> {
    position: usize,
    parts: &'a [SpannedStr],
}

impl Header {
    pub fn read(row: &Row) -> Result<Self, Diagnostic> {
        let named = row
            .cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| cell.is_filled());
        let split = named.map(|(position, cell)| Ok((position, parts(cell)?)));
        let split = split.collect::<Result<Vec<_>, _>>()?;
        let columns = split.iter().map(|(position, parts)| Column {
            position: *position,
            parts,
        });
        Ok(Self {
            span: row.span,
            is_named: row.cells.iter().map(Cell::is_filled).collect(),
            ..Self::group(columns.collect())?
        })
    }

    /// There is at least one column, and each has a part.
    fn group(columns: Vec<Column<'_>>) -> Result<Self, Diagnostic> {
        let span = columns[0].parts[0].span;
        let mut positions = HashMap::new();
        let mut namesakes: Vec<Vec<Column<'_>>> = Vec::new();
        for column in columns {
            let key = Columns::key(&column.parts[0].text);
            let position = *positions.entry(key).or_insert(namesakes.len());
            namesakes.resize_with(namesakes.len().max(position + 1), Vec::new);
            namesakes[position].push(column);
        }
        Ok(Self {
            span,
            keys: namesakes
                .iter()
                .map(|columns| columns[0].parts[0].clone())
                .collect(),
            members: namesakes
                .into_iter()
                .map(Member::new)
                .collect::<Result<_, _>>()?,
            is_named: Vec::new(),
        })
    }

    /// The first cell of a row that has something in it, and no header above it.
    pub fn stray_cell<'a>(&self, row: &'a Row) -> Option<&'a Cell> {
        let is_named = self.is_named.iter().chain(std::iter::repeat(&false));
        let mut cells = row.cells.iter().zip(is_named);
        cells.find_map(|(cell, is_named)| (cell.is_filled() && !is_named).then_some(cell))
    }

    /// The table of a row's cells that are not empty.
    pub fn table(&self, row: &Row, value: &impl Fn(&Cell) -> Value) -> Value {
        let entries = self
            .keys
            .iter()
            .zip(&self.members)
            .filter_map(|(key, member)| {
                let value = match member {
                    Member::Column(at) => {
                        value(row.cells.get(*at).filter(|cell| cell.is_filled())?)
                    }
                    Member::Group(group) => Some(group.table(row, value))
                        .filter(|table| matches!(table.kind, Kind::Map(_)))?,
                };
                Some(Entry {
                    key: key.clone(),
                    value,
                })
            });
        let mut table = Kind::map(entries.collect()).at(row.span);
        table.spelling_mut().headers = Some(self.keys.clone());
        table
    }
}

impl Member {
    /// What these columns are, whose next parts are one key.
    fn new(columns: Vec<Column<'_>>) -> Result<Self, Diagnostic> {
        if columns.iter().all(|column| column.parts.len() > 1) {
            let inner = columns.into_iter().map(|column| Column {
                parts: &column.parts[1..],
                ..column
            });
            return Header::group(inner.collect()).map(Self::Group);
        }
        let [first, second, ..] = &columns[..] else {
            return Ok(Self::Column(columns[0].position));
        };
        let key = &second.parts[0];
        let error = Diagnostic::new(key.span, format!("two columns are `{}`", key.text));
        Err(error
            .related(first.parts[0].span, "first here")
            .help("rename one, or remove it"))
    }
}

/// The keys that a header leads through.
fn parts(cell: &Cell) -> Result<Vec<SpannedStr>, Diagnostic> {
    let whole = SpannedStr {
        text: cell.text.clone(),
        span: cell.span,
    };
    let parts: Vec<SpannedStr> = whole.split('.').iter().map(SpannedStr::trim).collect();
    if parts.len() > limits::VALUE_DEPTH {
        let limit = limits::VALUE_DEPTH;
        let message = format!("this header nests deeper than the limit of {limit} levels");
        return Err(Diagnostic::new(cell.span, message));
    }
    // The point of `No.` nests nothing.
    let is_nested = parts.iter().all(|part| !part.text.is_empty());
    Ok(if is_nested { parts } else { vec![whole] })
}
