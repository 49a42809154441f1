//! The disk, with a note of every path that a read has looked at.
//!
//! That is exactly what an asset depends on: its files, those that it nests or names, its
//! configuration, and the places where one of those might appear. Each is watched *before* it is read,
//! so no save can slip in between.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::SystemTime;
use std::{env, fs, io, mem};

use prebake_formats::files::{DirEntry, Disk, Files, Metadata, ReadSeek};

use crate::watch::Watcher;

/// What was at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stamp {
    Nothing,
    Folder,
    File {
        len: u64,
        modified: Option<SystemTime>,
    },
}

impl Stamp {
    /// Whether it is that of a file which has been saved since the build.
    pub fn is_newer_than_program(self) -> bool {
        static BUILT: LazyLock<Option<SystemTime>> = LazyLock::new(|| {
            env::current_exe()
                .and_then(fs::metadata)
                .and_then(|program| program.modified())
                .ok()
        });
        matches!(self, Self::File { modified, .. } if modified > *BUILT)
    }
}

/// What one read has looked at.
#[derive(Debug, Default)]
pub struct Trail {
    pub stamps: BTreeMap<PathBuf, Stamp>,
    /// The folders whose lists of files count.
    pub listed: BTreeSet<PathBuf>,
}

/// The [`Files`] of one read.
#[derive(Debug)]
pub struct Recorder {
    watcher: Arc<Watcher>,
    /// The package, and what the call names.
    roots: Vec<PathBuf>,
    trail: Mutex<Trail>,
}

impl Recorder {
    pub fn new(watcher: Arc<Watcher>, package: PathBuf, targets: &[PathBuf]) -> Self {
        Self {
            watcher,
            roots: [&[package], targets].concat(),
            trail: Mutex::default(),
        }
    }

    pub fn finish(&self) -> Trail {
        mem::take(&mut self.trail.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn note(&self, path: &Path) {
        let mut trail = self.trail.lock().unwrap_or_else(PoisonError::into_inner);
        let root = self.roots.iter().find(|root| path.starts_with(root));
        // The search for a configuration goes through folders that are none of the game's business.
        let is_search =
            || path.is_dir() || (!path.exists() && path.extension() == Some("toml".as_ref()));
        if trail.stamps.contains_key(path) || (root.is_none() && is_search()) {
            return;
        }
        // Up to the root, so that a folder on the way may be replaced or come back.
        let folders = || path.ancestors().skip(1);
        let count = match root {
            Some(root) => (path.iter().count() - root.iter().count()).max(1),
            None => 1 + folders().take_while(|folder| !folder.exists()).count(),
        };
        let is_package = root == self.roots.first() && root.is_some_and(|root| root == path);
        for folder in folders().take(if is_package { 0 } else { count }) {
            self.watcher.watch(folder);
        }
        // Through a symbolic link, the save happens elsewhere.
        let real = fs::canonicalize(path).ok().filter(|real| real != path);
        if let Some(folder) = real.as_deref().and_then(Path::parent) {
            self.watcher.watch(folder);
        }

        let stamp = match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => Stamp::Folder,
            Ok(metadata) => Stamp::File {
                len: metadata.len(),
                modified: metadata.modified().ok(),
            },
            Err(_) => Stamp::Nothing,
        };
        trail.stamps.extend(
            real.into_iter()
                .chain([path.to_owned()])
                .map(|path| (path, stamp)),
        );
    }
}

impl Files for Recorder {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.note(path);
        Disk.metadata(path)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek + '_>> {
        self.note(path);
        Disk.open(path)
    }

    /// The folders above what a call names are listed only to check its letter case.
    fn read_dir(&self, folder: &Path) -> io::Result<Vec<DirEntry>> {
        if self.roots[1..]
            .iter()
            .any(|target| folder.starts_with(target))
        {
            self.note(folder);
            self.watcher.watch(folder);
            let mut trail = self.trail.lock().unwrap_or_else(PoisonError::into_inner);
            trail.listed.insert(folder.to_owned());
        }
        Disk.read_dir(folder)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.canonicalize(path)
    }
}
