//! Lowers the keys of a map, which a file always writes as text, as the map's key type.
//!
//! Keys that differ in the file must differ in the program too, or one entry would silently replace
//! another. So an integer has only one spelling, and a variant may not appear beside its alias.

use super::Lowering;
use super::scalar::{Wide, parse_int};
use crate::mistake::Problem;
use crate::node::{Node, Place};
use crate::schema::{Int, Member, Schema, Ty};

impl Lowering<'_, '_> {
    /// Lowers the key of `entry` as text, an integer or an enum's word.
    pub(super) const fn map_key(&mut self, map: &Node, entry: &Node, schema: Schema) {
        let place = entry.key_place;
        let text = self.text(entry.key_text);
        match schema.bare() {
            Ty::Text => self.push_text(entry.key_text),
            Ty::Int(int) => self.int_key(place, text, schema, int),
            Ty::Enum(record) => {
                let Some(variant) = self.word(place, entry.key, entry.key_text, record) else {
                    return;
                };
                if variant.name.hash != entry.key && self.spellings(map, variant) > 1 {
                    self.mistake(place, Problem::Twice(variant));
                }
            }
            Ty::Broken => {}
            _ => self.mistake(place, Problem::BadKey(schema)),
        }
    }

    /// Lowers a key as an integer, which must be decimal, without a `+` or leading zeros.
    const fn int_key(&mut self, place: Place, text: &str, schema: Schema, int: &'static Int) {
        let is_canonical = matches!(
            text.as_bytes(),
            [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]
        );
        match parse_int(text) {
            Some(Wide::Negative(value)) if is_canonical && value >= int.min => {
                self.push_wide(value as u128, int.words);
            }
            Some(Wide::Positive(value)) if is_canonical && value <= int.max => {
                self.push_wide(value, int.words);
            }
            Some(_) if is_canonical => self.mistake(place, Problem::IntOverflow(int)),
            _ => self.mistake(place, Problem::BadKey(schema)),
        }
    }

    /// How many keys of `map` name `member`.
    const fn spellings(&self, map: &Node, member: &Member) -> u32 {
        let mut count = 0;
        let mut at = map.first;
        while at < map.first + map.len {
            let key = self.nodes[at as usize].key;
            count += (key == member.name.hash || member.has_alias(key)) as u32;
            at += 1;
        }
        count
    }
}
