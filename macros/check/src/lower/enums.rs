//! Lowers enums: finds the variant that a value means, and pushes its position.
//!
//! | type | how `Circle { radius: 2.0 }` is written |
//! |---|---|
//! | [`Ty::Enum`] | `{circle: {radius: 2}}`, or in RON `Circle(radius: 2)` |
//! | [`Ty::Tagged`] | `{kind: circle radius: 2}` |
//! | [`Ty::Adjacent`] | `{kind: circle data: {radius: 2}}` |
//! | [`Ty::Untagged`] | `{radius: 2}` |
//!
//! The variant's data is returned and not lowered here, so that an enum costs no stack frame.

use super::fit::{LOOKAHEAD, NONE};
use super::view::{Typed, Word, is_map};
use super::{Lowering, TAG, TAKEN};
use crate::mistake::{PrefabProblem, Problem};
use crate::name::Name;
use crate::node::{Flags, Kind, Node};
use crate::schema::{AdjacentKeys, Member, Record, Schema, Ty};

impl<'a> Lowering<'a, '_> {
    /// Lowers a variant that is not simply a text, and returns its data.
    pub(super) const fn variant(
        &mut self,
        node: &'a Node,
        schema: Schema,
        record: &'static Record,
    ) -> Option<Typed<'a>> {
        if let Some(mut data) = self.only_entry(node) {
            if matches!(node.kind, Kind::NAMED) && data.flags.has(Flags::MERGED) {
                data = self.overriding_variant(data, record);
            }
            let Some(index) = self.select(Word::key_of(data), record) else {
                return None;
            };
            return Some(Typed {
                node: data,
                schema: record.members[index].schema,
            });
        }
        match node.kind {
            Kind::BOOL if record.find(node.bits).is_some() => {
                // The variant exists, so no message needs the literal of its name.
                _ = self.word(Word::of(node), record);
            }
            Kind::MAP
                if node.flags.has(Flags::MERGED)
                    && let Some(old) = self.overridden_child(node) =>
            {
                let problem = Problem::Prefab(PrefabProblem::TwoVariants {
                    path: self.text(node.bits as u32),
                    old: self.text(old.key_text),
                });
                self.mistake(node.key_place, problem);
            }
            _ if let Some(word) = self.as_word(node)
                && !self.is_blank(node) =>
            {
                _ = self.word(Word::of(word), record);
            }
            _ => self.mismatch(node, schema),
        }
        None
    }

    /// The data of `{word: data}` or of `Word(data)`.
    pub(super) const fn only_entry(&self, node: &Node) -> Option<&'a Node> {
        let (Kind::MAP | Kind::NAMED) = node.kind else {
            return None;
        };
        let first = node.first as usize;
        match node.len {
            1 => Some(&self.nodes[first]),
            2 if self.nodes[first].flags.has(Flags::EDITOR_KEY) => Some(&self.nodes[first + 1]),
            2 if self.nodes[first + 1].flags.has(Flags::EDITOR_KEY) => Some(&self.nodes[first]),
            _ => None,
        }
    }

    /// The data of the override's variant, where RON's `Word(fields)` has been merged with another
    /// format's `{other: data}`. The key `other` is then among the fields, though it is none.
    const fn overriding_variant(&mut self, fields: &'a Node, record: &Record) -> &'a Node {
        let Some(named) = Word::key_of(fields).find_in(record) else {
            return fields;
        };
        let (Ty::Struct(own) | Ty::Flattened(own)) = record.members[named].schema.bare() else {
            return fields;
        };
        let mut at = fields.first as usize;
        while at < (fields.first + fields.len) as usize {
            let child = &self.nodes[at];
            if Word::key_of(child).find_in(record).is_some() && own.find(child.key).is_none() {
                if child.key_place.file == fields.place.file {
                    return child;
                }
                self.marks[at] = TAKEN;
            }
            at += 1;
        }
        fields
    }

    /// The first child of a merged map that the override has not written.
    const fn overridden_child(&self, map: &Node) -> Option<&'a Node> {
        let mut at = map.first;
        while at < map.first + map.len {
            if self.nodes[at as usize].key_place.file != map.place.file {
                return Some(&self.nodes[at as usize]);
            }
            at += 1;
        }
        None
    }

    /// Lowers a variant that is named without data.
    pub(super) const fn word(
        &mut self,
        word: Word,
        record: &'static Record,
    ) -> Option<&'static Member> {
        let Some(index) = self.select(word, record) else {
            return None;
        };
        let variant = &record.members[index];
        if !matches!(variant.schema.ty(), Ty::Unit) {
            self.mistake(word.place, Problem::MissingData(record, index));
        }
        Some(variant)
    }

    /// Pushes the position of the variant with this name, or reports that there is none.
    pub(super) const fn select(&mut self, word: Word, record: &'static Record) -> Option<usize> {
        let found = word.find_in(record);
        match found {
            Some(index) => push!(self, index as u32),
            None => self.mistake(
                word.place,
                Problem::UnknownVariant(record, self.text(word.text)),
            ),
        }
        found
    }

    /// Selects the variant that the value of a tag names.
    pub(super) const fn select_by_tag(
        &mut self,
        tag: &'a Node,
        schema: Schema,
        record: &'static Record,
    ) -> Option<&'static Member> {
        let Some(word) = self.as_word(tag) else {
            self.mismatch(tag, schema);
            return None;
        };
        match self.select(Word::of(word), record) {
            Some(index) => Some(&record.members[index]),
            None => None,
        }
    }

    /// Takes the tag out of a table, and returns the rest as the variant's data.
    pub(super) const fn tagged(
        &mut self,
        node: &'a Node,
        schema: Schema,
        tag: &Name,
        record: &'static Record,
    ) -> Option<Typed<'a>> {
        // RON may write the name of the enum here, or that of the struct which a variant holds.
        let node = self.after_any_name(node);
        let Some(variant) = self.take_tag(node, schema, tag, record) else {
            return None;
        };
        if let Ty::Unit | Ty::Marker { .. } = variant.schema.bare() {
            self.unknown_keys(node, None, record.unknown_keys);
            return None;
        }
        Some(Typed {
            node,
            schema: variant.bare_data(),
        })
    }

    /// Takes the tag out of a table, and returns the value of the other key as the variant's data.
    pub(super) const fn adjacent(
        &mut self,
        node: &'a Node,
        schema: Schema,
        keys: &'static AdjacentKeys,
        record: &'static Record,
    ) -> Option<Typed<'a>> {
        let node = match node.kind {
            Kind::NAMED if let Some(fields) = self.named_fields(node, schema.ty()) => fields,
            Kind::NAMED => return None,
            _ => node,
        };
        let Some(variant) = self.take_tag(node, schema, &keys.tag, record) else {
            return None;
        };
        let content = self.child(node, keys.content.hash);
        if let Some(at) = content {
            self.marks[at] = TAKEN;
        }
        self.unknown_keys(node, None, record.unknown_keys);
        self.content(node, content, keys, variant)
    }

    /// The data of an adjacently tagged variant, which is the child `content` of `table`.
    pub(super) const fn content(
        &mut self,
        table: &Node,
        content: Option<usize>,
        keys: &'static AdjacentKeys,
        variant: &'static Member,
    ) -> Option<Typed<'a>> {
        match (content, variant.schema.ty()) {
            (Some(at), _) => {
                return Some(Typed {
                    node: &self.nodes[at],
                    schema: variant.bare_data(),
                });
            }
            (None, Ty::Unit) => {}
            (None, _) if variant.is_optional() => push!(self, 0),
            (None, _) => self.mistake(
                table.key_place,
                Problem::MissingContent(variant, keys.content.text),
            ),
        }
        None
    }

    /// Selects the variant that a table's `tag` names. Gives `None` if nothing is left to lower.
    const fn take_tag(
        &mut self,
        node: &'a Node,
        schema: Schema,
        tag: &Name,
        record: &'static Record,
    ) -> Option<&'static Member> {
        match self.child(node, tag.hash) {
            Some(at) => {
                self.marks[at] = TAG;
                return self.select_by_tag(&self.nodes[at], schema, record);
            }
            None if is_map(node) => {
                self.mistake(node.key_place, Problem::MissingTag(record, tag.text));
            }
            // A variant without data may be written as its name alone.
            None if matches!(node.kind, Kind::TEXT | Kind::IDENT)
                && let Some(index) = Word::of(node).find_in(record)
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
            // `{cube: 1}` is meant as a variant, and its enum can name the nearest.
            if self.only_entry(node).is_some()
                && let Some(schema) = only_enum(record)
            {
                return Some(Typed { node, schema });
            }
            self.mismatch(node, schema);
            return None;
        }
        let index = self.prefer_id(node, record, index);
        push!(self, index as u32);
        let variant = &record.members[index];
        match variant.schema.ty() {
            Ty::Unit => None,
            _ => Some(Typed {
                node,
                schema: variant.bare_data(),
            }),
        }
    }
}

/// The variant of an untagged enum that is an enum itself, if there is just one.
const fn only_enum(record: &Record) -> Option<Schema> {
    let mut found = None;
    let mut variants = record.members;
    while let [variant, rest @ ..] = variants {
        if let Ty::Enum(_) = variant.schema.bare() {
            if found.is_some() {
                return None;
            }
            found = Some(variant.bare_data());
        }
        variants = rest;
    }
    found
}
