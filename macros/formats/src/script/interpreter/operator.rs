//! Lua's operators, on what is known of their operands.
//!
//! A script may run on any of several Luas. Where those could disagree, or an integer would
//! overflow, only the type of the result is given and its value is left to run time.

use full_moon::ast::{BinOp, UnOp};

use crate::script::VariantType;
use crate::script::value::{Known, Number};

/// Longer text is left to run time, so that doubling it cannot take all memory.
const LONGEST_TEXT: usize = 1 << 16;

pub(super) fn unary(operator: &UnOp, operand: &Known) -> Known {
    let result = unary_on_any(operator, operand);
    as_declared(result, is_int(operand))
}

/// Whether it comes from `int(..)`, and so declares an integer.
fn is_int(value: &Known) -> bool {
    value.evident_type() == Some(VariantType::Int)
}

/// Arithmetic on nothing but `int(..)` declares an integer too.
fn as_declared(result: Known, is_of_ints: bool) -> Known {
    match result {
        Known::Number(Number::Int(int)) if is_of_ints => Known::Int(int),
        Known::OfType(VariantType::Float) if is_of_ints => Known::OfType(VariantType::Int),
        other => other,
    }
}

fn unary_on_any(operator: &UnOp, operand: &Known) -> Known {
    match (operator, operand.as_number()) {
        (UnOp::Not(_), _) => truthiness(operand)
            .map_or(Known::OfType(VariantType::Bool), |is_true| {
                Known::Bool(!is_true)
            }),
        (UnOp::Minus(_), Some(Number::Int(int))) => Known::Number(Number::Int(int.wrapping_neg())),
        (UnOp::Minus(_), Some(Number::Float(float))) => Known::Number(Number::Float(-float)),
        (UnOp::Minus(_), None) => result_type(operand, operand),
        (UnOp::Tilde(_), Some(Number::Int(int))) => Known::Number(Number::Int(!int)),
        _ => Known::OfType(VariantType::Float),
    }
}

pub(super) fn binary(left: Known, operator: &BinOp, right: Known) -> Known {
    match operator {
        BinOp::And(_) | BinOp::Or(_) => match truthiness(&left) {
            Some(is_true) if is_true == matches!(operator, BinOp::Or(_)) => left,
            Some(_) => right,
            None => Known::Unknown,
        },
        BinOp::TwoDots(_) => {
            let text = as_text(&left)
                .zip(as_text(&right))
                .map(|(left, right)| left + &right);
            text.filter(|text| text.len() <= LONGEST_TEXT)
                .map_or(Known::OfType(VariantType::String), |text| {
                    Known::Text(text.into())
                })
        }
        BinOp::TwoEqual(_)
        | BinOp::TildeEqual(_)
        | BinOp::LessThan(_)
        | BinOp::LessThanEqual(_)
        | BinOp::GreaterThan(_)
        | BinOp::GreaterThanEqual(_) => Known::OfType(VariantType::Bool),
        _ => {
            let number = left
                .as_number()
                .zip(right.as_number())
                .and_then(|(left, right)| arithmetic(left, operator, right));
            let result = number.map_or_else(|| result_type(&left, &right), Known::Number);
            let gives_float = matches!(operator, BinOp::Slash(_) | BinOp::Caret(_));
            as_declared(result, is_int(&left) && is_int(&right) && !gives_float)
        }
    }
}

/// Whether a value counts as true in a condition, if that is known.
fn truthiness(value: &Known) -> Option<bool> {
    match value {
        Known::Nil => Some(false),
        Known::Bool(value) => Some(*value),
        Known::Unknown
        | Known::Global(_)
        | Known::OfType(VariantType::Bool | VariantType::Object) => None,
        _ => Some(true),
    }
}

/// An operand of `..` as text. A float counts only if every Lua spells it alike, which rules out
/// whole, tiny and long ones.
fn as_text(value: &Known) -> Option<String> {
    match (value, value.as_number()) {
        (Known::Text(text), _) => Some(text.to_string()),
        (_, Some(Number::Int(int))) => Some(int.to_string()),
        (_, Some(Number::Float(float))) => Some(float.to_string()).filter(|text| {
            float.fract() != 0.0 && float.abs() >= 1e-4 && text.len() <= 14 && float.is_finite()
        }),
        _ => None,
    }
}

fn arithmetic(left: Number, operator: &BinOp, right: Number) -> Option<Number> {
    // `/` and `^` give a float even of two integers.
    if let Number::Int(a) = left
        && let Number::Int(b) = right
        && !matches!(operator, BinOp::Slash(_) | BinOp::Caret(_))
    {
        return integer_arithmetic(a, operator, b).map(Number::Int);
    }
    let a = left.float();
    let b = right.float();
    Some(Number::Float(match operator {
        BinOp::Plus(_) => a + b,
        BinOp::Minus(_) => a - b,
        BinOp::Star(_) => a * b,
        BinOp::Slash(_) => a / b,
        BinOp::Caret(_) => a.powf(b),
        BinOp::DoubleSlash(_) => (a / b).floor(),
        _ => return None,
    }))
}

/// Lua's `//` and `%` round down, where Rust's round towards zero.
fn integer_arithmetic(a: i64, operator: &BinOp, b: i64) -> Option<i64> {
    let floored = || Some(a.checked_div(b)? - i64::from(a % b != 0 && (a < 0) != (b < 0)));
    match operator {
        BinOp::Plus(_) => a.checked_add(b),
        BinOp::Minus(_) => a.checked_sub(b),
        BinOp::Star(_) => a.checked_mul(b),
        BinOp::DoubleSlash(_) => floored(),
        BinOp::Percent(_) => a.checked_sub(floored()?.checked_mul(b)?),
        BinOp::Pipe(_) => Some(a | b),
        BinOp::Ampersand(_) => Some(a & b),
        BinOp::Tilde(_) => Some(a ^ b),
        BinOp::DoubleLessThan(_) => a.checked_shl(u32::try_from(b).ok()?),
        _ => None,
    }
}

/// The type of arithmetic that cannot be folded.
fn result_type(left: &Known, right: &Known) -> Known {
    use VariantType::{Color, Float, Int, Vector2, Vector3};
    match (left.evident_type(), right.evident_type()) {
        (Some(ty @ (Vector2 | Vector3 | Color)), _)
        | (Some(Int | Float), Some(ty @ (Vector2 | Vector3 | Color))) => Known::OfType(ty),
        (Some(Int | Float), Some(Int | Float)) => Known::OfType(Float),
        _ => Known::Unknown,
    }
}
