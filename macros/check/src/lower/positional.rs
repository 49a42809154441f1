//! Lowers a struct that is written as a list of its fields, in their order.
//!
//! serde reads `[3, 4]` as `Point { x: 3, y: 4 }`, so a type that mirrors it must too. Fields at
//! the end that have a default may be left out.

use super::Lowering;
use super::fields::Mask;
use crate::mistake::Problem;
use crate::node::{Flags, Kind, Node};
use crate::schema::Record;

/// Whether `node` is a list that stands for the fields of `record`.
pub(super) const fn is_positional(node: &Node, record: &Record) -> bool {
    matches!(node.kind, Kind::LIST) && node.len > 0 && record.is_as_serde()
}

/// Whether a list of this length has an item for each field that needs one, and no more.
pub(super) const fn has_its_length(list: &Node, record: &Record) -> bool {
    let Some((_, mut left_out)) = record.members.split_at_checked(list.len as usize) else {
        return false;
    };
    while let [member, rest @ ..] = left_out
        && member.has_default
    {
        left_out = rest;
    }
    left_out.is_empty()
}

impl<'a> Lowering<'a, '_> {
    pub(super) const fn positional(&mut self, list: &'a Node, record: &'static Record) {
        let found = list.len as usize;
        if !has_its_length(list, record) {
            return self.mistake(
                list.place,
                Problem::Length {
                    expected: record.members.len(),
                    found,
                },
            );
        }
        let mut mask = Mask::DUE;
        let mut index = 0;
        while index < record.members.len() {
            let member = &record.members[index];
            self.note_presence(&mut mask, list, record, member, index < found);
            if index < found && list.flags.has(Flags::PACKED) {
                self.lower_item(list, index, member.schema);
            } else if index < found {
                self.check(&self.nodes[list.first as usize + index], member.schema);
            }
            index += 1;
        }
    }
}
