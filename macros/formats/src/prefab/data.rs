//! Reads a data file, a part of one or a folder of them, for `include_data!`.
//!
//! Out comes a prefab of one entity, whose only component is [`DATA_KEY`]. A folder is a map with
//! an entry for each file. A file's name is written nowhere, so its key is an empty span in the
//! file itself, and a mistake in it is shown there.

mod pointer;

use std::path::PathBuf;

use pointer::Part;
pub use pointer::Pointer;
use prebake_check::node::DATA_KEY;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Diagnostic, FileId, Format, Span, SpannedStr, census, limits, sort};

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

        if !options.exclude.is_empty() {
            let message = format!("`exclude` is for a folder, and `{name}` is a file");
            let help = "remove it; `at` reads a part of a file";
            let error = Diagnostic::unplaced(message).help(help);
            loader.diagnostics.push(error);
        }
        let file = loader.read_as(&path, options.format);
        let file = loader.diagnostics.take(file);
        let prefab = file.map(|file| read_file(loader, file, &options.at));
        Self {
            name,
            prefab: prefab.unwrap_or_default(),
        }
    }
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
        return Prefab::default();
    }

    let mut opened = Vec::new();
    for namesakes in files.chunk_by(|a, b| key_of(a) == key_of(b)) {
        let first = &namesakes[0];
        opened.push((first, open_entry(loader, first, options)));
        for other in &namesakes[1..] {
            let [a, b] = [first, other].map(|file| loader.site.show(&file.path));
            let message = format!("`{a}` and `{b}` both have the key `{}`", key_of(first));
            let help = format!("rename one, or {}", exclude::advice(&other.name));
            let error = Diagnostic::unplaced(message).help(help);
            loader.diagnostics.push(error);
        }
    }
    let sources: Vec<FileId> = opened.iter().filter_map(|(_, source)| *source).collect();
    if options.at.is_whole() && has_too_many_values(loader, &sources) {
        loader.diagnostics.push(too_many_values(span, "folder"));
        return Prefab::default();
    }
    let entries = opened
        .into_iter()
        .map(|(file, source)| read_entry(loader, file, source, options, span))
        .collect();
    let map = Part {
        key: span,
        value: Kind::map(entries).at(span),
    };
    into_prefab(map, "folder", loader)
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
    let format = options.format.unwrap_or_else(|| Format::of(&file.path));
    let source = match format.missing_feature {
        None => loader.read_as(&file.path, Some(format)),
        Some(feature) => {
            let name = loader.site.show(&file.path);
            let message = format!("`{name}` needs prebake's `{feature}` feature");
            Err(Diagnostic::unplaced(message).help("turn that on in Cargo.toml"))
        }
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
fn into_prefab(Part { key, mut value }: Part, owner: &str, loader: &mut Loader) -> Prefab {
    let mut resolver = Resolver::new(loader);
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
    let entity = Entity {
        components: vec![component].into(),
        values: resolver.values,
        ..Entity::default()
    };
    Prefab {
        entities: vec![entity],
    }
}

fn too_many_values(span: Span, owner: &str) -> Diagnostic {
    let message = format!(
        "this {owner} has more than the limit of {} values",
        limits::VALUES
    );
    Diagnostic::new(span, message)
        .help("split it, or put bulk data in a binary file and use `$embed`")
}
