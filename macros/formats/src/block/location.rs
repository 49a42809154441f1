//! Resource locations: the names of blocks, models and textures, such as `minecraft:block/stone`.
//!
//! A location is also a path inside a pack, so checking its spelling keeps it from leaving that
//! pack.

use std::fmt;
use std::sync::Arc;

use prebake_syntax::{Diagnostic, SpannedStr};

/// The namespace of a location that names none.
pub(crate) const GAME: &str = "minecraft";

/// `namespace:path`. Locations sort by namespace, then by path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The part before the colon.
    pub namespace: Arc<str>,
    /// The part after it.
    pub path: Arc<str>,
}

impl Location {
    /// Splits a location without checking it.
    pub(crate) fn split(text: &str) -> Self {
        let (namespace, path) = text.split_once(':').unwrap_or(("", text));
        let namespace = if namespace.is_empty() {
            GAME
        } else {
            namespace
        };
        Self {
            namespace: namespace.into(),
            path: path.into(),
        }
    }

    /// Splits a location as a file writes it, and checks it.
    pub(crate) fn parse(written: &SpannedStr) -> Result<Self, Diagnostic> {
        let location = Self::split(&written.text);
        let Some(help) = location.fault() else {
            return Ok(location);
        };
        let message = format!("`{}` is not a resource location", written.text);
        Err(Diagnostic::new(written.span, message).help(help))
    }

    /// What to change, if the game would refuse this location or it would leave its folder.
    pub(crate) fn fault(&self) -> Option<String> {
        let is_plain = |char: char| matches!(char, 'a'..='z' | '0'..='9' | '_' | '.' | '-');
        let mut chars = self
            .namespace
            .chars()
            .chain(self.path.chars().filter(|&char| char != '/'));
        match chars.find(|&char| !is_plain(char)) {
            Some('A'..='Z') => Some("write it in lower case".to_owned()),
            // JSON has read a lone backslash as an escape: `block\torch` holds a tab.
            Some('\\' | '\u{8}' | '\u{c}' | '\n' | '\r' | '\t') => {
                Some("write `/` for a backslash".to_owned())
            }
            Some(char) => Some(format!(
                "{char:?} is not allowed; write `namespace:path` in a-z, 0-9, `_`, `.` and `-`"
            )),
            None if self
                .path
                .split('/')
                .any(|part| matches!(part, "" | "." | "..")) =>
            {
                Some("no part of its path may be empty, `.` or `..`".to_owned())
            }
            None => None,
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.namespace, self.path)
    }
}

/// A location, and the text in a file that names it.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub location: Location,
    /// As it is spelt there, which may be without its namespace.
    pub written: SpannedStr,
}

impl Mention {
    pub fn parse(written: SpannedStr) -> Result<Self, Diagnostic> {
        Ok(Self {
            location: Location::parse(&written)?,
            written,
        })
    }
}
