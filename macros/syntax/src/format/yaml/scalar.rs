//! The values of scalars, by YAML 1.2's core schema or by a tag of it such as `!!str`.

use crate::value::Kind;
use crate::{Span, Value};

/// A scalar without quotes. It keeps its text, since the field may want that.
pub(super) fn plain(text: &str, span: Span) -> Value {
    let mut value = ["null", "bool", "int", "float"]
        .into_iter()
        .find_map(|name| typed(name, text, span))
        .unwrap_or_else(|| Kind::Text(text.into()).at(span));
    value.spelling_mut().unquoted = Some(match &value.kind {
        Kind::Text(shared) => shared.clone(),
        _ => text.into(),
    });
    value
}

/// The text as the core schema's type of this name, if it is one.
pub(super) fn typed(name: &str, text: &str, span: Span) -> Option<Value> {
    let kind = match (name, text) {
        ("str", _) => Kind::Text(text.into()),
        ("null", "" | "~" | "null" | "Null" | "NULL") => Kind::Nil,
        ("bool", "true" | "True" | "TRUE") => Kind::Bool(true),
        ("bool", "false" | "False" | "FALSE") => Kind::Bool(false),
        ("int", _) => return integer(text, span),
        ("float", _) => float(text)?,
        _ => return None,
    };
    Some(kind.at(span))
}

fn integer(text: &str, span: Span) -> Option<Value> {
    match text.split_at_checked(2) {
        Some(("0x" | "0o", digits)) if digits.starts_with(['+', '-']) => None,
        Some(("0x", digits)) => Value::parse_in_radix(digits, 16, span),
        // The checker reads a wider integer from its text, and knows no octal.
        Some(("0o", digits)) => Some(Kind::Int(i64::from_str_radix(digits, 8).ok()?).at(span)),
        _ => Value::parse_integer(text, span).filter(|value| is_finite(&value.kind)),
    }
}

fn float(text: &str) -> Option<Kind> {
    match text.strip_prefix(['+', '-']).unwrap_or(text) {
        ".inf" | ".Inf" | ".INF" => Kind::parse_float(&text.replace('.', "")),
        _ if matches!(text, ".nan" | ".NaN" | ".NAN") => Kind::parse_float("NaN"),
        // That leaves out the words `inf` and `nan`. It also leaves out `99e999`, which as text can
        // fill a colour, and cannot silently become infinity.
        _ => Kind::parse_float(text).filter(is_finite),
    }
}

fn is_finite(kind: &Kind) -> bool {
    !matches!(kind, Kind::Float { wide, .. } if !wide.is_finite())
}
