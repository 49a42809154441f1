//! The changes that an entry makes to the entities of the prefab that it nests.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use prebake_check::suggest::suggest;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Diagnostic, Diagnostics, Lint, Span, SpannedStr, Value};

use super::address::Index;
use super::mount::{self, Made, MountScope, Mounts};
use super::policy::Rules;
use super::{Component, ComponentOrigin, Entity, SCENE_KEY, Scene, components, keys};
use crate::Loader;

const KEYS: [&str; 5] = ["policy", "data", "tag", "mount", "remove"];

/// Changes to one entity.
pub(super) struct Patch {
    /// The components and fields that go first, each as its steps.
    removals: Vec<Vec<SpannedStr>>,
    data: Vec<Entry>,
    tags: Vec<SpannedStr>,
    policy: Option<Value>,
    mount: Option<Value>,
}

impl Patch {
    /// Takes the entries of [`KEYS`].
    pub fn new(
        [policy, data, tag, mount, remove]: [Option<Entry>; 5],
        diagnostics: &mut Diagnostics,
    ) -> Self {
        Self {
            removals: remove
                .map(|remove| removals(&remove.value, diagnostics))
                .unwrap_or_default(),
            data: data
                .and_then(|data| keys::take_map(data.value, components::COMPONENTS, diagnostics))
                .unwrap_or_default(),
            tags: tag
                .map(|tag| components::tags(&tag.value, diagnostics))
                .unwrap_or_default(),
            policy: keys::value_of(policy),
            mount: keys::value_of(mount),
        }
    }

    /// Reads one of the values of `override`.
    pub fn read(value: Value, diagnostics: &mut Diagnostics) -> Option<Self> {
        let mut keys = keys::take_map(value, "an override with `data` or `remove`", diagnostics)?;
        Some(Self::new(
            keys::take_keys(&mut keys, KEYS, "an override", diagnostics),
            diagnostics,
        ))
    }

    /// Where it changes the scene.
    pub fn scene(&self) -> Option<Span> {
        self.data
            .iter()
            .find(|entry| *entry.key.text == *SCENE_KEY)
            .map(|entry| entry.key.span)
    }

    pub fn is_empty(&self) -> bool {
        let Self {
            removals,
            data,
            tags,
            policy,
            mount,
        } = self;
        removals.is_empty()
            && data.is_empty()
            && tags.is_empty()
            && policy.is_none()
            && mount.is_none()
    }

    /// Changes the entity at `position`, and gives how many values that has added.
    pub fn apply(&self, site: Site<'_>, position: usize, loader: &mut Loader) -> usize {
        let Site {
            entities,
            index,
            made,
            kin,
            is_partial,
        } = site;
        let earlier = MountScope {
            made,
            entities: &entities[..kin.end],
            index,
            nearest: kin.start,
            is_partial,
        };
        let mounts = Mounts::read(self.mount.clone(), earlier, &mut loader.diagnostics);
        let entity = &mut entities[position];
        let before = entity.values;
        for steps in &self.removals {
            loader.diagnostics.take(remove(entity, steps));
        }
        let base = entity.scene.unwrap_or(Scene::IDENTITY);
        if let Some(changes) = components::read(self.data.clone(), "override", base, loader) {
            entity.values += changes.values;
            entity.scene = changes.scene.or(entity.scene);
            for component in changes.components {
                put(entity, component);
            }
        }
        for tag in &self.tags {
            if entity.tags.iter().all(|own| own.text != tag.text) {
                entity.tags.push(tag.clone());
            }
        }

        entity.policies.extend(self.policy.clone());
        let (config, diagnostics) = (loader.config.clone(), &mut loader.diagnostics);
        let rules = Rules::collect(&entity.policies, &config, diagnostics);
        mounts.fill_fields(entity, position, rules.as_ref(), diagnostics);
        if let Some(mut rules) = rules {
            for key in self
                .removals
                .iter()
                .filter_map(|steps| steps.as_array())
                .map(|[key]| key)
            {
                if entity.position_of(&key.text).is_none() && rules.waive(&key.text) {
                    let error = Diagnostic::new(
                        key.span,
                        format!("this entity's policies list `{}`", key.text),
                    );
                    let help = "change it in `data` instead; a marker can be `false`";
                    diagnostics.push(error.help(help).lint(Lint::MissingComponent));
                }
            }
            rules.apply(entity, diagnostics);
        }
        let added = entity.values - before;
        mounts.attach(entities, position, diagnostics);
        added
    }
}

