//! What is particular to a sheet: a cell may be a list, and a header may have capitals.

use super::fields::FieldSearch;
use super::{FREE, Lowering};
use crate::name::snake_hash;
use crate::node::{Flags, Kind, Node, Place};
use crate::schema::{Member, Ty};

impl<'a> Lowering<'a, '_> {
    /// The list that a cell is to a type with items.
    pub(super) const fn cell_list(&self, node: &Node, ty: &Ty) -> Option<&'a Node> {
        match ty {
            Ty::List(_) | Ty::Array(..) | Ty::Tuple(_) | Ty::Flags(_)
                if node.flags.has(Flags::CELL) && !matches!(node.kind, Kind::LIST) =>
            {
                Some(&self.nodes[node.first as usize])
            }
            _ => None,
        }
    }

    /// The cell of a field whose key is not in `snake_case`, as that of `Max Health` is.
    pub(super) const fn find_cell(&self, row: &FieldSearch<'_>, member: &Member) -> Option<usize> {
        let key = snake_hash(member.name.text);
        let mut at = row.first;
        while key != member.name.hash && at < row.end {
            if self.nodes[at].key == key && self.marks[at] == FREE {
                return Some(at);
            }
            at += 1;
        }
        None
    }

    /// Where a row lacks a field: in the header if there is no such column, so that is said once.
    pub(super) const fn place_of_missing(&self, row: &Node, member: &Member) -> Place {
        let header = &self.nodes[row.small as usize];
        let key = snake_hash(member.name.text);
        let mut at = header.first as usize;
        while at < (header.first + header.len) as usize {
            if self.nodes[at].key == key || member.has_key(self.nodes[at].key) {
                return row.place;
            }
            at += 1;
        }
        header.place
    }
}

/// Whether a table is a row of a sheet, or some columns of one.
pub(super) const fn is_row(table: &Node) -> bool {
    table.small != 0 && matches!(table.kind, Kind::MAP)
}
