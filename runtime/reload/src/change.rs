//! What a poll tells the game.

use std::fmt;

/// What has become of one asset after a save. It prints as a message for the game's author.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub(crate) asset: String,
    pub(crate) outcome: Outcome,
    pub(crate) message: String,
}

/// Whether a [`Change`] is in effect. In all but the first case, the old version stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It is.
    Reloaded,
    /// A file has a mistake, which the compiler would report too.
    Mistake,
    /// It would change a Rust type or a constant.
    NeedsRebuild,
    /// The asset's folder is gone, or cannot be watched.
    Unavailable,
}

impl Change {
    /// The file or the folder that a macro call names, from the root of its package:
    /// `assets/items.csv`. For a folder of prefabs or of files, it is the one file.
    ///
    /// A save to a file that others nest is a change to each of those.
    #[must_use]
    pub fn asset(&self) -> &str {
        &self.asset
    }

    /// Whether it is in effect.
    #[must_use]
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}
