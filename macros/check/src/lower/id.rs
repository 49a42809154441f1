//! Lowers the id of a table's row, which is a text or a number.

use super::Lowering;
use super::view::Word;
use crate::mistake::Problem;
use crate::name::hash;
use crate::node::Node;
use crate::schema::{MAX_WRAPPERS, NameList, Record, Rule, Schema, Ty};

impl<'a> Lowering<'a, '_> {
    /// The position of the row that a text, a name or an integer stands for.
    pub(super) const fn find_id(&self, node: &'a Node, table: &NameList) -> Option<usize> {
        match self.as_word(node) {
            Some(word) => table.index.find(word.bits),
            None => table.index.find(decimal_hash(node.bits as i64)),
        }
    }

    pub(super) const fn id(&mut self, node: &'a Node, table: &'static NameList) {
        if let Some(position) = self.find_id(node, table) {
            return push!(self, position as u32);
        }
        let id = match self.as_word(node) {
            Some(word) => self.text(word.small),
            None => "",
        };
        self.mistake(node.place, Problem::UnknownId(table, id));
    }

    /// As [`Self::find_id`], for a map's key. That of a sheet has another hash than its text, so it
    /// is not used.
    pub(super) const fn find_id_key(&self, key: Word, table: &NameList) -> Option<usize> {
        table.index.find(hash(self.text(key.text)))
    }

    pub(super) const fn id_key(&mut self, key: Word, table: &'static NameList) {
        match self.find_id_key(key, table) {
            Some(position) => push!(self, position as u32),
            None => self.mistake(key.place, Problem::UnknownId(table, self.text(key.text))),
        }
    }

    /// The variant of an untagged enum to take in place of the `chosen` one.
    ///
    /// Where a field takes an id or else text of a pattern, a text that lacks the pattern is meant
    /// as an id, and is reported as one.
    pub(super) const fn prefer_id(&self, node: &'a Node, record: &Record, chosen: usize) -> usize {
        let Ty::Text = record.members[chosen].schema.bare() else {
            return chosen;
        };
        let mut index = 0;
        while index < record.members.len() {
            if let Ty::Id(_) = record.members[index].schema.bare()
                && let Some(word) = self.as_word(node)
                && breaks_pattern(self.text(word.small), record.members[chosen].schema)
            {
                return index;
            }
            index += 1;
        }
        chosen
    }
}

pub(super) const fn breaks_pattern(text: &str, mut schema: Schema) -> bool {
    let mut hops = 0;
    while hops < MAX_WRAPPERS {
        schema = match *schema.ty() {
            Ty::Checked(_, Rule::Pattern(pattern)) if !pattern.matches(text) => return true,
            Ty::Same(inner) | Ty::Newtype(_, inner) | Ty::Checked(inner, _) => inner,
            _ => return false,
        };
        hops += 1;
    }
    false
}

/// The hash of a number's decimal digits.
pub(super) const fn decimal_hash(number: i64) -> u64 {
    let mut digits = [b'-'; 20];
    let mut start = digits.len();
    let mut rest = number.unsigned_abs();
    while rest > 0 || start == digits.len() {
        start -= 1;
        digits[start] = b'0' + (rest % 10) as u8;
        rest /= 10;
    }
    match str::from_utf8(digits.split_at(start - (number < 0) as usize).1) {
        Ok(text) => hash(text),
        Err(_) => 0,
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn a_number_has_the_hash_of_its_digits() {
        for number in [0, 7, -10, i64::MIN, i64::MAX] {
            assert_eq!(decimal_hash(number), hash(&number.to_string()));
        }
    }
}
