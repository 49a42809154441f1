//! The untyped, spanned values that every parser produces.

mod repeats;
mod resolved;
mod spanned_str;
mod spelling;

use std::sync::Arc;

pub use repeats::{Repeat, drop_repeats, repeats};
pub use resolved::{AssetPath, Embed, EntityLink, EntityOffset, Resolved};
pub use spanned_str::SpannedStr;
pub use spelling::Spelling;

use crate::{Diagnostic, Lint, Span};

/// A value and where it is written.
///
/// Texts and tables are shared, so a copy costs nothing. That keeps a prefab that is nested a
/// thousand times small, and an override copies only the tables that it changes.
#[derive(Clone, Debug)]
pub struct Value {
    /// Where it is written.
    pub span: Span,
    /// What it is.
    pub kind: Kind,
    /// How it is written, if that matters to some type. Few values have this.
    spelling: Option<Arc<Spelling>>,
}

/// What a [`Value`] is.
#[derive(Clone, Debug)]
pub enum Kind {
    /// No value: JSON's `null`, or a hole in a DataList list.
    Nil,
    /// `true` or `false`.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A float. Rounding its text to `f64` and that to `f32` can be one bit off, so each width is
    /// rounded from the text.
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
    /// A list. An empty table is an empty list too, as DataList writes both `{}`.
    List(Arc<Vec<Value>>),
    /// A table with at least one key, in file order. A repeated key is a second entry.
    Map(Arc<Vec<Entry>>),
    /// A [converter](crate::converter) that has not run yet: the list of its name and its argument.
    Convert(Arc<Value>),
    /// What `$path` converts to. No parser makes this.
    Path(Arc<Resolved>),
    /// What `$embed` converts to. No parser makes this.
    Embed(Arc<Embed>),
    /// What a mount fills a field with. No parser makes this.
    Entity(EntityLink),
    /// A value whose mistake has been reported. Later stages accept it silently.
    Invalid,
}

/// A key and its value.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key.
    pub key: SpannedStr,
    /// The value.
    pub value: Value,
}

impl Kind {
    /// A list of these items.
    pub fn list(items: Vec<Value>) -> Self {
        Self::List(Arc::new(items))
    }

    /// A table of these entries, which without any is the empty list.
    pub fn map(entries: Vec<Entry>) -> Self {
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

    /// Makes a value of it.
    pub fn at(self, span: Span) -> Value {
        Value {
            span,
            kind: self,
            spelling: None,
        }
    }
}

impl Value {
    /// How it is written.
    pub fn spelling(&self) -> &Spelling {
        self.spelling.as_deref().unwrap_or(&spelling::ORDINARY)
    }

    /// How it is written, to change.
    pub fn spelling_mut(&mut self) -> &mut Spelling {
        Arc::make_mut(self.spelling.get_or_insert_default())
    }

    /// Whether a scalar has no spelling but its unquoted text, and that exactly if `is_unquoted`.
    pub fn is_bare_scalar(&self, is_unquoted: bool) -> bool {
        let Some(spelling) = &self.spelling else {
            return !is_unquoted;
        };
        spelling.unquoted.is_some() == is_unquoted
            && spelling.wide_int.is_none()
            && spelling.somes.is_empty()
            && !spelling.is_identifier
    }

    /// The entries of a map, of an empty table, or of nothing at all after a key.
    pub fn as_map(&self) -> Option<&[Entry]> {
        match &self.kind {
            Kind::Map(entries) => Some(entries),
            Kind::List(items) if items.is_empty() => Some(&[]),
            Kind::Nil if self.is_blank() => Some(&[]),
            _ => None,
        }
    }

    /// Whether nothing at all is written for it, as YAML allows.
    pub fn is_blank(&self) -> bool {
        self.spelling().unquoted.as_deref() == Some("")
    }

    /// The items of a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Kind::List(items) = &self.kind {
            Some(items)
        } else {
            None
        }
    }

    /// A string, with its place.
    pub fn as_str(&self) -> Option<SpannedStr> {
        let Kind::Text(text) = &self.kind else {
            return None;
        };
        Some(SpannedStr {
            text: text.clone(),
            span: self.span,
        })
    }

    /// The value of a map's key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let entry = self
            .as_map()?
            .iter()
            .find(|entry| *entry.key.text == *key)?;
        Some(&entry.value)
    }

    /// The value of a map's key, to change.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        let Kind::Map(entries) = &mut self.kind else {
            return None;
        };
        let position = entries.iter().position(|entry| *entry.key.text == *key)?;
        Some(&mut Arc::make_mut(entries)[position].value)
    }

    /// How many values it is, with those that it holds.
    pub fn count(&self) -> usize {
        1 + match &self.kind {
            Kind::List(items) => items.iter().map(Self::count).sum(),
            Kind::Map(entries) => entries.iter().map(|entry| entry.value.count()).sum(),
            _ => 0,
        }
    }

    /// Whether its mistake has been reported already.
    pub fn is_invalid(&self) -> bool {
        matches!(self.kind, Kind::Invalid)
    }

    /// The error for a value that is not what its place takes.
    pub fn mismatch(&self, expected: &str) -> Diagnostic {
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

    /// Reads decimal digits that may have a sign. One beyond `i64` is a float that keeps them.
    pub(crate) fn parse_integer(digits: &str, span: Span) -> Option<Self> {
        if let Ok(int) = digits.parse() {
            return Some(Kind::Int(int).at(span));
        }
        let unsigned = digits.strip_prefix(['+', '-']).unwrap_or(digits);
        if !unsigned.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let mut value = Kind::parse_float(digits)?.at(span);
        value.spelling_mut().wide_int = Some(digits.into());
        Some(value)
    }

    /// As [`Value::parse_integer`], in any base. In one that is not 10, 128 bits are the most.
    pub(crate) fn parse_in_radix(digits: &str, radix: u32, span: Span) -> Option<Self> {
        if radix == 10 {
            return Self::parse_integer(digits, span);
        }
        let decimal = if digits.starts_with('-') {
            i128::from_str_radix(digits, radix).ok()?.to_string()
        } else {
            u128::from_str_radix(digits, radix).ok()?.to_string()
        };
        Self::parse_integer(&decimal, span)
    }

    /// The error for each comma of this list that looks like a decimal one. Whether it can be one
    /// is for the reader of the list to say.
    pub fn decimal_comma_errors(&self) -> impl Iterator<Item = Diagnostic> {
        self.spelling().decimal_commas.iter().map(|&span| {
            Diagnostic::new(span, "this looks like a decimal comma, but is two numbers")
                .help("write a decimal with a point, or a space after the comma")
                .lint(Lint::DecimalComma)
        })
    }
}

impl From<SpannedStr> for Value {
    fn from(string: SpannedStr) -> Self {
        Kind::Text(string.text).at(string.span)
    }
}
