//! Writes a configuration per dialect from the corpus's policies, and a macro call per prefab.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{Result, corpus, literal};

/// The prefabs that have a real fault, in both dialects. `tests/corpus/faults.rs` lists the faults.
const FAULTY: [&str; 7] = [
    "entities/daynight.prefab",
    "entities/outline_wind.prefab",
    "entities/skybox_test.prefab",
    "entities/water.prefab",
    "prefabs/camera_default.prefab",
    "prefabs/miner-1.prefab",
    WITH_DEAD_PATHS,
];
const FAULTY_IF_OLDER: &str = "entities/light_point.prefab";
/// The corpus leaves out most models and images, so only this file's paths are checked.
const WITH_DEAD_PATHS: &str = "entities/ground_01.prefab";
/// It nests a model that the corpus lacks, so it has a test of its own.
pub const LEFT_OUT: &str = "entities/sphere_with_point_light.prefab";

const UNCONFIGURED: &str = "test/simple/pkg/ant.test.simple/resource/light.prefab";

pub fn write(folder: &Path, out: &Path) -> Result {
    let declared = corpus::read_json(&folder.join("policies.json"));
    let older_folder = folder.join("ant").join(corpus::OLDER);
    let (older, current): (Vec<_>, Vec<_>) = corpus::walk(&folder.join("ant"))
        .into_iter()
        .partition(|path| path.starts_with(&older_folder));

    let (mut sound, mut faulty, mut list) = (String::new(), String::new(), String::new());
    for (dialect, paths, declared) in [
        ("Current", current, &declared),
        ("Older", older, &declared["older"]),
    ] {
        let config = config(&paths, &declared["policies"])?;
        fs::write(out.join(format!("{dialect}-paths.toml")), &config)?;
        fs::write(
            out.join(format!("{dialect}.toml")),
            config + "missing-file = 'allow'\n",
        )?;

        let is_prefab = |path: &&PathBuf| {
            path.extension()
                .is_some_and(|extension| extension == "prefab")
        };
        for (number, path) in paths
            .iter()
            .filter(is_prefab)
            .filter(|path| !path.ends_with(LEFT_OUT))
            .enumerate()
        {
            let (name, text) = (format!("{dialect}{number}"), literal(path));
            let suffix = if path.ends_with(WITH_DEAD_PATHS) {
                "-paths"
            } else {
                ""
            };
            let call = format!(
                "prebake::include_prefab!(struct {name}: Ant = {text}, config = \"$OUT_DIR/{dialect}{suffix}.toml\");"
            );
            if FAULTY.iter().any(|end| path.ends_with(end))
                || (dialect == "Older" && path.ends_with(FAULTY_IF_OLDER))
            {
                writeln!(faulty, "{call}")?;
            } else {
                writeln!(sound, "{call}")?;
                writeln!(list, "Baked::new({text}, {name}),")?;
            }
        }
    }
    fs::write(out.join("sound.rs"), format!("{{ {sound} vec![{list}] }}"))?;
    fs::write(out.join("faulty.rs"), faulty)?;
    let text = literal(&older_folder.join(UNCONFIGURED));
    let call = format!("prebake::include_prefab!(struct Light: Plain = {text});");
    fs::write(
        out.join("unconfigured.rs"),
        format!("{{ {call} Baked::new({text}, Light) }}"),
    )?;
    Ok(())
}

/// A `prebake.toml` that ends in its `[lints]`.
fn config(paths: &[PathBuf], policies: &Value) -> Result<String> {
    let is_package = |path: &&PathBuf| {
        path.is_dir() && path.parent().is_some_and(|parent| parent.ends_with("pkg"))
    };
    let packages: BTreeMap<_, _> = paths
        .iter()
        .filter(is_package)
        .filter_map(|path| Some((path.file_name()?, path)))
        .collect();
    let mut config = "[packages]\n".to_owned();
    for (name, path) in packages {
        writeln!(config, "{} = {}", literal(name.as_ref()), literal(path))?;
    }
    for (name, members) in policies.as_object().ok_or("`policies` is not a map")? {
        writeln!(config, "[policies.'{name}']")?;
        for key in ["required", "optional", "includes"] {
            writeln!(config, "{key} = {}", members[key])?;
        }
    }
    Ok(config + "[lints]\nunknown-package = 'allow'\nempty-prefab = 'allow'\n")
}
