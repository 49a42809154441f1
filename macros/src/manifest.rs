//! Reads `Cargo.toml` to find the name under which a package depends on a crate.
//!
//! With `engine = { package = "prebake" }`, generated code must say `::engine`, and Cargo does not
//! tell a macro so. A manifest that cannot be read counts as one that renames nothing.

use std::fs;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

const DEPENDENCY_TABLES: [&str; 3] = ["dependencies", "dev-dependencies", "build-dependencies"];

/// The name that the package in `folder` has given to the crate `original`, if it renames it.
pub fn renamed_dependency(folder: &Path, original: &str) -> Option<String> {
    // This runs for every macro call, and renames are rare: parse only what may have one.
    let manifest = read(folder)?;
    let workspace = workspace_manifest(folder).filter(|text| may_rename(text, original));
    if workspace.is_none() && !may_rename(&manifest, original) {
        return None;
    }

    let manifest = parse(&manifest)?;
    let workspace = workspace.as_deref().and_then(parse);
    let inherited = workspace
        .as_ref()
        .and_then(|root| table(table(root, "workspace")?, "dependencies"));
    for dependencies in dependency_tables(&manifest) {
        for name in dependencies.keys().map(Spanned::get_ref) {
            if package_of(name, dependencies, inherited) == Some(original) {
                return Some(name.replace('-', "_"));
            }
        }
    }
    None
}

fn read(folder: &Path) -> Option<String> {
    fs::read_to_string(folder.join("Cargo.toml")).ok()
}

/// The text of the nearest manifest in or above `folder` that declares a workspace.
fn workspace_manifest(folder: &Path) -> Option<String> {
    let mut manifests = folder.ancestors().filter_map(read);
    manifests.find(|text| text.contains("[workspace"))
}

/// Whether a manifest has the crate's name in quotes, as `package = ".."` would.
fn may_rename(text: &str, original: &str) -> bool {
    text.contains(&format!("\"{original}\"")) || text.contains(&format!("'{original}'"))
}

/// Every table of dependencies in a manifest, with those under `[target.*]` last.
fn dependency_tables<'a, 'text>(manifest: &'a DeTable<'text>) -> Vec<&'a DeTable<'text>> {
    let mut scopes = vec![manifest];
    if let Some(targets) = table(manifest, "target") {
        scopes.extend(
            targets
                .values()
                .filter_map(|target| target.get_ref().as_table()),
        );
    }
    scopes
        .into_iter()
        .flat_map(|scope| DEPENDENCY_TABLES.map(|name| table(scope, name)))
        .flatten()
        .collect()
}

/// The `package` of the dependency `name`. With `workspace = true`, it is found in `inherited`.
fn package_of<'a>(
    name: &str,
    dependencies: &'a DeTable<'_>,
    inherited: Option<&'a DeTable<'_>>,
) -> Option<&'a str> {
    let mut dependency = table(dependencies, name)?;
    if dependency.contains_key("workspace") {
        dependency = table(inherited?, name)?;
    }
    dependency.get("package")?.get_ref().as_str()
}

fn parse(text: &str) -> Option<DeTable<'_>> {
    DeTable::parse(text.trim_start_matches('\u{feff}'))
        .ok()
        .map(Spanned::into_inner)
}

/// The table under `key`, if that is one.
fn table<'a, 'text>(outer: &'a DeTable<'text>, key: &str) -> Option<&'a DeTable<'text>> {
    outer
        .get(key)
        .map(Spanned::get_ref)
        .and_then(DeValue::as_table)
}
