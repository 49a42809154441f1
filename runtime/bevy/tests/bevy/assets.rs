//! Handles, and a model in a folder of prefabs.

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::io::AssetSourceBuilder;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_transform::prelude::*;
use prebake::{Components, FromAsset, gltf, include_prefabs};
use prebake_bevy::prelude::*;

#[derive(Asset, TypePath)]
struct Thing;

#[derive(Component, FromAsset)]
struct Signs(#[asset(with = prebake_bevy::load)] Vec<Handle<Thing>>);

#[derive(Component, FromAsset)]
struct Mesh(#[asset(with = prebake_bevy::load_mesh)] Handle<Thing>);

#[derive(Component, FromAsset)]
struct Material(#[asset(with = prebake_bevy::load_material)] Handle<Thing>);

#[derive(Component)]
struct Clips(Vec<Handle<Thing>>);

fn load_clips(animations: gltf::Animations, world: &mut World) -> Clips {
    let load = |clip| prebake_bevy::load_animation(clip, world);
    Clips(animations.clips.into_iter().map(load).collect())
}

#[derive(Components)]
struct Game {
    scene: prebake::Scene,
    signs: Signs,
    mesh: Mesh,
    material: Material,
    #[asset(with = load_clips)]
    clips: Clips,
}

include_prefabs!(mod farm: Game = "assets/farm");

#[test]
fn paths_and_a_models_parts_become_handles() {
    let mut app = App::new();
    app.register_asset_source("ui", AssetSourceBuilder::platform_default("assets", None));
    app.add_plugins((
        TaskPoolPlugin::default(),
        AssetPlugin::default(),
        TransformPlugin,
    ))
    .init_asset::<Thing>();
    let hut = app
        .world_mut()
        .spawn_prefab("hut".parse::<farm::AnyPrefab>().unwrap());
    app.update();

    let root = app.world().entity(hut.roots()[0]);
    let door = app.world().entity(hut.tag("Door")[0]);
    assert_eq!(
        door.get::<GlobalTransform>()
            .unwrap()
            .translation()
            .to_array(),
        [5.0, 0.0, 2.0]
    );
    let parts = [
        &door.get::<Mesh>().unwrap().0,
        &door.get::<Material>().unwrap().0,
        &root.get::<Clips>().unwrap().0[0],
    ];
    let Signs(signs) = root.get().unwrap();
    let paths = signs
        .iter()
        .chain(parts)
        .map(|handle| handle.path().unwrap().to_string());
    let expected = [
        "hut.gltf#Scene0",
        "ui://icon.png",
        "x.png",
        "hut.gltf#Mesh1/Primitive0",
        "hut.gltf#Material0",
        "hut.gltf#Animation0",
    ];
    assert_eq!(paths.collect::<Vec<_>>(), expected);
}
