//! What an editor asks of a loader: where a path leads, and what one could go on with.
//!
//! The answers come from the same rules as a build's, so they reach no further than an asset may.

use std::path::{Path, PathBuf};

use prebake_syntax::{FileId, Format};

use super::reference::PACKAGE_PREFIX;
use super::{Loader, PathKind};
use crate::config::Config;

/// What a folder holds, as a path would name it.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Child {
    /// A folder, or a package.
    Folder(String),
    /// A file.
    File(String),
}

impl Loader {
    /// Reads the file at `path`, with the configuration and the reach of a call that names `written`.
    pub fn open_within(
        &mut self,
        written: &[&str],
        config: Option<&str>,
        path: &Path,
        format: Option<&'static Format>,
    ) -> Option<FileId> {
        self.open_all(written, PathKind::Either, config)?;
        self.read_as(path, format).ok()
    }

    /// The configuration that the call has.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The file that a path in `from` names, or names a part of.
    pub fn file_named(&self, written: &str, from: FileId) -> Option<PathBuf> {
        let unlabelled = written.rsplit_once('#').map(|(path, _)| path);
        [written].into_iter().chain(unlabelled).find_map(|path| {
            let (file, _) = self.split_model(path, Some(from));
            self.resolve_file(file, from).ok()
        })
    }

    /// Reads the file that a path in `from` names.
    pub fn read_named(&mut self, written: &str, from: FileId) -> Option<FileId> {
        let file = self.file_named(written, from)?;
        self.read(&file).ok()
    }

    /// What can follow `folder` in a path in `from`. That is empty, or ends in a `/`.
    pub fn children(&self, folder: &str, from: FileId) -> Vec<Child> {
        if folder == PACKAGE_PREFIX {
            let names = self.config.packages.keys();
            return names.map(|name| Child::Folder(name.to_string())).collect();
        }
        let mut children = Vec::new();
        if folder == "/" && !self.config.packages.is_empty() {
            children.push(Child::Folder(PACKAGE_PREFIX.replace('/', "")));
        }
        if let Ok(joined) = self.join(folder, from)
            && self.is_in_roots(&joined.path)
            && self.check_real_place(&joined.path).is_ok()
        {
            for entry in self.files.read_dir(&joined.path).unwrap_or_default() {
                match entry.name.into_string() {
                    Ok(name) if name.starts_with('.') => {}
                    Ok(name) if self.files.is_folder(&joined.path.join(&name)) => {
                        children.push(Child::Folder(name));
                    }
                    Ok(name) => children.push(Child::File(name)),
                    Err(_) => {}
                }
            }
        }
        children.sort();
        children
    }
}
