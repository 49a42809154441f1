//! The real file system. This is the engine's only use of `std::fs`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{DirEntry, EntryKind, Files, Metadata, ReadSeek};

/// The files of the machine that the program runs on.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let metadata = fs::metadata(path)?;
        Ok(if metadata.is_file() {
            Metadata::File {
                len: metadata.len(),
            }
        } else if metadata.is_dir() {
            Metadata::Folder
        } else {
            Metadata::Other
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek + '_>> {
        Ok(Box::new(fs::File::open(path)?))
    }

    fn read_dir(&self, folder: &Path) -> io::Result<Vec<DirEntry>> {
        // An entry fails if it is removed while the folder is read, and is then rightly left out.
        let entries = fs::read_dir(folder)?.filter_map(|entry| dir_entry(&entry.ok()?).ok());
        Ok(entries.collect())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }
}

fn dir_entry(entry: &fs::DirEntry) -> io::Result<DirEntry> {
    let kind = match entry.file_type()? {
        kind if kind.is_symlink() => EntryKind::Link,
        kind if kind.is_dir() => EntryKind::Folder,
        _ => EntryKind::File,
    };
    Ok(DirEntry {
        name: entry.file_name(),
        kind,
    })
}
