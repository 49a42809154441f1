//! Finds the name under which a package depends on a crate.

use std::fs;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

const TABLES: [&str; 3] = ["dependencies", "dev-dependencies", "build-dependencies"];

/// The name that the package in `folder` has given to the crate `original`, if it renames it.
pub fn renamed_dependency(folder: &Path, original: &str) -> Option<String> {
    let read = |folder: &Path| fs::read_to_string(folder.join("Cargo.toml")).ok();
    let names_it = |text: &String| {
        text.contains(&format!("\"{original}\"")) || text.contains(&format!("'{original}'"))
    };
    // This runs for every macro call, and a rename is rare: parse only a manifest that may have one.
    let own = read(folder)?;
    let workspace = folder
        .ancestors()
        .filter_map(read)
        .find(|text| text.contains("[workspace"))
        .filter(names_it);
    if workspace.is_none() && !names_it(&own) {
        return None;
    }

    let (own, workspace) = (parse(&own)?, workspace.as_deref().and_then(parse));
    let inherited = workspace
        .as_ref()
        .and_then(|root| table(table(root, "workspace")?, "dependencies"));
    let targets = table(&own, "target")
        .into_iter()
        .flat_map(|all| all.values())
        .filter_map(|target| target.get_ref().as_table());
    let lists = [&own]
        .into_iter()
        .chain(targets)
        .flat_map(|scope| TABLES.iter().filter_map(|name| table(scope, name)));
    lists.flatten().find_map(|(name, spec)| {
        let (name, spec) = (name.get_ref(), spec.get_ref().as_table()?);
        let spec = if spec.contains_key("workspace") {
            table(inherited?, name)?
        } else {
            spec
        };
        (spec.get("package")?.get_ref().as_str()? == original).then(|| name.replace('-', "_"))
    })
}

fn parse(text: &str) -> Option<DeTable<'_>> {
    DeTable::parse(text.trim_start_matches('\u{feff}'))
        .ok()
        .map(Spanned::into_inner)
}

fn table<'a, 'text>(outer: &'a DeTable<'text>, key: &str) -> Option<&'a DeTable<'text>> {
    outer
        .get(key)
        .map(Spanned::get_ref)
        .and_then(DeValue::as_table)
}
