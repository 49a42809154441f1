//! The files that have been read, and their lines.

use std::ops::{Index, Range};
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::{Columns, Diagnostics, FileId, Format, Input, Value, narrow};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// A text file. Its bytes are kept as they are, since DataList does not require UTF-8.
#[derive(Debug)]
pub struct Source {
    /// Where it is.
    pub path: PathBuf,
    /// Its path as messages show it.
    pub name: String,
    /// What it is read as.
    pub format: &'static Format,
    /// Its content.
    pub bytes: Vec<u8>,
    /// Where each line starts. The first starts where the text does.
    line_starts: Vec<u32>,
    /// Whether the file is in another encoding than `bytes`.
    pub is_transcoded: bool,
    columns: OnceLock<Columns>,
}

impl Source {
    /// A file with this content, in the format that its extension names.
    pub fn new(path: PathBuf, name: String, bytes: Vec<u8>) -> Self {
        let start = if bytes.starts_with(BYTE_ORDER_MARK) {
            BYTE_ORDER_MARK.len()
        } else {
            0
        };
        Self::starting_at(start, path, name, bytes)
    }

    /// A file whose text follows a header of `start` bytes, as a binary model's does.
    pub fn starting_at(start: usize, path: PathBuf, name: String, bytes: Vec<u8>) -> Self {
        let mut line_starts = vec![narrow(start)];
        let mut rest = &bytes[start..];
        // A line ends in LF, in CRLF or in a lone CR.
        while let [byte, after @ ..] = rest {
            if *byte == b'\n' || (*byte == b'\r' && !matches!(after, [b'\n', ..])) {
                line_starts.push(narrow(bytes.len() - after.len()));
            }
            rest = after;
        }
        Self {
            format: Format::of(&path),
            path,
            name,
            bytes,
            line_starts,
            is_transcoded: false,
            columns: OnceLock::new(),
        }
    }

    /// Where each line starts, as little-endian words: the form that the const checker takes.
    pub fn line_start_bytes(&self) -> Vec<u8> {
        let words: Vec<[u8; 4]> = self
            .line_starts
            .iter()
            .map(|start| start.to_le_bytes())
            .collect();
        words.into_flattened()
    }

    /// The column of a byte every so often along each long line, in the checker's form too: the
    /// byte and then its column, in characters and counted from 1.
    pub fn column_bytes(&self) -> Vec<u8> {
        const STEP: usize = 128;
        let mut words = Vec::new();
        let ends = self.line_starts[1..].iter().map(|&end| end as usize);
        for (&start, end) in self.line_starts.iter().zip(ends.chain([self.bytes.len()])) {
            let mut at = start as usize;
            let mut column = 1;
            while at + STEP < end {
                let stretch = &self.bytes[at..at + STEP];
                column += if stretch.is_ascii() {
                    STEP
                } else {
                    stretch.iter().filter(|&byte| byte & 0xc0 != 0x80).count()
                };
                at += STEP;
                words.extend([at, column].map(|word| narrow(word).to_le_bytes()));
            }
        }
        words.into_flattened()
    }

    /// The line that holds a byte, counted from 1.
    pub fn line_number(&self, offset: u32) -> usize {
        self.line_starts
            .partition_point(|&start| start <= offset)
            .max(1)
    }

    /// The first byte of a line.
    pub fn line_start(&self, number: usize) -> usize {
        self.line_starts[number - 1] as usize
    }

    /// The bytes of a line, without its ending.
    pub fn line(&self, number: usize) -> Range<usize> {
        let start = self.line_start(number);
        let next = self.line_starts.get(number);
        let mut line = &self.bytes[start..next.map_or(self.bytes.len(), |&next| next as usize)];
        while let [text @ .., b'\n' | b'\r'] = line {
            line = text;
        }
        start..start + line.len()
    }

    /// The first marker that an unfinished merge has left.
    pub fn conflict_marker(&self) -> Option<Range<usize>> {
        const MARKER: &[u8] = b"<<<<<<< ";
        let mut starts = self.line_starts.iter().map(|&start| start as usize);
        let start = starts.find(|&start| self.bytes[start..].starts_with(MARKER))?;
        Some(start..start + MARKER.trim_ascii_end().len())
    }
}

/// Every text file that one macro call has read, in that order.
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

    /// A file, as a parser takes it.
    pub fn input(&self, file: FileId) -> Input<'_> {
        let source = &self[file];
        Input {
            file,
            bytes: &source.bytes,
            start: source.line_starts[0] as usize,
        }
    }

    /// The columns of a file, if it is a sheet.
    pub fn columns(&self, file: FileId) -> &Columns {
        let source = &self[file];
        source
            .columns
            .get_or_init(|| (source.format.columns)(self.input(file)))
    }

    /// The id of each file.
    pub fn ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..narrow(self.0.len())).map(FileId)
    }

    /// Parses a file as an asset in its own format.
    pub fn parse(&self, file: FileId, diagnostics: &mut Diagnostics) -> Value {
        self[file].format.parse(self.input(file), diagnostics)
    }
}

impl Index<FileId> for Sources {
    type Output = Source;

    fn index(&self, file: FileId) -> &Source {
        &self.0[file.0 as usize]
    }
}
