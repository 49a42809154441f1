//! Numbers that parse, but not as their author meant.
//!
//! These checks run on the finished tree, and look at the text between its values, so they serve
//! every format.

use std::sync::Arc;

use crate::value::Kind;
use crate::{Diagnostic, Diagnostics, Input, Span, Value};

/// Checks every number in and below `value`, and notes the commas that may be decimal ones.
pub(crate) fn check(value: &mut Value, input: Input<'_>, diagnostics: &mut Diagnostics) {
    // It may turn out to be text, such as the colour `99e999`.
    if value.spelling().unquoted.is_some() {
        return;
    }
    match &mut value.kind {
        Kind::List(items) => {
            for item in Arc::make_mut(items) {
                check(item, input, diagnostics);
            }
            let commas: Vec<Span> = (0..items.len())
                .filter_map(|index| decimal_comma(items, index, input))
                .collect();
            if !commas.is_empty() {
                value.spelling_mut().decimal_commas = commas;
            }
        }
        Kind::Map(entries) => {
            for entry in Arc::make_mut(entries) {
                check(&mut entry.value, input, diagnostics);
            }
        }
        // `inf` is meant, and `1e400` is not.
        Kind::Float { wide, .. }
            if wide.is_infinite() && input.slice(value.span).iter().any(u8::is_ascii_digit) =>
        {
            let error = Diagnostic::new(value.span, "this number is too large for any float");
            diagnostics.push(error.local());
        }
        _ => {}
    }
}

/// The place of the item at `index` and the next, if they are the halves of one number.
///
/// They look so if they are integers with only a comma between them, on a line whose other numbers
/// are further apart: `{0 2,5 0}` has such a pair, and `{0,2,5,0}` has none.
fn decimal_comma(items: &[Value], index: usize, input: Input<'_>) -> Option<Span> {
    let [whole, fraction] = items[index..].first_chunk()?;
    let is_integer = |value: &Value| matches!(value.kind, Kind::Int(_));
    let is_pair = is_integer(whole)
        && is_integer(fraction)
        && gap_after(items, index, input)? == b","
        && input.slice(fraction.span).iter().all(u8::is_ascii_digit);
    if !is_pair {
        return None;
    }

    let before = index
        .checked_sub(1)
        .and_then(|previous| gap_after(items, previous, input));
    let after = gap_after(items, index + 1, input);
    let gaps = [before, after];
    if gaps == [None; 2] || gaps.contains(&Some(b",")) {
        return None;
    }
    Some(whole.span.to(fraction.span))
}

/// The text between the item at `index` and the next, if they are on one line.
fn gap_after<'a>(items: &[Value], index: usize, input: Input<'a>) -> Option<&'a [u8]> {
    let [left, right] = items.get(index..)?.first_chunk()?;
    let gap = input
        .bytes
        .get(left.span.range().end..right.span.range().start)?;
    (!gap.contains(&b'\n')).then_some(gap)
}
