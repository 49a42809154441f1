//! Text files, and places in them.

use std::fs;
use std::ops::{Index, Range};
use std::path::{Path, PathBuf};

use crate::loader::disk;
use crate::{Diagnostic, Syntax, limits};

const BOM: &[u8] = b"\xef\xbb\xbf";

/// Names a file among [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub(crate) u32);

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    pub(crate) fn new(file: FileId, range: Range<usize>) -> Self {
        Self {
            file,
            start: narrow(range.start),
            end: narrow(range.end),
        }
    }

    /// The bytes, as indices.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self {
            end: last.end,
            ..self
        }
    }
}

/// Narrows an offset or a count that the [`limits`] keep far below 2³².
#[expect(clippy::cast_possible_truncation)]
pub(crate) fn narrow(value: usize) -> u32 {
    value as u32
}

/// A text file. Its bytes are kept as they are, since DataList does not require UTF-8.
#[derive(Debug)]
pub struct Source {
    /// Where it is.
    pub path: PathBuf,
    /// Its path as messages show it.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
    /// Where each line starts. The first starts after any byte-order mark.
    pub line_starts: Vec<u32>,
}

impl Source {
    /// A file with this content.
    pub fn new(path: PathBuf, name: String, bytes: Vec<u8>) -> Self {
        let mut line_starts = vec![if bytes.starts_with(BOM) {
            narrow(BOM.len())
        } else {
            0
        }];
        let mut rest = bytes.as_slice();
        while let [byte, after @ ..] = rest {
            if *byte == b'\n' || (*byte == b'\r' && !matches!(after, [b'\n', ..])) {
                line_starts.push(narrow(bytes.len() - after.len()));
            }
            rest = after;
        }
        Self {
            path,
            name,
            bytes,
            line_starts,
        }
    }

    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read, is too large or is not 8-bit text. The diagnostic has no place.
    pub fn read(path: &Path, name: String) -> Result<Self, Diagnostic> {
        let unreadable = |error| disk::unreadable(&name, &error);
        check_size(&name, fs::metadata(path).map_err(unreadable)?.len())?;
        let bytes = fs::read(path).map_err(unreadable)?;
        if matches!(
            bytes[..],
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, ..] | [_, 0, ..]
        ) {
            return Err(
                Diagnostic::unplaced(format!("`{name}` is UTF-16, UTF-32 or binary"))
                    .help("save it as UTF-8 text"),
            );
        }
        Ok(Self::new(path.to_owned(), name, bytes))
    }

    /// A binary file that is text from `start` to the end of `bytes`.
    #[cfg(feature = "gltf")]
    pub(crate) fn after_header(path: PathBuf, name: String, bytes: Vec<u8>, start: u32) -> Self {
        let mut source = Self::new(path, name, bytes);
        source.line_starts.retain(|&line| line > start);
        source.line_starts.insert(0, start);
        source
    }

    /// Its format, by its extension.
    pub fn syntax(&self) -> Syntax {
        match disk::extension(&self.path).as_str() {
            "toml" => Syntax::Toml,
            "json" | "gltf" | "glb" => Syntax::Json,
            _ => Syntax::DataList,
        }
    }

    /// Whether it is a glTF model.
    pub fn is_model(&self) -> bool {
        disk::is_model(&self.path)
    }

    /// [`Source::line_starts`], as the const checker's report takes them.
    pub fn line_start_bytes(&self) -> Vec<u8> {
        self.line_starts
            .iter()
            .map(|start| start.to_le_bytes())
            .collect::<Vec<_>>()
            .into_flattened()
    }

    /// The text after any byte-order mark, for a format that must be UTF-8. `file` is its own id.
    pub(crate) fn text(&self, file: FileId) -> Result<&str, Diagnostic> {
        str::from_utf8(&self.bytes[self.start()..]).map_err(|error| {
            let at = self.start() + error.valid_up_to();
            Diagnostic::new(Span::new(file, at..at + 1), "this byte is not UTF-8")
                .help("save the file as UTF-8")
        })
    }

    /// Where the text starts, after any byte-order mark.
    pub(crate) fn start(&self) -> usize {
        self.line_starts[0] as usize
    }

    /// The line that holds a byte, counted from 1.
    pub fn line_number(&self, offset: u32) -> usize {
        self.line_starts
            .partition_point(|&start| start <= offset)
            .max(1)
    }

    /// The bytes of a line, without its ending.
    pub(crate) fn line(&self, number: usize) -> Range<usize> {
        let start = self.line_starts[number - 1] as usize;
        let len = self.bytes[start..]
            .iter()
            .take_while(|byte| !matches!(byte, b'\n' | b'\r'))
            .count();
        start..start + len
    }

    /// The first marker that an unfinished merge has left.
    pub(crate) fn conflict_marker(&self) -> Option<Range<usize>> {
        const MARKER: &[u8] = b"<<<<<<< ";
        let mut starts = self.line_starts.iter().map(|&start| start as usize);
        starts
            .find(|&start| self.bytes[start..].starts_with(MARKER))
            .map(|start| start..start + MARKER.len() - 1)
    }
}

pub(crate) fn check_size(name: &str, bytes: u64) -> Result<(), Diagnostic> {
    if bytes <= limits::FILE_BYTES {
        return Ok(());
    }
    let message = format!(
        "`{name}` is over the limit of {} MiB for a text file",
        limits::FILE_BYTES >> 20
    );
    Err(Diagnostic::unplaced(message).help("split it into several files"))
}

/// Every text file that was read, in that order.
#[derive(Debug, Default)]
pub struct Sources(Vec<Source>);

impl Sources {
    /// Adds a file.
    pub fn add(&mut self, source: Source) -> FileId {
        self.0.push(source);
        FileId(narrow(self.0.len() - 1))
    }

    /// The files, in the order of their ids.
    pub fn all(&self) -> &[Source] {
        &self.0
    }
}

impl Index<FileId> for Sources {
    type Output = Source;

    fn index(&self, file: FileId) -> &Source {
        &self.0[file.0 as usize]
    }
}
