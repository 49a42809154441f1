//! The models that blockstates name: their parents, their texture slots, and whether their files exist.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use prebake_check::suggest;
use prebake_check::tables::PLACEHOLDER_TEXTURE;
use prebake_syntax::{Diagnostic, Lint, SpannedStr};

use super::elements::Element;
use super::folders::Files;
use super::json::{self, Reader};
use super::model::{Model, Slot, Sprite};
use super::{Location, Version};
use crate::Loader;
use crate::block::location::{GAME, Mention};

/// A model with its parents flattened.
#[derive(Debug)]
pub struct Geometry {
    pub(super) elements: Arc<[Element]>,
    /// The texture of each slot that a face or `particle` names, unless it is unresolved.
    pub(super) textures: BTreeMap<Arc<str>, Sprite>,
    pub(super) ambient_occlusion: bool,
}

pub(super) const PARTICLE: &str = "particle";

/// Follows models through a stack of packs. Each file is read once.
pub(super) struct Models<'a> {
    loader: &'a mut Loader,
    version: Version,
    /// The namespaces that the packs hold in full.
    complete: &'a [Arc<str>],
    model_files: Files,
    texture_files: Files,
    read: BTreeMap<Location, Arc<Model>>,
    resolved: BTreeSet<Location>,
    pub geometry: BTreeMap<Location, Geometry>,
}

impl<'a> Models<'a> {
    pub fn new(
        loader: &'a mut Loader,
        packs: &[PathBuf],
        version: Version,
        complete: &'a [Arc<str>],
    ) -> Self {
        let (model_files, texture_files) = (
            Files::list(loader, packs, "models", ".json"),
            Files::list(loader, packs, "textures", ".png"),
        );
        Self {
            loader,
            version,
            complete,
            model_files,
            texture_files,
            read: BTreeMap::new(),
            resolved: BTreeSet::new(),
            geometry: BTreeMap::new(),
        }
    }

    /// Checks a model that a blockstate file of the namespace `own` names.
    pub fn check(&mut self, mention: &Mention, own: &str) {
        let Some(first) = self.open(mention, own) else {
            return;
        };
        if !self.resolved.insert(mention.location.clone()) {
            return;
        }
        let (chain, is_whole) = self.chain(&mention.location, first);
        let mut slots = BTreeMap::new();
        for (location, model) in chain.iter().rev() {
            slots.extend(
                model
                    .slots
                    .iter()
                    .map(|(name, slot)| (&**name, (slot, &*location.namespace))),
            );
        }
        for (slot, own) in slots.values() {
            if let Slot::Sprite(Sprite { mention, .. }) = slot
                && !self.texture_files.paths.contains_key(&mention.location)
                && mention.location != Location::split(PLACEHOLDER_TEXTURE)
            {
                self.report_missing(Lint::MissingTexture, mention, own);
            }
        }

        let elements = chain.iter().find_map(|(_, model)| model.elements.clone());
        let Some(elements) = elements.or(is_whole.then(Arc::default)) else {
            return;
        };
        let particle = slots.contains_key(PARTICLE).then(|| SpannedStr {
            text: PARTICLE.into(),
            span: mention.written.span,
        });
        let mut textures = BTreeMap::new();
        for name in elements
            .iter()
            .flat_map(|element| &element.faces)
            .map(|face| &face.slot)
            .chain(&particle)
        {
            match resolve(name, &slots) {
                Ok(sprite) => {
                    _ = textures
                        .entry(name.text.clone())
                        .or_insert_with(|| sprite.clone())
                }
                Err(open) if is_whole => self.report_unresolved(mention, open, &slots),
                // A parent that is not in the packs may fill it.
                Err(_) => {}
            }
        }
        let ambient_occlusion = chain
            .iter()
            .find_map(|(_, model)| model.ambient_occlusion)
            .unwrap_or(true);
        self.geometry.insert(
            mention.location.clone(),
            Geometry {
                elements,
                textures,
                ambient_occlusion,
            },
        );
    }

    /// A model and its ancestors, and whether those are all of them.
    fn chain(
        &mut self,
        location: &Location,
        first: Arc<Model>,
    ) -> (Vec<(Location, Arc<Model>)>, bool) {
        let mut chain = vec![(location.clone(), first)];
        let mut visited = BTreeSet::from([location.clone()]);
        loop {
            let (child, model) = chain[chain.len() - 1].clone();
            let parent = match &model.parent {
                _ if model.is_opaque => return (chain, false),
                Some(parent) if !parent.location.path.starts_with("builtin/") => parent,
                _ => return (chain, true),
            };
            if !visited.insert(parent.location.clone()) {
                let names = chain
                    .iter()
                    .map(|(name, _)| name)
                    .skip_while(|name| **name != parent.location);
                let names: Vec<String> = names
                    .chain([&parent.location])
                    .map(Location::to_string)
                    .collect();
                let error = Diagnostic::new(
                    parent.written.span,
                    format!("a model is its own parent: {}", names.join(" -> ")),
                );
                self.loader
                    .diagnostics
                    .push(error.help("remove this parent, or name another"));
                return (chain, false);
            }
            let Some(model) = self.open(parent, &child.namespace) else {
                return (chain, false);
            };
            chain.push((parent.location.clone(), model));
        }
    }

