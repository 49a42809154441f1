//! The changes that an entry makes to the entities of the prefab that it nests.
//!
//! The keys beside `prefab` are a patch for the nested roots, and each value of `override` is a
//! patch for the entities with that tag. A patch removes first, then merges in its `data`, tags and
//! policies, and then mounts. The entity's policies are checked again on the result.

use std::ops::Range;
use std::sync::Arc;

use prebake_check::suggest::suggest;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Diagnostic, Diagnostics, Lint, Span, SpannedStr, Value};

use super::address::Index;
use super::merge::merge;
use super::mount::{self, EntryOutcome, MountScope, Mounts, Pending};
use super::policy::Rules;
use super::{
    Component, ComponentOrigin, Entity, ModelComponent, SCENE_KEY, Scene, components, keys,
};
use crate::Loader;

/// Every key that an override can have.
const KEYS: [&str; 5] = ["policy", "data", "tag", "mount", "remove"];

/// Changes to one entity.
pub(super) struct Patch {
    /// The components and fields to remove, each as the names of its path.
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
                .and_then(|data| keys::take_map(data.value, components::EXPECTED_DATA, diagnostics))
                .unwrap_or_default(),
            tags: tag
                .map(|tag| components::read_tags(&tag.value, diagnostics))
                .unwrap_or_default(),
            policy: keys::value_of(policy),
            mount: keys::value_of(mount),
        }
    }

    /// Reads one of the values of `override`.
    pub fn read(value: Value, diagnostics: &mut Diagnostics) -> Option<Self> {
        let mut keys = keys::take_map(value, "an override with `data` or `remove`", diagnostics)?;
        let known = keys::take_keys(&mut keys, KEYS, "an override", diagnostics);
        Some(Self::new(known, diagnostics))
    }

    /// The `scene` key of its `data`, if it has one.
    pub fn scene_key(&self) -> Option<Span> {
        self.data
            .iter()
            .find(|entry| *entry.key.text == *SCENE_KEY)
            .map(|entry| entry.key.span)
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.removals.is_empty()
            && self.data.is_empty()
            && self.tags.is_empty()
            && self.policy.is_none()
            && self.mount.is_none()
    }

    /// Changes the entity at `position`, and gives how many values that has added.
    pub fn apply(&self, context: PatchContext<'_>, position: usize, loader: &mut Loader) -> usize {
        let PatchContext {
            entities,
            index,
            outcomes,
            local,
            is_partial,
            pending,
        } = context;
        let scope = MountScope {
            outcomes,
            entities: &entities[..local.end],
            index,
            local_start: local.start,
            is_partial,
        };
        let mounts = Mounts::read(self.mount.clone(), scope, &mut loader.diagnostics);
        let unsearched = local.end..entities.len();
        let entity = &mut entities[position];
        let values_before = entity.values;
        self.edit(entity, loader);

        let Loader {
            config,
            diagnostics,
            ..
        } = loader;
        let rules = Rules::collect(&entity.policies, config, diagnostics);
        mounts.fill_fields(entity, position, rules.as_ref(), diagnostics);
        pending.extend(mounts.pending(position, unsearched));
        if let Some(mut rules) = rules {
            self.check_removals(entity, &mut rules, diagnostics);
            rules.apply(entity, diagnostics);
        }
        let added = entity.values - values_before;
        mounts.attach(&mut entities[position], position);
        added
    }

    /// Makes the changes that involve no other entity.
    fn edit(&self, entity: &mut Entity, loader: &mut Loader) {
        for steps in &self.removals {
            loader.diagnostics.take(remove(entity, steps));
        }
        let base = entity.scene.unwrap_or(Scene::IDENTITY);
        if let Some(changes) = components::read(self.data.clone(), "override", base, loader) {
            entity.values += changes.values;
            entity.scene = changes.scene.or(entity.scene);
            for component in Arc::unwrap_or_clone(changes.components) {
                merge_component(entity, component, loader);
            }
        }
        for tag in &self.tags {
            if entity.tags.iter().all(|own| own.text != tag.text) {
                entity.tags.push(tag.clone());
            }
        }
        entity.prefer_own_name();
        entity.policies.extend(self.policy.clone());
    }

    /// Reports each removed component that a policy lists, and stops the policy from restoring it.
    fn check_removals(
        &self,
        entity: &Entity,
        rules: &mut Rules<'_>,
        diagnostics: &mut Diagnostics,
    ) {
        for steps in &self.removals {
            let [key] = &steps[..] else { continue };
            if entity.position_of(&key.text).is_none() && rules.waive(&key.text) {
                let message = format!("this entity's policies list `{}`", key.text);
                let help = "change it in `data` instead; a marker can be `false`";
                let error = Diagnostic::new(key.span, message).help(help);
                diagnostics.push(error.lint(Lint::MissingComponent));
            }
        }
    }
}

