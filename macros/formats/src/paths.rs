//! Working with paths as text, alike on every system. Nothing here asks whether a file exists.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf, Prefix};

use prebake_syntax::Diagnostic;

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// A file's extension in lower case, or nothing.
pub(crate) fn extension(file: &Path) -> String {
    file.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Whether a file is named as a glTF model.
pub(crate) fn is_model(file: &Path) -> bool {
    matches!(extension(file).as_str(), "glb" | "gltf")
}

/// Whether a file is named as an archive.
pub(crate) fn is_archive(file: &Path) -> bool {
    matches!(extension(file).as_str(), "jar" | "zip")
}

/// Folds `.` and `..`: `a/./b/../c` is `a/c`, even if `b` is a symbolic link.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = normal.pop(),
            _ => normal.push(without_verbatim(component)),
        }
    }
    normal
}

/// Windows spells a drive `\\?\C:` too. That is dropped, so that two paths to one file start alike.
pub(crate) fn with_plain_drive(path: &Path) -> PathBuf {
    path.components().map(without_verbatim).collect()
}

fn without_verbatim(component: Component<'_>) -> &OsStr {
    let text = component.as_os_str();
    match component {
        Component::Prefix(prefix) if matches!(prefix.kind(), Prefix::VerbatimDisk(_)) => text
            .to_str()
            .map_or(text, |text| text.trim_start_matches(['\\', '?']).as_ref()),
        _ => text,
    }
}

/// A relative path with `/` between its parts.
pub(crate) fn with_slashes(relative: &Path) -> String {
    let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// The way from the folder `from` to `to`, such as `../art/sky.png`.
pub fn relative(from: &Path, to: &Path) -> String {
    let mut ups = String::new();
    for ancestor in from.ancestors() {
        if let Ok(down) = to.strip_prefix(ancestor) {
            return ups + &with_slashes(down);
        }
        ups.push_str("../");
    }
    to.display().to_string()
}

/// Refuses a path that would work only on Windows. The error has no place yet.
pub(crate) fn refuse_backslash(written: &str) -> Result<(), Diagnostic> {
    if !written.contains('\\') {
        return Ok(());
    }
    let help = format!(
        "write `{}`, which works on every system",
        written.replace('\\', "/")
    );
    Err(Diagnostic::unplaced("this path has a backslash").help(help))
}
