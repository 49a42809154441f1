//! What is in a folder, in the same order on every system.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Loader, disk};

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
                loader.diagnostics.push(disk::unreadable(&loader.site.show(folder), &error));
            }
            return entries;
        }
    };
    for entry in listing.flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        let Some(kind) = entry.file_type().ok().filter(|_| !name.starts_with('.')) else { continue };
        if kind.is_symlink()
            && let Err(mut error) = loader.check_real_place(&path)
        {
            error.message = format!("`{}`: {}", loader.site.show(&path), error.message);
            loader.diagnostics.push(error);
            continue;
        }
        entries.push(Entry { is_folder: kind.is_dir() || (kind.is_symlink() && path.is_dir()), name, path });
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    entries
}

/// The files in and below a folder. Each is named by its path from there.
pub(crate) fn files(loader: &mut Loader, top: PathBuf) -> Vec<Entry> {
    let (mut files, mut pending, mut visited) = (Vec::new(), vec![(String::new(), top)], BTreeSet::new());
    while let Some((prefix, folder)) = pending.pop() {
        // Symbolic links may form a loop.
        if !visited.insert(disk::real(&folder)) {
            continue;
        }
        for entry in entries(loader, &folder) {
            let name = format!("{prefix}{}", entry.name);
            if entry.is_folder {
                pending.push((name + "/", entry.path));
            } else {
                files.push(Entry { name, ..entry });
            }
        }
    }
    files
}