/// The prefab that a patch is applied in.
pub(super) struct PatchContext<'a> {
    pub entities: &'a mut [Entity],
    pub index: &'a Index,
    /// The entries before the patch's own.
    pub outcomes: &'a [EntryOutcome],
    /// The entities of the same nested prefab that a mount can name. It can also name any entity
    /// before these, but looks here first.
    pub local: Range<usize>,
    /// Whether a mistake has left entities out.
    pub is_partial: bool,
    /// Where the mounts go that name no earlier entity.
    pub pending: &'a mut Vec<Pending>,
}

/// Reads `light`, `/light/range` or a list of such.
fn removals(value: &Value, diagnostics: &mut Diagnostics) -> Vec<Vec<SpannedStr>> {
    let read = |item: &Value| match item.as_str() {
        Some(path) if path.text.contains('/') => mount::split_path(&path),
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

/// Removes the component or the field at a path.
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
        let mut keys: Vec<&str> = entity.keys().filter(|key| *key != SCENE_KEY).collect();
        keys.dedup();
        return Err(error.help(suggest(&key.text, keys)));
    };
    let component = &mut entity.components_mut()[position];
    if !fields.is_empty()
        && let Some(value) = &mut component.value
    {
        // If the checker finds the field to be required, its error points at this removal.
        component.key.span = key.span;
        return remove_field(value, fields);
    }
    let components = entity.components_mut();
    if components.remove(position).of_model().is_some() {
        components.retain(|other| other.of_model().is_none() || other.key.text != key.text);
    }
    Ok(())
}

fn remove_field(table: &mut Value, steps: &[SpannedStr]) -> Result<(), Diagnostic> {
    if table.is_invalid() {
        return Ok(());
    }
    let Some((step, rest)) = steps.split_first() else {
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

/// The position of the component that `change` is meant for, if the entity has that.
fn position_of_changed(entity: &Entity, change: &Component) -> Option<usize> {
    let is_meant = |existing: &Component| match (&existing.origin, &existing.value, &change.value) {
        _ if existing.key.text != change.key.text => false,
        (ComponentOrigin::Offered(offer), Some(offered), Some(change)) => {
            offer.takes(offered, change)
        }
        _ => true,
    };
    entity.components.iter().rposition(is_meant)
}

/// Merges a component into the one that the entity has, or else adds it.
fn merge_component(entity: &mut Entity, mut component: Component, loader: &mut Loader) {
    let Some(position) = position_of_changed(entity, &component) else {
        entity.components_mut().push(component);
        return;
    };
    // A scene's value is not kept here, so moving an entity leaves its components shared.
    let Some(change) = component.value.take() else {
        return;
    };
    let old = &mut entity.components_mut()[position];
    let value = match &old.value {
        Some(base) => merge(base, change),
        None => change,
    };
    let offer = old.of_model();
    if let Some(offer) = offer {
        offer.check(&value, loader);
        component.origin = ComponentOrigin::Changed(offer);
    }
    component.value = Some(value);
    *old = component;
    match offer {
        Some(ModelComponent::Mesh) => entity.withdraw(ModelComponent::MeshName),
        Some(ModelComponent::Material) => entity.withdraw(ModelComponent::MaterialName),
        _ => {}
    }
}
