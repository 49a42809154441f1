//! The disk under an editor's buffers, with a note of every path that a reader looks at.

use std::collections::{HashMap, HashSet};
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use prebake_formats::files::{DirEntry, Disk, EntryKind, Files, Metadata, ReadSeek};

/// The text of each open file, by its [`real_path`].
pub type Buffers = HashMap<PathBuf, Arc<str>>;

/// The one path of a file, however an editor or an asset reaches it. It need not be saved yet.
pub fn real_path(path: &Path) -> PathBuf {
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let real = path.canonicalize().ok().or_else(in_real_folder);
    real.unwrap_or_else(|| path.to_owned())
}

/// What a reading depends on.
#[derive(Debug, Default)]
pub struct Trail {
    /// The paths that it has opened or asked about, whether or not anything is there.
    pub paths: HashSet<PathBuf>,
    /// The folders that it has listed.
    pub listed: HashSet<PathBuf>,
}

/// The [`Files`] of one reading.
#[derive(Debug)]
pub struct Overlay {
    buffers: Buffers,
    /// The buffers that have no file yet.
    unsaved: Vec<PathBuf>,
    trail: Mutex<Trail>,
}

impl Overlay {
    pub fn new(buffers: Buffers, unsaved: Vec<PathBuf>) -> Self {
        Self {
            buffers,
            unsaved,
            trail: Mutex::default(),
        }
    }

    pub fn trail(&self) -> MutexGuard<'_, Trail> {
        self.trail.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Overlay {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.trail().paths.insert(path.to_owned());
        Disk.metadata(path).or_else(|error| {
            let is_it = |unsaved: &&PathBuf| {
                unsaved.file_name() == path.file_name() && **unsaved == real_path(path)
            };
            let unsaved = self.unsaved.iter().find(is_it).ok_or(error)?;
            let len = self.buffers.get(unsaved).map_or(0, |text| text.len());
            Ok(Metadata::File { len: len as u64 })
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek + '_>> {
        let real = real_path(path);
        let buffer = self.buffers.get(&real);
        self.trail().paths.extend([path.to_owned(), real]);
        match buffer {
            Some(text) => Ok(Box::new(Cursor::new(text.as_bytes()))),
            None => Disk.open(path),
        }
    }

    fn read_dir(&self, folder: &Path) -> io::Result<Vec<DirEntry>> {
        let real = real_path(folder);
        let mut entries = Disk.read_dir(folder)?;
        let unsaved = self
            .unsaved
            .iter()
            .filter(|file| file.parent() == Some(&real));
        entries.extend(unsaved.filter_map(|file| {
            Some(DirEntry {
                name: file.file_name()?.to_owned(),
                kind: EntryKind::File,
            })
        }));
        self.trail().listed.extend([folder.to_owned(), real]);
        Ok(entries)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.canonicalize(path)
    }
}
