//! Ant's models, alone and nested, against what the gltf crate reads in them.

use glam::Mat4;
use prebake::gltf::{Animations, Material, Mesh, Node, Skin};
use prebake::hecs::Entity;
use prebake::{Parent, world_matrix};

use crate::prefabs::Baked;

/// Each model, once alone and once nested in a prefab.
fn models() -> Vec<Baked> {
    cfg_select! {
        corpus => {
            #[derive(prebake::Components)]
            struct Parts {
                scene: prebake::Scene,
                node: Node,
                mesh: Mesh,
                material: Material,
                skin: Skin,
                animations: Animations,
            }
            include!(concat!(env!("OUT_DIR"), "/models.rs"))
        }
        _ => Vec::new(),
    }
}

/// The one prefab of Ant's that nests a model.
fn sphere() -> Baked {
    cfg_select! {
        corpus => {
            use prebake_conformance::ant::Ant;
            include!(concat!(env!("OUT_DIR"), "/sphere.rs"))
        }
        _ => panic!("there is no corpus"),
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn every_node_is_where_the_gltf_crate_has_it() {
    let all = models();
    let mut nodes = 0;
    for baked @ Baked { file, world, .. } in &all {
        let model =
            gltf::Gltf::from_slice_without_validation(&std::fs::read(file).unwrap()).unwrap();
        let mut pending: Vec<_> = model
            .default_scene()
            .unwrap()
            .nodes()
            .map(|node| (node, Mat4::IDENTITY))
            .collect();
        while let Some((node, outer)) = pending.pop() {
            let matrix = outer * Mat4::from_cols_array_2d(&node.transform().matrix());
            assert_holds(baked, &node, matrix);
            pending.extend(node.children().map(|child| (child, matrix)));
            nodes += 1;
        }
        assert_eq!(world.query::<&Node>().iter().count(), model.nodes().len());
        let mut animations = world.query::<&Animations>();
        let names = animations
            .iter()
            .flat_map(|own| &own.clips)
            .map(|clip| clip.name);
        assert!(
            names.eq(model.animations().map(|animation| animation.name())),
            "{}",
            file.display()
        );
    }
    assert_eq!((all.len(), nodes), (2 * 4, 2 * 39));
}

/// The node's entity has this world transform, and the node's indices.
fn assert_holds(baked: &Baked, node: &gltf::Node<'_>, matrix: Mat4) {
    let Baked {
        file, world, tag, ..
    } = baked;
    let place = format!("{}, node {}", file.display(), node.index());
    let [entity] = tag(node.name().unwrap())[..] else {
        panic!("{place}")
    };
    let held = Mat4::from_cols_array_2d(&world_matrix(world, entity).unwrap());
    // The two multiply in opposite orders, so they differ in the last bits of an `f32`.
    let tolerance = 1e-6 * matrix.w_axis.length().max(1.0);
    assert!(
        held.abs_diff_eq(matrix, tolerance),
        "{place}: {held} {matrix}"
    );

    let own = world.entity(entity).unwrap();
    let held = [
        own.get::<&Node>().map(|node| node.index),
        own.get::<&Mesh>().map(|mesh| mesh.index),
        own.get::<&Material>().map(|material| material.index),
        own.get::<&Skin>().map(|skin| skin.index),
    ];
    let material = node
        .mesh()
        .and_then(|mesh| mesh.primitives().next()?.material().index());
    let expected = [
        Some(node.index()),
        node.mesh().map(|mesh| mesh.index()),
        material,
        node.skin().map(|skin| skin.index()),
    ];
    assert_eq!(
        held.map(|index| index.map(|index| index as usize)),
        expected,
        "{place}"
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn ants_prefab_nests_a_model_and_a_light() {
    let Baked {
        world,
        entities,
        tag,
        ..
    } = sphere();
    let position = |parent: Entity| entities.iter().position(|&entity| entity == parent);
    let parents: Vec<_> = entities
        .iter()
        .map(|&entity| position(world.get::<&Parent>(entity).ok()?.0))
        .collect();
    assert_eq!(parents, [None, Some(0), Some(1), Some(2), Some(0)]);
    assert_eq!(world_matrix(&world, tag("Plane")[0]).unwrap()[1][1], 0.1);
    assert!(world.satisfies::<&prebake_conformance::ant::Light>(entities[4]));
}
