//! Parsing, with guards for what `full_moon` cannot take.

use full_moon::LuaVersion;
use full_moon::ast::Ast;
use full_moon::node::Node;
use full_moon::tokenizer::{
    Lexer, LexerResult, Position, Symbol, Token, TokenReference, TokenType,
};
use prebake_syntax::{Diagnostic, FileId, Span, SpannedStr, limits};

use crate::Loader;

/// A parsed file.
pub(super) struct Chunk {
    pub ast: Ast,
    pub places: Places,
}

/// Turns the parser's positions into spans.
#[derive(Clone, Copy)]
pub(super) struct Places {
    file: FileId,
    /// Where the parsed text starts in the file.
    offset: usize,
}

impl Places {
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

    pub fn word(self, name: &TokenReference) -> SpannedStr {
        SpannedStr {
            text: name.token().to_string().into(),
            span: self.token(name.token()),
        }
    }
}

/// Gives `None` after a mistake. It takes the syntax of every Lua from 5.2 on, and of LuaJIT.
pub(super) fn parse(loader: &mut Loader, file: FileId) -> Option<Chunk> {
    let input = loader.sources.input(file);
    let places = Places {
        file,
        offset: input.start,
    };
    let version = LuaVersion::lua54().with_luajit();
    let parsed = input
        .text()
        .and_then(|text| prepare(text, version, places))
        .and_then(|text| {
            // The parser's later errors mostly follow from its first.
            full_moon::parse_fallible(&text, version)
                .into_result()
                .map_err(|errors| {
                    let first = errors.iter().min_by_key(|error| error.range().0.bytes());
                    let (range, message) = first
                        .map(|first| (first.range(), first.error_message()))
                        .unwrap_or_default();
                    Diagnostic::new(
                        places.between(range.0, range.1),
                        format!("invalid Lua: {message}"),
                    )
                })
        });
    Some(Chunk {
        ast: loader.diagnostics.take(parsed)?,
        places,
    })
}

/// An open bracket or block.
struct Level {
    opener: Symbol,
    /// The operators of the expression that it is in the middle of.
    operators: usize,
    has_parameters: bool,
}

/// Keeps the limits, and blanks each empty statement. Positions stay as they are.
fn prepare(text: &str, version: LuaVersion, places: Places) -> Result<String, Diagnostic> {
    use Symbol as S;
    // Lua takes a lone CR for a line break too.
    let mut text = text
        .split("\r\n")
        .map(|run| run.replace('\r', "\n"))
        .collect::<Vec<_>>()
        .join("\r\n");
    // The lexer takes a backtick for Luau's, and panics. A `$` is no more a token, and as harmless in a string.
    let mut lexer = Lexer::new_lazy(&text.replace('`', "$"), version);
    let mut levels = vec![Level {
        opener: S::Do,
        operators: 0,
        has_parameters: true,
    }];
    let mut starts_statement = true;
    while let Some(lexed) = lexer.process_next() {
        let token = match lexed {
            LexerResult::Ok(token) | LexerResult::Recovered(token, _) => token,
            LexerResult::Fatal(errors) => {
                match errors
                    .iter()
                    .find(|error| text.as_bytes().get(error.position().bytes()) == Some(&b'`'))
                {
                    Some(error) => {
                        let at = places.offset + error.position().bytes();
                        let error = Diagnostic::new(
                            Span::new(places.file, at..at + 1),
                            "invalid Lua: unexpected backtick",
                        );
                        return Err(error.help("put text in `\"` or `'`"));
                    }
                    None => continue,
                }
            }
        };
        if token.token_type().is_trivia() {
            continue;
        }
        let is_empty = std::mem::take(&mut starts_statement);
        let (&TokenType::Symbol { symbol }, Some(level)) = (token.token_type(), levels.last_mut())
        else {
            continue;
        };
        match symbol {
            S::Semicolon if level.opener != S::LeftBrace => {
                if is_empty {
                    text.replace_range(
                        token.start_position().bytes()..token.end_position().bytes(),
                        " ",
                    );
                }
                (starts_statement, level.operators) = (true, 0);
            }
            S::Then | S::Else => (starts_statement, level.operators) = (true, 0),
            S::Comma | S::Semicolon | S::Equal | S::Return | S::While | S::ElseIf => {
                level.operators = 0
            }
            S::LeftParen
            | S::LeftBracket
            | S::LeftBrace
            | S::Function
            | S::If
            | S::Do
            | S::Repeat => {
                starts_statement = matches!(symbol, S::Do | S::Repeat);
                levels.push(Level {
                    opener: symbol,
                    operators: 0,
                    has_parameters: symbol != S::Function,
                });
            }
            S::RightParen | S::RightBracket | S::RightBrace | S::End | S::Until => {
                levels.truncate((levels.len() - 1).max(1));
                if let Some(outer) = levels.last_mut() {
                    starts_statement = !std::mem::replace(&mut outer.has_parameters, true);
                    outer.operators *= usize::from(symbol != S::Until);
                }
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
        let over = |what: String| {
            Diagnostic::new(places.token(&token), what).help("split it up with local variables")
        };
        if levels.len() > limits::SCRIPT_DEPTH {
            return Err(over(format!(
                "this code nests deeper than the limit of {} levels",
                limits::SCRIPT_DEPTH
            )));
        } else if levels.iter().map(|level| level.operators).sum::<usize>()
            > limits::SCRIPT_OPERATORS
        {
            return Err(over(format!(
                "this expression has more than the limit of {} operators",
                limits::SCRIPT_OPERATORS
            )));
        }
    }
    Ok(text)
}
