//! Scores how well a value would suit a type, without lowering it.
//!
//! An untagged enum must choose its variant before it writes anything, because neither the tape nor
//! the list of mistakes can be rolled back. So these methods mirror the rules of lowering, but
//! change nothing, and look only a few levels deep.

use super::named::is_some;
use super::number::only_char;
use super::packed::witnesses_suffice;
use super::positional::{has_its_length, is_positional};
use super::spelled::{hex_color, measure, starts_as_number};
use super::view::{Typed, Word, is_map};
use super::{FREE, Lowering};
use crate::node::{Flags, Kind, NO_LITERAL, Node};
use crate::schema::{Record, Rule, Schema, Ty, UnknownKeys};

/// How well a value suits a type. Above `RIGHT_KIND`, a struct scores one for each key it knows.
type Fit = u32;

/// The wrong kind of value.
pub(super) const NONE: Fit = 0;
/// The right kind of value, with something wrong that lowering it will report.
pub(super) const RIGHT_KIND: Fit = 1;
/// It can be lowered, but only for want of a better type: `"12"` as a `u64`, or YAML's `12` as text.
const COERCED: Fit = EXACT - 1;
/// Nothing is wrong, as far as the lookahead reaches.
const EXACT: Fit = Fit::MAX;

/// How many types deep an untagged enum looks to choose its variant.
pub(super) const LOOKAHEAD: u32 = 6;

/// The fit of a value of the right kind, which is exact if `condition` holds.
const fn exact_if(condition: bool) -> Fit {
    if condition { EXACT } else { RIGHT_KIND }
}

const fn min(a: Fit, b: Fit) -> Fit {
    if a < b { a } else { b }
}

/// The fit of an enum whose variant is known, and whose data has the fit `data`.
const fn variant_fit(record: &Record, data: Fit) -> Fit {
    match data {
        _ if is_decided_by_name(record) => EXACT,
        COERCED.. => data,
        _ => data + RIGHT_KIND + 1,
    }
}

/// By prebake's own rules a variant's name decides. serde tries the next type if the data fails.
const fn is_decided_by_name(record: &Record) -> bool {
    matches!(record.unknown_keys, UnknownKeys::Lint)
}

/// Whether `node` is `[]` and the type has keys, or `{}` and the type is a list.
const fn has_other_brackets(node: &Node, schema: Schema) -> bool {
    match schema.bare() {
        Ty::Struct(_) | Ty::Flattened(_) | Ty::Map { .. } => node.flags.has(Flags::EMPTY_LIST),
        Ty::List(_) | Ty::Array(..) => node.flags.has(Flags::EMPTY_MAP),
        _ => false,
    }
}

/// The flags that a text needs, if the type under any newtypes is a network address.
const fn address_flags(mut schema: Schema) -> Option<Flags> {
    // The caller has seen that the wrappers end in a text.
    loop {
        schema = match *schema.ty() {
            Ty::Checked(_, Rule::Address { flags, .. }) => return Some(*flags),
            Ty::Same(inner) | Ty::Newtype(_, inner) | Ty::Checked(inner, _) => inner,
            _ => return None,
        };
    }
}

