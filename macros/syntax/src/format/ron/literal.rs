//! The values of RON's literals, from their text: numbers, ranges, strings, characters and bytes.

use super::mask::Quote;
use crate::value::{Entry, Kind};
use crate::{Diagnostic, Span, SpannedStr, Value};

const INTEGER_SUFFIXES: [&str; 10] = [
    "u8", "u16", "u32", "u64", "u128", "i8", "i16", "i32", "i64", "i128",
];
const FLOAT_SUFFIXES: [&str; 2] = ["f32", "f64"];

/// Reads the literal that is written at `span`.
pub(super) fn read(written: &str, span: Span) -> Result<Value, Diagnostic> {
    if let Some(quote) = Quote::opening(written) {
        return quoted(written, &quote, span);
    }
    let value = match written.split_once("..") {
        Some((start, end)) => range(start, end, span),
        None => number(written, span),
    };
    value.ok_or_else(|| {
        Diagnostic::new(span, format!("`{written}` is not a number"))
            .help("write it like `12`, `-0.5` or `0xff`, or put text in quotes")
    })
}

/// Reads a number. Its suffix is dropped, since the field has a type.
pub(super) fn number(written: &str, span: Span) -> Option<Value> {
    let without = |suffixes: &[&str]| suffixes.iter().find_map(|end| written.strip_suffix(end));
    let integer = without(&INTEGER_SUFFIXES).unwrap_or(written);
    let unsigned = integer.strip_prefix(['+', '-']).unwrap_or(integer);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, unsigned),
    };
    if digits.starts_with(['_', '+', '-']) {
        return None;
    }
    let sign = if written.starts_with('-') { "-" } else { "" };
    let digits = format!("{sign}{}", digits.replace('_', ""));
    if let Some(integer) = Value::parse_in_radix(&digits, radix, span) {
        return Some(integer);
    }

    let float = without(&FLOAT_SUFFIXES).unwrap_or(written);
    // Rust would also take `infinity` and `nan`.
    let is_float = matches!(float.trim_start_matches(['+', '-']), "inf" | "NaN")
        || float.contains(|char: char| char.is_ascii_digit());
    let kind = Kind::parse_float(&float.replace('_', "")).filter(|_| is_float)?;
    Some(kind.at(span))
}

/// Reads `start..end` as `Range(start: .., end: ..)`. The name keeps `..=` from filling a `Range`.
fn range(start: &str, end: &str, span: Span) -> Option<Value> {
    let is_inclusive = end.starts_with('=');
    let end = end.strip_prefix('=').unwrap_or(end);
    let name = match (!start.is_empty(), is_inclusive, !end.is_empty()) {
        (true, false, true) => "Range",
        (true, true, true) => "RangeInclusive",
        (true, false, false) => "RangeFrom",
        (false, false, true) => "RangeTo",
        (false, true, true) => "RangeToInclusive",
        (false, false, false) => "RangeFull",
        (_, true, false) => return None,
    };

    let bounds = [
        ("start", start, span.range().start),
        ("end", end, span.range().end - end.len()),
    ];
    let mut entries = Vec::new();
    for (key, bound, at) in bounds {
        if !bound.is_empty() {
            let span = Span::new(span.file, at..at + bound.len());
            let text = key.into();
            entries.push(Entry {
                key: SpannedStr { text, span },
                value: number(bound, span)?,
            });
        }
    }
    let mut range = Kind::map(entries).at(span);
    let text = name.into();
    range.spelling_mut().name = Some(SpannedStr { text, span });
    Some(range)
}

fn quoted(written: &str, quote: &Quote, span: Span) -> Result<Value, Diagnostic> {
    let content = &written[quote.open_len..written.len() - quote.close.len()];
    let bytes = if quote.is_raw {
        content.replace("\r\n", "\n").into_bytes()
    } else {
        let start = span.range().start + quote.open_len;
        unescape(content, Span::new(span.file, start..start + content.len()))?
    };

    let is_single = quote.close == "'";
    let not_single = |what: &str| {
        Diagnostic::new(span, format!("single quotes hold exactly one {what}"))
            .help("put text in double quotes")
    };
    let integer = |byte: &u8| Kind::Int((*byte).into()).at(span);
    if written.starts_with('b') {
        return match &bytes[..] {
            [byte] if is_single => Ok(integer(byte)),
            _ if is_single => Err(not_single("byte")),
            _ => Ok(Kind::list(bytes.iter().map(integer).collect()).at(span)),
        };
    }
    let text = str::from_utf8(&bytes).map_err(|_| {
        Diagnostic::new(span, "the `\\x` escapes of this text are not UTF-8")
            .help("write a character like `\\u{e9}`, and bytes in `b\"..\"`")
    })?;
    if is_single && text.chars().count() != 1 {
        return Err(not_single("character"));
    }
    Ok(Kind::Text(text.into()).at(span))
}

/// The bytes that the text between two quotes stands for. It is written at `span`.
fn unescape(content: &str, span: Span) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::with_capacity(content.len());
    let mut rest = content;
    while let Some(at) = rest.find(['\\', '\r']) {
        bytes.extend(&rest.as_bytes()[..at]);
        let (special, after) = rest[at..].split_at(1);
        rest = if special == "\\" {
            escape(after, &mut bytes).ok_or_else(|| bad_escape(after, span))?
        } else {
            if !after.starts_with('\n') {
                bytes.push(b'\r');
            }
            after
        };
    }
    bytes.extend(rest.as_bytes());
    Ok(bytes)
}

/// Adds what the text after a backslash stands for to `bytes`, and gives what follows it.
fn escape<'a>(text: &'a str, bytes: &mut Vec<u8>) -> Option<&'a str> {
    let hex = |digits: &str| {
        u32::from_str_radix(digits, 16)
            .ok()
            .filter(|_| !digits.starts_with('+'))
    };
    let (letter, rest) = text.split_at_checked(1)?;
    let (byte, rest) = match letter {
        "n" => (b'\n', rest),
        "r" => (b'\r', rest),
        "t" => (b'\t', rest),
        "0" => (0, rest),
        "\\" | "\"" | "'" => (letter.as_bytes()[0], rest),
        "x" => {
            let (digits, rest) = rest.split_at_checked(2)?;
            (u8::try_from(hex(digits)?).ok()?, rest)
        }
        "u" => {
            let (digits, rest) = rest.strip_prefix('{')?.split_once('}')?;
            let char = char::from_u32(hex(digits)?)?;
            bytes.extend(char.encode_utf8(&mut [0; 4]).as_bytes());
            return Some(rest);
        }
        "\n" | "\r" => return Some(rest.trim_start_matches([' ', '\t', '\n', '\r'])),
        _ => return None,
    };
    bytes.push(byte);
    Some(rest)
}

/// The error for an escape in the text at `content`. `after` runs from the backslash to its end.
fn bad_escape(after: &str, content: Span) -> Diagnostic {
    let letter = &after[..after.ceil_char_boundary(1)];
    let at = content.range().end - after.len();
    let span = Span::new(content.file, at - 1..at + letter.len());
    match letter {
        "x" => Diagnostic::new(span, "`\\x` needs two hexadecimal digits")
            .help("write it like `\\x0a`"),
        "u" => Diagnostic::new(span, "`\\u` needs a character's hexadecimal code in `{}`")
            .help("write it like `\\u{e9}`"),
        _ => Diagnostic::new(span, format!("unknown escape `\\{letter}`"))
            .help("for a backslash write `\\\\`"),
    }
}
