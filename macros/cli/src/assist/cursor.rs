//! The way from the top of a document to the word that the cursor is in.
//!
//! The text is parsed with a mark at the cursor, and the mark is then looked for in the tree. That
//! needs no spans, which a YAML alias or a TOML header would lead astray.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use prebake_syntax::value::Kind as ValueKind;
use prebake_syntax::{Diagnostics, Format, Source, Sources, Value};

use super::repair::{MARK, Repair, repairs};
use super::{Choice, Kind};

/// How many bytes one request may parse in all, beyond its first few guesses.
const BUDGET: usize = 4 << 20;

/// One step into a list or a table.
#[derive(Clone)]
pub struct Step {
    pub from: Value,
    pub into: Into,
}

#[derive(Clone)]
pub enum Into {
    Key(Arc<str>),
    Item(usize),
}

/// What the word is to the syntax.
#[derive(Clone)]
pub enum Role {
    /// A key of this table.
    Key(Value),
    Value,
    /// The argument of `$path` or `$embed`.
    Path,
    /// A cell of a sheet, or an item in one.
    Cell,
}

/// One way to read the place of the cursor.
pub struct Cursor {
    pub steps: Vec<Step>,
    pub role: Role,
    /// The word, up to the cursor and from it on.
    pub before: String,
    after: String,
    offset: usize,
    /// The text in which it was found.
    pub repair: Repair,
}

impl Cursor {
    /// The readings of a place. A word by itself may be a value, or a key that has none yet.
    pub fn at(text: &str, offset: usize, format: &'static Format) -> Vec<Self> {
        let mut cursors: Vec<Self> = Vec::new();
        for repair in repairs(text, offset, format).take(4 + BUDGET / (text.len() + 1)) {
            let mut steps = Vec::new();
            let Some((role, word)) = find(&parse(&repair.text, format), &mut steps) else {
                continue;
            };
            let (before, after) = word.split_once(MARK).unwrap_or_default();
            let is_key = matches!(role, Role::Key(_));
            // A guess that leaves its value in the word has not made a key of it.
            if !is_key && (repair.adds_value || !cursors.is_empty()) {
                continue;
            }
            let head = text[..offset].strip_suffix(before).unwrap_or_default();
            let follows_key = head
                .trim_end_matches([' ', '"', '\''])
                .ends_with([':', '=']);
            let is_last = is_key || follows_key || matches!(role, Role::Path);
            cursors.push(Self {
                steps,
                role,
                before: before.to_owned(),
                after: after.to_owned(),
                offset,
                repair,
            });
            if is_last {
                break;
            }
        }
        cursors
    }

    /// The two halves of the word, as far as the nearest of these separators.
    fn halves(&self, separators: &[char]) -> (&str, &str) {
        let before = self.before.rsplit(separators).next();
        let after = self.after.split(separators).next();
        (before.unwrap_or_default(), after.unwrap_or_default())
    }

    /// The word, or its piece between these separators.
    pub fn word(&self, separators: &[char]) -> String {
        let (before, after) = self.halves(separators);
        format!("{before}{after}")
    }

    /// Where that is in `text`. A half that is written with escapes is left out.
    pub fn range(&self, text: &str, separators: &[char]) -> Range<usize> {
        let (before, after) = self.halves(separators);
        let (head, tail) = text.split_at(self.offset);
        let start = head.strip_suffix(before).unwrap_or(head).len();
        start..text.len() - tail.strip_prefix(after).unwrap_or(tail).len()
    }

    /// Whether the word is a key, and its table has this one already.
    pub fn has_sibling(&self, key: &str) -> bool {
        matches!(&self.role, Role::Key(table) if table.get(key).is_some())
    }

    /// A choice as it must be written at `range`: with the quotes and the `:` that are not there yet.
    pub fn spell(
        &self,
        choice: &Choice,
        text: &str,
        range: &Range<usize>,
        format: &Format,
    ) -> String {
        let word = &choice.word;
        let notation = &format.notation;
        let whole = self.range(text, &[]);
        if text[..whole.start].ends_with(['"', '\'']) || format.entries.is_none() {
            return word.clone();
        }
        let is_plain = word
            .chars()
            .all(|it| it.is_alphanumeric() || "_-".contains(it));
        let quote = match (&self.role, choice.kind) {
            _ if range.start > whole.start => "",
            (Role::Key(_), _) if is_plain => notation.key_quote,
            (Role::Key(_), _) => notation.path_key_quote,
            (_, Kind::Literal) => "",
            (_, Kind::Variant) if notation.spells_as_rust => "",
            _ if notation.path_close == "\"" || word.contains(|it| " ,:#'[]{}$".contains(it)) => {
                "\""
            }
            _ => "",
        };
        let is_whole_key = self.repair.adds_value && choice.separators.is_empty();
        let assign = if is_whole_key { notation.assign } else { "" };
        format!("{quote}{word}{quote}{assign}")
    }
}

/// The document, as far as it can be read.
pub fn parse(text: &str, format: &'static Format) -> Value {
    let mut source = Source::new(PathBuf::new(), String::new(), text.into());
    source.format = format;
    let mut sources = Sources::default();
    let file = sources.add(source);
    sources.parse(file, &mut Diagnostics::default())
}

/// Looks for the mark in a value, and gives the word that has it. `steps` then lead there.
fn find(value: &Value, steps: &mut Vec<Step>) -> Option<(Role, Arc<str>)> {
    let marked = |text: &Arc<str>| text.contains(MARK).then(|| text.clone());
    let spelling = value.spelling();
    if let Some(name) = spelling.name.as_ref().and_then(|name| marked(&name.text)) {
        return Some((Role::Value, name));
    }
    let entries = value.as_map().unwrap_or_default();
    let headers = spelling.headers.iter().flat_map(|headers| headers.iter());
    let mut keys = entries.iter().map(|entry| &entry.key).chain(headers);
    if let Some(key) = keys.find_map(|key| marked(&key.text)) {
        return Some((Role::Key(value.clone()), key));
    }

    let mut enter = |into, child: &Value| {
        let from = value.clone();
        steps.push(Step { from, into });
        let found = find(child, steps);
        steps.truncate(steps.len() - usize::from(found.is_none()));
        found
    };
    match &value.kind {
        ValueKind::Map(entries) => {
            let mut entries = entries.iter();
            entries.find_map(|entry| enter(Into::Key(entry.key.text.clone()), &entry.value))
        }
        ValueKind::List(items) => {
            let mut items = items.iter().enumerate();
            items.find_map(|(index, item)| enter(Into::Item(index), item))
        }
        ValueKind::Convert(call) => {
            Some((Role::Path, marked(&call.as_list()?.get(1)?.as_str()?.text)?))
        }
        ValueKind::Text(text) => match &spelling.items {
            Some(items) => Some((Role::Cell, find(items, &mut Vec::new())?.1)),
            None => Some((Role::Value, marked(text)?)),
        },
        _ => None,
    }
}
