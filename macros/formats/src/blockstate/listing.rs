//! The files of a stack of resource packs, by resource location.
//!
//! Folders are listed, never probed, so a name's letter case counts on every system.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Location;
use super::context::Context;
use crate::loader::listing::{self, Entry, entries};
use crate::{Loader, paths};

/// A file of some pack.
#[derive(Clone)]
pub(super) struct PackFile {
    pub path: PathBuf,
    /// The position of that pack in the stack.
    pub pack: usize,
}

/// The files of one kind, such as the models.
#[derive(Default)]
pub(super) struct Listing {
    /// Each location's files, from the lowest pack up. A pack has one at most.
    pub files: BTreeMap<Location, Vec<PackFile>>,
    /// The namespaces that have this kind's folder, and the lowest pack in which each has it.
    pub namespaces: BTreeMap<Arc<str>, usize>,
}

impl Listing {
    /// Lists `assets/*/KIND/**/*EXTENSION` in each pack.
    pub fn new(context: &mut Context<'_>, kind: &str, extension: &str) -> Self {
        let mut listing = Self::default();
        for (pack, layer) in context.packs.iter().enumerate() {
            for root in &layer.roots {
                for namespace in entries(context.loader, &root.join("assets")) {
                    listing.add(context.loader, pack, &namespace, kind, extension);
                }
            }
        }
        listing
    }

    fn add(
        &mut self,
        loader: &mut Loader,
        pack: usize,
        namespace: &Entry,
        kind: &str,
        extension: &str,
    ) {
        let mut folders = entries(loader, &namespace.path).into_iter();
        let Some(top) = folders.find(|entry| entry.is_folder && entry.name == kind) else {
            return;
        };
        let namespace: Arc<str> = namespace.name.as_str().into();
        for Entry { name, path, .. } in listing::files(loader, top.path) {
            if let Some(stem) = name.strip_suffix(extension) {
                let location = Location {
                    namespace: namespace.clone(),
                    path: stem.into(),
                };
                let files = self.files.entry(location).or_default();
                // An overlay's file replaces that of its own pack.
                files.pop_if(|lower| lower.pack == pack);
                files.push(PackFile { path, pack });
            }
        }
        self.namespaces.entry(namespace).or_insert(pack);
    }

    /// The file of the highest pack that has one.
    pub fn top(&self, location: &Location) -> Option<&PackFile> {
        self.files.get(location)?.last()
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
