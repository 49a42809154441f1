//! The models that blockstates name: a name in, its [`Geometry`] out.
//!
//! A model is merged with its parents, and the texture slot of each face is followed to a texture.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use prebake_check::suggest;
use prebake_check::tables::{PLACEHOLDER_MODEL, PLACEHOLDER_TEXTURE};
use prebake_syntax::{Diagnostic, Lint, Span, SpannedStr};

use super::Location;
use super::chain::{Chain, End, InheritedSlot, Slots, resolve};
use super::context::Context;
use super::elements::Element;
use super::json::Reader;
use super::listing::Listing;
use super::missing::{Absence, Missing, Outside};
use super::model::{Model, Slot, Sprite};
use super::sprites::{Sprites, Supply};
use crate::block::location::Mention;

/// A model with its parents flattened.
#[derive(Debug)]
pub struct Geometry {
    /// `None` if they are not in the packs.
    pub(super) elements: Option<Arc<[Element]>>,
    /// The texture of each slot that a face or `particle` names, unless it is unresolved.
    pub(super) textures: BTreeMap<Arc<str>, Sprite>,
    pub(super) ambient_occlusion: bool,
    pub(super) render_type: Option<Location>,
}

impl Geometry {
    /// Whether a face has no texture, and so shows the placeholder.
    pub(super) fn has_bare_face(&self) -> bool {
        let elements = self.elements.iter().flat_map(|elements| &**elements);
        let mut faces = elements.flat_map(|element| &element.faces);
        faces.any(|face| !self.textures.contains_key(&face.slot.text))
    }
}

/// The slot that gives the texture of a block's particles, and that no face has to name.
pub(super) const PARTICLE: &str = "particle";

/// The slot that model editors write for a face that has been given no texture.
const UNTEXTURED: &str = "missing";

/// What has become of the models that have been checked.
#[derive(Default)]
pub(super) struct Followed {
    pub geometry: BTreeMap<Location, Geometry>,
    /// Those for which the game draws its placeholder, through a third party's mistake.
    pub replaced: HashSet<Location>,
    /// Those that lack something which is not in the packs.
    pub outside: HashMap<Location, Outside>,
    /// The textures that are in no pack, without that being a mistake.
    pub textures_elsewhere: HashSet<Location>,
}

/// Whether a texture has pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    Sprite,
    /// It has a file, which the game does not load.
    OutsideAtlas,
    Missing(Absence),
}

/// Follows models through a stack of packs. Each file is read once.
pub(super) struct Models<'a> {
    files: &'a Listing,
    sprites: &'a Sprites,
    /// The models that have no file.
    lacking: Missing<'a>,
    lacking_textures: Missing<'a>,
    /// Each texture that a model has named.
    textures: HashMap<Location, Presence>,
    /// Those of them that are reported as being in no atlas.
    outside_atlas: HashSet<Location>,
    /// Each model that has been read, parents too.
    read: HashMap<Location, Arc<Model>>,
    /// The models that have been checked.
    checked: HashSet<Location>,
    pub followed: Followed,
}

impl<'a> Models<'a> {
    /// `complete` has the namespaces that the packs hold in full.
    pub fn new(files: &'a Listing, sprites: &'a Sprites, complete: &'a [Arc<str>]) -> Self {
        let placeholder = Location::split(PLACEHOLDER_TEXTURE);
        Self {
            files,
            sprites,
            lacking: Missing::new("model", Lint::MissingModel, files, complete),
            lacking_textures: Missing::new(
                "texture",
                Lint::MissingTexture,
                &sprites.images,
                complete,
            ),
            textures: HashMap::from([(placeholder, Presence::Sprite)]),
            outside_atlas: HashSet::new(),
            read: HashMap::new(),
            checked: HashSet::new(),
            followed: Followed::default(),
        }
    }

    /// Checks models that blockstate files name, each beside the namespace of its file.
    pub fn check_all(&mut self, context: &mut Context<'_>, mentions: &[(Mention, Arc<str>)]) {
        // A model is checked once, so the user's own files go first: their mistakes are errors.
        for is_excused in [false, true] {
            for (mention, own) in mentions {
                if context.is_excused(mention.written.span) == is_excused {
                    self.check(context, mention, own);
                }
            }
        }
        self.lacking.report(context);
        self.lacking_textures.report(context);
    }