impl<'a> Lowering<'a, '_> {
    /// Whether lowering `node` as `schema` would find nothing wrong within the lookahead.
    pub(super) const fn fits_exactly(&self, node: &'a Node, schema: Schema) -> bool {
        self.fit(node, schema, LOOKAHEAD) == EXACT
    }

    /// The position and the fit of the variant that suits `node` best. The first wins a tie.
    pub(super) const fn best_variant(
        &self,
        node: &'a Node,
        record: &Record,
        depth: u32,
    ) -> (usize, Fit) {
        let mut best = (0, NONE);
        let mut index = 0;
        while index < record.members.len() && best.1 != EXACT {
            let variant = &record.members[index];
            let fit = match (variant.schema.ty(), node.kind) {
                (Ty::Unit, Kind::TEXT | Kind::IDENT | Kind::BOOL) if matches!(Word::of(node).find_in(record), Some(named) if named == index) => {
                    EXACT
                }
                (Ty::Unit, _) => NONE,
                // serde tries no struct variant on a list, and tells `[]` from `{}`.
                (Ty::Struct(_), Kind::LIST) if node.len > 0 => NONE,
                _ if record.is_as_serde() && has_other_brackets(node, variant.schema) => {
                    min(COERCED, self.fit(node, variant.bare_data(), depth))
                }
                _ => self.fit(node, variant.bare_data(), depth),
            };
            if fit > best.1 {
                best = (index, fit);
            }
            index += 1;
        }
        best
    }

    /// Scores `node` as `schema`. Whatever lies more than `depth` types down is taken to fit.
    const fn fit(&self, node: &'a Node, schema: Schema, depth: u32) -> Fit {
        let Some(deeper) = depth.checked_sub(1) else {
            return EXACT;
        };
        let outer = schema;
        let Typed { node, schema } = self.peel(node, schema);
        match (schema.ty(), node.kind) {
            // Other rules are proven of the chosen variant, but this one is part of the type.
            (Ty::Text, _) if let Some(flags) = address_flags(outer) => match node.kind {
                Kind::TEXT => exact_if(node.flags.has(flags)),
                _ => NONE,
            },
            (Ty::Value | Ty::Broken, _) | (_, Kind::INVALID) | (Ty::Option(_), Kind::NIL) => EXACT,
            (Ty::Option(inner), _) => self.fit(self.inside_some(node), *inner, deeper),
            (Ty::Recur(id), _) => self.fit(node, self.enclosing(*id), deeper),
            (Ty::List(item), Kind::LIST) => self.items_fit(node, &[*item], deeper),
            (Ty::Array(item, len), Kind::LIST) if node.len as usize == *len => {
                self.items_fit(node, &[*item], deeper)
            }
            (Ty::Tuple(items), Kind::LIST) if node.len as usize == items.len() => {
                self.items_fit(node, items, deeper)
            }
            (Ty::Array(..) | Ty::Tuple(_), Kind::LIST) => RIGHT_KIND,
            (Ty::Map { value, .. }, _) if is_map(node) => self.items_fit(node, &[*value], deeper),
            (Ty::Struct(record), _) if is_map(node) => {
                self.fields_fit(node, record, record.unknown_keys, deeper)
            }
            (Ty::Struct(record), _) if is_positional(node, record) => {
                self.positional_fit(node, record, deeper)
            }
            (Ty::Flattened(_), _) if is_map(node) => self.flat_fit(node, schema, depth),
            (ty @ (Ty::Enum(record) | Ty::Tagged(_, record) | Ty::Adjacent(_, record)), _) => {
                self.enum_fit(node, ty, record, deeper)
            }
            (Ty::Untagged(record), _) => self.best_variant(node, record, deeper).1,
            // A variant that takes the cell as it is goes before a list of it.
            (ty, _) if let Some(list) = self.cell_list(node, ty) => {
                min(COERCED, self.fit(list, schema, depth))
            }
            (ty, _) => self.scalar_fit(node, ty),
        }
    }

    const fn scalar_fit(&self, node: &'a Node, ty: &Ty) -> Fit {
        match (ty, node.kind) {
            (Ty::Bool, Kind::BOOL)
            | (Ty::F32 | Ty::F64, Kind::INT | Kind::FLOAT)
            | (Ty::F64, Kind::HUGE_FLOAT)
            | (Ty::Text, Kind::TEXT)
            | (Ty::Bytes, Kind::EMBED)
            | (Ty::Entity, Kind::ENTITY)
            | (Ty::Unit, Kind::NIL) => EXACT,
            (Ty::F32, Kind::HUGE_FLOAT) => RIGHT_KIND,
            (Ty::Int(int), Kind::INT) => exact_if(int.holds(node.bits as i64 as i128)),
            (Ty::Int(int), _) if let Some(value) = self.wide_int(node, int) => {
                match value.fits(int) {
                    true if !value.is_beyond_i64() => COERCED,
                    fits => exact_if(fits),
                }
            }
            (Ty::Char, Kind::TEXT) => exact_if(only_char(self.text(node.small)).is_some()),
            (Ty::HexColor, Kind::TEXT) => exact_if(hex_color(self.text(node.small)).is_some()),
            (Ty::Measure(units), Kind::TEXT) if starts_as_number(self.text(node.small)) => {
                exact_if(measure(self.text(node.small), units).is_some())
            }
            (Ty::Text, Kind::EMBED) => exact_if(node.small != NO_LITERAL),
            (Ty::Path | Ty::Handle(_), Kind::TEXT) | (Ty::Scene, Kind::MAP | Kind::LIST) => {
                let has_reading = node.reading != 0 && !node.flags.has(Flags::DECIMAL_COMMAS);
                exact_if(
                    has_reading && !matches!(self.nodes[node.reading as usize].kind, Kind::REFUSAL),
                )
            }
            (Ty::Prefab(folder), Kind::TEXT) => exact_if(self.find_prefab(node, folder).is_some()),
            (Ty::Id(table), Kind::TEXT | Kind::IDENT | Kind::INT) => {
                exact_if(self.find_id(node, table).is_some())
            }
            (Ty::Flags(record), Kind::TEXT | Kind::LIST) => self.flags_fit(node, record),
            (Ty::Marker { .. }, _) if self.is_nothing(node, ty) => EXACT,
            // RON's `()`, which is the same node as its `[]`.
            (Ty::Unit, Kind::LIST) if node.len == 0 && node.flags.has(Flags::WRAPPER) => EXACT,
            (Ty::Bool, _) if self.as_boolean(node).is_some() => COERCED,
            _ if let Some(text) = self.as_text_for(node, ty)
                && self.scalar_fit(text, ty) == EXACT =>
            {
                COERCED
            }
            _ => NONE,
        }
    }

    /// Scores a value as an enum whose variant is named.
    const fn enum_fit(&self, node: &'a Node, ty: &Ty, record: &Record, depth: u32) -> Fit {
        if let Kind::TEXT | Kind::IDENT = node.kind {
            return match Word::of(node).find_in(record) {
                Some(index) if matches!(record.members[index].schema.ty(), Ty::Unit) => EXACT,
                Some(_) => variant_fit(record, NONE),
                None => RIGHT_KIND,
            };
        }
        let table = self.after_any_name(node);
        match ty {
            Ty::Enum(_) if matches!(node.kind, Kind::BOOL) && record.find(node.bits).is_some() => {
                EXACT
            }
            Ty::Enum(_)
                if let Some(data) = self.only_entry(node)
                    && let Some(index) = Word::key_of(data).find_in(record) =>
            {
                if is_decided_by_name(record) {
                    return EXACT;
                }
                variant_fit(record, self.fit(data, record.members[index].schema, depth))
            }
            Ty::Tagged(..) | Ty::Adjacent(..)
                if matches!(table.kind, Kind::MAP) && !is_some(node) =>
            {
                self.tag_fit(table, ty, depth)
            }
            _ => NONE,
        }
    }

    /// Scores a table as an enum that has a tag among its keys.
    const fn tag_fit(&self, table: &'a Node, ty: &Ty, depth: u32) -> Fit {
        let (tag, record) = match *ty {
            Ty::Tagged(tag, record) => (tag, record),
            Ty::Adjacent(keys, record) => (&keys.tag, record),
            _ => return NONE,
        };
        let Some(at) = self.child(table, tag.hash) else {
            return RIGHT_KIND;
        };
        let variant = match self.as_word(&self.nodes[at]) {
            Some(word) if let Some(index) = Word::of(word).find_in(record) => {
                &record.members[index]
            }
            _ => return RIGHT_KIND + record.is_as_serde() as Fit,
        };
        let data = match ty {
            _ if is_decided_by_name(record) => EXACT,
            Ty::Adjacent(keys, _) => match self.child(table, keys.content.hash) {
                Some(at) => self.fit(&self.nodes[at], variant.bare_data(), depth),
                None => exact_if(matches!(variant.schema.ty(), Ty::Unit) || variant.is_optional()),
            },
            _ => self.flat_fit(table, variant.schema, depth),
        };
        variant_fit(record, data)
    }

    /// Scores the children of a list or a map, with `schemas` repeated as often as needed.
    const fn items_fit(&self, node: &Node, schemas: &[Schema], depth: u32) -> Fit {
        if node.flags.has(Flags::PACKED) {
            return self.packed_fit(node, schemas, depth);
        }
        let mut worst = EXACT;
        let mut index = 0;
        while index < node.len as usize {
            let at = node.first as usize + index;
            if self.marks[at] == FREE && !self.nodes[at].flags.has(Flags::EDITOR_KEY) {
                match self.fit(&self.nodes[at], schemas[index % schemas.len()], depth) {
                    EXACT => {}
                    COERCED => worst = COERCED,
                    _ => return RIGHT_KIND + 1,
                }
            }
            index += 1;
        }
        worst
    }

    /// The same for a packed list.
    const fn packed_fit(&self, list: &Node, schemas: &[Schema], depth: u32) -> Fit {
        let mut worst = EXACT;
        let mut index = 0;
        let mut at = list.first as usize;
        while index < list.len as usize && worst >= COERCED {
            let piece = &self.nodes[at];
            at += 1;
            let Some(run) = self.run(piece) else {
                worst = min(
                    worst,
                    self.fit(piece, schemas[index % schemas.len()], depth),
                );
                index += 1;
                continue;
            };
            if let [only] = schemas
                && witnesses_suffice(&run, *only)
            {
                worst = min(worst, self.items_fit(piece, schemas, depth));
            } else {
                let items = run.unpack();
                let mut item = 0;
                while item < run.len && worst >= COERCED {
                    let schema = schemas[(index + item) % schemas.len()];
                    worst = min(worst, self.fit(&items[item], schema, depth));
                    item += 1;
                }
            }
            index += run.len;
        }
        if worst >= COERCED {
            worst
        } else {
            RIGHT_KIND + 1
        }
    }

    /// Scores a map as a struct. It is exact with every required field, and with no unknown one
    /// that `policy` objects to.
    const fn fields_fit(
        &self,
        node: &'a Node,
        record: &Record,
        policy: UnknownKeys,
        depth: u32,
    ) -> Fit {
        let mut known = 0;
        let mut required_found = 0;
        let mut worst = EXACT;
        let mut at = node.first as usize;
        while at < (node.first + node.len) as usize {
            let child = &self.nodes[at];
            // By prebake's own rules, a field may read the tag of an enum around its struct.
            let may_read = self.is_open(at) || matches!(policy, UnknownKeys::Lint);
            if may_read && let Some(field) = record.find(child.key) {
                let member = &record.members[field];
                known += 1;
                required_found += !member.is_optional() as u32;
                worst = min(worst, self.fit(child, member.schema, depth));
            } else if self.is_open(at)
                && matches!(policy, UnknownKeys::Lint | UnknownKeys::Deny)
                && !child.flags.has(Flags::EDITOR_KEY)
            {
                worst = NONE;
            }
            at += 1;
        }
        let mut members = record.members;
        let mut required = 0;
        while let [member, rest @ ..] = members {
            if member.is_flattened() {
                worst = min(worst, self.flat_fit(node, member.schema, depth));
            } else {
                required += !member.is_optional() as u32;
            }
            members = rest;
        }
        if worst >= COERCED && required_found >= required {
            worst
        } else {
            RIGHT_KIND + known
        }
    }

    /// Scores a list as the fields of a struct.
    const fn positional_fit(&self, list: &Node, record: &Record, depth: u32) -> Fit {
        if !has_its_length(list, record) {
            return NONE;
        }
        let mut worst = EXACT;
        let mut index = 0;
        while index < list.len as usize {
            let item = &self.item(list, index);
            worst = min(worst, self.fit(item, record.members[index].schema, depth));
            index += 1;
        }
        if worst >= COERCED { worst } else { NONE }
    }

    /// Scores a table as a type that shares it with others, so that no key is unknown.
    pub(super) const fn flat_fit(&self, table: &'a Node, schema: Schema, depth: u32) -> Fit {
        let Some(deeper) = depth.checked_sub(1) else {
            return EXACT;
        };
        match schema.bare() {
            Ty::Struct(record) | Ty::Flattened(record) => {
                self.fields_fit(table, record, UnknownKeys::Ignore, deeper)
            }
            Ty::Enum(record) => exact_if(self.open_variant(table, record).is_some()),
            ty @ (Ty::Tagged(..) | Ty::Adjacent(..)) => self.tag_fit(table, ty, deeper),
            Ty::Untagged(record) => self.best_flat_variant(table, record, deeper).1,
            Ty::Map { .. }
            | Ty::Value
            | Ty::Option(_)
            | Ty::Unit
            | Ty::Marker { .. }
            | Ty::Recur(_)
            | Ty::Broken => EXACT,
            _ => NONE,
        }
    }

    /// As [`Self::best_variant`], for an untagged enum that is flattened.
    pub(super) const fn best_flat_variant(
        &self,
        table: &'a Node,
        record: &Record,
        depth: u32,
    ) -> (usize, Fit) {
        let mut best = (0, NONE);
        let mut index = 0;
        while index < record.members.len() && best.1 != EXACT {
            let fit = match record.members[index].schema.bare() {
                // A table is no null.
                Ty::Unit => NONE,
                _ => self.flat_fit(table, record.members[index].schema, depth),
            };
            if fit > best.1 {
                best = (index, fit);
            }
            index += 1;
        }
        best
    }

    /// Scores a text or a list as a flag set. It is exact if every flag is known.
    const fn flags_fit(&self, node: &Node, record: &Record) -> Fit {
        if matches!(node.kind, Kind::TEXT) && node.len == 0 {
            return exact_if(self.text(node.small).is_empty() || record.find(node.bits).is_some());
        }
        let mut index = 0;
        while index < node.len as usize && record.find(self.item(node, index).bits).is_some() {
            index += 1;
        }
        exact_if(index == node.len as usize)
    }

    /// The index of a map's child with this key.
    pub(super) const fn child(&self, node: &Node, key: u64) -> Option<usize> {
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
