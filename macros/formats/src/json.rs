//! Strict JSON, read into the same values as every other format. A repeated key is a second entry.

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast, tokens::Token};

use crate::value::{Entry, Kind, Word};
use crate::{Diagnostic, FileId, Source, Span, Value};

const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// A parsed file.
pub(crate) struct Document {
    pub value: Value,
    /// The error for any text after the value. Some readers of JSON ignore such text.
    pub trailing: Option<Diagnostic>,
}

pub(crate) fn parse(source: &Source, file: FileId) -> Result<Document, Diagnostic> {
    let (text, reader) = (
        source.text(file)?,
        Reader {
            file,
            offset: source.start(),
        },
    );
    let error = match reader.parse(text) {
        Ok(value) => {
            return Ok(Document {
                value,
                trailing: None,
            });
        }
        Err(error) => error,
    };
    let Some((end, Ok(value))) =
        end_of_first_value(text).map(|end| (end, reader.parse(&text[..end])))
    else {
        return Err(error);
    };
    let start = text.len() - text[end..].trim_start().len();
    let trailing = Diagnostic::new(
        reader.span(start, text.len()),
        "there is more text after the JSON has ended",
    );
    Ok(Document {
        value,
        trailing: Some(trailing.help("remove it, or a closing bracket before it")),
    })
}

/// Parses a file that has nothing after its value.
pub(crate) fn parse_whole(source: &Source, file: FileId) -> Result<Value, Diagnostic> {
    let Document { value, trailing } = parse(source, file)?;
    trailing.map_or(Ok(value), Err)
}

/// Where the first bracket is closed.
fn end_of_first_value(text: &str) -> Option<usize> {
    let (mut scanner, mut depth) = (Scanner::new(text, &ScannerOptions::default()), 0_usize);
    loop {
        match scanner.scan().ok()?? {
            Token::OpenBrace | Token::OpenBracket => depth += 1,
            Token::CloseBrace | Token::CloseBracket if depth == 1 => {
                return Some(scanner.token_end());
            }
            Token::CloseBrace | Token::CloseBracket => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
}

struct Reader {
    file: FileId,
    /// Where the parsed text starts in the file.
    offset: usize,
}

impl Reader {
    fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.file, self.offset + start..self.offset + end)
    }

    fn parse(&self, text: &str) -> Result<Value, Diagnostic> {
        match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &STRICT) {
            Ok(parsed) => parsed
                .value
                .as_ref()
                .map(|value| self.value(value))
                .ok_or_else(|| {
                    Diagnostic::new(self.span(0, 0), "this file is empty")
                        .help("write a JSON object in `{}`")
                }),
            Err(error) => Err(self.error(&error)),
        }
    }

    fn error(&self, error: &ParseError) -> Diagnostic {
        let span = self.span(error.range().start, error.range().end);
        let (message, help) = match error.kind() {
            ParseErrorKind::CommentsNotAllowed => ("JSON has no comments", "remove this one"),
            ParseErrorKind::TrailingCommasNotAllowed => {
                ("JSON allows no trailing comma", "remove it")
            }
            ParseErrorKind::SingleQuotedStringsNotAllowed => {
                ("JSON has no single quotes", "use double quotes")
            }
            ParseErrorKind::ExpectedStringObjectProperty => {
                ("expected a key in double quotes", "add them")
            }
            ParseErrorKind::ExpectedComma => ("a comma is missing", "add it"),
            ParseErrorKind::NestingDepthExceeded => (
                "this JSON nests deeper than the limit of 512 levels, of which an object takes two",
                "flatten it",
            ),
            other => {
                return Diagnostic::new(
                    span,
                    format!("invalid JSON: {}", other.to_string().to_lowercase()),
                );
            }
        };
        Diagnostic::new(span, message).help(help)
    }

    fn value(&self, value: &ast::Value<'_>) -> Value {
        let (kind, range) = match value {
            ast::Value::StringLit(text) => (Kind::Text((*text.value).into()), text.range),
            ast::Value::NumberLit(number) => {
                let kind = number
                    .value
                    .parse()
                    .map(Kind::Int)
                    .ok()
                    .or_else(|| Kind::parse_float(number.value));
                (kind.unwrap_or(Kind::Nil), number.range)
            }
            ast::Value::BooleanLit(boolean) => (Kind::Bool(boolean.value), boolean.range),
            ast::Value::NullKeyword(null) => (Kind::Nil, null.range),
            ast::Value::Array(array) => (
                Kind::list(array.elements.iter().map(|item| self.value(item)).collect()),
                array.range,
            ),
            ast::Value::Object(object) => (
                Kind::map(
                    object
                        .properties
                        .iter()
                        .map(|entry| self.entry(entry))
                        .collect(),
                ),
                object.range,
            ),
        };
        kind.at(self.span(range.start, range.end))
    }

    fn entry(&self, entry: &ast::ObjectProp<'_>) -> Entry {
        let range = match &entry.name {
            ast::ObjectPropName::String(name) => name.range,
            ast::ObjectPropName::Word(name) => name.range,
        };
        Entry {
            key: Word {
                text: entry.name.as_str().into(),
                span: self.span(range.start, range.end),
            },
            value: self.value(&entry.value),
        }
    }
}
