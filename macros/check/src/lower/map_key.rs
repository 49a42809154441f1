//! Lowers the keys of a map as the map's key type.
//!
//! Most formats write every key as text. RON and YAML can also write a list, a table or a variant
//! with data, and such a key has a node of its own.
//!
//! Keys that differ in the file must differ in the program too, or one entry would silently replace
//! another. So an integer has only one spelling, and a variant may not appear beside its alias.

use super::Lowering;
use super::id::breaks_pattern;
use super::number::{Wide, only_char, parse_int};
use super::view::Word;
use crate::mistake::Problem;
use crate::node::{Flags, Node};
use crate::schema::{Int, MAX_WRAPPERS, Record, Schema, Ty};

const SPECIAL_KEY: Flags = Flags::EDITOR_KEY.with(Flags::KEY_NODE);

impl<'a> Lowering<'a, '_> {
    /// Lowers the key of the child `at` of a map, and says whether the map has that entry. It
    /// leaves out an editor's key that does not fit its types.
    pub(super) const fn map_key(
        &mut self,
        map: &Node,
        at: usize,
        key: Schema,
        value: Schema,
    ) -> bool {
        let entry: &'a Node = &self.nodes[at];
        if entry.flags.has(SPECIAL_KEY) {
            if self.is_left_out(entry, key, value) {
                return false;
            }
            // A free-form map has the text of any key.
            let is_free_form = matches!((key.ty(), value.ty()), (Ty::Text, Ty::Value));
            if entry.flags.has(Flags::KEY_NODE) && !is_free_form {
                self.check(&self.nodes[at + map.len as usize], key);
                return true;
            }
        }
        if let Ty::Text = key.ty() {
            self.push_text(entry.key_text);
        } else {
            self.key_rules(Word::key_of(entry), key);
            self.text_key(map, Word::key_of(entry), key);
        }
        true
    }

    /// Whether `entry` has an editor's key, and does not fit the types of its map.
    pub(super) const fn is_left_out(&self, entry: &'a Node, key: Schema, value: Schema) -> bool {
        entry.flags.has(Flags::EDITOR_KEY)
            && !(matches!(key.bare(), Ty::Text) && self.fits_exactly(entry, value))
    }

    /// Lowers a key that is written as text.
    const fn text_key(&mut self, map: &Node, word: Word, schema: Schema) {
        let text = self.text(word.text);
        match schema.bare() {
            Ty::Text => self.push_text(word.text),
            Ty::Int(int) => self.int_key(word, schema, int),
            Ty::Char if let Some(char) = only_char(text) => push!(self, char),
            Ty::Bool if let b"true" = text.as_bytes() => push!(self, 1),
            Ty::Bool if let b"false" = text.as_bytes() => push!(self, 0),
            Ty::Enum(record) => {
                if let Some(variant) = self.word(word, record)
                    && variant.name.hash != word.hash
                    && self.spellings(map, record, word) > 1
                {
                    self.mistake(word.place, Problem::Twice(variant));
                }
            }
            Ty::Id(table) => self.id_key(word, table),
            Ty::Untagged(record) if let Some(index) = self.variant_of_key(word, record) => {
                push!(self, index as u32);
                let data = record.members[index].bare_data();
                self.key_rules(word, data);
                self.text_key(map, word, data);
            }
            Ty::Broken => {}
            _ => self.mistake(word.place, Problem::BadKey(schema)),
        }
    }

    /// The first variant of an untagged enum that takes a key. If none does, the key is meant as an
    /// id, where a variant is one.
    const fn variant_of_key(&self, word: Word, record: &Record) -> Option<usize> {
        let text = self.text(word.text);
        let mut first_id = None;
        let mut index = 0;
        while index < record.members.len() {
            let schema = record.members[index].schema;
            let is_taken = match schema.bare() {
                Ty::Text => !breaks_pattern(text, schema),
                Ty::Int(_) => canonical_int(text).is_some(),
                Ty::Char => only_char(text).is_some(),
                Ty::Bool => matches!(text.as_bytes(), b"true" | b"false"),
                Ty::Enum(record) => word.find_in(record).is_some(),
                Ty::Id(table) => self.find_id_key(word, table).is_some(),
                _ => false,
            };
            if is_taken {
                return Some(index);
            }
            if let (None, Ty::Id(_)) = (first_id, schema.bare()) {
                first_id = Some(index);
            }
            index += 1;
        }
        first_id
    }

    /// Checks the rules that a key's type has, such as that of a newtype's `pattern`.
    const fn key_rules(&mut self, word: Word, mut schema: Schema) {
        let mut hops = 0;
        while hops < MAX_WRAPPERS {
            schema = match *schema.ty() {
                Ty::Same(inner) | Ty::Newtype(_, inner) => inner,
                Ty::Checked(inner, rule) => {
                    self.key_rule(word, inner, rule);
                    inner
                }
                _ => return,
            };
            hops += 1;
        }
    }

    const fn int_key(&mut self, word: Word, schema: Schema, int: &'static Int) {
        match canonical_int(self.text(word.text)) {
            Some(value) => self.push_int(word.place, value, int),
            None => self.mistake(word.place, Problem::BadKey(schema)),
        }
    }

    /// How many keys of `map` name the same variant as `word`.
    const fn spellings(&self, map: &Node, record: &Record, word: Word) -> u32 {
        let Some(wanted) = word.find_in(record) else {
            return 0;
        };
        let variant = &record.members[wanted];
        let rust_name = if wanted < record.rust_names.len() {
            record.rust_names[wanted].hash
        } else {
            word.hash
        };
        let mut count = 0;
        let mut at = map.first;
        while at < map.first + map.len {
            let key = self.nodes[at as usize].key;
            count += (key == rust_name || variant.has_key(key)) as u32;
            at += 1;
        }
        count
    }
}

/// The integer that a text spells in decimal, without a `+` or leading zeros.
const fn canonical_int(text: &str) -> Option<Wide> {
    match text.as_bytes() {
        [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] => parse_int(text),
        _ => None,
    }
}
