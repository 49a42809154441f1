//! What a parser is given.

use std::ops::Range;

use crate::{Diagnostic, FileId, Span};

/// The content of one file, and what it takes to make spans in it.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// The file.
    pub file: FileId,
    /// All of its bytes, which spans index.
    pub bytes: &'a [u8],
    /// Where the text starts: after a byte-order mark, or the header of a binary file.
    pub start: usize,
}

impl<'a> Input<'a> {
    /// The text, for a format that must be UTF-8.
    ///
    /// # Errors
    /// At the first byte that is not UTF-8.
    pub fn text(self) -> Result<&'a str, Diagnostic> {
        str::from_utf8(&self.bytes[self.start..]).map_err(|error| {
            let at = error.valid_up_to();
            Diagnostic::new(self.span(at..at + 1), "this byte is not UTF-8")
                .help("save the file as UTF-8")
        })
    }

    /// The span of a range of [`Input::text`].
    pub fn span(self, range: Range<usize>) -> Span {
        Span::new(self.file, self.start + range.start..self.start + range.end)
    }

    /// The bytes of a span in this file.
    pub fn slice(self, span: Span) -> &'a [u8] {
        &self.bytes[span.range()]
    }
}
