//! Finds the list of entries in a prefab's document.
//!
//! In DataList the document is that list. A TOML document is always a table, so there the list
//! goes under the key `entity`. JSON may have either. A `$schema` beside that key is for editors.

use std::sync::Arc;

use prebake_syntax::format::EntryList;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Diagnostic, Diagnostics, Lint, SpannedStr, Value};

use super::{entry, keys};
use crate::config::SCHEMA_KEY;

/// The key of the entries, in a document that is a table.
const ENTRIES_KEY: &str = "entity";

/// The entries of a document. A lone entry outside a list is reported, and then checked anyway.
pub(super) fn entries(
    mut document: Value,
    syntax: &EntryList,
    diagnostics: &mut Diagnostics,
) -> Vec<Value> {
    let not_a_list = |span| {
        let message = format!("a prefab is a list of entries, and {}", syntax.missing);
        Diagnostic::new(span, message).help(syntax.missing_help)
    };
    if let Kind::Map(keys) = &document.kind {
        let others = keys.iter().filter(|entry| *entry.key.text != *SCHEMA_KEY);
        document.kind = Kind::map(others.cloned().collect());
    }
    match document.kind {
        Kind::List(entries) => {
            if entries.is_empty() {
                let warning = Diagnostic::new(document.span, "this prefab has no entities");
                diagnostics.push(warning.help(syntax.empty_help).lint(Lint::EmptyPrefab));
            }
            Arc::unwrap_or_clone(entries)
        }
        Kind::Map(ref keys)
            if !syntax.may_have_key || keys.iter().any(|entry| is_entry_key(&entry.key)) =>
        {
            diagnostics.push(not_a_list(keys[0].key.span));
            if syntax.may_have_key && document.get(ENTRIES_KEY).is_some() {
                Vec::new()
            } else {
                vec![document]
            }
        }
        Kind::Map(_) => {
            let mut keys = keys::take_map(document, "", diagnostics).unwrap_or_default();
            let [list] = keys::take_keys(&mut keys, [ENTRIES_KEY], "a prefab", diagnostics);
            let Some(Entry { key, value }) = list else {
                return Vec::new();
            };
            if value.as_list().is_none() {
                diagnostics.push(not_a_list(key.span));
                return vec![value];
            }
            entries(value, syntax, diagnostics)
        }
        Kind::Nil if document.is_blank() => entries(
            Kind::list(Vec::new()).at(document.span),
            syntax,
            diagnostics,
        ),
        Kind::Invalid => Vec::new(),
        _ => {
            diagnostics.push(document.mismatch("a list of entries"));
            Vec::new()
        }
    }
}

/// Whether a document is meant as a prefab, rather than as some other data.
pub(super) fn has_entries(document: &Value) -> bool {
    let items = document.as_list().unwrap_or_default();
    document.get(ENTRIES_KEY).is_some() || items.iter().any(is_entry)
}

fn is_entry(item: &Value) -> bool {
    let fields = item.as_map().unwrap_or_default();
    let is_known = |field: &Entry| entry::KEYS.contains(&&*field.key.text);
    fields.iter().any(|field| is_entry_key(&field.key)) && fields.iter().all(is_known)
}

/// Whether a key is one of the two that make a table an entry.
fn is_entry_key(key: &SpannedStr) -> bool {
    matches!(&*key.text, "data" | "prefab")
}
