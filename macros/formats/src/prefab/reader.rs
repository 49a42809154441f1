//! A prefab's list of entries, and the prefabs that it nests.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use prebake_syntax::converter::{Call, Converter};
use prebake_syntax::format::EntryList;
use prebake_syntax::value::{self, Kind};
use prebake_syntax::{Diagnostic, FileId, Lint, Span, SpannedStr, Value, limits};

use super::address::{Index, Search};
use super::entry::Entry;
use super::mount::{Made, MountScope, Mounts};
use super::patch::{Patch, Site};
use super::{Prefab, entry, keys, policy};
use crate::Loader;

/// The key of the entries, in a format whose documents are tables.
pub(super) const ENTRIES_KEY: &str = "entity";

pub(super) struct Reader<'a> {
    pub loader: &'a mut Loader,
    /// The files being read, outermost first.
    open: Vec<FileId>,
    /// Each file is read once, however often it is nested.
    pub finished: BTreeMap<PathBuf, Rc<Expansion>>,
}

/// One file's entities.
#[derive(Default)]
pub(super) struct Expansion {
    pub prefab: Prefab,
    index: Index,
    /// What each entry made, for mounts to refer to.
    made: Vec<Made>,
    values: usize,
    /// Whether a mistake has left entities out.
    is_partial: bool,
}

impl<'a> Reader<'a> {
    pub fn new(loader: &'a mut Loader) -> Self {
        Self {
            loader,
            open: Vec::new(),
            finished: BTreeMap::new(),
        }
    }

    /// Expands a file, whose `document` may have been parsed already.
    pub fn finish(&mut self, file: FileId, document: Option<Value>) -> Rc<Expansion> {
        let expansion = Rc::new(self.expand_file(file, document));
        self.finished
            .insert(self.loader.sources[file].path.clone(), expansion.clone());
        expansion
    }

    fn expand_file(&mut self, file: FileId, document: Option<Value>) -> Expansion {
        #[cfg(feature = "gltf")]
        if crate::paths::is_model(&self.loader.sources[file].path) {
            return Expansion::of_model(super::gltf::read(self.loader, file));
        }
        let document = document.unwrap_or_else(|| self.loader.parse(file));
        let mut expansion = Expansion {
            is_partial: document.is_invalid(),
            ..Expansion::default()
        };
        self.open.push(file);
        for value in self.entries(document, &self.loader.sources[file].format.entries) {
            let span = value.span;
            match self.entry(value, &mut expansion) {
                Ok(made) => {
                    expansion.is_partial |= matches!(made, Made::Broken);
                    expansion.made.push(made);
                }
                Err(over_limit) => {
                    self.loader.diagnostics.push(over_limit.at(span));
                    expansion = Expansion {
                        is_partial: true,
                        ..Expansion::default()
                    };
                    break;
                }
            }
        }
        self.open.pop();
        expansion
    }

    fn entries(&mut self, document: Value, list: &EntryList) -> Vec<Value> {
        let diagnostics = &mut self.loader.diagnostics;
        let not_a_list = |span| {
            Diagnostic::new(
                span,
                format!("a prefab is a list of entries, and {}", list.missing),
            )
            .help(list.missing_help)
        };
        match document.kind {
            Kind::List(entries) => {
                if entries.is_empty() {
                    let warning = Diagnostic::new(document.span, "this prefab has no entities");
                    diagnostics.push(warning.help(list.empty_help).lint(Lint::EmptyPrefab));
                }
                std::sync::Arc::unwrap_or_clone(entries)
            }
            Kind::Map(ref keys)
                if !list.may_have_key || keys.iter().any(|entry| is_entry_key(&entry.key)) =>
            {
                diagnostics.push(not_a_list(keys[0].key.span));
                if document.get(ENTRIES_KEY).is_some() && list.may_have_key {
                    Vec::new()
                } else {
                    vec![document]
                }
            }
            Kind::Map(_) => {
                let mut keys = keys::take_map(document, "", diagnostics).unwrap_or_default();
                match keys::take_keys(&mut keys, [ENTRIES_KEY], "a prefab", diagnostics) {
                    [Some(value::Entry { value, .. })] if value.as_list().is_some() => {
                        self.entries(value, list)
                    }
                    [Some(value::Entry { key, value })] => {
                        diagnostics.push(not_a_list(key.span));
                        vec![value]
                    }
                    [None] => Vec::new(),
                }
            }
            Kind::Invalid => Vec::new(),
            _ => {
                diagnostics.push(document.mismatch("a list of entries"));
                Vec::new()
            }
        }
    }

