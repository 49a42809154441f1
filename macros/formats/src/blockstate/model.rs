//! One model file, as it is written. `models` merges it with its parents.

use std::sync::Arc;

use prebake_check::suggest::closest;
use prebake_check::tables::{PLACEHOLDER_MODEL, PLACEHOLDER_TEXTURE};
use prebake_syntax::value::Entry;
use prebake_syntax::{Span, SpannedStr, Value};

use super::elements::Element;
use super::json::Reader;
use super::{Location, Version};
use crate::block::location::Mention;

const KEYS: [&str; 4] = ["parent", "textures", "elements", "ambientocclusion"];

/// The keys that hand a model to a mod's own code: that of Forge and its fork, and Fabric's.
const LOADER_KEYS: [&str; 2] = ["loader", "fabric:type"];

/// A slot's texture.
#[derive(Clone, Debug)]
pub(super) struct Sprite {
    pub mention: Mention,
    pub force_translucent: bool,
}

/// What one file says. Whatever it leaves out comes from its parent.
#[derive(Default)]
pub(super) struct Model {
    pub parent: Option<Mention>,
    /// The entries of `textures`.
    pub slots: Vec<(Arc<str>, Slot)>,
    pub elements: Option<Arc<[Element]>>,
    pub ambient_occlusion: Option<bool>,
    pub render_type: Option<Location>,
    /// Where it starts, if it could be parsed.
    pub span: Option<Span>,
    /// The key that hands it to a mod's own code.
    pub loader: Option<Span>,
    /// Whether a mistake or a loader leaves its content unknown.
    pub is_opaque: bool,
    /// Whether it is a third party's that the game refuses.
    pub is_refused: bool,
}

/// The value of a texture slot.
pub(super) enum Slot {
    /// `#other`, without the `#`.
    Other(SpannedStr),
    Sprite(Sprite),
}

impl Reader<'_> {
    pub(super) fn model(&mut self, document: &Value) -> Option<Model> {
        let object = self.object(document, r#"{"parent": "..", "textures": {..}}"#)?;
        let loader = LOADER_KEYS.iter().find_map(|key| object.entry(key));
        self.has_loader = loader.is_some();
        for key in object.unknown_keys(&KEYS).filter(|_| loader.is_none()) {
            if let Some(meant) = closest(&key.text, KEYS) {
                self.ignored_key(key, format!("did you mean `{meant}`?"));
            }
        }
        // Only mod loaders read this key, each by its own rules, so its value is not checked.
        self.warn_of_typos(&object, &["render_type"]);
        let render_type = object.get("render_type").and_then(Value::as_str);
        let mut model = Model {
            render_type: render_type.map(|name| Location::split(&name.text)),
            span: Some(document.span.shrink_to_start()),
            loader: loader.map(|entry| entry.key.span),
            // Fabric's key may be optional, and then the parent counts.
            is_opaque: object.get(LOADER_KEYS[0]).is_some(),
            ..Model::default()
        };
        // An empty name means no parent.
        if let Some(parent) = object
            .get("parent")
            .filter(|parent| parent.as_str().is_none_or(|word| !word.text.is_empty()))
        {
            model.parent = self.mention_or(parent, PLACEHOLDER_MODEL);
            model.is_opaque |= model.parent.is_none();
        }
        if let Some(textures) = object.get("textures") {
            self.slots(textures, &mut model);
        }
        let elements = object
            .get("elements")
            .and_then(|elements| self.list(elements));
        model.elements = elements.map(|elements| {
            elements
                .iter()
                .filter_map(|element| self.element(element))
                .collect()
        });
        model.ambient_occlusion = object
            .get("ambientocclusion")
            .and_then(|flag| self.boolean(flag));
        Some(model)
    }

    /// Reads `textures` into a model.
    fn slots(&mut self, textures: &Value, model: &mut Model) {
        let Some(object) = self.object(textures, r#"{"slot": "namespace:block/name"}"#) else {
            model.is_opaque = true;
            return;
        };
        for Entry { key, value } in object.0 {
            match self.slot(value) {
                Some(slot) => model.slots.push((key.text.clone(), slot)),
                None => model.is_opaque = true,
            }
        }
    }

    /// Reads `"#other"`, `"namespace:block/name"` or `{"sprite": ..}`.
    fn slot(&mut self, value: &Value) -> Option<Slot> {
        if let Some(word) = value.as_str() {
            return match word.text.strip_prefix('#') {
                Some(other) => Some(Slot::Other(SpannedStr {
                    text: other.into(),
                    span: word.span,
                })),
                None => Some(Slot::Sprite(Sprite {
                    mention: self.mention_or(value, PLACEHOLDER_TEXTURE)?,
                    force_translucent: false,
                })),
            };
        }
        let object = self.object(
            value,
            r#"{"sprite": "namespace:block/name"}, or as that name alone"#,
        )?;
        let mention = self
            .required(value, &object, "sprite")
            .and_then(|sprite| self.mention_or(sprite, PLACEHOLDER_TEXTURE))?;
        if self.version < Version::SPRITE_OBJECTS {
            let help = format!(
                "{}; or write the name alone",
                self.needs(Version::SPRITE_OBJECTS)
            );
            self.reject(value.span, "this texture is an object", help);
        }
        self.warn_of_typos(&object, &["sprite", "force_translucent"]);
        Some(Slot::Sprite(Sprite {
            mention,
            force_translucent: self.flag(&object, "force_translucent", false),
        }))
    }
}
