//! Offers what Bevy's loader gives a model's entities, besides their meshes and materials.
//!
//! The values are in Bevy's own terms, as `prebake_bevy::Builtin` reads them. Any other registry
//! passes over them, so a mistake here only warns.

mod animation;
mod optics;

use std::sync::Arc;

use prebake_syntax::value::{Kind, Resolved};
use prebake_syntax::{Diagnostic, Span, Value};

use super::document::Reader;
use super::entities::{Entities, Placed};
use super::tree::{Mesh, Model};
use super::values::{Values, float, link, text};
use crate::prefab::ModelComponent;

/// How many morph targets Bevy takes.
const MAX_MORPH_TARGETS: usize = 256;

/// Adds to the entities of one model.
pub(super) struct Offers<'r, 'a, 'd> {
    pub reader: &'r mut Reader<'a, 'd>,
    pub model: &'r Model<'a>,
    pub entities: &'r mut Entities,
    pub file: &'r Arc<Resolved>,
}

impl<'r, 'a> Offers<'r, 'a, '_> {
    /// Offers everything. `start` is the place of the whole model.
    pub fn make(&mut self, start: Span) {
        let (index, scene) = self.model.scene.unzip();
        let name = self.name(scene);
        let name = name.unwrap_or_else(|| format!("Scene{}", index.unwrap_or(0)).into());
        self.entities
            .offer(Entities::ROOT, ModelComponent::Name, text(name), start);

        let nodes = self.entities.nodes.clone();
        let mut positions = vec![None; self.model.nodes.len()];
        for placed in &nodes {
            positions[placed.node] = Some(placed.position);
        }
        let mut has_camera = false;
        for placed in &nodes {
            if self.entities.list[placed.position].tags.is_empty() {
                let name = text(self.node_name(placed));
                self.offer(placed, ModelComponent::Name, name);
            }
            if let Some(mesh) = self.model.nodes[placed.node].mesh {
                self.mesh(placed, &self.model.meshes[mesh]);
                self.morphs(placed, mesh);
                self.skin(placed, &positions);
            }
            self.light(placed);
            has_camera |= self.camera(placed, !has_camera);
        }
        self.animations(&nodes);
    }

    fn values(&self, placed: &Placed) -> Values<'r> {
        Values {
            file: self.file,
            span: self.model.nodes[placed.node].span,
        }
    }

    /// Gives a node's own entity a component.
    fn offer(&mut self, placed: &Placed, offer: ModelComponent, value: Kind) {
        let span = self.values(placed).span;
        self.entities.offer(placed.position, offer, value, span);
    }

    fn name(&mut self, object: Option<&Value>) -> Option<Arc<str>> {
        Some(self.reader.name(object?)?.text)
    }

    /// The item of one of the document's lists.
    fn item(&self, list: &str, index: usize) -> Option<&'a Value> {
        self.reader.document.get(list)?.as_list()?.get(index)
    }

    fn node_name(&self, placed: &Placed) -> Arc<str> {
        match &self.model.nodes[placed.node].name {
            Some(name) => name.text.clone(),
            None => format!("GltfNode{}", placed.node).into(),
        }
    }

    /// The names of each primitive, and a material for one that has none.
    fn mesh(&mut self, placed: &Placed, mesh: &Mesh<'a>) {
        let values = self.values(placed);
        let mesh_name = self.name(Some(mesh.object));
        for (position, primitive) in placed.primitives.clone().zip(&mesh.primitives) {
            let material = primitive.material.and_then(|at| self.item("materials", at));
            let material_name = self.name(material);
            let mut offer = |offer, value| self.entities.offer(position, offer, value, values.span);
            if position != placed.position {
                let names = [
                    Some(mesh_name.as_deref().unwrap_or("Mesh")),
                    material_name.as_deref(),
                ];
                let names: Vec<&str> = names.into_iter().flatten().collect();
                offer(ModelComponent::Name, text(names.join(".")));
            }
            if let Some(name) = &mesh_name {
                offer(ModelComponent::MeshName, text(name.clone()));
            }
            if let Some(name) = material_name {
                offer(ModelComponent::MaterialName, text(name));
            }
            if primitive.material.is_none() {
                offer(ModelComponent::DefaultMaterial, values.path());
            }
        }
    }

    /// The node has the weights, and each primitive that has targets refers to it.
    fn morphs(&mut self, placed: &Placed, index: usize) {
        let values = self.values(placed);
        let mesh = &self.model.meshes[index];
        let mut weights = self.reader.numbers(mesh.object, "weights");
        for (position, primitive) in placed.primitives.clone().zip(&mesh.primitives) {
            let targets = self.reader.list(primitive.object, "targets").len();
            if targets > 0 {
                let weights = weights.get_or_insert_default();
                weights.resize(targets.max(weights.len()), 0.0);
                let node = link(position, placed.position);
                self.entities
                    .offer(position, ModelComponent::MorphTarget, node, values.span);
            }
        }
        let Some(mut weights) = weights else { return };
        if weights.len() > MAX_MORPH_TARGETS {
            let message = format!("this node has over {MAX_MORPH_TARGETS} morph targets");
            let error = Diagnostic::new(values.span, message);
            self.reader
                .fail(error.help("Bevy does not load such a model"));
            weights.truncate(MAX_MORPH_TARGETS);
        }
        let weights = ("weights", values.list(weights.into_iter().map(float)));
        let value = values.reference(index, Some(weights));
        self.offer(placed, ModelComponent::MorphWeights, value);
    }

    /// The joints of each primitive. `positions` has the entity of each node in the scene.
    fn skin(&mut self, placed: &Placed, positions: &[Option<usize>]) {
        let values = self.values(placed);
        let Some(index) = self.model.nodes[placed.node].skin else {
            return;
        };
        let Some(skin) = self.item("skins", index) else {
            return;
        };
        let mut joints = Vec::new();
        for joint in self.reader.list(skin, "joints") {
            let node = self.reader.link(joint, "nodes");
            let position = node.and_then(|node| positions[node.target]);
            if node.is_some() && position.is_none() {
                let error = Diagnostic::new(joint.span, "this joint is not in the scene");
                self.reader
                    .fail(error.help("export the armature along with its mesh"));
            }
            // Bevy cannot draw a skinned mesh that lacks a joint, so its own node stands in.
            joints.push(position.unwrap_or(placed.position));
        }
        for position in placed.primitives.clone() {
            let joints = values.list(joints.iter().map(|&joint| link(position, joint)));
            let value = values.reference(index, Some(("joints", joints)));
            let mut offer = |offer, value| self.entities.offer(position, offer, value, values.span);
            offer(ModelComponent::Joints, value);
            offer(ModelComponent::SkinBounds, Kind::Bool(true));
        }
    }
}
