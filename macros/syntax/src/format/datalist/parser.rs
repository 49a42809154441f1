//! Tokens to values.

use super::lexer::{Kind as T, Lexer, Token};
use super::references::{Links, close_map, too_deep};
use super::scalar;
use crate::value::{Entry, Kind, SpannedStr};
use crate::{Diagnostic, Diagnostics, Input, Span, Value, limits};

type Parsed<V = Value> = Result<V, Diagnostic>;

/// The least indent of a block that may be a converter's argument. In brackets, none may.
type BlockFrom = Option<usize>;

pub(super) fn parse(input: Input<'_>, diagnostics: &mut Diagnostics) -> (Value, Links) {
    let mut lexer = Lexer::new(input.file, input.bytes, input.start);
    let token = lexer.next();
    let start = input.span(0..0);
    let mut parser = Parser {
        bytes: input.bytes,
        lexer,
        token,
        previous: start,
        depth: 0,
        links: Links::default(),
        diagnostics,
    };
    let document = parser
        .document(start)
        .unwrap_or_else(|error| parser.give_up(error, start));
    (document, parser.links)
}

struct Parser<'a> {
    bytes: &'a [u8],
    lexer: Lexer<'a>,
    token: Token,
    /// The last token before `token` that is not an indent.
    previous: Span,
    /// How many tables are open, the document among them.
    depth: usize,
    links: Links,
    diagnostics: &'a mut Diagnostics,
}

