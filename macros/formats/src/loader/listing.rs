//! What is in a folder, in the same order on every system.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use prebake_syntax::{Diagnostic, limits};

use super::Loader;
use super::text::unreadable;
use crate::files::EntryKind;

/// A file or a folder that a listing has found.
pub(crate) struct Entry {
    /// Its path from the folder that was listed, with `/` between the parts.
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

/// A folder's entries by name, without hidden ones. A symbolic link that leads too far is reported.
pub(crate) fn entries(loader: &mut Loader, folder: &Path) -> Vec<Entry> {
    let listing = loader.files.read_dir(folder).unwrap_or_else(|error| {
        // Callers look for folders that need not be there.
        if loader.files.is_folder(folder) {
            loader
                .diagnostics
                .push(unreadable(&loader.site.show(folder), &error));
        }
        Vec::new()
    });

    let mut entries = Vec::new();
    for entry in listing {
        let name = entry.name.to_string_lossy().into_owned();
        let path = folder.join(&entry.name);
        if name.starts_with('.') {
            continue;
        }
        if entry.kind == EntryKind::Link
            && let Err(mut error) = loader.check_real_place(&path)
        {
            error.message = format!("`{}`: {}", loader.site.show(&path), error.message);
            loader.diagnostics.push(error);
            continue;
        }
        let is_folder = match entry.kind {
            EntryKind::Folder => true,
            EntryKind::Link => loader.files.is_folder(&path),
            EntryKind::File => false,
        };
        entries.push(Entry {
            name,
            path,
            is_folder,
        });
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    entries
}

/// A folder that is still to be listed.
struct Pending {
    /// What the names of its entries start with.
    prefix: String,
    folder: PathBuf,
    /// The real paths of the folders that lead to it.
    ancestors: Vec<PathBuf>,
}

/// The files in and below a folder. Each is named by its path from there.
pub(crate) fn files(loader: &mut Loader, top: PathBuf) -> Vec<Entry> {
    let mut files = Vec::new();
    let mut pending = vec![Pending {
        prefix: String::new(),
        folder: top,
        ancestors: Vec::new(),
    }];
    let mut visits = BTreeMap::new();
    while let Some(Pending {
        prefix,
        folder,
        mut ancestors,
    }) = pending.pop()
    {
        // Symbolic links may form a loop, or multiply the ways to a folder.
        let real = loader.files.real_path(&folder);
        if ancestors.contains(&real) {
            continue;
        }
        let count = visits.entry(real.clone()).or_insert(0);
        *count += 1;
        if *count > limits::FOLDER_ALIASES {
            loader
                .diagnostics
                .push(too_many_ways(&loader.site.show(&real)));
            break;
        }

        ancestors.push(real);
        for entry in entries(loader, &folder) {
            let name = format!("{prefix}{}", entry.name);
            if entry.is_folder {
                pending.push(Pending {
                    prefix: name + "/",
                    folder: entry.path,
                    ancestors: ancestors.clone(),
                });
            } else {
                files.push(Entry { name, ..entry });
            }
        }
    }
    files
}

fn too_many_ways(folder: &str) -> Diagnostic {
    let limit = limits::FOLDER_ALIASES;
    Diagnostic::unplaced(format!(
        "symbolic links lead to `{folder}` in more than the limit of {limit} ways"
    ))
}
