//! Where a macro is called, and the paths that depend on that.

use std::path::{Path, PathBuf};

use super::disk;
use crate::Diagnostic;

const OUT_DIR: &str = "$OUT_DIR/";

/// The folders that a call's paths are relative to. All are absolute.
#[derive(Clone, Debug)]
pub struct Site {
    /// The root of the package being compiled.
    pub package: PathBuf,
    /// Where its build script writes, if it has one.
    pub out_dir: Option<PathBuf>,
    /// The file that holds the call, if the compiler tells.
    pub caller: Option<PathBuf>,
    /// The compiler's working folder, which messages show paths from.
    pub working_dir: PathBuf,
}

/// A file's path from a folder that Cargo tells the compiler, so that it holds on every machine.
#[derive(Debug, PartialEq, Eq)]
pub struct Anchored {
    /// The environment variable that names the folder.
    pub variable: &'static str,
    /// The rest of the path.
    pub relative: String,
}

impl Site {
    /// A site for a program that is no macro: everything is relative to `package`.
    pub fn new(package: impl Into<PathBuf>) -> Self {
        let package = package.into();
        Self {
            working_dir: package.clone(),
            package,
            out_dir: None,
            caller: None,
        }
    }

    /// Resolves a macro's path argument to the folder that it is relative to, and the file.
    pub(super) fn argument(&self, written: &str) -> Result<(PathBuf, PathBuf), Diagnostic> {
        let (base, rest) = if let Some(rest) = written.strip_prefix(OUT_DIR) {
            let error = || {
                Diagnostic::unplaced("`$OUT_DIR` is not set")
                    .help("only a package with a `build.rs` has one")
            };
            (self.out_dir.as_deref().ok_or_else(error)?, rest)
        } else if let Some(rest) = written.strip_prefix("./") {
            let error = || {
                Diagnostic::unplaced("the calling file is unknown")
                    .help("write the path from the package's root")
            };
            (
                disk::folder_of(self.caller.as_deref().ok_or_else(error)?),
                rest,
            )
        } else {
            (self.package.as_path(), written)
        };
        if let Some(error) = disk::backslash(rest).filter(|_| !Path::new(rest).is_absolute()) {
            return Err(error);
        }
        Ok((disk::normalize(base), disk::normalize(&base.join(rest))))
    }

    /// A path as messages show it.
    pub(crate) fn show(&self, path: &Path) -> String {
        match path.strip_prefix(&self.working_dir) {
            Ok(inside) => disk::with_slashes(inside),
            Err(_) => path.display().to_string(),
        }
    }

    /// A path as the running program sees it, when no package holds the file.
    pub(super) fn runtime_path(&self, path: &Path) -> String {
        match self.in_out_dir(path) {
            Some(inside) => format!("{OUT_DIR}{inside}"),
            None => disk::relative(&self.package, path),
        }
    }

    /// A path for `include_bytes!`.
    pub fn anchor(&self, path: &Path) -> Anchored {
        if let Some(relative) = self.in_out_dir(path) {
            return Anchored {
                variable: "OUT_DIR",
                relative,
            };
        }
        let relative = if path.starts_with(&self.package) {
            disk::relative(&self.package, path)
        } else {
            // The system follows a `..` from where a folder really is.
            disk::relative(&disk::real(&self.package), &disk::real(path))
        };
        Anchored {
            variable: "CARGO_MANIFEST_DIR",
            relative,
        }
    }

    fn in_out_dir(&self, path: &Path) -> Option<String> {
        path.strip_prefix(self.out_dir.as_ref()?)
            .ok()
            .map(disk::with_slashes)
    }
}
