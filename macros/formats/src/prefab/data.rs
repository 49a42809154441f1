//! Reads a data file, a part of one or a folder of them, for `include_data!`.
//!
//! Out comes a prefab of one entity, whose only component is [`DATA_KEY`]. A folder is a map with
//! an entry for each file. A file's name is written nowhere, so its key is an empty span in the
//! file itself, and a mistake in it is shown there.

mod pointer;
mod table;

use std::path::{Path, PathBuf};

use pointer::Part;
pub use pointer::Pointer;
use prebake_check::node::DATA_KEY;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Diagnostic, FileId, Format, Span, SpannedStr, census, limits, sort};

pub use table::Table;

use super::{Component, ComponentOrigin, Entity, Prefab};
use crate::Loader;
use crate::config::SCHEMA_KEY;
use crate::loader::{Exclude, PathKind, exclude, listing};
use crate::resolve::{Resolver, TooManyValues};

/// What a call says about how its files are read.
#[derive(Debug, Default)]
pub struct ReadOptions {
    /// Their format, whatever their extensions.
    pub format: Option<&'static Format>,
    /// The part of each that is read.
    pub at: Pointer,
    /// The files of a folder that are left out.
    pub exclude: Exclude,
}

/// A data file, or a folder of them.
#[derive(Debug, Default)]
pub struct Data {
    /// Its path, as messages show it.
    pub name: String,
    /// Its content, as [`Prefab::read_data`] gives it.
    pub prefab: Prefab,
}

impl Data {
    /// Reads what a call names. After a mistake, the result holds what could be read.
    pub fn read(
        loader: &mut Loader,
        written: &str,
        config: Option<&str>,
        options: &ReadOptions,
    ) -> Self {
        let found = loader.open_all(&[written], PathKind::Either, config);
        let Some(path) = found.and_then(|mut paths| paths.pop()) else {
            return Self::default();
        };
        let name = loader.site.show(&path);
        if loader.files.is_folder(&path) {
            let prefab = read_folder(loader, path, config, options);
            return Self { name, prefab };
        }

        let file = open_file(loader, &path, options);
        let prefab = file.map(|file| read_file(loader, file, &options.at));
        Self {
            name,
            prefab: prefab.unwrap_or_default(),
        }
    }
}

/// Reads the text of a call's one file.
fn open_file(loader: &mut Loader, path: &Path, options: &ReadOptions) -> Option<FileId> {
    if !options.exclude.is_empty() {
        let name = loader.site.show(path);
        let message = format!("`exclude` is for a folder, and `{name}` is a file");
        let help = "remove it; `at` reads a part of a file";
        loader
            .diagnostics
            .push(Diagnostic::unplaced(message).help(help));
    }
    let file = loader.read_as(path, options.format);
    loader.diagnostics.take(file)
}

pub(super) fn read_file(loader: &mut Loader, file: FileId, at: &Pointer) -> Prefab {
    let part = read_part(loader, file, at, None);
    into_prefab(part, "file", loader)
}

/// Parses a file, and picks its part. `listed` is its path from the folder that it was found in.
fn read_part(loader: &mut Loader, file: FileId, at: &Pointer, listed: Option<&str>) -> Part {
    let (mut document, mut findings) = loader.parse_aside(file);
    let part = if at.is_whole() {
        if let Some(schema) = document.get_mut(SCHEMA_KEY) {
            schema.spelling_mut().is_for_editor = true;
        }
        Part::whole(document)
    } else {
        at.select(&document, &mut findings)
    };
    loader.report(findings, listed);
    part
}

fn read_folder(
    loader: &mut Loader,
    top: PathBuf,
    config: Option<&str>,
    options: &ReadOptions,
) -> Prefab {
    let span = loader.add_folder(&top);
    let Some(entries) = folder_entries(loader, top, span, config, options) else {
        return Prefab::default();
    };
    // A file's name is written nowhere, so the error names both files instead.
    let mut unique: Vec<Entry> = Vec::new();
    for (entry, listed) in entries {
        match unique
            .last()
            .filter(|first| first.key.text == entry.key.text)
        {
            None => unique.push(entry),
            Some(first) => {
                let [a, b] = [first, &entry].map(|it| &loader.sources[it.key.span.file].name);
                let message = format!("`{a}` and `{b}` both have the key `{}`", entry.key.text);
                let help = format!("rename one, or {}", exclude::advice(&listed));
                loader
                    .diagnostics
                    .push(Diagnostic::unplaced(message).help(help));
            }
        }
    }
    let map = Part {
        key: span,
        value: Kind::map(unique).at(span),
    };
    into_prefab(map, "folder", loader)
}

