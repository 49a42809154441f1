//! Matches the keys of a map to the fields of a struct, when they are not simply in order.
//!
//! The tape is in field order, so each field searches the map for its key and marks that child as
//! taken. A field that finds nothing is absent, and a child that is left over is an unknown key.

use super::sheet::is_row;
use super::{FREE, Lowering, TAG, TAKEN};
use crate::lint::TypeLint;
use crate::mistake::{PrefabProblem, Problem};
use crate::name::{hash, typo_distance};
use crate::node::{Flags, Node};
use crate::schema::{Member, Record, UnknownKeys};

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
    pub mask: Mask,
}

/// The word that says which of the next fields with defaults are present.
pub(super) struct Mask {
    /// Where it is on the tape.
    at: usize,
    /// Its next bit, or 0 if a new mask is due.
    bit: u32,
}

impl Mask {
    pub const DUE: Self = Self { at: 0, bit: 0 };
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
                self.marks[at] = TAKEN;
                fields.taken += 1;
                fields.next = at + 1;
                found = Some(child);
                break;
            }
            at += 1;
            tries -= 1;
        }
        if tries == 0
            && first + taken < end
            && is_row(fields.node)
            && let Some(at) = self.find_cell(fields, member)
        {
            self.marks[at] = TAKEN;
            fields.taken += 1;
            found = Some(&self.nodes[at]);
            tries = 1;
        }

        if tries == 0 || member.has_default {
            self.note_presence(
                &mut fields.mask,
                fields.node,
                fields.record,
                member,
                tries > 0,
            );
        }
        found
    }

    /// Notes on the tape whether a field that has a default is present. Lowers any other field
    /// that is absent: as `None` if it is an `Option`, or as a mistake.
    pub(super) const fn note_presence(
        &mut self,
        mask: &mut Mask,
        table: &Node,
        record: &'static Record,
        member: &'static Member,
        is_present: bool,
    ) {
        if member.has_default {
            if mask.bit == 0 {
                *mask = Mask {
                    at: self.words,
                    bit: 1,
                };
                push!(self, 0);
            }
            if is_present {
                self.set_bits(mask.at, mask.bit);
            }
            mask.bit <<= 1;
        } else if is_present {
            // The caller lowers it.
        } else if member.is_optional() {
            push!(self, 0);
        } else if !self.mistakes.overflowed {
            self.missing(table, record, member);
        }
    }

    /// Reports a field that is missing. If another key is a typo for it, that is the one mistake.
    const fn missing(&mut self, table: &Node, record: &'static Record, member: &'static Member) {
        let mut at = table.first as usize;
        while self.denies(TypeLint::UnknownField) && at < (table.first + table.len) as usize {
            let child = &self.nodes[at];
            let key = self.text(child.key_text);
            if self.marks[at] == FREE
                && record.find(child.key).is_none()
                && typo_distance(key, member.name.text).is_some()
                && let Some(suggestion) = record.suggest(key, false)
                && hash(suggestion) == member.name.hash
            {
                return self.mistake(child.key_place, Problem::UnknownField(Some(record), key));
            }
            at += 1;
        }
        let place = if is_row(table) {
            self.place_of_missing(table, member)
        } else {
            table.key_place
        };
        self.mistake(place, Problem::MissingField(record, member));
    }

    /// Reports the children of a table that nothing has taken. `record` has its fields, if any.
    pub(super) const fn unknown_keys(
        &mut self,
        table: &Node,
        record: Option<&'static Record>,
        policy: UnknownKeys,
    ) {
        self.unknown_keys_from(table.first as usize, table, record, policy);
    }

    /// Likewise, from the child `at` on: unknown keys, and second spellings of a field.
    pub(super) const fn unknown_keys_from(
        &mut self,
        mut at: usize,
        table: &Node,
        record: Option<&'static Record>,
        policy: UnknownKeys,
    ) {
        while at < (table.first + table.len) as usize {
            let child = &self.nodes[at];
            if self.marks[at] != FREE || child.flags.has(Flags::EDITOR_KEY) {
                // A field or a tag has it, or none needs to.
            } else if let Some(record) = record
                && let Some(field) = record.find(child.key)
            {
                self.twice(table, child, &record.members[field]);
            } else if !matches!(policy, UnknownKeys::Ignore) {
                let key = self.text(child.key_text);
                // An override that changes a tag keeps the fields of the variant that was there.
                let problem = if table.flags.has(Flags::MERGED) && self.is_left_over(table, child) {
                    Problem::Prefab(PrefabProblem::LeftOver {
                        path: self.text(table.bits as u32),
                        key,
                    })
                } else {
                    Problem::UnknownField(record, key)
                };
                match policy {
                    UnknownKeys::Deny => self.mistake(child.key_place, problem),
                    _ => self.lint(TypeLint::UnknownField, child.key_place, problem),
                }
            }
            at += 1;
        }
    }

    /// Whether `child` is from the nested prefab, and the override has written the tag of `table`.
    const fn is_left_over(&self, table: &Node, child: &Node) -> bool {
        let mut at = table.first as usize;
        while child.key_place.file != table.place.file && at < (table.first + table.len) as usize {
            if self.marks[at] == TAG && self.nodes[at].key_place.file == table.place.file {
                return true;
            }
            at += 1;
        }
        false
    }

    /// Reports a `child` of `table` that spells `member` in a second way.
    pub(super) const fn twice(&mut self, table: &Node, child: &Node, member: &'static Member) {
        let mut at = table.first;
        while at < table.first + table.len {
            let other = &self.nodes[at as usize];
            if other.key_place.file != child.key_place.file && member.has_key(other.key) {
                let (new, old) = if child.key_place.file == table.place.file {
                    (child, other)
                } else {
                    (other, child)
                };
                return self.mistake(
                    new.key_place,
                    Problem::Prefab(PrefabProblem::OtherSpelling(self.text(old.key_text))),
                );
            }
            at += 1;
        }
        self.mistake(child.key_place, Problem::Twice(member));
    }
}
