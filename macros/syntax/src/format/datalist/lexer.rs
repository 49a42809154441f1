//! Cuts bytes into tokens, one at a time.
//!
//! It takes bytes because Ant's strings need not be UTF-8. It never fails: what is nothing else is
//! an atom. Commas count as blanks, and blank lines and `#` comments give no token. The line `  t:
//! {1, x}` is `Indent(2) Atom Colon OpenBrace Atom Atom CloseBrace`.

use crate::{FileId, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// Starts each line that has content. Its span is empty, at that content.
    Indent(usize),
    OpenBrace,
    CloseBrace,
    OpenBracket,
    CloseBracket,
    Colon,
    Dollar,
    /// One or more `-`, which start an item.
    Dashes,
    /// Quoted text, with its quotes.
    String,
    /// A string that its line ends inside.
    UnclosedString,
    /// Unquoted text: a key, a number, a keyword or a string.
    Atom,
    /// `&1`.
    Label(Label),
    /// `*1`.
    Reference(Label),
    End,
}

/// The hexadecimal number after `&` or `*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label(u64);

impl Label {
    fn parse(digits: &[u8]) -> Option<Self> {
        let mut digits = digits.iter().map(|&byte| char::from(byte).to_digit(16));
        let first = u64::from(digits.next()??);
        let number =
            digits.try_fold(first, |number, digit| Some(number << 4 | u64::from(digit?)))?;
        // Ant stores label 0 as the largest number, so the two are one label.
        Some(Self(if number == 0 { u64::MAX } else { number }))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

/// A position in the text. Copying it is how the parser looks ahead.
#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    file: FileId,
    /// The length of the whole file.
    len: usize,
    rest: &'a [u8],
    at_line_start: bool,
}

const TAB_WIDTH: usize = 4;

impl<'a> Lexer<'a> {
    pub fn new(file: FileId, bytes: &'a [u8], start: usize) -> Self {
        Self {
            file,
            len: bytes.len(),
            rest: &bytes[start..],
            at_line_start: true,
        }
    }

    /// The next token. At the end of the file, that is `End` for ever.
    pub fn next(&mut self) -> Token {
        let mut indent = 0;
        loop {
            if self.at_line_start {
                indent = self.indent();
            }
            while let [b' ' | b'\t' | b',', rest @ ..] = self.rest {
                self.rest = rest;
            }
            match self.rest {
                [b'#', ..] => self.skip_comment(),
                [b'\n' | b'\r', rest @ ..] => {
                    self.rest = rest;
                    self.at_line_start = true;
                }
                _ => break,
            }
        }

        let start = self.offset();
        let kind = if self.rest.is_empty() {
            TokenKind::End
        } else if self.at_line_start {
            self.at_line_start = false;
            TokenKind::Indent(indent)
        } else {
            self.content()
        };
        Token {
            kind,
            span: Span::new(self.file, start..self.offset()),
        }
    }

    fn offset(&self) -> usize {
        self.len - self.rest.len()
    }

    /// Consumes the blanks that start a line, and gives their width.
    fn indent(&mut self) -> usize {
        let mut indent = 0;
        while let [blank @ (b' ' | b'\t'), rest @ ..] = self.rest {
            indent += if *blank == b' ' { 1 } else { TAB_WIDTH };
            self.rest = rest;
        }
        indent
    }

    fn skip_comment(&mut self) {
        while let [byte, rest @ ..] = self.rest
            && !matches!(byte, b'\n' | b'\r')
        {
            self.rest = rest;
        }
    }

    /// Consumes a token that has text.
    fn content(&mut self) -> TokenKind {
        let kind = match self.rest[0] {
            b'{' => TokenKind::OpenBrace,
            b'}' => TokenKind::CloseBrace,
            b'[' => TokenKind::OpenBracket,
            b']' => TokenKind::CloseBracket,
            b':' => TokenKind::Colon,
            b'$' => TokenKind::Dollar,
            quote @ (b'"' | b'\'') => return self.string(quote),
            _ => return self.atom(),
        };
        self.rest = &self.rest[1..];
        kind
    }

    fn string(&mut self, quote: u8) -> TokenKind {
        self.rest = &self.rest[1..];
        loop {
            match self.rest {
                [] | [b'\n' | b'\r', ..] => return TokenKind::UnclosedString,
                [byte, rest @ ..] if *byte == quote => {
                    self.rest = rest;
                    return TokenKind::String;
                }
                [b'\\', b'\r', b'\n', rest @ ..] | [b'\\', _, rest @ ..] | [_, rest @ ..] => {
                    self.rest = rest;
                }
            }
        }
    }

    fn atom(&mut self) -> TokenKind {
        let from = self.rest;
        while let [byte, rest @ ..] = self.rest
            && !ends_atom(*byte)
        {
            self.rest = rest;
        }
        let ends_at_blank = matches!(self.rest, [] | [b' ' | b'\t' | b'\r' | b'\n', ..]);
        match &from[..from.len() - self.rest.len()] {
            [b'-', more @ ..] if ends_at_blank && more.iter().all(|&byte| byte == b'-') => {
                TokenKind::Dashes
            }
            [b'&', digits @ ..] => Label::parse(digits).map_or(TokenKind::Atom, TokenKind::Label),
            [b'*', digits @ ..] => {
                Label::parse(digits).map_or(TokenKind::Atom, TokenKind::Reference)
            }
            _ => TokenKind::Atom,
        }
    }
}

/// `#` is not among these: it starts a comment only where a token could start.
fn ends_atom(byte: u8) -> bool {
    let is_blank = matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b',');
    let is_bracket = matches!(byte, b'{' | b'}' | b'[' | b']');
    is_blank || is_bracket || matches!(byte, b'$' | b':' | b'"' | b'\'')
}
