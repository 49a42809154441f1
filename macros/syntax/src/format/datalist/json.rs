//! Shows values as JSON, so that tests can compare this parser with Ant's own.
//!
//! The form keeps what plain JSON would lose, such as whether a number is a float.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter, Write};

use crate::Value;
use crate::value::Kind;

/// Shows a parsed document as JSON, with repeated keys folded as Ant folds them.
///
/// | value | JSON |
/// |---|---|
/// | float | `{"float": "0.5"}` |
/// | string that is not UTF-8 | `{"bytes": "ffc8"}` |
/// | table without keys | an array, with `null` for a hole and no trailing holes |
/// | table with keys | `{"map": {..}}` sorted by key, after `"list": [..]` of any repeats |
/// | converter | `{"convert": TABLE}` |
pub fn to_json(document: &Value) -> impl Display {
    fmt::from_fn(|out| write_value(out, document, &[]))
}

/// Writes one value. `appended` are the later values of its key, which Ant adds to the list part of
/// the first.
fn write_value(out: &mut Formatter<'_>, value: &Value, appended: &[&Value]) -> fmt::Result {
    match &value.kind {
        Kind::Bool(value) => write!(out, "{value}"),
        Kind::Int(value) => write!(out, "{value}"),
        Kind::Float { wide, .. } if wide.is_nan() => out.write_str(r#"{"float": "nan"}"#),
        Kind::Float { wide, .. } => write!(out, r#"{{"float": "{wide:?}"}}"#),
        Kind::Text(text) => write_string(out, text),
        Kind::Bytes(bytes) => {
            out.write_str(r#"{"bytes": ""#)?;
            bytes
                .iter()
                .try_for_each(|byte| write!(out, "{byte:02x}"))?;
            out.write_str(r#""}"#)
        }
        Kind::List(items) => {
            let len = items
                .iter()
                .rposition(|item| !matches!(item.kind, Kind::Nil))
                .map_or(0, |last| last + 1);
            write_list(out, items[..len].iter().chain(appended.iter().copied()))
        }
        Kind::Map(entries) => {
            out.write_char('{')?;
            if !appended.is_empty() {
                out.write_str(r#""list": "#)?;
                write_list(out, appended.iter().copied())?;
                out.write_str(", ")?;
            }
            let mut by_key = BTreeMap::<&str, Vec<&Value>>::new();
            for entry in entries.iter() {
                by_key
                    .entry(&entry.key.text)
                    .or_default()
                    .push(&entry.value);
            }
            out.write_str(r#""map": {"#)?;
            for (index, (key, values)) in by_key.iter().enumerate() {
                out.write_str(if index == 0 { "" } else { ", " })?;
                write_string(out, key)?;
                out.write_str(": ")?;
                write_value(out, values[0], &values[1..])?;
            }
            out.write_str("}}")
        }
        Kind::Convert(table) => write!(out, r#"{{"convert": {}}}"#, to_json(table)),
        Kind::Nil | Kind::Invalid | Kind::Path(_) | Kind::Embed(_) | Kind::Entity(_) => {
            out.write_str("null")
        }
    }
}

fn write_list<'a>(out: &mut Formatter<'_>, items: impl Iterator<Item = &'a Value>) -> fmt::Result {
    out.write_char('[')?;
    for (index, item) in items.enumerate() {
        out.write_str(if index == 0 { "" } else { ", " })?;
        write_value(out, item, &[])?;
    }
    out.write_char(']')
}

fn write_string(out: &mut Formatter<'_>, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for char in text.chars() {
        match char {
            '"' | '\\' => write!(out, "\\{char}")?,
            '\0'..' ' => write!(out, "\\u{:04x}", u32::from(char))?,
            _ => out.write_char(char)?,
        }
    }
    out.write_char('"')
}
