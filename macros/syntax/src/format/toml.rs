//! TOML, through the `toml` crate's spanned parser.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{EntryList, Format};
use crate::census::Separators;
use crate::value::{Entry, Kind};
use crate::{
    Columns, Diagnostic, Input, Notation, SpannedStr, Value, converter, likely_cause, sort,
};

/// TOML's row of the table.
pub static FORMAT: Format = Format {
    name: "toml",
    missing_feature: None,
    extensions: &["toml"],
    parse: |input, diagnostics| Ok(converter::find_in_strings(parse(input)?, diagnostics)),
    separators: Separators::Commas,
    notation: Notation {
        assign: " = ",
        key_quote: "",
        map_key_quote: "",
        variant_open: "{",
        variant_middle: " = ",
        ..Notation::JSON
    },
    entries: Some(EntryList {
        may_have_key: true,
        missing: "this is in no `[[entity]]`",
        missing_help: "start each entry with the line `[[entity]]`",
        empty_help: "start one with `[[entity]]`",
    }),
    transcode: |_| None,
    columns: |_| Columns::default(),
    likely_cause: |line| {
        likely_cause::backslash(line).or_else(|| likely_cause::decimal_comma(line))
    },
};

/// Parses a file as plain TOML, without converters. A date becomes its text.
///
/// # Errors
/// At the first mistake.
pub fn parse(input: Input<'_>) -> Result<Value, Diagnostic> {
    let document = DeTable::parse(input.text()?).map_err(|error| {
        let span = input.span(error.span().unwrap_or(0..0));
        Diagnostic::new(span, format!("invalid TOML: {}", error.message()))
    })?;
    Ok(table(document.get_ref(), input)?.at(input.span(document.span())))
}

fn table(table: &DeTable<'_>, input: Input<'_>) -> Result<Kind, Diagnostic> {
    let mut entries = Vec::with_capacity(table.len());
    for (key, item) in table {
        let key = SpannedStr {
            text: key.get_ref().as_ref().into(),
            span: input.span(key.span()),
        };
        entries.push(Entry {
            key,
            value: value(item, input)?,
        });
    }
    // The crate sorts keys by their text, and we keep them in file order.
    sort::by_key(&mut entries, |entry| entry.key.span);
    Ok(Kind::map(entries))
}

fn value(item: &Spanned<DeValue<'_>>, input: Input<'_>) -> Result<Value, Diagnostic> {
    let span = input.span(item.span());
    let bad_number =
        || Diagnostic::new(span, "this number does not fit 128 bits").help("write a smaller one");
    let kind = match item.get_ref() {
        DeValue::String(text) => string(text, input.slice(span)),
        DeValue::Integer(int) => {
            return Value::parse_in_radix(int.as_str(), int.radix(), span).ok_or_else(bad_number);
        }
        DeValue::Float(float) => Kind::parse_float(float.as_str()).ok_or_else(bad_number)?,
        DeValue::Boolean(boolean) => Kind::Bool(*boolean),
        DeValue::Datetime(date) => Kind::Text(date.to_string().into()),
        DeValue::Array(items) => {
            let items = items.iter().map(|item| value(item, input));
            Kind::list(items.collect::<Result<_, _>>()?)
        }
        DeValue::Table(inner) => table(inner, input)?,
    };
    Ok(kind.at(span))
}

/// A string whose line breaks are LF, however the file is saved.
///
/// In the parsed `text`, a CRLF cannot be told from the escapes `\r\n`. So the string is parsed
/// again, from what is `written`.
fn string(text: &str, written: &[u8]) -> Kind {
    if text.contains('\r') {
        let written = String::from_utf8_lossy(written).replace("\r\n", "\n");
        if let Ok(again) = DeValue::parse(&written)
            && let Some(text) = again.get_ref().as_str()
        {
            return Kind::Text(text.into());
        }
    }
    Kind::Text(text.into())
}
