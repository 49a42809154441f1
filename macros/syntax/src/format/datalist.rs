//! DataList, the text format of the Ant engine. `docs/datalist.md` describes it.
//!
//! No crate reads it, so this is a parser of our own. The `lexer` cuts bytes into tokens, the
//! `parser` makes values of them with `scalar` for the leaves, and `references` then replaces each
//! `*1` with a copy of what `&1` labels.

mod json;
mod lexer;
mod lookalike;
mod parser;
mod references;
mod scalar;

pub use json::to_json;

use parser::Dialect;

use super::{EntryList, Format};
use crate::census::Separators;
use crate::{Columns, Diagnostics, Input, Notation, Value, likely_cause};

/// DataList's row of the table.
pub static FORMAT: Format = Format {
    name: "datalist",
    missing_feature: None,
    extensions: &["prefab"],
    parse: |input, diagnostics| Ok(parse_as(Dialect::Asset, input, diagnostics)),
    separators: Separators::Spaces,
    notation: Notation {
        tuple_open: "{",
        tuple_close: "}",
        variant_open: "{",
        variant_middle: ": ",
        map_key_quote: "",
        list_open: "{",
        list_close: "}",
        separator: " ",
        key_quote: "",
        path_key_quote: "",
        path_open: "$path ",
        path_close: "",
        block_list_help: ", or on an indented line of its own",
        outdent_help: ": indent it less",
        ..Notation::JSON
    },
    entries: Some(EntryList {
        may_have_key: false,
        missing: "its first `---` is missing",
        missing_help: "add a line with `---` before this",
        empty_help: "start one with `---`",
    }),
    transcode: |_| None,
    columns: |_| Columns::default(),
    likely_cause: likely_cause::slash_comment,
};

/// Parses a file, exactly as far as Ant's own parser goes.
///
/// What could not be read is [`Invalid`](crate::value::Kind::Invalid): a bad scalar, the top-level
/// item that holds a syntax error, or else the whole document.
pub fn parse(input: Input<'_>, diagnostics: &mut Diagnostics) -> Value {
    parse_as(Dialect::Ant, input, diagnostics)
}

fn parse_as(dialect: Dialect, input: Input<'_>, diagnostics: &mut Diagnostics) -> Value {
    let (document, links) = parser::parse(dialect, input, diagnostics);
    links.resolve(document, diagnostics)
}
