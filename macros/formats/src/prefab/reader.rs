//! Expands a prefab file into its entities, with those of the prefabs that it nests.
//!
//! The entries are read in order, as each may refer to those before it. A nested file is expanded
//! once and then copied, so a prefab that is nested a thousand times is checked only once.
//!
//! After a mistake the reader goes on, to report all of a file's mistakes together. If that leaves
//! entities out, the expansion is *partial*, and a tag that cannot be found in it is not reported:
//! it may belong to one of them.

mod expansion;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use expansion::Expansion;
use prebake_syntax::converter::{Call, Converter};
use prebake_syntax::value::Kind;
use prebake_syntax::{Diagnostic, FileId, Span, SpannedStr, Value, limits};

use super::document;
use super::entry::{self, Entry};
use super::mount::EntryOutcome;
use crate::Loader;

/// Expands the prefabs of one macro call.
pub(super) struct Reader<'a> {
    pub loader: &'a mut Loader,
    /// The files being read, outermost first. One that comes up again nests itself.
    open: Vec<FileId>,
    /// The files that are expanded already.
    pub cache: HashMap<PathBuf, Rc<Expansion>>,
}

impl<'a> Reader<'a> {
    pub fn new(loader: &'a mut Loader) -> Self {
        Self {
            loader,
            open: Vec::new(),
            cache: HashMap::new(),
        }
    }

    /// Expands a file, whose `document` may have been parsed already.
    pub fn expand_and_cache(&mut self, file: FileId, document: Option<Value>) -> Rc<Expansion> {
        let expansion = Rc::new(self.expand_file(file, document));
        let path = self.loader.sources[file].path.clone();
        self.cache.insert(path, expansion.clone());
        expansion
    }

    fn expand_file(&mut self, file: FileId, document: Option<Value>) -> Expansion {
        #[cfg(feature = "gltf")]
        if self.loader.is_model(file) {
            return Expansion::of_model(super::gltf::read(self.loader, file));
        }
        let Some(syntax) = self.loader.sources[file].format.entry_list() else {
            let message = format!(
                "`{}` is a sheet, and not a prefab",
                self.loader.sources[file].name
            );
            let help = "read it with `include_table!`, and name its rows in a prefab";
            self.loader
                .diagnostics
                .push(Diagnostic::unplaced(message).help(help));
            return Expansion::partial();
        };
        let document = document.unwrap_or_else(|| self.loader.parse(file));
        let mut expansion = if document.is_invalid() {
            Expansion::partial()
        } else {
            Expansion::default()
        };
        let entries = document::entries(document, syntax, &mut self.loader.diagnostics);

        self.open.push(file);
        for value in entries {
            let span = value.span;
            match self.add_entry(value, &mut expansion) {
                Ok(outcome) => expansion.record(outcome),
                Err(over_limit) => {
                    self.loader.diagnostics.push(over_limit.at(span));
                    expansion = Expansion::partial();
                    break;
                }
            }
        }
        self.open.pop();
        expansion.finish(&mut self.loader.diagnostics);
        expansion
    }

    /// Adds an entry's entities. Fails if the prefab would go over a limit.
    fn add_entry(
        &mut self,
        value: Value,
        expansion: &mut Expansion,
    ) -> Result<EntryOutcome, Diagnostic> {
        match entry::read(value, self.loader) {
            None => Ok(EntryOutcome::Broken),
            Some(Entry::Entity { entity, mount }) => {
                let position = expansion.push_entity(entity, mount, self.loader)?;
                Ok(EntryOutcome::Entity { position })
            }
            Some(Entry::Nested {
                span,
                path,
                patch,
                overrides,
            }) => {
                let Some(nested) = self.nested(&path) else {
                    return Ok(EntryOutcome::Broken);
                };
                expansion
                    .append(&nested)
                    .map_err(|error| error.at(path.span))?;
                expansion.patch_roots(&nested, &patch, span, self.loader)?;
                if let Some(overrides) = overrides {
                    expansion.apply_overrides(&nested, overrides, self.loader)?;
                }
                Ok(EntryOutcome::Nested { span })
            }
        }
    }

    /// The prefab that the value of a `prefab` key names, or `None` after a mistake.
    fn nested(&mut self, path: &Value) -> Option<Rc<Expansion>> {
        let path = self.loader.diagnostics.take(nested_path(path)).flatten()?;
        let nested = self.load(&path).map_err(|error| error.at(path.span));
        self.loader.diagnostics.take(nested)
    }

    /// Finds and expands the file at a path that a prefab has written.
    fn load(&mut self, written: &SpannedStr) -> Result<Rc<Expansion>, Diagnostic> {
        let from = written.span.file;
        let target = self.loader.prefab_file(&written.text, Some(from))?;
        let path = self.loader.resolve_file(target, from)?;
        if let Some(expansion) = self.cache.get(&path) {
            return Ok(expansion.clone());
        }
        self.check_nesting(&path)?;
        let file = self.loader.read(&path)?;
        Ok(self.expand_and_cache(file, None))
    }

    /// Fails if nesting this file would close a cycle, or go too deep.
    fn check_nesting(&self, path: &Path) -> Result<(), Diagnostic> {
        let sources = &self.loader.sources;
        if let Some(first) = self
            .open
            .iter()
            .position(|&open| sources[open].path == path)
        {
            let cycle = self.open[first..].iter().chain([&self.open[first]]);
            let names: Vec<&str> = cycle.map(|&file| sources[file].name.as_str()).collect();
            let message = format!("a prefab nests itself: {}", names.join(" -> "));
            return Err(
                Diagnostic::unplaced(message).help("remove this entry, or nest another file")
            );
        }
        if self.open.len() > limits::PREFAB_DEPTH {
            return Err(Diagnostic::unplaced(format!(
                "prefabs nest deeper than the limit of {} levels",
                limits::PREFAB_DEPTH
            )));
        }
        Ok(())
    }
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
