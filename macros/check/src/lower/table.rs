//! Lists, maps and structs.

use core::ops::Range;

use super::Lowering;
use super::scalar::{Wide, parse_int};
use super::value::Table;
use crate::lint::TypeLint;
use crate::mistake::Problem;
use crate::node::{Node, Place};
use crate::schema::{Int, Member, Record, Schema, Ty};

/// How far a struct's fields have got.
struct Fields<'a> {
    node: &'a Node,
    record: &'static Record,
    /// The first child to search. Those before it were in order, and have been lowered.
    first: usize,
    /// One past the last child.
    end: usize,
    /// How many children from `first` on a field has taken.
    taken: usize,
    /// The child to search from: the one after the last that was found.
    next: usize,
    /// Where the current mask of present fields is on the tape.
    mask: usize,
    /// The next bit of that mask, or 0 if a new mask is due.
    bit: u32,
}

const NO_FIELDS: Record = Record {
    name: "",
    members: &[],
};

impl<'a> Lowering<'a> {
    /// Lowers the children of a table. This is the only frame that a level of nesting keeps.
    pub(super) const fn table(&mut self, Table { node, ty }: Table<'a>) {
        let mut at = node.first as usize;
        let end = at + node.len as usize;
        if let Ty::Struct(record) = ty {
            let mut members = record.members;
            // Files tend to list fields in the struct's order, and those need no search.
            while let [
                Member {
                    name,
                    schema,
                    has_default: false,
                    ..
                },
                rest @ ..,
            ] = members
                && at < end
                && let child = &self.nodes[at]
                && child.key == name.hash
            {
                if let Some(table) = self.value(child, *schema) {
                    self.table(table);
                }
                members = rest;
                at += 1;
            }
            if at == end && !matches!(members, [_, ..]) {
                return;
            }
            let mut fields = Fields {
                node,
                record,
                first: at,
                end,
                taken: 0,
                next: at,
                mask: 0,
                bit: 0,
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
                self.unknown_fields(at..end, record);
            }
            return;
        }

        let length_at = self.words;
        match ty {
            Ty::Unit => return self.unknown_fields(at..end, &NO_FIELDS),
            Ty::List(_) | Ty::Map { .. } => push!(self, 0),
            _ => {}
        }
        let mut length = 0;
        while at < end {
            // In a map, the tag of an enum around it has been taken.
            if !self.taken[at] {
                let child = &self.nodes[at];
                let schema = match ty {
                    Ty::List(item) | Ty::Array(item, _) => *item,
                    Ty::Tuple(items) => items[length],
                    Ty::Map { key, value } => {
                        self.key(node, child, *key);
                        *value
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

    /// Checks a list's length, and hands it back unless it is plain floats, which are done here.
    pub(super) const fn list(&mut self, node: &'a Node, ty: &'static Ty) -> Option<Table<'a>> {
        let found = node.len as usize;
        let expected = match ty {
            Ty::Array(_, len) => *len,
            Ty::Tuple(items) => items.len(),
            _ => found,
        };
        if found != expected {
            self.mistake(node.place, Problem::Length { expected, found });
        } else if let 1 = node.small
            && let Ty::Array(item, _) | Ty::List(item) = ty
            && let Ty::F32 = item.ty()
        {
            if let Ty::List(_) = ty {
                push!(self, found as u32);
            }
            self.floats(node);
        } else {
            return Some(Table { node, ty });
        }
        None
    }

    pub(super) const fn floats(&mut self, list: &Node) {
        let (mut from, mut to) = (list.first as usize, self.words);
        self.words += list.len as usize;
        let Self {
            nodes,
            ref mut tape,
            words,
            capacity,
            ..
        } = *self;
        let end = if words <= capacity { words } else { to };
        while to < end {
            tape[to] = nodes[from].small;
            from += 1;
            to += 1;
        }
    }

    /// Finds the value of a field, and notes on the tape whether there is one.
    const fn search(
        &mut self,
        fields: &mut Fields<'a>,
        member: &'static Member,
    ) -> Option<&'a Node> {
        let Fields {
            first,
            end,
            taken,
            next: mut at,
            ..
        } = *fields;
        let has_aliases = matches!(member.aliases, [_, ..]);
        let mut found = None;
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
                (fields.mask, fields.bit) = (self.words, 1);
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

    const fn absent(&mut self, fields: &Fields<'a>, member: &'static Member) {
        if member.is_optional() {
            push!(self, 0);
        } else if !self.mistakes.overflowed && !self.is_misspelt(fields, member) {
            self.mistake(
                fields.node.key_place,
                Problem::MissingField(fields.record, member),
            );
        }
    }

    /// Whether an unknown key will be reported with this field as its suggestion.
    const fn is_misspelt(&self, fields: &Fields<'a>, member: &Member) -> bool {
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

    const fn unknown_fields(&mut self, children: Range<usize>, record: &'static Record) {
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

    /// Lowers the key of `entry` as text, an integer or an enum's word.
    const fn key(&mut self, map: &Node, entry: &Node, schema: Schema) {
        let (place, text) = (entry.key_place, self.text(entry.key_text));
        match schema.bare() {
            Ty::Text => self.push_text(entry.key_text),
            Ty::Int(int) => self.int_key(place, text, schema, int),
            Ty::Enum(record) => {
                let Some(variant) = self.word(place, entry.key, entry.key_text, record) else {
                    return;
                };
                if variant.name.hash != entry.key && self.spellings(map, variant) > 1 {
                    self.mistake(place, Problem::Twice(variant));
                }
            }
            Ty::Broken => {}
            _ => self.mistake(place, Problem::BadKey(schema)),
        }
    }

    const fn int_key(&mut self, place: Place, text: &str, schema: Schema, int: &'static Int) {
        // One spelling per number, so that different keys never fall together.
        let is_plain = matches!(
            text.as_bytes(),
            [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]
        );
        match parse_int(text) {
            Some(Wide::Negative(value)) if is_plain && value >= int.min => {
                self.push_wide(value as u128, int.words)
            }
            Some(Wide::Positive(value)) if is_plain && value <= int.max => {
                self.push_wide(value, int.words)
            }
            Some(_) if is_plain => self.mistake(place, Problem::IntOverflow(int)),
            _ => self.mistake(place, Problem::BadKey(schema)),
        }
    }

    /// How many keys of `map` name `member`.
    const fn spellings(&self, map: &Node, member: &Member) -> u32 {
        let mut count = 0;
        let mut at = map.first;
        while at < map.first + map.len {
            let key = self.nodes[at as usize].key;
            count += (key == member.name.hash || member.has_alias(key)) as u32;
            at += 1;
        }
        count
    }
}
