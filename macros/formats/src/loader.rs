//! One macro call's access to files: its configuration, its sources and their mistakes.
//!
//! | job | module |
//! |---|---|
//! | where the call is, and what its arguments mean | `site` |
//! | what a path inside an asset means, and how far it may reach | `reference` |
//! | whether a file is there, in the right letter case | `lookup` |
//! | what is in a folder | `listing` |
//! | a file's bytes as a source | `text`, `model` |

pub(crate) mod listing;
mod lookup;
#[cfg(feature = "gltf")]
mod model;
pub(crate) mod reference;
mod site;
mod text;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use lookup::PathKind;
use prebake_syntax::value::Embed;
use prebake_syntax::{Diagnostic, Diagnostics, FileId, Lints, Source, Sources, Span, Value};
pub use site::{Anchored, Site};
pub use text::read as read_text;

use crate::config::{self, Config};
use crate::files::Files;
use crate::paths;

/// Reads the files of one macro call, and keeps them inside the folders that the call may reach.
///
/// Every reader takes one, and reports to its `diagnostics`.
#[derive(Debug)]
pub struct Loader {
    /// Where the call is.
    pub site: Site,
    /// Every text file that was read.
    pub sources: Sources,
    /// Every mistake that was found.
    pub diagnostics: Diagnostics,
    pub(crate) files: Arc<dyn Files>,
    pub(crate) config: Arc<Config>,
    /// The folders that the call names, or names a file in.
    call_folders: Vec<PathBuf>,
    /// Each file is embedded once, however often it is named.
    embedded: BTreeMap<PathBuf, Arc<Embed>>,
}

impl Loader {
    /// A loader that has read nothing.
    pub fn new(files: Arc<dyn Files>, site: Site) -> Self {
        Self {
            site,
            sources: Sources::default(),
            diagnostics: Diagnostics::default(),
            files,
            config: Arc::default(),
            call_folders: Vec::new(),
            embedded: BTreeMap::new(),
        }
    }

    /// Reads the asset that a call names, and its configuration: the one named, or else the nearest.
    ///
    /// Gives `None` if either is unusable. The diagnostics then say why.
    pub fn open(&mut self, asset: &str, config: Option<&str>) -> Option<FileId> {
        let path = self.open_all(&[asset], PathKind::File, config)?.pop()?;
        let file = self.read(&path);
        self.diagnostics.take(file)
    }

    /// A file's path for `include_bytes!`.
    pub fn anchor(&self, file: &Path) -> Anchored {
        self.site.anchor(file, &*self.files)
    }

    /// Finds the files or folders that a call names, and reads their configuration. Of several
    /// that are near, the last path's is taken.
    pub(crate) fn open_all(
        &mut self,
        written: &[&str],
        kind: PathKind,
        config: Option<&str>,
    ) -> Option<Vec<PathBuf>> {
        let paths = self
            .try_open_all(written, kind, config)
            .map_err(Diagnostic::unwaivable);
        self.diagnostics.take(paths)?
    }

    /// Gives `Ok(None)` if the configuration has errors, which are reported already.
    fn try_open_all(
        &mut self,
        written: &[&str],
        kind: PathKind,
        config: Option<&str>,
    ) -> Result<Option<Vec<PathBuf>>, Diagnostic> {
        let named = config
            .map(|written| self.find_named_config(written))
            .transpose()?;
        let of_call = named
            .clone()
            .or_else(|| self.nearest_config(&self.site.package));

        // The asset's own configuration is found from its folder, but a `/pkg/` path leads to no
        // folder without one. So that of the call goes first.
        let needs_packages = written
            .iter()
            .any(|path| path.starts_with(reference::PACKAGE_PREFIX));
        let early = of_call.as_deref().filter(|_| needs_packages);
        if !self.configure(early)? {
            return Ok(None);
        }

        let found = written
            .iter()
            .map(|written| self.find_argument(written, kind));
        let found = found.collect::<Result<Vec<_>, _>>()?;
        let of_asset = named.or_else(|| {
            self.call_folders
                .iter()
                .rev()
                .find_map(|folder| self.nearest_config(folder))
        });
        let config = of_asset.as_deref().or(of_call.as_deref());
        if config != early && !self.configure(config)? {
            return Ok(None);
        }
        for path in &found {
            self.check_real_place(path)?;
        }
        Ok(Some(found))
    }

