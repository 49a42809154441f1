//! Reading a text file, unless it is plainly none. The errors name the file, and have no place.

use std::io;
use std::path::Path;

use prebake_syntax::{Diagnostic, Format, Source, limits};

use crate::files::{Files, Metadata};

/// Reads the file at `path`, which messages call `name`.
///
/// # Errors
/// If it cannot be read, is too large or is not 8-bit text.
pub fn read(files: &dyn Files, path: &Path, name: String) -> Result<Source, Diagnostic> {
    read_as(files, path, name, Format::of(path))
}

/// The same for a file that is in this format, whatever its extension.
pub(super) fn read_as(
    files: &dyn Files,
    path: &Path,
    name: String,
    format: &'static Format,
) -> Result<Source, Diagnostic> {
    let fail = |error| unreadable(&name, &error);
    match files.metadata(path).map_err(fail)? {
        Metadata::File { len } => check_size(&name, len)?,
        _ => return Err(fail(io::Error::other("it is not a regular file"))),
    }
    let bytes = files.read(path).map_err(fail)?;
    let transcoded = (format.transcode)(&bytes);
    let is_transcoded = transcoded.is_some();
    let bytes = transcoded.unwrap_or(bytes);
    // A wide encoding starts with its byte-order mark, or has a zero beside its first letter.
    if matches!(
        bytes[..],
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, ..] | [_, 0, ..]
    ) {
        let error = Diagnostic::unplaced(format!("`{name}` is UTF-16, UTF-32 or binary"));
        return Err(error.help("save it as UTF-8 text"));
    }
    let mut source = Source::new(path.to_owned(), name, bytes);
    source.format = format;
    source.is_transcoded = is_transcoded;
    Ok(source)
}

pub(super) fn check_size(name: &str, bytes: u64) -> Result<(), Diagnostic> {
    if bytes <= limits::FILE_BYTES {
        return Ok(());
    }
    let message = format!(
        "`{name}` is over the limit of {} MiB for a text file",
        limits::FILE_BYTES >> 20
    );
    Err(Diagnostic::unplaced(message).help("split it into several files"))
}

pub(super) fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::unplaced(format!("cannot read `{name}`: {error}"))
}
