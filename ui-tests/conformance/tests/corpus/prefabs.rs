//! Ant's sound prefabs compile, spawn, and hold what the reference parser reads in them.

use std::path::Path;

use glam::{EulerRot, Quat};
use prebake::hecs::{Entity, World};
use prebake::{Parent, Scene};
use prebake_conformance::ant::Data;
use serde_json::{Value, json};

use crate::{expected, float};

type TagLookup = dyn Fn(&str) -> Vec<Entity>;

/// One instance of a prefab.
pub struct Baked {
    pub file: &'static Path,
    pub world: World,
    pub entities: Vec<Entity>,
    pub tag: Box<TagLookup>,
}

#[cfg(corpus)]
impl Baked {
    pub fn new(file: &'static str, prefab: impl prebake::Spawnable<World>) -> Self {
        let mut world = World::new();
        let instance = prebake::Spawner::new(prefab, &mut world).spawn();
        let entities = instance.entities().to_vec();
        let tag = Box::new(move |name: &str| instance.tag(name).to_vec());
        Self {
            file: Path::new(file),
            world,
            entities,
            tag,
        }
    }
}

fn sound() -> Vec<Baked> {
    cfg_select! {
        corpus => {
            use prebake_conformance::ant::Ant;
            include!(concat!(env!("OUT_DIR"), "/sound.rs"))
        }
        _ => Vec::new(),
    }
}

/// The older `light.prefab`, with no configuration. The corpus lacks its material, which is
/// therefore read as text, with a warning.
#[cfg_attr(corpus, expect(deprecated))]
fn unconfigured() -> Baked {
    cfg_select! {
        corpus => {
            use prebake_conformance::ant::{Ibl, Light as Lamp, MakeShadow, RenderLayer, SimpleMesh, Skybox, Visible, VisibleState};
            #[derive(prebake::Components)]
            struct Plain {
                scene: Scene, ibl: Ibl, light: Lamp, make_shadow: MakeShadow, material: String, render_layer: RenderLayer,
                simplemesh: SimpleMesh, skybox: Skybox, visible: Visible, visible_state: VisibleState,
            }
            include!(concat!(env!("OUT_DIR"), "/unconfigured.rs"))
        }
        _ => panic!("there is no corpus"),
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn every_sound_prefab_holds_its_files_values() {
    let all = sound();
    // Of 64, 15 are faulty and one nests a missing model.
    assert_eq!(all.len(), 48);
    all.iter().for_each(assert_holds_its_file);
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn a_prefab_needs_no_configuration() {
    assert_holds_its_file(&unconfigured());
}

fn assert_holds_its_file(
    Baked {
        file,
        world,
        entities,
        tag,
    }: &Baked,
) {
    let Value::Array(entries) = expected(file) else {
        panic!("a list of entries")
    };
    assert_eq!(entities.len(), entries.len(), "{}", file.display());
    for (entry, &entity) in entries.iter().map(|entry| &entry["map"]).zip(entities) {
        let place = format!("{}, {entry}", file.display());
        let mut components = json!(Data(world.entity(entity).unwrap()));
        if let Ok(material) = world.get::<&String>(entity) {
            components["material"] = json!(*material);
        }
        for (key, written) in entry["data"]["map"]
            .as_object()
            .unwrap()
            .iter()
            .filter(|(key, _)| *key != "scene")
        {
            let held = components.get(key);
            assert!(
                held.is_some_and(|held| holds(held, written, file)),
                "`{key}` is {held:?} in {place}"
            );
        }

        let (scene, written) = (
            world.get::<&Scene>(entity).ok(),
            entry["data"]["map"].get("scene"),
        );
        assert_eq!(scene.is_some(), written.is_some(), "{place}");
        if let Some((scene, written)) = scene.zip(written) {
            assert!(
                holds_scene(&scene, &written["map"]),
                "the scene is {scene:?} in {place}"
            );
        }

        let mount = entry["mount"]
            .as_u64()
            .or(entry["mount"]["map"]["/scene/parent"].as_u64());
        let parent = mount.map(|number| Parent(entities[usize::try_from(number).unwrap() - 1]));
        assert_eq!(
            world.get::<&Parent>(entity).ok().map(|parent| *parent),
            parent,
            "{place}"
        );
        for name in entry["tag"]
            .as_array()
            .map_or(entry.get("tag").into_iter().collect(), Vec::from_iter)
        {
            assert!(tag(name.as_str().unwrap()).contains(&entity), "{place}");
        }
    }
}

#[expect(clippy::cast_possible_truncation, reason = "components hold `f32`s")]
fn number(value: &Value) -> Option<f32> {
    float(value).or(value.as_f64()).map(|number| number as f32)
}

/// Whether a serialised value is the one that `file` has written.
pub fn holds(held: &Value, written: &Value, file: &Path) -> bool {
    match (held, written) {
        (Value::Number(_), _) => number(held) == number(written),
        (Value::Null, Value::Bool(is_present)) => *is_present,
        (Value::Array(held), Value::Array(written)) => {
            held.len() == written.len()
                && held
                    .iter()
                    .zip(written)
                    .all(|(held, written)| holds(held, written, file))
        }
        (Value::Object(flags), Value::String(words)) => flags
            .iter()
            .all(|(flag, is_set)| *is_set == words.split('|').any(|word| word == flag)),
        (Value::Object(fields), _) if let Some(written) = written["map"].as_object() => {
            fields.values().filter(|field| !field.is_null()).count() == written.len()
                && written
                    .iter()
                    .all(|(key, written)| holds(&held[key], written, file))
        }
        (Value::String(path), _)
            if let Some(relative) = written["convert"][1]
                .as_str()
                .or(written.as_str().filter(|text| text.starts_with('.'))) =>
        {
            // Whatever the path starts with, it must end as the target's does.
            let (mut target, name) = (
                file.with_file_name(""),
                relative.trim_start_matches(['.', '/']),
            );
            if relative.starts_with("../") {
                target.pop();
            }
            Path::new(path).ends_with(Path::new(target.file_name().unwrap()).join(name))
        }
        _ => held == written,
    }
}

fn holds_scene(scene: &Scene, written: &Value) -> bool {
    let numbers = |key: &str| -> Option<Vec<f32>> {
        let value = written.get(key)?;
        Some(number(value).map_or_else(
            || {
                value
                    .as_array()
                    .unwrap()
                    .iter()
                    .filter_map(number)
                    .collect()
            },
            |all| vec![all; 3],
        ))
    };
    let vector = |key| numbers(key).map(|numbers| [numbers[0], numbers[1], numbers[2]]);
    let has_rotation = match numbers("r").as_deref() {
        None => scene.rotation == Scene::IDENTITY.rotation,
        Some(&[x, y, z]) => Quat::from_array(scene.rotation)
            .abs_diff_eq(Quat::from_euler(EulerRot::ZYX, z, y, x), 1e-6),
        Some(quaternion) => scene.rotation == quaternion,
    };
    has_rotation
        && scene.scale == vector("s").unwrap_or([1.0; 3])
        && scene.translation == vector("t").unwrap_or([0.0; 3])
        && scene.up == vector("updir")
}
