//! The components that Bevy's loader gives a model's entities, made of what the model offers.
//!
//! The macro has read the model's JSON. Its meshes, materials and bind poses stay with Bevy, and
//! [`parts`] gives their handles.

mod parts;

use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::{Component, Entity, World};
use bevy_mesh::Mesh3d;
use bevy_mesh::morph::MorphWeights;
use bevy_mesh::skinning::SkinnedMesh;
use bevy_pbr::{MeshMaterial3d, StandardMaterial};
use parts::{Label, part};
use prebake::{AssetPath, FromAsset, gltf};

/// Marks a node of a model. Even one that draws nothing can have something mounted on it later.
#[derive(Component, Debug)]
#[require(Visibility)]
pub struct ModelNode;

pub fn node(_: gltf::Node) -> ModelNode {
    ModelNode
}

pub fn mesh(mesh: gltf::Mesh, world: &mut World) -> Mesh3d {
    let label = Label::Primitive {
        mesh: mesh.index,
        primitive: mesh.primitive,
    };
    Mesh3d(part(mesh.file, label, world))
}

pub fn material(material: gltf::Material, world: &mut World) -> MeshMaterial3d<StandardMaterial> {
    let label = Label::Material {
        index: material.index,
        is_mirrored: material.is_mirrored,
    };
    MeshMaterial3d(part(material.file, label, world))
}

pub fn default_material(file: AssetPath, world: &mut World) -> MeshMaterial3d<StandardMaterial> {
    MeshMaterial3d(part(file, Label::DefaultMaterial, world))
}

/// A skin, with the entity of each joint.
#[derive(FromAsset)]
pub struct Joints {
    file: AssetPath,
    index: u32,
    #[asset(rename = "joints")]
    entities: Vec<Entity>,
}

pub fn skin(skin: Joints, world: &mut World) -> SkinnedMesh {
    SkinnedMesh {
        inverse_bindposes: part(skin.file, Label::BindPoses(skin.index), world),
        joints: skin.entities,
    }
}

/// The weights of a mesh's morph targets.
#[derive(FromAsset)]
pub struct Morphs {
    file: AssetPath,
    index: u32,
    #[asset(len = ..=256)]
    weights: Vec<f32>,
}

pub fn morphs(morphs: Morphs, world: &mut World) -> MorphWeights {
    let label = Label::Primitive {
        mesh: morphs.index,
        primitive: 0,
    };
    let first_mesh = part(morphs.file, label, world);
    MorphWeights::new(morphs.weights, Some(first_mesh)).expect("`len` is Bevy's limit")
}
