//! Resource locations: the names of blocks, models and textures, such as `minecraft:block/stone`.
//!
//! A location is also a path inside a pack, so checking its spelling keeps it from leaving that
//! pack.

use std::fmt;
use std::sync::Arc;

use prebake_check::name::typo_distance;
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

    /// The candidate that this is most likely a mistake for: one with its name in another folder or
    /// namespace, or one beside it whose name is spelt nearly alike.
    ///
    /// Only the names are compared, as a long folder would make any two short ones seem alike.
    pub(crate) fn nearest<'a>(
        &self,
        candidates: impl Iterator<Item = &'a Self>,
    ) -> Option<&'a Self> {
        let (folder, name) = self.folder_and_name();
        let rank = |other: &Self| {
            let (other_folder, other_name) = other.folder_and_name();
            let shares_namespace = other.namespace == self.namespace;
            let shares_folder = other_folder == folder;
            if other_name != name {
                let is_beside = shares_namespace && shares_folder;
                return is_beside.then(|| Some((1, typo_distance(name, other_name)?)))?;
            }
            let distance = typo_distance(folder, other_folder).unwrap_or(usize::MAX);
            Some((
                if shares_namespace || shares_folder {
                    0
                } else {
                    2
                },
                distance,
            ))
        };
        let ranked = candidates.filter_map(|other| Some((rank(other)?, other)));
        ranked.min().map(|(_, other)| other)
    }

    fn folder_and_name(&self) -> (&str, &str) {
        self.path.rsplit_once('/').unwrap_or(("", &self.path))
    }

    /// Whether it has only characters that the game takes. It may still name no possible file.
    pub(crate) fn has_legal_characters(&self) -> bool {
        self.illegal_character().is_none()
    }

    fn illegal_character(&self) -> Option<char> {
        let is_plain = |char: char| matches!(char, 'a'..='z' | '0'..='9' | '_' | '.' | '-');
        let in_path = self.path.chars().filter(|&char| char != '/');
        self.namespace
            .chars()
            .chain(in_path)
            .find(|&char| !is_plain(char))
    }

    /// What to change, if the game would refuse this location or it would leave its folder.
    pub(crate) fn fault(&self) -> Option<String> {
        match self.illegal_character() {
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
