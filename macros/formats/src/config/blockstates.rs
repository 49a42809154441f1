//! The `[blockstates]` section: what a resource pack itself does not say about its blocks.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Diagnostic, SpannedStr, Value};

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
    /// The paths of the packs that the user cannot mend, or of folders that hold such packs.
    pub third_party: Vec<SpannedStr>,
    /// Whether each of their mistakes gets a warning of its own.
    pub lists_third_party: bool,
    /// The declared blocks.
    pub blocks: BTreeMap<Location, Space>,
}

impl Reader<'_> {
    pub(super) fn blockstates(&mut self, Entry { key, value }: &Entry) {
        match &*key.text {
            "version" => self.config.blockstates.version = self.version(value).unwrap_or_default(),
            "report" => self.config.blockstates.report = self.report(value),
            "complete" => {
                self.config.blockstates.complete = self
                    .names(value)
                    .into_iter()
                    .map(|name| name.text)
                    .collect();
            }
            "third-party" => self.config.blockstates.third_party = self.names(value),
            "list-third-party" => match value.kind {
                Kind::Bool(lists) => self.config.blockstates.lists_third_party = lists,
                _ => self.mismatch("`true` or `false`", value, "write it without quotes"),
            },
            "blocks" => {
                for block in self.table(value) {
                    self.block(block);
                }
            }
            _ => self.unknown(
                "blockstate setting",
                key,
                [
                    "version",
                    "report",
                    "complete",
                    "third-party",
                    "list-third-party",
                    "blocks",
                ],
            ),
        }
    }

    /// Reads the declaration of one block's properties.
    fn block(&mut self, Entry { key, value }: &Entry) {
        if let Some(name) = self.diagnostics.take(Location::parse(key))
            && let Some(states) = self.diagnostics.take(Space::parse(value))
        {
            self.config.blockstates.blocks.insert(name, states);
        }
    }

    fn version(&mut self, value: &Value) -> Option<Version> {
        let SpannedStr { text, span } = self.text(value, r#"write it in quotes, like "1.20.1""#)?;
        let version = Version::parse(&text).filter(|version| version.is_known());
        if version.is_none() {
            let oldest = Version::OLDEST;
            let message = format!("`{text}` is not a version that prebake knows the rules of");
            let help = format!(r#"write a release from {oldest} on, like "1.20.1" or "26.2""#);
            self.diagnostics
                .push(Diagnostic::new(span, message).help(help));
        }
        version
    }

    fn report(&mut self, value: &Value) -> Option<PathBuf> {
        let help = "write the path of `blocks.json`, relative to this file";
        let SpannedStr { text, span } = self.text(value, help)?;
        if let Err(error) = paths::refuse_backslash(&text) {
            self.diagnostics.push(error.at(span));
            return None;
        }
        let path = paths::normalize(&self.base.join(&*text));
        if !self.files.is_file(&path) {
            let error = Diagnostic::new(span, format!("there is no file `{text}`"));
            self.diagnostics
                .push(error.help("write a path relative to this file"));
            return None;
        }
        Some(path)
    }
}
