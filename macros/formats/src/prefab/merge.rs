//! Lays an override's value over the nested prefab's, before the type of either is known.
//!
//! RON writes a variant as `Ball(radius: 2)`, and the other formats as `{ball: {radius: 2}}`. The
//! two forms of one variant are merged here. Whether a different word is a variant or a field depends
//! on the type, so it is merged as a field, and the checker sorts that out.

use std::collections::HashMap;

use prebake_syntax::Value;
use prebake_syntax::value::{Entry, Kind};

use crate::names;

/// Merges two maps key by key, at every depth. Any other `change` replaces `base`.
pub(super) fn merge(base: &Value, mut change: Value) -> Value {
    let (Kind::Map(entries), Kind::Map(changes)) = (&base.kind, &change.kind) else {
        return change;
    };
    let old_name = &base.spelling().name;
    if let (Some(old), Some(new)) = (old_name, &change.spelling().name)
        && old.text != new.text
    {
        return change;
    }
    let entries = variant_fields(base, &change).unwrap_or(entries);
    let changes = variant_fields(&change, base).unwrap_or(changes);
    change.kind = Kind::map(merge_entries(entries.to_vec(), changes));
    if old_name.is_some() && change.spelling().name.is_none() {
        change.spelling_mut().name.clone_from(old_name);
    }
    change
}

fn merge_entries(mut entries: Vec<Entry>, changes: &[Entry]) -> Vec<Entry> {
    let positions: HashMap<_, usize> = entries
        .iter()
        .map(|entry| entry.key.text.clone())
        .zip(0..)
        .collect();
    for Entry { key, value } in changes.iter().cloned() {
        match positions.get(&key.text) {
            Some(&position) => {
                let value = merge(&entries[position].value, value);
                entries[position] = Entry { key, value };
            }
            None => entries.push(Entry { key, value }),
        }
    }
    entries
}

/// The fields in `keyed`, if that is `{ball: {fields}}` and `named` is `Ball(..)`.
fn variant_fields<'a>(keyed: &'a Value, named: &Value) -> Option<&'a [Entry]> {
    let name = named.spelling().name.as_ref()?;
    let [Entry { key, value }] = keyed.as_map()? else {
        return None;
    };
    let is_variant = keyed.spelling().name.is_none()
        && names::snake(&key.text) == names::snake(&name.text)
        && named.get(&key.text).is_none();
    match &value.kind {
        Kind::Map(fields) if is_variant => Some(fields),
        _ => None,
    }
}
