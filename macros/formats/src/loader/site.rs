//! Where a macro is called, and the paths that depend on that.

use std::path::{Path, PathBuf};

use prebake_syntax::Diagnostic;

use crate::files::Files;
use crate::paths;

pub(super) const OUT_DIR: &str = "$OUT_DIR/";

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

/// A written path, joined to the folder that it is relative to.
pub(super) struct Joined {
    /// That folder. Letter case is checked only below it, as the author has not written the rest.
    pub base: PathBuf,
    /// Where the path leads.
    pub path: PathBuf,
}

impl Joined {
    pub fn new(base: &Path, written: &str) -> Self {
        Self {
            base: base.to_owned(),
            path: paths::normalize(&base.join(written)),
        }
    }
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

    pub(super) fn with_plain_drives(self) -> Self {
        let plain = |path: PathBuf| paths::with_plain_drive(&path);
        Self {
            package: plain(self.package),
            out_dir: self.out_dir.map(plain),
            caller: self.caller.map(plain),
            working_dir: plain(self.working_dir),
        }
    }

    /// Joins a macro's path argument to the folder that it is relative to.
    pub(super) fn argument(&self, written: &str) -> Result<Joined, Diagnostic> {
        let (base, rest) = if let Some(rest) = written.strip_prefix(OUT_DIR) {
            (self.out_dir()?, rest)
        } else if let Some(rest) = written.strip_prefix("./") {
            (paths::folder_of(self.caller()?), rest)
        } else {
            (self.package.as_path(), written)
        };
        // A build script on Windows may well write an absolute path with backslashes.
        if !Path::new(rest).is_absolute() {
            paths::refuse_backslash(rest)?;
        }
        Ok(Joined::new(&paths::normalize(base), rest))
    }

    fn out_dir(&self) -> Result<&Path, Diagnostic> {
        let error = || {
            Diagnostic::unplaced("`$OUT_DIR` is not set")
                .help("only a package with a `build.rs` has one")
        };
        self.out_dir.as_deref().ok_or_else(error)
    }

    fn caller(&self) -> Result<&Path, Diagnostic> {
        let error = || {
            Diagnostic::unplaced("the calling file is unknown")
                .help("write the path from the package's root")
        };
        self.caller.as_deref().ok_or_else(error)
    }

    /// A path as messages show it.
    pub fn show(&self, path: &Path) -> String {
        match path.strip_prefix(&self.working_dir) {
            Ok(inside) => paths::with_slashes(inside),
            Err(_) => path.display().to_string(),
        }
    }

    /// A path as the running program sees it, when no package holds the file.
    pub(crate) fn runtime_path(&self, path: &Path) -> String {
        match self.in_out_dir(path) {
            Some(inside) => format!("{OUT_DIR}{inside}"),
            None => paths::relative(&self.package, path),
        }
    }

    /// A path for `include_bytes!`.
    pub(super) fn anchor(&self, path: &Path, files: &dyn Files) -> Anchored {
        if let Some(relative) = self.in_out_dir(path) {
            return Anchored {
                variable: "OUT_DIR",
                relative,
            };
        }
        let relative = if path.starts_with(&self.package) {
            paths::relative(&self.package, path)
        } else {
            // The system follows a `..` from where a folder really is.
            paths::relative(&files.real_path(&self.package), &files.real_path(path))
        };
        Anchored {
            variable: "CARGO_MANIFEST_DIR",
            relative,
        }
    }

    fn in_out_dir(&self, path: &Path) -> Option<String> {
        path.strip_prefix(self.out_dir.as_ref()?)
            .ok()
            .map(paths::with_slashes)
    }
}
