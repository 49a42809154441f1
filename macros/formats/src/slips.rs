//! Habits from other languages and places, which would be misread or give a puzzling error.

use std::ops::Range;

use crate::value::Kind;
use crate::{Diagnostic, Diagnostics, Lint, Source, Span, Syntax, Value};

/// Finds the numbers of a document that parse, but not as their author meant.
pub(crate) fn check_numbers(value: &Value, source: &Source, diagnostics: &mut Diagnostics) {
    match &value.kind {
        Kind::List(items) => {
            decimal_commas(items, source).for_each(|error| diagnostics.push(error));
            items
                .iter()
                .for_each(|item| check_numbers(item, source, diagnostics));
        }
        Kind::Map(entries) => entries
            .iter()
            .for_each(|entry| check_numbers(&entry.value, source, diagnostics)),
        Kind::Float { wide, .. }
            if wide.is_infinite()
                && source.bytes[value.span.range()]
                    .iter()
                    .any(u8::is_ascii_digit) =>
        {
            diagnostics.push(Diagnostic::new(
                value.span,
                "this number is too large for any float",
            ));
        }
        _ => {}
    }
}

/// Two integers with only a comma between them, on a line whose other numbers are further apart: `{0 2,5 0}`.
fn decimal_commas<'a>(
    items: &'a [Value],
    source: &'a Source,
) -> impl Iterator<Item = Diagnostic> + 'a {
    let gap = |after: usize| {
        let [left, right] = items.get(after..)?.first_chunk()?;
        source
            .bytes
            .get(left.span.end as usize..right.span.start as usize)
            .filter(|gap| !gap.contains(&b'\n'))
    };
    (0..items.len()).filter_map(move |at| {
        let [left, right] = items[at..].first_chunk()?;
        let around = [at.checked_sub(1).and_then(gap), gap(at + 1)];
        let is_pair = matches!((&left.kind, &right.kind), (Kind::Int(_), Kind::Int(_)))
            && gap(at)? == b","
            && source.bytes[right.span.range()]
                .iter()
                .all(u8::is_ascii_digit);
        (is_pair && around != [None; 2] && !around.contains(&Some(b","))).then(|| {
            let error = Diagnostic::new(
                left.span.to(right.span),
                "this looks like a decimal comma, but is two numbers",
            );
            error
                .help("write a decimal with a point, or a space after the comma")
                .lint(Lint::DecimalComma)
        })
    })
}

/// What may be the cause of any error at `span`.
pub(crate) fn note(source: &Source, span: Span) -> Option<String> {
    let number = source.line_number(span.start);
    let bytes = source.line(number);
    let (line, at) = (
        &source.bytes[bytes.clone()],
        (span.start as usize).saturating_sub(bytes.start),
    );
    let is_odd = |char: &char| {
        (char.is_whitespace() && !char.is_ascii()) || matches!(char, '\u{200b}' | '\u{feff}')
    };
    let has_slashes = |number| {
        source.bytes[source.line(number)]
            .split(u8::is_ascii_whitespace)
            .any(|word| word.starts_with(b"//"))
    };
    if let Some(blank) = String::from_utf8_lossy(line).chars().find(is_odd) {
        Some(format!(
            "this line has U+{:04X}, which is no space, but part of a word",
            u32::from(blank)
        ))
    } else if source.syntax() == Syntax::DataList && (number.max(2) - 1..=number).any(has_slashes) {
        Some("a comment starts with `#`".to_owned())
    } else if source.syntax() != Syntax::DataList
        && line
            .iter()
            .skip(at.saturating_sub(1))
            .take(2)
            .any(|&byte| byte == b'\\')
    {
        Some("a backslash starts an escape; in a path write `/`".to_owned())
    } else if source.syntax() != Syntax::DataList
        && has_decimal_comma(line, at..at + span.range().len())
    {
        Some("a decimal is written with a point, not with a comma".to_owned())
    } else {
        None
    }
}

/// Whether a word such as `2,5` touches these bytes of a line.
fn has_decimal_comma(line: &[u8], bytes: Range<usize>) -> bool {
    let mut start = 0;
    line.split(|byte| !matches!(byte, b'0'..=b'9' | b',' | b'.'))
        .any(|word| {
            let touches = start <= bytes.end && bytes.start <= start + word.len();
            start += word.len() + 1;
            let halves: Vec<&[u8]> = word
                .strip_suffix(b",")
                .unwrap_or(word)
                .splitn(3, |&byte| byte == b',')
                .collect();
            touches
                && halves.len() == 2
                && halves
                    .iter()
                    .all(|half| !half.is_empty() && half.iter().all(u8::is_ascii_digit))
        })
}
