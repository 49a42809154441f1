//! Lays out mistakes as rustc lays out its own, for a `const` panic to print.

pub(crate) mod text;
mod wording;

use text::Text;

use crate::mistake::{Mistake, Mistakes};
use crate::syntax::Syntax;

/// An asset that mistakes may point into.
pub struct File<'a> {
    /// Its path, as messages show it.
    pub path: &'a str,
    /// Its content.
    pub bytes: &'a [u8],
    /// Where each line starts, as little-endian `u32`s. Counting lines is slow in const code.
    pub line_starts: &'a [u8],
    /// Its format.
    pub syntax: Syntax,
}

/// How much of a long line is shown on each side of the mistake, in bytes.
const CONTEXT: usize = 80;

/// The whole error message of one macro call.
pub struct Report(Text);

impl Report {
    /// Words the mistakes of all the parts of the asset or the folder at `path`.
    pub const fn new(path: &str, mut parts: &[&Mistakes], files: &[File<'_>]) -> Self {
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
        while let [Some(mistake), rest @ ..] = list {
            write_mistake(&mut text, mistake, &files[mistake.place.file as usize]);
            list = rest;
        }
        text.put("\n");
        Self(text)
    }

    /// Whether there is anything to report.
    pub const fn is_due(mut parts: &[&Mistakes]) -> bool {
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

const fn write_mistake(text: &mut Text, mistake: &Mistake, file: &File<'_>) {
    let at = mistake.place.start as usize;
    let line = Line::around(file, at);
    let end = if (mistake.place.end as usize) < line.shown_end {
        mistake.place.end as usize
    } else {
        line.shown_end
    };
    let written = slice(file.bytes, at, end);
    let gutter = line.number.ilog10() as usize + 1;

    text.put("\n\nerror: ");
    wording::title(text, &mistake.problem, written);
    text.put("\n")
        .repeat(" ", gutter)
        .put("--> ")
        .put(file.path);
    text.put(":")
        .int(line.number as i128)
        .put(":")
        .int(line.column as i128);
    text.put("\n")
        .repeat(" ", gutter)
        .put(" |\n")
        .int(line.number as i128)
        .put(" | ");

    let cut = if line.is_cut { "..." } else { "" };
    text.put(cut)
        .source(slice(file.bytes, line.shown_start, line.shown_end));
    text.put("\n").repeat(" ", gutter).put(" | ");
    text.repeat(
        " ",
        cut.len() + text::width(slice(file.bytes, line.shown_start, at)),
    );
    let carets = text::width(written);
    text.repeat("^", if carets == 0 { 1 } else { carets })
        .put(" ");
    wording::help(text, &mistake.problem, written, file.syntax);
}

/// The line that holds a byte, and the stretch of it to show.
struct Line {
    number: usize,
    column: usize,
    shown_start: usize,
    shown_end: usize,
    is_cut: bool,
}

impl Line {
    const fn around(file: &File<'_>, at: usize) -> Self {
        let (starts, _) = file.line_starts.as_chunks();
        let (mut low, mut high) = (0, starts.len());
        while high - low > 1 {
            let middle = low.midpoint(high);
            if u32::from_le_bytes(starts[middle]) as usize <= at {
                low = middle
            } else {
                high = middle
            }
        }
        let start = u32::from_le_bytes(starts[low]) as usize;

        let bytes = file.bytes;
        let mut column = 1;
        let mut before = slice(bytes, start, at);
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
        let mut shown_end = at;
        while shown_end < bytes.len()
            && !matches!(bytes[shown_end], b'\n' | b'\r')
            && (shown_end < at + 2 * CONTEXT || is_inside_char(bytes[shown_end]))
        {
            shown_end += 1;
        }
        Self {
            number: low + 1,
            column,
            shown_start,
            shown_end,
            is_cut: shown_start > start,
        }
    }
}

const fn is_inside_char(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

const fn slice(bytes: &[u8], start: usize, end: usize) -> &[u8] {
    bytes.split_at(end).0.split_at(start).1
}
