//! The values that start within a line: scalars, references, brackets and converters.
//!
//! `{..}` is a table, in which line breaks and indents mean nothing. `[path x]` is a converter
//! applied to such a table, and `$path x` is short for it.

use super::{Dialect, MinIndent, Parsed, Parser};
use crate::format::datalist::lexer::TokenKind;
use crate::format::datalist::references::close_map;
use crate::format::datalist::scalar;
use crate::value::{Entry, Kind};
use crate::{Diagnostic, Value};

impl Parser<'_> {
    /// Parses one value that starts at the current token.
    pub(super) fn inline(&mut self, min_indent: MinIndent) -> Parsed {
        let span = self.token.span;
        let kind = match self.token.kind {
            TokenKind::Atom => {
                self.check_lookalikes();
                let word = &self.bytes[span.range()];
                let kind = scalar::atom(word, span);
                if kind.is_err()
                    && self.dialect == Dialect::Asset
                    && let Some(integer) = scalar::wide_integer(word, span)
                {
                    self.advance();
                    return Ok(integer);
                }
                kind
            }
            TokenKind::String => scalar::string(&self.bytes[span.range()], span),
            TokenKind::Reference(label) => Ok(self.links.refer(label, span)),
            TokenKind::OpenBrace => {
                return self.nested(|parser| parser.brackets(TokenKind::CloseBrace));
            }
            TokenKind::OpenBracket => {
                return self
                    .nested(|parser| parser.brackets(TokenKind::CloseBracket))
                    .map(convert);
            }
            TokenKind::Dollar => {
                return self
                    .nested(|parser| parser.converter(min_indent))
                    .map(convert);
            }
            TokenKind::Colon => {
                return Err(self.unexpected("a value").help(
                    "a table has keys throughout or not at all, and a key is one unquoted word",
                ));
            }
            _ => return Err(self.unexpected("a value")),
        };
        self.advance();
        let kind = kind.unwrap_or_else(|error| {
            self.diagnostics.push(error);
            Kind::Invalid
        });
        Ok(kind.at(span))
    }

    /// Parses `$name argument` as the list of those two.
    fn converter(&mut self, min_indent: MinIndent) -> Parsed<Kind> {
        let dollar = self.advance().span;
        if self.token.kind != TokenKind::Atom {
            return Err(self
                .unexpected("a converter's name after `$`")
                .help("put text that holds `$` in quotes"));
        }
        let name = self.name()?;
        let argument = match self.token.kind {
            TokenKind::Indent(level) if min_indent.is_some_and(|least| level >= least) => {
                self.block(level)?
            }
            TokenKind::Indent(_) | TokenKind::End => {
                let error = Diagnostic::new(
                    dollar.to(name.span),
                    format!("`${}` has no argument", name.text),
                );
                return Err(error.help("write one after it, on the same line"));
            }
            _ => self.inline(min_indent.map(|least| least + 1))?,
        };
        Ok(Kind::list(vec![
            Kind::Text(name.text).at(name.span),
            argument,
        ]))
    }

    /// Parses from an opening bracket to its `close`.
    fn brackets(&mut self, close: TokenKind) -> Parsed<Kind> {
        let open = self.advance().span;
        self.bracket_content(close).map_err(|error| {
            // Past the bracket's own line, the likely cause is that it was never closed.
            if self.has_line_break_since(open) && error.related.is_none() {
                error.related(open, "this bracket is still open")
            } else {
                error
            }
        })
    }

    /// The first entry decides whether the table has keys.
    fn bracket_content(&mut self, close: TokenKind) -> Parsed<Kind> {
        let mut items = Vec::new();
        let mut entries = Vec::new();
        self.skip_indents();
        let is_map = self.at_key();
        while self.token.kind != close {
            if matches!(
                self.token.kind,
                TokenKind::End
                    | TokenKind::Dashes
                    | TokenKind::CloseBrace
                    | TokenKind::CloseBracket
            ) {
                let expected = if close == TokenKind::CloseBrace {
                    "`}`"
                } else {
                    "`]`"
                };
                return Err(self.unexpected(expected));
            }
            if is_map {
                let key = self.key()?;
                let value = self.labelled(|parser| {
                    parser.skip_indents();
                    parser.inline(None)
                })?;
                entries.push(Entry { key, value });
            } else {
                items.push(self.inline(None)?);
            }
            self.skip_indents();
        }
        self.advance();
        Ok(if is_map {
            close_map(entries, self.diagnostics)
        } else {
            Kind::list(items)
        })
    }
}

/// Marks a table as the call of a converter.
fn convert(table: Value) -> Value {
    let span = table.span;
    Kind::Convert(table.into()).at(span)
}
