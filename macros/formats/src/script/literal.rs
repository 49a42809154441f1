//! Literals and argument lists, decoded. `full_moon` keeps them as they are written.

use full_moon::ast::{Call, Expression, FunctionArgs, Suffix};
use full_moon::tokenizer::{StringLiteralQuoteType, TokenReference, TokenType};

use super::value::Number;

/// The value of a number token. Hexadecimal floats and the numbers of LuaJIT give `None`, and are
/// left to run time.
pub(super) fn number(text: &str) -> Option<Number> {
    if let Some(digits) = text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        return u64::from_str_radix(digits, 16)
            .ok()
            .map(|bits| Number::Int(bits.cast_signed()));
    }
    text.parse()
        .map(Number::Int)
        .or_else(|_| text.parse().map(Number::Float))
        .ok()
}

/// A string token's text. The error is an escape that Lua refuses.
pub(super) fn string(token: &TokenType) -> Result<String, String> {
    let TokenType::StringLiteral {
        literal,
        quote_type,
        ..
    } = token
    else {
        return Ok(String::new());
    };
    let literal = literal.replace("\r\n", "\n");
    if *quote_type == StringLiteralQuoteType::Brackets {
        return Ok(literal.strip_prefix('\n').unwrap_or(&literal).to_owned());
    }
    let mut bytes = Vec::new();
    let mut rest = literal.as_str();
    while let Some((plain, escaped)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        rest = escape(escaped, &mut bytes)
            .ok_or_else(|| format!("\\{}", escaped.chars().next().unwrap_or(' ')))?;
    }
    bytes.extend(rest.bytes());
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Adds the bytes of the escape that `text` starts with, and gives what follows it.
fn escape<'a>(text: &'a str, bytes: &mut Vec<u8>) -> Option<&'a str> {
    let (first, rest) = text.split_at_checked(1)?;
    let (byte, rest) = match first {
        "z" => return Some(rest.trim_start_matches(|char: char| char.is_ascii_whitespace())),
        "u" => {
            let (digits, rest) = rest.strip_prefix('{')?.split_once('}')?;
            let char = char::from_u32(u32::from_str_radix(digits, 16).ok()?)
                .unwrap_or(char::REPLACEMENT_CHARACTER);
            bytes.extend(char.to_string().bytes());
            return Some(rest);
        }
        "x" => (u8::from_str_radix(rest.get(..2)?, 16).ok()?, &rest[2..]),
        "\\" | "\"" | "'" | "\n" => (text.as_bytes()[0], rest),
        _ if let Some(position) = "abtnvfr".find(first) => {
            (b"\x07\x08\t\n\x0b\x0c\r"[position], rest)
        }
        _ => {
            let (digits, rest) =
                text.split_at(text.bytes().take(3).take_while(u8::is_ascii_digit).count());
            (digits.parse().ok()?, rest)
        }
    };
    bytes.push(byte);
    Some(rest)
}

/// One argument of a call. Without parentheses, a string or a table is the only one.
#[derive(Clone, Copy)]
pub(super) enum Argument<'a> {
    Expression(&'a Expression),
    String(&'a TokenReference),
    Table(&'a full_moon::ast::TableConstructor),
}

impl<'a> Argument<'a> {
    pub fn all(arguments: &'a FunctionArgs) -> Vec<Self> {
        match arguments {
            FunctionArgs::Parentheses { arguments, .. } => {
                arguments.iter().map(Self::Expression).collect()
            }
            FunctionArgs::String(text) => vec![Self::String(text)],
            FunctionArgs::TableConstructor(table) => vec![Self::Table(table)],
            _ => Vec::new(),
        }
    }

    /// The arguments of a suffix that is a plain call, not a method call or an index.
    pub fn of_call(suffix: &'a Suffix) -> Option<Vec<Self>> {
        if let Suffix::Call(Call::AnonymousCall(arguments)) = suffix {
            Some(Self::all(arguments))
        } else {
            None
        }
    }

    pub fn as_string(self) -> Option<&'a TokenReference> {
        match self {
            Self::String(token) | Self::Expression(Expression::String(token)) => Some(token),
            _ => None,
        }
    }
}
