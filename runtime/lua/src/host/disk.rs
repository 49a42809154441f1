//! Maps `res://` and `user://` paths to files in a [`Host`]'s folders.

use std::path::{Path, PathBuf};

use super::Host;
use crate::error::{Error, Result};
use crate::path::{escape_error, normalize};

/// Where a file is on disk, or would be. No symbolic link on its way leads out of its folder.
pub(super) fn locate(path: &str, host: &dyn Host) -> Result<PathBuf> {
    let (folder, normalized) = normalize(path)?;
    let Some(root) = host.folder(folder) else {
        return Err(Error::new(format!("the host has no folder for `{path}`")));
    };
    let root = root
        .canonicalize()
        .map_err(|error| Error::new(format!("cannot open the folder of `{path}`: {error}")))?;
    let (_scheme, relative) = normalized.split_once("://").unwrap_or_default();
    let file = root.join(relative);
    if !is_inside(&file, &root) {
        return Err(escape_error(path));
    }
    Ok(file)
}

/// The file may be about to be created, so this resolves the longest part of its path that exists.
/// A dangling link exists but does not resolve, and is refused.
fn is_inside(file: &Path, root: &Path) -> bool {
    file.ancestors()
        .find(|ancestor| ancestor.symlink_metadata().is_ok())
        .and_then(|existing| existing.canonicalize().ok())
        .is_some_and(|real| real.starts_with(root))
}

pub(super) fn read(path: &str, host: &dyn Host) -> Result<Vec<u8>> {
    std::fs::read(locate(path, host)?)
        .map_err(|error| Error::new(format!("cannot read `{path}`: {error}")))
}
