//! One model file, as it is written. `models` merges it with its parents.

use std::sync::Arc;

use prebake_check::suggest::closest;
use prebake_syntax::value::Entry;
use prebake_syntax::{SpannedStr, Value};

use super::elements::Element;
use super::json::Reader;
use crate::block::location::Mention;

const KEYS: [&str; 4] = ["parent", "textures", "elements", "ambientocclusion"];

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
    /// Whether a mistake or a mod's own loader leaves its content unknown.
    pub is_opaque: bool,
}

/// The value of a texture slot.
pub(super) enum Slot {
    /// `#other`, without the `#`.
    Other(SpannedStr),
    Sprite(Sprite),
}

impl Reader<'_> {
    /// Tools add keys of their own to models, so only what looks like a typo gets a warning.
    pub(super) fn model(&mut self, document: &Value) -> Option<Model> {
        let object = self.object(document, r#"{"parent": "..", "textures": {..}}"#)?;
        for key in object.unknown_keys(&KEYS) {
            if let Some(meant) = closest(&key.text, KEYS) {
                self.ignored_key(key, format!("did you mean `{meant}`?"));
            }
        }
        let mut model = Model {
            is_opaque: object.get("loader").is_some(),
            ..Model::default()
        };
        // An empty name means no parent.
        if let Some(parent) = object
            .get("parent")
            .filter(|parent| parent.as_str().is_none_or(|word| !word.text.is_empty()))
        {
            model.parent = self.mention(parent);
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
                    mention: self.mention(value)?,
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
            .and_then(|sprite| self.mention(sprite))?;
        Some(Slot::Sprite(Sprite {
            mention,
            force_translucent: self.flag(&object, "force_translucent", false),
        }))
    }
}
