//! Strict JSON, and JSON with comments, through `jsonc-parser`, which gives spans.
//!
//! A repeated key is a second entry.

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast};

use super::{EntryList, Format};
use crate::census::Separators;
use crate::value::{Entry, Kind};
use crate::{
    Columns, Diagnostic, Input, Notation, Span, SpannedStr, Value, converter, likely_cause,
};

/// JSON's row of the table.
pub static FORMAT: Format = Format {
    name: "json",
    missing_feature: None,
    // The editors LDtk and Tiled have extensions of their own for it.
    extensions: &["json", "ldtk", "tmj"],
    parse: |input, diagnostics| Ok(converter::find_in_strings(parse(input)?, diagnostics)),
    separators: Separators::Commas,
    notation: Notation::JSON,
    entries: Some(EntryList {
        may_have_key: true,
        missing: "this is in no list",
        missing_help: "put `[]` around the entries",
        empty_help: "start one with `{` inside the `[]`",
    }),
    transcode: |_| None,
    columns: |_| Columns::default(),
    likely_cause: |line| {
        likely_cause::backslash(line).or_else(|| likely_cause::decimal_comma(line))
    },
};

/// The row of JSON that may have comments and trailing commas.
pub(super) static WITH_COMMENTS: Format = Format {
    name: "jsonc",
    extensions: &["jsonc"],
    parse: |input, diagnostics| {
        let document = parse_with(input, &COMMENTED)?.whole()?;
        Ok(converter::find_in_strings(document, diagnostics))
    },
    ..FORMAT
};

const COMMENTED: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    ..STRICT
};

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

/// The value that a file starts with.
#[derive(Debug)]
pub struct Prefix {
    /// The value.
    pub value: Value,
    /// The error for any text after it. Some versions of Minecraft ignore such text.
    pub trailing: Option<Diagnostic>,
}

impl Prefix {
    /// The value, if it is the whole file.
    fn whole(self) -> Result<Value, Diagnostic> {
        self.trailing.map_or(Ok(self.value), Err)
    }
}

/// Parses a file as plain JSON, without converters.
///
/// # Errors
/// At the first mistake.
pub fn parse(input: Input<'_>) -> Result<Value, Diagnostic> {
    parse_prefix(input)?.whole()
}

/// Parses a file that may have more text after its value.
///
/// # Errors
/// At the first mistake inside the value.
pub fn parse_prefix(input: Input<'_>) -> Result<Prefix, Diagnostic> {
    parse_with(input, &STRICT)
}

fn parse_with(input: Input<'_>, options: &ParseOptions) -> Result<Prefix, Diagnostic> {
    let text = input.text()?;
    let error = match parse_text(text, input, options) {
        Ok(value) => {
            return Ok(Prefix {
                value,
                trailing: None,
            });
        }
        Err(error) => error,
    };

    // The parser has no way to stop early, so it gets a second try on the first value alone.
    let Some(end) = end_of_first_value(text) else {
        return Err(error);
    };
    let Ok(value) = parse_text(&text[..end], input, options) else {
        return Err(error);
    };
    let start = text.len() - text[end..].trim_start().len();
    let trailing = Diagnostic::new(
        input.span(start..text.len()),
        "there is more text after the JSON has ended",
    )
    .help("remove it, or a closing bracket before it");
    Ok(Prefix {
        value,
        trailing: Some(trailing),
    })
}

/// Where the first bracket is closed.
fn end_of_first_value(text: &str) -> Option<usize> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut depth = 0_usize;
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

/// Parses `text`, which is the input's or the start of it.
fn parse_text(text: &str, input: Input<'_>, options: &ParseOptions) -> Result<Value, Diagnostic> {
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), options)
        .map_err(|error| syntax_error(&error, input))?;
    let Some(document) = &parsed.value else {
        return Err(Diagnostic::new(input.span(0..0), "this file is empty")
            .help("write a JSON object in `{}`"));
    };
    Ok(value(document, input))
}

/// Words the common mistakes ourselves, as the parser speaks of its options.
fn syntax_error(error: &ParseError, input: Input<'_>) -> Diagnostic {
    let span = input.span(error.range().start..error.range().end);
    let (message, help) = match error.kind() {
        ParseErrorKind::CommentsNotAllowed => ("JSON has no comments", "remove this one"),
        ParseErrorKind::TrailingCommasNotAllowed => ("JSON allows no trailing comma", "remove it"),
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

fn value(item: &ast::Value<'_>, input: Input<'_>) -> Value {
    let kind = match item {
        ast::Value::StringLit(text) => Kind::Text((*text.value).into()),
        ast::Value::NumberLit(number) => {
            match Value::parse_integer(number.value, span(item, input)) {
                Some(integer) => return integer,
                None => Kind::parse_float(number.value).unwrap_or(Kind::Nil),
            }
        }
        ast::Value::BooleanLit(boolean) => Kind::Bool(boolean.value),
        ast::Value::NullKeyword(_) => Kind::Nil,
        ast::Value::Array(array) => Kind::list(
            array
                .elements
                .iter()
                .map(|item| value(item, input))
                .collect(),
        ),
        ast::Value::Object(object) => Kind::map(
            object
                .properties
                .iter()
                .map(|item| entry(item, input))
                .collect(),
        ),
    };
    kind.at(span(item, input))
}

fn entry(property: &ast::ObjectProp<'_>, input: Input<'_>) -> Entry {
    let key = SpannedStr {
        text: property.name.as_str().into(),
        span: span(&property.name, input),
    };
    Entry {
        key,
        value: value(&property.value, input),
    }
}

fn span(node: &impl Ranged, input: Input<'_>) -> Span {
    input.span(node.start()..node.end())
}
