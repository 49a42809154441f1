//! Checks a value against a [`Rule`], such as `#[asset(range = ..)]`.
//!
//! This is a pass of its own, before the value is lowered. It writes nothing to the tape, and costs
//! nothing for a field that has no rule. A value of the wrong kind passes: lowering reports that.

use super::Lowering;
use super::id::decimal_hash;
use super::number::{TypedNumber, only_char, parse_int};
use super::packed::Task;
use super::positional::is_positional;
use super::view::{Typed, Word, is_map};
use crate::lint::TypeLint;
use crate::mistake::Problem;
use crate::name::{Name, hash};
use crate::node::{Flags, Kind, NO_LITERAL, Node};
use crate::schema::{MAX_WRAPPERS, Range, Record, Rule, Schema, Ty};

impl<'a> Lowering<'a, '_> {
    pub(super) const fn rule(&mut self, node: &'a Node, schema: Schema, rule: &'static Rule) {
        match (rule, item_type(schema)) {
            (_, Ty::Broken) => {}
            (Rule::Len(range), _) => self.len(node, schema, rule, range),
            (
                Rule::AtMost {
                    lesser, greater, ..
                },
                _,
            ) => self.at_most(node, schema, rule, [lesser, greater]),
            (Rule::OneOf { values, .. }, _) => self.one_of(node, schema, rule, values),
            (Rule::Range(_), Ty::Int(_) | Ty::F32 | Ty::F64)
            | (
                Rule::Pattern(_) | Rule::Address { .. },
                Ty::Text | Ty::Char | Ty::Path | Ty::Handle(_),
            ) => {
                self.each_item(node, schema, rule);
            }
            _ => self.mistake(node.key_place, Problem::MisplacedRule(rule)),
        }
    }

    /// Checks a map's key that is written as text.
    pub(super) const fn key_rule(&mut self, key: Word, schema: Schema, rule: &'static Rule) {
        let text = self.text(key.text);
        let holds = match (rule, schema.bare()) {
            (Rule::Range(range), Ty::Int(_)) if let Some(number) = parse_int(text) => {
                number.typed().is_in(range)
            }
            (Rule::Len(range), Ty::Text)
                if !TypedNumber::Int(char_count(text) as i128).is_in(range) =>
            {
                return self.mistake(
                    key.place,
                    Problem::WrongLen {
                        range,
                        found: char_count(text),
                    },
                );
            }
            (Rule::Pattern(pattern), _) => pattern.matches(text),
            // A key that is an address has a node of its own.
            (Rule::Address { .. }, _) => false,
            _ => true,
        };
        if !holds {
            self.mistake(key.place, Problem::BrokenByKey(rule, text));
        }
    }

    /// Checks every scalar in or under `node`.
    pub(super) const fn each_item(&mut self, node: &'a Node, schema: Schema, rule: &'static Rule) {
        let Some(Typed { node, schema }) = self.present(node, schema) else {
            return;
        };
        if let Ty::List(inner) | Ty::Array(inner, _) | Ty::Map { value: inner, .. } = schema.ty() {
            if node.flags.has(Flags::PACKED) {
                return self.each_packed(node, Task::Obey(*inner, rule));
            }
            let mut at = node.first;
            while matches!(node.kind, Kind::LIST | Kind::MAP) && at < node.first + node.len {
                if self.is_open(at as usize) {
                    self.each_item(&self.nodes[at as usize], *inner, rule);
                }
                at += 1;
            }
            return;
        }
        let holds = match rule {
            Rule::Range(range) if let Some(number) = self.number(node, schema.ty()) => {
                number.is_in(range)
            }
            Rule::Pattern(pattern) if let Some(text) = self.text_node(node) => {
                pattern.matches(self.text(text.small))
            }
            Rule::Address { flags, .. } if let Some(text) = self.text_node(node) => {
                text.flags.has(*flags)
            }
            _ => true,
        };
        if !holds {
            self.mistake(node.place, Problem::BrokenRule(rule));
        }
    }

    const fn one_of(
        &mut self,
        node: &'a Node,
        schema: Schema,
        rule: &'static Rule,
        mut values: &[Name],
    ) {
        let Some(Typed { node, schema }) = self.present(node, schema) else {
            return;
        };
        let written = match schema.ty() {
            ty @ Ty::Int(_) if let Some(TypedNumber::Int(int)) = self.number(node, ty) => {
                decimal_hash(int as i64)
            }
            Ty::Text if let Some(text) = self.text_node(node) => hash(self.text(text.small)),
            _ => return,
        };
        while let [value, rest @ ..] = values {
            if value.hash == written {
                return;
            }
            values = rest;
        }
        self.lint(TypeLint::OutsideEnum, node.place, Problem::BrokenRule(rule));
    }

    /// The node whose `small` is the text that this value would fill a string with.
    const fn text_node(&self, node: &'a Node) -> Option<&'a Node> {
        match node.kind {
            Kind::TEXT => Some(node),
            Kind::EMBED if node.small != NO_LITERAL => Some(node),
            _ => self.as_text_for(node, &Ty::Text),
        }
    }

    /// The value inside any options and newtypes, unless it is `None`.
    const fn present(&self, node: &'a Node, schema: Schema) -> Option<Typed<'a>> {
        let mut value = self.peel(node, schema);
        let mut hops = 0;
        while let Ty::Option(inner) = value.schema.ty()
            && hops < MAX_WRAPPERS
        {
            if let Kind::NIL = value.node.kind {
                return None;
            }
            value = self.peel(self.inside_some(value.node), *inner);
            hops += 1;
        }
        if let Some(list) = self.cell_list(value.node, value.schema.ty()) {
            value.node = list;
        }
        Some(value)
    }

    const fn len(
        &mut self,
        node: &'a Node,
        schema: Schema,
        rule: &'static Rule,
        range: &'static Range,
    ) {
        let Some(Typed {
            node: value,
            schema,
        }) = self.present(node, schema)
        else {
            return;
        };
        let (found, place) = match (schema.ty(), value.kind) {
            (Ty::List(_) | Ty::Array(..), Kind::LIST) => (value.len as usize, node.key_place),
            (Ty::Map { key, value: item }, _) if is_map(value) => {
                (self.entry_count(value, *key, *item), node.key_place)
            }
            (Ty::List(_) | Ty::Map { .. }, _) if self.is_blank(value) => (0, node.key_place),
            (Ty::Text, _) if let Some(text) = self.text_node(value) => {
                (char_count(self.text(text.small)), value.place)
            }
            (Ty::Bytes, Kind::EMBED) => {
                (self.context.blobs[value.bits as usize].len(), value.place)
            }
            (Ty::List(_) | Ty::Array(..) | Ty::Map { .. } | Ty::Text | Ty::Bytes, _) => return,
            _ => return self.mistake(node.key_place, Problem::MisplacedRule(rule)),
        };
        if !TypedNumber::Int(found as i128).is_in(range) {
            self.mistake(place, Problem::WrongLen { range, found });
        }
    }

    /// How many entries a table gives a map: neither a tag nor the fields of a struct around it.
    const fn entry_count(&self, table: &Node, key: Schema, value: Schema) -> usize {
        let mut count = 0;
        let mut at = table.first as usize;
        while at < (table.first + table.len) as usize {
            count += (self.is_open(at) && !self.is_left_out(&self.nodes[at], key, value)) as usize;
            at += 1;
        }
        count
    }

    const fn at_most(
        &mut self,
        node: &'a Node,
        schema: Schema,
        rule: &'static Rule,
        keys: [&Name; 2],
    ) {
        let table = self.peel(node, schema);
        let (Ty::Struct(record) | Ty::Flattened(record)) = table.schema.ty() else {
            return;
        };
        if let Rule::AtMost {
            takes_any_type: false,
            ..
        } = rule
            && !are_comparable(record, keys)
        {
            let place = match self.child(table.node, keys[0].hash) {
                Some(at) => self.nodes[at].key_place,
                None => node.key_place,
            };
            self.mistake(place, Problem::MisplacedRule(rule));
        } else if let Some(lesser) = self.field(table.node, record, keys[0].hash)
            && let Some(greater) = self.field(table.node, record, keys[1].hash)
            && let Some(low) = self.magnitude(&lesser)
            && let Some(high) = self.magnitude(&greater)
            && low.is_above(high)
        {
            self.mistake(lesser.node.place, Problem::BrokenRule(rule));
        }
    }

    /// The value that a table gives the field with this key, by that or by an alias.
    const fn field(&self, table: &Node, record: &Record, key: u64) -> Option<Field> {
        let Some(index) = record.find(key) else {
            return None;
        };
        let member = &record.members[index];
        if is_positional(table, record) && index < table.len as usize {
            return Field::of(self.present(&self.item(table, index), member.schema));
        }
        let mut at = table.first;
        while matches!(table.kind, Kind::MAP) && at < table.first + table.len {
            let child = &self.nodes[at as usize];
            if member.has_key(child.key) {
                return Field::of(self.present(child, member.schema));
            }
            at += 1;
        }
        None
    }

    /// What a value is compared by, if it is a number, a character or a time.
    const fn magnitude(&self, Field { node, schema }: &Field) -> Option<TypedNumber> {
        match schema.ty() {
            Ty::Char
                if let Some(text) = self.text_node(node)
                    && let Some(char) = only_char(self.text(text.small)) =>
            {
                Some(TypedNumber::Int(char as i128))
            }
            Ty::Struct(record)
                if let Some([secs, nanos]) = time_keys(record)
                    && let Some(secs) = self.field(node, record, hash(secs))
                    && let Some(nanos) = self.field(node, record, hash(nanos))
                    && let Some(TypedNumber::Int(secs)) =
                        self.number(&secs.node, secs.schema.ty())
                    && let Some(TypedNumber::Int(nanos)) =
                        self.number(&nanos.node, nanos.schema.ty()) =>
            {
                Some(TypedNumber::Int(
                    secs.saturating_mul(1_000_000_000).saturating_add(nanos),
                ))
            }
            ty => self.number(node, ty),
        }
    }
}

/// A value that is compared with another. It is a copy, as it may have been unpacked from a run.
struct Field {
    node: Node,
    schema: Schema,
}

impl Field {
    const fn of(value: Option<Typed<'_>>) -> Option<Self> {
        match value {
            Some(Typed { node, schema }) => Some(Self {
                node: *node,
                schema,
            }),
            None => None,
        }
    }
}

/// The keys of the seconds and of the nanoseconds, if the struct is a time.
const fn time_keys(record: &Record) -> Option<[&'static str; 2]> {
    match record.name.as_bytes() {
        b"Duration" => Some(["secs", "nanos"]),
        b"SystemTime" => Some(["secs_since_epoch", "nanos_since_epoch"]),
        _ => None,
    }
}

/// What the values of a type are compared as.
#[derive(Clone, Copy)]
enum Scale {
    Number,
    Char,
    Time,
    /// Its derive has failed and said so.
    Broken,
    None,
}

/// The scale of the field with this key, inside any options and newtypes.
const fn scale(record: &Record, key: &Name) -> Scale {
    let Some(index) = record.find(key.hash) else {
        return Scale::None;
    };
    let mut ty = record.members[index].schema.bare();
    let mut hops = 0;
    while let Ty::Option(inner) = ty
        && hops < MAX_WRAPPERS
    {
        ty = inner.bare();
        hops += 1;
    }
    match ty {
        Ty::Int(_) | Ty::F32 | Ty::F64 => Scale::Number,
        Ty::Char => Scale::Char,
        Ty::Struct(record) if time_keys(record).is_some() => Scale::Time,
        Ty::Broken => Scale::Broken,
        _ => Scale::None,
    }
}

const fn are_comparable(record: &Record, keys: [&Name; 2]) -> bool {
    matches!(
        (scale(record, keys[0]), scale(record, keys[1])),
        (Scale::Number, Scale::Number)
            | (Scale::Char, Scale::Char)
            | (Scale::Time, Scale::Time)
            | (Scale::Broken, _)
            | (_, Scale::Broken)
    )
}

/// The type of the scalars inside any options and containers.
const fn item_type(schema: Schema) -> &'static Ty {
    let mut ty = schema.bare();
    let mut hops = 0;
    while let Ty::Option(inner)
    | Ty::List(inner)
    | Ty::Array(inner, _)
    | Ty::Map { value: inner, .. } = ty
        && hops < MAX_WRAPPERS
    {
        ty = inner.bare();
        hops += 1;
    }
    ty
}

const fn char_count(text: &str) -> usize {
    let mut count = 0;
    let mut bytes = text.as_bytes();
    while let [byte, rest @ ..] = bytes {
        count += (*byte & 0xc0 != 0x80) as usize;
        bytes = rest;
    }
    count
}
