//! Lowers the values that need no descent: numbers, texts, scenes and flag sets.
//!
//! The macro has worked out in advance what each likely table would mean as a scene. That is the
//! node's [`Node::reading`]. Here the type decides whether that is used, or its error reported.

use super::named::is_some;
use super::number::only_char;
use super::spelled::{hex_color, measure};
use super::{Lowering, TAKEN};
use crate::mistake::Problem;
use crate::name::hash;
use crate::node::{Flags, Kind, NO_LITERAL, Node, Place};
use crate::schema::{Record, Schema, Ty};

impl<'a> Lowering<'a, '_> {
    /// Lowers the less common scalars, and reports a value of the wrong kind.
    pub(super) const fn scalar(&mut self, node: &'a Node, schema: Schema) {
        match (schema.ty(), node.kind) {
            (Ty::F32, Kind::HUGE_FLOAT) => self.mistake(node.place, Problem::FloatOverflow),
            (Ty::F64, Kind::INT) => self.push_wide((node.bits as i64 as f64).to_bits() as u128, 2),
            (Ty::F64, Kind::FLOAT | Kind::HUGE_FLOAT) => self.push_wide(node.bits as u128, 2),
            (Ty::Int(int), _) if let Some(value) = self.wide_int(node, int) => {
                self.push_int(node.place, value, int);
            }
            (Ty::Bool, _) if let Some(boolean) = self.as_boolean(node) => {
                push!(self, boolean as u32);
            }
            (Ty::Char, Kind::TEXT) if let Some(char) = only_char(self.text(node.small)) => {
                push!(self, char);
            }
            (Ty::Text, Kind::TEXT) => self.push_text(node.small),
            (Ty::Text, Kind::EMBED) if node.small != NO_LITERAL => self.push_text(node.small),
            (Ty::HexColor, Kind::TEXT) if let Some(color) = hex_color(self.text(node.small)) => {
                push!(self, color);
            }
            (Ty::Measure(units), Kind::TEXT)
                if let Some(measure) = measure(self.text(node.small), units) =>
            {
                push!(self, measure.unit as u32);
                push!(self, measure.number.to_bits());
            }
            (Ty::Bytes, Kind::EMBED) => self.push_blob(node.bits as u32),
            (Ty::Path, Kind::TEXT) => self.path(node),
            (Ty::Handle(kind), Kind::TEXT) => self.handle(node, *kind),
            (Ty::Prefab(folder), Kind::TEXT) => self.prefab(node, folder),
            (Ty::Id(table), Kind::TEXT | Kind::IDENT | Kind::INT) => self.id(node, table),
            (Ty::Scene, Kind::LIST | Kind::MAP)
                if node.reading != 0 && !node.flags.has(Flags::DECIMAL_COMMAS) =>
            {
                self.scene(node);
            }
            (Ty::Flags(record), Kind::TEXT | Kind::LIST) => self.flags(node, schema, record),
            (ty @ (Ty::Marker { .. } | Ty::Unit), _) if self.is_nothing(node, ty) => {}
            (ty, _) if let Some(text) = self.as_text_for(node, ty) => self.scalar(text, schema),
            _ => self.mismatch(node, schema),
        }
    }

    /// Whether the node is one of the ways to write `ty`, which is a marker or has no data.
    pub(super) const fn is_nothing(&self, node: &Node, ty: &Ty) -> bool {
        match (node.kind, ty) {
            (Kind::BOOL, _) => node.small == 1,
            (Kind::LIST, _) => node.len == 0,
            (Kind::NIL, Ty::Marker { takes_null, .. }) => *takes_null || self.is_blank(node),
            (Kind::NIL, _) => true,
            (Kind::IDENT, Ty::Marker { name, .. }) => node.bits == hash(name),
            _ => false,
        }
    }

    /// Reports a value of the wrong kind, unless the macro has reported it already.
    pub(super) const fn mismatch(&mut self, node: &Node, expected: Schema) {
        let (place, text) = match node.kind {
            Kind::INVALID => return,
            Kind::TEXT | Kind::IDENT => (node.place, self.text(node.small)),
            Kind::NAMED if is_some(node) => {
                return self.mistake(self.first_child(node).key_place, Problem::NeedlessSome);
            }
            Kind::NAMED => (self.first_child(node).key_place, ""),
            // A table may span many lines, so the caret goes under its key.
            Kind::LIST | Kind::MAP => (node.key_place, ""),
            _ => (node.place, ""),
        };
        // An empty table is encoded as a list, but it is reported as a map.
        let found = if matches!(node.kind, Kind::LIST) && node.len == 0 {
            Kind::MAP
        } else {
            node.kind
        };
        self.mistake(
            place,
            Problem::Mismatch {
                expected,
                found,
                text,
            },
        );
    }

    /// Pushes the lowest `words` words of `bits`, lowest first.
    pub(super) const fn push_wide(&mut self, bits: u128, words: u32) {
        let mut word = 0;
        while word < words {
            push!(self, (bits >> (32 * word)) as u32);
            word += 1;
        }
    }

    /// Pushes the index of a text among those that the tape uses, and adds it on its first use.
    pub(super) const fn push_text(&mut self, literal: u32) {
        let slot = &mut self.literals[literal as usize];
        if *slot == 0 {
            self.used_texts[self.texts] = self.context.texts[literal as usize];
            self.texts += 1;
            *slot = self.texts as u32;
        }
        push!(self, *slot - 1);
    }

    /// As [`Self::push_text`], for the bytes of an embedded file.
    pub(super) const fn push_blob(&mut self, blob: u32) {
        let slot = &mut self.literals[self.context.texts.len() + blob as usize];
        if *slot == 0 {
            self.used_blobs[self.blobs] = self.context.blobs[blob as usize];
            self.blobs += 1;
            *slot = self.blobs as u32;
        }
        push!(self, *slot - 1);
    }

    /// Lowers a table as a transform, whose floats the macro has computed.
    const fn scene(&mut self, node: &Node) {
        let reading = &self.nodes[node.reading as usize];
        // The macro may have a warning that applies only to a scene.
        self.marks[node.reading as usize] = TAKEN;
        match reading.kind {
            Kind::LIST => self.floats(reading),
            _ => self.refusal(reading.place, reading),
        }
    }

    /// Reports the error that the macro has worded in a [`Kind::REFUSAL`].
    pub(super) const fn refusal(&mut self, place: Place, reading: &Node) {
        let message = self.text(reading.bits as u32);
        let help = self.text(reading.small);
        let lint = self.text(reading.key_text);
        self.mistake(
            place,
            Problem::Refused {
                message,
                help,
                lint,
            },
        );
    }

    /// Lowers a flag set, which is written `a|b`, `a`, `""` or `{a b}`.
    const fn flags(&mut self, node: &Node, schema: Schema, record: &'static Record) {
        let first_word = self.words;
        while self.words - first_word < record.members.len().div_ceil(32) {
            push!(self, 0);
        }
        // A text without a `|` has no children, and is itself the flag.
        if matches!(node.kind, Kind::TEXT) && node.len == 0 && !self.text(node.small).is_empty() {
            self.flag(node, schema, record, first_word);
        }
        let mut index = 0;
        while index < node.len as usize && !self.mistakes.overflowed {
            self.flag(&self.item(node, index), schema, record, first_word);
            index += 1;
        }
    }

    /// Sets the bit of one flag in the set that starts at `first_word` on the tape.
    const fn flag(
        &mut self,
        word: &Node,
        schema: Schema,
        record: &'static Record,
        first_word: usize,
    ) {
        if !matches!(word.kind, Kind::TEXT | Kind::IDENT) {
            self.mismatch(word, schema);
        } else if let Some(flag) = record.find(word.bits) {
            self.set_bits(first_word + flag / 32, 1 << (flag % 32));
        } else {
            self.mistake(
                word.place,
                Problem::UnknownFlag(record, self.text(word.small)),
            );
        }
    }
}
