//! Lowers one value as one type: the dispatch that every node goes through.
//!
//! Common scalars are written here and then. Wrappers, such as options, newtypes and enums, are
//! peeled off in a loop. A list or a map is returned as a [`Table`] for the caller to descend into.
//! Neither of those keeps a frame on the const evaluator's small stack.

use super::positional::is_positional;
use super::view::{Table, Typed, VALUE, VALUE_LIST, VALUE_MAP, Word, is_map};
use super::{Lowering, MAX_SCOPES};
use crate::mistake::Problem;
use crate::node::{Flags, Kind, Node};
use crate::schema::{MAX_WRAPPERS, Schema, Ty, ValueTag};

impl<'a> Lowering<'a, '_> {
    /// Lowers a value and all that it holds.
    ///
    /// The hot paths repeat this body instead of calling it, which saves a call and a frame.
    pub(super) const fn check(&mut self, node: &'a Node, schema: Schema) {
        if let Some(table) = self.value(node, schema) {
            self.table(table);
        }
    }

    /// Lowers a value, but returns a table instead of descending into it, so that this frame has
    /// left the stack before the children are visited.
    pub(super) const fn value(
        &mut self,
        mut node: &'a Node,
        mut schema: Schema,
    ) -> Option<Table<'a>> {
        // How many types have been peeled off this one node.
        let mut wrappers = 0;
        loop {
            let ty = ty!(schema);
            // The arms are tried in turn, so the commonest come first. They use guards because the
            // evaluator would build a tuple of the type and the kind in memory.
            match ty {
                Ty::Struct(_) | Ty::Map { .. } | Ty::Unit if let Kind::MAP = node.kind => {
                    return Some(Table { node, ty });
                }
                Ty::F32 if let Kind::INT | Kind::FLOAT = node.kind => push!(self, node.small),
                Ty::Bool if let Kind::BOOL = node.kind => push!(self, node.small),
                Ty::Entity if let Kind::ENTITY = node.kind => push!(self, node.small),
                Ty::Int(int) if let Kind::INT = node.kind => self.int(node, int),
                Ty::Text if let Kind::TEXT = node.kind => self.push_text(node.small),
                Ty::List(_) | Ty::Array(..) | Ty::Tuple(_) if let Kind::LIST = node.kind => {
                    return self.list(node, ty);
                }
                Ty::Enum(record)
                    if let Kind::TEXT = node.kind
                        && let Some(index) = record.find(node.bits)
                        && let Ty::Unit = ty!(record.members[index].schema) =>
                {
                    push!(self, index as u32);
                }
                Ty::Enum(record) if let Kind::TEXT = node.kind => {
                    _ = self.word(Word::of(node), record);
                }
                // Nothing makes these `None`, and only RON's `Some(..)` is in the way of others.
                Ty::Option(inner)
                    if let Kind::INT | Kind::FLOAT | Kind::TEXT | Kind::MAP = node.kind
                        && wrappers < MAX_WRAPPERS =>
                {
                    push!(self, 1);
                    schema = *inner;
                    wrappers += 1;
                    continue;
                }
                // A broken type and an invalid value have both been reported already.
                Ty::Broken => {}
                _ if let Kind::INVALID = node.kind => {}
                // An empty table is encoded as a list, but is a map as well.
                Ty::Struct(_) | Ty::Map { .. } if let (Kind::LIST, 0) = (node.kind, node.len) => {
                    return Some(Table { node, ty });
                }
                Ty::Value => return self.free_form(self.unparenthesized(node)),
                Ty::Recursive(id, body) => self.recursive(node, *id, *body),
                // A type that wraps nothing but itself would loop for ever.
                _ if wrappers > MAX_WRAPPERS => self.mistake(node.place, Problem::EndlessType),
                Ty::Same(inner) => {
                    schema = *inner;
                    wrappers += 1;
                    continue;
                }
                // Without flags, the node is not from RON.
                Ty::Newtype(_, inner) | Ty::Named(_, inner) if let Flags::NONE = node.flags => {
                    schema = *inner;
                    wrappers += 1;
                    continue;
                }
                Ty::Struct(_) | Ty::Map { .. } | Ty::List(_) if self.is_blank(node) => {
                    return Some(Table { node, ty });
                }
                Ty::Struct(record) if is_positional(node, record) => self.positional(node, record),
                Ty::Flattened(record) if is_map(node) || self.is_blank(node) => {
                    self.flattened(node, record);
                }
                Ty::Struct(_) | Ty::Flattened(_) | Ty::Scene if let Kind::NAMED = node.kind => {
                    let Some(fields) = self.named_fields(node, ty) else {
                        return None;
                    };
                    node = fields;
                    continue;
                }
                Ty::Checked(..)
                | Ty::Newtype(..)
                | Ty::Named(..)
                | Ty::Option(_)
                | Ty::Recur(_)
                | Ty::Enum(_)
                | Ty::Tagged(..)
                | Ty::Adjacent(..)
                | Ty::Untagged(_) => {
                    let Some(inner) = self.unwrap(node, schema, ty) else {
                        return None;
                    };
                    // Stepping into a variant's data is progress, so the count starts again.
                    wrappers = if inner.node.first == node.first {
                        wrappers + 1
                    } else {
                        0
                    };
                    Typed { node, schema } = inner;
                    continue;
                }
                _ if let Some(list) = self.cell_list(node, ty) => {
                    node = list;
                    continue;
                }
                _ => self.scalar(node, schema),
            }
            return None;
        }
    }

    /// Lowers the outer layer of a type that holds another, and returns what is left to lower.
    const fn unwrap(
        &mut self,
        node: &'a Node,
        schema: Schema,
        ty: &'static Ty,
    ) -> Option<Typed<'a>> {
        let inner = match ty {
            Ty::Checked(inner, rule) => {
                self.rule(node, *inner, rule);
                *inner
            }
            Ty::Newtype(name, inner) => return self.newtype(node, name, *inner),
            Ty::Named(name, inner) => return self.tuple_struct(node, name, *inner),
            Ty::Option(inner) => {
                let is_none = match node.kind {
                    Kind::NIL => true,
                    // A marker is written `true`, so `false` is its absence.
                    Kind::BOOL => node.small == 0 && matches!(inner.bare(), Ty::Marker { .. }),
                    _ => false,
                };
                push!(self, !is_none as u32);
                if is_none {
                    return None;
                }
                return Some(Typed {
                    node: self.inside_some(node),
                    schema: *inner,
                });
            }
            Ty::Recur(id) => self.enclosing(*id),
            Ty::Enum(record) => return self.variant(node, schema, record),
            Ty::Tagged(tag, record) => return self.tagged(node, schema, tag, record),
            Ty::Adjacent(keys, record) => return self.adjacent(node, schema, keys, record),
            Ty::Untagged(record) => return self.untagged(node, schema, record),
            _ => schema,
        };
        Some(Typed {
            node,
            schema: inner,
        })
    }

    /// Lowers a [`Ty::Recursive`], with its body in scope for each [`Ty::Recur`] inside it.
    const fn recursive(&mut self, node: &'a Node, id: u64, body: Schema) {
        if self.open_scope(node, id, body) {
            self.check(node, body);
            self.open_scopes -= 1;
        }
    }

    /// Brings the body of a [`Ty::Recursive`] into scope, unless too many are.
    pub(super) const fn open_scope(&mut self, node: &Node, id: u64, body: Schema) -> bool {
        if self.open_scopes == MAX_SCOPES {
            self.mistake(node.place, Problem::EndlessType);
            return false;
        }
        self.scopes[self.open_scopes] = (id, body);
        self.open_scopes += 1;
        true
    }

    /// The body of the innermost open [`Ty::Recursive`] with this id.
    ///
    /// There is none only while an untagged enum looks ahead, and then anything may fit.
    pub(super) const fn enclosing(&self, id: u64) -> Schema {
        let mut scope = self.open_scopes;
        while scope > 0 {
            scope -= 1;
            if self.scopes[scope].0 == id {
                return self.scopes[scope].1;
            }
        }
        VALUE
    }

    /// Lowers a [`Ty::Value`]: a tag that says what kind of value it is, and then the value.
    const fn free_form(&mut self, node: &'a Node) -> Option<Table<'a>> {
        let tag = match node.kind {
            Kind::BOOL => ValueTag::Bool,
            Kind::INT => ValueTag::Int,
            Kind::FLOAT | Kind::HUGE_FLOAT => ValueTag::Float,
            Kind::TEXT | Kind::IDENT => ValueTag::Text,
            Kind::EMBED => ValueTag::Bytes,
            Kind::ENTITY => ValueTag::Entity,
            Kind::LIST => ValueTag::List,
            // `Name(data)` has the name as the key of its one child, and so is `{Name: data}`.
            Kind::MAP | Kind::NAMED => ValueTag::Map,
            _ => ValueTag::Nil,
        };
        push!(self, tag as u32);
        match tag {
            ValueTag::Nil => {}
            ValueTag::Bool | ValueTag::Entity => push!(self, node.small),
            ValueTag::Int | ValueTag::Float => self.push_wide(node.bits as u128, 2),
            ValueTag::Text => self.push_text(node.small),
            ValueTag::Bytes => self.push_blob(node.bits as u32),
            ValueTag::List => return self.list(node, &VALUE_LIST),
            ValueTag::Map => {
                return Some(Table {
                    node,
                    ty: &VALUE_MAP,
                });
            }
        }
        None
    }
}