    fn open(&mut self, mention: &Mention, own: &str) -> Option<Arc<Model>> {
        if let Some(model) = self.read.get(&mention.location) {
            return Some(model.clone());
        }
        let Some(path) = self
            .model_files
            .paths
            .get(&mention.location)
            .and_then(|paths| paths.last())
        else {
            if !mention.location.path.starts_with("builtin/") {
                self.report_missing(Lint::MissingModel, mention, own);
            }
            return None;
        };
        let document = json::read(self.loader, path, self.version);
        let mut reader = Reader {
            version: self.version,
            diagnostics: &mut self.loader.diagnostics,
        };
        let model = document.and_then(|document| reader.model(&document));
        let model = Arc::new(model.unwrap_or_else(|| Model {
            is_opaque: true,
            ..Model::default()
        }));
        self.read.insert(mention.location.clone(), model.clone());
        Some(model)
    }

    /// Reports a model or a texture that has no file, unless its namespace may be elsewhere.
    fn report_missing(&mut self, lint: Lint, Mention { location, written }: &Mention, own: &str) {
        let (what, files) = if lint == Lint::MissingModel {
            ("model", &self.model_files)
        } else {
            ("texture", &self.texture_files)
        };
        let namespace = &*location.namespace;
        let is_checked = self.complete.contains(&location.namespace)
            || (namespace != GAME && files.namespaces.contains(namespace));
        let in_own = Location {
            namespace: own.into(),
            path: location.path.clone(),
        };
        let lacks_namespace = !written.text.contains(':') && files.paths.contains_key(&in_own);
        if self.loader.diagnostics.allows(lint) || !(is_checked || lacks_namespace) {
            return;
        }
        let in_block = Location {
            path: format!("block/{}", location.path).into(),
            ..location.clone()
        };
        let help = if lacks_namespace {
            format!("without a namespace it is `{GAME}`'s; did you mean `{in_own}`?")
        } else if files.paths.contains_key(&in_block) {
            format!("did you mean `{in_block}`? Since 1.13 the game does not add `block/`")
        } else if let Some((stem, _)) = location
            .path
            .rsplit_once('.')
            .filter(|(_, end)| matches!(*end, "json" | "png"))
        {
            format!("leave out the extension: `{namespace}:{stem}`")
        } else if self.loader.diagnostics.is_crowded() {
            return self.loader.diagnostics.push(
                Diagnostic::new(written.span, format!("there is no {what} `{location}`"))
                    .lint(lint),
            );
        } else {
            let neighbours = files
                .paths
                .keys()
                .filter(|other| other.namespace == location.namespace);
            match suggest::closest(&location.path, neighbours.map(|other| &*other.path)) {
                Some(path) => format!("did you mean `{namespace}:{path}`?"),
                None => format!("no pack has it in `assets/{namespace}/{what}s`"),
            }
        };
        // The game itself may have a file of that name.
        let (lint, place) = if is_checked {
            (lint, "")
        } else {
            (Lint::MissingNamespace, " in the packs")
        };
        self.loader.diagnostics.push(
            Diagnostic::new(
                written.span,
                format!("there is no {what} `{location}`{place}"),
            )
            .help(help)
            .lint(lint),
        );
    }

    fn report_unresolved(&mut self, model: &Mention, open: &SpannedStr, slots: &Slots<'_>) {
        let help = match suggest::closest(&open.text, slots.keys().copied()) {
            Some(same) if *same == *open.text => {
                "its slots refer to one another in a loop".to_owned()
            }
            Some(near) => format!("it has a slot `{near}`; is that a typo?"),
            None => format!("add `{}` to its `textures`", open.text),
        };
        let error = Diagnostic::new(
            model.written.span,
            format!(
                "the model `{}` leaves the texture slot `{}` unresolved",
                model.location, open.text
            ),
        );
        self.loader.diagnostics.push(
            error
                .help(help)
                .related(open.span, "the slot is used here")
                .lint(Lint::UnresolvedTexture),
        );
    }
}

/// Each slot's value, and the namespace of the model that gives it.
type Slots<'a> = BTreeMap<&'a str, (&'a Slot, &'a str)>;

/// The texture of a slot, or else the slot where the search ends.
fn resolve<'a>(mut name: &'a SpannedStr, slots: &Slots<'a>) -> Result<&'a Sprite, &'a SpannedStr> {
    for _ in 0..=slots.len() {
        match slots.get(&*name.text).ok_or(name)?.0 {
            Slot::Sprite(sprite) => return Ok(sprite),
            Slot::Other(other) => name = other,
        }
    }
    Err(name)
}
