//! Lowers a struct with flattened fields, whose keys share one table.
//!
//! The table is divided as serde divides it. The struct's own fields claim their keys first. Then
//! each flattened field, in its turn, gets what is still open:
//!
//! | type | takes | hidden from later fields |
//! |---|---|---|
//! | a struct | its fields' keys | yes |
//! | an enum | the first key that is a variant; with adjacent tags, its two keys | yes |
//! | a map | every key | no |
//! | a tagged or untagged enum, a struct with flattened fields | its fields' keys | no |
//!
//! A key that none of them takes is unknown.

use super::fields::Mask;
use super::fit::{LOOKAHEAD, RIGHT_KIND};
use super::view::{VALUE_MAP, Word};
use super::{FREE, Lowering, TAG};
use crate::mistake::Problem;
use crate::name::Name;
use crate::node::{Flags, Kind, Node};
use crate::schema::{Member, Record, Schema, Ty, ValueTag};

/// The mark of a child that a field has read, and that later fields may read too. Each higher mark
/// is the claim of one struct or enum.
const SHARED: u8 = TAG + 1;

/// How many types may be flattened into one another. Only one that flattens itself has more.
const MAX_DEPTH: u32 = 24;

/// Takes any value in silence.
const BROKEN: Schema = Schema::new(&Ty::Broken);

/// The table that is being divided.
struct Division<'a> {
    table: &'a Node,
    /// The mark of the latest claim.
    claim: u8,
    /// How many types are being looked into.
    depth: u32,
}

impl Division<'_> {
    const fn new_claim(&mut self) -> u8 {
        self.claim = self.claim.saturating_add(1);
        self.claim
    }

    const fn end(&self) -> usize {
        (self.table.first + self.table.len) as usize
    }
}

