//! What a state selects: its parts, and the choices of each.
//!
//! All four types are views of a pack's tables. They allocate nothing, and work in `const` code.

use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};
use core::iter::FusedIterator;

use prebake_check::tables::{ChoiceRow, PartRow, Row};

use super::Model;
use super::tables::{Tables, run};

/// Declares an iterator over rows, which const code can index.
macro_rules! list {
    ($(#[$doc:meta])* $list:ident of $item:ident in $row:ident) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $list {
            pub(super) tables: &'static Tables,
            pub(super) rows: &'static [Row<{ $row::WORDS }>],
        }

        impl $list {
            /// How many are left.
            #[must_use]
            pub const fn len(&self) -> usize {
                self.rows.len()
            }

            /// Whether none is left.
            #[must_use]
            pub const fn is_empty(&self) -> bool {
                self.rows.is_empty()
            }

            /// The one at `index` of those that are left.
            #[inline]
            #[must_use]
            pub const fn get(&self, index: usize) -> Option<$item> {
                if index >= self.len() {
                    return None;
                }
                Some($item { tables: self.tables, row: $row::read(&self.rows[index]) })
            }
        }

        impl Iterator for $list {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                Some($item { tables: self.tables, row: $row::read(self.rows.split_off_first()?) })
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.len(), Some(self.len()))
            }
        }

        impl ExactSizeIterator for $list {}
        impl FusedIterator for $list {}

        impl PartialEq for $list {
            fn eq(&self, other: &Self) -> bool {
                Iterator::eq(self.clone(), other.clone())
            }
        }

        impl Eq for $list {}

        impl Debug for $list {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.debug_list().entries(self.clone()).finish()
            }
        }
    };
}

list! {
    /// The parts of a state, in file order: one for a variant, any number for a multipart.
    Parts of Part in PartRow
}

list! {
    /// The choices of a part, in file order. A part has at least one.
    Choices of Choice in ChoiceRow
}

/// A weighted list of models, of which one is drawn.
#[derive(Clone, Copy)]
pub struct Part {
    tables: &'static Tables,
    row: PartRow,
}

impl Part {
    /// The entries of the list.
    #[inline]
    #[must_use]
    pub const fn choices(self) -> Choices {
        let len = self.row.len_and_kind / 2;
        Choices {
            tables: self.tables,
            rows: run(self.tables.choices, self.row.first, len),
        }
    }

    /// Whether it is of a multipart, whose draw is seeded differently. That is the lowest bit of
    /// `len_and_kind`: 7 is three choices in a multipart.
    pub(super) const fn is_of_multipart(self) -> bool {
        self.row.len_and_kind % 2 == 1
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        self.choices() == other.choices()
    }
}

impl Eq for Part {}

impl Debug for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.choices().fmt(out)
    }
}

/// A model, and how it is turned.
///
/// The turns are about the block's centre, x first, then y, then z. Each is clockwise when seen
/// from the positive end of its axis: `y` = 90 turns north to east.
#[derive(Clone, Copy)]
pub struct Choice {
    pub(super) tables: &'static Tables,
    row: ChoiceRow,
}

impl Choice {
    /// A number that it shares with the equal choices of its pack, and with no others.
    ///
    /// Ids count from 0 without gaps, so a renderer can keep a mesh for each in a `Vec`. They may
    /// change when the pack does.
    #[inline]
    #[must_use]
    pub const fn id(self) -> usize {
        (self.row.id_and_pose >> 8) as usize
    }

    /// The model.
    #[inline]
    #[must_use]
    pub const fn model(self) -> Model {
        Model::new(self.tables, self.row.model)
    }

    /// The turn about the x axis: 0, 90, 180 or 270 degrees.
    #[inline]
    #[must_use]
    pub const fn x(self) -> u16 {
        self.pose(0) * 90
    }

    /// The turn about the y axis.
    #[inline]
    #[must_use]
    pub const fn y(self) -> u16 {
        self.pose(1) * 90
    }

    /// The turn about the z axis.
    #[inline]
    #[must_use]
    pub const fn z(self) -> u16 {
        self.pose(2) * 90
    }

    /// Whether the textures stay aligned with the world when the model turns.
    #[inline]
    #[must_use]
    pub const fn uvlock(self) -> bool {
        self.pose(3) != 0
    }

    /// Its share in the draw: at least 1.
    #[inline]
    #[must_use]
    pub const fn weight(self) -> u32 {
        self.row.weight
    }

    /// Two bits of the pose: the quarter turns about x, y and z, and then `uvlock`. So
    /// `0b01_00_11_00` is `y` = 270 with `uvlock`.
    #[inline]
    const fn pose(self, field: u32) -> u16 {
        (self.row.id_and_pose >> (2 * field) & 3) as u16
    }
}

impl Tables {
    /// Every distinct choice, by id. That takes the `quads` option.
    #[must_use]
    pub fn all_choices(&'static self) -> impl ExactSizeIterator<Item = Choice> + Clone {
        self.quads.choices.iter().map(move |&[row]| Choice {
            tables: self,
            row: ChoiceRow::read(&self.choices[u32::from_le_bytes(row) as usize]),
        })
    }
}

impl PartialEq for Choice {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.tables, other.tables) && self.id() == other.id()
    }
}

impl Hash for Choice {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id().hash(hasher);
    }
}

impl Eq for Choice {}

impl Debug for Choice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Choice")
            .field("model", &self.model())
            .field("turns", &[self.x(), self.y(), self.z()])
            .field("uvlock", &self.uvlock())
            .field("weight", &self.weight())
            .finish()
    }
}
