//! Descends into tables: lists, tuples, maps and structs.
//!
//! This is where lowering recurses. `table` is one long function on purpose: a helper between it
//! and its recursive call would double the frames that a level of nesting takes, and 64 levels
//! would then overflow the const evaluator's 128. Helpers that return before the descent are in
//! [`fields`](super::fields) and [`map_key`](super::map_key).

use super::fields::{FieldSearch, Mask};
use super::view::Table;
use super::{FREE, Lowering};
use crate::mistake::Problem;
use crate::node::{Flags, Kind, Node};
use crate::schema::{Ty, UnknownKeys};

impl<'a> Lowering<'a, '_> {
    /// Lowers the children of a table. This is the only frame that a level of nesting keeps.
    pub(super) const fn table(&mut self, Table { node, ty }: Table<'a>) {
        let mut at = node.first as usize;
        let end = at + node.len as usize;
        if let Ty::Struct(record) = ty {
            let mut members = record.members;
            // Files tend to list fields in the struct's order, and those need no search.
            while let [member, rest @ ..] = members
                && at < end
                && let child = &self.nodes[at]
                && child.key == member.name.hash
                && !member.has_default
            {
                // The commonest fields are spared the call of `value`.
                match ty!(member.schema) {
                    Ty::F32 if let Kind::INT | Kind::FLOAT = child.kind => push!(self, child.small),
                    Ty::Bool if let Kind::BOOL = child.kind => push!(self, child.small),
                    Ty::Int(int)
                        if let Kind::INT = child.kind
                            && child.bits < int.plain_below =>
                    {
                        push!(self, child.bits as u32);
                    }
                    Ty::Array(item, len)
                        if let Kind::LIST = child.kind
                            && let 1 = child.small
                            && let Ty::F32 = ty!(item)
                            && child.len as usize == *len =>
                    {
                        self.floats(child);
                    }
                    _ => {
                        if let Some(table) = self.value(child, member.schema) {
                            self.table(table);
                        }
                    }
                }
                members = rest;
                at += 1;
            }
            if at == end && !matches!(members, [_, ..]) {
                return;
            }

            // The other fields are out of order, absent or have defaults: search for each.
            let mut fields = FieldSearch {
                node,
                record,
                first: at,
                end,
                taken: 0,
                next: at,
                mask: Mask::DUE,
            };
            while let [member, rest @ ..] = members {
                if let Some(child) = self.search(&mut fields, member)
                    && let Some(table) = self.value(child, member.schema)
                {
                    self.table(table);
                }
                members = rest;
            }
            if at + fields.taken < end {
                self.unknown_keys_from(at, node, Some(record), record.unknown_keys);
            }
            return;
        }

        // Everything else is a sequence. A list or a map starts with its length, which is filled in
        // once the children have been counted.
        let length_at = self.words;
        match ty {
            Ty::Unit => return self.unknown_keys(node, None, UnknownKeys::Lint),
            Ty::List(_) | Ty::Map { .. } => push!(self, 0),
            _ => {}
        }
        let mut length = 0;
        while at < end && !self.mistakes.overflowed {
            // Skip the tag of an enum around this map.
            if let FREE = self.marks[at] {
                let child = &self.nodes[at];
                let schema = match ty {
                    Ty::List(item) | Ty::Array(item, _) => *item,
                    Ty::Tuple(items) => items[length],
                    Ty::Map { key, value } if self.map_key(node, at, *key, *value) => *value,
                    Ty::Map { .. } => {
                        at += 1;
                        continue;
                    }
                    _ => return,
                };
                if let Some(table) = self.value(child, schema) {
                    self.table(table);
                }
                length += 1;
            }
            at += 1;
        }
        if let Ty::List(_) | Ty::Map { .. } = ty {
            self.set_bits(length_at, length as u32);
        }
    }

    /// Checks the length of a list, and returns it for [`Self::table`] to descend into.
    ///
    /// Vectors and colours make up much of an asset, so a list of plain `f32`s is copied at once.
    pub(super) const fn list(&mut self, node: &'a Node, ty: &'static Ty) -> Option<Table<'a>> {
        let found = node.len as usize;
        let expected = match ty {
            Ty::Array(_, len) => *len,
            Ty::Tuple(items) => items.len(),
            _ => found,
        };
        if !matches!(node.flags, Flags::NONE) && self.has_decimal_commas(node, ty, expected) {
            // Those are the cause of a wrong length too.
        } else if found != expected {
            self.mistake(node.place, Problem::Length { expected, found });
        } else if let 1 = node.small
            && let Ty::Array(item, _) | Ty::List(item) = ty
            && let Ty::F32 = ty!(item)
        {
            if let Ty::List(_) = ty {
                push!(self, found as u32);
            }
            self.floats(node);
        } else if let 1.. = node.bits {
            // Only a packed list has any `bits`, and this spares the others a call.
            self.packed(node, ty);
        } else {
            return Some(Table { node, ty });
        }
        None
    }

    /// Copies a list of numbers to the tape as `f32`s, with one check of capacity for them all.
    pub(super) const fn floats(&mut self, list: &Node) {
        let mut to = self.words;
        let end = to + list.len as usize;
        self.words = end;
        if end > self.capacity {
            return;
        }
        // Locals are cheaper to reach in the loop than fields behind `self`.
        let nodes = self.nodes;
        let tape = &mut *self.tape;
        let mut from = list.first as usize;
        while to < end {
            tape[to] = nodes[from].small;
            from += 1;
            to += 1;
        }
    }
}
