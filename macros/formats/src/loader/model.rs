//! Reading the JSON of a `.gltf` or a `.glb` file, and none of its meshes or images.
//!
//! A binary model is little-endian words and two chunks:
//!
//! ```text
//! "glTF"  2  length of the file
//! length  "JSON"  the JSON, from byte 20 on
//! length  "BIN\0" the buffers, if there are any
//! ```

use std::io::{self, Read, SeekFrom};
use std::path::Path;

use prebake_syntax::format::json;
use prebake_syntax::{Diagnostic, Source};

use super::text::{self, check_size, unreadable};
use crate::files::{Files, ReadSeek};
use crate::paths;

const MAGIC: &[u8] = b"glTF";
/// How the small text file starts that Git LFS leaves in place of one that was not fetched.
const LFS_POINTER: &[u8] = b"version https://git-";
/// The size of the file's header and the first chunk's.
const JSON_START: u8 = 20;
const CHUNK_HEADER: u64 = 8;

/// Reads a model up to the end of its JSON, having checked that the rest is all there.
pub(super) fn read(files: &dyn Files, path: &Path, name: String) -> Result<Source, Diagnostic> {
    let fail = |error| unreadable(&name, &error);
    let mut file = files.open(path).map_err(fail)?;
    let mut bytes = Vec::new();
    file.by_ref()
        .take(JSON_START.into())
        .read_to_end(&mut bytes)
        .map_err(fail)?;
    if bytes == LFS_POINTER {
        return Err(
            Diagnostic::unplaced(format!("`{name}` is a Git LFS pointer"))
                .help("run `git lfs pull`"),
        );
    }

    let mut source = if !bytes.starts_with(MAGIC) && paths::extension(path) == "gltf" {
        text::read(files, path, name)?
    } else {
        let json_len = json_len(&bytes, &mut *file).map_err(|fault| fault.diagnostic(&name))?;
        check_size(&name, json_len)?;
        file.seek(SeekFrom::Start(JSON_START.into()))
            .map_err(fail)?;
        file.take(json_len).read_to_end(&mut bytes).map_err(fail)?;
        // The padding should be spaces, but some exporters write zeros.
        while bytes.len() > JSON_START.into() && bytes.pop_if(|byte| *byte == 0).is_some() {}
        Source::starting_at(JSON_START.into(), path.to_owned(), name, bytes)
    };
    source.format = &json::FORMAT;
    Ok(source)
}

/// Why a binary model cannot be read.
enum Fault {
    Io(io::Error),
    /// What is wrong, as a sentence without its subject.
    Malformed(String),
}

impl Fault {
    fn diagnostic(self, name: &str) -> Diagnostic {
        match self {
            Self::Io(error) => unreadable(name, &error),
            Self::Malformed(what) => Diagnostic::unplaced(format!("`{name}` {what}"))
                .help("export it again as glTF 2.0, or restore it"),
        }
    }
}

/// The length of the JSON chunk, if the file is as long as its headers say.
fn json_len(header: &[u8], file: &mut dyn ReadSeek) -> Result<u64, Fault> {
    let malformed = |what: String| Err(Fault::Malformed(what));
    let word = |bytes: [u8; 4]| u64::from(u32::from_le_bytes(bytes));
    let actual = file.seek(SeekFrom::End(0)).map_err(Fault::Io)?;
    if !MAGIC.starts_with(&header[..header.len().min(MAGIC.len())]) {
        return malformed("is no binary glTF: it does not start with `glTF`".to_owned());
    }
    let &[_, version, declared, json_len, kind] = header.as_chunks().0 else {
        return malformed(format!(
            "is cut short: its {actual} bytes are not even a header"
        ));
    };
    let version = word(version);
    let declared = word(declared);
    if version != 2 {
        return malformed(format!("has version {version} of the binary format, not 2"));
    }
    if declared > actual {
        return malformed(format!(
            "is cut short: it has {actual} of its {declared} bytes"
        ));
    }
    if kind != *b"JSON" {
        return malformed("is corrupt: its first chunk is not JSON".to_owned());
    }

    // The specification defines two chunks. Any others belong to extensions.
    let mut end = u64::from(JSON_START) + word(json_len);
    if end < declared {
        let mut len = [0; 4];
        file.seek(SeekFrom::Start(end)).map_err(Fault::Io)?;
        // If the file ends inside this length, the chunk's header alone takes `end` too far.
        file.read(&mut len).map(drop).map_err(Fault::Io)?;
        end += CHUNK_HEADER + word(len);
    }
    if end > declared {
        return malformed(format!(
            "is corrupt: a chunk ends at byte {end}, and the file at byte {declared}"
        ));
    }
    Ok(word(json_len))
}
