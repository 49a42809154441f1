//! Writes a value's [`Spelling`] as flags, as a reading, and as the nodes around it.
//!
//! RON's `Some(Item("rope"))` is three nodes around the text, each the only child of the one before:
//! a `NAMED` for `Some`, a `NAMED` for `Item`, and a `LIST` that is a `WRAPPER`.

use prebake_check::node::{Flags, Kind as NodeKind, Node};
use prebake_syntax::value::{Kind, Spelling};
use prebake_syntax::{Level, Lint, Span, SpannedStr, Value};

use super::{NOWHERE, NodeWriter, place};
use crate::prefab::encode::ConditionalWarning;

impl NodeWriter<'_> {
    /// Writes a value and all that it holds, and returns its node for the caller to place.
    pub(super) fn value(&mut self, value: &Value) -> Node {
        let spelling = value.spelling();
        let notation = &self.loader.sources[value.span.file].format.notation;
        // A name is RON's, also once an override in another format has changed its fields.
        let spells_as_rust = notation.spells_as_rust || spelling.name.is_some();
        let file_flags = Flags::NONE.with_if(spells_as_rust, Flags::RUST_SPELLING);

        let mut node = match &value.kind {
            Kind::Text(name) if spelling.is_identifier => Node {
                kind: NodeKind::IDENT,
                ..self.plain_text(name, place(value.span))
            },
            _ => self.bare_value(value),
        };
        node.flags = node
            .flags
            .with(file_flags)
            .with_if(spelling.is_wrapper, Flags::WRAPPER);
        if node.kind == NodeKind::LIST && node.len == 0 {
            node.flags = node.flags.with(self.empty_brackets(value.span));
        }
        self.add_word(&mut node, value, spelling);
        self.add_decimal_commas(&mut node, value);
        self.add_sheet_spelling(&mut node, spelling);

        if let Some(name) = &spelling.name {
            node = self.named(name, node, file_flags);
        }
        for &span in spelling.somes.iter().rev() {
            node = self.named(
                &SpannedStr {
                    text: "Some".into(),
                    span,
                },
                node,
                file_flags,
            );
        }
        node.flags = node
            .flags
            .with_if(spelling.is_for_editor, Flags::EDITOR_KEY);
        node
    }

    /// Which brackets an empty table is written in, if its format tells them apart.
    fn empty_brackets(&self, span: Span) -> Flags {
        let source = &self.loader.sources[span.file];
        match &source.bytes[span.range()] {
            _ if source.format.notation.list_open != "[" => Flags::NONE,
            // TOML's `[name]` is a map.
            [b'[', inside @ .., b']'] if inside.trim_ascii().is_empty() => Flags::EMPTY_LIST,
            [b'{', ..] => Flags::EMPTY_MAP,
            _ => Flags::NONE,
        }
    }

    /// Gives a scalar the text that it is written as, where a type may prefer that.
    fn add_word(&mut self, node: &mut Node, value: &Value, spelling: &Spelling) {
        let Some(text) = spelling.unquoted.as_ref().or(spelling.wide_int.as_ref()) else {
            return;
        };
        match node.kind {
            NodeKind::TEXT => {}
            NodeKind::NIL
            | NodeKind::BOOL
            | NodeKind::INT
            | NodeKind::FLOAT
            | NodeKind::HUGE_FLOAT => {
                let mut word = self.text(text, value.span);
                word.flags = word.flags.with(node.flags);
                if spelling.is_identifier {
                    word.kind = NodeKind::IDENT;
                }
                node.reading = self.push(word);
            }
            // A converter has made something else of it.
            _ => return,
        }
        node.flags = node
            .flags
            .with_if(spelling.unquoted.is_some(), Flags::PLAIN)
            .with_if(spelling.wide_int.is_some(), Flags::WIDE_INT);
    }

    /// Words the finding for each comma of a list that may be a decimal one.
    fn add_decimal_commas(&mut self, node: &mut Node, value: &Value) {
        if value.spelling().decimal_commas.is_empty() || node.kind != NodeKind::LIST {
            return;
        }
        let errors: Vec<_> = value.decimal_comma_errors().collect();
        let level = self.loader.diagnostics.lints.level(Lint::DecimalComma);
        let commas = match level {
            Level::Allow => return,
            Level::Warn => self.reserve(NodeKind::LIST, NOWHERE, errors.len()),
            Level::Deny => self.parent(NodeKind::LIST, NOWHERE, &errors, Self::refusal),
        };
        node.reading = self.push(commas);
        node.flags = node.flags.with(Flags::DECIMAL_COMMAS);
        if level == Level::Warn {
            let warning = |diagnostic| ConditionalWarning {
                node: node.reading as usize,
                if_taken: true,
                diagnostic,
            };
            self.part.warnings.extend(errors.into_iter().map(warning));
        }
    }

    /// The node of `Name(..)`, whose parentheses hold `inner`.
    fn named(&mut self, name: &SpannedStr, inner: Node, flags: Flags) -> Node {
        let text = self.plain_text(&name.text, place(name.span));
        let first = self.push(Node {
            key: text.bits,
            key_text: text.small,
            key_place: text.place,
            ..inner
        });
        Node {
            kind: NodeKind::NAMED,
            flags,
            first,
            len: 1,
            ..text
        }
    }
}