/// An entry for each file of the folder at `span`, sorted by key, with the file's path from there.
fn folder_entries(
    loader: &mut Loader,
    top: PathBuf,
    span: Span,
    config: Option<&str>,
    options: &ReadOptions,
) -> Option<Vec<(Entry, String)>> {
    let name = loader.site.show(&top);
    let mut files = listing::assets(loader, top, &options.exclude, config);
    files.retain(|file| options.format.is_some() || Format::by_extension(&file.path).is_some());
    sort::by(&mut files, |a, b| {
        (key_of(a), &a.name).cmp(&(key_of(b), &b.name))
    });
    if files.is_empty() {
        let message = format!("there is no data file in `{name}`");
        let help = if options.exclude.is_empty() {
            "add one; for files with an extension of their own, give the call a `format`"
        } else {
            "add one, or `exclude` less"
        };
        let error = Diagnostic::unplaced(message).help(help);
        loader.diagnostics.push(error);
        return None;
    }

    let opened: Vec<_> = files
        .iter()
        .map(|file| open_entry(loader, file, options))
        .collect();
    let sources: Vec<FileId> = opened.iter().flatten().copied().collect();
    if options.at.is_whole() && has_too_many_values(loader, &sources) {
        loader.diagnostics.push(too_many_values(span, "folder"));
        return None;
    }
    let read = |(file, source): (listing::Entry, _)| {
        (read_entry(loader, &file, source, options, span), file.name)
    };
    Some(files.into_iter().zip(opened).map(read).collect())
}

/// A file's path from the folder, without its extension.
fn key_of(file: &listing::Entry) -> &str {
    match file.name.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => stem,
        _ => &file.name,
    }
}

/// Whether a folder of these files is over the limit, by a count that needs no parser.
fn has_too_many_values(Loader { sources, .. }: &Loader, files: &[FileId]) -> bool {
    let bytes = files.iter().map(|&file| sources[file].bytes.len()).sum();
    let count = |&file: &FileId| sources[file].format.count_values(sources.input(file));
    // The folder's own table is one value more.
    census::may_be_too_many(bytes) && files.iter().map(count).sum::<usize>() >= limits::VALUES
}

/// Reads the text of one file of a folder, or reports why not.
fn open_entry(loader: &mut Loader, file: &listing::Entry, options: &ReadOptions) -> Option<FileId> {
    let format = loader.format_of(&file.path, options.format);
    let source = match format.missing_feature {
        None => loader.read_as(&file.path, Some(format)),
        Some(feature) => Err(needs_feature(&loader.site.show(&file.path), feature)),
    };
    source
        .map_err(|error| loader.report(vec![error], Some(&file.name)))
        .ok()
}

/// Parses one file of the folder at `folder`. An unreadable one keeps its key, lest it be missed too.
fn read_entry(
    loader: &mut Loader,
    file: &listing::Entry,
    source: Option<FileId>,
    options: &ReadOptions,
    folder: Span,
) -> Entry {
    let part = match source {
        Some(source) => read_part(loader, source, &options.at, Some(&file.name)),
        None => Part::whole(Kind::Invalid.at(folder)),
    };
    let key = SpannedStr {
        text: key_of(file).into(),
        span: part.key.shrink_to_start(),
    };
    Entry {
        key,
        value: part.value,
    }
}

/// Readies the data for baking. `owner` is what the error calls it if it has too many values.
fn into_prefab(part: Part, owner: &str, loader: &mut Loader) -> Prefab {
    into_rows([part], owner, loader)
}

/// The same with an entity for each of several values, so that they can be checked in parts.
fn into_rows(parts: impl IntoIterator<Item = Part>, owner: &str, loader: &mut Loader) -> Prefab {
    let mut resolver = Resolver::new(loader);
    let mut entities = Vec::new();
    for Part { key, mut value } in parts {
        let before = resolver.values;
        if let Err(TooManyValues) = resolver.resolve(&mut value, 0) {
            loader.diagnostics.push(too_many_values(key, owner));
            return Prefab::default();
        }
        let component = Component {
            key: SpannedStr {
                text: DATA_KEY.into(),
                span: key,
            },
            value: Some(value),
            origin: ComponentOrigin::Written,
        };
        entities.push(Entity {
            components: vec![component].into(),
            values: resolver.values - before,
            ..Entity::default()
        });
    }
    Prefab { entities }
}

fn needs_feature(file: &str, feature: &str) -> Diagnostic {
    let message = format!("`{file}` needs prebake's `{feature}` feature");
    Diagnostic::unplaced(message).help("turn that on in Cargo.toml")
}

fn too_many_values(span: Span, owner: &str) -> Diagnostic {
    let message = format!(
        "this {owner} has more than the limit of {} values",
        limits::VALUES
    );
    Diagnostic::new(span, message)
        .help("split it, or put bulk data in a binary file and use `$embed`")
}
