//! Finds the name under which a package depends on a crate.

use std::path::Path;

use crate::value::Entry;
use crate::{FileId, Source, Value, toml};

const TABLES: [&str; 3] = ["dependencies", "dev-dependencies", "build-dependencies"];

/// The name that the package in `folder` has given to the crate `original`, if it renames it.
pub fn renamed_dependency(folder: &Path, original: &str) -> Option<String> {
    let own = read(folder)?;
    let names_it = |source: &Source| {
        let text = String::from_utf8_lossy(&source.bytes);
        text.contains(&format!("\"{original}\"")) || text.contains(&format!("'{original}'"))
    };
    // This runs for every macro call, and a rename is rare: parse only a manifest that may have one.
    let workspace = folder
        .ancestors()
        .filter_map(read)
        .find(|source| String::from_utf8_lossy(&source.bytes).contains("[workspace"));
    let workspace = workspace.filter(names_it).and_then(|source| toml::parse(&source, FileId(0)).ok());
    if workspace.is_none() && !names_it(&own) {
        return None;
    }

    let own = toml::parse(&own, FileId(0)).ok()?;
    let inherited = workspace.as_ref().and_then(|root| root.get("workspace")?.get("dependencies"));
    let renames = |entry: &&Entry| {
        let spec = if entry.value.get("workspace").is_some() {
            inherited.and_then(|all| all.get(&entry.key.text))
        } else {
            Some(&entry.value)
        };
        spec.and_then(|spec| spec.get("package")?.as_word()).is_some_and(|package| *package.text == *original)
    };
    dependencies(&own).find(renames).map(|entry| entry.key.text.replace('-', "_"))
}

fn read(folder: &Path) -> Option<Source> {
    let path = folder.join("Cargo.toml");
    let bytes = std::fs::read(&path).ok()?;
    Some(Source::new(path, String::new(), bytes))
}

fn dependencies(manifest: &Value) -> impl Iterator<Item = &Entry> {
    let targets = manifest.get("target").and_then(Value::as_map).unwrap_or_default();
    let scopes = std::iter::once(manifest).chain(targets.iter().map(|target| &target.value));
    scopes.flat_map(|scope| TABLES.iter().filter_map(|table| scope.get(table)?.as_map())).flatten()
}
