//! The cost of spawning what is drawn: a model beside Bevy's scene spawning, and a lamp beside
//! hand-written code that keeps its handles.
//!
//! All assets are loaded beforehand. Each contender has one turn a round, and the medians count.

use std::time::Instant;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use prebake::include_prefab;
use prebake_bevy::prelude::*;
use prebake_bevy_engine_tests::{Game, Gpu, Model, app, corpus};

include_prefab!(struct Rig: Game = "assets/rig.gltf");
include_prefab!(struct Lamp: Game = "assets/lamp.prefab");

const ROUNDS: usize = 21;

/// Spawns one instance.
type Contender<'a> = &'a dyn Fn(&mut World);

fn main() {
    println!(
        "{:<22}{:>10}{:>12}{:>12}{:>8}",
        "", "instances", "prebake ns", "peer ns", "ratio"
    );
    lamps();
    scenes("assets", &Model::new(Rig, "rig.gltf"));
    let corpus = corpus();
    for model in &corpus.models {
        scenes(corpus.folder, model);
    }
}

fn lamps() {
    let mut app = app("assets", Gpu::Off, |_: &mut App| {});
    let world = app.world_mut();
    let tags = world.spawn_prefab(Lamp).tags;
    let [post, bulb] = [tags.post, tags.bulb].map(|[entity]| {
        let (mesh, material) = world
            .entity(entity)
            .components::<(&Mesh3d, &MeshMaterial3d<StandardMaterial>)>();
        (mesh.clone(), material.clone())
    });
    let by_hand = |world: &mut World| {
        let post = world
            .spawn((Name::new("post"), Transform::IDENTITY, post.clone()))
            .id();
        let light = PointLight {
            intensity: 800.0,
            color: Color::srgb_u8(255, 204, 136),
            ..default()
        };
        let transform = Transform::from_xyz(0.0, 1.0, 0.0);
        world.spawn((
            Name::new("bulb"),
            transform,
            ChildOf(post),
            bulb.clone(),
            light,
        ));
    };
    compare(
        "lamp, by hand",
        world,
        &|world| _ = world.spawn_prefab(Lamp),
        &by_hand,
    );
}

/// The peer is the step of Bevy's spawner that copies a scene into the world.
fn scenes(folder: &str, model: &Model) {
    let mut app = app(folder, Gpu::Off, |_: &mut App| {});
    model.spawn_loaded(&mut app);
    let world = app.world_mut();
    let handle = model.load_scene(world);
    let scene = world
        .resource_mut::<Assets<WorldAsset>>()
        .remove_untracked(&handle)
        .unwrap();
    let registry = world.resource::<AppTypeRegistry>().clone();
    let by_bevy = |world: &mut World| {
        scene
            .write_to_world_with(world, &mut EntityHashMap::new(), &registry)
            .unwrap();
    };
    compare(
        model.file,
        world,
        &|world| _ = (model.spawn)(world),
        &by_bevy,
    );
}

fn compare(name: &str, world: &mut World, ours: Contender<'_>, peer: Contender<'_>) {
    // These stay, and keep the assets.
    ours(world);
    let kept = roots(world);
    for instances in [100, 1000] {
        let mut turn = |spawn: Contender<'_>| {
            let start = Instant::now();
            (0..instances).for_each(|_| spawn(world));
            let seconds = start.elapsed().as_secs_f64();
            for root in roots(world).into_iter().filter(|root| !kept.contains(root)) {
                world.despawn(root);
            }
            seconds * 1e9 / f64::from(instances)
        };
        let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(|_| [turn(ours), turn(peer)]).collect();
        let median = |figure: fn(&[f64; 2]) -> f64| {
            let mut figures: Vec<f64> = rounds.iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[ROUNDS / 2]
        };
        println!(
            "{name:<22}{instances:>10}{:>12.0}{:>12.0}{:>8.2}",
            median(|[ours, _]| *ours),
            median(|[_, peer]| *peer),
            median(|[ours, peer]| ours / peer),
        );
    }
}

fn roots(world: &mut World) -> Vec<Entity> {
    let mut roots = world.query_filtered::<Entity, (With<Transform>, Without<ChildOf>)>();
    roots.iter(world).collect()
}
