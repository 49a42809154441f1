//! The untyped, spanned values that every reader produces.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use crate::loader::AssetPath;
use crate::{Diagnostic, Span};

/// A value and where it is written. Tables are shared, so a copy costs nothing.
#[derive(Clone, Debug)]
pub struct Value {
    /// Where it is written.
    pub span: Span,
    /// What it is.
    pub kind: Kind,
}

/// What a [`Value`] is.
#[derive(Clone, Debug)]
pub enum Kind {
    /// A hole in a list.
    Nil,
    /// `true` or `false`.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A float, rounded once to each width.
    Float {
        /// The nearest `f64`.
        wide: f64,
        /// The nearest `f32`.
        narrow: f32,
    },
    /// A string.
    Text(Arc<str>),
    /// A string that is not UTF-8.
    Bytes(Arc<[u8]>),
    /// A list, or an empty table, which is a map as well.
    List(Arc<Vec<Value>>),
    /// A table with keys, in file order. A repeated key is a second entry.
    Map(Arc<Vec<Entry>>),
    /// `$name argument` or `[name argument]`: the table that the converter is given.
    Convert(Arc<Value>),
    /// What `$path` converts to.
    Path(Arc<Resolved>),
    /// What `$embed` converts to.
    Embed(Arc<Embed>),
    /// What a mount fills a field with.
    Entity(Earlier),
    /// A value whose mistake has been reported. Later stages accept it silently.
    Invalid,
}

/// A key and its value.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key.
    pub key: Word,
    /// The value.
    pub value: Value,
}

/// A name and where it is written.
#[derive(Clone, Debug)]
pub struct Word {
    /// The name.
    pub text: Arc<str>,
    /// Where it is written.
    pub span: Span,
}

impl Word {
    /// Some bytes of the text. They get a place of their own, unless escapes have shifted them.
    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        let quotes = self
            .span
            .range()
            .len()
            .checked_sub(self.text.len())
            .filter(|quotes| matches!(quotes, 0 | 2));
        let span = quotes.map_or(self.span, |quotes| {
            let start = self.span.start as usize + quotes / 2;
            Span::new(self.span.file, start + range.start..start + range.end)
        });
        Self {
            text: self.text[range].into(),
            span,
        }
    }

    /// The pieces between the separators.
    pub(crate) fn split(&self, separator: char) -> Vec<Self> {
        let mut start = 0;
        let piece = |piece: &str| {
            let word = self.slice(start..start + piece.len());
            start += piece.len() + separator.len_utf8();
            word
        };
        self.text.split(separator).map(piece).collect()
    }

    pub(crate) fn trim(&self) -> Self {
        let start = self.text.len() - self.text.trim_start().len();
        self.slice(start..start + self.text.trim().len())
    }
}

/// A resolved `$path`.
#[derive(Debug)]
pub struct Resolved {
    /// The path as the program sees it.
    pub asset: AssetPath,
    /// Why it leads nowhere, if how much that matters depends on the type that it fills.
    pub fault: Option<Diagnostic>,
}

/// A file whose content is baked in.
#[derive(Debug)]
pub struct Embed {
    /// Where it is.
    pub file: PathBuf,
    /// Whether it can fill a string.
    pub is_utf8: bool,
}

/// An entity that is this many places before the one that refers to it.
///
/// Being relative, it stays true when its prefab is nested in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Earlier(pub usize);

impl Kind {
    pub(crate) fn list(items: Vec<Value>) -> Self {
        Self::List(Arc::new(items))
    }

    pub(crate) fn map(entries: Vec<Entry>) -> Self {
        if entries.is_empty() {
            Self::list(Vec::new())
        } else {
            Self::Map(Arc::new(entries))
        }
    }

    /// Reads decimal text that Rust's float syntax accepts.
    pub(crate) fn parse_float(text: &str) -> Option<Self> {
        Some(Self::Float {
            wide: text.parse().ok()?,
            narrow: text.parse().ok()?,
        })
    }

    pub(crate) fn at(self, span: Span) -> Value {
        Value { span, kind: self }
    }
}

impl Value {
    /// The entries of a map or an empty table.
    pub fn as_map(&self) -> Option<&[Entry]> {
        match &self.kind {
            Kind::Map(entries) => Some(entries),
            Kind::List(items) if items.is_empty() => Some(&[]),
            _ => None,
        }
    }

    /// The items of a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Kind::List(items) = &self.kind {
            Some(items)
        } else {
            None
        }
    }

    /// The value of a map's key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.as_map()?
            .iter()
            .find(|entry| *entry.key.text == *key)
            .map(|entry| &entry.value)
    }

    /// A string, with its place.
    pub fn as_word(&self) -> Option<Word> {
        if let Kind::Text(text) = &self.kind {
            Some(Word {
                text: text.clone(),
                span: self.span,
            })
        } else {
            None
        }
    }

    /// How many values it is, with those that it holds.
    #[cfg(feature = "gltf")]
    pub(crate) fn count(&self) -> usize {
        1 + match &self.kind {
            Kind::List(items) => items.iter().map(Self::count).sum(),
            Kind::Map(entries) => entries.iter().map(|entry| entry.value.count()).sum(),
            _ => 0,
        }
    }

    pub(crate) fn is_invalid(&self) -> bool {
        matches!(self.kind, Kind::Invalid)
    }

    /// The error for a value that is not what its place takes.
    pub(crate) fn mismatch(&self, expected: &str) -> Diagnostic {
        Diagnostic::new(
            self.span,
            format!("expected {expected}, found {}", self.describe()),
        )
    }

    fn describe(&self) -> String {
        match &self.kind {
            Kind::Nil => "a null".to_owned(),
            Kind::Bool(value) => format!("`{value}`"),
            Kind::Int(value) => format!("the number `{value}`"),
            Kind::Float { wide, .. } => format!("the number `{wide:?}`"),
            Kind::Text(text) => format!("the text `{text}`"),
            Kind::Bytes(_) => "text that is not UTF-8".to_owned(),
            Kind::List(items) if items.is_empty() => "empty brackets".to_owned(),
            Kind::List(items) => format!("a list of {}", items.len()),
            Kind::Map(_) => "a table with keys".to_owned(),
            Kind::Convert(_) => "a converter".to_owned(),
            Kind::Path(_) => "a path".to_owned(),
            Kind::Embed(_) => "an embedded file".to_owned(),
            Kind::Entity(_) => "a mounted entity".to_owned(),
            Kind::Invalid => "a mistake".to_owned(),
        }
    }
}

/// A key that a map has already.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Repeat {
    /// The position of the first entry with the key.
    pub first: usize,
    /// The position of a later one.
    pub again: usize,
}

/// The repeated keys of a map, in file order.
pub(crate) fn repeats(entries: &[Entry]) -> Vec<Repeat> {
    // Up to this many entries, comparing each pair beats building an index.
    const FEW: usize = 16;
    let mut firsts = std::collections::BTreeMap::new();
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
