//! Decides whether `2,5` in a list is one number or two.
//!
//! The parser notes each comma that looks like a decimal one. Whether it can be one depends on the
//! type: `[0,0, 8,0]` may be two floats to a `Vec<f32>`, and can only be four to a `[f32; 4]`.

use super::{Lowering, TAKEN};
use crate::node::{Flags, Kind, Node};
use crate::schema::{Schema, Ty};

impl Lowering<'_, '_> {
    /// Reports the suspect commas of a list, if it would fit `ty` with them as decimal ones, and
    /// says whether that is an error. `expected` is the length that `ty` asks for.
    pub(super) const fn has_decimal_commas(
        &mut self,
        node: &Node,
        ty: &Ty,
        expected: usize,
    ) -> bool {
        if !node.flags.has(Flags::DECIMAL_COMMAS) {
            return false;
        }
        let commas = &self.nodes[node.reading as usize];
        let surplus = (node.len as usize).saturating_sub(expected);
        let would_have_its_length = 0 < surplus && surplus <= commas.len as usize;
        let would_fit = match ty {
            Ty::List(item) => any_takes_float(&[*item]),
            Ty::Array(item, _) => would_have_its_length && any_takes_float(&[*item]),
            Ty::Tuple(items) => would_have_its_length && any_takes_float(items),
            _ => false,
        };
        if !would_fit {
            return false;
        }
        self.marks[node.reading as usize] = TAKEN;
        let mut at = commas.first as usize;
        while at < (commas.first + commas.len) as usize {
            let Node {
                kind: Kind::REFUSAL,
                place,
                ..
            } = self.nodes[at]
            else {
                return false;
            };
            self.refusal(place, &self.nodes[at]);
            at += 1;
        }
        true
    }
}

/// Whether a float could fill any of these types.
const fn any_takes_float(mut schemas: &[Schema]) -> bool {
    while let [schema, rest @ ..] = schemas {
        let ty = match schema.bare() {
            Ty::Option(inner) => inner.bare(),
            ty => ty,
        };
        let mut variants = match ty {
            Ty::F32 | Ty::F64 | Ty::Value => return true,
            Ty::Untagged(record) => record.members,
            _ => &[],
        };
        while let [variant, others @ ..] = variants {
            if let Ty::F32 | Ty::F64 | Ty::Value = variant.schema.bare() {
                return true;
            }
            variants = others;
        }
        schemas = rest;
    }
    false
}
