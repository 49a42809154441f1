//! Versions of the game, and the rules that differ between them.

use std::fmt;

use prebake_check::tables::Draw;

/// A release of Minecraft Java Edition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version([u16; 3]);

impl Version {
    /// The first version whose blockstate files have the format that is read here.
    pub(crate) const OLDEST: Self = Self([1, 13, 0]);
    /// The first version in which atlas files say which textures blocks can use.
    pub(crate) const ATLAS_FILES: Self = Self([1, 19, 3]);
    /// The first version in which an element can glow.
    pub(crate) const LIGHT_EMISSION: Self = Self([1, 21, 2]);
    /// The first version in which an element's angle need not be a multiple of 22.5 degrees.
    pub(crate) const FINE_ANGLES: Self = Self([1, 21, 6]);
    /// The first version in which an overlay has `min_format` and `max_format`.
    pub(crate) const MINOR_FORMATS: Self = Self([1, 21, 9]);
    /// The first version that can turn a model about z.
    pub(crate) const Z_TURNS: Self = Self([1, 21, 11]);
    /// The first version that can turn an element about several axes, and beyond 45 degrees.
    pub(crate) const FREE_ANGLES: Self = Self([1, 21, 11]);
    /// The first version in which a texture slot can be an object.
    pub(crate) const SPRITE_OBJECTS: Self = Self([26, 1, 0]);

    /// Reads `1.20` or `1.20.1`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let numbers: Option<Vec<u16>> = text.split('.').map(|part| part.parse().ok()).collect();
        match numbers?[..] {
            [major, minor] => Some(Self([major, minor, 0])),
            [major, minor, patch] => Some(Self([major, minor, patch])),
            _ => None,
        }
    }

    /// Whether it is of a series whose rules are known. After 1.21, versions are named by their
    /// year.
    pub(crate) fn is_known(self) -> bool {
        (Self::OLDEST..Self([1, 22, 0])).contains(&self) || self.0[0] >= 26
    }

    /// How it draws from a weighted list.
    pub fn draw(self) -> Draw {
        if self >= Self([1, 21, 2]) {
            Draw::BoundedInt
        } else {
            Draw::LongModulo
        }
    }

    /// The number of its format of resource packs, if it is new enough to know overlays.
    pub(crate) fn pack_format(self) -> Option<i64> {
        const SINCE: [(Version, i64); 13] = [
            (Version([1, 20, 2]), 18),
            (Version([1, 20, 3]), 22),
            (Version([1, 20, 5]), 32),
            (Version([1, 21, 0]), 34),
            (Version([1, 21, 2]), 42),
            (Version([1, 21, 4]), 46),
            (Version([1, 21, 5]), 55),
            (Version([1, 21, 6]), 63),
            (Version([1, 21, 7]), 64),
            (Version([1, 21, 9]), 69),
            (Version([1, 21, 11]), 75),
            (Version([26, 1, 0]), 84),
            (Version([26, 2, 0]), 88),
        ];
        let latest = SINCE.iter().rfind(|(since, _)| *since <= self);
        latest.map(|&(_, format)| format)
    }

    /// Whether a state that two keys match gets the later one's model, and not the placeholder.
    pub(crate) fn lets_later_key_win(self) -> bool {
        self >= Self([1, 21, 2])
    }

    /// Whether it has the rewritten parser, in which `!` negates one value, an empty `variants` or
    /// `multipart` is an error, and no field is coerced.
    pub(crate) fn has_new_parser(self) -> bool {
        self >= Self([1, 21, 5])
    }

    /// Whether it stops reading a file at the end of the first JSON value.
    pub(crate) fn ignores_trailing_text(self) -> bool {
        self < Self([1, 21, 6])
    }
}

impl Default for Version {
    fn default() -> Self {
        Self([26, 2, 0])
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [major, minor, 0] => write!(out, "{major}.{minor}"),
            [major, minor, patch] => write!(out, "{major}.{minor}.{patch}"),
        }
    }
}
