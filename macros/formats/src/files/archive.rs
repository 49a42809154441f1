//! A `.zip` file as a folder, so that `pack.zip/assets/..` is a path like any other.
//!
//! Nothing is written to disk, and an entry is unpacked only when it is opened. An entry whose name
//! would lead out of the archive is in none of its folders, and a symbolic link is a plain file.

use std::collections::HashMap;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use prebake_syntax::limits;
use zip::{ZipArchive, ZipReadOptions};

use super::{DirEntry, EntryKind, Files, Metadata, ReadSeek};
use crate::paths;

/// An entry that lies below more folders than this is left out.
const MAX_DEPTH: usize = 64;

/// Other files, among which one archive has become a folder.
#[derive(Debug)]
pub struct Archive {
    outside: Arc<dyn Files>,
    path: PathBuf,
    ignores_checksums: bool,
    zip: Mutex<ZipArchive<Cursor<Vec<u8>>>>,
    /// By their paths from the top, which itself has the empty one.
    nodes: HashMap<String, Node>,
}

#[derive(Debug)]
enum Node {
    /// An entry, and the size that it claims to unpack to.
    File {
        index: usize,
        len: u64,
    },
    Folder(Vec<DirEntry>),
}

impl Archive {
    /// Reads the list of entries of the archive at `path`. The game ignores the checksums of entries.
    ///
    /// # Errors
    /// If it is no archive, or it or its content is too large.
    pub fn open(outside: Arc<dyn Files>, path: &Path, ignores_checksums: bool) -> io::Result<Self> {
        if let Metadata::File { len } = outside.metadata(path)? {
            check_size("it is", len, limits::ARCHIVE_BYTES)?;
        }
        let zip = ZipArchive::new(Cursor::new(outside.read(path)?))?;
        let mut nodes = HashMap::from([(String::new(), Node::Folder(Vec::new()))]);
        let mut total = 0;
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            // Packs have only ASCII names, so how others are encoded does not matter.
            let name = String::from_utf8_lossy(entry.name_raw());
            let len = entry.size();
            if !entry.is_dir() {
                insert(&mut nodes, &name, Node::File { index, len });
            }
            // A larger one is never unpacked.
            if len <= limits::FILE_BYTES {
                total += len;
            }
        }
        check_size("it unpacks to", total, limits::ARCHIVE_BYTES)?;
        Ok(Self {
            outside,
            path: path.to_owned(),
            ignores_checksums,
            zip: Mutex::new(zip),
            nodes,
        })
    }

    /// What is at a path, or `None` if that is outside the archive.
    fn node(&self, path: &Path) -> Option<io::Result<&Node>> {
        let inside = paths::with_slashes(path.strip_prefix(&self.path).ok()?);
        let node = self.nodes.get(&inside);
        Some(node.ok_or_else(|| ErrorKind::NotFound.into()))
    }

    fn unpack(&self, index: usize, len: u64) -> io::Result<Vec<u8>> {
        check_size("it unpacks to", len, limits::FILE_BYTES)?;
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::new();
        let options = ZipReadOptions::new().ignore_crc32(self.ignores_checksums);
        zip.by_index_with_options(index, options)?
            .take(len + 1)
            .read_to_end(&mut bytes)?;
        if bytes.len() as u64 > len {
            return Err(io::Error::other("it unpacks to more than its archive says"));
        }
        Ok(bytes)
    }
}

fn check_size(subject: &str, bytes: u64, limit: u64) -> io::Result<()> {
    if bytes <= limit {
        return Ok(());
    }
    let message = format!("{subject} more than the limit of {} MiB", limit >> 20);
    Err(io::Error::other(message))
}

/// Adds a file, and the folders above it, which an archive need not list. Some programs on Windows
/// write names with backslashes.
fn insert(nodes: &mut HashMap<String, Node>, name: &str, file: Node) {
    let parts = name.split(['/', '\\']);
    let parts: Vec<&str> = parts.filter(|part| !matches!(*part, "" | ".")).collect();
    // On Windows, a name such as `c:` would start a path of its own.
    if parts.len() > MAX_DEPTH || parts.iter().any(|part| *part == ".." || part.contains(':')) {
        return;
    }
    let mut node = file;
    let mut path = parts.join("/");
    while !nodes.contains_key(&path) {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        let entry = DirEntry {
            name: name.into(),
            kind: match node {
                Node::File { .. } => EntryKind::File,
                Node::Folder(_) => EntryKind::Folder,
            },
        };
        let folder = folder.to_owned();
        nodes.insert(path, node);
        if let Some(Node::Folder(entries)) = nodes.get_mut(&folder) {
            return entries.push(entry);
        }
        node = Node::Folder(vec![entry]);
        path = folder;
    }
}

impl Files for Archive {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        match self.node(path).transpose()? {
            Some(&Node::File { len, .. }) => Ok(Metadata::File { len }),
            Some(Node::Folder(_)) => Ok(Metadata::Folder),
            None => self.outside.metadata(path),
        }
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek + '_>> {
        match self.node(path).transpose()? {
            Some(&Node::File { index, len }) => Ok(Box::new(Cursor::new(self.unpack(index, len)?))),
            Some(Node::Folder(_)) => Err(ErrorKind::IsADirectory.into()),
            None => self.outside.open(path),
        }
    }

    fn read_dir(&self, folder: &Path) -> io::Result<Vec<DirEntry>> {
        match self.node(folder).transpose()? {
            Some(Node::File { .. }) => Err(ErrorKind::NotADirectory.into()),
            Some(Node::Folder(entries)) => Ok(entries.clone()),
            None => self.outside.read_dir(folder),
        }
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        let Ok(inside) = path.strip_prefix(&self.path) else {
            return self.outside.canonicalize(path);
        };
        self.metadata(path)?;
        Ok(self.outside.canonicalize(&self.path)?.join(inside))
    }
}
