//! Blocks, and the arithmetic between a state's id and its properties.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Range;

use prebake_check::tables::BlockRow;

use super::StateError;
use super::tables::{Property, Tables, count};

/// A block of a pack. It shows as its name, and equals it.
#[derive(Clone, Copy)]
pub struct Block {
    tables: &'static Tables,
    position: u32,
}

/// A property as one digit of a state's id. The last property varies fastest.
#[derive(Clone, Copy)]
struct Digit {
    property: &'static Property,
    stride: u32,
}

impl Digit {
    /// The position of the property's value in the state at `index` of its block.
    fn of(self, index: u32) -> u32 {
        index / self.stride % count(self.property.values)
    }
}

impl Block {
    /// The block that has the state `id`.
    pub(super) const fn of_state(tables: &'static Tables, id: u32) -> Self {
        let (mut low, mut high) = (0, count(tables.blocks));
        while high - low > 1 {
            let middle = low.midpoint(high);
            if (Self {
                tables,
                position: middle,
            })
            .row()
            .first_id
                <= id
            {
                low = middle
            } else {
                high = middle
            }
        }
        Self {
            tables,
            position: low,
        }
    }

    /// The block of this name. Without a namespace, it is `minecraft`'s.
    pub(super) fn named(tables: &'static Tables, name: &str) -> Result<Self, StateError> {
        fn split(name: &str) -> (&str, &str) {
            let (namespace, path) = name.split_once(':').unwrap_or(("", name));
            (
                if namespace.is_empty() {
                    "minecraft"
                } else {
                    namespace
                },
                path,
            )
        }
        let block = |[position]: &[[u8; 4]; 1]| Self {
            tables,
            position: u32::from_le_bytes(*position),
        };
        match tables
            .blocks_by_name
            .binary_search_by_key(&split(name), |row| split(block(row).name()))
        {
            Ok(found) => Ok(block(&tables.blocks_by_name[found])),
            Err(_) => Err(StateError::UnknownBlock(name.into())),
        }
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
        first
            ..first
                + self
                    .properties()
                    .iter()
                    .map(|property| count(property.values))
                    .product::<u32>()
    }

    pub(super) const fn row(self) -> BlockRow {
        BlockRow::read(&self.tables.blocks[self.position as usize])
    }

    fn properties(self) -> &'static [&'static Property] {
        self.tables.properties[self.row().properties as usize]
    }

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
            (
                digit.property.name,
                digit.property.values[digit.of(index) as usize],
            )
        })
    }

    /// The id of the state `id` with one property changed, and that property's name.
    pub(super) fn set(
        self,
        id: u32,
        name: &str,
        value: &str,
    ) -> Result<(u32, &'static str), StateError> {
        let Some(digit) = self.digits().find(|digit| digit.property.name == name) else {
            return Err(StateError::UnknownProperty {
                block: self,
                property: name.into(),
            });
        };
        let Property {
            name,
            values,
            is_open,
        } = *digit.property;
        let listed = (0..)
            .zip(values)
            .find_map(|(position, listed)| (*listed == value).then_some(position));
        let is_word = !value.is_empty()
            && value
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let Some(new) = listed.or((is_open && is_word).then(|| count(values) - 1)) else {
            return Err(StateError::UnknownValue {
                block: self,
                property: name,
                value: value.into(),
            });
        };
        Ok((
            id - digit.of(id - self.row().first_id) * digit.stride + new * digit.stride,
            name,
        ))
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
