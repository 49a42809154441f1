//! Text that knows its place, even after it is cut into pieces.

use std::ops::Range;
use std::sync::Arc;

use crate::Span;

/// A key, a name or a string, and where it is written.
#[derive(Clone, Debug)]
pub struct SpannedStr {
    /// The text, without quotes and with its escapes decoded.
    pub text: Arc<str>,
    /// Where it is written, with any quotes.
    pub span: Span,
}

impl SpannedStr {
    /// Some bytes of the text.
    ///
    /// They get a place of their own if the text is written as it reads, bare or in one pair of
    /// quotes. Escapes shift the bytes, so then the piece keeps the place of the whole.
    #[must_use]
    pub fn slice(&self, range: Range<usize>) -> Self {
        let span = match self.span.range().len().checked_sub(self.text.len()) {
            Some(quotes @ (0 | 2)) => {
                let start = self.span.range().start + quotes / 2;
                Span::new(self.span.file, start + range.start..start + range.end)
            }
            _ => self.span,
        };
        Self {
            text: self.text[range].into(),
            span,
        }
    }

    /// A piece that was cut from this very text, as [`slice`](Self::slice) gives it.
    #[must_use]
    pub fn part(&self, piece: &str) -> Self {
        let start = piece.as_ptr().addr() - self.text.as_ptr().addr();
        self.slice(start..start + piece.len())
    }

    /// The pieces between the separators.
    pub fn split(&self, separator: char) -> Vec<Self> {
        let mut pieces = Vec::new();
        let mut start = 0;
        for piece in self.text.split(separator) {
            pieces.push(self.slice(start..start + piece.len()));
            start += piece.len() + separator.len_utf8();
        }
        pieces
    }

    /// The text without white space at its ends.
    #[must_use]
    pub fn trim(&self) -> Self {
        let start = self.text.len() - self.text.trim_start().len();
        self.slice(start..start + self.text.trim().len())
    }
}