impl Parser<'_> {
    fn document(&mut self, start: Span) -> Parsed {
        let T::Indent(level) = self.token.kind else {
            return Ok(Kind::list(Vec::new()).at(start));
        };
        let document = self.block(level)?;
        match self.token.kind {
            T::End => Ok(document),
            T::Indent(indent) if indent == level => {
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
            T::Dashes => parser.items(level),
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

    fn map_block(&mut self, level: usize) -> Parsed<Kind> {
        let mut entries = Vec::new();
        loop {
            let key = self.key()?;
            let value = self.labelled(|parser| match parser.token.kind {
                T::Indent(inner) if inner > level => parser.block(inner),
                T::Indent(_) | T::End => Err(Diagnostic::new(key.span, format!("`{}` has no value", key.text))
                    .help("write one after the `:`, indent the lines below further, or write `{}`; quote text that starts with `#`")),
                _ => parser.inline(Some(level + 1)),
            })?;
            entries.push(Entry { key, value });
            if !self.continues(level)? {
                return Ok(close_map(entries, self.diagnostics));
            }
        }
    }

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
            T::End => Ok(false),
            T::Indent(indent) if indent > level => Err(self.bad_indent()),
            T::Indent(indent) if indent < level || self.at_item(level) => Ok(false),
            T::Indent(_) => {
                self.advance();
                Ok(true)
            }
            _ => Ok(true),
        }
    }

    fn items(&mut self, level: usize) -> Parsed<Kind> {
        let mut items = Vec::new();
        loop {
            let (dashes, restart) = (self.token, self.lexer);
            items.push(match self.item(level) {
                Ok(item) => item,
                // The document's items are independent, so one syntax error need not hide the rest.
                Err(error) if self.depth == 1 => {
                    (self.token, self.lexer) = (dashes, restart);
                    while self.token.kind != T::End && !self.at_item(level) {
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

    fn item(&mut self, level: usize) -> Parsed {
        let dashes = self.advance().span;
        let item = self.labelled(|parser| match parser.token.kind {
            T::Indent(inner) if inner >= level && !parser.at_item(level) => parser.block(inner),
            T::Indent(_) | T::End => parser
                .nested(|_| Ok(Kind::list(Vec::new())))
                .map(|empty| empty.kind.at(dashes)),
            _ => parser.inline(Some(level)),
        })?;
        match self.token.kind {
            T::End => Ok(item),
            T::Indent(indent) if (indent < level && self.depth > 1) || self.at_item(level) => {
                Ok(item)
            }
            T::Indent(indent) if indent == level => Err(Diagnostic::new(
                self.peek().span,
                "expected `---` to start the next item",
            )
            .help("or indent this line as the one that it belongs with")),
            T::Indent(_) => Err(self.bad_indent()),
            _ => Err(self
                .unexpected("a line break")
                .help("an item with keys or several values starts on the line after its dashes")),
        }
    }

    /// Parses a value that may have a label before it.
    fn labelled(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        let T::Label(label) = self.token.kind else {
            return parse(self);
        };
        let span = self.advance().span;
        if matches!(self.token.kind, T::Reference(_) | T::OpenBracket) {
            return Err(
                Diagnostic::new(span, "a label cannot name a reference or `[...]`")
                    .help("remove the label"),
            );
        }
        let value = parse(self)?;
        self.links.define(label, span, &value, self.diagnostics);
        Ok(value)
    }

    fn inline(&mut self, block_from: BlockFrom) -> Parsed {
        let span = self.token.span;
        let kind = match self.token.kind {
            T::Atom => scalar::atom(&self.bytes[span.range()], span),
            T::String => scalar::string(&self.bytes[span.range()], span),
            T::Reference(label) => Ok(self.links.refer(label, span)),
            T::OpenBrace => return self.nested(|parser| parser.brackets(T::CloseBrace)),
            T::OpenBracket => {
                return self
                    .nested(|parser| parser.brackets(T::CloseBracket))
                    .map(convert);
            }
            T::Dollar => {
                return self
                    .nested(|parser| parser.converter(block_from))
                    .map(convert);
            }
            T::Colon => {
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

    fn converter(&mut self, block_from: BlockFrom) -> Parsed<Kind> {
        let dollar = self.advance().span;
        if self.token.kind != T::Atom {
            return Err(self
                .unexpected("a converter's name after `$`")
                .help("put text that holds `$` in quotes"));
        }
        let name = self.word()?;
        let argument = match self.token.kind {
            T::Indent(level) if block_from.is_some_and(|least| level >= least) => {
                self.block(level)?
            }
            T::Indent(_) | T::End => {
                let error = Diagnostic::new(
                    dollar.to(name.span),
                    format!("`${}` has no argument", name.text),
                );
                return Err(error.help("write one after it, on the same line"));
            }
            _ => self.inline(block_from.map(|least| least + 1))?,
        };
        Ok(Kind::list(vec![
            Kind::Text(name.text).at(name.span),
            argument,
        ]))
    }

    fn brackets(&mut self, close: T) -> Parsed<Kind> {
        let open = self.advance().span;
        self.bracket_content(close).map_err(|error| {
            // Past the bracket's own line, the likely cause is that it was never closed.
            let between = open.end as usize..self.token.span.start as usize;
            let spans_lines = self.bytes[between]
                .iter()
                .any(|byte| matches!(byte, b'\n' | b'\r'));
            if spans_lines && error.related.is_none() {
                error.related(open, "this bracket is still open")
            } else {
                error
            }
        })
    }

    fn bracket_content(&mut self, close: T) -> Parsed<Kind> {
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        self.skip_indents();
        let is_map = self.at_key();
        while self.token.kind != close {
            if matches!(
                self.token.kind,
                T::End | T::Dashes | T::CloseBrace | T::CloseBracket
            ) {
                return Err(self.unexpected(if close == T::CloseBrace { "`}`" } else { "`]`" }));
            } else if is_map {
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

    /// Parses a key and its colon.
    fn key(&mut self) -> Parsed<SpannedStr> {
        if !self.at_key() {
            let help = match (
                self.token.kind,
                &self.bytes[self.previous.end as usize..self.token.span.start as usize],
            ) {
                (T::Colon, _) => "put text that holds `:` in quotes",
                (T::String, _) if self.peek().kind == T::Colon => "a key has no quotes",
                (T::Atom, b",") => {
                    "a key takes one value: write a decimal with a point, and a list in `{}`"
                }
                (_, gap) if gap.iter().any(|byte| matches!(byte, b'\n' | b'\r')) => {
                    "write `key: value`"
                }
                _ => "a key takes one value: put a list in `{}`, and text with spaces in quotes",
            };
            return Err(self.unexpected("a key and `:`").help(help));
        }
        let key = self.word()?;
        self.advance();
        Ok(key)
    }

    fn word(&mut self) -> Parsed<SpannedStr> {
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

    fn advance(&mut self) -> Token {
        let token = std::mem::replace(&mut self.token, self.lexer.next());
        if !matches!(token.kind, T::Indent(_)) {
            self.previous = token.span;
        }
        token
    }

    fn peek(&self) -> Token {
        { self.lexer }.next()
    }

    fn skip_indents(&mut self) {
        while let T::Indent(_) = self.token.kind {
            self.advance();
        }
    }

    fn at_key(&self) -> bool {
        matches!(self.token.kind, T::Atom) && matches!(self.peek().kind, T::Colon)
    }

    fn at_item(&self, level: usize) -> bool {
        matches!(self.token.kind, T::Indent(indent) if indent == level)
            && matches!(self.peek().kind, T::Dashes)
    }

    /// Reports an error that made the parser skip text.
    fn give_up(&mut self, error: Diagnostic, span: Span) -> Value {
        self.diagnostics.push(error);
        self.links.are_complete = false;
        Kind::Invalid.at(span)
    }

    fn bad_indent(&self) -> Diagnostic {
        Diagnostic::new(self.peek().span, "this line's indent matches no open block")
            .help("line it up with the entries that it belongs with; a tab counts as 4 spaces")
    }

    fn unexpected(&self, expected: &str) -> Diagnostic {
        let Token { kind, span } = self.token;
        match kind {
            T::UnclosedString => Diagnostic::new(span, "this string is never closed")
                .help("end it with its quote, on the same line"),
            T::End => Diagnostic::new(
                self.previous,
                format!("expected {expected} after this, found the end of the file"),
            ),
            T::Indent(_) => Diagnostic::new(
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

fn convert(table: Value) -> Value {
    let span = table.span;
    Kind::Convert(table.into()).at(span)
}
