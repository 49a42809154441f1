//! Reads a glTF model as a prefab: its node tree under one root.
//!
//! Meshes, materials, skins and animations are not baked. An entity refers to each by the model's
//! path and an index, for the game's own loader to look up.
//!
//! Only the JSON is read, by the same parser as any other. That gives each mistake a place, and no
//! glTF extension is an obstacle.

mod transform;
mod tree;

use std::sync::Arc;

use prebake_syntax::format::json;
use prebake_syntax::value::{AssetPath, EntityOffset, Entry, Kind, Resolved};
use prebake_syntax::{Diagnostic, FileId, Lint, Span, SpannedStr, Value, limits};
use tree::{Model, Node};

use super::{Component, ComponentOrigin, Entity, ModelComponent, Prefab, SCENE_KEY, Scene};
use crate::Loader;

/// Reads a model that `loader` has opened. Gives `None` after a mistake.
pub(super) fn read(loader: &mut Loader, file: FileId) -> Option<Prefab> {
    let source = &loader.sources[file];
    // Ant keeps its changes to a model in such a file.
    let patch = source.path.with_added_extension("patch");
    if loader.files.is_file(&patch) {
        let warning = Diagnostic::unplaced(format!("`{}.patch` is not read", source.name))
            .lint(Lint::IgnoredPatch);
        loader.diagnostics.push(
            warning.help("make its changes with `override`, in a prefab that nests the model"),
        );
    }
    let document = loader
        .diagnostics
        .take(json::parse(loader.sources.input(file)))?;
    let model = Model::read(&document, &mut loader.diagnostics)?;
    let asset = AssetPath {
        path: loader.runtime_path(&source.path),
        label: None,
    };
    // The opening brace stands for the whole model.
    let start = Span {
        end: document.span.start + 1,
        ..document.span
    };
    if model.roots.is_empty() {
        let warning =
            Diagnostic::new(start, "this model's scene has no nodes").lint(Lint::EmptyPrefab);
        loader
            .diagnostics
            .push(warning.help("export it again with the right scene active"));
    }
    let builder = Builder {
        file: Arc::new(Resolved { asset, fault: None }),
        entities: Vec::new(),
    };
    loader.diagnostics.take(builder.build(&model, start))
}

/// Makes the entities of a model.
struct Builder {
    /// The model's own path, which each reference repeats.
    file: Arc<Resolved>,
    entities: Vec<Entity>,
}

impl Builder {
    /// The root, then the nodes depth first. A node with several primitives has a child for each.
    fn build(mut self, model: &Model, start: Span) -> Result<Prefab, Diagnostic> {
        let root = self.entity(None, Scene::IDENTITY, start)?;
        if !model.animations.is_empty() {
            let clips = model.animations.iter().enumerate().map(|(index, name)| {
                let name = name
                    .as_ref()
                    .map(|name| ("name", Kind::Text(name.text.clone())));
                self.reference(index, name, start)
            });
            self.offer(
                ModelComponent::Animations,
                table([("clips", Kind::list(clips.collect()))], start),
            );
        }

        let mut pending: Vec<_> = model.roots.iter().rev().map(|&node| (node, root)).collect();
        while let Some((index, parent)) = pending.pop() {
            let node = &model.nodes[index];
            let position = self.entity(Some(parent), node.scene, node.span)?;
            let tag = node
                .name
                .clone()
                .filter(|name| !matches!(&*name.text, "" | "*"));
            self.entities[position].tags.extend(tag);
            self.offer(ModelComponent::Node, self.reference(index, None, node.span));
            if let Some(mesh) = node.mesh {
                let materials = &model.meshes[mesh];
                for (primitive, &material) in materials.iter().enumerate() {
                    if materials.len() > 1 {
                        self.entity(Some(position), Scene::IDENTITY, node.span)?;
                    }
                    self.primitive(node, mesh, primitive, material);
                }
            }
            pending.extend(node.children.iter().rev().map(|&child| (child, position)));
        }
        Ok(Prefab {
            entities: self.entities,
        })
    }

    /// Adds an entity that has only a scene, and gives its position.
    fn entity(
        &mut self,
        parent: Option<usize>,
        scene: Scene,
        span: Span,
    ) -> Result<usize, Diagnostic> {
        let position = self.entities.len();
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
        self.entities.push(Entity {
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

    /// Gives the last entity the mesh, the material and the skin of one primitive.
    fn primitive(&mut self, node: &Node, mesh: usize, primitive: usize, material: Option<usize>) {
        self.offer(
            ModelComponent::Mesh,
            self.reference(mesh, Some(("primitive", int(primitive))), node.span),
        );
        for (offer, index) in [
            (ModelComponent::Material, material),
            (ModelComponent::Skin, node.skin),
        ] {
            if let Some(index) = index {
                self.offer(offer, self.reference(index, None, node.span));
            }
        }
    }

    /// Gives the last entity a component.
    fn offer(&mut self, offer: ModelComponent, value: Value) {
        if let Some(entity) = self.entities.last_mut() {
            entity.values += value.count();
            let key = SpannedStr {
                text: offer.key().into(),
                span: value.span,
            };
            entity.components_mut().push(Component {
                key,
                value: Some(value),
                origin: ComponentOrigin::Offered(offer),
            });
        }
    }

    /// The table `{file, index}` that points into the model, perhaps with one further field.
    fn reference(&self, index: usize, extra: Option<(&str, Kind)>, span: Span) -> Value {
        let fields = [
            ("file", Kind::Path(self.file.clone())),
            ("index", int(index)),
        ];
        table(fields.into_iter().chain(extra), span)
    }
}

fn table<'a>(fields: impl IntoIterator<Item = (&'a str, Kind)>, span: Span) -> Value {
    let entry = |(key, kind): (&str, Kind)| Entry {
        key: SpannedStr {
            text: key.into(),
            span,
        },
        value: kind.at(span),
    };
    Kind::map(fields.into_iter().map(entry).collect()).at(span)
}

fn int(index: usize) -> Kind {
    Kind::Int(prebake_syntax::narrow(index).into())
}
