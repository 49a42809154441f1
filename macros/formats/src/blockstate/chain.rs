//! A model and its ancestors, and what it inherits from them.

use std::collections::BTreeMap;
use std::sync::Arc;

use prebake_syntax::SpannedStr;

use super::Location;
use super::elements::Element;
use super::missing::Outside;
use super::model::{Model, Slot, Sprite};

/// A model and its ancestors, as far as the packs have them.
pub(super) struct Chain {
    /// The model itself comes first.
    pub models: Vec<(Location, Arc<Model>)>,
    pub end: End,
}

/// Why a [`Chain`] goes no further.
pub(super) enum End {
    /// Its last model has no parent.
    Root,
    /// Only the game or a mod's code knows the rest, which might supply anything.
    Outside(Outside),
    /// The user has been told of a mistake, or has waived it. The rest is unknown too.
    Mistake,
    /// A third party's mistake makes the game go on with its placeholder.
    Placeholder,
}

impl Chain {
    /// A setting of the nearest model that has it.
    pub fn inherited<T>(&self, setting: impl Fn(&Model) -> Option<T>) -> Option<T> {
        self.models.iter().find_map(|(_, model)| setting(model))
    }

    /// Whether no ancestor is unknown.
    pub fn is_whole(&self) -> bool {
        matches!(self.end, End::Root)
    }

    /// The model's elements, unless they may be those of an unknown ancestor.
    pub fn elements(&self) -> Option<Arc<[Element]>> {
        self.inherited(|model| model.elements.clone())
            .or_else(|| self.is_whole().then(Arc::default))
    }

    /// The slots of all the models. A child's replaces its parent's.
    pub fn slots(&self) -> Slots<'_> {
        let mut slots = Slots::new();
        for (location, model) in self.models.iter().rev() {
            let namespace = &location.namespace;
            for (name, slot) in &model.slots {
                slots.insert(name, InheritedSlot { slot, namespace });
            }
        }
        slots
    }
}

/// A model's texture slots, by name.
pub(super) type Slots<'a> = BTreeMap<&'a str, InheritedSlot<'a>>;

pub(super) struct InheritedSlot<'a> {
    pub slot: &'a Slot,
    /// That of the model whose file gives the slot.
    pub namespace: &'a Arc<str>,
}

/// The texture of a slot, or else the slot where the search ends.
pub(super) fn resolve<'a>(
    mut name: &'a SpannedStr,
    slots: &Slots<'a>,
) -> Result<&'a Sprite, &'a SpannedStr> {
    // A search with more steps than there are slots is in a loop.
    for _ in 0..=slots.len() {
        match slots.get(&*name.text).ok_or(name)?.slot {
            Slot::Sprite(sprite) => return Ok(sprite),
            Slot::Other(other) => name = other,
        }
    }
    Err(name)
}
