//! `[blockstates]`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use prebake_syntax::value::Entry;
use prebake_syntax::{Diagnostic, Value};

use super::Reader;
use crate::block::{Location, Space, Version};
use crate::paths;

/// What a project says about its blocks.
#[derive(Debug, Default)]
pub struct BlockSettings {
    /// The version of the game whose rules apply.
    pub version: Version,
    /// The data generator's `blocks.json`.
    pub report: Option<PathBuf>,
    /// The namespaces that the packs hold in full.
    pub complete: Vec<Arc<str>>,
    /// The declared blocks.
    pub blocks: BTreeMap<Location, Space>,
}

impl Reader<'_> {
    pub(super) fn blockstates(&mut self, Entry { key, value }: &Entry, folder: &Path) {
        match &*key.text {
            "version" => self.config.blockstates.version = self.version(value).unwrap_or_default(),
            "report" => self.config.blockstates.report = self.report(value, folder),
            "complete" => {
                self.config.blockstates.complete = self
                    .names(value)
                    .into_iter()
                    .map(|name| name.text)
                    .collect();
            }
            "blocks" => {
                for Entry { key, value } in self.table(value) {
                    let block =
                        Location::parse(key).and_then(|name| Ok((name, Space::parse(value)?)));
                    self.config
                        .blockstates
                        .blocks
                        .extend(self.diagnostics.take(block));
                }
            }
            _ => self.unknown(
                "blockstate setting",
                key,
                ["version", "report", "complete", "blocks"],
            ),
        }
    }

    fn version(&mut self, value: &Value) -> Option<Version> {
        let word = self.text(value, r#"write it in quotes, like "1.20.1""#)?;
        let version = Version::parse(&word.text)
            .filter(|version| version.is_known())
            .ok_or_else(|| {
                Diagnostic::new(
                    word.span,
                    format!(
                        "`{}` is not a version that prebake knows the rules of",
                        word.text
                    ),
                )
                .help(format!(
                    r#"write a release from {} on, like "1.20.1" or "26.2""#,
                    Version::OLDEST
                ))
            });
        self.diagnostics.take(version)
    }

    fn report(&mut self, value: &Value, folder: &Path) -> Option<PathBuf> {
        let word = self.text(
            value,
            "write the path of `blocks.json`, relative to this file",
        )?;
        let path = paths::normalize(&folder.join(&*word.text));
        let checked = paths::refuse_backslash(&word.text).and_then(|()| {
            if self.files.is_file(&path) {
                return Ok(path);
            }
            let error = Diagnostic::unplaced(format!("there is no file `{}`", word.text));
            Err(error.help("write a path relative to this file"))
        });
        self.diagnostics
            .take(checked.map_err(|error| error.at(word.span)))
    }
}
