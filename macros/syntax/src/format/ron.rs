//! RON, as the `ron` crate reads and writes it. That crate gives no spans, so `ron2` parses it.
//!
//! `ron2` lacks some literals, such as `.5` and `1..5`, and decodes some escapes differently. So
//! `mask` first puts a plain literal of the same length in place of each, and `ron2` finds the
//! structure of that text. `tree` makes values of it, with `literal` reading each leaf from the
//! original.

mod errors;
mod literal;
mod mask;
mod tree;

use prebake_check::suggest::suggest;
use ron2::ast::{Attribute, AttributeContent};

use super::{EntryList, Format};
use crate::census::Separators;
use crate::likely_cause::{self, ErrorLine};
use crate::{Columns, Diagnostic, Diagnostics, Input, Notation, Value, converter};

/// RON's row of the table.
pub static FORMAT: Format = Format {
    name: "ron",
    missing_feature: None,
    extensions: &["ron"],
    parse,
    separators: Separators::Commas,
    notation: Notation {
        spells_as_rust: true,
        tuple_open: "(",
        tuple_close: ")",
        table_open: "(",
        table_close: ")",
        variant_open: "",
        variant_middle: "(",
        variant_close: ")",
        table_noun: "a struct",
        map_noun: "a map",
        key_quote: "",
        ..Notation::JSON
    },
    entries: Some(EntryList {
        may_have_key: true,
        missing: "this is in no list",
        missing_help: "put `[]` around the entries",
        empty_help: "start one with `(` inside the `[]`",
    }),
    transcode: |_| None,
    columns: |_| Columns::default(),
    likely_cause: |line| {
        foreign_syntax(line)
            .or_else(|| likely_cause::backslash(line))
            .or_else(|| likely_cause::decimal_comma(line))
    },
};

/// The one extension that changes how a file is read. What the others allow is always allowed.
const UNWRAP_NEWTYPES: &str = "unwrap_newtypes";

const EXTENSIONS: [&str; 4] = [
    "implicit_some",
    UNWRAP_NEWTYPES,
    "unwrap_variant_newtypes",
    "explicit_struct_names",
];

fn parse(input: Input<'_>, diagnostics: &mut Diagnostics) -> Result<Value, Diagnostic> {
    let text = input.text()?;
    let masked = mask::mask(text, input)?;
    // After its first error, `ron2` often reports consequences of it.
    let document = ron2::ast::parse_document(&masked)
        .map_err(|error| errors::syntax_error(&error, text, input))?;
    let Some(root) = &document.value else {
        let error = Diagnostic::new(input.span(0..0), "this file has no value");
        return Err(error.help("write a struct in `()`, a list in `[]` or a map in `{}`"));
    };

    let mut unwraps_newtypes = false;
    for attribute in &document.attributes {
        let enabled = diagnostics.take(extensions(attribute, text, input));
        unwraps_newtypes |= enabled.is_some_and(|names| names.contains(&UNWRAP_NEWTYPES));
    }
    let mut builder = tree::Builder {
        text,
        input,
        unwraps_newtypes,
        diagnostics,
    };
    let document = builder.value(root);
    Ok(converter::find_in_strings(document, diagnostics))
}

/// The extensions that an attribute turns on.
fn extensions<'a>(
    attribute: &'a Attribute<'_>,
    text: &str,
    input: Input<'_>,
) -> Result<Vec<&'a str>, Diagnostic> {
    let range = attribute.span.start_offset..attribute.span.end_offset;
    let names: Vec<&str> = match (&*attribute.name, &attribute.content) {
        ("enable", AttributeContent::Args(names)) => names.iter().map(|name| &**name).collect(),
        // These are meant for an editor.
        ("type" | "schema", AttributeContent::Value(_)) => Vec::new(),
        _ => {
            let error = Diagnostic::new(input.span(range), "RON has no such attribute");
            return Err(error.help("write it like `#![enable(implicit_some)]`"));
        }
    };
    let Some(unknown) = names.iter().find(|name| !EXTENSIONS.contains(name)) else {
        return Ok(names);
    };
    let place = text[range.clone()]
        .rfind(unknown)
        .map(|at| range.start + at..range.start + at + unknown.len());
    let message = format!("unknown extension `{unknown}`");
    let error = Diagnostic::new(input.span(place.unwrap_or(range)), message);
    Err(error.help(suggest(unknown, EXTENSIONS)))
}

/// What Rust or another format would have at the place of an error.
fn foreign_syntax(line: &ErrorLine<'_>) -> Option<&'static str> {
    let (before, marked) = line.text.split_at_checked(line.marked.start)?;
    match (before.last(), marked) {
        (Some(b':'), [b':', ..]) | (_, [b':', b':', ..]) => {
            Some("a variant is written without the name of its enum")
        }
        (_, [b'#', b'!', ..]) => None,
        (_, [b'#', ..]) => Some("a comment starts with `//`"),
        _ => None,
    }
}