    fn check(&mut self, context: &mut Context<'_>, mention: &Mention, own: &Arc<str>) {
        let name = &mention.location;
        let first = match self.open(context, mention, own) {
            Ok(model) => model,
            Err(end) => return self.note_end(name, end),
        };
        if !self.checked.insert(name.clone()) {
            return;
        }
        let chain = self.chain(context, name, first);
        let slots = chain.slots();
        self.check_textures(context, &slots);

        let elements = chain.elements();
        let textures = elements
            .as_ref()
            .map(|elements| self.resolve_slots(context, mention, elements, &chain, &slots));
        let geometry = Geometry {
            elements,
            textures: textures.unwrap_or_default(),
            ambient_occlusion: chain
                .inherited(|model| model.ambient_occlusion)
                .unwrap_or(true),
            render_type: chain.inherited(|model| model.render_type.clone()),
        };
        let is_lacking = match chain.end {
            End::Outside(_) => geometry.elements.is_none() || geometry.has_bare_face(),
            _ => geometry.elements.is_none(),
        };
        if is_lacking {
            self.note_end(name, chain.end);
        }
        self.followed.geometry.insert(name.clone(), geometry);
    }

    /// Notes why a model lacks some or all of its faces.
    fn note_end(&mut self, model: &Location, end: End) {
        match end {
            End::Outside(outside) => {
                self.followed.outside.insert(model.clone(), outside);
            }
            End::Placeholder => _ = self.followed.replaced.insert(model.clone()),
            End::Root | End::Mistake => {}
        }
    }

    /// Looks for the texture of each slot, whether or not a face uses it.
    fn check_textures(&mut self, context: &mut Context<'_>, slots: &Slots<'_>) {
        for &InheritedSlot { slot, namespace } in slots.values() {
            let Slot::Sprite(Sprite { mention, .. }) = slot else {
                continue;
            };
            let known = self.textures.get(&mention.location);
            if matches!(known, Some(Presence::Sprite | Presence::OutsideAtlas)) {
                continue;
            }
            let presence = if let Some(Supply {
                file, is_loaded, ..
            }) = self.sprites.find(&mention.location)
            {
                context.loader.note_named(&file.path);
                context
                    .loader
                    .warn_of_pointer(&file.path, Some(mention.written.span));
                if is_loaded {
                    Presence::Sprite
                } else {
                    Presence::OutsideAtlas
                }
            } else {
                Presence::Missing(self.lacking_textures.note(context, mention, namespace))
            };
            if presence == Presence::Missing(Absence::Elsewhere) {
                self.followed
                    .textures_elsewhere
                    .insert(mention.location.clone());
            }
            self.textures.insert(mention.location.clone(), presence);
        }
    }

    /// The texture of each slot that a model uses.
    fn resolve_slots(
        &mut self,
        context: &mut Context<'_>,
        model: &Mention,
        elements: &[Element],
        chain: &Chain,
        slots: &Slots<'_>,
    ) -> BTreeMap<Arc<str>, Sprite> {
        let particle = slots.contains_key(PARTICLE).then(|| SpannedStr {
            text: PARTICLE.into(),
            span: model.written.span,
        });
        let faces = elements.iter().flat_map(|element| &element.faces);
        let mut textures = BTreeMap::new();
        for name in faces.map(|face| &face.slot).chain(&particle) {
            if textures.contains_key(&name.text) {
                continue;
            }
            match resolve(name, slots) {
                Ok(sprite) if self.is_drawn(context, &sprite.mention) => {
                    textures.insert(name.text.clone(), sprite.clone());
                }
                Err(open) if chain.is_whole() => {
                    let file = chain.models[0].1.span;
                    let error = unresolved(context, model, file, open, slots);
                    context
                        .loader
                        .diagnostics
                        .push(error.lint(Lint::UnresolvedTexture));
                }
                // If the chain is not whole, a parent that is not in the packs may fill it.
                _ => {}
            }
        }
        textures
    }

    /// Whether a face keeps this texture. In a third party's model it does only if the game finds it.
    fn is_drawn(&mut self, context: &mut Context<'_>, texture: &Mention) -> bool {
        let Mention { location, written } = texture;
        match self.textures.get(location) {
            Some(Presence::OutsideAtlas) => {
                if self.outside_atlas.insert(location.clone()) {
                    context
                        .loader
                        .diagnostics
                        .push(Sprites::outside_atlas(texture));
                }
                !context.is_excused(written.span)
            }
            Some(Presence::Missing(Absence::Mistake)) => !context.is_excused(written.span),
            _ => true,
        }
    }

