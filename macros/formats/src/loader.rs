//! One macro call's access to the disk: its configuration, its files and their mistakes.

pub(crate) mod disk;
pub(crate) mod listing;
pub(crate) mod reference;
mod site;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use disk::Kind;
pub use reference::AssetPath;
pub use site::{Anchored, Site};

use crate::config::{self, Config};
use crate::value::Embed;
use crate::{Diagnostic, Diagnostics, FileId, Source, Sources, Span};

/// Reads the files of one macro call, and keeps them inside the folders that the call may reach.
#[derive(Debug)]
pub struct Loader {
    /// Where the call is.
    pub site: Site,
    /// Every text file that was read.
    pub sources: Sources,
    /// Every mistake that was found.
    pub diagnostics: Diagnostics,
    pub(crate) config: Arc<Config>,
    /// The folders that the call names, or names a file in.
    call_folders: Vec<PathBuf>,
    embedded: BTreeMap<PathBuf, Arc<Embed>>,
}

impl Loader {
    /// A loader that has read nothing.
    pub fn new(site: Site) -> Self {
        Self {
            site,
            sources: Sources::default(),
            diagnostics: Diagnostics::default(),
            config: Arc::default(),
            call_folders: Vec::new(),
            embedded: BTreeMap::new(),
        }
    }

    /// Reads the asset that a call names, and its configuration: the one named, or else the nearest.
    ///
    /// Gives `None` if either is unusable. The diagnostics then say why.
    pub fn open(&mut self, asset: &str, config: Option<&str>) -> Option<FileId> {
        let path = self.open_all(&[asset], Kind::File, config)?.pop()?;
        let file = self.read(&path);
        self.diagnostics.take(file)
    }

    /// Finds the files or folders that a call names, and reads their configuration. Of several
    /// that are near, the last path's is taken.
    pub(crate) fn open_all(
        &mut self,
        written: &[&str],
        kind: Kind,
        config: Option<&str>,
    ) -> Option<Vec<PathBuf>> {
        let paths = self
            .try_open_all(written, kind, config)
            .map_err(Diagnostic::unwaivable);
        self.diagnostics.take(paths)?
    }

    fn try_open_all(
        &mut self,
        written: &[&str],
        kind: Kind,
        config: Option<&str>,
    ) -> Result<Option<Vec<PathBuf>>, Diagnostic> {
        let named = match config {
            Some(written) => {
                let (base, path) = self.site.argument(written)?;
                disk::find(&base, &path, Kind::File, &self.site)?;
                Some(path)
            }
            None => None,
        };
        let fallback = named.clone().or_else(|| nearest_config(&self.site.package));
        let loaded = fallback.as_deref().filter(|_| {
            written
                .iter()
                .any(|path| path.starts_with(reference::PACKAGE_PREFIX))
        });
        if !self.configure(loaded)? {
            return Ok(None);
        }

        let mut paths = Vec::new();
        for written in written {
            let written = self.prefab_file(written, None)?;
            let (base, path) = match written.strip_prefix(reference::PACKAGE_PREFIX) {
                Some(in_package) => self.in_package(in_package)?,
                None => self.site.argument(written)?,
            };
            disk::find(&base, &path, kind, &self.site)?;
            self.reach(if kind == Kind::File {
                disk::folder_of(&path)
            } else {
                &path
            });
            paths.push(path);
        }
        let config = named.or_else(|| {
            self.call_folders
                .iter()
                .rev()
                .find_map(|folder| nearest_config(folder))
        });
        let config = config.as_deref().or(fallback.as_deref());
        if config != loaded && !self.configure(config)? {
            return Ok(None);
        }
        paths
            .iter()
            .try_for_each(|path| self.check_real_place(path))?;
        Ok(Some(paths))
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
            self.diagnostics.lints = crate::Lints::default();
            self.config = Arc::new(Config::parse(&self.sources, file, &mut self.diagnostics));
        }
        Ok(!self.diagnostics.has_errors())
    }

    pub(crate) fn read(&mut self, path: &Path) -> Result<FileId, Diagnostic> {
        let read = if disk::is_model(path) {
            crate::gltf::source
        } else {
            Source::read
        };
        let file = self.sources.add(read(path, self.site.show(path))?);
        match self.sources[file].conflict_marker() {
            Some(marker) => Err(Diagnostic::new(
                Span::new(file, marker),
                "this file has an unresolved merge conflict",
            )
            .help("keep one side, and remove the marker lines")),
            None => Ok(file),
        }
    }

    pub(crate) fn embed(&mut self, file: PathBuf) -> Result<Arc<Embed>, Diagnostic> {
        if let Some(embed) = self.embedded.get(&file) {
            return Ok(embed.clone());
        }
        let bytes = std::fs::read(&file)
            .map_err(|error| disk::unreadable(&self.site.show(&file), &error))?;
        let embed = Arc::new(Embed {
            file: file.clone(),
            is_utf8: str::from_utf8(&bytes).is_ok(),
        });
        self.embedded.insert(file, embed.clone());
        Ok(embed)
    }
}

fn nearest_config(folder: &Path) -> Option<PathBuf> {
    folder
        .ancestors()
        .map(|folder| folder.join(config::FILE_NAME))
        .find(|path| path.is_file())
}