    /// Adds an entry's entities. Fails if the prefab would go over a limit.
    fn entry(&mut self, value: Value, expansion: &mut Expansion) -> Result<Made, Diagnostic> {
        let position = expansion.prefab.entities.len();
        match entry::read(value, self.loader) {
            None => Ok(Made::Broken),
            Some(Entry::Entity {
                span,
                mut entity,
                mount,
            }) => {
                expansion.make_room(1, entity.values)?;
                let (config, diagnostics) =
                    (self.loader.config.clone(), &mut self.loader.diagnostics);
                let Expansion {
                    prefab: Prefab { entities },
                    index,
                    made,
                    is_partial,
                    ..
                } = expansion;
                let mounts = Mounts::read(
                    mount,
                    MountScope {
                        made,
                        entities,
                        index,
                        nearest: 0,
                        is_partial: *is_partial,
                    },
                    diagnostics,
                );
                let rules = policy::Rules::collect(&entity.policies, &config, diagnostics);
                mounts.fill_fields(&mut entity, position, rules.as_ref(), diagnostics);
                if let Some(rules) = rules {
                    rules.apply(&mut entity, diagnostics);
                }
                entities.push(entity);
                mounts.attach(entities, position, diagnostics);
                index.note(entities, position..position + 1);
                Ok(Made::Entity { position, span })
            }
            Some(Entry::Nested {
                span,
                path,
                patch,
                overrides,
            }) => {
                let Some(nested) = self.nested(&path) else {
                    return Ok(Made::Broken);
                };
                expansion
                    .make_room(nested.prefab.entities.len(), nested.values)
                    .map_err(|error| error.at(path.span))?;
                expansion.is_partial |= nested.is_partial;
                expansion
                    .prefab
                    .entities
                    .extend_from_slice(&nested.prefab.entities);
                expansion.index.note(
                    &expansion.prefab.entities,
                    position..expansion.prefab.entities.len(),
                );
                self.patch_roots(&patch, &nested, span, expansion)?;
                self.apply_overrides(overrides, &nested, expansion)?;
                Ok(Made::Nested { span })
            }
        }
    }

    /// Changes the roots of the nested prefab that ends `outer`, or without roots its first entity.
    fn patch_roots(
        &mut self,
        patch: &Patch,
        nested: &Expansion,
        span: Span,
        outer: &mut Expansion,
    ) -> Result<(), Diagnostic> {
        let (len, mut roots) = (nested.prefab.entities.len(), nested.prefab.roots());
        if patch.is_empty() || (roots.is_empty() && nested.is_partial) {
            return Ok(());
        } else if len == 0 {
            let error = Diagnostic::new(
                span,
                "the nested prefab has no entity to mount or to change",
            );
            self.loader
                .diagnostics
                .push(error.help("give it one, or leave only `prefab` in this entry"));
        } else if roots.is_empty() {
            roots.push(0);
        } else if let Some(scene) = patch.scene().filter(|_| roots.len() > 1) {
            let error = Diagnostic::new(
                scene,
                format!(
                    "this would give all {} roots one and the same place",
                    roots.len()
                ),
            );
            self.loader.diagnostics.push(
                error.help(
                    "to move them together, mount this entry on an entity that has this scene",
                ),
            );
        }
        let first = outer.prefab.entities.len() - len;
        roots
            .into_iter()
            .try_for_each(|root| outer.patch(patch, first + root, first..first, self.loader))
    }

    fn apply_overrides(
        &mut self,
        overrides: Option<Value>,
        nested: &Expansion,
        outer: &mut Expansion,
    ) -> Result<(), Diagnostic> {
        let diagnostics = &mut self.loader.diagnostics;
        let overrides = overrides
            .and_then(|overrides| keys::take_map(overrides, "a table of tags", diagnostics));
        let first = outer.prefab.entities.len() - nested.prefab.entities.len();
        for value::Entry { key, value } in overrides.unwrap_or_default() {
            let Some(patch) = Patch::read(value, &mut self.loader.diagnostics) else {
                continue;
            };
            match (Search {
                entities: &nested.prefab.entities,
                index: &nested.index,
                first: 0,
            })
            .find(&key)
            {
                Ok(found) => found.into_iter().try_for_each(|at| {
                    outer.patch(&patch, first + at, first..first + at, self.loader)
                })?,
                Err(_) if nested.is_partial => {}
                Err(missing) => {
                    let error =
                        missing.describe("entity of the nested prefab", &self.loader.diagnostics);
                    self.loader.diagnostics.push(error);
                }
            }
        }
        Ok(())
    }

