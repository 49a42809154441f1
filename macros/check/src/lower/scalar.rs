//! Lowers the values that need no descent: numbers, texts, paths, scenes and flag sets.
//!
//! Const code cannot look at the disk, so the macro has worked out in advance what each text would
//! mean as a path, and each likely table as a scene. That is the node's [`Node::reading`]. Here the
//! type decides whether the reading is used, or its error reported.

use super::Lowering;
use crate::mistake::Problem;
use crate::name::hash;
use crate::node::{Kind, NO_LITERAL, Node, Place};
use crate::schema::{Folder, Int, Record, Schema, Ty};

impl Lowering<'_, '_> {
    /// Lowers the less common scalars, and reports a value of the wrong kind.
    pub(super) const fn scalar(&mut self, node: &Node, schema: Schema) {
        match (schema.ty(), node.kind) {
            (Ty::F32, Kind::HUGE_FLOAT) => self.mistake(node.place, Problem::FloatOverflow),
            (Ty::F64, Kind::INT) => self.push_wide((node.bits as i64 as f64).to_bits() as u128, 2),
            (Ty::F64, Kind::FLOAT | Kind::HUGE_FLOAT) => self.push_wide(node.bits as u128, 2),
            (Ty::Int(int), Kind::TEXT) if let Some(bits) = self.quoted_int(node, int) => {
                self.push_wide(bits, int.words);
            }
            (Ty::Text, Kind::EMBED) if node.small != NO_LITERAL => self.push_text(node.small),
            (Ty::Bytes, Kind::EMBED) => self.push_blob(node.bits as u32),
            (Ty::Path, Kind::TEXT) => self.path(node),
            (Ty::Prefab(folder), Kind::TEXT) => self.prefab(node, folder),
            (Ty::Scene, Kind::LIST | Kind::MAP) if node.reading != 0 => self.scene(node),
            (Ty::Flags(record), Kind::TEXT | Kind::LIST) => self.flags(node, schema, record),
            (Ty::Marker | Ty::Unit, Kind::BOOL) if node.small == 1 => {}
            (Ty::Marker | Ty::Unit, Kind::LIST) if node.len == 0 => {}
            _ => self.mismatch(node, schema),
        }
    }

    /// Reports a value of the wrong kind, unless the macro has reported it already.
    pub(super) const fn mismatch(&mut self, node: &Node, expected: Schema) {
        let (place, text) = match node.kind {
            Kind::INVALID => return,
            Kind::TEXT => (node.place, self.text(node.small)),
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

    /// Lowers an integer, or reports that its type cannot hold it.
    pub(super) const fn int(&mut self, node: &Node, int: &'static Int) {
        let value = node.bits as i64 as i128;
        // Most integers take one word, and this branch makes no call.
        if int.words == 1 && int.min <= value && value <= int.max as i128 {
            push!(self, value as u32);
        } else if int.holds(value) {
            self.push_wide(value as u128, int.words);
        } else {
            self.mistake(node.place, Problem::IntOverflow(int));
        }
    }

    /// The bits of an integer that is written in quotes. That is allowed only beyond the signed 64
    /// bits that the file formats can hold.
    pub(super) const fn quoted_int(&self, node: &Node, int: &Int) -> Option<u128> {
        match parse_int(self.text(node.small)) {
            Some(Wide::Positive(value)) if value > i64::MAX as u128 && value <= int.max => {
                Some(value)
            }
            Some(Wide::Negative(value)) if value < i64::MIN as i128 && value >= int.min => {
                Some(value as u128)
            }
            _ => None,
        }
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

    /// Lowers a text as an asset path: the file, and then its label as an `Option`.
    const fn path(&mut self, node: &Node) {
        if node.reading == 0 {
            return self.mistake(node.place, Problem::NoFile(self.text(node.small)));
        }
        let reading = &self.nodes[node.reading as usize];
        // Some warnings of the macro apply only if the text is, or is not, used as a path.
        self.taken[node.reading as usize] = true;
        match reading.kind {
            Kind::PATH => {
                self.push_text(reading.bits as u32);
                push!(self, (reading.small != NO_LITERAL) as u32);
                if reading.small != NO_LITERAL {
                    self.push_text(reading.small);
                }
            }
            _ => self.refusal(node.place, reading),
        }
    }

    /// The position in `folder` of the prefab that a text names, by its path or else by its name.
    pub(super) const fn find_prefab(&self, node: &Node, folder: &Folder) -> Option<u32> {
        let reading = &self.nodes[node.reading as usize];
        if matches!(reading.kind, Kind::PATH)
            && let Some(position) = folder.find(hash(self.text(reading.bits as u32)))
        {
            return Some(position);
        }
        folder.find(node.bits)
    }

    /// Lowers a text as a reference to one of the prefabs of a folder.
    const fn prefab(&mut self, node: &Node, folder: &'static Folder) {
        let reading = &self.nodes[node.reading as usize];
        let text = self.text(node.small);
        match self.find_prefab(node, folder) {
            Some(position) => push!(self, position),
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

    /// Lowers a table as a transform, whose floats the macro has computed.
    const fn scene(&mut self, node: &Node) {
        let reading = &self.nodes[node.reading as usize];
        match reading.kind {
            Kind::LIST => self.floats(reading),
            _ => self.refusal(reading.place, reading),
        }
    }

    /// Reports the error that the macro has worded in a [`Kind::REFUSAL`].
    const fn refusal(&mut self, place: Place, reading: &Node) {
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
        let mut at = node.first;
        while at < node.first + node.len {
            self.flag(&self.nodes[at as usize], schema, record, first_word);
            at += 1;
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
        if !matches!(word.kind, Kind::TEXT) {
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

/// An integer that either `i128` or `u128` holds.
pub(super) enum Wide {
    Negative(i128),
    Positive(u128),
}

/// Reads a decimal integer, or a hexadecimal one after `0x`.
pub(super) const fn parse_int(text: &str) -> Option<Wide> {
    match text.as_bytes() {
        [b'-', ..] if let Ok(value) = i128::from_str_radix(text, 10) => Some(Wide::Negative(value)),
        [b'0', b'x' | b'X', ..] if let Ok(value) = u128::from_str_radix(text.split_at(2).1, 16) => {
            Some(Wide::Positive(value))
        }
        _ if let Ok(value) = u128::from_str_radix(text, 10) => Some(Wide::Positive(value)),
        _ => None,
    }
}
