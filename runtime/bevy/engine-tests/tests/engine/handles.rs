//! Which assets are made, how long they stay, and how they are waited for.

use std::collections::BTreeMap;

use bevy::prelude::*;
use prebake::{FromAsset, Prefab, include_data, include_prefab};
use prebake_bevy::Preload;
use prebake_bevy::prelude::*;
use prebake_bevy_engine_tests::{Game, run_until};

use crate::{Rig, app, app_in};

include_prefab!(struct Lamp: Game = "assets/lamp.prefab");
include_prefab!(struct Signpost: Game = "assets/signpost.prefab");

type Material = MeshMaterial3d<StandardMaterial>;

fn meshes(world: &World) -> usize {
    world.resource::<Assets<Mesh>>().len()
}

#[test]
fn two_hundred_lamps_have_two_meshes_which_go_with_the_last() {
    let mut app = app();
    app.update();
    let before = meshes(app.world());
    let mut lamps = app.world_mut().prefab(Lamp).spawn_many(199);
    lamps.push(app.world_mut().spawn_prefab(Lamp));
    assert_eq!(meshes(app.world()), before + 2);

    for lamp in lamps {
        app.world_mut().despawn(lamp.tags.post[0]);
    }
    run_until(&mut app, |world| meshes(world) == before);

    let [bulb] = app.world_mut().spawn_prefab(Lamp).tags.bulb;
    let mesh = app.world().get::<Mesh3d>(bulb).unwrap();
    assert!(app.world().resource::<Assets<Mesh>>().contains(mesh));
}

#[test]
fn two_prefabs_share_what_is_equal_and_nothing_else() {
    let mut app = app();
    let world = app.world_mut();
    let [lamp] = world.spawn_prefab(Lamp).tags.post;
    let [sign] = world.spawn_prefab(Signpost).tags.post;
    assert_eq!(world.get::<Mesh3d>(lamp), world.get::<Mesh3d>(sign));
    // Their words are equal, as each image is the first text of its prefab.
    assert_ne!(world.get::<Material>(lamp), world.get::<Material>(sign));
}

#[derive(FromAsset)]
struct Costume {
    icon: Option<Handle<Image>>,
    tint: Color,
    moves: BTreeMap<String, Handle<AnimationClip>>,
    wing: (Handle<Mesh>, Handle<StandardMaterial>),
}

#[test]
fn data_holds_handles_and_names_a_models_parts() {
    let mut app = app();
    let costume = include_data!(Costume = "assets/costume.toml", world = app.world_mut());
    let world = app.world();
    assert_eq!(costume.icon, Some(world.load_asset("tiles.png")));
    assert_eq!(costume.tint, Color::srgb(0.0, 1.0, 0.0));
    assert_eq!(
        costume.moves["wave"],
        world.load_asset("rig.gltf#Animation1")
    );
    assert_eq!(
        costume.wing.0,
        world.load_asset("rig.gltf#Mesh1/Primitive0")
    );
    assert_eq!(costume.wing.1, world.load_asset("rig.gltf#Material1/std"));
}

#[test]
fn after_a_preload_a_prefab_is_whole_at_once() {
    let mut app = app();
    let server = app.world().resource::<AssetServer>().clone();
    let preload = Preload::new(&server, Rig.files().chain(Lamp.files()).chain(Rig.files()));
    assert_eq!(preload.progress(&server), 0.0);
    run_until(&mut app, |_| preload.is_done(&server));
    assert_eq!(preload.progress(&server), 1.0);
    assert!(!preload.has_failed(&server));

    let world = app.world_mut();
    let [wing] = world.spawn_prefab(Rig).tags.wing;
    assert!(server.is_loaded(world.get::<Mesh3d>(wing).unwrap().id()));
    assert!(server.is_loaded(world.get::<Material>(wing).unwrap().id()));
    let [post] = world.spawn_prefab(Lamp).tags.post;
    let materials = world.resource::<Assets<StandardMaterial>>();
    let material = materials.get(world.get::<Material>(post).unwrap()).unwrap();
    assert!(server.is_loaded(material.base_color_texture.as_ref().unwrap()));
}

#[test]
fn a_file_that_did_not_ship_ends_the_wait_and_the_game_goes_on() {
    let mut app = app_in("src");
    let server = app.world().resource::<AssetServer>().clone();
    let [wing] = app.world_mut().spawn_prefab(Rig).tags.wing;
    let preload = Preload::new(&server, Rig.files());
    run_until(&mut app, |_| preload.is_done(&server));
    assert!(preload.has_failed(&server));
    app.update();
    assert!(!server.is_loaded(app.world().get::<Mesh3d>(wing).unwrap().id()));
}