    fn find_named_config(&self, written: &str) -> Result<PathBuf, Diagnostic> {
        let target = self.site.argument(written)?;
        self.look_up(&target.base, &target.path, PathKind::File)?;
        Ok(target.path)
    }

    fn nearest_config(&self, folder: &Path) -> Option<PathBuf> {
        let mut candidates = folder
            .ancestors()
            .map(|folder| folder.join(config::FILE_NAME));
        candidates.find(|path| self.files.is_file(path))
    }

    /// Finds what one path of the call names, and lets assets reach its folder.
    fn find_argument(&mut self, written: &str, kind: PathKind) -> Result<PathBuf, Diagnostic> {
        let written = self.prefab_file(written, None)?;
        let target = match written.strip_prefix(reference::PACKAGE_PREFIX) {
            Some(in_package) => self.in_package(in_package)?,
            None => self.site.argument(written)?,
        };
        self.look_up(&target.base, &target.path, kind)?;
        self.reach(match kind {
            PathKind::File => paths::folder_of(&target.path),
            PathKind::Folder => &target.path,
        });
        Ok(target.path)
    }

    /// Lets assets reach a folder that the call names.
    pub(crate) fn reach(&mut self, folder: &Path) {
        self.call_folders.push(folder.to_owned());
    }

    /// Loads a configuration, and says whether it is free of errors. A broken one would make
    /// correct assets look wrong.
    fn configure(&mut self, path: Option<&Path>) -> Result<bool, Diagnostic> {
        if let Some(path) = path {
            let file = self.read(path)?;
            self.diagnostics.lints = Lints::default();
            self.config = Arc::new(Config::parse(
                &*self.files,
                &self.sources,
                file,
                &mut self.diagnostics,
            ));
        }
        Ok(!self.diagnostics.has_errors())
    }

    /// Adds a text file or a model to the sources.
    pub(crate) fn read(&mut self, path: &Path) -> Result<FileId, Diagnostic> {
        let file = self.sources.add(self.source(path)?);
        match self.sources[file].conflict_marker() {
            Some(marker) => Err(Diagnostic::new(
                Span::new(file, marker),
                "this file has an unresolved merge conflict",
            )
            .help("keep one side, and remove the marker lines")),
            None => Ok(file),
        }
    }

    fn source(&self, path: &Path) -> Result<Source, Diagnostic> {
        let name = self.site.show(path);
        if !paths::is_model(path) {
            return text::read(&*self.files, path, name);
        }
        cfg_select! {
            feature = "gltf" => model::read(&*self.files, path, name),
            _ => {
                let error = Diagnostic::unplaced(format!("`{name}` is a glTF model"));
                Err(error.help("turn on prebake's `gltf` feature to read it"))
            }
        }
    }

    /// Parses a source as an asset in its own format.
    pub(crate) fn parse(&mut self, file: FileId) -> Value {
        self.sources.parse(file, &mut self.diagnostics)
    }

    /// Reads a file whose content is to be baked in.
    pub(crate) fn embed(&mut self, file: PathBuf) -> Result<Arc<Embed>, Diagnostic> {
        if let Some(embed) = self.embedded.get(&file) {
            return Ok(embed.clone());
        }
        let bytes = self
            .files
            .read(&file)
            .map_err(|error| text::unreadable(&self.site.show(&file), &error))?;
        let embed = Arc::new(Embed {
            file: file.clone(),
            bytes,
        });
        self.embedded.insert(file, embed.clone());
        Ok(embed)
    }
}
