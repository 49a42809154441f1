//! The six sides of a block, and the directions that belong to each.

use prebake_check::tables::SIDES;

/// A side, by its position in [`SIDES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Side(u8);

impl Side {
    pub const DOWN: Self = Self(0);
    pub const UP: Self = Self(1);
    pub const NORTH: Self = Self(2);
    pub const SOUTH: Self = Self(3);
    pub const WEST: Self = Self(4);
    pub const EAST: Self = Self(5);
    pub const ALL: [Self; 6] = [
        Self::DOWN,
        Self::UP,
        Self::NORTH,
        Self::SOUTH,
        Self::WEST,
        Self::EAST,
    ];

    /// How the tables write that there is no side.
    pub const NONE: u8 = 6;

    pub fn named(name: &str) -> Option<Self> {
        let position = SIDES.iter().position(|side| *side == name)?;
        Some(Self::ALL[position])
    }

    /// Its position in [`SIDES`].
    pub fn number(self) -> u8 {
        self.0
    }

    /// The axis that it lies across: 0 for x, 1 for y and 2 for z.
    pub fn axis(self) -> usize {
        [1, 2, 0][usize::from(self.0 / 2)]
    }

    /// Whether it lies where its axis is greatest.
    pub fn is_positive(self) -> bool {
        self.0 % 2 == 1
    }

    /// The sides towards which a texture's u and v grow on it.
    pub fn texture_axes(self) -> [Self; 2] {
        match self {
            Self::DOWN => [Self::EAST, Self::NORTH],
            Self::UP => [Self::EAST, Self::SOUTH],
            Self::NORTH => [Self::WEST, Self::DOWN],
            Self::SOUTH => [Self::EAST, Self::DOWN],
            Self::WEST => [Self::SOUTH, Self::DOWN],
            _ => [Self::NORTH, Self::DOWN],
        }
    }

    /// How far a vector goes towards it.
    pub fn along(self, vector: [f64; 3]) -> f64 {
        let length = vector[self.axis()];
        if self.is_positive() { length } else { -length }
    }

    /// The vector of this length that points towards it.
    pub fn vector(self, length: f64) -> [f64; 3] {
        let mut vector = [0.0; 3];
        vector[self.axis()] = if self.is_positive() { length } else { -length };
        vector
    }

    /// The side that a vector points at most. Of two that are as near, it is the earlier.
    pub fn nearest(vector: [f64; 3]) -> Option<Self> {
        let mut nearest = None;
        let mut best = 0.0;
        for side in Self::ALL {
            // At 45 degrees, rounding must not decide.
            if side.along(vector) > best * (1.0 + 1e-9) {
                best = side.along(vector);
                nearest = Some(side);
            }
        }
        nearest
    }
}
