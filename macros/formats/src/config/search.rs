//! Finds the `prebake.toml` of a call that names none.
//!
//! A package must build alike wherever it lies. So a file above it is used only if it is that of
//! the package's own workspace, and even that one is lost when the package is published.

use std::path::{Path, PathBuf};

use prebake_syntax::{Diagnostic, Lint};

use super::FILE_NAME;
use super::cargo::{self, Membership};
use crate::files::Files;
use crate::paths;

/// The searches of one call.
pub(crate) struct Search<'a> {
    pub files: &'a dyn Files,
    /// The root of the Cargo package.
    pub package: &'a Path,
    /// Where its build script writes.
    pub out_dir: Option<&'a Path>,
    /// The warning about the first file that was found outside the package's reach. Its level is
    /// known only once a configuration is loaded.
    pub warning: &'a mut Option<Diagnostic>,
}

impl Search<'_> {
    /// The nearest file in or above `folder`, unless that is another project's.
    pub fn nearest(&mut self, folder: &Path) -> Option<PathBuf> {
        let mut candidates = folder.ancestors().map(|folder| folder.join(FILE_NAME));
        let file = candidates.find(|path| {
            self.files.is_file(path) && self.files.is_spelt_as_stored(paths::folder_of(path), path)
        })?;
        let home = paths::folder_of(&file);
        if !self.surrounds_package(home) {
            return Some(file);
        }

        let written = paths::relative(self.package, &file);
        let Some(membership) = self.workspace_with(home) else {
            let message =
                format!("`{written}` is not used, as it is outside this package and its workspace");
            let help = format!(
                "to use it, name it with `config = {written:?}`; \
                 or else give the package a {FILE_NAME} of its own, which may be empty"
            );
            self.warn(&file, message, help);
            return None;
        };
        if membership.may_publish {
            let message = format!(
                "`{written}` is outside this package, so `cargo package` would leave it out"
            );
            let help = format!(
                "move it into the package, name it with `config = {written:?}`, \
                 or set `publish = false` in Cargo.toml"
            );
            self.warn(&file, message, help);
        }
        Some(file)
    }

    /// Whether a folder is above the package. A downloaded package lies elsewhere, but its
    /// `OUT_DIR` is still below the game that uses it.
    fn surrounds_package(&self, folder: &Path) -> bool {
        let is_above = |inner: &Path| inner != folder && inner.starts_with(folder);
        is_above(self.package)
            || (self.out_dir.is_some_and(is_above)
                && !folder.starts_with(self.package)
                && cargo::is_copy(self.package, self.files))
    }

    /// The package's place in a workspace that has this folder too, unless it is vendored there.
    fn workspace_with(&self, folder: &Path) -> Option<Membership> {
        let between = paths::folder_of(self.package).strip_prefix(folder).ok()?;
        if between.iter().any(|name| name == "vendor") || cargo::is_copy(self.package, self.files) {
            return None;
        }
        Membership::of(self.package, self.files).filter(|found| folder.starts_with(&found.root))
    }

    fn warn(&mut self, file: &Path, message: String, help: String) {
        if self.warning.is_none() && !self.sets_nothing(file) {
            let warning = Diagnostic::unplaced(message).help(help);
            *self.warning = Some(warning.lint(Lint::ForeignConfiguration));
        }
    }

    /// Whether a file has only empty sections, so that it does not matter if it is used.
    fn sets_nothing(&self, file: &Path) -> bool {
        cargo::read_toml(file, self.files).is_some_and(|document| {
            let mut sections = document.as_map().unwrap_or_default().iter();
            sections.all(|section| section.value.as_map().is_some_and(<[_]>::is_empty))
        })
    }
}
