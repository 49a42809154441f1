//! Makes values of tokens, by recursive descent.
//!
//! A *block* is a table that is laid out by indentation, and its first line decides its form:
//!
//! ```text
//! items        map          sequence
//! ---          a: 1         1 2
//! a: 1         b:           {3 4}
//! --- 2          c: 2       five
//! ```
//!
//! A function's `level` is the indent of the block that it is in. A syntax error ends the top-level
//! item that holds it, or else the document. A bad scalar only makes that one value invalid.

mod errors;
mod inline;

use super::lexer::{Lexer, Token, TokenKind};
use super::lookalike;
use super::references::{Links, close_map, too_deep};
use crate::value::{Entry, Kind, SpannedStr};
use crate::{Diagnostic, Diagnostics, Input, Span, Value, limits};

/// A piece of the document, or the syntax error that stops the parser.
type Parsed<V = Value> = Result<V, Diagnostic>;

/// The least indent of a block that may be a converter's argument. In brackets, none may.
type MinIndent = Option<usize>;

/// Whose rules a document is read by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Those of Ant's parser alone.
    Ant,
    /// An asset may also have integers beyond `i64`, and is warned of lookalike characters.
    Asset,
}

/// Parses a document. Its references are placeholders, which the [`Links`] can fill in.
pub(super) fn parse(
    dialect: Dialect,
    input: Input<'_>,
    diagnostics: &mut Diagnostics,
) -> (Value, Links) {
    let mut lexer = Lexer::new(input.file, input.bytes, input.start);
    let token = lexer.next();
    let start = input.span(0..0);
    let mut parser = Parser {
        dialect,
        bytes: input.bytes,
        lexer,
        token,
        previous: start,
        depth: 0,
        links: Links::default(),
        last_lookalike: None,
        diagnostics,
    };
    let document = parser
        .document(start)
        .unwrap_or_else(|error| parser.give_up(error, start));
    (document, parser.links)
}

struct Parser<'a> {
    dialect: Dialect,
    bytes: &'a [u8],
    lexer: Lexer<'a>,
    /// The next token to consume.
    token: Token,
    /// The last token before `token` that is not an indent.
    previous: Span,
    /// How many tables are open, the document among them.
    depth: usize,
    links: Links,
    /// The last word that had a lookalike character.
    last_lookalike: Option<Span>,
    diagnostics: &'a mut Diagnostics,
}

