//! The paths that start at the top of their file's own package, as `/art/sky.png` does.
//!
//! That top is the innermost folder of `[packages]` that holds the file. Failing that, it is the
//! Cargo package's `assets` if the file is in there, since that is where Bevy starts. Any other
//! guess could silently pick the wrong one of two files, so the error asks for the folder.

use std::path::{Path, PathBuf};

use prebake_syntax::{Diagnostic, FileId, Lint};

use super::Loader;
use super::site::Joined;
use crate::config::{FILE_NAME, RelativeTo};
use crate::paths;

/// The folder of a Cargo package that is a top without being declared.
const DEFAULT_TOP: &str = "assets";

impl Loader {
    /// Whether `art/sky.png` starts at the top, and not beside its file.
    pub(crate) fn bare_paths_start_at_top(&self) -> bool {
        self.config.relative_to == RelativeTo::Package
    }

    /// Whether a path that is not a `/pkg/` one starts at the top.
    pub(super) fn starts_at_top(&self, written: &str) -> bool {
        match written.split('/').next() {
            Some("." | "..") => false,
            _ => written.starts_with('/') || self.bare_paths_start_at_top(),
        }
    }

    /// The top of the package that holds a file.
    pub(super) fn top_of(&self, file: FileId) -> Option<PathBuf> {
        let file = &self.sources[file].path;
        match self.config.package_of(file) {
            Some((_, folder)) => Some(folder.to_owned()),
            None => Some(self.site.package.join(DEFAULT_TOP)).filter(|top| file.starts_with(top)),
        }
    }

    /// Joins a path that is written in `from` to the top of that file's package.
    pub(super) fn join_to_top(&self, written: &str, from: FileId) -> Result<Joined, Diagnostic> {
        let rest = written.trim_start_matches('/');
        let top = self.top_of(from).ok_or_else(|| self.no_top(rest, from))?;
        let joined = Joined::new(&top, rest);
        if !joined.path.starts_with(&top) {
            let message = format!("this path leaves `{}`", self.site.show(&top));
            let help = "name the file through its own package, or from this one with `../`";
            return Err(Diagnostic::unplaced(message).help(help));
        }
        Ok(joined)
    }

    /// The error for a file that no package holds. It proposes the folder from which `rest` leads
    /// to a file, or else the outermost one that holds the asset.
    fn no_top(&self, rest: &str, from: FileId) -> Diagnostic {
        let own = self.folder_of(from);
        let reachable = || own.ancestors().filter(|folder| self.is_in_roots(folder));
        let leads_to_file = |folder: &&Path| self.has_file(folder, rest);
        let outermost = reachable()
            .take_while(|folder| *folder != self.site.package)
            .last();
        let top = reachable().find(leads_to_file).or(outermost).unwrap_or(own);

        let config = self.config.file.as_deref();
        let base = config.map_or(&*self.site.package, paths::folder_of);
        let mut folder = paths::relative(base, top);
        if folder.is_empty() {
            folder.push('.');
        }
        let mut name = "game".to_owned();
        while self.config.packages.contains_key(&*name) {
            name.push('_');
        }
        let place = match config {
            Some(file) => format!("`{}`", self.site.show(file)),
            None => format!("a {FILE_NAME} beside Cargo.toml"),
        };
        let message = "this path starts at the top of its file's package, and the file is in none";
        Diagnostic::unplaced(message)
            .help(format!(
                "add `{name} = {folder:?}` under `[packages]` in {place}"
            ))
            .lint(Lint::UnknownPackage)
    }

    /// Says how to write a path whose file is missing, if it is there from the other start.
    pub(super) fn with_other_start(
        &self,
        fault: Diagnostic,
        written: &str,
        from: FileId,
    ) -> Diagnostic {
        let rest = written.trim_start_matches('/');
        let is_under = |folder: &Path| self.has_file(folder, rest);
        if self.starts_at_top(written) {
            if is_under(self.folder_of(from)) {
                return fault.help(format!("for the one beside this file, write `./{rest}`"));
            }
        } else if !rest.starts_with('.') && self.top_of(from).is_some_and(|top| is_under(&top)) {
            return fault.help(format!(
                "write `/{rest}`, or set `relative-to = \"package\"` under `[paths]` in {FILE_NAME}"
            ));
        }
        fault
    }

    /// Whether a path leads to a file without leaving `folder`.
    fn has_file(&self, folder: &Path, written: &str) -> bool {
        let file = Joined::new(folder, written).path;
        file.starts_with(folder) && self.files.is_file(&file)
    }

    /// Gives the fault of a path such as `/x` its lint.
    ///
    /// Such text may be no asset's path at all. So `unknown-package` waives whatever is wrong with
    /// it, and in a `$path` that fills a string no fault is worse than a dead path.
    pub(super) fn with_absolute_lint(&self, fault: Diagnostic) -> Diagnostic {
        if fault.lint == Some(Lint::MissingFile) && self.diagnostics.denies(Lint::UnknownPackage) {
            fault
        } else {
            fault.lint(Lint::UnknownPackage)
        }
    }
}
