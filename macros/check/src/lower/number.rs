//! Numbers: lowering integers of any width, and comparing numbers of any type.

use core::cmp::Ordering;
use core::ops::Bound;

use super::Lowering;
use crate::mistake::Problem;
use crate::node::{Flags, Kind, Node, Place};
use crate::schema::{Int, Number, Range, Ty};

impl Lowering<'_, '_> {
    /// Lowers an integer, or reports that its type cannot hold it.
    pub(super) const fn int(&mut self, node: &Node, int: &'static Int) {
        if node.bits < int.plain_below {
            return push!(self, node.bits as u32);
        }
        let value = node.bits as i64 as i128;
        if int.holds(value) {
            self.push_wide(value as u128, int.words);
        } else {
            self.mistake(node.place, Problem::IntOverflow(int));
        }
    }

    /// As [`Self::int`], for an integer that has been read from text.
    pub(super) const fn push_int(&mut self, place: Place, value: Wide, int: &'static Int) {
        match value {
            _ if !value.fits(int) => self.mistake(place, Problem::IntOverflow(int)),
            Wide::Negative(value) => self.push_wide(value as u128, int.words),
            Wide::Positive(value) => self.push_wide(value, int.words),
        }
    }

    /// The integer in a node that is no `INT`: one beyond `i64`, or one in quotes. Quotes are for
    /// the types that allow them, and for the values that need them in other programs.
    pub(super) const fn wide_int(&self, node: &Node, int: &Int) -> Option<Wide> {
        if node.flags.has(Flags::WIDE_INT) {
            return parse_int(self.text(self.nodes[node.reading as usize].small));
        }
        if let Kind::TEXT = node.kind
            && let Some(value) = parse_int(self.text(node.small))
            && (int.may_be_quoted || (value.is_beyond_i64() && value.fits(int)))
        {
            return Some(value);
        }
        None
    }

    /// The number that the program will see, if `node` is one of the type `ty`.
    pub(super) const fn number(&self, node: &Node, ty: &Ty) -> Option<TypedNumber> {
        Some(match (ty, node.kind) {
            (Ty::Int(_), Kind::INT) => TypedNumber::Int(node.bits as i64 as i128),
            (Ty::Int(int), _) => match self.wide_int(node, int) {
                Some(value) => value.typed(),
                None => return None,
            },
            (Ty::F32, Kind::INT | Kind::FLOAT) => TypedNumber::F32(f32::from_bits(node.small)),
            (Ty::F64, Kind::INT) => TypedNumber::F64(node.bits as i64 as f64),
            (Ty::F64, Kind::FLOAT | Kind::HUGE_FLOAT) => {
                TypedNumber::F64(f64::from_bits(node.bits))
            }
            _ => return None,
        })
    }
}

/// An integer that either `i128` or `u128` holds.
#[derive(Clone, Copy)]
pub(super) enum Wide {
    Negative(i128),
    Positive(u128),
}

impl Wide {
    pub const fn fits(self, int: &Int) -> bool {
        match self {
            Self::Negative(value) => int.holds(value),
            Self::Positive(value) => value <= int.max && (value > 0 || !int.is_non_zero),
        }
    }

    pub const fn typed(self) -> TypedNumber {
        match self {
            Self::Negative(value) => TypedNumber::Int(value),
            Self::Positive(value) if value <= i128::MAX as u128 => TypedNumber::Int(value as i128),
            Self::Positive(value) => TypedNumber::U128(value),
        }
    }

    pub const fn is_beyond_i64(self) -> bool {
        match self {
            Self::Negative(value) => value < i64::MIN as i128,
            Self::Positive(value) => value > i64::MAX as u128,
        }
    }
}

/// Reads a decimal integer, or a hexadecimal one after `0x`.
pub(super) const fn parse_int(text: &str) -> Option<Wide> {
    match text.as_bytes() {
        [b'-', ..] if let Ok(value) = i128::from_str_radix(text, 10) => Some(Wide::Negative(value)),
        [b'0', b'x' | b'X', ..] if let Ok(value) = u128::from_str_radix(text.split_at(2).1, 16) => {
            Some(Wide::Positive(value))
        }
        _ if let Ok(value) = u128::from_str_radix(text, 10) => Some(Wide::Positive(value)),
        _ => None,
    }
}

/// The code point of a text that has exactly one.
pub(super) const fn only_char(text: &str) -> Option<u32> {
    let (mut code, mut rest) = match text.as_bytes() {
        [ascii] => return Some(*ascii as u32),
        // The first byte of UTF-8 starts with a 1 for each byte of the character.
        [first, rest @ ..] if first.leading_ones() as usize == text.len() => {
            (*first as u32 & (0x7f >> text.len()), rest)
        }
        _ => return None,
    };
    while let [byte, after @ ..] = rest {
        code = code << 6 | (*byte & 0x3f) as u32;
        rest = after;
    }
    Some(code)
}

/// A number in the type of its field, so that a check holds for the value that the program sees.
#[derive(Clone, Copy)]
pub(super) enum TypedNumber {
    Int(i128),
    /// An integer above `i128::MAX`.
    U128(u128),
    F32(f32),
    F64(f64),
}

impl TypedNumber {
    pub const fn is_in(self, range: &Range) -> bool {
        self.is_inside(range.start, Ordering::Greater) && self.is_inside(range.end, Ordering::Less)
    }

    pub const fn is_above(self, other: Self) -> bool {
        match (self, other) {
            (Self::Int(own), Self::Int(other)) => own > other,
            (Self::U128(own), Self::U128(other)) => own > other,
            (Self::U128(_), Self::Int(_)) => true,
            _ => self.to_f64() > other.to_f64(),
        }
    }

    const fn to_f64(self) -> f64 {
        match self {
            Self::Int(value) => value as f64,
            Self::U128(value) => value as f64,
            Self::F32(value) => value as f64,
            Self::F64(value) => value,
        }
    }

    /// Whether the number is on the `inner` side of one end of a range: `Greater` for the start,
    /// and `Less` for the end. NaN is outside every bound.
    const fn is_inside(self, end: Bound<Number>, inner: Ordering) -> bool {
        let (bound, is_included) = match end {
            Bound::Included(bound) => (bound, true),
            Bound::Excluded(bound) => (bound, false),
            Bound::Unbounded => return true,
        };
        // `partial_cmp` is not const.
        let (less, equal, greater) = match self {
            Self::Int(value) if bound.int as f64 == bound.float => {
                (value < bound.int, value == bound.int, value > bound.int)
            }
            // One of the two is no `i128`: it has a fraction, or it is too large.
            Self::Int(_) | Self::U128(_) => return Self::F64(self.to_f64()).is_inside(end, inner),
            Self::F32(value) => {
                let bound = bound.float as f32;
                (value < bound, value == bound, value > bound)
            }
            Self::F64(value) => (
                value < bound.float,
                value == bound.float,
                value > bound.float,
            ),
        };
        match inner {
            _ if equal => is_included,
            Ordering::Less => less,
            _ => greater,
        }
    }
}
