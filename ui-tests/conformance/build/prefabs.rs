//! Writes a configuration per dialect from the corpus's policies, and a macro call per prefab.
//!
//! The calls for sound prefabs go to `sound.rs`, which a test includes. Those for faulty ones go to
//! `faulty.rs`, which is compiled only by the test that reads their errors.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{Result, corpus, has_extension, literal};

/// The prefabs that have a real fault in both dialects. `tests/corpus/faults.rs` lists the faults.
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

/// A prefab of the older dialect that is also read with no `prebake.toml`.
const UNCONFIGURED: &str = "test/simple/pkg/ant.test.simple/resource/light.prefab";

pub fn write(folder: &Path, out: &Path) -> Result {
    let declared = corpus::read_json(&folder.join("policies.json"));
    let older_folder = folder.join("ant").join(corpus::OLDER);
    let (older, current): (Vec<_>, Vec<_>) = corpus::walk(&folder.join("ant"))
        .into_iter()
        .partition(|path| path.starts_with(&older_folder));

    let mut calls = Calls::default();
    for (dialect, paths, declared) in [
        ("Current", current, &declared),
        ("Older", older, &declared["older"]),
    ] {
        let config = config(&paths, &declared["policies"])?;
        fs::write(out.join(format!("{dialect}-paths.toml")), &config)?;
        let lenient = config + "missing-file = 'allow'\n";
        fs::write(out.join(format!("{dialect}.toml")), lenient)?;

        let prefabs = paths
            .iter()
            .filter(|path| has_extension(path, "prefab") && !path.ends_with(LEFT_OUT));
        for (number, path) in prefabs.enumerate() {
            calls.add(dialect, number, path)?;
        }
    }
    let Calls {
        sound,
        spawns,
        faulty,
    } = calls;
    fs::write(
        out.join("sound.rs"),
        format!("{{ {sound} vec![{spawns}] }}"),
    )?;
    fs::write(out.join("faulty.rs"), faulty)?;

    let file = literal(&older_folder.join(UNCONFIGURED));
    let call = format!("prebake::include_prefab!(struct Light: Plain = {file});");
    let code = format!("{{ {call} Baked::new({file}, Light) }}");
    Ok(fs::write(out.join("unconfigured.rs"), code)?)
}

/// The generated code, with a line for each prefab.
#[derive(Default)]
struct Calls {
    sound: String,
    /// An expression that spawns each sound prefab.
    spawns: String,
    faulty: String,
}

impl Calls {
    fn add(&mut self, dialect: &str, number: usize, path: &Path) -> fmt::Result {
        let name = format!("{dialect}{number}");
        let file = literal(path);
        let suffix = if path.ends_with(WITH_DEAD_PATHS) {
            "-paths"
        } else {
            ""
        };
        let config = format!("config = \"$OUT_DIR/{dialect}{suffix}.toml\"");
        let call = format!("prebake::include_prefab!(struct {name}: Ant = {file}, {config});");

        let is_faulty = FAULTY.iter().any(|end| path.ends_with(end))
            || (dialect == "Older" && path.ends_with(FAULTY_IF_OLDER));
        if is_faulty {
            return writeln!(self.faulty, "{call}");
        }
        writeln!(self.sound, "{call}")?;
        writeln!(self.spawns, "Baked::new({file}, {name}),")
    }
}

/// A `prebake.toml` whose last table is `[lints]`, so that more of them can be appended.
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
