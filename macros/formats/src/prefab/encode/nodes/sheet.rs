//! Writes what only a sheet has: the header of a row, and the list that a cell may be.

use std::sync::Arc;

use prebake_check::node::{Flags, Kind as NodeKind, Node};
use prebake_syntax::value::Spelling;
use prebake_syntax::{Columns, SpannedStr};

use super::{NodeWriter, place};

impl NodeWriter<'_> {
    pub(super) fn add_sheet_spelling(&mut self, node: &mut Node, spelling: &Spelling) {
        if let Some(items) = &spelling.items
            && node.flags.has(Flags::PLAIN)
        {
            let list = self.value(items);
            node.first = self.push(list);
            node.len = 0;
            node.flags = node.flags.with(Flags::CELL);
        }
        if let Some(headers) = &spelling.headers
            && node.kind == NodeKind::MAP
        {
            node.small = self.header(headers);
            self.respell_keys(node);
        }
    }

    /// The node that lists these keys, which all rows share.
    fn header(&mut self, keys: &Arc<[SpannedStr]>) -> u32 {
        let address = keys.as_ptr().addr();
        if let Some(&known) = self.headers.get(&address) {
            return known;
        }
        let at = place(keys[0].span.to(keys[keys.len() - 1].span));
        let list = self.parent(NodeKind::LIST, at, keys, |_, key| Node {
            key: Columns::key(&key.text),
            ..Node::new(NodeKind::NIL, place(key.span))
        });
        let header = self.push(list);
        self.headers.insert(address, header);
        header
    }

    /// Gives each cell of a row the key that its header stands for. Both are in one order.
    fn respell_keys(&mut self, row: &Node) {
        let nodes = &mut self.part.nodes;
        let header = nodes[row.small as usize];
        let mut columns = (header.first..header.first + header.len).map(|at| at as usize);
        for cell in (row.first..row.first + row.len).map(|at| at as usize) {
            if let Some(column) = columns.find(|&at| nodes[at].place == nodes[cell].key_place) {
                nodes[cell].key = nodes[column].key;
            }
        }
    }
}