/// Where a patch is applied.
pub(super) struct Site<'a> {
    pub entities: &'a mut [Entity],
    pub index: &'a Index,
    /// What the entries before the patch's own have made.
    pub made: &'a [Made],
    /// The entities of the same nested prefab that a mount can name. It can name those before them too.
    pub kin: Range<usize>,
    /// Whether a mistake has left entities out.
    pub is_partial: bool,
}

/// Reads `light`, `/light/range` or a list of such.
fn removals(value: &Value, diagnostics: &mut Diagnostics) -> Vec<Vec<SpannedStr>> {
    let read = |item: &Value| match item.as_str() {
        Some(path) if path.text.contains('/') => mount::steps(&path),
        Some(key) => Ok(vec![key]),
        None => Err(item
            .mismatch("a component's key")
            .help("write `key`, `/component/field` or a list of such")),
    };
    let items = value
        .as_list()
        .unwrap_or(std::slice::from_ref(value))
        .iter()
        .filter(|item| !item.is_invalid());
    items
        .filter_map(|item| diagnostics.take(read(item)))
        .collect()
}

fn remove(entity: &mut Entity, steps: &[SpannedStr]) -> Result<(), Diagnostic> {
    let [key, fields @ ..] = steps else {
        return Ok(());
    };
    if *key.text == *SCENE_KEY {
        let error = Diagnostic::new(key.span, "neither a scene nor a part of it can be removed");
        return Err(error.help("set its fields in `data`"));
    }
    let Some(position) = entity.position_of(&key.text) else {
        let error = Diagnostic::new(
            key.span,
            format!("this entity has no component `{}` to remove", key.text),
        );
        let keys = entity
            .components
            .iter()
            .map(|component| &*component.key.text)
            .filter(|key| *key != SCENE_KEY);
        return Err(error.help(suggest(&key.text, keys)));
    };
    if let (
        Component {
            key: own,
            value: Some(value),
            ..
        },
        [_, ..],
    ) = (&mut entity.components[position], fields)
    {
        // If the field turns out to be needed, this is the place to look at.
        own.span = key.span;
        return remove_field(value, fields);
    }
    entity.components.remove(position);
    Ok(())
}

fn remove_field(table: &mut Value, steps: &[SpannedStr]) -> Result<(), Diagnostic> {
    let ([step, rest @ ..], false) = (steps, table.is_invalid()) else {
        return Ok(());
    };
    let mut entries = table.as_map().unwrap_or_default().to_vec();
    let Some(position) = entries.iter().position(|entry| entry.key.text == step.text) else {
        let error = Diagnostic::new(
            step.span,
            format!("there is no field `{}` to remove", step.text),
        );
        let help = suggest(&step.text, entries.iter().map(|entry| &*entry.key.text));
        return Err(error
            .help(help)
            .related(table.span, "it is not in this value"));
    };
    if rest.is_empty() {
        entries.remove(position);
    } else {
        entries[position].key.span = step.span;
        remove_field(&mut entries[position].value, rest)?;
    }
    table.kind = Kind::map(entries);
    Ok(())
}

fn put(entity: &mut Entity, mut component: Component) {
    let is_meant = |&position: &usize| match &entity.components[position] {
        // The key may be that of the user's own type, unless only the model's fields are given.
        Component {
            origin: ComponentOrigin::Offered(_),
            value: Some(offered),
            ..
        } => {
            let fields = component
                .value
                .as_ref()
                .and_then(Value::as_map)
                .unwrap_or_default();
            !fields.is_empty()
                && fields
                    .iter()
                    .all(|field| offered.get(&field.key.text).is_some())
        }
        _ => true,
    };
    let Some(position) = entity.position_of(&component.key.text).filter(is_meant) else {
        return entity.components.push(component);
    };
    let old = &mut entity.components[position];
    if let (Some(base), Some(change)) = (old.value.take(), component.value.take()) {
        component.value = Some(merge(base, change));
    }
    *old = component;
}

/// A table with keys changes only those of another. Anything else replaces.
fn merge(base: Value, change: Value) -> Value {
    let (Kind::Map(entries), Kind::Map(changes)) = (base.kind, &change.kind) else {
        return change;
    };
    let mut entries = Arc::unwrap_or_clone(entries);
    let positions: BTreeMap<_, _> = entries
        .iter()
        .map(|entry| entry.key.text.clone())
        .zip(0..)
        .collect();
    for Entry { key, value } in changes.iter().cloned() {
        match positions
            .get(&key.text)
            .map(|&position: &usize| &mut entries[position])
        {
            Some(old) => {
                *old = Entry {
                    key,
                    value: merge(old.value.clone(), value),
                }
            }
            None => entries.push(Entry { key, value }),
        }
    }
    Kind::map(entries).at(change.span)
}
