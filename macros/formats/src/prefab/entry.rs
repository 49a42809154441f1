//! One entry of a prefab: its keys, components and tags.

use std::sync::Arc;

use super::{Component, Entity, SCENE_KEY, Scene, Standing};
use crate::bake::{Baker, TooManyValues, drop_repeats};
use crate::suggest::closest;
use crate::value::{self, Kind, Word};
use crate::{Diagnostic, Diagnostics, Lint, Loader, Span, Value, limits, suggest};

const KEYS: [&str; 5] = ["policy", "data", "tag", "mount", "prefab"];

/// An entry, before its policies, mounts and nested file are looked at.
pub(super) struct Entry {
    /// Its `data` or `prefab` key.
    pub span: Span,
    pub kind: EntryKind,
    pub mount: Option<Value>,
}

pub(super) enum EntryKind {
    Entity { entity: Entity, policy: Option<Value> },
    Nested(Value),
}

/// Gives `None` if a mistake leaves nothing to check further.
pub(super) fn read(value: Value, loader: &mut Loader) -> Option<Entry> {
    let diagnostics = &mut loader.diagnostics;
    let span = value.span;
    let mut keys = take_map(value, "an entry with `data` or `prefab`", diagnostics)?;
    if keys.is_empty() {
        diagnostics.push(Diagnostic::new(span, "this entry is empty").help("remove it, or give it `data`"));
        return None;
    }
    let first_key = keys[0].key.span;
    let [policy, data, tag, mount, prefab] = KEYS.map(|name| {
        let position = keys.iter().position(|entry| *entry.key.text == *name)?;
        Some(keys.remove(position))
    });
    for value::Entry { key, .. } in &keys {
        let error = Diagnostic::new(key.span, format!("an entry has no key `{}`", key.text)).lint(Lint::UnknownKey);
        diagnostics.push(match closest(&key.text, KEYS) {
            Some(_) => error.help(suggest(&key.text, KEYS)),
            None => error.help(format!("{}; a component goes inside `data`", suggest(&key.text, KEYS))),
        });
    }
    let mount = mount.map(|mount| mount.value);

    if let Some(prefab) = prefab {
        for value::Entry { key, .. } in [policy, data, tag].into_iter().flatten() {
            let error = Diagnostic::new(key.span, format!("a nested prefab takes no `{}`", key.text));
            diagnostics.push(
                error.help("write it in the nested file, or start a new entry with `---`").lint(Lint::UnknownKey),
            );
        }
        return Some(Entry { span: prefab.key.span, kind: EntryKind::Nested(prefab.value), mount });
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
    let tags = tag.map(|tag| tags(&tag.value, diagnostics)).unwrap_or_default();
    let span = data.key.span;
    let entity = Entity { tags, ..components(data, loader)? };
    Some(Entry { span, kind: EntryKind::Entity { entity, policy: policy.map(|policy| policy.value) }, mount })
}

/// The entries of a map, without repeated keys.
pub(super) fn take_map(value: Value, expected: &str, diagnostics: &mut Diagnostics) -> Option<Vec<value::Entry>> {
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

fn components(data: value::Entry, loader: &mut Loader) -> Option<Entity> {
    let entries = take_map(data.value, "a table of components", &mut loader.diagnostics)?;
    let mut entity = Entity::default();
    let mut baker = Baker { loader, values: 0 };
    for value::Entry { key, mut value } in entries {
        if let Err(TooManyValues) = baker.bake(&mut value, 0) {
            let message = format!("this entity has more than the limit of {} values", limits::ENTITY_VALUES);
            loader
                .diagnostics
                .push(Diagnostic::new(key.span, message).help("put bulk data in a file, and use `$embed`"));
            return None;
        }
        let value = if *key.text == *SCENE_KEY {
            entity.scene = Some(Scene::read(&value, &mut |mistake| baker.loader.diagnostics.push(mistake)));
            None
        } else {
            Some(value)
        };
        entity.components.push(Component { key, value, standing: Standing::Written });
    }
    entity.values = baker.values;
    Some(entity)
}

fn tags(value: &Value, diagnostics: &mut Diagnostics) -> Vec<Word> {
    let mut tags: Vec<Word> = Vec::new();
    for item in value.as_list().unwrap_or(std::slice::from_ref(value)) {
        match item.as_word() {
            None if item.is_invalid() => {}
            None => {
                diagnostics.push(item.mismatch("a tag").help("write a word or a list of words, in quotes if need be"));
            }
            Some(tag) if matches!(&*tag.text, "" | "*") => {
                let error = Diagnostic::new(tag.span, format!("`\"{}\"` cannot be a tag", tag.text));
                diagnostics.push(error.help("give it a name; `*` stands for every entity already"));
            }
            Some(tag) if let Some(first) = tags.iter().find(|first| first.text == tag.text) => {
                let warning = Diagnostic::new(tag.span, format!("this entity has the tag `{}` already", tag.text));
                diagnostics
                    .push(warning.help("remove this one").related(first.span, "first here").lint(Lint::DuplicateTag));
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
        let keys = self.components.iter().map(|component| &*component.key.text).filter(|key| may_be_typo(key));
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
