//! Splits a sheet into rows of cells, and finds its separator and its header.

use std::sync::Arc;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::{Diagnostic, Input, Span};

/// The separators. Of two that suit a sheet equally well, the later is taken: a comma is the
/// likeliest to be a part of a cell.
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

/// How many rows the separator is chosen by.
const SAMPLE: usize = 50;

/// A sheet from its header on, without its empty rows.
pub(super) struct Grid {
    pub separator: u8,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub span: Span,
    pub cells: Vec<Cell>,
}

/// A cell without its padding and its quotes.
pub(super) struct Cell {
    pub text: Arc<str>,
    pub span: Span,
}

impl Cell {
    pub fn is_filled(&self) -> bool {
        !self.text.is_empty()
    }
}

impl Row {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_filled()).count()
    }
}

impl Grid {
    pub fn read(input: Input<'_>) -> Result<Self, Diagnostic> {
        let text = input.text().map_err(|error| {
            error
                .help("save the sheet as \"CSV UTF-8\"; what this byte means depends on the system")
        })?;
        // Excel takes a first line `sep=;` as the separator.
        let (separator, start) = match text.as_bytes() {
            [b's', b'e', b'p', b'=', separator, b'\r' | b'\n', ..] => (*separator, "sep=;".len()),
            _ => (likeliest_separator(text, input), 0),
        };
        let rows = Rows::new(text, start, separator, input).collect::<Result<_, _>>()?;
        Ok(Self {
            separator,
            rows: without_title(rows),
        })
    }
}

/// The separator under which the most rows are as long as the header.
fn likeliest_separator(text: &str, input: Input<'_>) -> u8 {
    let score = |separator| {
        let sample = Rows::new(text, 0, separator, input).take(SAMPLE);
        let rows = without_title(sample.map_while(Result::ok).collect());
        let header = rows.first().filter(|header| header.filled() > 1)?;
        let alike = rows
            .iter()
            .filter(|row| row.cells.len() == header.cells.len());
        Some((alike.count(), header.filled()))
    };
    let scores = SEPARATORS
        .into_iter()
        .filter_map(|it| Some((it, score(it)?)));
    scores
        .max_by_key(|&(_, score)| score)
        .map_or(b',', |(separator, _)| separator)
}

/// Drops the rows above the header: those with one cell, or at most half as many as the next row.
fn without_title(mut rows: Vec<Row>) -> Vec<Row> {
    let wide = rows.iter().enumerate().filter(|(_, row)| row.filled() > 1);
    let mut wide = wide.peekable();
    let mut header = 0;
    while let Some((position, row)) = wide.next() {
        header = position;
        let is_wider = |(_, next): &(usize, &Row)| {
            // A header has no numbers, which tells it from a row that has too many cells.
            let is_number = |cell: &Cell| cell.text.starts_with(|char: char| char.is_ascii_digit());
            2 * row.filled() <= next.filled() && !next.cells.iter().any(is_number)
        };
        if !wide.peek().is_some_and(is_wider) {
            break;
        }
    }
    rows.split_off(header)
}

/// The rows that are not empty.
struct Rows<'a> {
    text: &'a str,
    /// How much of it has been read.
    at: usize,
    separator: char,
    input: Input<'a>,
    reader: csv_core::Reader,
    /// The content of the cell being read.
    buffer: Vec<u8>,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, at: usize, separator: u8, input: Input<'a>) -> Self {
        Self {
            text,
            at,
            separator: separator.into(),
            input,
            reader: ReaderBuilder::new().delimiter(separator).build(),
            buffer: vec![0; text.len() + 1],
        }
    }

    fn skip(&mut self, is_skipped: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.text[self.at..].trim_start_matches(is_skipped).len();
    }

    fn row(&mut self) -> Result<Row, Diagnostic> {
        let mut cells = Vec::new();
        loop {
            let (cell, is_last) = self.cell()?;
            cells.push(cell);
            if is_last {
                let span = cells[0].span.to(cells[cells.len() - 1].span);
                return Ok(Row { span, cells });
            }
        }
    }

    /// The next cell, and whether it ends its row.
    fn cell(&mut self) -> Result<(Cell, bool), Diagnostic> {
        // The reader would take a quote after padding for a part of the text.
        let separator = self.separator;
        self.skip(|char| matches!(char, ' ' | '\t') && char != separator);
        let start = self.at;
        let mut len = 0;
        let is_last = loop {
            let rest = &self.text.as_bytes()[self.at..];
            let (result, read, written) = self.reader.read_field(rest, &mut self.buffer[len..]);
            self.at += read;
            len += written;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { record_end } => break record_end,
                ReadFieldResult::End | ReadFieldResult::OutputFull => break true,
            }
        };

        let written = self.text[start..self.at - usize::from(!is_last)].trim_end();
        let inside = match written.strip_prefix('"') {
            None => written,
            Some(rest) => rest
                .strip_suffix('"')
                .ok_or_else(|| self.open_quote(start))?,
        };
        let end = start + written.len() - usize::from(written != inside);
        let padding = inside.len() - inside.trim_start().len();
        let first = end - inside.len() + padding;
        let text = String::from_utf8_lossy(&self.buffer[..len]);
        let cell = Cell {
            text: text.trim().replace("\r\n", "\n").into(),
            span: self.input.span(first..first + inside.trim().len()),
        };
        Ok((cell, is_last))
    }

    fn open_quote(&self, at: usize) -> Diagnostic {
        let message = "this cell starts with a quote, and does not end with one";
        let help = "put all of it in quotes, and double each quote inside";
        Diagnostic::new(self.input.span(at..at + 1), message).help(help)
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let separator = self.separator;
            self.skip(|char| matches!(char, '\r' | '\n' | ' ' | '\t') && char != separator);
            if self.at == self.text.len() {
                return None;
            }
            match self.row() {
                Ok(row) if row.filled() == 0 => {}
                row => return Some(row),
            }
        }
    }
}
