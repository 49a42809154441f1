//! Lays a model's nodes out as entities, with the components of the runtime's `gltf` module.

use std::ops::Range;
use std::sync::Arc;

use prebake_syntax::value::{EntityOffset, Kind, Resolved};
use prebake_syntax::{Diagnostic, Span, SpannedStr, limits};

use super::tree::{Model, Node};
use super::values::{Values, int, text};
use crate::prefab::{Component, ComponentOrigin, Entity, ModelComponent, SCENE_KEY, Scene};

/// The entities of a model: the root, and then the nodes depth first.
pub(super) struct Entities {
    pub list: Vec<Entity>,
    /// The nodes of the scene, in that order.
    pub nodes: Vec<Placed>,
}

/// Where a node is among the entities.
#[derive(Clone)]
pub(super) struct Placed {
    /// Its position in the file's `nodes`.
    pub node: usize,
    pub position: usize,
    /// Its parent's index in [`Entities::nodes`], unless it is a top node.
    pub parent: Option<usize>,
    /// The entity of each primitive. A single one is on the node's own, and several are children.
    pub primitives: Range<usize>,
    /// Whether the scales down to it turn it inside out.
    pub is_mirrored: bool,
}

impl Entities {
    /// The position of the root.
    pub const ROOT: usize = 0;

    /// `start` is the place of the whole model.
    pub fn new(model: &Model<'_>, file: &Arc<Resolved>, start: Span) -> Result<Self, Diagnostic> {
        let mut entities = Self {
            list: Vec::new(),
            nodes: Vec::new(),
        };
        entities.push(None, Scene::IDENTITY, start)?;
        if !model.animations.is_empty() {
            let values = Values { file, span: start };
            let clips = model.animations.iter().enumerate().map(|(index, name)| {
                values.reference(
                    index,
                    name.as_ref().map(|name| ("name", text(name.text.clone()))),
                )
            });
            let clips = values.table([("clips", values.list(clips))]);
            entities.offer(Self::ROOT, ModelComponent::Animations, clips, start);
        }

        let mut pending: Vec<_> = model.roots.iter().rev().map(|&node| (node, None)).collect();
        while let Some((index, parent)) = pending.pop() {
            let placed = entities.push_node(model, index, parent)?;
            entities.offer_parts(model, &placed, file);
            let parent = Some(entities.nodes.len());
            let children = model.nodes[index].children.iter().rev();
            pending.extend(children.map(|&child| (child, parent)));
            entities.nodes.push(placed);
        }
        Ok(entities)
    }

    /// Adds the entity of a node, and those of its primitives.
    fn push_node(
        &mut self,
        model: &Model<'_>,
        index: usize,
        parent: Option<usize>,
    ) -> Result<Placed, Diagnostic> {
        let Node {
            span,
            name,
            scene,
            mesh,
            ..
        } = &model.nodes[index];
        let above = parent.map(|parent| &self.nodes[parent]);
        let is_below_mirror = above.is_some_and(|above| above.is_mirrored);
        let mounted_on = above.map_or(Self::ROOT, |above| above.position);
        let position = self.push(Some(mounted_on), *scene, *span)?;
        let tag = name.clone().filter(|name| !matches!(&*name.text, "" | "*"));
        self.list[position].tags.extend(tag);

        let count = mesh.map_or(0, |mesh| model.meshes[mesh].primitives.len());
        let mut first = position;
        if count > 1 {
            first += 1;
            for _ in 0..count {
                self.push(Some(position), Scene::IDENTITY, *span)?;
            }
        }
        let flips = scene.scale.iter().filter(|part| part.is_sign_negative());
        Ok(Placed {
            node: index,
            position,
            parent,
            primitives: first..first + count,
            is_mirrored: is_below_mirror != (flips.count() % 2 == 1),
        })
    }

    /// Adds an entity that has only a scene, and gives its position.
    fn push(
        &mut self,
        parent: Option<usize>,
        scene: Scene,
        span: Span,
    ) -> Result<usize, Diagnostic> {
        let position = self.list.len();
        if position == limits::ENTITIES {
            let message = format!(
                "this node takes the model over the limit of {} entities",
                limits::ENTITIES
            );
            return Err(Diagnostic::new(span, message).help("join its meshes, or split the model"));
        }
        let key = SpannedStr {
            text: SCENE_KEY.into(),
            span,
        };
        self.list.push(Entity {
            scene: Some(scene),
            parent: parent.map(|parent| EntityOffset(position - parent)),
            components: Arc::new(vec![Component {
                key,
                value: None,
                origin: ComponentOrigin::Written,
            }]),
            ..Entity::default()
        });
        Ok(position)
    }

    /// Gives a node its index, and each of its primitives its mesh, material and skin.
    fn offer_parts(&mut self, model: &Model<'_>, placed: &Placed, file: &Arc<Resolved>) {
        let Node {
            span, mesh, skin, ..
        } = model.nodes[placed.node];
        let values = Values { file, span };
        let mut offer = |position, offer, index, extra| {
            self.offer(position, offer, values.reference(index, extra), span);
        };
        offer(placed.position, ModelComponent::Node, placed.node, None);
        let Some(mesh) = mesh else { return };
        let primitives = model.meshes[mesh].primitives.iter().enumerate();
        for (position, (index, primitive)) in placed.primitives.clone().zip(primitives) {
            offer(
                position,
                ModelComponent::Mesh,
                mesh,
                Some(("primitive", int(index))),
            );
            if let Some(material) = primitive.material {
                let mirrored = placed
                    .is_mirrored
                    .then_some(("is_mirrored", Kind::Bool(true)));
                offer(position, ModelComponent::Material, material, mirrored);
            }
            if let Some(skin) = skin {
                offer(position, ModelComponent::Skin, skin, None);
            }
        }
    }

    /// Gives an entity a component. Of those that share a key, the first that is offered stays
    /// last, where a mount or a `remove` of a field finds it.
    pub fn offer(&mut self, position: usize, offer: ModelComponent, value: Kind, span: Span) {
        let entity = &mut self.list[position];
        let value = value.at(span);
        entity.values += value.count();
        let components = entity.components_mut();
        let has_key = |other: &Component| *other.key.text == *offer.key();
        let at = components
            .iter()
            .position(has_key)
            .unwrap_or(components.len());
        let key = SpannedStr {
            text: offer.key().into(),
            span,
        };
        let component = Component {
            key,
            value: Some(value),
            origin: ComponentOrigin::Offered(offer),
        };
        components.insert(at, component);
    }
}
