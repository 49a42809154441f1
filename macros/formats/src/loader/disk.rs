//! Paths and files, behaving alike on every system.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::Site;
use crate::suggest::closest;
use crate::{Diagnostic, Lint};

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// A file's extension in lower case, or nothing.
pub(crate) fn extension(file: &Path) -> String {
    file.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

pub(crate) fn is_model(file: &Path) -> bool {
    matches!(extension(file).as_str(), "glb" | "gltf")
}

/// Folds `.` and `..` without asking the disk.
pub(crate) fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = normal.pop(),
            _ => normal.push(component),
        }
    }
    normal
}

/// The path without symbolic links, if it exists.
pub(crate) fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

pub(super) fn with_slashes(relative: &Path) -> String {
    relative
        .iter()
        .map(|part| part.to_string_lossy())
        .collect::<Vec<_>>()
        .join("/")
}

/// The way from the folder `from` to `to`.
pub(crate) fn relative(from: &Path, to: &Path) -> String {
    let mut ups = String::new();
    for ancestor in from.ancestors() {
        if let Ok(down) = to.strip_prefix(ancestor) {
            return ups + &with_slashes(down);
        }
        ups.push_str("../");
    }
    to.display().to_string()
}

pub(crate) fn backslash(written: &str) -> Option<Diagnostic> {
    written.contains('\\').then(|| {
        let help = format!(
            "write `{}`, which works on every system",
            written.replace('\\', "/")
        );
        Diagnostic::unplaced("this path has a backslash").help(help)
    })
}

pub(crate) fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::unplaced(format!("cannot read `{name}`: {error}"))
}

/// What a path must name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Folder,
}

/// Checks that `path` is of this kind, and spelt from `base` on in the letter case that it has on disk.
pub(super) fn find(base: &Path, path: &Path, kind: Kind, site: &Site) -> Result<(), Diagnostic> {
    let base = base
        .ancestors()
        .find(|ancestor| path.starts_with(ancestor))
        .unwrap_or(Path::new(""));
    let written = path.strip_prefix(base).unwrap_or(path);
    // Listing a large folder is slow, and needless where the system tells letter cases apart.
    if kind == Kind::File && path.is_file() && !base.join(flip_case(written)).exists() {
        return Ok(());
    }

    let (name, what) = (
        site.show(path),
        if kind == Kind::File { "file" } else { "folder" },
    );
    let missing = |help: String| {
        Diagnostic::unplaced(format!("there is no {what} `{name}`"))
            .help(help)
            .lint(Lint::MissingFile)
    };
    let mut folder = base.to_owned();
    for part in written {
        let (part, entries) = (part.to_string_lossy(), list(&folder));
        if !entries.iter().any(|entry| *entry == part) {
            if let Some(actual) = entries
                .iter()
                .find(|entry| entry.to_lowercase() == part.to_lowercase())
            {
                let error = Diagnostic::unplaced(format!(
                    "the letter case of `{part}` differs from the name on disk"
                ));
                return Err(error.help(format!("write `{actual}`")));
            }
            return Err(missing(
                match closest(&part, entries.iter().map(String::as_str)) {
                    Some(meant) => format!("did you mean `{meant}`, not `{part}`?"),
                    None if folder == site.package => {
                        format!("there is no `{part}` in the package's root")
                    }
                    None if folder == site.working_dir => {
                        format!("there is no `{part}` in the workspace's root")
                    }
                    None => format!("`{}` has no `{part}`", site.show(&folder)),
                },
            ));
        }
        folder.push(&*part);
    }
    match fs::metadata(path) {
        Ok(metadata) if kind == Kind::Folder && metadata.is_dir() => Ok(()),
        Ok(_) if kind == Kind::Folder => Err(missing("that is a file: name a folder".to_owned())),
        Ok(metadata) if metadata.is_file() => Ok(()),
        Ok(metadata) if metadata.is_dir() => {
            Err(missing("that is a folder: name a file in it".to_owned()))
        }
        Ok(_) => Err(missing("that is not a regular file".to_owned())),
        Err(error) => Err(unreadable(&name, &error)),
    }
}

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

fn list(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect()
}
