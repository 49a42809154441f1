//! The paths that assets hold: what they lead to, and how the running program sees them.
//!
//! A path starts at the file that it is written in, at the `top` of that file's package, or with
//! `/pkg/NAME/`. Two things may follow the file's name: `#label`, and after a model's the path of
//! something inside it. With `game = "assets"` under `[packages]`, these lead from
//! `assets/hut.prefab` to:
//!
//! | written | file | at run time |
//! |---|---|---|
//! | `./door.glb#Scene0` | `assets/door.glb` | `/pkg/game/door.glb`, with the label `Scene0` |
//! | `door.glb/meshes/knob` | `assets/door.glb` | `/pkg/game/door.glb/meshes/knob` |
//! | `/art/sky.png` | `assets/art/sky.png` | `/pkg/game/art/sky.png` |
//! | `../icon.png` | `icon.png` | `icon.png` |
//!
//! No path may leave the *roots*: the Cargo package, the folders that the call names, and the
//! declared packages.

use std::path::{Path, PathBuf};

use prebake_check::suggest::suggest;
use prebake_syntax::value::AssetPath;
use prebake_syntax::{Diagnostic, FileId, Lint};

use super::Loader;
use super::lookup::PathKind;
use super::site::Joined;
use crate::paths;

pub(super) const PACKAGE_PREFIX: &str = "/pkg/";
/// What Ant calls the prefab inside a model.
pub(crate) const MODEL_PREFAB: &str = "mesh.prefab";

/// A resolved path. It has a value even if it is faulty, since the fault may be waived.
pub(crate) struct Reference {
    pub asset: AssetPath,
    /// The error has no place yet.
    pub target: Result<Target, Diagnostic>,
}

/// What a path leads to.
pub(crate) enum Target {
    File(PathBuf),
    /// Something inside a model, as in `door.glb|meshes/knob`. Only the model is known to exist.
    InModel,
    /// A `/pkg/` path in a project that declares no packages.
    Unchecked,
}

impl Loader {
    /// Resolves a path that is written in the file `from`.
    pub(crate) fn resolve(&self, written: &str, from: FileId) -> Reference {
        // A `#` may also be part of a file's name, so the whole is tried first.
        let whole = self.resolve_unlabelled(written, from);
        match written.rsplit_once('#') {
            Some((path, label)) if !matches!(whole.target, Ok(Target::File(_))) => {
                let mut reference = self.resolve_unlabelled(path, from);
                reference.asset.label = Some(label.to_owned());
                reference
            }
            _ => whole,
        }
    }

    /// Resolves a path to a file that must be read, which no lint can waive.
    pub(crate) fn resolve_file(&self, written: &str, from: FileId) -> Result<PathBuf, Diagnostic> {
        match self
            .resolve_unlabelled(written, from)
            .target
            .map_err(Diagnostic::unwaivable)?
        {
            Target::File(file) => Ok(file),
            Target::InModel => Err(Diagnostic::unplaced(
                "prebake cannot read a file inside a model",
            )),
            Target::Unchecked => Err(no_packages()),
        }
    }

    /// Whether `written` is a single word that names no file from `from`, as most text is.
    pub(crate) fn is_plainly_no_file(&self, written: &str, from: FileId) -> bool {
        let extension = written
            .rsplit_once('.')
            .map_or("", |(_, extension)| extension);
        let looks_like_path = written.contains(['/', '\\', '#'])
            || extension.starts_with(|first: char| first.is_ascii_alphabetic());
        if looks_like_path {
            return false;
        }
        let lacks_it = |folder: &Path| !self.files.is_file(&folder.join(written));
        if self.starts_at_top(written) {
            self.top_of(from).is_some_and(|top| lacks_it(&top))
        } else {
            lacks_it(self.folder_of(from))
        }
    }

