//! The values of atoms and quoted strings.
//!
//! Ant's parser is written in C, and what it takes for a number is what C's library does. The same
//! files must mean the same here, down to hexadecimal floats and decimal escapes.

use std::sync::Arc;

use crate::value::Kind;
use crate::{Diagnostic, Span, Value};

/// The value of an atom: a number, a keyword or else a string.
pub(super) fn atom(bytes: &[u8], span: Span) -> Result<Kind, Diagnostic> {
    let Ok(text) = str::from_utf8(bytes) else {
        return Ok(Kind::Bytes(bytes.into()));
    };
    Ok(match bytes {
        b"true" => Kind::Bool(true),
        b"false" => Kind::Bool(false),
        b"nil" => Kind::Nil,
        [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => match integer(text) {
            Some(Ok(value)) => Kind::Int(value),
            Some(Err(_)) => {
                let message = format!("`{text}` does not fit a signed 64-bit integer");
                let help = "for a float add `.0`; for text, put it in quotes";
                return Err(Diagnostic::new(span, message).help(help).local());
            }
            None => float(text).unwrap_or_else(|| Kind::Text(text.into())),
        },
        _ => Kind::Text(text.into()),
    })
}

/// The value of an atom that is an integer beyond `i64`.
pub(super) fn wide_integer(bytes: &[u8], span: Span) -> Option<Value> {
    let text = str::from_utf8(bytes).ok()?;
    match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => Value::parse_in_radix(digits, 16, span),
        _ => Value::parse_integer(text, span),
    }
}

/// Gives `None` if the text is not written as an integer, and an error if it is too large.
fn integer(text: &str) -> Option<Result<i64, std::num::ParseIntError>> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] => {
            let is_hex = !digits.is_empty() && digits.iter().all(u8::is_ascii_hexdigit);
            is_hex.then(|| i64::from_str_radix(&text[2..], 16))
        }
        [b'+' | b'-', digits @ ..] | digits => {
            let is_decimal = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
            is_decimal.then(|| text.parse())
        }
    }
}

/// What C's `strtod` reads: Rust's float syntax, hexadecimal floats and `nan(..)`.
#[expect(
    clippy::cast_possible_truncation,
    reason = "rounding to `f32` is the purpose"
)]
fn float(text: &str) -> Option<Kind> {
    if let Some(decimal) = Kind::parse_float(text) {
        return Some(decimal);
    }
    let unsigned = text
        .strip_prefix(['+', '-'])
        .unwrap_or(text)
        .to_ascii_lowercase();
    let magnitude = if let Some(hex) = unsigned.strip_prefix("0x") {
        hex_float(hex)?
    } else {
        let payload = unsigned.strip_prefix("nan(")?.strip_suffix(')')?;
        payload
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            .then_some(f64::NAN)?
    };
    let wide = if text.starts_with('-') {
        -magnitude
    } else {
        magnitude
    };
    Some(Kind::Float {
        wide,
        narrow: wide as f32,
    })
}