    /// Follows a model's parents as far as the packs have them.
    fn chain(
        &mut self,
        context: &mut Context<'_>,
        location: &Location,
        first: Arc<Model>,
    ) -> Chain {
        let mut models = vec![(location.clone(), first)];
        let mut visited = HashSet::from([location.clone()]);
        let end = loop {
            let (child, model) = models[models.len() - 1].clone();
            let parent = match (&model.parent, model.loader) {
                (Some(parent), _) if !model.is_opaque => parent,
                (_, Some(key)) => break End::Outside(Outside::Loader(child, key)),
                _ if model.is_opaque => break End::Mistake,
                _ => break End::Root,
            };
            if !visited.insert(parent.location.clone()) {
                context.loader.diagnostics.push(own_parent(&models, parent));
                break mistake_at(context, parent);
            }
            match self.open(context, parent, &child.namespace) {
                Ok(model) => models.push((parent.location.clone(), model)),
                Err(end) => break end,
            }
        };
        Chain { models, end }
    }

    /// The model of the highest pack that has it. One that cannot be read counts as opaque.
    fn open(
        &mut self,
        context: &mut Context<'_>,
        mention: &Mention,
        own: &Arc<str>,
    ) -> Result<Arc<Model>, End> {
        let model = if let Some(model) = self.read.get(&mention.location) {
            model.clone()
        } else {
            let Some(file) = self.files.top(&mention.location) else {
                return Err(self.without_file(context, mention, own));
            };
            let model = context.read(&file.path, |reader: &mut Reader<'_>, document| {
                reader.model(document)
            });
            let model = Arc::new(model.unwrap_or_else(|| Model {
                is_opaque: true,
                is_refused: context.excuses(&file.path),
                ..Model::default()
            }));
            self.read.insert(mention.location.clone(), model.clone());
            model
        };
        if model.is_refused {
            Err(End::Placeholder)
        } else {
            Ok(model)
        }
    }

    fn without_file(&mut self, context: &Context<'_>, model: &Mention, own: &Arc<str>) -> End {
        // The game makes these in code.
        if model.location.path.starts_with("builtin/") {
            let is_placeholder = model.location == Location::split(PLACEHOLDER_MODEL);
            let is_excused = context.is_excused(model.written.span);
            return if is_placeholder && is_excused {
                End::Placeholder
            } else {
                End::Root
            };
        }
        match self.lacking.note(context, model, own) {
            Absence::Mistake | Absence::Suspect => mistake_at(context, model),
            Absence::Elsewhere => End::Outside(Outside::Model(model.clone())),
        }
    }
}

/// How a chain ends at a name that is wrong.
fn mistake_at(context: &Context<'_>, name: &Mention) -> End {
    if context.is_excused(name.written.span) {
        End::Placeholder
    } else {
        End::Mistake
    }
}

/// The error for a `parent` that is among the `models` already.
fn own_parent(models: &[(Location, Arc<Model>)], parent: &Mention) -> Diagnostic {
    let names = models.iter().map(|(name, _)| name);
    let names = names
        .skip_while(|name| **name != parent.location)
        .chain([&parent.location]);
    let names: Vec<String> = names.map(Location::to_string).collect();
    let message = format!("a model is its own parent: {}", names.join(" -> "));
    Diagnostic::new(parent.written.span, message).help("remove this parent, or name another")
}

/// The error for a slot that a model leaves `open`. `file` is where that model's own file starts.
fn unresolved(
    context: &Context<'_>,
    model: &Mention,
    file: Option<Span>,
    open: &SpannedStr,
    slots: &Slots<'_>,
) -> Diagnostic {
    if &*open.text == UNTEXTURED && !slots.contains_key(UNTEXTURED) {
        let error = Diagnostic::new(open.span, "this was saved without a texture");
        return error.help("name one of the model's slots, or remove the face");
    }
    let help = match suggest::closest(&open.text, slots.keys().copied()) {
        Some(same) if *same == *open.text => "its slots refer to one another in a loop".to_owned(),
        Some(near) => format!("it has a slot `{near}`; is that a typo?"),
        None => format!("add `{}` to its `textures`", open.text),
    };
    // A template leaves slots open on purpose, so the mistake is in naming it. But where the user's
    // model replaces a third party's, it is in that model.
    let own_file =
        file.filter(|&file| context.is_excused(model.written.span) && !context.is_excused(file));
    let message = format!(
        "the model `{}` leaves the texture slot `{}` unresolved",
        model.location, open.text
    );
    Diagnostic::new(own_file.unwrap_or(model.written.span), message)
        .help(help)
        .related(open.span, "the slot is used here")
}
