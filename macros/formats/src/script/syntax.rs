//! Parsing: a Lua file in, its syntax tree out.
//!
//! `full_moon` recurses without a limit, panics at a backtick and refuses an empty statement. So a
//! pass over the tokens comes first, which keeps the limits and deals with those two.

use full_moon::LuaVersion;
use full_moon::ast::Ast;
use full_moon::node::Node;
use full_moon::tokenizer::{
    Lexer, LexerResult, Position, Symbol, Token, TokenReference, TokenType, TokenizerError,
};
use prebake_syntax::{Diagnostic, FileId, Span, SpannedStr, limits};

use crate::Loader;

/// A parsed file.
pub(super) struct Chunk {
    pub ast: Ast,
    pub spans: SpanMap,
}

/// Turns the parser's positions into spans.
#[derive(Clone, Copy)]
pub(super) struct SpanMap {
    file: FileId,
    /// Where the parsed text starts in the file.
    offset: usize,
}

impl SpanMap {
    fn between(self, start: Position, end: Position) -> Span {
        Span::new(
            self.file,
            self.offset + start.bytes()..self.offset + end.bytes().max(start.bytes()),
        )
    }

    pub fn of(self, node: &impl Node) -> Span {
        let (start, end) = node.range().unwrap_or_default();
        self.between(start, end)
    }

    pub fn token(self, token: &Token) -> Span {
        self.between(token.start_position(), token.end_position())
    }

    pub fn identifier(self, name: &TokenReference) -> SpannedStr {
        SpannedStr {
            text: name.token().to_string().into(),
            span: self.token(name.token()),
        }
    }
}

/// Gives `None` after a mistake. It takes the syntax of every Lua from 5.2 on, and of LuaJIT.
pub(super) fn parse(loader: &mut Loader, file: FileId) -> Option<Chunk> {
    let input = loader.sources.input(file);
    let spans = SpanMap {
        file,
        offset: input.start,
    };
    let version = LuaVersion::lua54().with_luajit();
    let parsed = input
        .text()
        .and_then(|text| prepare(text, version, spans))
        .and_then(|text| parse_prepared(&text, version, spans));
    Some(Chunk {
        ast: loader.diagnostics.take(parsed)?,
        spans,
    })
}

/// Gives only the parser's first error, as its later ones mostly follow from that.
fn parse_prepared(text: &str, version: LuaVersion, spans: SpanMap) -> Result<Ast, Diagnostic> {
    let parsed = full_moon::parse_fallible(text, version).into_result();
    parsed.map_err(|errors| {
        let first = errors.iter().min_by_key(|error| error.range().0.bytes());
        let (start, end) = first.map(full_moon::Error::range).unwrap_or_default();
        let message = first
            .map(full_moon::Error::error_message)
            .unwrap_or_default();
        Diagnostic::new(spans.between(start, end), format!("invalid Lua: {message}"))
    })
}

/// Keeps the limits, and blanks each empty statement. Positions stay as they are.
fn prepare(text: &str, version: LuaVersion, spans: SpanMap) -> Result<String, Diagnostic> {
    // Lua takes a lone CR for a line break too.
    let mut text = text
        .split("\r\n")
        .map(|run| run.replace('\r', "\n"))
        .collect::<Vec<_>>()
        .join("\r\n");
    // The lexer takes a backtick for Luau's, and panics. A `$` is no token either, and is just as
    // harmless in a string.
    let mut lexer = Lexer::new_lazy(&text.replace('`', "$"), version);
    let mut nesting = Nesting::new();
    while let Some(lexed) = lexer.process_next() {
        let token = match lexed {
            LexerResult::Ok(token) | LexerResult::Recovered(token, _) => token,
            LexerResult::Fatal(errors) => {
                refuse_backtick(&errors, &text, spans)?;
                continue;
            }
        };
        if token.token_type().is_trivia() {
            continue;
        }
        let starts_statement = std::mem::take(&mut nesting.at_statement_start);
        let &TokenType::Symbol { symbol } = token.token_type() else {
            continue;
        };
        if symbol == Symbol::Semicolon && starts_statement && !nesting.is_in_table() {
            let range = token.start_position().bytes()..token.end_position().bytes();
            text.replace_range(range, " ");
        }
        nesting.advance(symbol);
        if let Some(message) = nesting.exceeded_limit() {
            let error = Diagnostic::new(spans.token(&token), message);
            return Err(error.help("split it up with local variables"));
        }
    }
    Ok(text)
}

