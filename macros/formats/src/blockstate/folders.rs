//! The files of a stack of resource packs, by resource location.
//!
//! Folders are listed, never probed, so a name's letter case counts on every system.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Location;
use crate::loader::listing::{self, Entry, entries};
use crate::{Loader, paths};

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
        let namespaces: Vec<Entry> = packs
            .iter()
            .flat_map(|pack| entries(loader, &pack.join("assets")))
            .collect();
        for namespace in namespaces {
            let Some(top) = entries(loader, &namespace.path)
                .into_iter()
                .find(|entry| entry.is_folder && entry.name == kind)
            else {
                continue;
            };
            for Entry { name, path, .. } in listing::files(loader, top.path) {
                if let Some(stem) = name.strip_suffix(extension) {
                    let location = Location {
                        namespace: namespace.name.as_str().into(),
                        path: stem.into(),
                    };
                    files.paths.entry(location).or_default().push(path);
                }
            }
            files.namespaces.insert(namespace.name);
        }
        files
    }
}

/// The pack that holds a blockstate file, and its block's name, if the file is where the game
/// looks.
pub(super) fn place_of(file: &Path) -> Option<(PathBuf, Location)> {
    file.ancestors()
        .skip(1)
        .filter(|folder| folder.ends_with("blockstates"))
        .find_map(|folder| {
            let namespace = folder.parent()?;
            let assets = namespace
                .parent()
                .filter(|assets| assets.ends_with("assets"))?;
            let path = paths::relative(folder, &file.with_extension(""));
            let name = Location {
                namespace: namespace.file_name()?.to_string_lossy().into(),
                path: path.into(),
            };
            Some((assets.parent()?.to_owned(), name))
        })
}
