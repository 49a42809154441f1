//! The text formats, behind one table.
//!
//! A [`Format`] holds all that differs between them, and no other code asks which one a file has.
//! To add a format, write a module that declares its `FORMAT`, and list that in [`FORMATS`].

pub mod datalist;
pub mod json;
#[cfg(any(feature = "ron", feature = "yaml"))]
mod map_key;
#[cfg(feature = "ron")]
mod ron;
#[cfg(feature = "csv")]
mod sheet;
pub mod toml;
#[cfg(feature = "yaml")]
mod yaml;

use std::path::Path;

use crate::census::{self, Separators};
use crate::likely_cause::ErrorLine;
use crate::value::Kind;
use crate::{Columns, Diagnostic, Diagnostics, Input, Lint, Notation, Value, limits, number_lints};

/// Every format, in the order in which messages list them.
pub static FORMATS: &[&Format] = &[
    &datalist::FORMAT,
    &toml::FORMAT,
    &json::FORMAT,
    &json::WITH_COMMENTS,
    #[cfg(feature = "ron")]
    &ron::FORMAT,
    #[cfg(not(feature = "ron"))]
    &OFF[0],
    #[cfg(feature = "yaml")]
    &yaml::FORMAT,
    #[cfg(not(feature = "yaml"))]
    &OFF[1],
    #[cfg(feature = "csv")]
    &sheet::FORMAT,
    #[cfg(not(feature = "csv"))]
    &OFF[2],
];

/// What stands for each format that needs a feature, where that is off.
static OFF: [Format; 3] = [
    Format::without_feature("ron", &["ron"]),
    Format::without_feature("yaml", &["yaml", "yml"]),
    Format {
        entries: None,
        ..Format::without_feature("csv", &["csv", "tsv"])
    },
];

/// That of a Lua script, which is no asset. `//` divides there, so it is never a likely cause.
static SCRIPT: Format = Format {
    extensions: &["lua"],
    likely_cause: |_| None,
    ..datalist::FORMAT
};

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
    /// What stands between the items of a list.
    separators: Separators,
    /// How the examples in a message are spelt.
    pub notation: Notation<'static>,
    /// How a prefab lists its entries, if a prefab can be written in it.
    pub entries: Option<EntryList>,
    /// Turns a file into UTF-8, if the format is saved in other encodings too and the file has one.
    pub transcode: fn(&[u8]) -> Option<Vec<u8>>,
    /// Finds the column of each cell, if the format has those.
    pub(crate) columns: fn(Input<'_>) -> Columns,
    /// Looks at the line of any error for a habit from elsewhere that may have caused it.
    pub(crate) likely_cause: fn(&ErrorLine<'_>) -> Option<&'static str>,
}

/// How a prefab lists its entries in one format, and the words for getting that wrong.
#[derive(Clone, Copy, Debug)]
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
    /// The row of a format whose feature, of the same name, is off.
    const fn without_feature(name: &'static str, extensions: &'static [&'static str]) -> Self {
        Self {
            name,
            missing_feature: Some(name),
            extensions,
            ..datalist::FORMAT
        }
    }

    /// What this format is to a program that lacks these features.
    pub fn lacking(&'static self, features: &[&str]) -> &'static Self {
        let off = OFF.iter().find(|off| off.name == self.name);
        off.filter(|off| features.contains(&off.name))
            .unwrap_or(self)
    }

    /// The format that has this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        FORMATS.iter().copied().find(|format| format.name == name)
    }

    /// The format that a file's extension names, if any does.
    pub fn by_extension(path: &Path) -> Option<&'static Self> {
        FORMATS.iter().copied().find(|format| format.claims(path))
    }

    fn claims(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        let is_same = |own| extension.eq_ignore_ascii_case(own);
        self.extensions.iter().any(is_same)
    }

    /// The format that a file is read in. Ant gives DataList files any extension, so that is the
    /// format of every file that no other claims.
    pub fn of(path: &Path) -> &'static Self {
        if SCRIPT.claims(path) {
            return &SCRIPT;
        }
        Self::by_extension(path).unwrap_or(&datalist::FORMAT)
    }

    /// How a prefab lists its entries, in a file that is parsed as this.
    pub fn entry_list(&self) -> Option<&EntryList> {
        match self.missing_feature {
            Some(_) => datalist::FORMAT.entries.as_ref(),
            None => self.entries.as_ref(),
        }
    }

    /// How many values a file is written with, by a quick [`census`].
    pub fn count_values(&self, input: Input<'_>) -> usize {
        census::count(input, self.separators)
    }

    /// Parses an asset. What could not be read is [`Kind::Invalid`].
    pub fn parse(&self, input: Input<'_>, diagnostics: &mut Diagnostics) -> Value {
        if let Some(feature) = self.missing_feature {
            let message =
                format!("this file is read as DataList, as prebake's `{feature}` feature is off");
            let help =
                "turn the feature on in Cargo.toml, or say `format = \"datalist\"` in the call";
            let warning = Diagnostic::new(input.span(0..0), message).help(help);
            diagnostics.push(warning.lint(Lint::MissingFeature));
        }
        let is_too_large =
            census::may_be_too_many(input.bytes.len()) && self.count_values(input) > limits::VALUES;
        let parsed = if is_too_large {
            let message = format!(
                "this file has more than the limit of {} values",
                limits::VALUES
            );
            let help = "split it, or put bulk data in a binary file and use `$embed`";
            Err(Diagnostic::new(input.span(0..0), message).help(help))
        } else {
            (self.parse)(input, diagnostics)
        };
        let Some(mut document) = diagnostics.take(parsed) else {
            return Kind::Invalid.at(input.span(0..0));
        };
        number_lints::check(&mut document, input, diagnostics);
        document
    }
}
