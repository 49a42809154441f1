//! The one way in which the engine reaches files.
//!
//! [`Files`] answers only what a file system would. The rules on top of that, about letter case,
//! symbolic links and the folders that an asset may reach, are the [`Loader`](crate::Loader)'s, so
//! they hold for every implementation.

#[cfg(feature = "zip")]
mod archive;
mod disk;
mod memory;

use std::ffi::OsString;
use std::fmt::Debug;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

#[cfg(feature = "zip")]
pub use archive::Archive;
pub use disk::Disk;
pub use memory::Memory;

/// A tree of files. Paths are absolute, and each method follows the symbolic links on its path.
#[expect(
    clippy::missing_errors_doc,
    reason = "each fails as its namesake in `std::fs` does"
)]
pub trait Files: Debug + Send + Sync {
    /// What is at `path`.
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    /// Opens a file. A model may be huge and only its start is needed, so this gives no bytes yet.
    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek + '_>>;

    /// What is in a folder, in any order, with each name in the letter case that it is stored in.
    fn read_dir(&self, folder: &Path) -> io::Result<Vec<DirEntry>>;

    /// The path of the same file or folder without any symbolic link.
    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf>;

    /// The whole of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Whether anything is at `path`.
    fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_ok()
    }

    /// Whether a regular file is at `path`.
    fn is_file(&self, path: &Path) -> bool {
        matches!(self.metadata(path), Ok(Metadata::File { .. }))
    }

    /// Whether a folder is at `path`.
    fn is_folder(&self, path: &Path) -> bool {
        matches!(self.metadata(path), Ok(Metadata::Folder))
    }

    /// Whether each part of `path` below `base` is stored in just that letter case. Some systems find
    /// it in any.
    fn is_spelt_as_stored(&self, base: &Path, path: &Path) -> bool {
        let mut parts = path.ancestors().take_while(|part| !base.starts_with(part));
        parts.all(|part| {
            let siblings = part.parent().and_then(|folder| self.read_dir(folder).ok());
            siblings.is_none_or(|all| {
                all.iter()
                    .any(|entry| Some(&*entry.name) == part.file_name())
            })
        })
    }

    /// The path without symbolic links if it exists, or else as it is.
    fn real_path(&self, path: &Path) -> PathBuf {
        self.canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metadata {
    /// A regular file.
    File {
        /// Its size in bytes.
        len: u64,
    },
    /// A folder.
    Folder,
    /// A device, a pipe or a socket. Reading one might never end.
    Other,
}

/// One item of a folder.
#[derive(Clone, Debug)]
pub struct DirEntry {
    /// Its name.
    pub name: OsString,
    /// What it is itself, before any link is followed.
    pub kind: EntryKind,
}

/// What a [`DirEntry`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// A folder.
    Folder,
    /// A symbolic link.
    Link,
    /// Anything else.
    File,
}

/// An open file.
pub trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}