/// Reads `1.8p1`, the part of a hexadecimal float after `0x`.
fn hex_float(text: &str) -> Option<f64> {
    let (digits, power) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let power_digits = power.strip_prefix(['+', '-']).unwrap_or(power);
    if whole.len() + fraction.len() == 0
        || power_digits.is_empty()
        || !power_digits.bytes().all(|byte| byte.is_ascii_digit())
    {
        return None;
    }
    let saturated = if power.starts_with('-') {
        i32::MIN
    } else {
        i32::MAX
    };
    let mut exponent =
        i64::from(power.parse().unwrap_or(saturated)) - 4 * i64::try_from(fraction.len()).ok()?;

    let mut mantissa = 0;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if mantissa < 1 << 60 {
            mantissa = mantissa << 4 | digit;
        } else {
            // Digits beyond the precision only break ties.
            mantissa |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    Some(nearest_f64(mantissa, exponent))
}

/// `mantissa` × 2^`exponent`, rounded once, to even on a tie.
#[expect(
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "both operands are brought into range first"
)]
fn nearest_f64(mantissa: u64, exponent: i64) -> f64 {
    const LEAST_EXPONENT: i64 = -1074;
    let bits = i64::from(u64::BITS - mantissa.leading_zeros());
    let dropped = (bits - i64::from(f64::MANTISSA_DIGITS))
        .max(LEAST_EXPONENT - exponent)
        .clamp(0, 100);
    let wide = u128::from(mantissa);
    let unit = 1 << dropped;
    let kept = wide / unit;
    let twice_rest = wide % unit * 2;
    let rounded = kept + u128::from(twice_rest > unit || (twice_rest == unit && kept % 2 == 1));

    // Two exact powers of two, as one might not be a normal number.
    let exponent = (exponent + dropped).clamp(LEAST_EXPONENT, 2000);
    let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    rounded as f64 * power(exponent / 2) * power(exponent - exponent / 2)
}

/// The value of a string token, quotes included.
pub(super) fn string(token: &[u8], span: Span) -> Result<Kind, Diagnostic> {
    let mut rest = &token[1..token.len() - 1];
    let mut bytes = Vec::with_capacity(rest.len());
    while let [first, after @ ..] = rest {
        let (byte, after) = match first {
            b'\\' => escape(after).ok_or_else(|| bad_escape(after, span))?,
            _ => (*first, after),
        };
        bytes.push(byte);
        rest = after;
    }
    Ok(match String::from_utf8(bytes) {
        Ok(text) => Kind::Text(text.into()),
        Err(error) => Kind::Bytes(Arc::from(error.into_bytes())),
    })
}

/// The byte that the text after a backslash stands for, and what follows it.
fn escape(text: &[u8]) -> Option<(u8, &[u8])> {
    let hex = |digit: &u8| u8::try_from(char::from(*digit).to_digit(16)?).ok();
    Some(match text {
        [b'n', rest @ ..] | [b'\r', b'\n', rest @ ..] => (b'\n', rest),
        [b'r', rest @ ..] => (b'\r', rest),
        [b't', rest @ ..] => (b'\t', rest),
        [b'a', rest @ ..] => (7, rest),
        [b'b', rest @ ..] => (8, rest),
        [b'v', rest @ ..] => (11, rest),
        [b'0', rest @ ..] => (0, rest),
        [byte @ (b'"' | b'\'' | b'\\' | b'\n' | b'\r'), rest @ ..] => (*byte, rest),
        [b'x' | b'X', high, low, rest @ ..] => (hex(high)? << 4 | hex(low)?, rest),
        [b'1'..=b'9', ..] => {
            // As many digits as still make a byte.
            let mut byte = 0_u8;
            let mut rest = text;
            while let [digit @ b'0'..=b'9', after @ ..] = rest
                && let Some(more) = byte
                    .checked_mul(10)
                    .and_then(|tens| tens.checked_add(digit - b'0'))
            {
                byte = more;
                rest = after;
            }
            (byte, rest)
        }
        _ => return None,
    })
}

/// The error for an escape in the token at `string`. `after` runs from behind the backslash to the
/// closing quote.
fn bad_escape(after: &[u8], string: Span) -> Diagnostic {
    let backslash = string.range().end - after.len() - 2;
    let letter = after
        .utf8_chunks()
        .next()
        .and_then(|chunk| chunk.valid().chars().next())
        .unwrap_or('?');
    let span = Span::new(string.file, backslash..backslash + 1 + letter.len_utf8());
    match letter {
        'x' | 'X' => Diagnostic::new(span, "`\\x` needs two hexadecimal digits")
            .help("write it like `\\x0a`"),
        _ => Diagnostic::new(span, format!("unknown escape `\\{letter}`"))
            .help("for a backslash write `\\\\`; in a path write `/`"),
    }
}
