//! Takes a table of a prefab apart by its keys, and reports those that are unknown or repeated.

use std::sync::Arc;

use prebake_check::suggest::{closest, suggest};
use prebake_syntax::value::{self, Kind, drop_repeats};
use prebake_syntax::{Diagnostic, Diagnostics, Lint, Value};

pub(super) fn value_of(entry: Option<value::Entry>) -> Option<Value> {
    entry.map(|entry| entry.value)
}

/// Takes the `known` keys out of a map, in that order, and reports those that are left. `owner` is
/// what the error calls the map.
pub(super) fn take_keys<const N: usize>(
    keys: &mut Vec<value::Entry>,
    known: [&str; N],
    owner: &str,
    diagnostics: &mut Diagnostics,
) -> [Option<value::Entry>; N] {
    let taken = known.map(|name| {
        let position = keys.iter().position(|entry| *entry.key.text == *name)?;
        Some(keys.remove(position))
    });
    for value::Entry { key, .. } in keys {
        let error = Diagnostic::new(key.span, format!("{owner} has no key `{}`", key.text))
            .lint(Lint::UnknownKey);
        let mut help = suggest(&key.text, known);
        if known.contains(&"data") && closest(&key.text, known).is_none() {
            help += "; a component goes inside `data`";
        }
        diagnostics.push(error.help(help));
    }
    taken
}

/// The entries of a map, without repeated keys. An empty list counts, as `{}` is parsed as one.
/// Anything else is reported as not being what is `expected`.
pub(super) fn take_map(
    value: Value,
    expected: &str,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<value::Entry>> {
    match value.kind {
        Kind::Map(entries) => {
            let mut entries = Arc::unwrap_or_clone(entries);
            drop_repeats(&mut entries, diagnostics);
            Some(entries)
        }
        Kind::List(items) if items.is_empty() => Some(Vec::new()),
        Kind::Invalid => None,
        _ => {
            diagnostics.push(value.mismatch(expected).help_in_notation(|notation| {
                format!("write each as `{}`", notation.entry("key", "value"))
            }));
            None
        }
    }
}
