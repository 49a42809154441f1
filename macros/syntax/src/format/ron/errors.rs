//! Words `ron2`'s syntax errors, which speak of arrays and of the masked text, in RON's terms.

use ron2::{Error, ErrorKind};

use crate::{Diagnostic, Input};

/// The diagnostic for an error in the masked form of `text`.
pub(super) fn syntax_error(error: &Error, text: &str, input: Input<'_>) -> Diagnostic {
    let start = text.floor_char_boundary(error.span().start_offset);
    let end = text.ceil_char_boundary(error.span().end_offset);
    let found = &text[start..end];
    let (message, help) = match error.kind() {
        ErrorKind::Expected { expected, context } => match (&**expected, *context) {
            ("comma", _) | (_, Some("struct")) => missing_comma(found),
            ("identifier", _) if found != "#" => (
                "expected a field's name",
                "write it without quotes; a map, whose keys may have them, is in `{}`",
            ),
            ("value", _) => ("this field has no value", "write one after the `:`"),
            (_, Some("struct field")) => ("expected `:` after a field's name", "add it"),
            (_, Some("map entry")) => (
                "expected `:` after a map's key",
                "write a map like `{\"key\": value}`, and a list in `[]`",
            ),
            _ => (
                "this is not an attribute",
                "write one like `#![enable(implicit_some)]`",
            ),
        },
        ErrorKind::TrailingCharacters if found == "{" => missing_comma(found),
        ErrorKind::TrailingCharacters => (
            "there is more text after the file's value has ended",
            "a file is one value: put fields in `()`, and the items of a list in `[]`",
        ),
        ErrorKind::UnexpectedChar(_) => {
            let message = format!("expected a value, found `{found}`");
            let error = Diagnostic::new(input.span(start..end), message);
            return match found {
                "," => error.help("remove this comma, or write a value before it"),
                _ => error.help("text goes in straight double quotes: `\"..\"`"),
            };
        }
        other => {
            let message = format!("invalid RON: {}", other.to_string().to_lowercase());
            return Diagnostic::new(input.span(start..end), message);
        }
    };
    Diagnostic::new(input.span(start..end), message).help(help)
}

/// The message and the help for what follows a value in place of a comma.
fn missing_comma(found: &str) -> (&'static str, &'static str) {
    match found {
        "{" => (
            "expected a comma, found `{`",
            "the fields of a struct or a variant go in parentheses: `Name(key: value)`",
        ),
        ":" => (
            "expected a comma, found `:`",
            "write a struct like `(key: value)`, and a map like `{\"key\": value}`",
        ),
        "=" => ("expected a comma or `:`, found `=`", "write `key: value`"),
        _ => ("a comma is missing before this", "add it"),
    }
}
