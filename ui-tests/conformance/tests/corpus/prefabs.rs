//! Ant's sound prefabs compile, spawn, and hold what the reference parser reads in them.

use std::path::Path;

use glam::{EulerRot, Quat};
use prebake::hecs::{Entity, World};
use prebake::{Parent, Scene};
use prebake_conformance::ant::Data;
use serde_json::{Value, json};

use crate::{expected, float};

type TagLookup = dyn Fn(&str) -> Vec<Entity>;

/// One instance of a prefab in a world of its own, with the type of the prefab erased.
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

/// Every prefab that has no fault.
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
            use prebake_conformance::ant;
            #[derive(prebake::Components)]
            struct Plain {
                scene: Scene,
                ibl: ant::Ibl,
                light: ant::Light,
                make_shadow: ant::MakeShadow,
                material: String,
                render_layer: ant::RenderLayer,
                simplemesh: ant::SimpleMesh,
                skybox: ant::Skybox,
                visible: ant::Visible,
                visible_state: ant::VisibleState,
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

fn assert_holds_its_file(baked: &Baked) {
    let Baked { file, entities, .. } = baked;
    let Value::Array(entries) = expected(file) else {
        panic!("a list of entries")
    };
    assert_eq!(entities.len(), entries.len(), "{}", file.display());
    for (entry, &entity) in entries.iter().zip(entities) {
        let entry = &entry["map"];
        let place = format!("{}, {entry}", file.display());
        assert_holds_data(baked, entity, &entry["data"]["map"], &place);
        assert_mounted_and_tagged(baked, entity, entry, &place);
    }
}

/// The entity has each component of its entry's `data`, with the values that are written there.
fn assert_holds_data(baked: &Baked, entity: Entity, data: &Value, place: &str) {
    let Baked { file, world, .. } = baked;
    let mut components = json!(Data(world.entity(entity).unwrap()));
    if let Ok(material) = world.get::<&String>(entity) {
        components["material"] = json!(*material);
    }
    for (key, written) in data.as_object().unwrap() {
        if key == "scene" {
            continue;
        }
        let held = components.get(key);
        assert!(
            held.is_some_and(|held| holds(held, written, file)),
            "`{key}` is {held:?} in {place}"
        );
    }

    let scene = world.get::<&Scene>(entity).ok();
    let written = data.get("scene");
    assert_eq!(scene.is_some(), written.is_some(), "{place}");
    if let Some((scene, written)) = scene.zip(written) {
        assert!(
            holds_scene(&scene, &written["map"]),
            "the scene is {scene:?} in {place}"
        );
    }
}

fn assert_mounted_and_tagged(baked: &Baked, entity: Entity, entry: &Value, place: &str) {
    let Baked {
        world,
        entities,
        tag,
        ..
    } = baked;
    // Entries are numbered from 1.
    let mount = &entry["mount"];
    let number = mount.as_u64().or(mount["map"]["/scene/parent"].as_u64());
    let parent = number.map(|number| Parent(entities[usize::try_from(number).unwrap() - 1]));
    let held = world.get::<&Parent>(entity).ok().map(|parent| *parent);
    assert_eq!(held, parent, "{place}");

    let names = match entry.get("tag") {
        Some(Value::Array(names)) => names.as_slice(),
        Some(name) => std::slice::from_ref(name),
        None => &[],
    };
    for name in names {
        assert!(tag(name.as_str().unwrap()).contains(&entity), "{place}");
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
        // A marker serialises as null.
        (Value::Null, Value::Bool(is_present)) => *is_present,
        (Value::Array(held), Value::Array(written)) => {
            held.len() == written.len()
                && held
                    .iter()
                    .zip(written)
                    .all(|(held, written)| holds(held, written, file))
        }
        // Flags are written as `a|b`.
        (Value::Object(flags), Value::String(words)) => flags
            .iter()
            .all(|(flag, is_set)| *is_set == words.split('|').any(|word| word == flag)),
        (Value::Object(fields), _) if let Some(written) = written["map"].as_object() => {
            fields.values().filter(|field| !field.is_null()).count() == written.len()
                && written
                    .iter()
                    .all(|(key, written)| holds(&held[key], written, file))
        }
        (Value::String(path), _) if let Some(relative) = relative_path(written) => {
            resolves_to(relative, file, Path::new(path))
        }
        _ => held == written,
    }
}

/// The path that a value writes, either after a converter such as `$path` or with a leading dot.
fn relative_path(written: &Value) -> Option<&str> {
    let dotted = written.as_str().filter(|text| text.starts_with('.'));
    written["convert"][1].as_str().or(dotted)
}

/// Whether `relative`, written in `file`, leads to `path`. That starts with a package and not with
/// a folder of the disk, so only the ends of the two are compared.
fn resolves_to(relative: &str, file: &Path, path: &Path) -> bool {
    let mut folder = file.with_file_name("");
    if relative.starts_with("../") {
        folder.pop();
    }
    let name = relative.trim_start_matches(['.', '/']);
    path.ends_with(Path::new(folder.file_name().unwrap()).join(name))
}

fn holds_scene(scene: &Scene, written: &Value) -> bool {
    // One number stands for three equal ones.
    let numbers = |key: &str| -> Option<Vec<f32>> {
        let value = written.get(key)?;
        Some(match number(value) {
            Some(all) => vec![all; 3],
            None => value
                .as_array()
                .unwrap()
                .iter()
                .filter_map(number)
                .collect(),
        })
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
