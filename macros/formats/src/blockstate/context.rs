//! What the stages share: the loader, the packs, and the question of whose mistake each is.
//!
//! Stages report every mistake in the same way, and go on as the game would. What lies in a
//! third-party pack is then *excused*: it is taken out of the diagnostics, and only counted. So is what
//! lies in an overlay, which is listed as warnings: a pack that once built without its overlays must
//! still build.

use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::path::Path;

use prebake_syntax::format::json::{self, Prefix};
use prebake_syntax::{Diagnostic, Diagnostics, Lint, Source, Sources, Span, Value};

use super::json::Reader;
use super::packs::Layer;
use crate::Loader;
use crate::config::BlockSettings;

/// How often a file may have the very same mistake before one message stands for all.
const MAX_REPEATS: usize = 3;

pub(super) struct Context<'a> {
    pub loader: &'a mut Loader,
    pub settings: &'a BlockSettings,
    /// From the lowest up.
    pub packs: Vec<Layer>,
    /// The excused mistakes of each pack, by its position.
    excused: BTreeMap<usize, Vec<Diagnostic>>,
}

impl<'a> Context<'a> {
    pub fn new(loader: &'a mut Loader, settings: &'a BlockSettings, packs: Vec<Layer>) -> Self {
        Self {
            loader,
            settings,
            packs,
            excused: BTreeMap::new(),
        }
    }

    /// The position of the pack that holds a file, if that file's mistakes are excused.
    fn excusing(&self, file: &Path) -> Option<usize> {
        let is_strict = |pack: &Layer| !pack.is_third_party && pack.roots.len() == 1;
        if self.packs.iter().all(is_strict) {
            return None;
        }
        let packs = self.packs.iter().enumerate();
        let holding = packs.filter(|(_, pack)| file.starts_with(&pack.path));
        let (position, innermost) = holding.max_by_key(|(_, pack)| pack.path.as_os_str().len())?;
        let mut overlays = innermost.roots[1..].iter();
        let is_in_overlay = overlays.any(|root| file.starts_with(root.join("assets")));
        (innermost.is_third_party || is_in_overlay).then_some(position)
    }

    /// Whether a mistake at this place is shown, and not only counted.
    pub fn is_shown(&self, span: Span) -> bool {
        let pack = self.excusing(&self.loader.sources[span.file].path);
        pack.is_none_or(|pack| self.settings.lists_third_party || !self.packs[pack].is_third_party)
    }

    /// Whether a file is in a third-party pack or in an overlay.
    pub fn excuses(&self, file: &Path) -> bool {
        self.excusing(file).is_some()
    }

    /// The same for a place.
    pub fn is_excused(&self, span: Span) -> bool {
        self.excuses(&self.loader.sources[span.file].path)
    }

    /// Reports a mistake of `file` that has no place in it.
    pub fn blame(&mut self, file: &Path, mistake: Diagnostic) {
        match self.excusing(file) {
            Some(_)
                if mistake
                    .lint
                    .is_some_and(|lint| self.loader.diagnostics.allows(lint)) => {}
            Some(pack) => self.excused.entry(pack).or_default().push(mistake),
            None => self.loader.diagnostics.push(mistake),
        }
    }

    /// Runs a step, and gives what it has found in place of reporting it.
    pub fn aside<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> (T, Vec<Diagnostic>) {
        let scratch = self.loader.diagnostics.scratch();
        let earlier = mem::replace(&mut self.loader.diagnostics, scratch);
        let result = step(self);
        let mut found = mem::replace(&mut self.loader.diagnostics, earlier);
        (result, found.drain())
    }

