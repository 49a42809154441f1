//! The values that no parser makes. `prebake-formats` puts them into the tree, in place of a
//! converter or where a mount says.

use std::fmt;
use std::path::PathBuf;

use crate::Diagnostic;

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

/// How many places an entity comes before the one that refers to it.
///
/// Being relative, it stays true when its prefab is nested in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntityOffset(pub usize);
