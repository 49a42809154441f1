//! Lowers enums: finds the variant that a value means, and pushes its position.
//!
//! | type | how `Circle { radius: 2.0 }` is written |
//! |---|---|
//! | [`Ty::Enum`] | `{circle: {radius: 2}}` |
//! | [`Ty::Tagged`] | `{kind: circle radius: 2}` |
//! | [`Ty::Untagged`] | `{radius: 2}` |
//!
//! The variant's data is returned and not lowered here, so that an enum costs no stack frame.

use super::Lowering;
use super::fit::{LOOKAHEAD, NONE, is_map};
use super::value::Typed;
use crate::mistake::Problem;
use crate::name::Name;
use crate::node::{Kind, Node, Place};
use crate::schema::{Member, Record, Schema, Ty};

impl<'a> Lowering<'a, '_> {
    /// Lowers `{word: data}` or a boolean that names a variant, and returns the data.
    pub(super) const fn variant(
        &mut self,
        node: &'a Node,
        schema: Schema,
        record: &'static Record,
    ) -> Option<Typed<'a>> {
        match node.kind {
            Kind::BOOL if record.find(node.bits).is_some() => {
                // The variant exists, so no message needs the literal of its name.
                _ = self.word(node.place, node.bits, 0, record);
            }
            Kind::MAP if node.len == 1 => {
                let data = &self.nodes[node.first as usize];
                if let Some(variant) = self.select(data.key_place, data.key, data.key_text, record)
                {
                    return Some(Typed {
                        node: data,
                        schema: variant.schema,
                    });
                }
            }
            _ => self.mismatch(node, schema),
        }
        None
    }

    /// Lowers a variant that is named without data. `text` is the literal of that name.
    pub(super) const fn word(
        &mut self,
        place: Place,
        hash: u64,
        text: u32,
        record: &'static Record,
    ) -> Option<&'static Member> {
        let selected = self.select(place, hash, text, record);
        if let Some(variant) = selected
            && !matches!(variant.schema.ty(), Ty::Unit)
        {
            self.mistake(place, Problem::MissingData(variant));
        }
        selected
    }

    /// Pushes the position of the variant with this name, or reports that there is none.
    const fn select(
        &mut self,
        place: Place,
        hash: u64,
        text: u32,
        record: &'static Record,
    ) -> Option<&'static Member> {
        let Some(index) = record.find(hash) else {
            self.mistake(place, Problem::UnknownVariant(record, self.text(text)));
            return None;
        };
        push!(self, index as u32);
        Some(&record.members[index])
    }

    /// Takes the tag out of a table, and returns the rest as the variant's data.
    pub(super) const fn tagged(
        &mut self,
        node: &'a Node,
        schema: Schema,
        tag: &Name,
        record: &'static Record,
    ) -> Option<Typed<'a>> {
        match self.child(node, tag.hash) {
            Some(at) => {
                self.taken[at] = true;
                let word = &self.nodes[at];
                if !matches!(word.kind, Kind::TEXT) {
                    self.mismatch(word, schema);
                } else if let Some(variant) = self.select(word.place, word.bits, word.small, record)
                {
                    return Some(Typed {
                        node,
                        schema: variant.schema,
                    });
                }
            }
            None if is_map(node) => {
                self.mistake(node.key_place, Problem::MissingTag(record, tag.text));
            }
            // A variant without data may be written as its name alone.
            None if matches!(node.kind, Kind::TEXT)
                && let Some(index) = record.find(node.bits)
                && matches!(record.members[index].schema.ty(), Ty::Unit) =>
            {
                push!(self, index as u32);
            }
            None => self.mismatch(node, schema),
        }
        None
    }

    /// Takes the first variant that fits. If none does, it takes the nearest, so that the message
    /// is about the mistake inside the value and not about the value as a whole.
    pub(super) const fn untagged(
        &mut self,
        node: &'a Node,
        schema: Schema,
        record: &'static Record,
    ) -> Option<Typed<'a>> {
        let (index, fit) = self.best_variant(node, record, LOOKAHEAD);
        if fit == NONE {
            self.mismatch(node, schema);
            return None;
        }
        push!(self, index as u32);
        let schema = record.members[index].schema;
        if matches!(schema.ty(), Ty::Unit) {
            None
        } else {
            Some(Typed { node, schema })
        }
    }
}
