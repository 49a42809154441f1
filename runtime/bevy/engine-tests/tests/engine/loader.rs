//! A model's prefab beside the scene that Bevy's loader makes of it, in one world.
//!
//! The trees differ, as Bevy gives each primitive and each light an entity of its own. So both are
//! flattened to a sorted list of what they draw and animate.

use std::fmt::Debug;

use bevy::animation::{AnimatedBy, AnimationTargetId};
use bevy::camera::visibility::DynamicSkinnedMeshBounds;
use bevy::gltf::{GltfMaterialName, GltfMeshName};
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use prebake_bevy_engine_tests::{Model, corpus};

use crate::{app, app_in, rig, tree};

/// An entity's place in the world and whether it is shown.
fn place(entity: EntityRef<'_>) -> String {
    let matrix = entity.get::<GlobalTransform>().unwrap().affine();
    // Adding zero turns -0 into 0.
    let numbers = matrix
        .to_cols_array()
        .map(|number| (number * 1e4).round() + 0.0);
    format!("{numbers:?} {:?}", entity.get::<InheritedVisibility>())
}

/// A node by its name and place, since ids differ.
fn node(world: &World, entity: Entity) -> String {
    let entity = world.entity(entity);
    format!("{:?} {}", entity.get::<Name>(), place(entity))
}

fn mesh(world: &World, entity: EntityRef<'_>) -> Option<impl Debug> {
    let mesh = entity.get::<Mesh3d>()?.id();
    let material = entity
        .get::<MeshMaterial3d<StandardMaterial>>()
        .unwrap()
        .id();
    assert!(world.resource::<Assets<Mesh>>().contains(mesh));
    assert!(
        world
            .resource::<Assets<StandardMaterial>>()
            .contains(material)
    );
    let names = (
        entity.get::<GltfMeshName>(),
        entity.get::<GltfMaterialName>(),
    );
    let skin = entity.get::<SkinnedMesh>().map(|skin| {
        let joints: Vec<_> = skin
            .joints
            .iter()
            .map(|&joint| node(world, joint))
            .collect();
        (skin.inverse_bindposes.id(), joints)
    });
    let morphs = entity.get().map(|weights| {
        let &MeshMorphWeights::Reference(owner) = weights else {
            panic!("the weights belong to the node")
        };
        let weights = world.get::<MorphWeights>(owner).unwrap();
        (
            node(world, owner),
            weights.weights(),
            weights.first_mesh().map(Handle::id),
        )
    });
    let has_bounds = entity.contains::<DynamicSkinnedMeshBounds>();
    Some((mesh, material, names, skin, morphs, has_bounds))
}

fn facts(world: &World, root: Entity) -> Vec<String> {
    let mut facts = Vec::new();
    for id in tree(world, root) {
        let entity = world.entity(id);
        let mut add = |kind: &str, fact: Option<&dyn Debug>| {
            facts.extend(fact.map(|fact| format!("{kind} {fact:?} at {}", place(entity))));
        };
        let camera = entity.get::<Camera>().map(|camera| {
            (
                camera.is_active,
                entity.contains::<Camera3d>(),
                entity.get::<Projection>(),
            )
        });
        let player = entity
            .contains::<AnimationPlayer>()
            .then(|| node(world, id));
        let target = entity.get::<AnimationTargetId>().map(|target| {
            let player = entity.get::<AnimatedBy>().unwrap().0;
            (target, node(world, id), node(world, player))
        });
        add("mesh", mesh(world, entity).as_ref().map(|it| it as _));
        add("light", entity.get::<PointLight>().map(|it| it as _));
        add("light", entity.get::<SpotLight>().map(|it| it as _));
        add("light", entity.get::<DirectionalLight>().map(|it| it as _));
        add("camera", camera.as_ref().map(|it| it as _));
        add("player", player.as_ref().map(|it| it as _));
        add("target", target.as_ref().map(|it| it as _));
    }
    facts.sort();
    facts
}

/// Checks that both spawn alike, shown and hidden, and gives the facts that they agree on.
fn compare(app: &mut App, model: &Model) -> Vec<String> {
    // The prefab goes first, so that it has to load the file itself.
    let baked = model.spawn_baked(app);
    let loaded = model.spawn_loaded(app);
    let mut agreed = Vec::new();
    for visibility in [Visibility::Hidden, Visibility::Inherited] {
        for root in [baked, loaded] {
            let transform = Transform::from_xyz(1.0, 2.0, 3.0);
            app.world_mut()
                .entity_mut(root)
                .insert((visibility, transform));
        }
        app.update();
        agreed = facts(app.world(), loaded);
        assert_eq!(facts(app.world(), baked), agreed, "{}", model.file);
    }

    let nodes = |root| {
        let entities = tree(app.world(), root).into_iter();
        entities
            .map(|entity| node(app.world(), entity))
            .collect::<Vec<_>>()
    };
    let theirs = nodes(loaded);
    for node in nodes(baked) {
        assert!(theirs.contains(&node), "{}: {node}", model.file);
    }
    agreed
}

fn count(facts: &[String], kind: &str) -> usize {
    facts.iter().filter(|fact| fact.starts_with(kind)).count()
}

#[test]
fn a_model_with_one_of_everything_spawns_as_bevy_spawns_it() {
    let facts = compare(&mut app(), &rig());
    let counts = ["mesh", "light", "camera", "player", "target"].map(|kind| count(&facts, kind));
    assert_eq!(counts, [6, 3, 2, 1, 3]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "set PREBAKE_CORPUS")]
fn other_peoples_models_spawn_as_bevy_spawns_them() {
    let corpus = corpus();
    assert_eq!(corpus.models.len(), 12);
    for model in &corpus.models {
        let facts = compare(&mut app_in(corpus.folder), model);
        assert!(count(&facts, "mesh") > 0, "{}", model.file);
    }
}
