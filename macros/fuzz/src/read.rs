//! Does with a file what each macro does, short of making tokens.
//!
//! The result is text without places, so that a test can compare two ways of saving one asset.
//! Every span that comes up on the way is checked.

use std::path::Path;
use std::sync::Arc;

use prebake::__private::Data;
use prebake::Components;
use prebake_formats::Loader;
use prebake_formats::blockstate::{self, Pack, Request};
use prebake_formats::files::Disk;
use prebake_formats::loader::Site;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::prefab::{Folder, Prefab, ReadOptions, Table};
use prebake_formats::script::Script;
use prebake_formats::typecheck::{Checked, typecheck};
use prebake_syntax::format::datalist;
use prebake_syntax::value::Kind;
use prebake_syntax::{Sources, Span, Value};

use crate::baked;
use crate::types::{All, Game, Row};

/// How many messages are rendered. A macro shows at most 40 errors and 40 warnings.
const MAX_RENDERED: usize = 80;

/// A macro call, with its path.
#[derive(Clone, Copy, Debug)]
pub enum Read {
    /// The parser alone, by Ant's rules.
    DataList(&'static str),
    /// The parser of the file's own format alone.
    Parse(&'static str),
    /// `include_prefab!`, against a registry that has every kind of type.
    Prefab(&'static str),
    /// `include_prefab!`, without the types.
    Untyped(&'static str),
    /// The same without encoding, and only for the number of entities.
    Size(&'static str),
    /// `include_prefabs!`, without the types.
    Folder(&'static str),
    /// `include_data!`, and the runtime's reading of the result.
    Data(&'static str),
    /// `include_table!`.
    Table(&'static str),
    /// `include_blockstates!`, with geometry.
    Pack(&'static str),
    /// `include_script!`.
    Script(&'static str),
}

/// What a call would bake, as text that holds no place, or else its messages.
pub type Outcome = Result<String, String>;

impl Read {
    /// Runs the call in a package.
    ///
    /// # Errors
    /// If the build would fail.
    pub fn run(self, package: &Path) -> Outcome {
        let mut loader = Loader::new(Arc::new(Disk), Site::new(package));
        let baked = self.bake(&mut loader).unwrap_or_default();
        let mut messages = String::new();
        for (position, diagnostic) in loader.diagnostics.sorted().into_iter().enumerate() {
            diagnostic
                .spans()
                .for_each(|span| check_span(&loader.sources, span));
            if position < MAX_RENDERED {
                messages += &diagnostic.render(&loader.sources);
            }
        }
        if loader.diagnostics.has_errors() {
            Err(messages)
        } else {
            Ok(baked)
        }
    }

    /// Gives `None` if a mistake has stopped it early.
    fn bake(self, loader: &mut Loader) -> Option<String> {
        match self {
            Self::DataList(path) => {
                let file = loader.open(path, None)?;
                let document = datalist::parse(loader.sources.input(file), &mut loader.diagnostics);
                check_value(&loader.sources, &document);
                Some(String::new())
            }
            Self::Parse(path) => {
                let file = loader.open(path, None)?;
                let document = loader.sources.parse(file, &mut loader.diagnostics);
                check_value(&loader.sources, &document);
                Some(without_spans(&format!("{document:?}")))
            }
            Self::Prefab(path) => {
                let encoded = Encoded::new(&[&read_prefab(loader, path)?], loader);
                let checked = check_types::<Game>(loader, &encoded)?;
                Some(format!("{:?}", checked.tapes))
            }
            Self::Untyped(path) => {
                let prefab = read_prefab(loader, path)?;
                Encoded::new(&[&prefab], loader);
                Some(describe(&prefab, loader))
            }
            Self::Size(path) => Some(read_prefab(loader, path)?.entities.len().to_string()),
            Self::Folder(path) => Some(bake_folder(loader, path)),
            Self::Data(path) => {
                let file = loader.open(path, None)?;
                let encoded = Encoded::new(&[&Prefab::read_data(loader, file)], loader);
                let checked = check_types::<Data<All>>(loader, &encoded)?;
                Some(format!("{:?}", baked::read::<All>(&checked.tapes[0])))
            }
            Self::Table(path) => {
                let table = Table::read(loader, path, None, &ReadOptions::default(), None);
                let encoded = Encoded::new(&[&table.rows], loader);
                let checked = check_types::<Data<Row>>(loader, &encoded)?;
                Some(format!("{:?}{:?}", table.variants(), checked.tapes))
            }
            Self::Pack(path) => bake_pack(loader, path),
            Self::Script(path) => {
                let file = loader.open(path, None)?;
                let script = Script::read(loader, file);
                Some(without_spans(&format!("{:?}", script.class)))
            }
        }
    }
}

fn read_prefab(loader: &mut Loader, path: &str) -> Option<Prefab> {
    let file = loader.open(path, None)?;
    Some(Prefab::read(loader, file))
}

/// Runs the const checker against the registry `R`. Gives `None` if the build would fail, for this
/// or for an earlier reason.
fn check_types<'a, R: Components>(
    loader: &mut Loader,
    encoded: &'a Encoded,
) -> Option<Checked<'a>> {
    let checked = typecheck(loader, encoded, R::REGISTRY?);
    for warning in encoded.parts.iter().flat_map(|part| &part.warnings) {
        warning
            .diagnostic
            .spans()
            .for_each(|span| check_span(&loader.sources, span));
    }
    // The layout of rustc's message is const code too, and must not panic either.
    let message = checked.compiler_message("the asset", &loader.sources);
    assert!(
        message.is_none() || loader.diagnostics.has_errors(),
        "only rustc would say {message:?}"
    );
    (!loader.diagnostics.has_errors()).then_some(checked)
}

fn bake_folder(loader: &mut Loader, path: &str) -> String {
    let Folder { members, .. } = Folder::read(loader, path, None);
    let prefabs: Vec<&Prefab> = members.iter().map(|member| &member.prefab).collect();
    Encoded::new(&prefabs, loader);
    members
        .iter()
        .map(|member| member.name.clone() + &describe(&member.prefab, loader))
        .collect()
}

fn bake_pack(loader: &mut Loader, path: &str) -> Option<String> {
    let options = blockstate::Options {
        geometry: true,
        quads: true,
        ..blockstate::Options::default()
    };
    let pack = Pack::read(loader, Request::Packs(&[path.to_owned()]), &options);
    if loader.diagnostics.has_errors() {
        return None;
    }
    let tables = blockstate::encode::Encoded::new(&pack, &options);
    let rows = [
        tables.states.bytes(),
        tables.choices.bytes(),
        tables.faces.bytes(),
        tables.floats.bytes(),
        tables.quads.positions.bytes(),
        tables.quads.sides.bytes(),
    ];
    Some(format!(
        "{}{}{}",
        tables.block_names.text,
        tables.model_names.text,
        rows.concat().escape_ascii()
    ))
}

/// A prefab's entities as text, without their places or the package's temporary folder.
fn describe(prefab: &Prefab, loader: &Loader) -> String {
    without_spans(&format!("{:?}", prefab.entities))
        .replace(&*loader.site.package.to_string_lossy(), "")
}

/// Cuts each `Span { .. }` out of `Debug` output.
fn without_spans(debug: &str) -> String {
    let mut pieces = debug.split("Span { file");
    let first = pieces.next();
    first
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once('}').map_or(piece, |(_, rest)| rest)))
        .collect()
}

/// Checks every span in a value.
fn check_value(sources: &Sources, value: &Value) {
    check_span(sources, value.span);
    match &value.kind {
        Kind::List(items) => items.iter().for_each(|item| check_value(sources, item)),
        Kind::Map(entries) => {
            for entry in entries.iter() {
                check_span(sources, entry.key.span);
                check_value(sources, &entry.value);
            }
        }
        Kind::Convert(table) => check_value(sources, table),
        _ => {}
    }
}

/// Panics unless a span lies inside its file, on character boundaries.
fn check_span(sources: &Sources, span: Span) {
    let bytes = &sources[span.file].bytes;
    let range = span.range();
    assert!(
        range.start <= range.end && range.end <= bytes.len(),
        "{span:?} is outside its {} bytes",
        bytes.len()
    );
    for at in [range.start, range.end] {
        assert!(!splits_char(bytes, at), "{span:?} splits a character");
    }
}

/// Whether a valid character starts before `at` and ends after it. The rest need not be UTF-8.
fn splits_char(bytes: &[u8], at: usize) -> bool {
    (at.saturating_sub(3)..at).any(|start| {
        let window = &bytes[start..bytes.len().min(start + 4)];
        let chunk = window.utf8_chunks().next();
        let first = chunk.and_then(|chunk| chunk.valid().chars().next());
        first.is_some_and(|char| start + char.len_utf8() > at)
    })
}
