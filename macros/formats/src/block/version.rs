//! Versions of the game, and the rules that differ between them.

use std::fmt;

use prebake_check::tables::Draw;

/// A release of Minecraft Java Edition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version([u16; 3]);

impl Version {
    /// The first version whose blockstate files have the format that is read here.
    pub(crate) const OLDEST: Self = Self([1, 13, 0]);
    /// The first version that can turn a model about z.
    pub(crate) const Z_TURNS: Self = Self([1, 21, 11]);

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