    fn resolve_unlabelled(&self, written: &str, from: FileId) -> Reference {
        let as_written = |target| Reference {
            asset: AssetPath {
                path: written.to_owned(),
                label: None,
            },
            target,
        };
        if let Err(error) = paths::refuse_backslash(written) {
            return as_written(Err(error));
        }
        let (outer, inner) = self.split_model(written, Some(from));
        if outer.starts_with(PACKAGE_PREFIX) && self.config.packages.is_empty() {
            return as_written(Ok(Target::Unchecked));
        }
        let in_named_package = outer.strip_prefix(PACKAGE_PREFIX);
        let is_absolute = outer.starts_with('/') && in_named_package.is_none();
        let Joined { base, path: file } = match self.join(outer, from) {
            Ok(joined) => joined,
            Err(error) if is_absolute => return as_written(Err(self.with_absolute_lint(error))),
            Err(error) => return as_written(Err(error)),
        };

        // Packages may lie inside one another, so a path keeps the one that it names.
        let path = match in_named_package {
            Some(rest) => package_path(package_name(rest), &base, &file),
            None => self.runtime_path(&file),
        };
        let checked = self.check(&base, &file).map_err(|fault| {
            if fault.lint == Some(Lint::MissingFile) && in_named_package.is_none() {
                self.with_other_start(fault, outer, from)
            } else {
                fault
            }
        });
        // Such a path may be no asset's, so it stays as it is unless a missing file is expected.
        if is_absolute && let Err(fault) = &checked {
            let fault = self.with_absolute_lint(fault.clone());
            let is_expected = fault.lint == Some(Lint::MissingFile)
                && !self.diagnostics.denies(Lint::MissingFile);
            if !is_expected {
                return as_written(Err(fault));
            }
        }
        let target = if inner.is_empty() {
            Target::File(file)
        } else {
            Target::InModel
        };
        Reference {
            asset: AssetPath {
                path: path + inner,
                label: None,
            },
            target: checked.map(|()| target),
        }
    }

    /// Joins a path that is written in `from` to the folder that it is relative to.
    pub(super) fn join(&self, written: &str, from: FileId) -> Result<Joined, Diagnostic> {
        if let Some(rest) = written.strip_prefix(PACKAGE_PREFIX) {
            return self.in_package(rest);
        }
        let has_drive_letter = matches!(written.as_bytes(), [_, b':', b'/', ..]);
        if has_drive_letter {
            let error = Diagnostic::unplaced("this absolute path is in no package")
                .lint(Lint::UnknownPackage);
            return Err(error.help("write `/pkg/NAME/...`, or a path from this file with `./`"));
        }
        if self.starts_at_top(written) {
            return self.join_to_top(written, from);
        }
        Ok(Joined::new(self.folder_of(from), written))
    }

    pub(super) fn folder_of(&self, file: FileId) -> &Path {
        paths::folder_of(&self.sources[file].path)
    }

