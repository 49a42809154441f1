//! Sheets, as Excel and LibreOffice save them: a list with a table for each row.
//!
//! | step | module |
//! |---|---|
//! | text to rows of cells, by the separator that the file uses | `grid` |
//! | the header to keys, which `stats.speed` nests | `header` |
//! | a cell to all that its field's type may make of it | `cell` |

mod cell;
mod grid;
mod header;

use cell::Numbers;
use grid::{Cell, Grid};
use header::Header;

use super::Format;
use crate::census::Separators;
use crate::value::Kind;
use crate::{Columns, Diagnostic, Diagnostics, Input, Notation, Value, converter};

/// The row of sheets in the table of formats.
pub static FORMAT: Format = Format {
    name: "csv",
    missing_feature: None,
    extensions: &["csv", "tsv"],
    parse,
    separators: Separators::Commas,
    notation: Notation {
        table_noun: "a group of columns",
        map_noun: "a group of columns",
        grouping_help: "this may have a thousands separator; write the number without one, \
                        and a fraction with another number of digits than three",
        ..Notation::JSON
    },
    entries: None,
    transcode,
    columns,
    likely_cause: |_| None,
};

/// Excel's "Unicode text" is UTF-16, which its byte-order mark tells.
fn transcode(bytes: &[u8]) -> Option<Vec<u8>> {
    let (text, encoding, _) = encoding_rs::UTF_8.decode(bytes);
    (encoding != encoding_rs::UTF_8).then(|| text.into_owned().into_bytes())
}

fn parse(input: Input<'_>, diagnostics: &mut Diagnostics) -> Result<Value, Diagnostic> {
    let grid = Grid::read(input)?;
    let Some((header, rows)) = grid.rows.split_first() else {
        return Ok(Kind::list(Vec::new()).at(input.span(0..0)));
    };
    let header = Header::read(header)?;
    let numbers = Numbers::of(&grid);
    let rows = rows.iter().map(|row| {
        if let Some(stray) = header.stray_cell(row) {
            diagnostics.push(stray_error(stray));
            return Kind::Invalid.at(row.span);
        }
        header.table(row, &|cell| cell::value(cell, numbers))
    });
    let document = Kind::list(rows.collect()).at(header.span);
    Ok(converter::find_in_strings(document, diagnostics))
}

fn stray_error(cell: &Cell) -> Diagnostic {
    let help = "give the column one, or put a cell in quotes if it holds the separator";
    Diagnostic::new(cell.span, "this cell's column has no header")
        .help(help)
        .local()
}

fn columns(input: Input<'_>) -> Columns {
    let rows = Grid::read(input).map(|grid| grid.rows).unwrap_or_default();
    let Some((header, rows)) = rows.split_first() else {
        return Columns::default();
    };
    let is_named = |column: usize| header.cells.get(column).is_some_and(Cell::is_filled);
    let cells = rows.iter().flat_map(|row| row.cells.iter().enumerate());
    let cells = cells.filter(|&(column, cell)| cell.is_filled() && is_named(column));
    Columns {
        headers: header
            .cells
            .iter()
            .map(|cell| cell.text.to_string())
            .collect(),
        cells: cells.map(|(column, cell)| (cell.span, column)).collect(),
    }
}
