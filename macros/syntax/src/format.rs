//! The text formats, behind one table.
//!
//! A [`Format`] holds all that differs between them, and no other code asks which one a file has.
//! To add a format, write a module that declares its `FORMAT`, and list that in [`FORMATS`].

pub mod datalist;
pub mod json;
pub mod toml;

use std::path::Path;

use crate::likely_cause::ErrorLine;
use crate::value::Kind;
use crate::{Diagnostic, Diagnostics, Input, Notation, Value, number_lints};

/// Every format, in the order in which messages list them.
pub static FORMATS: &[&Format] = &[&datalist::FORMAT, &toml::FORMAT, &json::FORMAT];

/// A text format: how its files are recognised and parsed, and how messages speak of it.
#[derive(Debug)]
pub struct Format {
    /// What a call's `format = ".."` names it.
    pub name: &'static str,
    /// The Cargo feature that it needs, if that is off. Its files are then read as DataList.
    pub missing_feature: Option<&'static str>,
    /// The extensions of its files, in lower case. The usual one comes first.
    pub extensions: &'static [&'static str],
    /// Parses a file. A mistake that it can go past is pushed, and one that it cannot is returned.
    parse: fn(Input<'_>, &mut Diagnostics) -> Result<Value, Diagnostic>,
    /// How the examples in a message are spelt.
    pub notation: Notation<'static>,
    /// How a prefab lists its entries.
    pub entries: EntryList,
    /// Looks at the line of any error for a habit from elsewhere that may have caused it.
    pub(crate) likely_cause: fn(&ErrorLine<'_>) -> Option<&'static str>,
}

/// How a prefab lists its entries in one format, and the words for getting that wrong.
#[derive(Debug)]
pub struct EntryList {
    /// Whether the list may be under the key `entity`, instead of being the whole file.
    pub may_have_key: bool,
    /// Completes "a prefab is a list of entries, and".
    pub missing: &'static str,
    /// The help for that.
    pub missing_help: &'static str,
    /// The help for a list without entries.
    pub empty_help: &'static str,
}

impl Format {
    /// The format that has this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        FORMATS.iter().copied().find(|format| format.name == name)
    }

    /// The format that a file's extension names, if any does.
    pub fn by_extension(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        let is_named = |format: &&Self| {
            format
                .extensions
                .iter()
                .any(|own| extension.eq_ignore_ascii_case(own))
        };
        FORMATS.iter().copied().find(is_named)
    }

    /// The format that a file is read in. Ant gives DataList files any extension, so that is the
    /// format of every file that no other claims.
    pub fn of(path: &Path) -> &'static Self {
        Self::by_extension(path).unwrap_or(&datalist::FORMAT)
    }

    /// Parses an asset. What could not be read is [`Kind::Invalid`].
    pub fn parse(&self, input: Input<'_>, diagnostics: &mut Diagnostics) -> Value {
        let parsed = (self.parse)(input, diagnostics);
        let Some(mut document) = diagnostics.take(parsed) else {
            return Kind::Invalid.at(input.span(0..0));
        };
        number_lints::check(&mut document, input, diagnostics);
        document
    }
}
