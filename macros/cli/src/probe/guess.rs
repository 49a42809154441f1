//! Finds macro calls in the text of a package's sources, for as long as the compiler cannot tell.
//!
//! That works on Rust with any error, and needs no dependency to be built. It knows nothing of `cfg`,
//! nor of calls that another macro makes.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::{Metadata, Package};
use prebake_formats::loader::Site;
use walkdir::{DirEntry, WalkDir};

use crate::call::{Arguments, Call, Macro};

/// How many closing brackets are tried as the end of one call.
const MAX_BRACKETS: usize = 64;

/// The calls that the library and the programs of a package seem to have.
pub fn calls(workspace: &Metadata, package: &Package) -> Vec<Call> {
    let targets = package.targets.iter();
    let own = targets.filter(|target| target.is_lib() || target.is_bin());
    let folders = own.filter_map(|target| target.src_path.parent());
    let files: BTreeSet<PathBuf> = folders.flat_map(|top| rust_files(top.as_ref())).collect();

    let mut calls = Vec::new();
    for file in files {
        let text = fs::read_to_string(&file).unwrap_or_default();
        let site = Site {
            package: root(package).to_owned(),
            out_dir: None,
            caller: Some(file),
            working_dir: workspace.workspace_root.clone().into(),
        };
        let found =
            in_text(&text).map(|(kind, arguments)| Call::new(kind, arguments, site.clone()));
        calls.extend(found);
    }
    calls
}

/// The folder of a package's manifest.
pub fn root(package: &Package) -> &Path {
    let manifest = package.manifest_path.as_std_path();
    manifest.parent().unwrap_or(manifest)
}

/// The `.rs` files in and below a folder, but for Cargo's output and hidden folders.
pub fn rust_files(top: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_output = entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !(is_hidden || is_output)
    };
    let entries = WalkDir::new(top).into_iter().filter_entry(is_wanted);
    let paths = entries.flatten().map(DirEntry::into_path);
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
}

fn in_text(text: &str) -> impl Iterator<Item = (Macro, Arguments)> {
    text.match_indices("include_").filter_map(|(start, _)| {
        let (before, call) = text.split_at(start);
        let line = before.rsplit('\n').next()?;
        let is_in_block = before.rfind("/* ").max(before.rfind("/*\n")) > before.rfind("*/");
        if line.contains("//") || is_in_block {
            return None;
        }
        let (name, rest) = call.split_once('!')?;
        let kind = Macro::named(name)?;
        let inside = rest.trim_start().strip_prefix(['(', '[', '{'])?;
        // Only before the bracket that ends the call are all brackets and quotes balanced.
        let mut ends = inside.match_indices([')', ']', '}']).take(MAX_BRACKETS);
        let arguments = ends.find_map(|(end, _)| Arguments::parse(&inside[..end]))?;
        Some((kind, arguments))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calls_are_found_in_broken_rust_but_not_in_comments() {
        let text = r#"
            // include_prefab!(struct Old: Game = "old.prefab");
            /* include_prefab!(struct Older: Game = "older.prefab"); */
            prebake::include_prefabs!(pub(crate) mod all: Game = "a)", exclude = ["b"]);
            fn main( { include_str!("x"); let _ = include_data!{[u8; 2] = "pair.json"}
        "#;
        let found: Vec<_> = in_text(text).collect();
        let paths: Vec<_> = found
            .iter()
            .map(|(kind, it)| (*kind, &*it.paths[0]))
            .collect();
        assert_eq!(paths, [(Macro::Prefabs, "a)"), (Macro::Data, "pair.json")]);
        assert_eq!(found[0].1.get("exclude"), Some("b"));
    }
}
