//! Reads as much of Cargo's manifests as it takes to tell whose a `prebake.toml` is.
//!
//! Cargo tells a macro only the folder of its package, so the workspace is found as Cargo finds it.
//! A manifest that cannot be read counts as none.

use std::path::{Path, PathBuf};

use prebake_syntax::format::toml;
use prebake_syntax::value::Kind;
use prebake_syntax::{Source, Sources, Value};

use crate::files::Files;
use crate::paths;

/// What Cargo leaves in a package that it has vendored or packaged.
const COPY_MARKERS: [&str; 2] = [".cargo-checksum.json", "Cargo.toml.orig"];

/// A package's place in a workspace.
pub(super) struct Membership {
    /// The workspace's folder.
    pub root: PathBuf,
    /// Whether the package's manifest lets it be published.
    pub may_publish: bool,
}

impl Membership {
    /// That of the package in this folder, if it is in a workspace or is the root of one.
    pub fn of(package: &Path, files: &dyn Files) -> Option<Self> {
        let own = manifest(package, files)?;
        let root = match get(&own, &["package", "workspace"]).and_then(Value::as_str) {
            Some(named) => paths::normalize(&package.join(&*named.text)),
            None => find_root(package, files)?.to_owned(),
        };
        let workspace = manifest(&root, files)?;
        let publish = match get(&own, &["package", "publish", "workspace"]) {
            Some(_) => get(&workspace, &["workspace", "package", "publish"]),
            None => get(&own, &["package", "publish"]),
        };
        let may_publish = publish.is_none_or(|publish| match &publish.kind {
            Kind::Bool(allowed) => *allowed,
            Kind::List(registries) => !registries.is_empty(),
            _ => true,
        });
        Some(Self { root, may_publish })
    }
}

/// Whether Cargo has copied the package to where it is.
pub(super) fn is_copy(package: &Path, files: &dyn Files) -> bool {
    COPY_MARKERS
        .iter()
        .any(|marker| files.is_file(&package.join(marker)))
}

/// The nearest folder with a workspace that does not exclude the package.
fn find_root<'a>(package: &'a Path, files: &dyn Files) -> Option<&'a Path> {
    package.ancestors().find(|folder| {
        let manifest = manifest(folder, files);
        let Some(workspace) = manifest.as_ref().and_then(|top| top.get("workspace")) else {
            return false;
        };
        let lists_package = |key| {
            let listed = workspace.get(key).and_then(Value::as_list);
            let mut listed = listed.unwrap_or_default().iter().filter_map(Value::as_str);
            listed.any(|path| package.starts_with(folder.join(&*path.text)))
        };
        *folder == package || lists_package("members") || !lists_package("exclude")
    })
}

fn manifest(folder: &Path, files: &dyn Files) -> Option<Value> {
    read_toml(&folder.join("Cargo.toml"), files)
}

/// Parses a file that is to be none of the call's sources, so that no output depends on it.
pub(super) fn read_toml(path: &Path, files: &dyn Files) -> Option<Value> {
    if !files.is_file(path) {
        return None;
    }
    let bytes = files.read(path).ok()?;
    let mut sources = Sources::default();
    let file = sources.add(Source::new(path.to_owned(), String::new(), bytes));
    toml::parse(sources.input(file)).ok()
}

fn get<'a>(table: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().try_fold(table, |table, key| table.get(key))
}