    /// Reads a JSON file. A third party's that the game would refuse gives `None`. Of the user's own,
    /// it gives what could be read, so that the later stages can find more mistakes.
    pub fn read<T>(
        &mut self,
        file: &Path,
        read: impl FnOnce(&mut Reader<'_>, &Value) -> Option<T>,
    ) -> Option<T> {
        let (result, findings) = self.read_aside(file, read);
        for finding in findings {
            match finding.span {
                Some(_) => self.loader.diagnostics.restore(finding),
                None => self.blame(file, finding),
            }
        }
        result
    }

    /// The same for a `pack.mcmeta` or an atlas file, whose mistakes only warn.
    pub fn read_metadata<T>(
        &mut self,
        file: &Path,
        read: impl FnOnce(&mut Reader<'_>, &Value) -> Option<T>,
    ) -> Option<T> {
        let (result, findings) = self.read_aside(file, read);
        for finding in findings {
            self.blame(file, finding.lint(Lint::InvalidMetadata));
        }
        result
    }

    fn read_aside<T>(
        &mut self,
        file: &Path,
        read: impl FnOnce(&mut Reader<'_>, &Value) -> Option<T>,
    ) -> (Option<T>, Vec<Diagnostic>) {
        let is_excused = self.excuses(file);
        let mut findings = self.loader.diagnostics.scratch();
        let document = self.parse(file, is_excused, &mut findings);
        let mut reader = Reader::new(self.settings.version, &mut findings);
        let result = document.and_then(|document| read(&mut reader, &document));
        let is_rejected = reader.is_rejected;
        let findings = findings.drain();
        let is_skipped = is_excused && (is_rejected || findings.iter().any(Diagnostic::is_grave));
        (result.filter(|_| !is_skipped), findings)
    }

    fn parse(
        &mut self,
        path: &Path,
        is_excused: bool,
        findings: &mut Diagnostics,
    ) -> Option<Value> {
        let mut file = findings.take(self.loader.read_as(path, Some(&json::FORMAT)))?;
        let sources = &mut self.loader.sources;
        if is_excused && str::from_utf8(&sources[file].bytes).is_err() {
            // The game replaces stray bytes, such as those of an author's name in Latin-1.
            let text = String::from_utf8_lossy(&sources[file].bytes).into_owned();
            file = sources.add(Source::new(
                path.to_owned(),
                sources[file].name.clone(),
                text.into(),
            ));
        }
        let Prefix { value, trailing } = findings.take(json::parse_prefix(sources.input(file)))?;
        match trailing {
            Some(error) if self.settings.version.ignores_trailing_text() => {
                findings.push(error.lint(Lint::IgnoredText));
            }
            Some(error) => findings.push(error),
            None => {}
        }
        Some(value)
    }

    /// Folds the mistakes that repeat, and takes out those that are excused. What
    /// is reported after this is left as it is.
    pub fn sift(&mut self) {
        let found = self.loader.diagnostics.drain();
        for mistake in fold_repeats(found, &self.loader.sources) {
            let file = mistake
                .span
                .map(|span| &self.loader.sources[span.file].path);
            match file.and_then(|file| self.excusing(file)) {
                Some(pack) => self.excused.entry(pack).or_default().push(mistake),
                None => self.loader.diagnostics.restore(mistake),
            }
        }
    }

    /// Gives the one warning about all that was excused, or else a warning for each.
    pub fn sum_up(mut self) {
        let Loader {
            diagnostics, site, ..
        } = self.loader;
        let is_own = |&pack: &usize, _: &mut _| !self.packs[pack].is_third_party;
        for (_, mistakes) in self.excused.extract_if(.., is_own) {
            for mistake in mistakes {
                diagnostics.push(mistake.lint(Lint::InvalidOverlay));
            }
        }
        if self.settings.lists_third_party {
            for mistake in self.excused.into_values().flatten() {
                diagnostics.push(mistake.lint(Lint::ThirdParty));
            }
            return;
        }
        let count = |(&pack, mistakes): (&usize, &Vec<_>)| {
            format!(
                "{} in `{}`",
                mistakes.len(),
                site.show(&self.packs[pack].path)
            )
        };
        let counts: Vec<String> = self.excused.iter().map(count).collect();
        let (mistakes, them) = match self.excused.values().map(Vec::len).sum() {
            0 => return,
            1 => ("1 mistake".to_owned(), "it"),
            total => (format!("{total} mistakes"), "them"),
        };
        let warning = Diagnostic::unplaced(format!(
            "the third-party packs have {mistakes} ({}), with the same effect as in the game",
            counts.join(", ")
        ));
        let help = format!("to list {them}, add `list-third-party = true` under `[blockstates]`");
        diagnostics.push(warning.help(help).lint(Lint::ThirdParty));
    }
}

/// Keeps only the first of many equal messages about the same text in one file, such as a property
/// that every key misspells.
fn fold_repeats(found: Vec<Diagnostic>, sources: &Sources) -> Vec<Diagnostic> {
    let cause = |mistake: &Diagnostic| {
        let span = mistake.span?;
        let text = sources[span.file].bytes.get(span.range())?;
        Some((span.file, text, mistake.message.clone()))
    };
    let mut counts = HashMap::new();
    for cause in found.iter().filter_map(cause) {
        *counts.entry(cause).or_insert(0) += 1;
    }
    let fold = |mut mistake: Diagnostic| {
        let Some(count) = cause(&mistake).and_then(|cause| counts.get_mut(&cause)) else {
            return Some(mistake);
        };
        if *count > MAX_REPEATS {
            mistake.message = format!("{}, {count} times in this file", mistake.message);
            // The others will find this, and be dropped.
            *count = 0;
            return Some(mistake);
        }
        (*count > 0).then_some(mistake)
    };
    found.into_iter().filter_map(fold).collect()
}
