//! Checks numbers against `#[asset(range = ..)]`.
//!
//! This is a pass of its own over a field's value, before the value is lowered. It writes nothing
//! to the tape, and costs nothing for a field that has no range.

use core::cmp::Ordering;
use core::ops::Bound;

use super::Lowering;
use super::scalar::{Wide, parse_int};
use crate::mistake::Problem;
use crate::node::{Kind, Node};
use crate::schema::{MAX_WRAPPERS, Number, Range, Schema, Ty};

/// A number in the type of its field, so that the check holds for the value that the program sees.
#[derive(Clone, Copy)]
enum TypedNumber {
    Int(i128),
    F32(f32),
    F64(f64),
}

impl Lowering<'_, '_> {
    /// Checks a number, or each number of a list or map, against `range`.
    pub(super) const fn range(&mut self, node: &Node, schema: Schema, range: &'static Range) {
        // Find the type of the numbers, inside any options and containers.
        let mut number = schema.bare();
        let mut hops = 0;
        while let Ty::Option(inner)
        | Ty::List(inner)
        | Ty::Array(inner, _)
        | Ty::Map { value: inner, .. } = number
            && hops < MAX_WRAPPERS
        {
            number = inner.bare();
            hops += 1;
        }
        match number {
            Ty::Int(_) | Ty::F32 | Ty::F64 => self.numbers_in_range(node, number, range),
            Ty::Broken => {}
            _ => self.mistake(node.key_place, Problem::RangeWithoutNumbers(range)),
        }
    }

    /// Checks every number in or under `node`, each read as the type `number`.
    const fn numbers_in_range(&mut self, node: &Node, number: &Ty, range: &'static Range) {
        let value = match (number, node.kind) {
            (_, Kind::LIST | Kind::MAP) => {
                let mut at = node.first;
                while at < node.first + node.len {
                    self.numbers_in_range(&self.nodes[at as usize], number, range);
                    at += 1;
                }
                return;
            }
            (Ty::Int(_), Kind::INT) => TypedNumber::Int(node.bits as i64 as i128),
            (Ty::Int(_), Kind::TEXT) => match parse_int(self.text(node.small)) {
                Some(Wide::Negative(value)) => TypedNumber::Int(value),
                Some(Wide::Positive(value)) if value <= i128::MAX as u128 => {
                    TypedNumber::Int(value as i128)
                }
                Some(Wide::Positive(value)) => TypedNumber::F64(value as f64),
                None => return,
            },
            (Ty::F32, Kind::INT | Kind::FLOAT) => TypedNumber::F32(f32::from_bits(node.small)),
            (Ty::F64, Kind::INT) => TypedNumber::F64(node.bits as i64 as f64),
            (Ty::F64, Kind::FLOAT | Kind::HUGE_FLOAT) => {
                TypedNumber::F64(f64::from_bits(node.bits))
            }
            // Lowering reports the wrong kind of value.
            _ => return,
        };
        if !(value.is_inside(range.start, Ordering::Greater)
            && value.is_inside(range.end, Ordering::Less))
        {
            self.mistake(node.place, Problem::OutOfRange(range));
        }
    }
}

impl TypedNumber {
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
            // The bound is no `i128`: it has a fraction, or it is too large.
            Self::Int(value) => return Self::F64(value as f64).is_inside(end, inner),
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
