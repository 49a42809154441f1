//! Keys that a table has twice.
//!
//! Parsers keep them, because what they mean depends on the reader: Minecraft takes the last, Ant
//! appends to the first, and in a prefab they are a mistake.

use std::collections::BTreeMap;

use super::Entry;
use crate::{Diagnostic, Diagnostics};

/// A key that a map has already.
#[derive(Clone, Copy, Debug)]
pub struct Repeat {
    /// The position of the first entry with the key.
    pub first: usize,
    /// The position of a later one.
    pub again: usize,
}

impl Repeat {
    /// The error for this repeat among `entries`.
    pub fn error(self, entries: &[Entry]) -> Diagnostic {
        let again = &entries[self.again].key;
        Diagnostic::new(again.span, format!("`{}` is given twice", again.text))
            .help("merge the two, or remove one")
            .related(entries[self.first].key.span, "first here")
    }
}

/// The repeated keys of a map, in file order.
pub fn repeats(entries: &[Entry]) -> Vec<Repeat> {
    // Up to this many entries, comparing each pair beats building an index.
    const FEW: usize = 16;
    let mut firsts = BTreeMap::new();
    let mut repeats = Vec::new();
    for (again, entry) in entries.iter().enumerate() {
        let key = &*entry.key.text;
        let first = if entries.len() <= FEW {
            entries[..again]
                .iter()
                .position(|earlier| *earlier.key.text == *key)
                .unwrap_or(again)
        } else {
            *firsts.entry(key).or_insert(again)
        };
        if first < again {
            repeats.push(Repeat { first, again });
        }
    }
    repeats
}

/// Reports each repeated key, and keeps only its first entry.
pub fn drop_repeats(entries: &mut Vec<Entry>, diagnostics: &mut Diagnostics) {
    let repeats = repeats(entries);
    if repeats.is_empty() {
        return;
    }
    let mut keep = vec![true; entries.len()];
    for repeat in repeats {
        diagnostics.push(repeat.error(entries));
        keep[repeat.again] = false;
    }
    let mut keep = keep.into_iter();
    entries.retain(|_| keep.next() == Some(true));
}
