//! Reads every prefab in and below a folder, for `include_prefabs!`.
//!
//! A folder may hold other files too. One that could be taken for a prefab, such as JSON without
//! entries, is skipped with a warning. All the members share one reader, so a file that is both a
//! member and nested is expanded once.

mod rust_names;

use std::collections::HashSet;
use std::mem;
use std::path::{Path, PathBuf};

use prebake_syntax::format::{FORMATS, Format};
use prebake_syntax::value::Kind;
use prebake_syntax::{Diagnostic, FileId, Lint, Severity, Value, sort};
use rust_names::Namer;
pub use rust_names::{ANY_PREFAB, RustNames};

use super::Prefab;
use super::document::has_entries;
use super::reader::Reader;
use crate::loader::listing::{self, Entry};
use crate::loader::reference::MODEL_PREFAB;
use crate::loader::{Exclude, PathKind, exclude};
use crate::{Loader, paths};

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
    /// Where it is.
    pub path: PathBuf,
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
        Self::read_except(loader, written, config, &Exclude::default())
    }

    /// Likewise, without the files that the call excludes.
    pub fn read_except(
        loader: &mut Loader,
        written: &str,
        config: Option<&str>,
        exclude: &Exclude,
    ) -> Self {
        let Some(top) = loader
            .open_all(&[written], PathKind::Folder, config)
            .and_then(|mut paths| paths.pop())
        else {
            return Self::default();
        };
        let name = loader.site.show(&top);
        let mut texts = listing::assets(loader, top, exclude, config);
        let models: Vec<Entry> = texts
            .extract_if(.., |file| paths::is_model(&file.path))
            .collect();
        let is_jsonc = |file: &mut Entry| paths::extension(&file.path) == "jsonc";
        let optional: Vec<Entry> = texts.extract_if(.., is_jsonc).collect();

        let mut reader = Reader::new(loader);
        let mut members: Vec<Member> = texts
            .iter()
            .filter_map(|file| member(&mut reader, file))
            .collect();
        // `tree.prefab` takes the place of `tree.glb`, which it usually nests and overrides.
        let taken: HashSet<String> = members.iter().map(|member| member.name.clone()).collect();
        let models = models
            .iter()
            .filter(|model| !taken.contains(stem(&model.name)));
        members.extend(models.filter_map(|file| member(&mut reader, file)));
        sort::by(&mut members, |a, b| {
            (&a.name, &a.file).cmp(&(&b.name, &b.file))
        });

        let mut namer = Namer::new();
        for member in &mut members {
            member.name_in_rust(&mut namer, reader.loader);
        }
        for file in &optional {
            members.extend(optional_member(&mut reader, file, &mut namer));
        }
        sort::by(&mut members, |a, b| a.name.cmp(&b.name));

        if members.is_empty() && !loader.diagnostics.has_errors() {
            let error = Diagnostic::unplaced(format!("there is no prefab in `{name}`"));
            loader.diagnostics.push(error.help(format!(
                "add a {} prefab, or name another folder",
                extensions(&loader.missing_features)
            )));
        }
        Self { name, members }
    }

    /// Reads only the file at `path`, as a member of the folder that a call names.
    pub fn read_member(
        loader: &mut Loader,
        written: &str,
        config: Option<&str>,
        path: &Path,
    ) -> Option<Member> {
        let top = loader
            .open_all(&[written], PathKind::Folder, config)?
            .pop()?;
        let entry = Entry {
            name: paths::relative(&top, path),
            path: path.to_owned(),
            is_folder: false,
        };
        member(&mut Reader::new(loader), &entry)
    }

    /// The prefabs of that folder whose files are not among the `known` ones.
    pub fn read_others(
        loader: &mut Loader,
        written: &str,
        config: Option<&str>,
        exclude: &Exclude,
        known: &HashSet<PathBuf>,
    ) -> Vec<Member> {
        let top = loader.open_all(&[written], PathKind::Folder, config);
        let files = top
            .into_iter()
            .flatten()
            .flat_map(|top| listing::assets(loader, top, exclude, config));
        let (members, mut others): (Vec<Entry>, Vec<Entry>) =
            files.partition(|file| known.contains(&file.path));
        let taken: HashSet<&str> = members.iter().map(|file| stem(&file.name)).collect();
        others.retain(|file| !(paths::is_model(&file.path) && taken.contains(stem(&file.name))));
        let mut reader = Reader::new(loader);
        let read = |file: &Entry| match &*paths::extension(&file.path) {
            "jsonc" => optional_member(&mut reader, file, &mut Namer::new()),
            _ => member(&mut reader, file),
        };
        others.iter().filter_map(read).collect()
    }
}

impl Member {
    fn name_in_rust(&mut self, namer: &mut Namer, loader: &mut Loader) {
        let rust_names = namer.name(&self.name, &self.file);
        self.rust_names = loader.diagnostics.take(rust_names).unwrap_or_default();
    }
}

