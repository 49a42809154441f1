//! The changes that make a build stale, besides an edit to a file that was read.

use std::path::{Path, PathBuf};

use prebake_syntax::{Diagnostic, Lint};

use super::Loader;
use crate::files::Metadata;
use crate::paths;

/// The compiler holds a file in memory to watch it, so a larger one goes unwatched.
const MAX_WATCHED_BYTES: u64 = 1 << 30;

impl Loader {
    /// Notes that the build is right only while `file` is there.
    pub(crate) fn note_named(&self, file: &Path) {
        if !self.config.ignores_named_files {
            self.named.borrow_mut().insert(file.to_owned());
        }
    }

    /// Reads an image, and notes that the build depends on it. The error has no place yet.
    #[cfg(feature = "atlas")]
    pub(crate) fn read_image(&self, file: &Path) -> Result<Vec<u8>, Diagnostic> {
        let fail = |error| super::text::unreadable(&self.site.show(file), &error);
        if let Metadata::File { len } = self.files.metadata(file).map_err(fail)?
            && len > prebake_syntax::limits::FILE_BYTES
        {
            let limit = prebake_syntax::limits::FILE_BYTES >> 20;
            return Err(fail(std::io::Error::other(format!(
                "it is over the limit of {limit} MiB"
            ))));
        }
        self.named.borrow_mut().insert(file.to_owned());
        self.files.read(file).map_err(fail)
    }

    /// The files that the build depends on, and that are neither sources nor embedded. An archive
    /// stands for all that is in it.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let mut named = self.named.borrow().clone();
        let sources = self.sources.all().iter().map(|source| &source.path);
        for read in sources.chain(self.embedded.keys()) {
            named.remove(read);
        }
        let is_small = |file: &PathBuf| {
            matches!(
                self.files.metadata(file),
                Ok(Metadata::File {
                    len: ..=MAX_WATCHED_BYTES
                })
            )
        };
        named.retain(|file| !self.is_in_archive(file) && is_small(file));
        named.into_iter().chain(self.archives.clone()).collect()
    }

    /// The warning for a call that lists a folder, if Cargo would not notice a new file there.
    pub fn unwatched_folder(&self) -> Option<Diagnostic> {
        let folder = self
            .listed
            .as_ref()
            .filter(|_| self.site.out_dir.is_none())?;
        let relative = paths::relative(&self.site.package, folder);
        let watching =
            |path| format!("fn main() {{ println!(\"cargo::rerun-if-changed={path}\"); }}");
        let (folder, script) = match relative.split_once('/') {
            // Without a path, Cargo watches the package. With `.`, it would watch its own output too.
            None if relative.is_empty() => (".".to_owned(), "fn main() {}".to_owned()),
            // One line serves all the folders below `assets`.
            Some((top, _)) if top != ".." => (self.site.show(folder), watching(top)),
            _ => (self.site.show(folder), watching(&relative)),
        };
        let message = format!("a file that is added to `{folder}` will not rebuild this crate");
        let help = format!("add a `build.rs` with `{script}`");
        let warning = Diagnostic::unplaced(message)
            .help(help)
            .lint(Lint::UnwatchedFolder);
        (!self.diagnostics.allows(Lint::UnwatchedFolder)).then_some(warning)
    }
}
