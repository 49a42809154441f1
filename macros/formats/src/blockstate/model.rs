//! One model file.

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

#[derive(Default)]
pub(super) struct Model {
    pub parent: Option<Mention>,
    pub slots: Vec<(Arc<str>, Slot)>,
    pub elements: Option<Arc<[Element]>>,
    pub ambient_occlusion: Option<bool>,
    /// Whether a mistake or a mod's own loader leaves its content unknown.
    pub is_opaque: bool,
}

pub(super) enum Slot {
    /// `#other`, without the `#`.
    Other(SpannedStr),
    Sprite(Sprite),
}

impl Reader<'_> {
    /// Tools add keys of their own to models, so only what looks like a typo gets a warning.
    pub(super) fn model(&mut self, document: &Value) -> Option<Model> {
        let object = self.object(document, r#"{"parent": "..", "textures": {..}}"#)?;
        for Entry { key, .. } in object
            .0
            .iter()
            .filter(|entry| !KEYS.contains(&&*entry.key.text))
        {
            if let Some(meant) = closest(&key.text, KEYS) {
                self.ignored_key(key, format!("did you mean `{meant}`?"));
            }
        }
        let mut model = Model {
            is_opaque: object.get("loader").is_some(),
            ..Model::default()
        };
        if let Some(parent) = object
            .get("parent")
            .filter(|parent| parent.as_str().is_none_or(|word| !word.text.is_empty()))
        {
            model.parent = self.mention(parent);
            model.is_opaque |= model.parent.is_none();
        }
        let textures = object
            .get("textures")
            .map(|textures| self.object(textures, r#"{"slot": "namespace:block/name"}"#));
        model.is_opaque |= matches!(textures, Some(None));
        for Entry { key, value } in textures.flatten().map_or(Vec::new(), |textures| textures.0) {
            let slot = self.slot(value);
            model.is_opaque |= slot.is_none();
            model
                .slots
                .extend(slot.map(|slot| (key.text.clone(), slot)));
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

    pub(super) fn mention(&mut self, value: &Value) -> Option<Mention> {
        let mention = Mention::parse(self.text(value)?);
        self.diagnostics.take(mention)
    }
}
