//! The syntax errors that depend on what the parser is looking at.

use super::Parser;
use crate::format::datalist::lexer::{Token, TokenKind};
use crate::{Diagnostic, Span, SpannedStr};

pub(super) fn no_value(key: &SpannedStr) -> Diagnostic {
    let help = "write one after the `:`, indent the lines below further, or write `{}`; \
                quote text that starts with `#`";
    Diagnostic::new(key.span, format!("`{}` has no value", key.text)).help(help)
}

impl Parser<'_> {
    /// The current token should start a key. Most often it is the rest of the value before.
    pub(super) fn not_a_key(&self) -> Diagnostic {
        let help = match self.token.kind {
            TokenKind::Colon => "put text that holds `:` in quotes",
            TokenKind::String if self.peek().kind == TokenKind::Colon => "a key has no quotes",
            TokenKind::Atom if self.text_since(self.previous) == b"," => {
                "a key takes one value: write a decimal with a point, and a list in `{}`"
            }
            _ if self.has_line_break_since(self.previous) => "write `key: value`",
            _ => "a key takes one value: put a list in `{}`, and text with spaces in quotes",
        };
        self.unexpected("a key and `:`").help(help)
    }

    /// The text between an earlier token and the current one.
    fn text_since(&self, earlier: Span) -> &[u8] {
        &self.bytes[earlier.end as usize..self.token.span.start as usize]
    }

    pub(super) fn has_line_break_since(&self, earlier: Span) -> bool {
        self.text_since(earlier)
            .iter()
            .any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    pub(super) fn bad_indent(&self) -> Diagnostic {
        Diagnostic::new(self.peek().span, "this line's indent matches no open block")
            .help("line it up with the entries that it belongs with; a tab counts as 4 spaces")
    }

    /// The current token is not what is `expected`. One without text is shown at the token before.
    pub(super) fn unexpected(&self, expected: &str) -> Diagnostic {
        let Token { kind, span } = self.token;
        match kind {
            TokenKind::UnclosedString => Diagnostic::new(span, "this string is never closed")
                .help("end it with its quote, on the same line"),
            TokenKind::End => Diagnostic::new(
                self.previous,
                format!("expected {expected} after this, found the end of the file"),
            ),
            TokenKind::Indent(_) => Diagnostic::new(
                self.previous,
                format!("expected {expected} after this, found the end of the line"),
            ),
            _ => Diagnostic::new(
                span,
                format!(
                    "expected {expected}, found `{}`",
                    String::from_utf8_lossy(&self.bytes[span.range()])
                ),
            ),
        }
    }
}
