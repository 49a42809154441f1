//! A prefab's list of entries, and the prefabs that it nests.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::entry::{Entry, EntryKind};
use super::mount::{Made, Mounts};
use super::{Entity, Prefab, entry, policy};
use crate::bake::Converter;
use crate::value::{Kind, Word};
use crate::{Diagnostic, FileId, Lint, Loader, Span, Value, datalist, limits};

pub(super) fn read(loader: &mut Loader, file: FileId) -> Prefab {
    let mut reader = Reader { loader, open: Vec::new(), finished: BTreeMap::new() };
    reader.file(file).prefab
}

struct Reader<'a> {
    loader: &'a mut Loader,
    /// The files being read, outermost first.
    open: Vec<FileId>,
    /// Each nested file is read once, however often it is nested.
    finished: BTreeMap<PathBuf, Rc<Expansion>>,
}

/// One file's entities.
#[derive(Default)]
struct Expansion {
    prefab: Prefab,
    /// What each entry made, for mounts to refer to.
    made: Vec<Made>,
    values: usize,
    /// Whether a mistake has left entities out.
    is_partial: bool,
}

impl Reader<'_> {
    fn file(&mut self, file: FileId) -> Expansion {
        let document = datalist::parse(&self.loader.sources, file, &mut self.loader.diagnostics);
        let mut expansion = Expansion { is_partial: document.is_invalid(), ..Expansion::default() };
        self.open.push(file);
        for value in self.entries(document) {
            let span = value.span;
            match self.entry(value, &mut expansion) {
                Ok(made) => {
                    expansion.is_partial |= matches!(made, Made::Broken);
                    expansion.made.push(made);
                }
                Err(over_limit) => {
                    self.loader.diagnostics.push(over_limit.at(span));
                    expansion = Expansion { is_partial: true, ..Expansion::default() };
                    break;
                }
            }
        }
        self.open.pop();
        expansion
    }

    fn entries(&mut self, document: Value) -> Vec<Value> {
        let diagnostics = &mut self.loader.diagnostics;
        match document.kind {
            Kind::List(entries) => {
                if entries.is_empty() {
                    let warning = Diagnostic::new(document.span, "this prefab has no entities");
                    diagnostics.push(warning.help("start one with `---`").lint(Lint::EmptyPrefab));
                }
                std::sync::Arc::unwrap_or_clone(entries)
            }
            Kind::Map(ref keys) => {
                let error =
                    Diagnostic::new(keys[0].key.span, "a prefab is a list of entries, and its first `---` is missing");
                diagnostics.push(error.help("add a line with `---` before this"));
                vec![document]
            }
            _ => Vec::new(),
        }
    }

    /// Adds an entry's entities. Fails if the prefab would go over a limit.
    fn entry(&mut self, value: Value, expansion: &mut Expansion) -> Result<Made, Diagnostic> {
        let Some(Entry { span, kind, mount }) = entry::read(value, self.loader) else {
            return Ok(Made::Broken);
        };
        let position = expansion.prefab.entities.len();
        let mounts = Mounts::read(mount, &expansion.made, &mut self.loader.diagnostics);
        match kind {
            EntryKind::Entity { mut entity, policy } => {
                expansion.make_room(1, entity.values)?;
                let config = self.loader.config.clone();
                let diagnostics = &mut self.loader.diagnostics;
                let rules = policy::Rules::collect(policy.as_ref(), &config, diagnostics);
                mounts.fill_fields(&mut entity, position, rules.as_ref(), diagnostics);
                if let Some(rules) = rules {
                    rules.apply(&mut entity, diagnostics);
                }
                expansion.prefab.entities.push(entity);
                mounts.attach_entity(&mut expansion.prefab.entities, diagnostics);
                Ok(Made::Entity { position, span })
            }
            EntryKind::Nested(path) => {
                let Some(nested) = self.nested(&path) else { return Ok(Made::Broken) };
                expansion
                    .make_room(nested.prefab.entities.len(), nested.values)
                    .map_err(|error| error.at(path.span))?;
                expansion.is_partial |= nested.is_partial;
                let entities: &mut Vec<Entity> = &mut expansion.prefab.entities;
                entities.extend_from_slice(&nested.prefab.entities);
                mounts.attach_nested(entities, position, nested.is_partial, &mut self.loader.diagnostics);
                Ok(Made::Nested { span })
            }
        }
    }

    fn nested(&mut self, path: &Value) -> Option<Rc<Expansion>> {
        let nested = nested_path(path)
            .and_then(|path| path.map(|path| self.expand(&path).map_err(|error| error.at(path.span))).transpose());
        nested.unwrap_or_else(|error| {
            self.loader.diagnostics.push(error);
            None
        })
    }

    fn expand(&mut self, written: &Word) -> Result<Rc<Expansion>, Diagnostic> {
        let path = self.loader.resolve_file(&written.text, written.span.file)?;
        if let Some(finished) = self.finished.get(&path) {
            return Ok(finished.clone());
        }
        let sources = &self.loader.sources;
        if let Some(first) = self.open.iter().position(|&open| sources[open].path == path) {
            let cycle = self.open[first..].iter().chain([&self.open[first]]).map(|&file| sources[file].name.as_str());
            let error =
                Diagnostic::unplaced(format!("a prefab nests itself: {}", cycle.collect::<Vec<_>>().join(" -> ")));
            return Err(error.help("remove this entry, or nest another file"));
        }
        if self.open.len() > limits::PREFAB_DEPTH {
            return Err(Diagnostic::unplaced(format!(
                "prefabs nest deeper than the limit of {} levels",
                limits::PREFAB_DEPTH
            )));
        }
        let file = self.loader.read(&path)?;
        let expansion = Rc::new(self.file(file));
        self.finished.insert(path, expansion.clone());
        Ok(expansion)
    }
}

/// Reads `$path x` or plain `x`. Gives `None` if the mistake has been reported already.
fn nested_path(value: &Value) -> Result<Option<Word>, Diagnostic> {
    let mismatch = |span: Span| {
        Diagnostic::new(span, "`prefab` takes the path of another prefab").help("write `$path ./x.prefab`")
    };
    match &value.kind {
        Kind::Text(_) | Kind::Invalid => Ok(value.as_word()),
        Kind::Convert(table) => match Converter::parse(table)? {
            Some((Converter::Embed, _)) => Err(mismatch(value.span)),
            path => Ok(path.map(|(_, path)| path)),
        },
        _ => Err(mismatch(value.span)),
    }
}

impl Expansion {
    fn make_room(&mut self, entities: usize, values: usize) -> Result<(), Diagnostic> {
        let over = |limit, what| {
            let error = Diagnostic::unplaced(format!("this entry takes the prefab over the limit of {limit} {what}"));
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
