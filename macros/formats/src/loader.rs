//! One macro call's access to files: its configuration, its sources and their mistakes.
//!
//! | job | module |
//! |---|---|
//! | where the call is, and what its arguments mean | `site` |
//! | what a path inside an asset means, and how far it may reach | `reference`, `top` |
//! | whether a file is there, in the right letter case | `lookup` |
//! | what is in a folder | `listing`, `exclude` |
//! | what a path loads as, and which parts a model has | `catalog` |
//! | a file's bytes as a source | `text`, `model` |
//! | an archive as a folder | `archives` |
//! | whether Git LFS has fetched a file | `lfs` |
//! | which changes must rebuild the crate | `watch` |
//! | what an editor asks | `editor` |

mod archives;
pub(crate) mod catalog;
#[cfg(feature = "editor")]
mod editor;
pub(crate) mod exclude;
mod lfs;
pub(crate) mod listing;
mod lookup;
mod model;
pub(crate) mod reference;
mod site;
mod text;
mod top;
mod watch;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use catalog::Catalog;
#[cfg(feature = "editor")]
pub use editor::Child;
pub use exclude::Exclude;
pub(crate) use lookup::PathKind;
use prebake_syntax::value::Embed;
use prebake_syntax::{
    Diagnostic, Diagnostics, FileId, Format, Lints, Source, Sources, Span, SpannedStr, Value,
};
pub use site::{Anchored, Site};
pub use text::read as read_text;

use crate::config::{Config, Search};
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
    /// The files or the folders that the call's paths lead to.
    pub targets: Vec<PathBuf>,
    /// The features to do without although they are compiled in, because the game does.
    pub missing_features: Vec<&'static str>,
    pub(crate) files: Arc<dyn Files>,
    pub(crate) config: Arc<Config>,
    /// The folders that the call names, or names a file in.
    call_folders: Vec<PathBuf>,
    /// The warning about a configuration that is not the package's own, until it has a level.
    config_warning: Option<Diagnostic>,
    /// The sources that were read as glTF models.
    models: HashSet<FileId>,
    /// The parts of each model, by its path at run time. It is `None` if that cannot be read.
    pub(crate) catalogs: HashMap<String, Option<Catalog>>,
    /// The source that stands for a folder, in a call that reads one as a value.
    folder: Option<FileId>,
    /// Each file is embedded once, however often it is named.
    embedded: HashMap<PathBuf, Arc<Embed>>,
    /// The files that an asset names. Resolving a path is otherwise no change to the loader.
    named: RefCell<BTreeSet<PathBuf>>,
    /// The first folder that the call lists.
    listed: Option<PathBuf>,
    /// The archives that `files` shows as folders.
    archives: Vec<PathBuf>,
}

impl Loader {
    /// A loader that has read nothing.
    pub fn new(files: Arc<dyn Files>, site: Site) -> Self {
        Self {
            site: site.with_plain_drives(),
            sources: Sources::default(),
            diagnostics: Diagnostics::default(),
            targets: Vec::new(),
            missing_features: Vec::new(),
            files,
            config: Arc::default(),
            call_folders: Vec::new(),
            config_warning: None,
            models: HashSet::new(),
            catalogs: HashMap::new(),
            folder: None,
            embedded: HashMap::new(),
            named: RefCell::default(),
            listed: None,
            archives: Vec::new(),
        }
    }

    /// Reads the asset that a call names, and its configuration: the one named, or else the nearest.
    ///
    /// Gives `None` if either is unusable. The diagnostics then say why.
    pub fn open(&mut self, asset: &str, config: Option<&str>) -> Option<FileId> {
        self.open_as(asset, config, None)
    }

    /// As [`Loader::open`]. With a `format`, the asset is in that whatever its extension.
    pub fn open_as(
        &mut self,
        asset: &str,
        config: Option<&str>,
        format: Option<&'static Format>,
    ) -> Option<FileId> {
        let path = self.open_all(&[asset], PathKind::File, config)?.pop()?;
        let file = self.read_as(&path, format);
        self.diagnostics.take(file)
    }

    /// A file's path for `include_bytes!`.
    pub fn anchor(&self, file: &Path) -> Anchored {
        self.site.anchor(file, &*self.files)
    }

    /// Whether a source only stands for a folder, so that no file has its bytes.
    pub fn is_folder(&self, source: &Source) -> bool {
        self.folder
            .is_some_and(|folder| self.sources[folder].path == source.path)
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
        if let Some(warning) = self.config_warning.take() {
            self.diagnostics.push(warning);
        }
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
        let package = [self.site.package.clone()];

        // The asset's own configuration is found from its folder, but a `/pkg/` path leads to no
        // folder without one. So that of the call goes first.
        let needs_packages = written
            .iter()
            .any(|path| path.starts_with(reference::PACKAGE_PREFIX));
        let early = if needs_packages {
            named.clone().or_else(|| self.nearest_config(&package))
        } else {
            None
        };
        if !self.configure(early.as_deref())? {
            return Ok(None);
        }

        let found = written
            .iter()
            .map(|written| self.find_argument(written, kind));
        let found = found.collect::<Result<Vec<_>, _>>()?;
        let folders = [&package[..], &self.call_folders].concat();
        let config = named.or_else(|| self.nearest_config(&folders));
        if config != early && !self.configure(config.as_deref())? {
            return Ok(None);
        }
        for path in &found {
            self.check_real_place(path)?;
        }
        self.targets.clone_from(&found);
        Ok(Some(found))
    }

    fn find_named_config(&self, written: &str) -> Result<PathBuf, Diagnostic> {
        let target = self.site.argument(written)?;
        self.look_up(&target.base, &target.path, PathKind::File)?;
        Ok(target.path)
    }

