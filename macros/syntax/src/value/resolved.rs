//! The values that no parser makes. `prebake-formats` puts them into the tree, in place of a
//! converter or where a mount says.

use std::fmt;
use std::path::PathBuf;

use crate::{Diagnostic, narrow};

/// A path as the running program sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssetPath {
    /// `/pkg/NAME/...`, or for a file in no package, its path from the root of the Cargo package.
    pub path: String,
    /// What follows the `#`.
    pub label: Option<String>,
}

impl fmt::Display for AssetPath {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.label {
            Some(label) => write!(out, "{}#{label}", self.path),
            None => out.write_str(&self.path),
        }
    }
}

/// A resolved `$path`.
#[derive(Debug)]
pub struct Resolved {
    /// The path as the program sees it.
    pub asset: AssetPath,
    /// Why it leads nowhere, if how much that matters depends on the type that it fills.
    pub fault: Option<Diagnostic>,
}

/// A file whose content is baked in.
#[derive(Debug)]
pub struct Embed {
    /// Where it is.
    pub file: PathBuf,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl Embed {
    /// Its content, if that can fill a string.
    pub fn text(&self) -> Option<&str> {
        str::from_utf8(&self.bytes).ok()
    }
}

/// How many places a parent comes before its child.
///
/// Being relative, it stays true when its prefab is nested in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntityOffset(pub usize);

/// How many places an entity comes after the one whose field names it. That may be negative, or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntityLink(pub i32);

impl EntityLink {
    /// Stands for a later entity until the whole file has been read.
    pub const PENDING: Self = Self(i32::MAX);

    /// The link from the entity at one position to that at another.
    pub fn new(from: usize, to: usize) -> Self {
        Self(narrow(to).wrapping_sub(narrow(from)).cast_signed())
    }

    /// Whether the entity has no id yet when its field is read, unless all are given out first.
    pub fn is_ahead(self) -> bool {
        self.0 >= 0
    }
}
