//! Reads a glTF model as a prefab: its node tree under one root.
//!
//! Meshes, materials, skins and animations are not baked. An entity refers to each by the model's
//! path and an index, for the game's own loader to look up.
//!
//! Only the JSON is read, by the same parser as any other. That gives each mistake a place, and no
//! glTF extension is an obstacle.

mod bevy;
mod document;
mod entities;
mod requirements;
mod transform;
mod tree;
mod values;

use std::sync::Arc;

use document::Reader;
use entities::Entities;
use prebake_syntax::format::json;
use prebake_syntax::value::{AssetPath, Kind, Resolved};
use prebake_syntax::{Diagnostic, FileId, Lint, Span, Value, converter};
use tree::Model;

use super::{Entity, Prefab, Scene, components, keys};
use crate::Loader;
use crate::loader::catalog::Catalog;

/// The extension that has a model's lights.
const LIGHTS: &str = "KHR_lights_punctual";

/// Reads a model that `loader` has opened. Gives `None` after a mistake.
pub(super) fn read(loader: &mut Loader, file: FileId) -> Option<Prefab> {
    let source = &loader.sources[file];
    // Ant keeps its changes to a model in such a file.
    let changes = source.path.with_added_extension("patch");
    if loader.files.is_file(&changes) {
        let warning = Diagnostic::unplaced(format!("`{}.patch` is not read", source.name))
            .lint(Lint::IgnoredPatch);
        loader.diagnostics.push(
            warning.help("make its changes with `override`, in a prefab that nests the model"),
        );
    }
    let path = loader.runtime_path(&source.path);
    let parsed = json::parse(loader.sources.input(file));
    let mut document = loader.diagnostics.take(parsed)?;
    document::keep_last_of_repeats(&mut document, &mut loader.diagnostics);

    let (model, mut entities) = build(&document, &path, loader)?;
    requirements::check(&document, loader);
    loader
        .catalogs
        .insert(path, Some(catalog(&document, &model, &entities)));
    if loader.config.extras_are_components {
        if let Some((_, scene)) = model.scene {
            add_extras(&mut entities.list[Entities::ROOT], scene, loader);
        }
        for placed in &entities.nodes {
            let node = model.nodes[placed.node].object;
            add_extras(&mut entities.list[placed.position], node, loader);
        }
    }
    Some(Prefab {
        entities: entities.list,
    })
}

/// Makes the entities of the model that has this `path` at run time.
fn build<'a>(
    document: &'a Value,
    path: &str,
    loader: &mut Loader,
) -> Option<(Model<'a>, Entities)> {
    let mut reader = Reader {
        document,
        diagnostics: &mut loader.diagnostics,
        is_lenient: false,
        is_valid: true,
    };
    let model = Model::read(&mut reader)?;
    // The opening brace stands for the whole model.
    let start = Span {
        end: document.span.start + 1,
        ..document.span
    };
    if model.roots.is_empty() {
        let warning = Diagnostic::new(start, "this model's scene has no nodes")
            .help("export it again with the right scene active");
        reader.diagnostics.push(warning.lint(Lint::EmptyPrefab));
    }
    let asset = AssetPath {
        path: path.to_owned(),
        label: None,
    };
    let file = &Arc::new(Resolved { asset, fault: None });
    let mut entities = reader
        .diagnostics
        .take(Entities::new(&model, file, start))?;

    reader.is_lenient = true;
    let mut offers = bevy::Offers {
        reader: &mut reader,
        model: &model,
        entities: &mut entities,
        file,
    };
    offers.make(start);
    Some((model, entities))
}

/// The parts that a label or an override can name.
fn catalog(document: &Value, model: &Model<'_>, entities: &Entities) -> Catalog {
    let mut catalog = Catalog::new(document);
    let mirrored = entities.nodes.iter().filter(|placed| placed.is_mirrored);
    for mesh in mirrored.filter_map(|placed| model.nodes[placed.node].mesh) {
        let primitives = model.meshes[mesh].primitives.iter();
        catalog
            .mirrored
            .extend(primitives.filter_map(|primitive| primitive.material));
    }
    catalog
}

/// Reads the custom properties of a node or a scene as an entry's `data`.
fn add_extras(entity: &mut Entity, object: &Value, loader: &mut Loader) {
    let extras = object
        .get("extras")
        .filter(|extras| !matches!(extras.kind, Kind::Nil));
    let Some(extras) = extras else { return };
    let extras = converter::find_in_strings(extras.clone(), &mut loader.diagnostics);
    let entries = keys::take_map(extras, components::EXPECTED_DATA, &mut loader.diagnostics);
    let base = entity.scene.unwrap_or(Scene::IDENTITY);
    let Some(read) = components::read(entries.unwrap_or_default(), "node", base, loader) else {
        return;
    };
    entity.values += read.values;
    entity.scene = read.scene.or(entity.scene);
    let components = Arc::unwrap_or_clone(read.components).into_iter();
    let besides_scene = components.filter(|component| component.value.is_some());
    entity.components_mut().extend(besides_scene);
    entity.prefer_own_name();
}
