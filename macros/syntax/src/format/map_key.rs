//! Makes a map's entry of a key that may be any value, as in RON and YAML.
//!
//! An [`Entry`] has a text for its key, by which repeats are found and overrides are merged. So
//! each key is written out in one canonical way: `( 1,0x2 )` becomes `(1, 2)`. A key that is more
//! than its text is also kept whole, in the [`Spelling`](crate::value::Spelling) of its value.

use std::sync::Arc;

use crate::value::{Entry, Kind, repeats};
use crate::{Diagnostic, Span, SpannedStr, Value, limits};

/// The entry of this key and value.
pub(super) fn entry(key: Value, mut value: Value) -> Result<Entry, Diagnostic> {
    let span = key.span;
    let spelling = key.spelling();
    // RON's `None` may be a variant's name, or the key of a map of options.
    let is_none = matches!(key.kind, Kind::Nil) && spelling.is_identifier;
    let is_table = matches!(key.kind, Kind::List(_) | Kind::Map(_));
    let text = if is_none || is_table || !spelling.somes.is_empty() {
        let mut writer = Writer {
            span,
            room: limits::KEY_BYTES,
        };
        let text = writer.value(&key)?;
        value.spelling_mut().key = Some(key);
        text.into()
    } else {
        scalar_text(&key)
    };
    Ok(Entry {
        key: SpannedStr { text, span },
        value,
    })
}

fn scalar_text(value: &Value) -> Arc<str> {
    let spelling = value.spelling();
    if let Some(text) = spelling.unquoted.as_ref().or(spelling.wide_int.as_ref()) {
        return text.clone();
    }
    match &value.kind {
        Kind::Text(text) => text.clone(),
        Kind::Bool(boolean) => boolean.to_string().into(),
        Kind::Int(int) => int.to_string().into(),
        Kind::Float { wide, .. } => format!("{wide:?}").into(),
        _ => "null".into(),
    }
}

/// Writes out a key that holds other values.
struct Writer {
    /// The place of the whole key.
    span: Span,
    /// How many more bytes it may take. Aliases can make a short key stand for gigabytes.
    room: usize,
}

impl Writer {
    fn value(&mut self, value: &Value) -> Result<String, Diagnostic> {
        let bare = match &value.kind {
            Kind::List(items) => {
                let items = items.iter().map(|item| self.value(item));
                let items = items.collect::<Result<Vec<_>, _>>()?;
                self.table(&items)?
            }
            Kind::Map(entries) => self.map(entries)?,
            Kind::Int(int) => self.word(&int.to_string())?,
            _ => self.word(&scalar_text(value))?,
        };
        let spelling = value.spelling();
        let name = spelling.name.as_ref().map_or("", |name| &name.text);
        let open = "Some(".repeat(spelling.somes.len());
        let close = ")".repeat(spelling.somes.len());
        Ok(format!("{open}{name}{bare}{close}"))
    }

    /// Sorts the entries, as their order does not make another key.
    fn map(&mut self, entries: &[Entry]) -> Result<String, Diagnostic> {
        if let Some(repeat) = repeats(entries).first() {
            return Err(repeat.error(entries));
        }
        let mut items = Vec::new();
        for entry in entries {
            let key = self.word(&entry.key.text)?;
            let value = self.value(&entry.value)?;
            items.push(format!("{key}: {value}"));
        }
        items.sort();
        self.table(&items)
    }

    fn table(&mut self, items: &[String]) -> Result<String, Diagnostic> {
        self.spend("()".len())?;
        Ok(format!("({})", items.join(", ")))
    }

    fn word(&mut self, text: &str) -> Result<String, Diagnostic> {
        self.spend(text.len().max(1))?;
        let is_plain = |char: char| char.is_alphanumeric() || matches!(char, '_' | '-' | '.');
        Ok(if !text.is_empty() && text.chars().all(is_plain) {
            text.to_owned()
        } else {
            format!("{text:?}")
        })
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        self.room = self.room.checked_sub(bytes).ok_or_else(|| {
            let limit = limits::KEY_BYTES;
            let message = format!("this key holds more than the limit of {limit} bytes");
            Diagnostic::new(self.span, message).help("write the map as a list of pairs")
        })?;
        Ok(())
    }
}
