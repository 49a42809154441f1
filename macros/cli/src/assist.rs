//! What is at a place in an asset, and what could be: completion, hover and going to a definition.
//!
//! All three ask the same question. `cursor` finds the way from the top of the document to the place,
//! even if its line does not parse. `slot` follows that way through the grammar of prefabs and the
//! game's types. `choices` then lists the words that fit there, each with its documentation and its
//! definition. Completion offers them all, and the other two pick the one that is written.

mod choices;
mod cursor;
mod docs;
mod entities;
mod packs;
mod repair;
mod shape;
mod slot;

use std::ops::Range;
use std::path::{Path, PathBuf};

pub use choices::{Choice, Kind};
use cursor::Cursor;
use prebake_formats::Loader;
use prebake_syntax::{FileId, Format, Source};

use crate::call::Macro;
use crate::project::{Asset, Project};

/// Where something is defined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub path: PathBuf,
    /// Its line, from 0.
    pub line: usize,
    /// The text of that line before it, which a client may count in any unit.
    pub before: String,
}

impl Definition {
    fn file(path: PathBuf) -> Self {
        Self {
            path,
            line: 0,
            before: String::new(),
        }
    }

    fn at(source: &Source, offset: u32) -> Self {
        let line = source.line_number(offset);
        let before = source.bytes.get(source.line_start(line)..offset as usize);
        Self {
            path: source.path.clone(),
            line: line - 1,
            before: String::from_utf8_lossy(before.unwrap_or_default()).into_owned(),
        }
    }
}

/// A word to offer, and the edit that writes it.
pub struct Completion {
    pub choice: Choice,
    pub range: Range<usize>,
    pub text: String,
}

/// An open file, as one call reads it.
pub struct Document<'a> {
    project: &'a Project,
    asset: &'a Asset,
    /// Its real path, and the one by which the call reaches it.
    real: &'a Path,
    path: &'a Path,
    format: &'static Format,
    text: &'a str,
}

impl<'a> Document<'a> {
    /// The file at `real`, for each call that reads it.
    pub fn all(project: &'a Project, real: &'a Path, text: &'a str) -> impl Iterator<Item = Self> {
        let assets = project.assets.iter();
        let assets = assets.filter(|asset| asset.call.kind != Macro::Script);
        assets.filter_map(move |asset| {
            let source = asset.readings().find_map(|reading| reading.source(real))?;
            Some(Self {
                project,
                asset,
                real,
                path: &source.path,
                format: source.format,
                text,
            })
        })
    }

    /// A loader that has read this file as if it had another text.
    fn open(&self, text: &str) -> Option<(Loader, FileId)> {
        let mut context = self.project.context.clone();
        context.buffers.insert(self.real.to_owned(), text.into());
        let arguments = &self.asset.call.arguments;
        let paths: Vec<&str> = arguments.paths.iter().map(String::as_str).collect();
        let mut loader = context.loader(&self.asset.call);
        let config = arguments.get("config");
        let file = loader.open_within(&paths, config, self.path, Some(self.format))?;
        Some((loader, file))
    }

    pub fn completions(&self, offset: usize) -> Vec<Completion> {
        let mut completions = Vec::new();
        for cursor in Cursor::at(self.text, offset, self.format) {
            let choices = self.choices(&cursor).into_iter();
            let new = choices.filter(|choice| !cursor.has_sibling(&choice.word));
            completions.extend(new.map(|choice| {
                let range = cursor.range(self.text, choice.separators);
                let text = cursor.spell(&choice, self.text, &range, self.format);
                Completion {
                    choice,
                    range,
                    text,
                }
            }));
        }
        completions
    }

    /// What to say of the word at `offset` in Markdown, and where that word is.
    pub fn hover(&self, offset: usize) -> Option<(String, Range<usize>)> {
        let cursors = Cursor::at(self.text, offset, self.format);
        let mut written = cursors.iter().filter(|cursor| !cursor.word(&[]).is_empty());
        written.find_map(|cursor| {
            let documented = self.written(cursor).find(|choice| !choice.doc.is_empty());
            let choice = documented.or_else(|| self.enclosing_field(cursor))?;
            Some((choice.doc, cursor.range(self.text, choice.separators)))
        })
    }

    pub fn definitions(&self, offset: usize) -> Vec<Definition> {
        let mut definitions = Vec::new();
        for cursor in Cursor::at(self.text, offset, self.format) {
            definitions.extend(self.written(&cursor).filter_map(|choice| choice.definition));
            if definitions.is_empty() {
                definitions = self.followed(&cursor);
            }
        }
        definitions.dedup();
        definitions
    }

    /// The choices that are what the cursor is in.
    fn written(&self, cursor: &Cursor) -> impl Iterator<Item = Choice> {
        let choices = self.choices(cursor).into_iter();
        choices.filter(|choice| choice.is_spelt(&cursor.word(choice.separators)))
    }
}
