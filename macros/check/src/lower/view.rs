//! The views of a node that the steps of lowering hand to one another.

use crate::node::{Flags, Kind, Node, Place};
use crate::schema::{Record, Schema, Ty};

/// A list or a map whose children are still to be lowered, and the type to read it as.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub node: &'a Node,
    pub ty: &'static Ty,
}

/// A value and the type to read it as.
#[derive(Clone, Copy)]
pub(super) struct Typed<'a> {
    pub node: &'a Node,
    pub schema: Schema,
}

/// The schema of a free-form value, which accepts anything.
pub(super) const VALUE: Schema = Schema::new(&Ty::Value);
pub(super) const VALUE_LIST: Ty = Ty::List(VALUE);
pub(super) const VALUE_MAP: Ty = Ty::Map {
    key: Schema::new(&Ty::Text),
    value: VALUE,
};

/// A name that may be a variant's: a value, or a key.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub place: Place,
    pub hash: u64,
    /// Its literal.
    pub text: u32,
    /// Those of its node.
    pub flags: Flags,
}

impl Word {
    /// The name in a `TEXT` or an `IDENT`.
    pub const fn of(node: &Node) -> Self {
        Self {
            place: node.place,
            hash: node.bits,
            text: node.small,
            flags: node.flags,
        }
    }

    /// The key of a map's child.
    pub const fn key_of(node: &Node) -> Self {
        Self {
            place: node.key_place,
            hash: node.key,
            text: node.key_text,
            flags: node.flags,
        }
    }

    /// The position of the variant of `record` that it names.
    pub const fn find_in(self, record: &Record) -> Option<usize> {
        match record.find(self.hash) {
            None if self.flags.has(Flags::RUST_SPELLING) => record.find_rust_name(self.hash),
            found => found,
        }
    }
}

/// Whether the node can be read as a map. An empty table is a list and a map alike.
pub(super) const fn is_map(node: &Node) -> bool {
    matches!(node.kind, Kind::MAP) || (matches!(node.kind, Kind::LIST) && node.len == 0)
}
