//! What is in a folder, in the same order on every system.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Loader, disk};
use crate::{Diagnostic, limits};

pub(crate) struct Entry {
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

/// A folder's entries by name, without hidden ones. A symbolic link that leads too far is reported.
pub(crate) fn entries(loader: &mut Loader, folder: &Path) -> Vec<Entry> {
    let mut entries = Vec::new();
    let listing = match fs::read_dir(folder) {
        Ok(listing) => listing,
        Err(error) => {
            if folder.is_dir() {
                loader
                    .diagnostics
                    .push(disk::unreadable(&loader.site.show(folder), &error));
            }
            return entries;
        }
    };
    for entry in listing.flatten() {
        let (name, path) = (
            entry.file_name().to_string_lossy().into_owned(),
            entry.path(),
        );
        let Some(kind) = entry.file_type().ok().filter(|_| !name.starts_with('.')) else {
            continue;
        };
        if kind.is_symlink()
            && let Err(mut error) = loader.check_real_place(&path)
        {
            error.message = format!("`{}`: {}", loader.site.show(&path), error.message);
            loader.diagnostics.push(error);
            continue;
        }
        entries.push(Entry {
            is_folder: kind.is_dir() || (kind.is_symlink() && path.is_dir()),
            name,
            path,
        });
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    entries
}

/// The files in and below a folder. Each is named by its path from there.
pub(crate) fn files(loader: &mut Loader, top: PathBuf) -> Vec<Entry> {
    let (mut files, mut pending) = (Vec::new(), vec![(String::new(), top, Vec::new())]);
    let mut visits = BTreeMap::new();
    while let Some((prefix, folder, mut way)) = pending.pop() {
        // Symbolic links may form a loop, or multiply the ways to a folder.
        let real = disk::real(&folder);
        if way.contains(&real) {
            continue;
        }
        let count = visits.entry(real.clone()).or_insert(0);
        *count += 1;
        if *count > limits::FOLDER_ALIASES {
            let (name, limit) = (loader.site.show(&real), limits::FOLDER_ALIASES);
            let message =
                format!("symbolic links lead to `{name}` in more than the limit of {limit} ways");
            loader.diagnostics.push(Diagnostic::unplaced(message));
            break;
        }
        way.push(real);
        for entry in entries(loader, &folder) {
            let name = format!("{prefix}{}", entry.name);
            if entry.is_folder {
                pending.push((name + "/", entry.path, way.clone()));
            } else {
                files.push(Entry { name, ..entry });
            }
        }
    }
    files
}
