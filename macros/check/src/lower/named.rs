//! Lowers what RON writes around a value: the name of its type, a newtype's parentheses, `Some`.
//!
//! Each of these may also be left out. RON's extensions allow that, and a game can turn them on in
//! its code, where no file shows it. A name that is written must be right.

use super::Lowering;
use super::view::Typed;
use crate::mistake::Problem;
use crate::name::hash;
use crate::node::{Flags, Kind, Node};
use crate::schema::{MAX_WRAPPERS, Schema, Ty};

const SOME: u64 = hash("Some");

/// `Mesh` of `gltf::Mesh`, or `Ball` of the variant `Shape::Ball`.
const fn last_segment(name: &'static str) -> &'static str {
    let mut start = name.len();
    while start > 0 && name.as_bytes()[start - 1] != b':' {
        start -= 1;
    }
    name.split_at(start).1
}

pub(super) const fn is_some(node: &Node) -> bool {
    matches!(node.kind, Kind::NAMED) && node.bits == SOME
}

/// Whether the node is `(x)`, and the parentheses may be a newtype's.
const fn is_wrapped(node: &Node) -> bool {
    node.flags.has(Flags::WRAPPER) && node.len == 1
}

impl<'a> Lowering<'a, '_> {
    pub(super) const fn first_child(&self, node: &Node) -> &'a Node {
        &self.nodes[node.first as usize]
    }

    /// `x` of `Some(x)`. Any other node is given back.
    pub(super) const fn inside_some(&self, node: &'a Node) -> &'a Node {
        if is_some(node) {
            self.first_child(node)
        } else {
            node
        }
    }

    /// `(..)` of `Name(..)`, if that is the name. Any other node is given back.
    const fn after_name(&self, node: &'a Node, name: &'static str) -> &'a Node {
        if matches!(node.kind, Kind::NAMED) && node.bits == hash(last_segment(name)) {
            self.first_child(node)
        } else {
            node
        }
    }

    /// `(..)` of `Name(..)`, whatever the name.
    pub(super) const fn after_any_name(&self, node: &'a Node) -> &'a Node {
        if matches!(node.kind, Kind::NAMED) && !is_some(node) {
            self.first_child(node)
        } else {
            node
        }
    }

    /// `x` of a newtype's `(x)`. Any other node is given back.
    const fn inside_wrapper(&self, node: &'a Node) -> &'a Node {
        if is_wrapped(node) {
            self.first_child(node)
        } else {
            node
        }
    }

    /// The node without any `Some` or newtype's parentheses, for a type that has neither.
    pub(super) const fn unparenthesized(&self, mut node: &'a Node) -> &'a Node {
        while is_some(node) || is_wrapped(node) {
            node = self.first_child(node);
        }
        node
    }

    /// The value and the type that are left under any newtypes, names and rules. This is
    /// [`Schema::bare`], with what RON writes for each of those taken off the node.
    pub(super) const fn peel(&self, mut node: &'a Node, mut schema: Schema) -> Typed<'a> {
        let mut hops = 0;
        while hops < MAX_WRAPPERS {
            schema = match *schema.ty() {
                Ty::Same(inner) | Ty::Checked(inner, _) | Ty::Recursive(_, inner) => inner,
                Ty::Newtype(name, inner) => {
                    node = self.inside_wrapper(self.after_name(node, name));
                    inner
                }
                Ty::Named(name, inner) => {
                    node = self.after_name(node, name);
                    inner
                }
                Ty::Struct(record) | Ty::Flattened(record) => {
                    node = self.after_name(node, record.name);
                    break;
                }
                _ => break,
            };
            hops += 1;
        }
        Typed { node, schema }
    }

    /// Takes a newtype's name and parentheses off a value. Another name may be that of `inner`.
    pub(super) const fn newtype(
        &mut self,
        node: &'a Node,
        name: &'static str,
        inner: Schema,
    ) -> Option<Typed<'a>> {
        let outer = self.after_name(node, name);
        // With `unwrap_variant_newtypes`, a variant's parentheses are also those of what it holds.
        if outer.flags.has(Flags::WRAPPER) && outer.len != 1 && is_self_delimited(inner.bare()) {
            self.mistake(
                outer.place,
                Problem::Length {
                    expected: 1,
                    found: outer.len as usize,
                },
            );
            return None;
        }
        if matches!(outer.kind, Kind::NAMED) && !name.is_empty() && is_self_delimited(inner.ty()) {
            self.wrong_name(outer, name);
            return None;
        }
        Some(Typed {
            node: self.inside_wrapper(outer),
            schema: inner,
        })
    }

    /// Takes the name off a tuple struct's value.
    pub(super) const fn tuple_struct(
        &mut self,
        node: &'a Node,
        name: &'static str,
        inner: Schema,
    ) -> Option<Typed<'a>> {
        let node = self.after_name(node, name);
        if let Kind::NAMED = node.kind {
            self.wrong_name(node, name);
            return None;
        }
        Some(Typed {
            node,
            schema: inner,
        })
    }

    /// The fields of `Name(..)`, which `ty` is to take. A scene goes by many names.
    pub(super) const fn named_fields(&mut self, node: &'a Node, ty: &Ty) -> Option<&'a Node> {
        if let Ty::Struct(record) | Ty::Flattened(record) | Ty::Adjacent(_, record) = ty
            && node.bits != hash(last_segment(record.name))
        {
            self.wrong_name(node, last_segment(record.name));
            return None;
        }
        Some(self.first_child(node))
    }

    const fn wrong_name(&mut self, node: &Node, expected: &'static str) {
        let problem = if is_some(node) {
            Problem::NeedlessSome
        } else {
            Problem::WrongName(expected)
        };
        self.mistake(self.first_child(node).key_place, problem);
    }
}

/// Whether RON writes a value of this type with neither a name nor parentheses.
const fn is_self_delimited(ty: &Ty) -> bool {
    matches!(
        ty,
        Ty::Bool
            | Ty::Int(_)
            | Ty::F32
            | Ty::F64
            | Ty::Char
            | Ty::Text
            | Ty::Path
            | Ty::Handle(_)
            | Ty::List(_)
            | Ty::Map { .. }
    )
}