    fn nested(&mut self, path: &Value) -> Option<Rc<Expansion>> {
        let nested = nested_path(path).and_then(|path| {
            path.map(|path| self.expand(&path).map_err(|error| error.at(path.span)))
                .transpose()
        });
        nested.unwrap_or_else(|error| {
            self.loader.diagnostics.push(error);
            None
        })
    }

    fn expand(&mut self, written: &SpannedStr) -> Result<Rc<Expansion>, Diagnostic> {
        let from = written.span.file;
        let path = self
            .loader
            .resolve_file(self.loader.prefab_file(&written.text, Some(from))?, from)?;
        if let Some(finished) = self.finished.get(&path) {
            return Ok(finished.clone());
        }
        let sources = &self.loader.sources;
        if let Some(first) = self
            .open
            .iter()
            .position(|&open| sources[open].path == path)
        {
            let cycle = self.open[first..]
                .iter()
                .chain([&self.open[first]])
                .map(|&file| sources[file].name.as_str());
            let error = Diagnostic::unplaced(format!(
                "a prefab nests itself: {}",
                cycle.collect::<Vec<_>>().join(" -> ")
            ));
            return Err(error.help("remove this entry, or nest another file"));
        }
        if self.open.len() > limits::PREFAB_DEPTH {
            return Err(Diagnostic::unplaced(format!(
                "prefabs nest deeper than the limit of {} levels",
                limits::PREFAB_DEPTH
            )));
        }
        let file = self.loader.read(&path)?;
        Ok(self.finish(file, None))
    }
}

/// Whether a key is one that each entry has.
pub(super) fn is_entry_key(key: &SpannedStr) -> bool {
    matches!(&*key.text, "data" | "prefab")
}

/// Reads `$path x` or plain `x`. Gives `None` if the mistake has been reported already.
fn nested_path(value: &Value) -> Result<Option<SpannedStr>, Diagnostic> {
    let mismatch = |span: Span| {
        Diagnostic::new(span, "`prefab` takes the path of another prefab")
            .help_in_notation(|notation| format!("write `{}`", notation.path("./x.prefab")))
    };
    match &value.kind {
        Kind::Text(_) | Kind::Invalid => Ok(value.as_str()),
        Kind::Convert(table) => match Call::parse(table)? {
            Some(Call {
                converter: Converter::Embed,
                ..
            }) => Err(mismatch(value.span)),
            call => Ok(call.map(|call| call.path)),
        },
        _ => Err(mismatch(value.span)),
    }
}

impl Expansion {
    /// `model` is `None` after a mistake.
    #[cfg(feature = "gltf")]
    fn of_model(model: Option<Prefab>) -> Self {
        let is_partial = model.is_none();
        let prefab = model.unwrap_or_default();
        let values = prefab.entities.iter().map(|entity| entity.values).sum();
        let mut index = Index::default();
        index.note(&prefab.entities, 0..prefab.entities.len());
        Self {
            prefab,
            index,
            made: Vec::new(),
            values,
            is_partial,
        }
    }

    fn patch(
        &mut self,
        patch: &Patch,
        position: usize,
        kin: Range<usize>,
        loader: &mut Loader,
    ) -> Result<(), Diagnostic> {
        let site = Site {
            entities: &mut self.prefab.entities,
            index: &self.index,
            made: &self.made,
            kin,
            is_partial: self.is_partial,
        };
        let added = patch.apply(site, position, loader);
        self.index
            .note(&self.prefab.entities, position..position + 1);
        self.make_room(0, added)
    }

    fn make_room(&mut self, entities: usize, values: usize) -> Result<(), Diagnostic> {
        let over = |limit, what| {
            let error = Diagnostic::unplaced(format!(
                "this entry takes the prefab over the limit of {limit} {what}"
            ));
            Err(error.help("split the prefab, or spawn a smaller one many times"))
        };
        self.values += values;
        if self.prefab.entities.len() + entities > limits::ENTITIES {
            over(limits::ENTITIES, "entities")
        } else if self.values > limits::TOTAL_VALUES {
            over(limits::TOTAL_VALUES, "values")
        } else {
            Ok(())
        }
    }
}
