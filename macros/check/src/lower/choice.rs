//! Enums: which variant a value means.

use super::Lowering;
use super::value::Typed;
use crate::mistake::Problem;
use crate::name::Name;
use crate::node::{Kind, NO_LITERAL, Node, Place};
use crate::schema::{Member, Record, Schema, Ty};

/// How well a value suits a type. Between `KIND` and `EXACT`, a struct scores the keys it knows.
type Fit = u32;
const NONE: Fit = 0;
/// The right kind of value, with something wrong that lowering it will report.
const KIND: Fit = 1;
const EXACT: Fit = Fit::MAX;

/// How many types deep an untagged enum looks to choose its variant.
const LOOKAHEAD: u32 = 6;

const fn exact_if(condition: bool) -> Fit {
    if condition { EXACT } else { KIND }
}

impl<'a> Lowering<'a> {
    /// Lowers `{word: data}` or a boolean that names a variant, and returns the data.
    pub(super) const fn variant(
        &mut self,
        node: &'a Node,
        schema: Schema,
        record: &'static Record,
    ) -> Option<Typed<'a>> {
        match node.kind {
            Kind::BOOL if record.find(node.bits).is_some() => {
                _ = self.word(node.place, node.bits, 0, record)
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

    /// Lowers a variant that is named without data.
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

    /// Pushes the position of the variant with this name.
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
                self.mistake(node.key_place, Problem::MissingTag(record, tag.text))
            }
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

    /// Takes the first variant that fits, or else the nearest, so that errors inside it stay exact.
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

    pub(super) const fn fits_exactly(&self, node: &Node, schema: Schema) -> bool {
        self.fit(node, schema, LOOKAHEAD) == EXACT
    }

    const fn best_variant(&self, node: &Node, record: &Record, depth: u32) -> (usize, Fit) {
        let mut best = (0, NONE);
        let mut index = 0;
        while index < record.members.len() && best.1 != EXACT {
            let variant = &record.members[index];
            let fit = match (variant.schema.ty(), node.kind) {
                (Ty::Unit, Kind::TEXT | Kind::BOOL)
                    if variant.name.hash == node.bits || variant.has_alias(node.bits) =>
                {
                    EXACT
                }
                (Ty::Unit, _) => NONE,
                _ => self.fit(node, variant.schema, depth),
            };
            if fit > best.1 {
                best = (index, fit);
            }
            index += 1;
        }
        best
    }

    const fn fit(&self, node: &Node, schema: Schema, depth: u32) -> Fit {
        let Some(deeper) = depth.checked_sub(1) else {
            return EXACT;
        };
        match (schema.bare(), node.kind) {
            (Ty::Value | Ty::Broken, _)
            | (_, Kind::INVALID)
            | (Ty::Bool, Kind::BOOL)
            | (Ty::F32 | Ty::F64, Kind::INT | Kind::FLOAT)
            | (Ty::F64, Kind::HUGE_FLOAT)
            | (Ty::Text, Kind::TEXT)
            | (Ty::Bytes, Kind::EMBED)
            | (Ty::Entity, Kind::ENTITY)
            | (Ty::Option(_), Kind::NIL) => EXACT,
            (Ty::Int(int), Kind::INT) => exact_if(int.holds(node.bits as i64 as i128)),
            (Ty::Int(int), Kind::TEXT) if self.quoted_int(node, int).is_some() => EXACT,
            (Ty::Text, Kind::EMBED) => exact_if(node.small != NO_LITERAL),
            (Ty::Path, Kind::TEXT) | (Ty::Scene, Kind::MAP | Kind::LIST) => exact_if(
                node.reading != 0
                    && !matches!(self.nodes[node.reading as usize].kind, Kind::REFUSAL),
            ),
            (Ty::Prefab(folder), Kind::TEXT) => exact_if(self.find_prefab(node, folder).is_some()),
            (Ty::Marker, Kind::BOOL) if node.small == 1 => EXACT,
            (Ty::Marker, Kind::LIST) if node.len == 0 => EXACT,
            (Ty::Option(inner), _) => self.fit(node, *inner, deeper),
            (Ty::Recur(id), _) => self.fit(node, self.enclosing(*id), deeper),
            (Ty::List(item), Kind::LIST) => self.items_fit(node, &[*item], deeper),
            (Ty::Array(item, len), Kind::LIST) if node.len as usize == *len => {
                self.items_fit(node, &[*item], deeper)
            }
            (Ty::Tuple(items), Kind::LIST) if node.len as usize == items.len() => {
                self.items_fit(node, items, deeper)
            }
            (Ty::Array(..) | Ty::Tuple(_), Kind::LIST) | (Ty::F32, Kind::HUGE_FLOAT) => KIND,
            (Ty::Map { value, .. }, _) if is_map(node) => self.items_fit(node, &[*value], deeper),
            (Ty::Struct(record), _) if is_map(node) => self.fields_fit(node, record, deeper),
            (Ty::Flags(record), Kind::TEXT | Kind::LIST) => self.flags_fit(node, record),
            (Ty::Enum(record) | Ty::Tagged(_, record), Kind::TEXT) => {
                exact_if(record.find(node.bits).is_some())
            }
            (Ty::Enum(record), Kind::BOOL) if record.find(node.bits).is_some() => EXACT,
            (Ty::Enum(record), Kind::MAP)
                if node.len == 1 && record.find(self.nodes[node.first as usize].key).is_some() =>
            {
                EXACT
            }
            (Ty::Tagged(tag, record), Kind::MAP) => match self.child(node, tag.hash) {
                Some(at) => exact_if(record.find(self.nodes[at].bits).is_some()),
                None => KIND,
            },
            (Ty::Untagged(record), _) => self.best_variant(node, record, deeper).1,
            _ => NONE,
        }
    }

    /// Whether each child fits its type, with `schemas` repeated as often as needed.
    const fn items_fit(&self, node: &Node, schemas: &[Schema], depth: u32) -> Fit {
        let mut index = 0;
        while index < node.len as usize {
            let at = node.first as usize + index;
            if !self.taken[at]
                && self.fit(&self.nodes[at], schemas[index % schemas.len()], depth) != EXACT
            {
                return KIND + 1;
            }
            index += 1;
        }
        EXACT
    }

    const fn fields_fit(&self, node: &Node, record: &Record, depth: u32) -> Fit {
        let (mut known, mut required, mut is_exact) = (0, 0, true);
        let mut at = node.first as usize;
        while at < (node.first + node.len) as usize {
            if let Some(field) = record.find(self.nodes[at].key) {
                let member = &record.members[field];
                known += 1;
                required += !member.is_optional() as u32;
                is_exact &= self.fit(&self.nodes[at], member.schema, depth) == EXACT;
            } else {
                is_exact &= self.taken[at];
            }
            at += 1;
        }
        let mut members = record.members;
        let mut needed = 0;
        while let [member, rest @ ..] = members {
            needed += !member.is_optional() as u32;
            members = rest;
        }
        if is_exact && required >= needed {
            EXACT
        } else {
            KIND + known
        }
    }

    const fn flags_fit(&self, node: &Node, record: &Record) -> Fit {
        if matches!(node.kind, Kind::TEXT) && node.len == 0 {
            return exact_if(self.text(node.small).is_empty() || record.find(node.bits).is_some());
        }
        let mut at = node.first;
        while at < node.first + node.len && record.find(self.nodes[at as usize].bits).is_some() {
            at += 1;
        }
        exact_if(at == node.first + node.len)
    }

    /// The index of a map's child with this key.
    const fn child(&self, node: &Node, key: u64) -> Option<usize> {
        let mut at = node.first as usize;
        while matches!(node.kind, Kind::MAP) && at < (node.first + node.len) as usize {
            if self.nodes[at].key == key {
                return Some(at);
            }
            at += 1;
        }
        None
    }
}

/// Whether the node can be read as a map. An empty table is a list and a map alike.
const fn is_map(node: &Node) -> bool {
    matches!(node.kind, Kind::MAP) || (matches!(node.kind, Kind::LIST) && node.len == 0)
}
