//! Git LFS leaves a few lines of text in place of a file that it has not fetched.

use std::io::Read;
use std::path::Path;

use prebake_syntax::{Diagnostic, Lint, Span};

use super::Loader;
use crate::files::Metadata;

/// How that text starts.
pub(super) const POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

/// A pointer is shorter than this, so a longer file need not be opened.
const MAX_LEN: u64 = 1024;

impl Loader {
    /// The warning for a file that is only a pointer. It has no place yet.
    pub(crate) fn lfs_warning(&self, file: &Path) -> Option<Diagnostic> {
        let Ok(Metadata::File { len: ..MAX_LEN }) = self.files.metadata(file) else {
            return None;
        };
        let mut start = [0; POINTER.len()];
        self.files.open(file).ok()?.read_exact(&mut start).ok()?;
        (start == POINTER).then(|| warning(&self.site.show(file)))
    }

    /// Reports that warning, at the place that names the file if one does.
    pub(crate) fn warn_of_pointer(&mut self, file: &Path, span: Option<Span>) {
        if !self.is_in_archive(file)
            && let Some(mut warning) = self.lfs_warning(file)
        {
            warning.span = span;
            self.diagnostics.push(warning);
        }
    }
}

pub(super) fn warning(name: &str) -> Diagnostic {
    Diagnostic::unplaced(format!("`{name}` is only a Git LFS pointer"))
        .help("run `git lfs pull`")
        .lint(Lint::LfsPointer)
}
