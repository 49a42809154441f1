//! What a cell is: a number or a boolean if it looks like one, and also its text and its items.

use super::grid::{Cell, Grid};
use crate::value::Kind;
use crate::{SpannedStr, Value};

/// What a spreadsheet writes for true and for false, in some of its languages.
const BOOLEANS: [[&str; 2]; 6] = [
    ["TRUE", "FALSE"],
    ["WAHR", "FALSCH"],
    ["VRAI", "FAUX"],
    ["VERDADERO", "FALSO"],
    ["VERO", "FALSO"],
    ["WAAR", "ONWAAR"],
];

/// What may stand between a cell's items. The first that it has is used.
const ITEM_SEPARATORS: [&str; 5] = ["\n", ";", "|", ", ", ","];

/// How a sheet writes its numbers.
///
/// `2,5` and `2.5` are plain in any sheet. But `1,250` is a thousand times more in some countries
/// than in others, so it is a number only if the rest of the sheet tells which mark it has.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    decimal_mark: Option<char>,
}

impl Numbers {
    pub fn of(grid: &Grid) -> Self {
        let is_used = |mark| {
            let mut cells = grid.rows.iter().flat_map(|row| &row.cells);
            cells.any(|cell| {
                Decimal::parse(&cell.text).is_some_and(|it| it.mark == mark && !it.may_be_grouped())
            })
        };
        let decimal_mark = match grid.separator {
            b',' => Some('.'),
            separator => match (is_used('.'), is_used(',')) {
                (true, true) => None,
                (false, true) => Some(','),
                // Excel turns to semicolons only where the comma is taken.
                (false, false) if separator == b';' => Some(','),
                (_, false) => Some('.'),
            },
        };
        Self { decimal_mark }
    }

    fn parse(self, text: &SpannedStr) -> Option<Value> {
        let Some(decimal) = Decimal::parse(&text.text) else {
            let is_spelt_as_number =
                |char| matches!(char, '0'..='9' | '+' | '-' | '.' | ',' | 'e' | 'E');
            if !text.text.chars().all(is_spelt_as_number) {
                return None;
            }
            let float = || Some(Kind::parse_float(&text.text.replace(',', "."))?.at(text.span));
            return Value::parse_integer(&text.text, text.span).or_else(float);
        };
        if decimal.may_be_grouped() && self.decimal_mark != Some(decimal.mark) {
            return None;
        }
        // A column that shows two decimals has its integers saved so too.
        let is_integer = decimal.fraction.bytes().all(|digit| digit == b'0');
        let kind = match decimal.whole.parse() {
            Ok(integer) if is_integer && !decimal.may_be_grouped() => Kind::Int(integer),
            _ => Kind::parse_float(&text.text.replace(',', "."))?,
        };
        Some(kind.at(text.span))
    }
}

/// Digits on both sides of a point or a comma.
struct Decimal<'a> {
    /// With its sign.
    whole: &'a str,
    mark: char,
    fraction: &'a str,
}

impl<'a> Decimal<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (whole, fraction) = text.split_once(['.', ','])?;
        let mark = text[whole.len()..].chars().next()?;
        let are_digits =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let decimal = Self {
            whole,
            mark,
            fraction,
        };
        (are_digits(decimal.unsigned()) && are_digits(fraction)).then_some(decimal)
    }

    fn unsigned(&self) -> &str {
        self.whole.strip_prefix(['+', '-']).unwrap_or(self.whole)
    }

    /// Whether its mark may be a thousands separator.
    fn may_be_grouped(&self) -> bool {
        let whole = self.unsigned();
        self.fraction.len() == 3 && whole.len() <= 3 && !whole.starts_with('0')
    }
}

pub(super) fn value(cell: &Cell, numbers: Numbers) -> Value {
    let text = SpannedStr {
        text: cell.text.clone(),
        span: cell.span,
    };
    let mut value = scalar(&text, numbers);
    value.spelling_mut().items = Some(items(&text, numbers));
    value
}

fn scalar(text: &SpannedStr, numbers: Numbers) -> Value {
    let is_finite =
        |value: &Value| !matches!(value.kind, Kind::Float { wide, .. } if wide.is_infinite());
    let mut value = boolean(&text.text)
        .map(|boolean| Kind::Bool(boolean).at(text.span))
        .or_else(|| numbers.parse(text).filter(is_finite))
        .unwrap_or_else(|| text.clone().into());
    value.spelling_mut().unquoted = Some(text.text.clone());
    value
}

fn boolean(text: &str) -> Option<bool> {
    let is_in = |words: &[&str; 2]| {
        words
            .iter()
            .position(|word| word.eq_ignore_ascii_case(text))
    };
    BOOLEANS
        .iter()
        .find_map(is_in)
        .map(|position| position == 0)
}

fn items(cell: &SpannedStr, numbers: Numbers) -> Value {
    let bracketed = cell
        .text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    let inside = bracketed.unwrap_or(&cell.text);
    let separator = ITEM_SEPARATORS.into_iter().find(|&it| inside.contains(it));
    let items = inside.split(separator.unwrap_or("\n")).map(str::trim);
    let items = items.filter(|item| !item.is_empty()).map(|item| {
        let unquoted = item
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        scalar(&cell.part(unquoted.unwrap_or(item)), numbers)
    });
    let mut list = Kind::list(items.collect()).at(cell.span);
    if Decimal::parse(&cell.text).is_some_and(|decimal| decimal.mark == ',') {
        list.spelling_mut().decimal_commas = vec![cell.span];
    }
    list
}
