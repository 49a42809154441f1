//! Reads every prefab in and below a folder, for `include_prefabs!`.
//!
//! A folder may hold other files too. One that could be taken for a prefab, such as JSON without
//! entries, is skipped with a warning. All the members share one reader, so a file that is both a
//! member and nested is expanded once.

mod rust_names;

use std::collections::BTreeSet;

use prebake_syntax::format::{FORMATS, Format, datalist};
use prebake_syntax::{Diagnostic, Lint};
use rust_names::Namer;
pub use rust_names::{ANY_PREFAB, RustNames};

use super::Prefab;
use super::document::has_entries;
use super::reader::Reader;
use crate::loader::PathKind;
use crate::loader::listing::{self, Entry};
use crate::loader::reference::MODEL_PREFAB;
use crate::{Loader, config, paths};

/// A folder of prefabs.
#[derive(Debug, Default)]
pub struct Folder {
    /// Its path, as messages show it.
    pub name: String,
    /// Its prefabs, sorted by name.
    pub members: Vec<Member>,
}

/// A prefab of a folder.
#[derive(Debug)]
pub struct Member {
    /// Its path from the folder, without the extension.
    pub name: String,
    /// Its path, as messages show it.
    pub file: String,
    /// The run-time paths by which an asset can refer to it.
    pub paths: Vec<String>,
    /// What it is called in Rust. After a mistake, nothing.
    pub rust_names: RustNames,
    /// Its content.
    pub prefab: Prefab,
}

impl Folder {
    /// Reads the folder that a call names. After a mistake, the result holds what could be read.
    pub fn read(loader: &mut Loader, written: &str, config: Option<&str>) -> Self {
        let Some(top) = loader
            .open_all(&[written], PathKind::Folder, config)
            .and_then(|mut paths| paths.pop())
        else {
            return Self::default();
        };
        let name = loader.site.show(&top);
        let (models, texts): (Vec<_>, Vec<_>) = listing::files(loader, top)
            .into_iter()
            .partition(|file| paths::is_model(&file.path));

        let mut reader = Reader::new(loader);
        let mut members: Vec<Member> = texts
            .iter()
            .filter_map(|file| member(&mut reader, file, config))
            .collect();
        // `tree.prefab` takes the place of `tree.glb`, which it usually nests and overrides.
        let taken: BTreeSet<String> = members.iter().map(|member| member.name.clone()).collect();
        let models = models
            .iter()
            .filter(|model| !taken.contains(stem(&model.name)));
        members.extend(models.filter_map(|file| member(&mut reader, file, config)));
        members.sort_by(|a, b| (&a.name, &a.file).cmp(&(&b.name, &b.file)));

        if members.is_empty() && !loader.diagnostics.has_errors() {
            let error = Diagnostic::unplaced(format!("there is no prefab in `{name}`"));
            loader.diagnostics.push(error.help(format!(
                "add a {} prefab, or name another folder",
                extensions()
            )));
        }
        let mut namer = Namer::new();
        for member in &mut members {
            let rust_names = namer.name(&member.name, &member.file);
            member.rust_names = loader.diagnostics.take(rust_names).unwrap_or_default();
        }
        Self { name, members }
    }
}

/// The usual extension of each format, as a message lists them.
fn extensions() -> String {
    let mut all: Vec<String> = FORMATS
        .iter()
        .map(|format| format!("`.{}`", format.extensions[0]))
        .collect();
    let last = all.pop().unwrap_or_default();
    format!("{} or {last}", all.join(", "))
}

/// Reads one file of the folder. Gives `None` if it is no prefab, or cannot be read.
fn member(reader: &mut Reader<'_>, entry: &Entry, config: Option<&str>) -> Option<Member> {
    let Entry { name, path, .. } = entry;
    let file = reader.loader.site.show(path);
    let skip = |reader: &mut Reader<'_>, why: &str, help: &str| {
        let warning = Diagnostic::unplaced(format!("`{file}` is skipped, as {why}"));
        reader
            .loader
            .diagnostics
            .push(warning.help(help).lint(Lint::SkippedFile));
        None
    };
    if path.ends_with(config::FILE_NAME) {
        let is_in_subfolder = name.contains('/');
        if config.is_none() && is_in_subfolder {
            let why = "a folder of prefabs has one configuration";
            return skip(reader, why, "merge it into that of the whole folder");
        }
        return None;
    }
    let may_be_data = match paths::extension(path).as_str() {
        "glb" | "gltf" if cfg!(not(feature = "gltf")) => {
            return skip(
                reader,
                "it is a glTF model",
                "turn on prebake's `gltf` feature to read it",
            );
        }
        "glb" | "gltf" => false,
        // A `.prefab` is surely a prefab. A file of another format could hold any data.
        _ => !std::ptr::eq(Format::by_extension(path)?, &raw const datalist::FORMAT),
    };

    let expansion = if let Some(nested) = reader.cache.get(path) {
        nested.clone()
    } else {
        let id = reader.loader.read(path);
        let id = reader.loader.diagnostics.take(id)?;
        let document = may_be_data.then(|| reader.loader.parse(id));
        if let Some(document) = &document
            && !document.is_invalid()
            && !has_entries(document)
        {
            return skip(
                reader,
                "it has no entries",
                "give it an `entity` list, or allow this lint if it is data",
            );
        }
        reader.expand_and_cache(id, document)
    };
    let mut paths = vec![reader.loader.runtime_path(path)];
    if paths::is_model(path) {
        paths.extend(['/', '|'].map(|separator| format!("{}{separator}{MODEL_PREFAB}", paths[0])));
    }
    Some(Member {
        name: stem(name).to_owned(),
        file,
        paths,
        rust_names: RustNames::default(),
        prefab: expansion.prefab.clone(),
    })
}

/// `camp.prefab`, `camp.toml` and `camp.prefab.toml` are all `camp`.
fn stem(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.strip_suffix(".prefab").unwrap_or(stem)
}
