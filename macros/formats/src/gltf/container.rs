//! The JSON of a `.gltf` or a `.glb` file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use crate::loader::disk::unreadable;
use crate::source::check_size;
use crate::{Diagnostic, Source};

const MAGIC: &[u8] = b"glTF";
const LFS_POINTER: &[u8] = b"version https://git-";
/// The file's header and the first chunk's.
const JSON_START: u32 = 20;
const CHUNK_HEADER: u64 = 8;

/// Reads a model up to the end of its JSON, having checked that the rest is all there.
pub(crate) fn source(path: &Path, name: String) -> Result<Source, Diagnostic> {
    let fail = |error| unreadable(&name, &error);
    let (mut file, mut bytes) = (File::open(path).map_err(fail)?, Vec::new());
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
    if !bytes.starts_with(MAGIC) && crate::loader::disk::extension(path) == "gltf" {
        return Source::read(path, name);
    }

    let json_len = json_len(&bytes, &mut file)
        .map_err(fail)?
        .map_err(|fault| {
            Diagnostic::unplaced(format!("`{name}` {fault}"))
                .help("export it again as glTF 2.0, or restore it")
        })?;
    check_size(&name, json_len)?;
    file.seek(SeekFrom::Start(JSON_START.into()))
        .map_err(fail)?;
    file.take(json_len).read_to_end(&mut bytes).map_err(fail)?;
    // The padding should be spaces, but some exporters write zeros.
    while bytes.len() > JSON_START as usize && bytes.pop_if(|byte| *byte == 0).is_some() {}
    Ok(Source::after_header(
        path.to_owned(),
        name,
        bytes,
        JSON_START,
    ))
}

/// The length of the JSON chunk, or what is wrong with the file.
fn json_len(header: &[u8], file: &mut File) -> io::Result<Result<u64, String>> {
    let actual = file.metadata()?.len();
    let word = |bytes: [u8; 4]| u64::from(u32::from_le_bytes(bytes));
    if !MAGIC.starts_with(&header[..header.len().min(MAGIC.len())]) {
        return Ok(Err(
            "is no binary glTF: it does not start with `glTF`".to_owned()
        ));
    }
    let &[_, version, declared, json_len, kind] = header.as_chunks().0 else {
        return Ok(Err(format!(
            "is cut short: its {actual} bytes are not even a header"
        )));
    };
    let declared = word(declared);
    if word(version) != 2 {
        return Ok(Err(format!(
            "has version {} of the binary format, not 2",
            word(version)
        )));
    } else if declared > actual {
        return Ok(Err(format!(
            "is cut short: it has {actual} of its {declared} bytes"
        )));
    } else if kind != *b"JSON" {
        return Ok(Err("is corrupt: its first chunk is not JSON".to_owned()));
    }

    // The specification defines two chunks. Any others belong to extensions.
    let mut end = u64::from(JSON_START) + word(json_len);
    if end < declared {
        let mut len = [0; 4];
        file.seek(SeekFrom::Start(end))?;
        file.read(&mut len).map(drop)?;
        end += CHUNK_HEADER + word(len);
    }
    Ok(if end > declared {
        Err(format!(
            "is corrupt: a chunk ends at byte {end}, and the file at byte {declared}"
        ))
    } else {
        Ok(word(json_len))
    })
}
