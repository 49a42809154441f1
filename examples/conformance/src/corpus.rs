//! Where the corpus's files are. The build script shares this module.

use std::fs;
use std::path::{Path, PathBuf};

/// The environment variable that names the corpus folder.
pub const VARIABLE: &str = "PREBAKE_CORPUS";

/// The folder, inside Ant's, of the files in its older dialect.
pub const OLDER: &str = "_2024-01-24";

/// The folder of the prefab corpus, if [`VARIABLE`] is set.
#[must_use]
pub fn folder() -> Option<PathBuf> {
    std::env::var_os(VARIABLE).filter(|value| !value.is_empty()).map(|corpus| Path::new(&corpus).join("prefab"))
}

/// Every file and folder below `folder`, sorted.
///
/// # Panics
/// If a folder cannot be read.
#[must_use]
pub fn walk(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("cannot read {}: {error}", folder.display()));
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.extend(paths.iter().filter(|path| path.is_dir()).flat_map(|path| walk(path)).collect::<Vec<_>>());
    paths.sort();
    paths
}
