//! The entities of one file, as its entries add and change them.
//!
//! A method here fails only if the prefab would go over a limit, which ends the reading of the
//! file. Other mistakes go to the loader's diagnostics.

use std::mem;
use std::ops::Range;

use prebake_syntax::value::Entry;
use prebake_syntax::{Diagnostic, Diagnostics, Span, Value, limits};

use crate::Loader;
use crate::prefab::address::{Index, Search};
use crate::prefab::mount::{EntryOutcome, MountScope, Mounts, Pending};
use crate::prefab::patch::{Patch, PatchContext};
use crate::prefab::policy::Rules;
use crate::prefab::{Entity, Prefab, keys};

/// One file's entities, and what it takes to add more.
#[derive(Default)]
pub(in crate::prefab) struct Expansion {
    pub prefab: Prefab,
    index: Index,
    /// What became of each entry so far, as a mount can name one by its number.
    outcomes: Vec<EntryOutcome>,
    /// The mounts that name a later entity, or their own.
    pending: Vec<Pending>,
    /// How many values the entities hold together.
    values: usize,
    /// Whether a mistake has left entities out.
    is_partial: bool,
}

impl Expansion {
    /// One whose entities are all left out.
    pub(super) fn partial() -> Self {
        Self {
            is_partial: true,
            ..Self::default()
        }
    }

    /// That of a glTF model, which is `None` after a mistake.
    #[cfg(feature = "gltf")]
    pub(super) fn of_model(model: Option<Prefab>) -> Self {
        let Some(prefab) = model else {
            return Self::partial();
        };
        let values = prefab.entities.iter().map(|entity| entity.values).sum();
        let mut index = Index::default();
        index.insert(&prefab.entities, 0..prefab.entities.len());
        Self {
            prefab,
            index,
            values,
            ..Self::default()
        }
    }

    /// Ends an entry.
    pub(super) fn record(&mut self, outcome: EntryOutcome) {
        self.is_partial |= matches!(outcome, EntryOutcome::Broken);
        self.outcomes.push(outcome);
    }

    /// Ends the file, whose last entity any field can now name.
    pub(super) fn finish(&mut self, diagnostics: &mut Diagnostics) {
        for pending in mem::take(&mut self.pending) {
            let scope = MountScope {
                outcomes: &self.outcomes,
                entities: &self.prefab.entities,
                index: &self.index,
                local_start: 0,
                is_partial: self.is_partial,
            };
            let target = pending.resolve(scope, diagnostics);
            pending.fill(&mut self.prefab.entities, target);
        }
    }

    /// Adds an entity with its mounts and policies applied, and gives its position.
    pub(super) fn push_entity(
        &mut self,
        mut entity: Entity,
        mount: Option<Value>,
        loader: &mut Loader,
    ) -> Result<usize, Diagnostic> {
        self.reserve(1, entity.values)?;
        let Loader {
            config,
            diagnostics,
            ..
        } = loader;
        let entities = &mut self.prefab.entities;
        let position = entities.len();
        let scope = MountScope {
            outcomes: &self.outcomes,
            entities,
            index: &self.index,
            local_start: 0,
            is_partial: self.is_partial,
        };
        let mounts = Mounts::read(mount, scope, diagnostics);

        // A mount can supply a component that a policy requires, so it goes first.
        let rules = Rules::collect(&entity.policies, config, diagnostics);
        mounts.fill_fields(&mut entity, position, rules.as_ref(), diagnostics);
        if let Some(rules) = rules {
            rules.apply(&mut entity, diagnostics);
        }
        mounts.attach(&mut entity, position);
        self.pending
            .extend(mounts.pending(position, position..position));
        entities.push(entity);
        self.index.insert(entities, position..position + 1);
        Ok(position)
    }

    /// Copies in the entities of a nested prefab.
    pub(super) fn append(&mut self, nested: &Self) -> Result<(), Diagnostic> {
        self.reserve(nested.prefab.entities.len(), nested.values)?;
        self.is_partial |= nested.is_partial;
        let entities = &mut self.prefab.entities;
        let first = entities.len();
        entities.extend_from_slice(&nested.prefab.entities);
        self.index.insert(entities, first..entities.len());
        Ok(())
    }