    /// The configuration of the last of these folders that has one.
    fn nearest_config(&mut self, folders: &[PathBuf]) -> Option<PathBuf> {
        let mut search = Search {
            files: &*self.files,
            package: &self.site.package,
            out_dir: self.site.out_dir.as_deref(),
            warning: &mut self.config_warning,
        };
        folders
            .iter()
            .rev()
            .find_map(|folder| search.nearest(folder))
    }

    /// Finds what one path of the call names, and lets assets reach its folder.
    fn find_argument(&mut self, written: &str, kind: PathKind) -> Result<PathBuf, Diagnostic> {
        let written = self.prefab_file(written, None)?;
        let target = match written.strip_prefix(reference::PACKAGE_PREFIX) {
            Some(in_package) => self.in_package(in_package)?,
            None => self.site.argument(written)?,
        };
        self.look_up(&target.base, &target.path, kind)?;
        if self.files.is_folder(&target.path) {
            self.reach(&target.path);
            self.listed.get_or_insert_with(|| target.path.clone());
        } else {
            self.reach(paths::folder_of(&target.path));
        }
        Ok(target.path)
    }

    /// Finds a file or a folder that the configuration names, in the way of a call's path. A relative
    /// one starts at the configuration's folder.
    pub(crate) fn find_configured(&self, written: &SpannedStr) -> Result<PathBuf, Diagnostic> {
        let text = &*written.text;
        let find = || {
            let target = if let Some(in_package) = text.strip_prefix(reference::PACKAGE_PREFIX) {
                self.in_package(in_package)?
            } else if text.starts_with(site::OUT_DIR) || Path::new(text).is_absolute() {
                self.site.argument(text)?
            } else {
                paths::refuse_backslash(text)?;
                let config = &self.sources[written.span.file].path;
                site::Joined::new(paths::folder_of(config), text)
            };
            self.look_up(&target.base, &target.path, PathKind::Either)?;
            Ok(target.path)
        };
        find().map_err(|error: Diagnostic| error.at(written.span).unwaivable())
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
        self.read_as(path, None)
    }

    /// As [`Loader::read`]. With a `format`, the file is text in that whatever its extension.
    pub(crate) fn read_as(
        &mut self,
        path: &Path,
        format: Option<&'static Format>,
    ) -> Result<FileId, Diagnostic> {
        let name = self.site.show(path);
        let is_model = format.is_none() && paths::is_model(path);
        if is_model && self.lacks("gltf") {
            return Err(needs_gltf(&name));
        }
        let source = if is_model {
            cfg_select! {
                feature = "gltf" => model::read(&*self.files, path, name)?,
                _ => return Err(needs_gltf(&name)),
            }
        } else {
            let format = self.format_of(path, format);
            text::read_as(&*self.files, path, name, format)?
        };
        if source.bytes.starts_with(lfs::POINTER) {
            self.diagnostics.push(lfs::warning(&source.name));
        }
        let file = self.sources.add(source);
        if is_model {
            self.models.insert(file);
        }
        match self.sources[file].conflict_marker() {
            Some(marker) => Err(Diagnostic::new(
                Span::new(file, marker),
                "this file has an unresolved merge conflict",
            )
            .help("keep one side, and remove the marker lines")),
            None => Ok(file),
        }
    }

    /// The format that a file is read in: the one that the call has `given`, or else its own.
    pub(crate) fn format_of(&self, path: &Path, given: Option<&'static Format>) -> &'static Format {
        let format = given.unwrap_or_else(|| Format::of(path));
        format.lacking(&self.missing_features)
    }

    /// Whether a feature is among [`Loader::missing_features`].
    pub(crate) fn lacks(&self, feature: &str) -> bool {
        self.missing_features.contains(&feature)
    }

    /// Whether a source was read as a glTF model.
    #[cfg(feature = "gltf")]
    pub(crate) fn is_model(&self, file: FileId) -> bool {
        self.models.contains(&file)
    }

    /// Gives a folder a place, for the mistakes that are in none of its files. That is a source
    /// whose text is the folder's path.
    pub(crate) fn add_folder(&mut self, path: &Path) -> Span {
        let name = self.site.show(path);
        let text = format!("{name}/").into_bytes();
        let len = text.len();
        let file = self.sources.add(Source::new(path.to_owned(), name, text));
        self.folder = Some(file);
        Span::new(file, self.sources.input(file).start..len)
    }

    /// Parses a source as an asset in its own format.
    pub(crate) fn parse(&mut self, file: FileId) -> Value {
        self.sources.parse(file, &mut self.diagnostics)
    }

    /// Parses a source, and gives what is wrong with it to the caller, who may [`report`] it.
    ///
    /// [`report`]: Loader::report
    pub(crate) fn parse_aside(&self, file: FileId) -> (Value, Vec<Diagnostic>) {
        let mut findings = self.diagnostics.scratch();
        let document = self.sources.parse(file, &mut findings);
        (document, findings.sorted().into_iter().cloned().collect())
    }

    /// Reports the findings of one file. If the call has only come across it, under the path
    /// `listed` in a folder, its first grave error also says how to leave it out.
    pub(crate) fn report(&mut self, findings: Vec<Diagnostic>, mut listed: Option<&str>) {
        for mut finding in findings {
            if let Some(path) = listed.take_if(|_| finding.is_grave()) {
                finding = exclude::with_advice(finding, path, &self.sources);
            }
            self.diagnostics.push(finding);
        }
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

fn needs_gltf(name: &str) -> Diagnostic {
    Diagnostic::unplaced(format!("`{name}` is a glTF model"))
        .help("turn on prebake's `gltf` feature to read it")
}
