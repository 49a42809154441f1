//! The models that blockstates name: a name in, its [`Geometry`] out.
//!
//! A model is merged with its parents, and the texture slot of each face is followed to a texture.
//! A pack often builds on files that only the game has, so a missing file is a mistake only in a
//! namespace that the packs hold.

use std::collections::{BTreeMap, HashMap, HashSet};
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

/// The slot that gives the texture of a block's particles, and that no face has to name.
pub(super) const PARTICLE: &str = "particle";

/// Follows models through a stack of packs. Each file is read once.
pub(super) struct Models<'a> {
    loader: &'a mut Loader,
    version: Version,
    /// The namespaces that the packs hold in full.
    complete: &'a [Arc<str>],
    model_files: Files,
    texture_files: Files,
    /// Those of them that a model has named.
    found_textures: HashSet<Location>,
    /// Each model that has been read, parents too.
    read: HashMap<Location, Arc<Model>>,
    /// The models that have been checked, with or without a result in `geometry`.
    resolved: HashSet<Location>,
    pub geometry: BTreeMap<Location, Geometry>,
}

impl<'a> Models<'a> {
    pub fn new(
        loader: &'a mut Loader,
        packs: &[PathBuf],
        version: Version,
        complete: &'a [Arc<str>],
    ) -> Self {
        let model_files = Files::list(loader, packs, "models", ".json");
        let texture_files = Files::list(loader, packs, "textures", ".png");
        Self {
            loader,
            version,
            complete,
            model_files,
            texture_files,
            found_textures: HashSet::new(),
            read: HashMap::new(),
            resolved: HashSet::new(),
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
        let chain = self.chain(&mention.location, first);
        let slots = chain.slots();
        self.check_textures(&slots);

        let Some(elements) = chain.elements() else {
            return;
        };
        let geometry = Geometry {
            textures: self.resolve_slots(mention, &elements, &slots, chain.is_whole),
            ambient_occlusion: chain
                .inherited(|model| model.ambient_occlusion)
                .unwrap_or(true),
            elements,
        };
        self.geometry.insert(mention.location.clone(), geometry);
    }

    /// Reports each slot whose texture has no file.
    fn check_textures(&mut self, slots: &Slots<'_>) {
        for &InheritedSlot { slot, namespace } in slots.values() {
            let Slot::Sprite(Sprite { mention, .. }) = slot else {
                continue;
            };
            let files = self.texture_files.paths.get(&mention.location);
            if let Some(file) = files.and_then(|files| files.last()) {
                if self.found_textures.insert(mention.location.clone()) {
                    self.loader.note_named(file);
                    self.loader
                        .warn_of_pointer(file, Some(mention.written.span));
                }
            } else if mention.location != Location::split(PLACEHOLDER_TEXTURE) {
                self.report_missing(Lint::MissingTexture, mention, namespace);
            }
        }
    }

    /// The texture of each slot that a model uses. `is_whole` is that of its [`Chain`].
    fn resolve_slots(
        &mut self,
        model: &Mention,
        elements: &[Element],
        slots: &Slots<'_>,
        is_whole: bool,
    ) -> BTreeMap<Arc<str>, Sprite> {
        let particle = slots.contains_key(PARTICLE).then(|| SpannedStr {
            text: PARTICLE.into(),
            span: model.written.span,
        });
        let faces = elements.iter().flat_map(|element| &element.faces);
        let mut textures = BTreeMap::new();
        for name in faces.map(|face| &face.slot).chain(&particle) {
            match resolve(name, slots) {
                Ok(sprite) => {
                    textures
                        .entry(name.text.clone())
                        .or_insert_with(|| sprite.clone());
                }
                Err(open) if is_whole => self.report_unresolved(model, open, slots),
                // A parent that is not in the packs may fill it.
                Err(_) => {}
            }
        }
        textures
    }

    /// Follows a model's parents as far as the packs have them.
    fn chain(&mut self, location: &Location, first: Arc<Model>) -> Chain {
        let mut models = vec![(location.clone(), first)];
        let mut visited = HashSet::from([location.clone()]);
        let is_whole = loop {
            let (child, model) = models[models.len() - 1].clone();
            if model.is_opaque {
                break false;
            }
            let parent = match &model.parent {
                Some(parent) if !is_builtin(&parent.location) => parent,
                _ => break true,
            };
            if !visited.insert(parent.location.clone()) {
                let names = models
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
                break false;
            }
            let Some(model) = self.open(parent, &child.namespace) else {
                break false;
            };
            models.push((parent.location.clone(), model));
        };
        Chain { models, is_whole }
    }

    /// The model of the highest pack that has it. One that cannot be read counts as opaque.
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
            if !is_builtin(&mention.location) {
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
        let help = if lacks_namespace {
            format!("without a namespace it is `{GAME}`'s; did you mean `{in_own}`?")
        } else if let Some(help) = path_help(location, files) {
            help
        } else if self.loader.diagnostics.is_crowded() {
            // Searching every name for the closest is too slow to do for a flood of mistakes.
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

/// Whether a model is one that the game makes in code, and so has no file.
fn is_builtin(model: &Location) -> bool {
    model.path.starts_with("builtin/")
}

/// The fix for a location that lacks `block/`, or that has its file's extension.
fn path_help(location: &Location, files: &Files) -> Option<String> {
    let in_block = Location {
        path: format!("block/{}", location.path).into(),
        ..location.clone()
    };
    if files.paths.contains_key(&in_block) {
        return Some(format!(
            "did you mean `{in_block}`? Since 1.13 the game does not add `block/`"
        ));
    }
    let (stem, extension) = location.path.rsplit_once('.')?;
    matches!(extension, "json" | "png")
        .then(|| format!("leave out the extension: `{}:{stem}`", location.namespace))
}

/// A model and its ancestors.
struct Chain {
    /// The model itself comes first.
    models: Vec<(Location, Arc<Model>)>,
    /// False if an ancestor is missing or opaque, and so might supply anything.
    is_whole: bool,
}

impl Chain {
    /// A setting of the nearest model that has it.
    fn inherited<T>(&self, setting: impl Fn(&Model) -> Option<T>) -> Option<T> {
        self.models.iter().find_map(|(_, model)| setting(model))
    }

    /// The model's elements, unless they may be those of an unknown ancestor.
    fn elements(&self) -> Option<Arc<[Element]>> {
        self.inherited(|model| model.elements.clone())
            .or_else(|| self.is_whole.then(Arc::default))
    }

    /// The slots of all the models. A child's replaces its parent's.
    fn slots(&self) -> Slots<'_> {
        let mut slots = Slots::new();
        for (location, model) in self.models.iter().rev() {
            let namespace = &*location.namespace;
            for (name, slot) in &model.slots {
                slots.insert(name, InheritedSlot { slot, namespace });
            }
        }
        slots
    }
}

/// A model's texture slots, by name.
type Slots<'a> = BTreeMap<&'a str, InheritedSlot<'a>>;

struct InheritedSlot<'a> {
    slot: &'a Slot,
    /// That of the model whose file gives the slot.
    namespace: &'a str,
}

/// The texture of a slot, or else the slot where the search ends.
fn resolve<'a>(mut name: &'a SpannedStr, slots: &Slots<'a>) -> Result<&'a Sprite, &'a SpannedStr> {
    // A search with more steps than there are slots is in a loop.
    for _ in 0..=slots.len() {
        match slots.get(&*name.text).ok_or(name)?.slot {
            Slot::Sprite(sprite) => return Ok(sprite),
            Slot::Other(other) => name = other,
        }
    }
    Err(name)
}