    /// Changes the roots of the prefab that was appended last, or without roots its first entity.
    /// `span` is the entry's `prefab` key.
    pub(super) fn patch_roots(
        &mut self,
        nested: &Self,
        patch: &Patch,
        span: Span,
        loader: &mut Loader,
    ) -> Result<(), Diagnostic> {
        let mut roots = nested.prefab.roots();
        if patch.is_empty() || (roots.is_empty() && nested.is_partial) {
            return Ok(());
        }
        if nested.prefab.entities.is_empty() {
            let message = "the nested prefab has no entity to mount or to change";
            let help = "give it one, or leave only `prefab` in this entry";
            loader
                .diagnostics
                .push(Diagnostic::new(span, message).help(help));
            return Ok(());
        }
        if roots.is_empty() {
            roots.push(0);
        }
        if let count @ 2.. = roots.len()
            && let Some(scene) = patch.scene_key()
        {
            let message = format!("this would give all {count} roots one and the same place");
            let help = "to move them together, mount this entry on an entity that has this scene";
            loader
                .diagnostics
                .push(Diagnostic::new(scene, message).help(help));
        }
        let first = self.start_of(nested);
        for root in roots {
            self.patch(patch, first + root, first..first, loader)?;
        }
        Ok(())
    }

    /// Applies an entry's `override` to the prefab that was appended last.
    pub(super) fn apply_overrides(
        &mut self,
        nested: &Self,
        overrides: Value,
        loader: &mut Loader,
    ) -> Result<(), Diagnostic> {
        let overrides = keys::take_map(overrides, "a table of tags", &mut loader.diagnostics);
        let first = self.start_of(nested);
        // The original is searched, so that no override changes what another one means.
        let search = Search {
            entities: &nested.prefab.entities,
            index: &nested.index,
            first: 0,
        };
        for Entry { key, value } in overrides.unwrap_or_default() {
            let Some(patch) = Patch::read(value, &mut loader.diagnostics) else {
                continue;
            };
            match search.find(&key) {
                Ok(found) => {
                    for position in found.into_iter().map(|offset| first + offset) {
                        self.patch(&patch, position, first..position, loader)?;
                    }
                }
                Err(_) if nested.is_partial => {}
                Err(missing) => {
                    let error =
                        missing.describe("entity of the nested prefab", &loader.diagnostics);
                    loader.diagnostics.push(error);
                }
            }
        }
        Ok(())
    }

    /// The position of the first entity of the prefab that was appended last.
    fn start_of(&self, nested: &Self) -> usize {
        self.prefab.entities.len() - nested.prefab.entities.len()
    }

    /// Changes the entity at `position`. For `local`, see [`PatchContext::local`].
    fn patch(
        &mut self,
        patch: &Patch,
        position: usize,
        local: Range<usize>,
        loader: &mut Loader,
    ) -> Result<(), Diagnostic> {
        let context = PatchContext {
            entities: &mut self.prefab.entities,
            index: &self.index,
            outcomes: &self.outcomes,
            local,
            is_partial: self.is_partial,
            pending: &mut self.pending,
        };
        let added = patch.apply(context, position, loader);
        self.index
            .insert(&self.prefab.entities, position..position + 1);
        self.reserve(0, added)
    }

    /// Counts further entities and values against the limits.
    fn reserve(&mut self, entities: usize, values: usize) -> Result<(), Diagnostic> {
        let over = |limit, what| {
            let message = format!("this entry takes the prefab over the limit of {limit} {what}");
            let help = "split the prefab, or spawn a smaller one many times";
            Err(Diagnostic::unplaced(message).help(help))
        };
        self.values += values;
        if self.prefab.entities.len() + entities > limits::ENTITIES {
            over(limits::ENTITIES, "entities")
        } else if self.values > limits::VALUES {
            over(limits::VALUES, "values")
        } else {
            Ok(())
        }
    }
}