    /// Splits a path after a model's file name. Ant treats a model as a folder of generated files.
    ///
    /// Without `from`, the path is a macro's argument.
    pub(super) fn split_model<'a>(
        &self,
        written: &'a str,
        from: Option<FileId>,
    ) -> (&'a str, &'a str) {
        let is_folder = |prefix: &str| {
            let joined = match (prefix.strip_prefix(PACKAGE_PREFIX), from) {
                (Some(inside), _) => self.in_package(inside),
                (None, Some(from)) => self.join(prefix, from),
                (None, None) => self.site.argument(prefix),
            };
            joined.is_ok_and(|joined| self.files.is_folder(&joined.path))
        };
        let mut prefixes = written
            .match_indices(['/', '|'])
            .map(|(at, _)| &written[..at]);
        let model =
            prefixes.find(|prefix| paths::is_model(Path::new(prefix)) && !is_folder(prefix));
        written.split_at(model.unwrap_or(written).len())
    }

    /// The file of a prefab's path: for `door.glb/mesh.prefab` that is the model.
    pub(crate) fn prefab_file<'a>(
        &self,
        written: &'a str,
        from: Option<FileId>,
    ) -> Result<&'a str, Diagnostic> {
        let (file, inner) = self.split_model(written, from);
        match inner.get(1..) {
            None | Some(MODEL_PREFAB) => Ok(file),
            Some(other) => Err(
                Diagnostic::unplaced(format!("a model has no prefab `{other}`")).help(format!(
                    "write `{MODEL_PREFAB}`; for a variant of it, nest it with `override`"
                )),
            ),
        }
    }

    /// Joins `NAME/...` to that package's folder.
    pub(super) fn in_package(&self, written: &str) -> Result<Joined, Diagnostic> {
        let name = package_name(written);
        let packages = &self.config.packages;
        if packages.is_empty() {
            return Err(no_packages());
        }
        let Some(folder) = packages.get(name) else {
            let error = Diagnostic::unplaced(format!("`[packages]` has no package `{name}`"));
            let help = suggest(name, packages.keys().map(|name| &**name));
            return Err(error.help(help).lint(Lint::UnknownPackage));
        };
        let joined = Joined::new(folder, written[name.len()..].trim_start_matches('/'));
        if !joined.path.starts_with(folder) {
            let error = Diagnostic::unplaced(format!("this path leaves the package `{name}`"));
            return Err(error.help("name the file through its own package"));
        }
        Ok(joined)
    }

    /// A file's path as the running program sees it: through the innermost package that holds it.
    pub(crate) fn runtime_path(&self, file: &Path) -> String {
        match self.config.package_of(file) {
            Some((name, folder)) => package_path(name, folder, file),
            None => self.site.runtime_path(file),
        }
    }

    /// The folders that an asset may reach.
    fn roots(&self) -> impl Iterator<Item = &PathBuf> {
        self.call_folders
            .iter()
            .chain([&self.site.package])
            .chain(self.config.packages.values())
    }

    /// Whether a path is in one of those, by its name alone.
    pub(super) fn is_in_roots(&self, path: &Path) -> bool {
        self.roots().any(|root| path.starts_with(root))
    }

    /// Checks that an asset may reach `file`, and that it is there, spelt so from `base` on.
    pub(crate) fn check(&self, base: &Path, file: &Path) -> Result<(), Diagnostic> {
        // First by name alone, so that no message tells what exists elsewhere.
        if !self.is_in_roots(file) {
            return Err(outside("this path leads"));
        }
        let is_known = |ancestor: &&Path| {
            self.files.exists(ancestor) || self.roots().any(|root| root == ancestor)
        };
        if let Some(existing) = file.ancestors().find(is_known) {
            self.check_real_place(existing)?;
        }
        self.look_up(base, file, PathKind::File)?;
        self.note_named(file);
        Ok(())
    }

    /// Checks that no symbolic link takes `path` out of the roots. A root may itself be a link.
    pub(crate) fn check_real_place(&self, path: &Path) -> Result<(), Diagnostic> {
        let real = self.files.real_path(path);
        if self
            .roots()
            .any(|root| real.starts_with(root) || real.starts_with(self.files.real_path(root)))
        {
            return Ok(());
        }
        Err(outside("a symbolic link on this path leads"))
    }
}

fn outside(what: &str) -> Diagnostic {
    Diagnostic::unplaced(format!("{what} outside the folders that assets may use"))
        .help("move the file into the package, or add its folder to `[packages]` in prebake.toml")
}

fn no_packages() -> Diagnostic {
    Diagnostic::unplaced("a `/pkg/` file cannot be read, as no packages are declared")
        .help("add the package's folder to `[packages]` in prebake.toml")
}

fn package_name(after_prefix: &str) -> &str {
    after_prefix
        .split_once('/')
        .map_or(after_prefix, |(name, _)| name)
}

fn package_path(name: &str, folder: &Path, file: &Path) -> String {
    format!("{PACKAGE_PREFIX}{name}/{}", paths::relative(folder, file))
}