/// The usual extension of each format that is on, as a message lists them.
fn extensions(missing_features: &[&str]) -> String {
    let mut all: Vec<String> = FORMATS
        .iter()
        .map(|format| format.lacking(missing_features))
        .filter(|format| format.missing_feature.is_none() && format.entries.is_some())
        .map(|format| format!("`.{}`", format.extensions[0]))
        .collect();
    let last = all.pop().unwrap_or_default();
    format!("{} or {last}", all.join(", "))
}

/// Reads a file that must not stop the build: a `.jsonc`, which is mostly some tool's settings. If
/// it has a mistake, or a name that another prefab has, it is skipped with a warning that says so.
fn optional_member(reader: &mut Reader<'_>, entry: &Entry, namer: &mut Namer) -> Option<Member> {
    let scratch = reader.loader.diagnostics.scratch();
    let kept = mem::replace(&mut reader.loader.diagnostics, scratch);
    let mut member = member(reader, entry);
    if let Some(member) = &mut member
        && !reader.loader.diagnostics.has_errors()
    {
        member.name_in_rust(namer, reader.loader);
    }
    let loader = &mut *reader.loader;
    let findings = mem::replace(&mut loader.diagnostics, kept);

    let file = loader.site.show(&entry.path);
    for mut finding in findings.sorted().into_iter().cloned() {
        if finding.severity == Severity::Error && finding.lint != Some(Lint::SkippedFile) {
            finding.message = format!("`{file}` is skipped: {}", finding.message);
            finding.lint = Some(Lint::SkippedFile);
        }
        loader.diagnostics.push_leniently(finding);
    }
    if findings.has_errors() {
        // Whatever nests the same files next must find their mistakes too.
        reader.cache.clear();
        return None;
    }
    member
}

/// The warning for a file that is not read.
fn skipped(file: &str, why: &str, help: String) -> Diagnostic {
    Diagnostic::unplaced(format!("`{file}` is skipped, as {why}"))
        .help(help)
        .lint(Lint::SkippedFile)
}

/// Reads one file of the folder. Gives `None` if it is no prefab, or cannot be read.
fn member(reader: &mut Reader<'_>, entry: &Entry) -> Option<Member> {
    let Entry { name, path, .. } = entry;
    let file = reader.loader.site.show(path);
    let needs = |feature: &str| {
        let advice = exclude::advice(name);
        format!("turn on prebake's `{feature}` feature to read it, or {advice}")
    };
    let extension = paths::extension(path);
    let may_be_data = match extension.as_str() {
        "glb" | "gltf" if cfg!(not(feature = "gltf")) || reader.loader.lacks("gltf") => {
            let warning = skipped(&file, "it is a glTF model", needs("gltf"));
            reader.loader.diagnostics.push(warning);
            return None;
        }
        "glb" | "gltf" => false,
        // These are JSON, but always a level editor's.
        "ldtk" | "tmj" => return None,
        _ => {
            let format = Format::by_extension(path).filter(|format| format.entries.is_some())?;
            if let Some(feature) = reader.loader.format_of(path, Some(format)).missing_feature {
                let warning = skipped(&file, "its format is off", needs(feature));
                reader.loader.diagnostics.push_leniently(warning);
                return None;
            }
            // A `.prefab` is surely a prefab. Any other file could hold any data.
            extension != "prefab"
        }
    };

    let expansion = if let Some(nested) = reader.cache.get(path) {
        nested.clone()
    } else {
        let id = reader.loader.read(path);
        let id = id
            .map_err(|error| reader.loader.report(vec![error], Some(name)))
            .ok()?;
        let document = if may_be_data {
            Some(prefab_document(reader.loader, id, name)?)
        } else {
            None
        };
        reader.expand_and_cache(id, document)
    };
    let mut paths = vec![reader.loader.runtime_path(path)];
    if paths::is_model(path) {
        paths.extend(['/', '|'].map(|separator| format!("{}{separator}{MODEL_PREFAB}", paths[0])));
    }
    Some(Member {
        name: stem(name).to_owned(),
        file,
        path: path.clone(),
        paths,
        rust_names: RustNames::default(),
        prefab: expansion.prefab.clone(),
    })
}

/// Parses a file that may be a prefab or other data. `listed` is its path from the folder.
fn prefab_document(loader: &mut Loader, file: FileId, listed: &str) -> Option<Value> {
    let (document, findings) = loader.parse_aside(file);
    if has_entries(&document) {
        loader.report(findings, None);
        return Some(document);
    }
    if findings.iter().any(Diagnostic::is_grave) {
        loader.report(findings, Some(listed));
        return Some(Kind::Invalid.at(document.span));
    }
    let help = format!("give it an `entity` list, or {}", exclude::advice(listed));
    let warning = skipped(&loader.sources[file].name, "it has no entries", help);
    loader.diagnostics.push(warning);
    None
}

/// `camp.prefab`, `camp.toml` and `camp.prefab.toml` are all `camp`.
fn stem(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.strip_suffix(".prefab").unwrap_or(stem)
}
