//! Paths that were checked at compile time.
//!
//! The macro resolves each path and splits off its label, so nothing here touches a file.

use core::fmt;

use prebake_check::schema::Ty;

use crate::FromAsset;
use crate::tape::Tape;

/// The path of a file that existed when the program was compiled.
///
/// An asset writes it relative to itself, from the top of its package or as `/pkg/NAME/...`, with
/// or without `$path`, and may end it in a `#label`. `Display` gives the whole path back.
///
/// | written in `assets/props/lamp.prefab` | `[packages]` | [`package`](Self::package) | [`path`](Self::path) |
/// |---|---|---|---|
/// | `./lamp.png` | `game = "assets"` | `Some("game")` | `props/lamp.png` |
/// | `./lamp.png` | none | `None` | `assets/props/lamp.png` |
/// | `/art/sky.png` | `game = "assets"` | `Some("game")` | `art/sky.png` |
/// | `/pkg/ui/icon.png` | `ui = "ui"`, or none | `Some("ui")` | `icon.png` |
///
/// With the feature `serde`, it is saved as the text that `Display` gives, but with any `#` in the
/// file's name doubled. Loading does not look for the file. It keeps one copy of each distinct path
/// and label until the program ends, so loading a save again takes no more memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AssetPath {
    /// Either `/pkg/NAME/...`, or relative to the root of the Cargo package.
    file: &'static str,
    label: Option<&'static str>,
}

impl AssetPath {
    /// A whole file.
    pub(crate) fn of_file(file: &'static str) -> Self {
        Self { file, label: None }
    }

    /// The whole path, without the label.
    pub(crate) fn file(self) -> &'static str {
        self.file
    }

    /// The package that holds the file, if one does.
    #[must_use]
    pub fn package(self) -> Option<&'static str> {
        self.in_package().map(|(package, _)| package)
    }

    /// The file's path from its package's folder, or else from the root of the Cargo package.
    #[must_use]
    pub fn path(self) -> &'static str {
        self.in_package().map_or(self.file, |(_, path)| path)
    }

    /// What follows the `#`.
    #[must_use]
    pub fn label(self) -> Option<&'static str> {
        self.label
    }

    /// The package and the path within it, if the file is in one.
    fn in_package(self) -> Option<(&'static str, &'static str)> {
        self.file.strip_prefix("/pkg/")?.split_once('/')
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.file)?;
        match self.label {
            Some(label) => write!(out, "#{label}"),
            None => Ok(()),
        }
    }
}

impl FromAsset for AssetPath {
    const TY: Ty = Ty::Path;

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> Self {
        Self {
            file: tape.text(),
            label: Option::read(tape),
        }
    }
}

/// One text, so that a path can be the key of a map in any format. A `#` in the file's name is
/// doubled, and a label has none at its start, so the first single `#` is the label's.
#[cfg(feature = "serde")]
mod saved {
    use alloc::string::String;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::AssetPath;
    use crate::saving::intern;

    impl Serialize for AssetPath {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            let mut text = self.file.replace('#', "##");
            if let Some(label) = self.label {
                text.extend(["#", label]);
            }
            out.serialize_str(&text)
        }
    }

    impl<'de> Deserialize<'de> for AssetPath {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            let text = String::deserialize(input)?;
            let (file, label) = split_label(&text);
            Ok(Self {
                file: intern(file.replace("##", "#")),
                label: label.map(intern),
            })
        }
    }

    /// Splits a saved path at its first `#` that is not one of a pair.
    fn split_label(text: &str) -> (&str, Option<&str>) {
        let mut rest = text;
        while let Some((_, after)) = rest.split_once('#') {
            match after.strip_prefix('#') {
                Some(more) => rest = more,
                None => return (&text[..text.len() - after.len() - 1], Some(after)),
            }
        }
        (text, None)
    }
}
