//! One entry of a prefab: its keys, components and tags.

use prebake_syntax::{Diagnostic, Lint, Span, Value, value};

use super::components::{self, COMPONENTS, tags};
use super::keys::{take_keys, take_map, value_of};
use super::patch::Patch;
use super::{Entity, Scene};
use crate::Loader;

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
        ..components::read(entries, "entity", Scene::IDENTITY, loader)?
    };
    Some(Entry::Entity {
        span: data.key.span,
        entity,
        mount: value_of(mount),
    })
}
