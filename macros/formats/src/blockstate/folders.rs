//! The files of a stack of resource packs, by resource location.
//!
//! Folders are listed, never probed, so a name's letter case counts on every system.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::Location;
use crate::Loader;
use crate::loader::disk;

/// The files of one kind, such as the models.
#[derive(Default)]
pub(super) struct Files {
    /// Each location's files, from the lowest pack up.
    pub paths: BTreeMap<Location, Vec<PathBuf>>,
    /// The namespaces that have this kind's folder.
    pub namespaces: BTreeSet<String>,
}

impl Files {
    /// Lists `assets/*/KIND/**/*EXTENSION` in each pack.
    pub fn list(loader: &mut Loader, packs: &[PathBuf], kind: &str, extension: &str) -> Self {
        let mut files = Self::default();
        for (namespace, path) in packs
            .iter()
            .flat_map(|pack| entries(loader, &pack.join("assets")))
            .map(|entry| (entry.name, entry.path))
            .collect::<Vec<_>>()
        {
            let Some(top) = entries(loader, &path).into_iter().find(|entry| entry.is_folder && entry.name == kind)
            else {
                continue;
            };
            let mut pending = vec![(String::new(), top.path)];
            let mut visited = BTreeSet::new();
            while let Some((prefix, folder)) = pending.pop() {
                // Symbolic links may form a loop.
                if !visited.insert(disk::real(&folder)) {
                    continue;
                }
                for Entry { name, path, is_folder } in entries(loader, &folder) {
                    if is_folder {
                        pending.push((format!("{prefix}{name}/"), path));
                    } else if let Some(stem) = name.strip_suffix(extension) {
                        let location =
                            Location { namespace: namespace.as_str().into(), path: format!("{prefix}{stem}").into() };
                        files.paths.entry(location).or_default().push(path);
                    }
                }
            }
            files.namespaces.insert(namespace);
        }
        files
    }
}

struct Entry {
    name: String,
    path: PathBuf,
    is_folder: bool,
}

/// A folder's entries by name, without hidden ones. A symbolic link that leads too far is reported.
fn entries(loader: &mut Loader, folder: &Path) -> Vec<Entry> {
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

/// The pack that holds a blockstate file, and its block's name, if the file is where the game looks.
pub(super) fn place_of(file: &Path) -> Option<(PathBuf, Location)> {
    file.ancestors().skip(1).filter(|folder| folder.ends_with("blockstates")).find_map(|folder| {
        let namespace = folder.parent()?;
        let assets = namespace.parent().filter(|assets| assets.ends_with("assets"))?;
        let path = disk::relative(folder, &file.with_extension(""));
        Some((
            assets.parent()?.to_owned(),
            Location { namespace: namespace.file_name()?.to_string_lossy().into(), path: path.into() },
        ))
    })
}
