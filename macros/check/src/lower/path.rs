//! Lowers the texts that name a file: paths, handles and prefabs.
//!
//! Const code cannot look at the disk, so the macro has worked out in advance what each text would
//! mean as a path. That is the node's [`Node::reading`]. Here the type decides whether the reading
//! is used, or its error reported.

use super::{FREE, Lowering, TAKEN};
use crate::mistake::Problem;
use crate::name::hash;
use crate::node::{Flags, Kind, NO_LITERAL, Node};
use crate::schema::{FileKind, NameList};

impl<'a> Lowering<'a, '_> {
    /// Lowers a text as an asset path.
    pub(super) const fn path(&mut self, node: &Node) {
        if let Some(path) = self.path_reading(node) {
            self.push_path(path, path.small);
        }
    }

    /// Lowers a text as the path of something to load, which is of the `wanted` kind if it has one.
    pub(super) const fn handle(&mut self, node: &Node, wanted: Option<FileKind>) {
        if !self.context.has_world {
            return self.mistake(node.place, Problem::NoWorld);
        }
        let Some(path) = self.path_reading(node) else {
            return;
        };
        let (_, rest) = self.nodes.split_at(path.first as usize);
        let (mut parts, _) = rest.split_at(path.len as usize);
        let [first, ..] = parts else {
            return self.push_path(path, path.small);
        };
        if let Kind::REFUSAL = first.kind {
            // The error takes the place of the warning that a mere path gets.
            self.marks[node.reading as usize] = FREE;
            return self.refusal(node.place, first);
        }
        let Some(wanted) = wanted else {
            return self.push_path(path, first.small);
        };
        while let [part, others @ ..] = parts {
            if part.bits == wanted as u64 {
                return self.push_path(path, part.small);
            }
            parts = others;
        }
        if path.reading == 0 {
            let found = FileKind::ALL[first.bits as usize];
            return self.mistake(node.place, Problem::WrongKind { wanted, found });
        }
        self.marks[path.reading as usize] = TAKEN;
        self.push_path(path, first.small);
    }

    /// The text's reading as a path, or `None` after a mistake.
    const fn path_reading(&mut self, node: &Node) -> Option<&'a Node> {
        if node.reading == 0 {
            let problem = Problem::NoFile {
                path: self.text(node.small),
                from_top: node.flags.has(Flags::FROM_TOP),
            };
            self.mistake(node.place, problem);
            return None;
        }
        let reading = &self.nodes[node.reading as usize];
        // Some warnings of the macro apply only if the text is, or is not, used as a path.
        self.marks[node.reading as usize] = TAKEN;
        if let Kind::PATH = reading.kind {
            return Some(reading);
        }
        self.refusal(node.place, reading);
        None
    }

    /// Pushes the file, and then the literal `label` as an `Option`.
    const fn push_path(&mut self, path: &Node, label: u32) {
        self.push_text(path.bits as u32);
        push!(self, (label != NO_LITERAL) as u32);
        if label != NO_LITERAL {
            self.push_text(label);
        }
    }

    /// The position in `folder` of the prefab that a text names, by its path or else by its name.
    pub(super) const fn find_prefab(&self, node: &Node, folder: &NameList) -> Option<usize> {
        let reading = &self.nodes[node.reading as usize];
        if matches!(reading.kind, Kind::PATH)
            && let Some(position) = folder.index.find(hash(self.text(reading.bits as u32)))
        {
            return Some(position);
        }
        folder.index.find(node.bits)
    }

    /// Lowers a text as a reference to one of the prefabs of a folder.
    pub(super) const fn prefab(&mut self, node: &Node, folder: &'static NameList) {
        let reading = &self.nodes[node.reading as usize];
        let text = self.text(node.small);
        match self.find_prefab(node, folder) {
            Some(position) => push!(self, position as u32),
            // The text is clearly a path, so what is wrong with the path is the better message.
            None if matches!(
                (reading.kind, text.as_bytes()),
                (Kind::REFUSAL, [b'.' | b'/', ..])
            ) =>
            {
                self.refusal(node.place, reading);
            }
            None => self.mistake(node.place, Problem::UnknownPrefab(folder, text)),
        }
    }
}
