//! The paths that assets hold.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{Loader, disk};
use crate::{Diagnostic, FileId, Lint, suggest};

pub(super) const PACKAGE_PREFIX: &str = "/pkg/";
/// What Ant calls the prefab inside a model.
pub(crate) const MODEL_PREFAB: &str = "mesh.prefab";

/// A path as the running program sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssetPath {
    /// `/pkg/NAME/...`, or for a file in no package, its path from the root of the Cargo package.
    pub path: String,
    /// What follows the `#`.
    pub label: Option<String>,
}

impl fmt::Display for AssetPath {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.path)?;
        self.label
            .iter()
            .try_for_each(|label| write!(out, "#{label}"))
    }
}

/// A resolved path. It has a value even if it is faulty, since the fault may be waived.
pub(crate) struct Reference {
    pub asset: AssetPath,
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
        let whole = || self.resolve_unlabelled(written, from);
        let Some((path, label)) = written.rsplit_once('#') else {
            return whole();
        };
        // A `#` may also be part of a file's name.
        if let reference @ Reference {
            target: Ok(Target::File(_)),
            ..
        } = whole()
        {
            return reference;
        }
        let mut reference = self.resolve_unlabelled(path, from);
        reference.asset.label = Some(label.to_owned());
        reference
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

    /// Whether `written` is a single word that names nothing beside `from`, as most text is.
    pub(crate) fn is_plainly_no_file(&self, written: &str, from: FileId) -> bool {
        let extension = written
            .rsplit_once('.')
            .map_or("", |(_, extension)| extension);
        let looks_like_path = written.contains(['/', '\\', '#'])
            || extension.starts_with(|first: char| first.is_ascii_alphabetic());
        !looks_like_path
            && !disk::folder_of(&self.sources[from].path)
                .join(written)
                .is_file()
    }

    fn resolve_unlabelled(&self, written: &str, from: FileId) -> Reference {
        let as_written = |target| Reference {
            asset: AssetPath {
                path: written.to_owned(),
                label: None,
            },
            target,
        };
        if let Some(error) = disk::backslash(written) {
            return as_written(Err(error));
        }
        let (outer, inner) = self.split_model(written, Some(from));
        let (base, file, path) = if let Some(rest) = outer.strip_prefix(PACKAGE_PREFIX) {
            if self.config.packages.is_empty() {
                return as_written(Ok(Target::Unchecked));
            }
            match self.in_package(rest) {
                Ok((base, file)) => {
                    let path = package_path(package_name(rest), &base, &file);
                    (base, file, path)
                }
                Err(error) => return as_written(Err(error)),
            }
        } else if outer.starts_with('/') || matches!(outer.as_bytes(), [_, b':', b'/', ..]) {
            let error = Diagnostic::unplaced("this absolute path is in no package")
                .lint(Lint::UnknownPackage);
            return as_written(Err(
                error.help("write `/pkg/NAME/...`, or a path relative to this file")
            ));
        } else {
            let base = disk::folder_of(&self.sources[from].path);
            let file = disk::normalize(&base.join(outer));
            let path = self.runtime_path(&file);
            (base.to_owned(), file, path)
        };

        let target = self.check(&base, &file).map(|()| {
            if inner.is_empty() {
                Target::File(file)
            } else {
                Target::InModel
            }
        });
        Reference {
            asset: AssetPath {
                path: path + inner,
                label: None,
            },
            target,
        }
    }

    /// Splits a path after a model's file name. Ant treats a model as a folder of generated files.
    ///
    /// Without `from`, the path is a macro's argument.
    fn split_model<'a>(&self, written: &'a str, from: Option<FileId>) -> (&'a str, &'a str) {
        let is_folder = |path: &str| match (path.strip_prefix(PACKAGE_PREFIX), from) {
            (Some(inside), _) => self.in_package(inside).is_ok_and(|(_, path)| path.is_dir()),
            (None, Some(from)) => disk::folder_of(&self.sources[from].path)
                .join(path)
                .is_dir(),
            (None, None) => self
                .site
                .argument(path)
                .is_ok_and(|(_, path)| path.is_dir()),
        };
        let mut prefixes = written
            .match_indices(['/', '|'])
            .map(|(at, _)| &written[..at]);
        let model = prefixes.find(|path| disk::is_model(Path::new(path)) && !is_folder(path));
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

    /// Resolves `NAME/...` to the package's folder and the file.
    pub(super) fn in_package(&self, written: &str) -> Result<(PathBuf, PathBuf), Diagnostic> {
        let (name, packages) = (package_name(written), &self.config.packages);
        if packages.is_empty() {
            return Err(no_packages());
        }
        let Some(folder) = packages.get(name) else {
            let error = Diagnostic::unplaced(format!("`[packages]` has no package `{name}`"))
                .lint(Lint::UnknownPackage);
            return Err(error.help(suggest(name, packages.keys().map(|name| &**name))));
        };
        let file = disk::normalize(&folder.join(written[name.len()..].trim_start_matches('/')));
        if !file.starts_with(folder) {
            let error = Diagnostic::unplaced(format!("this path leaves the package `{name}`"));
            return Err(error.help("name the file through its own package"));
        }
        Ok((folder.clone(), file))
    }

    pub(crate) fn runtime_path(&self, file: &Path) -> String {
        let holding = self
            .config
            .packages
            .iter()
            .filter(|(_, folder)| file.starts_with(folder));
        match holding.min_by_key(|(_, folder)| std::cmp::Reverse(folder.as_os_str().len())) {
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

    pub(crate) fn check(&self, base: &Path, file: &Path) -> Result<(), Diagnostic> {
        // First by name alone, so that no message tells what exists elsewhere.
        if !self.roots().any(|root| file.starts_with(root)) {
            return Err(outside("this path leads"));
        }
        let existing = file
            .ancestors()
            .find(|ancestor| ancestor.exists() || self.roots().any(|root| root == ancestor));
        if let Some(existing) = existing {
            self.check_real_place(existing)?;
        }
        disk::find(base, file, disk::Kind::File, &self.site)
    }

    pub(crate) fn check_real_place(&self, path: &Path) -> Result<(), Diagnostic> {
        let real = disk::real(path);
        if self
            .roots()
            .any(|root| real.starts_with(root) || real.starts_with(disk::real(root)))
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
    format!("{PACKAGE_PREFIX}{name}/{}", disk::relative(folder, file))
}
