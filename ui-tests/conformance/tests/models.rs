//! The glTF reader on random matrices, and on a damaged file.

use std::fs;
use std::sync::Arc;

use fastrand::Rng;
use glam::{Mat4, Quat, Vec3};
use prebake_formats::Loader;
use prebake_formats::files::Disk;
use prebake_formats::loader::Site;
use prebake_formats::prefab::Prefab;
use serde_json::json;

/// Reads a model with this name and content, and gives the prefab or the messages.
fn read(name: &str, content: &[u8]) -> Result<Prefab, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    let mut loader = Loader::new(Arc::new(Disk), Site::new(folder.path()));
    let prefab = loader
        .open(name, None)
        .map(|file| Prefab::read(&mut loader, file));
    let messages: String = loader
        .diagnostics
        .sorted()
        .iter()
        .map(|mistake| mistake.render(&loader.sources))
        .collect();
    prefab.filter(|_| messages.is_empty()).ok_or(messages)
}

/// Reads a model that has only these nodes.
fn read_nodes(nodes: impl Iterator<Item = serde_json::Value>) -> Result<Prefab, String> {
    let model = json!({"asset": {"version": "2.0"}, "nodes": nodes.collect::<Vec<_>>()});
    read("x.gltf", model.to_string().as_bytes())
}

/// Its numbers are few and small, so many a scale is zero or negative.
fn random_matrix(rng: &mut Rng) -> Mat4 {
    let rotation = Quat::from_array([(); 4].map(|()| f32::from(rng.i8(-3..=3))));
    let rotation = if rotation.length() == 0.0 {
        Quat::IDENTITY
    } else {
        rotation.normalize()
    };
    let mut vector = || Vec3::from([(); 3].map(|()| f32::from(rng.i8(-2..=2)) * 1.5));
    let scale = vector();
    let translation = vector();
    Mat4::from_scale_rotation_translation(scale, rotation, translation)
}

#[test]
fn a_matrix_is_kept_even_if_it_mirrors_or_flattens() {
    let mut rng = Rng::with_seed(1);
    let matrices: Vec<Mat4> = (0..2000).map(|_| random_matrix(&mut rng)).collect();
    let node = |matrix: &Mat4| json!({"matrix": matrix.to_cols_array()});
    let prefab = read_nodes(matrices.iter().map(node)).unwrap();
    assert_eq!(prefab.entities.len(), 1 + matrices.len());
    for (entity, matrix) in prefab.entities[1..].iter().zip(matrices) {
        let scene = entity.scene.unwrap();
        let again = Mat4::from_scale_rotation_translation(
            scene.scale.into(),
            Quat::from_array(scene.rotation),
            scene.translation.into(),
        );
        assert!(again.abs_diff_eq(matrix, 1e-5), "{matrix} became {scene:?}");
    }
}

#[test]
fn a_chain_read_nodes_goes_up_to_the_entity_limit() {
    let chain = |len: usize| {
        let children = |next| if next < len { vec![next] } else { vec![] };
        read_nodes((1..=len).map(|next| json!({"children": children(next)})))
    };
    assert_eq!(chain(99_999).unwrap().entities.len(), 100_000);
    assert!(
        chain(100_000)
            .unwrap_err()
            .contains("limit of 100000 entities")
    );
}

#[test]
fn every_cut_is_refused_and_no_changed_byte_panics() {
    let whole = include_bytes!("../../../runtime/tests/prefabs/assets/models/gate.glb");
    assert_eq!(read("x.glb", whole).unwrap().entities.len(), 8);
    let mut rng = Rng::with_seed(1);
    let mut refused = 0;
    for at in 0..whole.len() {
        let message = read("x.glb", &whole[..at]).unwrap_err();
        assert!(message.contains("is cut short"), "{message}");
        let mut changed = whole.to_vec();
        changed[at] = if rng.bool() {
            rng.u8(..)
        } else {
            rng.u8(b'0'..=b'9')
        };
        refused += usize::from(read("x.glb", &changed).is_err());
    }
    assert!(refused > whole.len() / 3, "{refused}");
}
