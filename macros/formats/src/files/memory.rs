//! Files that exist only in memory.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::{DirEntry, EntryKind, Files, Metadata, ReadSeek};
use crate::paths;

/// How many symbolic links one path may go through, as on Linux. More are taken for a loop.
const MAX_LINKS: usize = 40;

/// A set of files and symbolic links. The folders above them exist by themselves.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// By paths that go through no link. All that is below a folder sorts right after it.
    nodes: BTreeMap<PathBuf, Node>,
}

#[derive(Clone, Debug)]
enum Node {
    File(Vec<u8>),
    Folder,
    Link(PathBuf),
}

impl Memory {
    /// Adds a file at an absolute path, or replaces what is there.
    pub fn write(&mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) {
        self.insert(path.as_ref(), Node::File(content.into()));
    }

    /// Adds a symbolic link. A relative `target` starts at the link's folder.
    pub fn link(&mut self, path: impl AsRef<Path>, target: impl Into<PathBuf>) {
        self.insert(path.as_ref(), Node::Link(target.into()));
    }

    fn insert(&mut self, path: &Path, node: Node) {
        let path = paths::normalize(path);
        for folder in path.ancestors().skip(1) {
            self.nodes.entry(folder.to_owned()).or_insert(Node::Folder);
        }
        self.nodes.insert(path, node);
    }

    /// Moves `real` along `path`, a step at a time, and counts the links on the way.
    fn walk(&self, real: &mut PathBuf, path: &Path, links: &mut usize) -> io::Result<()> {
        for step in path.components() {
            match step {
                Component::CurDir => {}
                Component::ParentDir => _ = real.pop(),
                Component::Prefix(_) | Component::RootDir => real.push(step),
                Component::Normal(name) => {
                    let next = real.join(name);
                    match self.node(&next)? {
                        Node::Link(_) if *links == MAX_LINKS => {
                            return Err(io::Error::other("too many levels of symbolic links"));
                        }
                        Node::Link(target) => {
                            *links += 1;
                            self.walk(real, target, links)?;
                        }
                        Node::File(_) | Node::Folder => *real = next,
                    }
                }
            }
        }
        Ok(())
    }

    fn node(&self, real: &Path) -> io::Result<&Node> {
        self.nodes
            .get(real)
            .ok_or_else(|| ErrorKind::NotFound.into())
    }
}

impl Files for Memory {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        Ok(match self.node(&self.canonicalize(path)?)? {
            Node::File(bytes) => Metadata::File {
                len: bytes.len() as u64,
            },
            Node::Folder | Node::Link(_) => Metadata::Folder,
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek + '_>> {
        match self.node(&self.canonicalize(path)?)? {
            Node::File(bytes) => Ok(Box::new(Cursor::new(bytes))),
            Node::Folder | Node::Link(_) => Err(ErrorKind::IsADirectory.into()),
        }
    }

    fn read_dir(&self, folder: &Path) -> io::Result<Vec<DirEntry>> {
        let folder = self.canonicalize(folder)?;
        let Node::Folder = self.node(&folder)? else {
            return Err(ErrorKind::NotADirectory.into());
        };
        let below = self
            .nodes
            .range(folder.clone()..)
            .take_while(|(path, _)| path.starts_with(&folder));
        let children = below.filter(|(path, _)| path.parent() == Some(&folder));
        let entries = children.map(|(path, node)| DirEntry {
            name: path.file_name().unwrap_or_default().to_owned(),
            kind: match node {
                Node::File(_) => EntryKind::File,
                Node::Folder => EntryKind::Folder,
                Node::Link(_) => EntryKind::Link,
            },
        });
        Ok(entries.collect())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        let mut real = PathBuf::new();
        self.walk(&mut real, path, &mut 0)?;
        Ok(real)
    }
}
