//! Where the corpus's files are. The build script shares this module.

use std::fs;
use std::path::{Path, PathBuf};

/// The environment variable that names the corpus folder.
pub const VARIABLE: &str = "PREBAKE_CORPUS";

/// The folder, inside Ant's, of the files in its older dialect.
pub const OLDER: &str = "_2024-01-24";

/// The corpus, if [`VARIABLE`] is set.
#[must_use]
pub fn folder() -> Option<PathBuf> {
    std::env::var_os(VARIABLE)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

/// Every file and folder below `folder`, sorted.
///
/// # Panics
/// If a folder cannot be read.
#[must_use]
pub fn walk(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap_or_else(|error| panic!("cannot read {}: {error}", folder.display()));
    let mut paths = Vec::new();
    for entry in entries {
        let path = entry.unwrap().path();
        if path.is_dir() {
            paths.extend(walk(&path));
        }
        paths.push(path);
    }
    paths.sort();
    paths
}

/// Each folder of mods' blockstates, and the version of the game to read it as.
pub const MODS: [[&str; 2]; 4] = [
    ["create-1.14", "1.14.4"],
    ["create-2024", "1.20.1"],
    ["tconstruct-1.12", "1.13"],
    ["tconstruct-2024", "1.20.1"],
];

/// Whole packs, from the lowest up: the game's, its images, and two mods.
pub const PACKS: [&str; 4] = [
    "vanilla-26.2",
    "packs/vanilla-26.2-textures",
    "packs/farmersdelight",
    "packs/techreborn",
];

/// Reads a JSON file.
///
/// # Panics
/// If it cannot.
#[must_use]
pub fn read_json(path: &Path) -> serde_json::Value {
    let bytes = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let after_mark = bytes.strip_prefix("\u{feff}".as_bytes());
    serde_json::from_slice(after_mark.unwrap_or(&bytes)).unwrap()
}