impl<'a> Lowering<'a, '_> {
    /// Lowers a [`Ty::Flattened`].
    pub(super) const fn flattened(&mut self, table: &'a Node, record: &'static Record) {
        self.flat_fields(
            &mut Division {
                table,
                claim: SHARED,
                depth: 0,
            },
            record,
        );
        self.unknown_keys(table, Some(record), record.unknown_keys);
    }

    /// Whether a flattened field may still take the child `at`.
    pub(super) const fn is_open(&self, at: usize) -> bool {
        matches!(self.marks[at], FREE | SHARED)
    }

    /// Lowers the fields of a struct from the open keys.
    const fn flat_fields(&mut self, division: &mut Division<'a>, record: &'static Record) {
        let claim = division.new_claim();
        let mut at = division.table.first as usize;
        while at < division.end() {
            if self.is_open(at) && record.find(self.nodes[at].key).is_some() {
                self.marks[at] = claim;
            }
            at += 1;
        }

        let mut mask = Mask::DUE;
        let mut members = record.members;
        while let [member, rest @ ..] = members {
            if member.is_flattened() {
                self.flatten(division, member.schema);
            } else {
                let child = self.claimed(division, claim, member);
                self.note_presence(&mut mask, division.table, record, member, child.is_some());
                if let Some(child) = child
                    && let Some(table) = self.value(child, member.schema)
                {
                    self.table(table);
                }
            }
            members = rest;
        }
    }

    /// The child that has been claimed for `member`. A second one is reported.
    const fn claimed(
        &mut self,
        division: &Division<'a>,
        claim: u8,
        member: &'static Member,
    ) -> Option<&'a Node> {
        let mut found = None;
        let mut at = division.table.first as usize;
        while at < division.end() {
            let child: &'a Node = &self.nodes[at];
            if self.marks[at] == claim && member.has_key(child.key) {
                match found {
                    None => found = Some(child),
                    Some(_) => self.twice(division.table, child, member),
                }
            }
            at += 1;
        }
        found
    }

    /// Lowers one flattened field.
    const fn flatten(&mut self, division: &mut Division<'a>, schema: Schema) {
        let table = division.table;
        if division.depth == MAX_DEPTH {
            return self.mistake(table.key_place, Problem::EndlessType);
        }
        division.depth += 1;
        let earlier_claims = division.claim;
        match *schema.ty() {
            Ty::Unit | Ty::Marker { .. } | Ty::Broken => {}
            Ty::Same(inner) | Ty::Newtype(_, inner) => self.flatten(division, inner),
            Ty::Checked(inner, rule) => {
                self.rule(table, inner, rule);
                self.flatten(division, inner);
            }
            Ty::Recursive(id, body) => {
                if self.open_scope(table, id, body) {
                    self.flatten(division, body);
                    self.open_scopes -= 1;
                }
            }
            Ty::Recur(id) => self.flatten(division, self.enclosing(id)),
            Ty::Option(inner) => {
                // One key of its own is enough. Where serde would drop a faulty value, we report it.
                let is_some = self.flat_fit(table, inner, LOOKAHEAD) > RIGHT_KIND;
                push!(self, is_some as u32);
                if is_some {
                    self.flatten(division, inner);
                }
            }
            Ty::Struct(record) | Ty::Flattened(record) => self.flat_fields(division, record),
            Ty::Map { key, value } => self.flat_map(division, key, value),
            Ty::Value => {
                push!(self, ValueTag::Map as u32);
                self.flatten(division, Schema::new(&VALUE_MAP));
            }
            Ty::Enum(_) | Ty::Tagged(..) | Ty::Adjacent(..) | Ty::Untagged(_) => {
                self.flat_variant(division, schema);
            }
            _ => self.mistake(table.key_place, Problem::CannotFlatten(schema)),
        }
        if let Ty::Flattened(_) | Ty::Tagged(..) | Ty::Untagged(_) = schema.ty() {
            self.share_claims_after(earlier_claims, division);
        }
        division.depth -= 1;
    }

    const fn flat_variant(&mut self, division: &mut Division<'a>, schema: Schema) {
        let table = division.table;
        match *schema.ty() {
            Ty::Enum(record) if let Some(at) = self.open_variant(table, record) => {
                self.marks[at] = division.new_claim();
                let data: &'a Node = &self.nodes[at];
                if let Some(index) = self.select(Word::key_of(data), record) {
                    self.check(data, record.members[index].bare_data());
                }
            }
            Ty::Tagged(tag, record)
                if let Some(variant) = self.flat_tag(division, schema, tag, record) =>
            {
                self.flatten(division, variant.schema);
            }
            Ty::Adjacent(keys, record)
                if let Some(variant) = self.flat_tag(division, schema, &keys.tag, record) =>
            {
                let content = self.claim_key(division, &keys.content);
                if let Some(data) = self.content(table, content, keys, variant) {
                    self.check(data.node, data.schema);
                }
            }
            Ty::Untagged(record) if !record.members.is_empty() => {
                let (index, _) = self.best_flat_variant(table, record, LOOKAHEAD);
                push!(self, index as u32);
                self.flatten(division, record.members[index].schema);
            }
            Ty::Enum(record) | Ty::Untagged(record) => {
                self.mistake(table.key_place, Problem::MissingVariant(record));
            }
            // The tag has been reported. Without it, any key may be the enum's.
            _ => self.flat_map(division, BROKEN, BROKEN),
        }
    }

    const fn flat_tag(
        &mut self,
        division: &mut Division<'a>,
        schema: Schema,
        tag: &'static Name,
        record: &'static Record,
    ) -> Option<&'static Member> {
        let Some(at) = self.claim_key(division, tag) else {
            self.mistake(
                division.table.key_place,
                Problem::MissingTag(record, tag.text),
            );
            return None;
        };
        self.select_by_tag(&self.nodes[at], schema, record)
    }

    const fn claim_key(&mut self, division: &mut Division<'a>, key: &Name) -> Option<usize> {
        match self.child(division.table, key.hash) {
            Some(at) if self.is_open(at) => {
                self.marks[at] = division.new_claim();
                Some(at)
            }
            _ => None,
        }
    }

    /// The first open child whose key is a variant of `record`.
    pub(super) const fn open_variant(&self, table: &Node, record: &Record) -> Option<usize> {
        let mut at = table.first as usize;
        while at < (table.first + table.len) as usize {
            if self.is_open(at) && Word::key_of(&self.nodes[at]).find_in(record).is_some() {
                return Some(at);
            }
            at += 1;
        }
        None
    }

    /// Lowers all the open children as the entries of a map.
    const fn flat_map(&mut self, division: &Division<'a>, key: Schema, value: Schema) {
        let length_at = self.words;
        push!(self, 0);
        let mut length = 0;
        let mut at = division.table.first as usize;
        while at < division.end() {
            if self.is_open(at) && self.map_key(division.table, at, key, value) {
                self.check(&self.nodes[at], value);
                self.share(division.table, at);
                length += 1;
            }
            at += 1;
        }
        self.set_bits(length_at, length);
    }

    const fn share_claims_after(&mut self, claim: u8, division: &Division<'a>) {
        let mut at = division.table.first as usize;
        while at < division.end() {
            if self.marks[at] > claim {
                self.share(division.table, at);
            }
            at += 1;
        }
    }

    /// Opens a child that has been lowered to later fields, which must find all of it unmarked.
    const fn share(&mut self, table: &Node, at: usize) {
        self.marks[at] = SHARED;
        self.unmark_below(&self.nodes[at]);
        if self.nodes[at].flags.has(Flags::KEY_NODE) {
            self.unmark_below(&self.nodes[at + table.len as usize]);
        }
    }

    const fn unmark_below(&mut self, node: &Node) {
        let mut at = node.first as usize;
        while matches!(node.kind, Kind::LIST | Kind::MAP | Kind::NAMED)
            && !node.flags.has(Flags::PACKED)
            && at < (node.first + node.len) as usize
        {
            self.marks[at] = FREE;
            self.unmark_below(&self.nodes[at]);
            if self.nodes[at].flags.has(Flags::KEY_NODE) {
                self.unmark_below(&self.nodes[at + node.len as usize]);
            }
            at += 1;
        }
    }
}
