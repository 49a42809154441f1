//! The feature `serde`: what an asset has filled goes into a saved game and comes back equal.

use std::collections::BTreeMap;
use std::fmt::Debug;

use prebake::hecs::{Entity, World};
use prebake::{
    AssetPath, Components, EntityRef, FromAsset, Parent, Placement, Scene, Value, gltf,
    include_data, include_prefab, include_prefabs,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Components)]
struct Game {
    scene: Scene,
    gun: Gun,
    mesh: gltf::Mesh,
}

#[derive(FromAsset, Serialize, Deserialize, Clone, Debug, PartialEq)]
struct Gun {
    icon: AssetPath,
    bullet: prefabs::AnyPrefab,
    notes: Value,
    base: Entity,
}

include_prefabs!(mod prefabs: Game = "./assets/saving/prefabs");
include_prefab!(struct Hut: Game = "assets/hut.gltf");

/// Each save is dropped before its value is compared, so nothing can be borrowed from it.
#[track_caller]
fn assert_comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let json: T = serde_json::from_reader(&*serde_json::to_vec(value).unwrap()).unwrap();
    assert_eq!(json, *value);
    let ron: T = ron::from_str(&ron::to_string(value).unwrap()).unwrap();
    assert_eq!(ron, *value);
    let binary: T = postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap();
    assert_eq!(binary, *value);
}

fn gun() -> Gun {
    let mut world = World::new();
    let entity = prefabs::Turret::spawn(&mut world).entities()[1];
    world.query_one_mut::<&Gun>(entity).unwrap().clone()
}

fn paths() -> Vec<AssetPath> {
    include_data!(Vec<AssetPath> = "./assets/saving/paths.json")
}

#[test]
fn a_spawned_entity_comes_back() {
    let mut world = World::new();
    prefabs::Turret::spawn(&mut world);
    let scenes: Vec<Scene> = world.query_mut::<&Scene>().into_iter().copied().collect();
    let parents: Vec<Parent> = world.query_mut::<&Parent>().into_iter().copied().collect();
    assert_eq!((scenes.len(), parents.len()), (2, 1));
    assert_comes_back(&(scenes[0].matrix(), scenes, parents, gun()));
    assert_comes_back(&Placement::at([1.0, 2.0, 3.0]).with_scale(0.1));
}

#[test]
fn each_kind_of_value_keeps_its_kind() {
    let notes = gun().notes;
    assert_eq!(notes.get("file"), Some(&Value::Bytes(b"hello\n")));
    assert_comes_back(&Value::List(vec![
        notes,
        Value::Nil,
        Value::Int(i64::MIN),
        Value::Entity(EntityRef::from_bits(u64::MAX)),
        Value::Map(BTreeMap::new()),
    ]));
}

#[test]
fn a_label_and_a_hash_in_a_name_stay_apart() {
    let saved = serde_json::to_string(&paths()).unwrap();
    assert_eq!(
        saved.replace("tests/data/assets/saving/", ""),
        r#"["atlas.svg","atlas.svg#hero","atlas.svg#","no##1.svg","no##1.svg#hero"]"#
    );
    assert_comes_back(&paths().into_iter().zip(0..).collect::<BTreeMap<_, u8>>());

    let path: AssetPath = serde_json::from_str(r#""/pkg/ui/c###icon""#).unwrap();
    assert_eq!(
        (path.package(), path.path(), path.label()),
        (Some("ui"), "c#", Some("icon"))
    );
}

#[test]
fn loading_again_keeps_no_more_memory() {
    let saved = serde_json::to_string(&gun()).unwrap();
    let load = || drop(serde_json::from_str::<Gun>(&saved).unwrap());
    load();
    assert_eq!(allocation_counter::measure(load).bytes_current, 0);
}

#[test]
fn a_prefab_is_saved_by_its_name() {
    let saved = postcard::to_allocvec(&prefabs::AnyPrefab::ShotsArrow).unwrap();
    assert_eq!(postcard::from_bytes(&saved), Ok("shots/arrow"));
    let error = serde_json::from_str::<prefabs::AnyPrefab>(r#""shots/bolt""#).unwrap_err();
    assert_eq!(error.to_string(), "there is no prefab `shots/bolt`");
}

#[test]
fn a_reference_into_a_model_comes_back() {
    let mut world = World::new();
    let [door] = Hut::spawn(&mut world).tags.door;
    assert_comes_back(&*world.get::<&gltf::Mesh>(door).unwrap());

    let saved = r#"{"clips": [
        {"file": "hut.glb", "index": 0, "name": "open"},
        {"file": "hut.glb", "index": 1}
    ]}"#;
    let animations: gltf::Animations = serde_json::from_str(saved).unwrap();
    let names: Vec<_> = animations.clips.iter().map(|clip| clip.name).collect();
    assert_eq!(names, [Some("open"), None]);
    assert_comes_back(&animations);
}
