//! YAML 1.2, through the events of `saphyr-parser`.
//!
//! `events` gives each event its place in bytes, and `tree` makes values of them: it resolves tags,
//! aliases and merge keys, with `scalar` for the leaves. An unquoted scalar has the kind that
//! YAML's core schema gives it, and keeps its text for a field that wants text.

mod errors;
mod events;
mod scalar;
mod tree;

use super::{EntryList, Format};
use crate::census::Separators;
use crate::{Columns, Diagnostic, Diagnostics, Input, Notation, Value, converter, likely_cause};

/// YAML's row of the table.
pub static FORMAT: Format = Format {
    name: "yaml",
    missing_feature: None,
    extensions: &["yaml", "yml"],
    parse,
    separators: Separators::Commas,
    notation: Notation {
        variant_open: "!",
        variant_middle: " ",
        variant_close: "",
        table_noun: "a mapping",
        map_noun: "a mapping",
        key_quote: "",
        path_key_quote: "",
        map_key_quote: "",
        path_open: "",
        path_close: "",
        block_list_help: ", or on a line of its own after `- `",
        outdent_help: ": indent it less",
        ..Notation::JSON
    },
    entries: Some(EntryList {
        may_have_key: true,
        missing: "this is in no list",
        missing_help: "start each entry with `- `; in YAML, `---` does not start one",
        empty_help: "start one with `- data:`",
    }),
    transcode: |_| None,
    columns: |_| Columns::default(),
    likely_cause: |line| {
        likely_cause::slash_comment(line)
            .or_else(|| likely_cause::backslash(line))
            .or_else(|| likely_cause::decimal_comma(line))
    },
};

fn parse(input: Input<'_>, diagnostics: &mut Diagnostics) -> Result<Value, Diagnostic> {
    let document = tree::document(events::Events::new(input)?, diagnostics)?;
    Ok(converter::find_in_strings(document, diagnostics))
}
