//! Checking that a file or a folder is there, and saying what may be meant if it is not.
//!
//! Letter case counts on every system. Otherwise an asset would build on Windows and macOS, and
//! then fail on Linux.

use std::path::Path;

use prebake_check::suggest::closest;
use prebake_syntax::{Diagnostic, Lint};

use super::Loader;
use super::text::unreadable;
use crate::files::Metadata;

/// What a path must name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PathKind {
    File,
    Folder,
    Either,
}

impl Loader {
    /// Checks that `path` is of this kind, and spelt from `base` on in the letter case that it is
    /// stored in. The error has no place yet.
    pub(super) fn look_up(
        &self,
        base: &Path,
        path: &Path,
        kind: PathKind,
    ) -> Result<(), Diagnostic> {
        // A path with `..` leaves its base, and is then checked from the folder that the two share.
        let base = base
            .ancestors()
            .find(|ancestor| path.starts_with(ancestor))
            .unwrap_or(Path::new(""));
        let written = path.strip_prefix(base).unwrap_or(path);
        // Listing a large folder is slow, and needless where the system tells letter cases apart.
        if kind != PathKind::Folder
            && self.files.is_file(path)
            && !self.files.exists(&base.join(flip_case(written)))
        {
            return Ok(());
        }

        let mut folder = base.to_owned();
        for part in written {
            let part = part.to_string_lossy();
            let names = self.names_in(&folder);
            if !names.iter().any(|name| *name == part) {
                if let Some(actual) = names
                    .iter()
                    .find(|name| name.to_lowercase() == part.to_lowercase())
                {
                    let message =
                        format!("the letter case of `{part}` differs from the name on disk");
                    return Err(Diagnostic::unplaced(message).help(format!("write `{actual}`")));
                }
                return Err(self
                    .missing(path, kind)
                    .help(self.missing_help(&folder, &part, &names)));
            }
            folder.push(&*part);
        }

        let metadata = self
            .files
            .metadata(path)
            .map_err(|error| unreadable(&self.site.show(path), &error))?;
        let help = match (kind, metadata) {
            (PathKind::Folder | PathKind::Either, Metadata::Folder)
            | (PathKind::File | PathKind::Either, Metadata::File { .. }) => {
                return Ok(());
            }
            (PathKind::Folder, _) => "that is a file: name a folder",
            (PathKind::File, Metadata::Folder) => "that is a folder: name a file in it",
            (_, Metadata::Other) => "that is not a regular file",
        };
        Err(self.missing(path, kind).help(help))
    }

    fn missing(&self, path: &Path, kind: PathKind) -> Diagnostic {
        let what = match kind {
            PathKind::Either if path.extension().is_none() => "file or folder",
            PathKind::File | PathKind::Either => "file",
            PathKind::Folder => "folder",
        };
        Diagnostic::unplaced(format!("there is no {what} `{}`", self.site.show(path)))
            .lint(Lint::MissingFile)
    }

    /// The help for a `part` that is none of the `names` in `folder`.
    fn missing_help(&self, folder: &Path, part: &str, names: &[String]) -> String {
        match closest(part, names.iter().map(String::as_str)) {
            Some(meant) => format!("did you mean `{meant}`, not `{part}`?"),
            None if folder == self.site.package => {
                format!("there is no `{part}` in the package's root")
            }
            None if folder == self.site.working_dir => {
                format!("there is no `{part}` in the workspace's root")
            }
            None if self.files.is_file(folder) => {
                format!("`{}` is a file, not a folder", self.site.show(folder))
            }
            None => format!("`{}` has no `{part}`", self.site.show(folder)),
        }
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let entries = self.files.read_dir(folder).unwrap_or_default();
        entries
            .iter()
            .map(|entry| entry.name.to_string_lossy().into_owned())
            .collect()
    }
}

/// `Art/sky` as `aRT/SKY`. If that exists as well, the system may be ignoring letter case.
fn flip_case(path: &Path) -> String {
    let flip = |char: char| {
        if char.is_lowercase() {
            char.to_uppercase().next()
        } else {
            char.to_lowercase().next()
        }
    };
    path.to_string_lossy().chars().filter_map(flip).collect()
}