impl Parser<'_> {
    fn document(&mut self, start: Span) -> Parsed {
        let TokenKind::Indent(level) = self.token.kind else {
            return Ok(Kind::list(Vec::new()).at(start));
        };
        let document = self.block(level)?;
        match self.token.kind {
            TokenKind::End => Ok(document),
            TokenKind::Indent(indent) if indent == level => {
                let error = Diagnostic::new(
                    self.peek().span,
                    "`---` starts an item here, but the first item has none",
                );
                Err(error.related(
                    document.span.shrink_to_start(),
                    "add a line with `---` before this",
                ))
            }
            _ => Err(self.bad_indent()),
        }
    }

    /// Parses the block that the current indent opens.
    fn block(&mut self, level: usize) -> Parsed {
        self.advance();
        self.nested(|parser| match parser.token.kind {
            TokenKind::Dashes => parser.items(level),
            _ if parser.at_key() => parser.map_block(level),
            _ => parser.sequence(level),
        })
    }

    /// Parses one table, a level deeper, and gives it its span.
    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Kind>) -> Parsed {
        let start = self.token.span;
        if self.depth > limits::SYNTAX_DEPTH {
            return Err(too_deep(start));
        }
        self.depth += 1;
        let kind = parse(self);
        self.depth -= 1;
        Ok(kind?.at(start.to(self.previous)))
    }

    /// Parses a block of `key: value`.
    fn map_block(&mut self, level: usize) -> Parsed<Kind> {
        let mut entries = Vec::new();
        loop {
            let key = self.key()?;
            let value = self.labelled(|parser| match parser.token.kind {
                TokenKind::Indent(inner) if inner > level => parser.block(inner),
                TokenKind::Indent(_) | TokenKind::End => Err(errors::no_value(&key)),
                _ => parser.inline(Some(level + 1)),
            })?;
            entries.push(Entry { key, value });
            if !self.continues(level)? {
                return Ok(close_map(entries, self.diagnostics));
            }
        }
    }

    /// Parses a block of bare values.
    fn sequence(&mut self, level: usize) -> Parsed<Kind> {
        let mut items = Vec::new();
        loop {
            items.push(self.inline(Some(level + 1))?);
            if !self.continues(level)? {
                return Ok(Kind::list(items));
            }
        }
    }

    /// After an entry of a map block or a sequence, moves to the next one if there is one.
    fn continues(&mut self, level: usize) -> Parsed<bool> {
        match self.token.kind {
            TokenKind::End => Ok(false),
            TokenKind::Indent(indent) if indent > level => Err(self.bad_indent()),
            TokenKind::Indent(indent) if indent < level || self.at_item(level) => Ok(false),
            TokenKind::Indent(_) => {
                self.advance();
                Ok(true)
            }
            _ => Ok(true),
        }
    }

    /// Parses a block whose items each start with dashes.
    fn items(&mut self, level: usize) -> Parsed<Kind> {
        let mut items = Vec::new();
        loop {
            let dashes = self.token;
            let restart = self.lexer;
            items.push(match self.item(level) {
                Ok(item) => item,
                // The document's items are independent, so one syntax error need not hide the rest.
                // The error may lie past the next item's dashes, so look for those from the start.
                Err(error) if self.depth == 1 => {
                    self.token = dashes;
                    self.lexer = restart;
                    while self.token.kind != TokenKind::End && !self.at_item(level) {
                        self.advance();
                    }
                    self.give_up(error, dashes.span)
                }
                Err(error) => return Err(error),
            });
            if !self.at_item(level) {
                return Ok(Kind::list(items));
            }
            self.advance();
        }
    }

    /// Parses dashes and what follows them. With nothing after them, the item is an empty table.
    fn item(&mut self, level: usize) -> Parsed {
        let dashes = self.advance().span;
        let item = self.labelled(|parser| match parser.token.kind {
            TokenKind::Indent(inner) if inner >= level && !parser.at_item(level) => {
                parser.block(inner)
            }
            TokenKind::Indent(_) | TokenKind::End => parser
                .nested(|_| Ok(Kind::list(Vec::new())))
                .map(|empty| empty.kind.at(dashes)),
            _ => parser.inline(Some(level)),
        })?;
        match self.token.kind {
            TokenKind::End => Ok(item),
            TokenKind::Indent(indent)
                if (indent < level && self.depth > 1) || self.at_item(level) =>
            {
                Ok(item)
            }
            TokenKind::Indent(indent) if indent == level => Err(Diagnostic::new(
                self.peek().span,
                "expected `---` to start the next item",
            )
            .help("or indent this line as the one that it belongs with")),
            TokenKind::Indent(_) => Err(self.bad_indent()),
            _ => Err(self
                .unexpected("a line break")
                .help("an item with keys or several values starts on the line after its dashes")),
        }
    }

    /// Parses a value that may have a label before it.
    fn labelled(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        let TokenKind::Label(label) = self.token.kind else {
            return parse(self);
        };
        let span = self.advance().span;
        if matches!(
            self.token.kind,
            TokenKind::Reference(_) | TokenKind::OpenBracket
        ) {
            return Err(
                Diagnostic::new(span, "a label cannot name a reference or `[...]`")
                    .help("remove the label"),
            );
        }
        let value = parse(self)?;
        self.links.define(label, span, &value, self.diagnostics);
        Ok(value)
    }

    /// Parses a key and its colon.
    fn key(&mut self) -> Parsed<SpannedStr> {
        if !self.at_key() {
            return Err(self.not_a_key());
        }
        let key = self.name()?;
        self.advance();
        Ok(key)
    }

    /// Consumes an atom as a key or as a converter's name.
    fn name(&mut self) -> Parsed<SpannedStr> {
        self.check_lookalikes();
        let span = self.advance().span;
        match str::from_utf8(&self.bytes[span.range()]) {
            Ok(text) => Ok(SpannedStr {
                text: text.into(),
                span,
            }),
            Err(_) => {
                Err(Diagnostic::new(span, "this name is not UTF-8").help("save the file as UTF-8"))
            }
        }
    }

    /// Warns of a lookalike character in the current atom. A pair of quotes is one cause, so each
    /// line gets one warning.
    fn check_lookalikes(&mut self) {
        let span = self.token.span;
        if self.dialect == Dialect::Asset
            && let Some(warning) = lookalike::check(&self.bytes[span.range()], span)
        {
            let last = self.last_lookalike.replace(span);
            if last.is_none_or(|last| self.has_line_break_since(last)) {
                self.diagnostics.push(warning);
            }
        }
    }

    /// Consumes the current token, and returns it.
    fn advance(&mut self) -> Token {
        let token = std::mem::replace(&mut self.token, self.lexer.next());
        if !matches!(token.kind, TokenKind::Indent(_)) {
            self.previous = token.span;
        }
        token
    }

    /// The token after the current one.
    fn peek(&self) -> Token {
        let mut ahead = self.lexer;
        ahead.next()
    }

    fn skip_indents(&mut self) {
        while let TokenKind::Indent(_) = self.token.kind {
            self.advance();
        }
    }

    fn at_key(&self) -> bool {
        matches!(self.token.kind, TokenKind::Atom) && matches!(self.peek().kind, TokenKind::Colon)
    }

    /// Whether the next line starts with dashes at this indent.
    fn at_item(&self, level: usize) -> bool {
        matches!(self.token.kind, TokenKind::Indent(indent) if indent == level)
            && matches!(self.peek().kind, TokenKind::Dashes)
    }

    /// Reports an error that made the parser skip text.
    fn give_up(&mut self, error: Diagnostic, span: Span) -> Value {
        self.diagnostics.push(error);
        self.links.are_complete = false;
        Kind::Invalid.at(span)
    }
}
