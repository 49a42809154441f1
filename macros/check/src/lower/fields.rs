//! Matches the keys of a map to the fields of a struct, when they are not simply in order.
//!
//! The tape is in field order, so each field searches the map for its key and marks that child as
//! taken. A field that finds nothing is absent, and a child that is left over is an unknown key.

use core::ops::Range;

use super::Lowering;
use crate::lint::TypeLint;
use crate::mistake::Problem;
use crate::node::Node;
use crate::schema::{Member, Record};

/// The progress of matching the map `node` to the fields of `record`.
pub(super) struct FieldSearch<'a> {
    pub node: &'a Node,
    pub record: &'static Record,
    /// The first child to search. Those before it were in order, and have been lowered.
    pub first: usize,
    /// One past the last child.
    pub end: usize,
    /// How many children from `first` on a field has taken.
    pub taken: usize,
    /// The child to search from: the one after the last that was found.
    pub next: usize,
    /// Where the current mask of present fields is on the tape.
    pub mask: usize,
    /// The next bit of that mask, or 0 if a new mask is due.
    pub bit: u32,
}

impl<'a> Lowering<'a, '_> {
    /// Finds the value of a field, and notes on the tape whether there is one.
    pub(super) const fn search(
        &mut self,
        fields: &mut FieldSearch<'a>,
        member: &'static Member,
    ) -> Option<&'a Node> {
        let FieldSearch {
            first,
            end,
            taken,
            next: mut at,
            ..
        } = *fields;
        let has_aliases = matches!(member.aliases, [_, ..]);
        let mut found = None;
        // The search starts after the last hit and wraps around, so keys that are nearly in order
        // take one try each. Afterwards, `tries` is 0 exactly if the field is absent.
        let mut tries = if first + taken < end { end - first } else { 0 };
        while tries > 0 {
            if at == end {
                at = first;
            }
            let child = &self.nodes[at];
            if child.key == member.name.hash || (has_aliases && member.has_alias(child.key)) {
                self.taken[at] = true;
                fields.taken += 1;
                fields.next = at + 1;
                found = Some(child);
                break;
            }
            at += 1;
            tries -= 1;
        }

        if member.has_default {
            if fields.bit == 0 {
                fields.mask = self.words;
                fields.bit = 1;
                push!(self, 0);
            }
            if tries > 0 {
                self.set_bits(fields.mask, fields.bit);
            }
            fields.bit <<= 1;
        } else if tries == 0 {
            self.absent(fields, member);
        }
        found
    }

    /// Lowers an absent field that has no default: as `None` if it is an `Option`, or as a mistake.
    const fn absent(&mut self, fields: &FieldSearch<'a>, member: &'static Member) {
        if member.is_optional() {
            push!(self, 0);
        } else if !self.mistakes.overflowed && !self.is_misspelt(fields, member) {
            self.mistake(
                fields.node.key_place,
                Problem::MissingField(fields.record, member),
            );
        }
    }

    /// Whether an unknown key will be reported with this field as its suggestion. One typo then
    /// gives one message, without a second about the missing field.
    const fn is_misspelt(&self, fields: &FieldSearch<'a>, member: &Member) -> bool {
        let mut at = fields.first;
        while self.denies(TypeLint::UnknownField) && at < fields.end {
            let child = &self.nodes[at];
            if !self.taken[at]
                && fields.record.find(child.key).is_none()
                && let Some(suggestion) = fields.record.suggest(self.text(child.key_text))
                && suggestion.name.hash == member.name.hash
            {
                return true;
            }
            at += 1;
        }
        false
    }

    /// Reports the children that no field has taken: unknown keys, and second spellings of a field.
    pub(super) const fn unknown_fields(&mut self, children: Range<usize>, record: &'static Record) {
        let mut at = children.start;
        while at < children.end {
            let child = &self.nodes[at];
            if self.taken[at] {
                // A field or a tag has it.
            } else if let Some(field) = record.find(child.key) {
                self.mistake(child.key_place, Problem::Twice(&record.members[field]));
            } else {
                let problem = Problem::UnknownField(record, self.text(child.key_text));
                self.lint(TypeLint::UnknownField, child.key_place, problem);
            }
            at += 1;
        }
    }
}
