//! One entry of a prefab: its keys, components and tags.

use std::sync::Arc;

use super::patch::Patch;
use super::{Component, Entity, SCENE_KEY, Scene, Standing};
use crate::bake::{Baker, TooManyValues, drop_repeats};
use crate::suggest::closest;
use crate::value::{self, Kind, Word};
use crate::{Diagnostic, Diagnostics, Lint, Loader, Span, Value, limits, suggest};

pub(super) const KEYS: [&str; 7] = [
    "policy", "data", "tag", "mount", "remove", "override", "prefab",
];

/// An entry, before its policies, mounts and nested file are looked at.
pub(super) enum Entry {
    Entity {
        /// Its `data` key.
        span: Span,
        entity: Entity,
        mount: Option<Value>,
    },
    Nested {
        /// Its `prefab` key.
        span: Span,
        path: Value,
        /// What it changes in the nested prefab's roots.
        patch: Patch,
        overrides: Option<Value>,
    },
}

/// Gives `None` if a mistake leaves nothing to check further.
pub(super) fn read(value: Value, loader: &mut Loader) -> Option<Entry> {
    let diagnostics = &mut loader.diagnostics;
    let span = value.span;
    let mut keys = take_map(value, "an entry with `data` or `prefab`", diagnostics)?;
    if keys.is_empty() {
        diagnostics.push(
            Diagnostic::new(span, "this entry is empty").help("remove it, or give it `data`"),
        );
        return None;
    }
    let first_key = keys[0].key.span;
    let [policy, data, tag, mount, remove, overrides, prefab] =
        take_keys(&mut keys, KEYS, "an entry", diagnostics);

    if let Some(prefab) = prefab {
        let (patch, overrides) = (
            Patch::new([policy, data, tag, mount, remove], diagnostics),
            value_of(overrides),
        );
        return Some(Entry::Nested {
            span: prefab.key.span,
            path: prefab.value,
            patch,
            overrides,
        });
    }
    let Some(data) = data else {
        // A misspelt `data`, or components outside it, have their error.
        if keys.is_empty() || !diagnostics.denies(Lint::UnknownKey) {
            diagnostics.push(
                Diagnostic::new(first_key, "this entry has neither `data` nor `prefab`")
                    .help("add `data` with its components"),
            );
        }
        return None;
    };
    for value::Entry { key, .. } in [remove, overrides].into_iter().flatten() {
        let error = Diagnostic::new(
            key.span,
            format!("only a nested prefab takes `{}`", key.text),
        );
        diagnostics.push(
            error
                .help("move it to the entry with `prefab`")
                .lint(Lint::UnknownKey),
        );
    }
    let tags = tag
        .map(|tag| tags(&tag.value, diagnostics))
        .unwrap_or_default();
    let entries = take_map(data.value, COMPONENTS, diagnostics)?;
    let policies = value_of(policy).into_iter().collect();
    let entity = Entity {
        tags,
        policies,
        ..components(entries, "entity", Scene::IDENTITY, loader)?
    };
    Some(Entry::Entity {
        span: data.key.span,
        entity,
        mount: value_of(mount),
    })
}

pub(super) const COMPONENTS: &str = "a table of components";

pub(super) fn value_of(entry: Option<value::Entry>) -> Option<Value> {
    entry.map(|entry| entry.value)
}

/// Takes the `known` keys out of a map, and reports those that are left.
pub(super) fn take_keys<const N: usize>(
    keys: &mut Vec<value::Entry>,
    known: [&str; N],
    owner: &str,
    diagnostics: &mut Diagnostics,
) -> [Option<value::Entry>; N] {
    let taken = known.map(|name| {
        let position = keys.iter().position(|entry| *entry.key.text == *name)?;
        Some(keys.remove(position))
    });
    for value::Entry { key, .. } in keys {
        let error = Diagnostic::new(key.span, format!("{owner} has no key `{}`", key.text))
            .lint(Lint::UnknownKey);
        diagnostics.push(match closest(&key.text, known) {
            None if known.contains(&"data") => error.help(format!(
                "{}; a component goes inside `data`",
                suggest(&key.text, known)
            )),
            _ => error.help(suggest(&key.text, known)),
        });
    }
    taken
}