/// Fails if one of the lexer's errors is at a backtick. The parser reports the others.
fn refuse_backtick(
    errors: &[TokenizerError],
    text: &str,
    spans: SpanMap,
) -> Result<(), Diagnostic> {
    let mut positions = errors.iter().map(|error| error.position().bytes());
    let Some(at) = positions.find(|&at| text.as_bytes().get(at) == Some(&b'`')) else {
        return Ok(());
    };
    let start = spans.offset + at;
    let span = Span::new(spans.file, start..start + 1);
    let error = Diagnostic::new(span, "invalid Lua: unexpected backtick");
    Err(error.help("put text in `\"` or `'`"))
}

/// How deep the parser would have recursed at a token, judged from the symbols before it.
struct Nesting {
    /// Never empty: the first is the file itself.
    levels: Vec<Level>,
    /// Whether the next token is known to start a statement.
    at_statement_start: bool,
}

/// An open bracket or block.
struct Level {
    opener: Symbol,
    /// The operators of the expression that it is in the middle of.
    operators: usize,
    /// Whether it is a function whose list of parameters has not been closed yet.
    awaits_parameters: bool,
}

impl Level {
    fn new(opener: Symbol) -> Self {
        Self {
            opener,
            operators: 0,
            awaits_parameters: opener == Symbol::Function,
        }
    }
}

impl Nesting {
    fn new() -> Self {
        Self {
            levels: vec![Level::new(Symbol::Do)],
            at_statement_start: true,
        }
    }

    /// In a table, `;` separates fields and not statements.
    fn is_in_table(&self) -> bool {
        self.levels
            .last()
            .is_some_and(|level| level.opener == Symbol::LeftBrace)
    }

    fn advance(&mut self, symbol: Symbol) {
        use Symbol as S;
        let is_in_table = self.is_in_table();
        let Some(level) = self.levels.last_mut() else {
            return;
        };
        match symbol {
            S::Semicolon => {
                self.at_statement_start = !is_in_table;
                level.operators = 0;
            }
            S::Then | S::Else => {
                self.at_statement_start = true;
                level.operators = 0;
            }
            S::Comma | S::Equal | S::Return | S::While | S::ElseIf => level.operators = 0,
            S::LeftParen
            | S::LeftBracket
            | S::LeftBrace
            | S::Function
            | S::If
            | S::Do
            | S::Repeat => {
                self.at_statement_start = matches!(symbol, S::Do | S::Repeat);
                self.levels.push(Level::new(symbol));
            }
            S::RightParen | S::RightBracket | S::RightBrace | S::End | S::Until => {
                self.close(symbol);
            }
            S::Dot
            | S::Colon
            | S::Nil
            | S::True
            | S::False
            | S::Ellipsis
            | S::Local
            | S::For
            | S::In
            | S::Break => {}
            _ => level.operators += 1,
        }
    }

    fn close(&mut self, closer: Symbol) {
        if self.levels.len() > 1 {
            self.levels.pop();
        }
        if let Some(outer) = self.levels.last_mut() {
            // A function's body starts after its parameters.
            self.at_statement_start = std::mem::take(&mut outer.awaits_parameters);
            if closer == Symbol::Until {
                outer.operators = 0;
            }
        }
    }

    /// The message for the limit that the code has passed, if it has passed one.
    fn exceeded_limit(&self) -> Option<String> {
        if self.levels.len() > limits::SCRIPT_DEPTH {
            return Some(format!(
                "this code nests deeper than the limit of {} levels",
                limits::SCRIPT_DEPTH
            ));
        }
        let operators: usize = self.levels.iter().map(|level| level.operators).sum();
        (operators > limits::SCRIPT_OPERATORS).then(|| {
            format!(
                "this expression has more than the limit of {} operators",
                limits::SCRIPT_OPERATORS
            )
        })
    }
}
