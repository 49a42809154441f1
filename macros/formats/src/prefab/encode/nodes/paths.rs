//! The [reading](super::readings) of a text as a path: its file, and what that may be loaded as.

use std::sync::Arc;

use prebake_check::node::{Kind as NodeKind, NO_LITERAL, Node};
use prebake_syntax::value::{AssetPath, Resolved};
use prebake_syntax::{Diagnostic, Level, Lint, Span};

use super::readings::NO_READING;
use super::{NOWHERE, NodeWriter};
use crate::loader::catalog::Part;
use crate::loader::reference::Target;
use crate::prefab::encode::{ConditionalWarning, Text};

impl NodeWriter<'_> {
    /// Reads text as a path. `literal` is that of the text.
    pub(super) fn path_reading(&mut self, text: &str, literal: u32, span: Span) -> u32 {
        let known = self.paths.get(&(span.file, literal)).copied();
        let reading = known.unwrap_or_else(|| self.resolve_path(text, span));
        self.paths.insert((span.file, literal), reading);
        self.note_file(reading)
    }

    fn resolve_path(&mut self, text: &str, span: Span) -> u32 {
        let loader = self.loader;
        // Most text is no path. The checker words that case itself, which saves a message for each.
        if loader.diagnostics.denies(Lint::MissingFile)
            && loader.is_plainly_no_file(text, span.file)
        {
            return NO_READING;
        }
        let reference = loader.resolve(text, span.file);
        let finding = match reference.target {
            Ok(Target::File(file)) => loader.lfs_warning(&file),
            Ok(Target::InModel | Target::Unchecked) => None,
            Err(fault) => Some(fault),
        };
        let Some(fault) = finding else {
            return self.push_path(&reference.asset, span);
        };
        match loader.diagnostics.level(&fault) {
            Level::Allow => self.push_path(&reference.asset, span),
            Level::Deny => self.push_error(&fault.at(span)),
            Level::Warn => {
                let reading = self.push_path(&reference.asset, span);
                self.warn(reading, true, fault.at(span));
                reading
            }
        }
    }

    /// Reads a `$path`. One that leads nowhere is an error as an asset path, but as plain text it
    /// only gets a warning.
    pub(super) fn converted_path_reading(&mut self, path: &Arc<Resolved>, span: Span) -> u32 {
        let Some(fault) = &path.fault else {
            let address = Arc::as_ptr(path).addr();
            let known = self.converted.get(&address).copied();
            let reading = known.unwrap_or_else(|| self.push_path(&path.asset, span));
            self.converted.insert(address, reading);
            return self.note_file(reading);
        };
        let reading = self.push_error(fault);
        if self.loader.diagnostics.lints.level(Lint::DeadPathInText) == Level::Warn {
            self.warn(reading, false, fault.clone().lint(Lint::DeadPathInText));
        }
        reading
    }

    /// Lists the file of a reading among those of the entity, and gives the reading back.
    fn note_file(&mut self, reading: u32) -> u32 {
        let node = &self.part.nodes[reading as usize];
        if node.kind == NodeKind::PATH
            && let Ok(literal) = usize::try_from(node.bits)
            && let Text::Written(path) = &self.part.texts[literal]
        {
            self.references.files.insert(reading as usize, path.clone());
        }
        reading
    }

    fn push_path(&mut self, asset: &AssetPath, span: Span) -> u32 {
        let mut warning = None;
        let mut node = match self.loader.parts_of(asset) {
            Ok(parts) => self.parts(&parts, span),
            Err(fault) => {
                let fault = fault.at(span);
                match self.loader.diagnostics.level(&fault) {
                    Level::Allow => Node::new(NodeKind::PATH, NOWHERE),
                    Level::Deny => return self.push_error(&fault),
                    // A handle is refused all the same, as it is sure to load nothing.
                    Level::Warn => {
                        let fault = &*warning.insert(fault);
                        self.parent(NodeKind::PATH, NOWHERE, &[fault], |writer, fault| {
                            writer.refusal(fault)
                        })
                    }
                }
            }
        };
        node.bits = self.literal(&asset.path).into();
        node.small = self.label(asset.label.as_deref());
        let reading = self.push(node);
        if let Some(warning) = warning {
            self.warn(reading, true, warning);
        }
        reading
    }

    /// A path's node with these parts as its children.
    fn parts(&mut self, parts: &[Part], span: Span) -> Node {
        let mut node = self.parent(NodeKind::PATH, NOWHERE, parts, |writer, part| Node {
            bits: part.kind as u64,
            small: writer.label(part.label.as_deref()),
            ..Node::new(NodeKind::PART, NOWHERE)
        });
        let level = self.loader.diagnostics.lints.level(Lint::WrongFileKind);
        if let [first, ..] = parts
            && level != Level::Deny
        {
            node.reading = self.push(Node::new(NodeKind::NIL, NOWHERE));
            if level == Level::Warn {
                let message = format!(
                    "this is {}, which its field does not take",
                    first.kind.noun()
                );
                let warning = Diagnostic::new(span, message).lint(Lint::WrongFileKind);
                self.warn(node.reading, true, warning);
            }
        }
        node
    }

    fn label(&mut self, label: Option<&str>) -> u32 {
        label.map_or(NO_LITERAL, |label| self.literal(label))
    }

    fn warn(&mut self, node: u32, if_taken: bool, diagnostic: Diagnostic) {
        self.part.warnings.push(ConditionalWarning {
            node: node as usize,
            if_taken,
            diagnostic,
        });
    }
}