/// The entries of a map, without repeated keys.
pub(super) fn take_map(
    value: Value,
    expected: &str,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<value::Entry>> {
    match value.kind {
        Kind::Map(entries) => {
            let mut entries = Arc::unwrap_or_clone(entries);
            drop_repeats(&mut entries, diagnostics);
            Some(entries)
        }
        Kind::List(items) if items.is_empty() => Some(Vec::new()),
        Kind::Invalid => None,
        _ => {
            diagnostics.push(value.mismatch(expected).help("write each as `key: value`"));
            None
        }
    }
}

/// An entity with only these components. `owner` is what an error calls it, and a scene changes `base`.
pub(super) fn components(
    entries: Vec<value::Entry>,
    owner: &str,
    base: Scene,
    loader: &mut Loader,
) -> Option<Entity> {
    let mut entity = Entity::default();
    let mut baker = Baker { loader, values: 0 };
    for value::Entry { key, mut value } in entries {
        if let Err(TooManyValues) = baker.bake(&mut value, 0) {
            let message = format!(
                "this {owner} has more than the limit of {} values",
                limits::ENTITY_VALUES
            );
            loader.diagnostics.push(
                Diagnostic::new(key.span, message)
                    .help("put bulk data in a file, and use `$embed`"),
            );
            return None;
        }
        let value = if *key.text == *SCENE_KEY {
            entity.scene = Some(base.with(&value, &mut |mistake| {
                baker.loader.diagnostics.push(mistake)
            }));
            None
        } else {
            Some(value)
        };
        entity.components.push(Component {
            key,
            value,
            standing: Standing::Written,
        });
    }
    entity.values = baker.values;
    Some(entity)
}

pub(super) fn tags(value: &Value, diagnostics: &mut Diagnostics) -> Vec<Word> {
    let mut tags: Vec<Word> = Vec::new();
    for item in value.as_list().unwrap_or(std::slice::from_ref(value)) {
        match item.as_word() {
            None if item.is_invalid() => {}
            None => {
                diagnostics.push(
                    item.mismatch("a tag")
                        .help("write a word or a list of words, in quotes if need be"),
                );
            }
            Some(tag) if matches!(&*tag.text, "" | "*") => {
                let error =
                    Diagnostic::new(tag.span, format!("`\"{}\"` cannot be a tag", tag.text));
                diagnostics.push(error.help("give it a name; `*` stands for every entity already"));
            }
            Some(tag) if let Some(first) = tags.iter().find(|first| first.text == tag.text) => {
                let warning = Diagnostic::new(
                    tag.span,
                    format!("this entity has the tag `{}` already", tag.text),
                );
                diagnostics.push(
                    warning
                        .help("remove this one")
                        .related(first.span, "first here")
                        .lint(Lint::DuplicateTag),
                );
            }
            Some(tag) => tags.push(tag),
        }
    }
    tags
}

impl Entity {
    /// Reports a component that the entity must have and lacks, such that no other error follows.
    ///
    /// `error` points at what asks for it. `may_be_typo` picks the keys that could be meant for it.
    pub(super) fn report_missing(
        &mut self,
        key: &str,
        error: Diagnostic,
        may_be_typo: impl Fn(&str) -> bool,
        diagnostics: &mut Diagnostics,
    ) {
        if diagnostics.level(&error) != crate::Level::Deny {
            return diagnostics.push(error);
        }
        let keys = self
            .components
            .iter()
            .map(|component| &*component.key.text)
            .filter(|key| may_be_typo(key));
        match closest(key, keys).and_then(|typo| self.position_of(typo)) {
            Some(position) => {
                let typo = self.components.remove(position).key;
                diagnostics.push(error.related(typo.span, format!("did you mean `{key}`?")));
            }
            None => diagnostics.push(error),
        }
        if key == SCENE_KEY {
            self.scene = Some(Scene::IDENTITY);
        }
    }
}
