//! Mistakes as text.
//!
//! Inside rustc, the only way to say anything is to panic, once. So a [`Report`] holds all the
//! mistakes of a macro call, laid out as rustc lays out its own. A program that runs the checker
//! natively takes the same words one mistake at a time, from [`word`].

pub(crate) mod text;
mod wording;

use alloc::string::String;

use text::Text;

use crate::mistake::{Mistake, Mistakes};
use crate::node::Place;
use crate::notation::Notation;

/// An asset that mistakes may point into.
pub struct File<'a> {
    /// Its path, as messages show it.
    pub path: &'a str,
    /// Its content.
    pub bytes: &'a [u8],
    /// Where each line starts, as little-endian `u32`s. Counting lines is slow in const code.
    pub line_starts: &'a [u8],
    /// Pairs of such words, for bytes along each long line: the byte, and its column. Counting
    /// characters is slow too.
    pub columns: &'a [u8],
    /// In a sheet, three such words for each cell: its start, its end and its column.
    pub cells: &'a [u8],
    /// In a sheet, the header of each column.
    pub headers: &'a [&'a str],
    /// How its format spells examples, as [`Notation::pack`] gives it.
    pub notation: &'a str,
}

/// How much of a long line is shown on each side of the mistake, in bytes.
const CONTEXT: usize = 80;

/// The whole error message of one macro call.
pub struct Report(Text);

impl Report {
    /// Words the mistakes of all the parts of the asset or the folder at `path`.
    pub const fn new(path: &str, mut parts: &[&Mistakes<'_>], files: &[File<'_>]) -> Self {
        let mut mistakes = Mistakes::NONE;
        while let [part, rest @ ..] = parts {
            mistakes.merge(part);
            parts = rest;
        }

        let mut text = Text::new();
        if mistakes.overflowed {
            text.put("more than ");
        }
        text.int(mistakes.len as i128)
            .put(if mistakes.len == 1 {
                " mistake in "
            } else {
                " mistakes in "
            })
            .put(path);
        let mut list = mistakes.list.as_slice();
        let mut last_file = None;
        let mut notation = Notation::JSON;
        while let [Some(mistake), rest @ ..] = list {
            let file = &files[mistake.place.file as usize];
            if !matches!(last_file, Some(same) if same == mistake.place.file) {
                last_file = Some(mistake.place.file);
                notation = Notation::unpack(file.notation);
            }
            write_mistake(&mut text, mistake, file, &notation);
            list = rest;
        }
        text.put("\n");
        Self(text)
    }

    /// Whether there is anything to report.
    pub const fn is_due(mut parts: &[&Mistakes<'_>]) -> bool {
        while let [Mistakes { len: 0, .. }, rest @ ..] = parts {
            parts = rest;
        }
        !parts.is_empty()
    }

    /// The message.
    pub const fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

/// One mistake in words.
pub struct Worded<'t> {
    /// What is wrong.
    pub message: String,
    /// What would be right.
    pub help: String,
    /// The name of the lint that waives it, or nothing.
    pub lint: &'t str,
}

/// Words a mistake in a file that has this content and notation.
pub fn word<'t>(mistake: &Mistake<'t>, file: &[u8], notation: &Notation<'_>) -> Worded<'t> {
    let Mistake { place, problem } = mistake;
    let written = first_line(slice(file, place.start as usize, place.end as usize));
    let mut message = Text::new();
    wording::title(&mut message, problem, written, notation);
    let mut help = Text::new();
    wording::help(&mut help, problem, written, notation);
    Worded {
        message: message.as_str().into(),
        help: help.as_str().into(),
        lint: problem.lint(),
    }
}

/// Writes the title, the place, the line, and the carets with the help.
const fn write_mistake(
    text: &mut Text,
    mistake: &Mistake<'_>,
    file: &File<'_>,
    notation: &Notation<'_>,
) {
    let at = mistake.place.start as usize;
    let line = Line::around(file, at);
    let written = first_line(slice(file.bytes, at, mistake.place.end as usize));
    let gutter = line.number.ilog10() as usize + 1;

    text.put("\n\nerror: ");
    wording::title(text, &mistake.problem, written, notation);
    if let Some(header) = header_of(file, mistake.place) {
        text.put(IN_COLUMN).name(header);
    }
    if !mistake.problem.lint().is_empty() {
        text.put(" [").put(mistake.problem.lint()).put("]");
    }
    text.put("\n")
        .repeat(b' ', gutter)
        .put("--> ")
        .put(file.path);
    text.put(":")
        .int(line.number as i128)
        .put(":")
        .int(line.column as i128);
    text.put("\n")
        .repeat(b' ', gutter)
        .put(" |\n")
        .int(line.number as i128)
        .put(" | ");

    let cut = if line.is_cut { "..." } else { "" };
    text.put(cut)
        .source(slice(file.bytes, line.shown_start, line.shown_end));
    text.put("\n").repeat(b' ', gutter).put(" | ");
    text.repeat(
        b' ',
        cut.len() + text::width(slice(file.bytes, line.shown_start, at)),
    );
    let carets = text::width(written);
    text.repeat(b'^', if carets == 0 { 1 } else { carets })
        .put(" ");
    wording::help(text, &mistake.problem, written, notation);
}

/// What comes between a title and the header of its cell's column.
pub const IN_COLUMN: &str = ", in the column ";

/// The header above the cell that holds all of `place`.
const fn header_of<'a>(file: &File<'a>, place: Place) -> Option<&'a str> {
    let (cells, _) = file.cells.as_chunks();
    match count_up_to(place.start as usize, cells, 3).checked_sub(1) {
        Some(cell) if place.end <= u32::from_le_bytes(cells[3 * cell + 1]) => {
            Some(file.headers[u32::from_le_bytes(cells[3 * cell + 2]) as usize])
        }
        _ => None,
    }
}

