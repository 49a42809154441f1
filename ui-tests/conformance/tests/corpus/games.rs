//! Other games' data goes in unchanged, and holds what their own loaders find in it.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use prebake::{AssetPath, FromAsset, Value};
use prebake_conformance::corpus::walk;
use prebake_conformance::games::roguelike::Spawns;
use prebake_conformance::native;
use prebake_formats::files::Disk;
use prebake_formats::loader::Site;
use serde::de::DeserializeOwned;
use serde_norway::Value as Yaml;

use crate::corpus;

cfg_select! {
    corpus => { include!(concat!(env!("OUT_DIR"), "/games.rs")); }
    _ => {
        macro_rules! include_game {
            ($ty:ty = $($rest:tt)*) => { absent::<$ty>() };
        }

        fn absent<T>() -> T {
            panic!("there is no corpus")
        }
    }
}

/// Checks that `include_data!` gives what serde's own reader of the file's format does.
macro_rules! assert_as_loaded {
    ($ty:ty = $path:tt $($option:tt)*) => {
        assert_loaded($path, &include_game!($ty = $path $($option)*))
    };
}

fn text_of(path: &str) -> String {
    fs::read_to_string(corpus("data").join(path)).unwrap()
}

#[track_caller]
fn assert_loaded<T: DeserializeOwned + PartialEq + Debug>(path: &str, baked: &T) {
    let text = text_of(path);
    let loaded: T = if path.starts_with("zemeroth") {
        ron::from_str(&text).unwrap()
    } else {
        serde_json::from_str(&text).unwrap()
    };
    assert_eq!(*baked, loaded, "{path}");
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn zemeroth_has_the_values_of_the_ron_crate() {
    use prebake_conformance::games::zemeroth::{
        Campaign, Objects, Recruits, Scenario, Settings, Sprites,
    };
    assert_as_loaded!(Objects = "zemeroth/objects.ron");
    assert_as_loaded!(Sprites = "zemeroth/sprites.ron");
    assert_as_loaded!(Recruits = "zemeroth/agent_campaign_info.ron");
    assert_as_loaded!(Campaign = "zemeroth/campaign_01.ron");
    assert_as_loaded!(Scenario = "zemeroth/scenario_01.ron");
    assert_as_loaded!(Settings = "zemeroth/settings.ron");
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn the_roguelike_has_the_values_of_serde_json() {
    assert_as_loaded!(Spawns = "roguelike/spawns.json");
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
#[cfg_attr(
    corpus,
    expect(deprecated, reason = "rustc must give the warnings too")
)]
fn the_roguelikes_lost_attributes_are_warned_of() {
    assert_as_loaded!(Spawns = "roguelike/spawns-chapter-50.json");

    let config = concat!(env!("OUT_DIR"), "/games.toml");
    let site = Site::new(corpus("data"));
    let included = native::include::<Spawns>(
        Arc::new(Disk),
        site,
        "roguelike/spawns-chapter-50.json",
        Some(config),
    );
    let [might, fitness] = &included.messages[..] else {
        panic!("{:#?}", included.messages)
    };
    assert!(
        might.contains("no field `Might`") && might.contains("chapter-50.json:405:"),
        "{might}"
    );
    assert!(fitness.contains("no field `Fitness`"), "{fitness}");
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn each_ldtk_project_gives_its_levels_and_their_layers() {
    use prebake_conformance::games::ldtk::Level;
    #[derive(serde::Deserialize)]
    struct Project {
        levels: Vec<Level>,
    }
    let projects = [
        (
            "ldtk/collectathon.ldtk",
            include_game!(Vec<Level> = "ldtk/collectathon.ldtk", at = "levels"),
        ),
        (
            "ldtk/field_instances.ldtk",
            include_game!(Vec<Level> = "ldtk/field_instances.ldtk", at = "levels"),
        ),
        (
            "ldtk/WorldMap_Free_layout.ldtk",
            include_game!(Vec<Level> = "ldtk/WorldMap_Free_layout.ldtk", at = "levels"),
        ),
    ];
    for (path, levels) in projects {
        assert!(
            levels.iter().any(|level| !level.layer_instances.is_empty()),
            "{path}"
        );
        assert_eq!(
            levels,
            serde_json::from_str::<Project>(&text_of(path))
                .unwrap()
                .levels,
            "{path}"
        );
    }
}

/// The copy of Jumpy that the build script has laid.
fn jumpy() -> &'static Path {
    Path::new(concat!(env!("OUT_DIR"), "/jumpy"))
}

fn jumpy_files() -> Vec<PathBuf> {
    let mut files = walk(&jumpy().join("assets"));
    files.retain(|path| {
        path.extension()
            .is_some_and(|extension| extension == "yaml")
    });
    assert_eq!(files.len(), 198);
    files
}

fn read_yaml(path: &Path) -> Yaml {
    serde_norway::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// What libyaml's value is as ours. A tag is a variant, and a key is text.
fn as_value(yaml: &Yaml) -> Value {
    let leak = |text: String| &*text.leak();
    match yaml {
        Yaml::Null => Value::Nil,
        Yaml::Bool(boolean) => Value::Bool(*boolean),
        Yaml::Number(number) => number
            .as_i64()
            .map_or_else(|| Value::Float(number.as_f64().unwrap()), Value::Int),
        Yaml::String(text) => Value::Text(leak(text.clone())),
        Yaml::Sequence(items) => Value::List(items.iter().map(as_value).collect()),
        Yaml::Mapping(entries) if entries.is_empty() => Value::List(Vec::new()),
        Yaml::Mapping(entries) => {
            let key = |key: &Yaml| {
                key.as_str()
                    .map_or_else(|| key.as_i64().unwrap().to_string(), str::to_owned)
            };
            Value::Map(
                entries
                    .iter()
                    .map(|(name, value)| (leak(key(name)), as_value(value)))
                    .collect(),
            )
        }
        Yaml::Tagged(tagged) => {
            let variant = leak(tagged.tag.to_string().split_off(1));
            match tagged.value {
                Yaml::Null => Value::Text(variant),
                _ => Value::Map([(variant, as_value(&tagged.value))].into()),
            }
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn jumpy_has_the_values_of_libyaml() {
    let baked: BTreeMap<&str, Value> = cfg_select! {
        corpus => prebake::include_data!(BTreeMap<&'static str, Value> = "$OUT_DIR/jumpy/assets"),
        _ => absent(),
    };
    for path in jumpy_files() {
        let name = path
            .strip_prefix(jumpy().join("assets"))
            .unwrap()
            .with_extension("");
        assert_eq!(
            baked[name.to_str().unwrap()],
            as_value(&read_yaml(&path)),
            "{}",
            path.display()
        );
    }
    assert_eq!(baked.len(), 198);
}

/// Any value, in which each text that names a file is a path.
#[derive(FromAsset)]
#[asset(untagged)]
enum Tree {
    Path(AssetPath),
    List(Vec<Tree>),
    Map(BTreeMap<&'static str, Tree>),
    Other(Value),
}

impl Tree {
    fn leaves<'a>(&'a self, leaves: &mut Vec<&'a Self>) {
        match self {
            Self::List(items) => items.iter().for_each(|item| item.leaves(leaves)),
            Self::Map(entries) => entries.values().for_each(|item| item.leaves(leaves)),
            Self::Path(_) | Self::Other(_) => leaves.push(self),
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn jumpys_paths_resolve() {
    let mut resolved = 0;
    for path in jumpy_files() {
        let included = native::include::<Tree>(
            Arc::new(Disk),
            Site::new(jumpy()),
            path.to_str().unwrap(),
            None,
        );
        let tree = included
            .value
            .unwrap_or_else(|| panic!("{:#?}", included.messages));
        let mut leaves = Vec::new();
        tree.leaves(&mut leaves);
        for leaf in leaves {
            match leaf {
                Tree::Path(asset) => {
                    assert!(
                        jumpy().join("assets").join(asset.path()).is_file(),
                        "{asset}"
                    );
                    resolved += 1;
                }
                Tree::Other(Value::Text(text)) => {
                    assert!(!text.contains('/'), "{text} in {}", path.display());
                }
                _ => {}
            }
        }
    }
    // 708 YAML files, 159 pictures, 63 sounds, 11 translations, 2 fonts and a script.
    assert_eq!(resolved, 944);
}
