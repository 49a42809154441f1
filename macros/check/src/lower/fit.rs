//! Scores how well a value would suit a type, without lowering it.
//!
//! An untagged enum must choose its variant before it writes anything, because neither the tape nor
//! the list of mistakes can be rolled back. So these methods mirror the rules of lowering, but
//! change nothing, and look only a few levels deep.

use super::Lowering;
use crate::node::{Kind, NO_LITERAL, Node};
use crate::schema::{Record, Schema, Ty};

/// How well a value suits a type. Above `RIGHT_KIND`, a struct scores one for each key it knows.
type Fit = u32;

/// The wrong kind of value.
pub(super) const NONE: Fit = 0;
/// The right kind of value, with something wrong that lowering it will report.
const RIGHT_KIND: Fit = 1;
/// Nothing is wrong, as far as the lookahead reaches.
const EXACT: Fit = Fit::MAX;

/// How many types deep an untagged enum looks to choose its variant.
pub(super) const LOOKAHEAD: u32 = 6;

/// The fit of a value of the right kind, which is exact if `condition` holds.
const fn exact_if(condition: bool) -> Fit {
    if condition { EXACT } else { RIGHT_KIND }
}

impl Lowering<'_, '_> {
    /// Whether lowering `node` as `schema` would find nothing wrong within the lookahead.
    pub(super) const fn fits_exactly(&self, node: &Node, schema: Schema) -> bool {
        self.fit(node, schema, LOOKAHEAD) == EXACT
    }

    /// The position and the fit of the variant that suits `node` best. The first wins a tie.
    pub(super) const fn best_variant(
        &self,
        node: &Node,
        record: &Record,
        depth: u32,
    ) -> (usize, Fit) {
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

    /// Scores `node` as `schema`. Whatever lies more than `depth` types down is taken to fit.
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
            (Ty::Array(..) | Ty::Tuple(_), Kind::LIST) | (Ty::F32, Kind::HUGE_FLOAT) => RIGHT_KIND,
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
                None => RIGHT_KIND,
            },
            (Ty::Untagged(record), _) => self.best_variant(node, record, deeper).1,
            _ => NONE,
        }
    }

    /// Scores the children of a list or a map, with `schemas` repeated as often as needed.
    const fn items_fit(&self, node: &Node, schemas: &[Schema], depth: u32) -> Fit {
        let mut index = 0;
        while index < node.len as usize {
            let at = node.first as usize + index;
            if !self.taken[at]
                && self.fit(&self.nodes[at], schemas[index % schemas.len()], depth) != EXACT
            {
                return RIGHT_KIND + 1;
            }
            index += 1;
        }
        EXACT
    }

    /// Scores a map as a struct. It is exact with every required field and no unknown one.
    const fn fields_fit(&self, node: &Node, record: &Record, depth: u32) -> Fit {
        let mut known = 0;
        let mut required_found = 0;
        let mut is_exact = true;
        let mut at = node.first as usize;
        while at < (node.first + node.len) as usize {
            if let Some(field) = record.find(self.nodes[at].key) {
                let member = &record.members[field];
                known += 1;
                required_found += !member.is_optional() as u32;
                is_exact &= self.fit(&self.nodes[at], member.schema, depth) == EXACT;
            } else {
                // Only the tag of an enum around the struct may be left over.
                is_exact &= self.taken[at];
            }
            at += 1;
        }
        let mut members = record.members;
        let mut required = 0;
        while let [member, rest @ ..] = members {
            required += !member.is_optional() as u32;
            members = rest;
        }
        if is_exact && required_found >= required {
            EXACT
        } else {
            RIGHT_KIND + known
        }
    }

    /// Scores a text or a list as a flag set. It is exact if every flag is known.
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

/// Whether the node can be read as a map. An empty table is a list and a map alike.
pub(super) const fn is_map(node: &Node) -> bool {
    matches!(node.kind, Kind::MAP) || (matches!(node.kind, Kind::LIST) && node.len == 0)
}
