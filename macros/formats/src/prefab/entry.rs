//! Takes one entry of a prefab apart.
//!
//! An entry with `prefab` nests another file, and its other keys change that file's entities. Any
//! other entry is one entity, and needs `data`. What depends on earlier entries is left for the
//! reader.

use prebake_syntax::{Diagnostic, Lint, Span, Value, value};

use super::components::{self, EXPECTED_DATA, read_tags};
use super::keys::{take_keys, take_map, value_of};
use super::patch::Patch;
use super::{Entity, Scene};
use crate::Loader;

/// Every key that an entry can have.
pub(super) const KEYS: [&str; 7] = [
    "policy", "data", "tag", "mount", "remove", "override", "prefab",
];

/// An entry, before its policies, mounts and nested file are looked at.
pub(super) enum Entry {
    Entity {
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

/// Reads an entry. Gives `None` if a mistake leaves nothing to check further.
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
        return Some(Entry::Nested {
            span: prefab.key.span,
            path: prefab.value,
            patch: Patch::new([policy, data, tag, mount, remove], diagnostics),
            overrides: value_of(overrides),
        });
    }
    let Some(data) = data else {
        // An unknown key is a misspelt `data` or a component outside it, which is reported already.
        if keys.is_empty() || !diagnostics.denies(Lint::UnknownKey) {
            diagnostics.push(
                Diagnostic::new(first_key, "this entry has neither `data` nor `prefab`")
                    .help("add `data` with its components"),
            );
        }
        return None;
    };
    for value::Entry { key, .. } in [remove, overrides].into_iter().flatten() {
        let message = format!("only a nested prefab takes `{}`", key.text);
        let error = Diagnostic::new(key.span, message).help("move it to the entry with `prefab`");
        diagnostics.push(error.lint(Lint::UnknownKey));
    }
    let tags = tag
        .map(|tag| read_tags(&tag.value, diagnostics))
        .unwrap_or_default();
    let entries = take_map(data.value, EXPECTED_DATA, diagnostics)?;
    let policies = value_of(policy).into_iter().collect();
    let entity = Entity {
        tags,
        policies,
        ..components::read(entries, "entity", Scene::IDENTITY, loader)?
    };
    Some(Entry::Entity {
        entity,
        mount: value_of(mount),
    })
}