/// The line that holds a byte, and the stretch of it to show.
struct Line {
    /// Counted from 1.
    number: usize,
    /// That of the byte, in characters and counted from 1.
    column: usize,
    shown_start: usize,
    shown_end: usize,
    /// Whether the start of the line is left out.
    is_cut: bool,
}

impl Line {
    const fn around(file: &File<'_>, at: usize) -> Self {
        let (starts, _) = file.line_starts.as_chunks();
        let number = match count_up_to(at, starts, 1) {
            0 => 1,
            number => number,
        };
        let start = u32::from_le_bytes(starts[number - 1]) as usize;

        let mut from = start;
        let mut column = 1;
        let (columns, _) = file.columns.as_chunks();
        if let Some(known) = count_up_to(at, columns, 2).checked_sub(1)
            && u32::from_le_bytes(columns[2 * known]) as usize > start
        {
            from = u32::from_le_bytes(columns[2 * known]) as usize;
            column = u32::from_le_bytes(columns[2 * known + 1]) as usize;
        }
        let bytes = file.bytes;
        let mut before = slice(bytes, from, at);
        while let [byte, rest @ ..] = before {
            column += (*byte & 0xc0 != 0x80) as usize;
            before = rest;
        }
        let mut shown_start = if at - start > CONTEXT {
            at - CONTEXT
        } else {
            start
        };
        while shown_start < at && is_inside_char(bytes[shown_start]) {
            shown_start += 1;
        }
        let shown_end = at + first_line(bytes.split_at(at).1).len();
        Self {
            number,
            column,
            shown_start,
            shown_end,
            is_cut: shown_start > start,
        }
    }
}

/// How many of these sorted rows, of `width` words each, start with a word up to `at`.
const fn count_up_to(at: usize, rows: &[[u8; 4]], width: usize) -> usize {
    let mut low = 0;
    let mut high = rows.len() / width;
    while low < high {
        let middle = low + (high - low) / 2;
        if u32::from_le_bytes(rows[middle * width]) as usize <= at {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

/// The start of `bytes`, up to the end of its line or of what a message has room for.
const fn first_line(bytes: &[u8]) -> &[u8] {
    let mut len = 0;
    let mut rest = bytes;
    while let [byte, after @ ..] = rest
        && !matches!(*byte, b'\n' | b'\r')
        && (len < 2 * CONTEXT || is_inside_char(*byte))
    {
        len += 1;
        rest = after;
    }
    bytes.split_at(len).0
}

/// Whether a byte of UTF-8 continues a character.
const fn is_inside_char(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

const fn slice(bytes: &[u8], start: usize, end: usize) -> &[u8] {
    bytes.split_at(end).0.split_at(start).1
}
