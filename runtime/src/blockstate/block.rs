//! Blocks, and the arithmetic between a state's id and its properties.
//!
//! A block's states have consecutive ids. A state's *index* among them is a number with one digit
//! per property, and the last property varies fastest. With `lit` in `[true, false]` and `power` in
//! `[1, 2, 3]`, the strides are 3 and 1, so `lit=false,power=2` has the index 1 × 3 + 1 × 1 = 4.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Range;

use prebake_check::tables::{BlockRow, Row};

use super::StateError;
use super::tables::{Property, Tables, count};

/// A block of a pack. It shows as its name, and equals it.
#[derive(Clone, Copy)]
pub struct Block {
    tables: &'static Tables,
    /// Its row in the table of blocks, which is sorted by first id.
    position: u32,
}

/// A property as one digit of a state's index.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    pub property: &'static Property,
    /// How far apart two states are that differ by one step of this property alone.
    stride: u32,
}

impl Digit {
    /// The position of the property's value in the state at `index` of its block.
    fn of(self, index: u32) -> u32 {
        index / self.stride % count(self.property.values)
    }

    /// The position of a value. An open property takes any other word as its last value, unless
    /// that is a boolean among words: then it is from a version in which the property was one.
    fn position_of(self, value: &str) -> Option<u32> {
        let Property {
            values, is_open, ..
        } = *self.property;
        let listed = (0..).zip(values).find(|(_, listed)| **listed == value);
        let is_outdated = || is_boolean(value) && !values.iter().any(|value| is_boolean(value));
        match listed {
            Some((position, _)) => Some(position),
            None if is_open && is_word(value) && !is_outdated() => Some(count(values) - 1),
            None => None,
        }
    }
}

fn is_boolean(text: &str) -> bool {
    matches!(text, "true" | "false")
}

fn is_word(text: &str) -> bool {
    let is_word_byte = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    !text.is_empty() && text.bytes().all(is_word_byte)
}

/// Splits a resource location. Without a namespace, it is `minecraft`'s.
fn namespace_and_path(name: &str) -> (&str, &str) {
    match name.split_once(':') {
        Some(("", path)) => ("minecraft", path),
        Some(both) => both,
        None => ("minecraft", name),
    }
}

impl Block {
    /// The block that has the state `id`.
    pub(super) const fn of_state(tables: &'static Tables, id: u32) -> Self {
        // A binary search by hand, as that of slices is not `const`.
        let mut low = 0;
        let mut high = count(tables.blocks);
        while high - low > 1 {
            let middle = Self {
                tables,
                position: low.midpoint(high),
            };
            if middle.row().first_id <= id {
                low = middle.position;
            } else {
                high = middle.position;
            }
        }
        Self {
            tables,
            position: low,
        }
    }

    /// The block of this name, with or without its namespace.
    pub(super) fn named(tables: &'static Tables, name: &str) -> Option<Self> {
        let block = |[position]: &Row<1>| Self {
            tables,
            position: u32::from_le_bytes(*position),
        };
        let sort_key = |row: &Row<1>| namespace_and_path(block(row).name());
        let sorted = tables.blocks_by_name;
        let found = sorted
            .binary_search_by_key(&namespace_and_path(name), sort_key)
            .ok()?;
        Some(block(&sorted[found]))
    }

    /// Its resource location, with the namespace: `demo:bamboo`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        self.tables.block_names.get(self.position)
    }

    /// The ids of its states.
    #[must_use]
    pub fn state_ids(self) -> Range<u32> {
        let first = self.row().first_id;
        let properties = self.properties().iter();
        let states: u32 = properties.map(|property| count(property.values)).product();
        first..first + states
    }

    pub(super) const fn row(self) -> BlockRow {
        BlockRow::read(&self.tables.blocks[self.position as usize])
    }

    fn properties(self) -> &'static [&'static Property] {
        self.tables.properties[self.row().properties as usize]
    }

    /// One digit per property, the most significant first.
    fn digits(self) -> impl ExactSizeIterator<Item = Digit> {
        let ids = self.state_ids();
        let mut stride = ids.end - ids.start;
        self.properties().iter().map(move |&property| {
            stride /= count(property.values);
            Digit { property, stride }
        })
    }

    /// The name and the value of each property in the state `id`.
    pub(super) fn values(
        self,
        id: u32,
    ) -> impl ExactSizeIterator<Item = (&'static str, &'static str)> {
        let index = id - self.row().first_id;
        self.digits().map(move |digit| {
            let Property { name, values, .. } = *digit.property;
            (name, values[digit.of(index) as usize])
        })
    }

    /// The digit of the property `name`, if it has one.
    pub(super) fn digit(self, name: &str) -> Option<Digit> {
        self.digits().find(|digit| digit.property.name == name)
    }

    /// The id of the state `id` with one property changed, if that can have this value.
    pub(super) fn with_value(self, id: u32, digit: Digit, value: &str) -> Option<u32> {
        let old = digit.of(id - self.row().first_id);
        let new = digit.position_of(value)?;
        Some(id - old * digit.stride + new * digit.stride)
    }

    /// As [`Block::digit`], for a property that it must have.
    pub(super) fn known_digit(self, name: &str) -> Result<Digit, StateError> {
        self.digit(name).ok_or_else(|| StateError::UnknownProperty {
            block: self,
            property: name.into(),
        })
    }

    /// As [`Block::with_value`], for a value that the property must have.
    pub(super) fn with_known_value(
        self,
        id: u32,
        digit: Digit,
        value: &str,
    ) -> Result<u32, StateError> {
        self.with_value(id, digit, value)
            .ok_or_else(|| StateError::UnknownValue {
                block: self,
                property: digit.property.name,
                value: value.into(),
            })
    }
}

impl PartialEq for Block {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.tables, other.tables) && self.position == other.position
    }
}

impl Eq for Block {}

impl PartialEq<&str> for Block {
    fn eq(&self, name: &&str) -> bool {
        self.name() == *name
    }
}

impl Hash for Block {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.position.hash(hasher);
    }
}

impl fmt::Display for Block {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl fmt::Debug for Block {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.name(), out)
    }
}
