//! What each macro does with its files, up to the tokens.

use std::path::Path;

use prebake_formats::blockstate::{self, Pack, Request};
use prebake_formats::loader::Site;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::prefab::{Folder, Prefab};
use prebake_formats::script::Script;
use prebake_formats::value::Kind;
use prebake_formats::{Loader, Sources, Span, Value, datalist};

use crate::checker;

/// A macro call, with its path.
#[derive(Clone, Copy, Debug)]
pub enum Read {
    /// The parser alone.
    DataList(&'static str),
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
        let mut loader = Loader::new(Site::new(package));
        let baked = self.bake(&mut loader).unwrap_or(Ok(String::new()));
        let mut messages = String::new();
        for (position, diagnostic) in loader.diagnostics.sorted().into_iter().enumerate() {
            diagnostic
                .spans()
                .for_each(|span| check_span(&loader.sources, span));
            if position < 80 {
                messages += &diagnostic.render(&loader.sources);
            }
        }
        match baked {
            Ok(baked) if !loader.diagnostics.has_errors() => Ok(baked),
            other => Err(messages + &other.err().unwrap_or_default()),
        }
    }

    fn bake(self, loader: &mut Loader) -> Option<Outcome> {
        Some(match self {
            Self::DataList(path) => {
                let file = loader.open(path, None)?;
                let document = datalist::parse(&loader.sources, file, &mut loader.diagnostics);
                check_value(&loader.sources, &document);
                Ok(String::new())
            }
            Self::Prefab(path) | Self::Untyped(path) => {
                let file = loader.open(path, None)?;
                let prefab = Prefab::read(loader, file);
                let encoded = Encoded::new(&[&prefab], loader);
                if let Self::Prefab(_) = self {
                    checker::prefab(&encoded, loader)
                } else {
                    Ok(describe(&prefab, loader))
                }
            }
            Self::Size(path) => {
                let file = loader.open(path, None)?;
                Ok(Prefab::read(loader, file).entities.len().to_string())
            }
            Self::Folder(path) => {
                let folder = Folder::read(loader, path, None);
                Encoded::new(
                    &folder
                        .members
                        .iter()
                        .map(|member| &member.prefab)
                        .collect::<Vec<_>>(),
                    loader,
                );
                Ok(folder
                    .members
                    .iter()
                    .map(|member| member.name.clone() + &describe(&member.prefab, loader))
                    .collect())
            }
            Self::Data(path) => {
                let file = loader.open(path, None)?;
                let prefab = Prefab::read_data(loader, file);
                checker::data(&Encoded::new(&[&prefab], loader), loader)
            }
            Self::Pack(path) => {
                let pack = Pack::read(loader, Request::Packs(&[path.to_owned()]), None);
                let tables = (!loader.diagnostics.has_errors())
                    .then(|| blockstate::encode::Encoded::new(&pack, true))?;
                let all = [
                    tables.states.bytes(),
                    tables.choices.bytes(),
                    tables.faces.bytes(),
                    tables.floats.bytes(),
                ];
                Ok(format!(
                    "{}{}{}",
                    tables.block_names.text,
                    tables.model_names.text,
                    all.concat().escape_ascii()
                ))
            }
            Self::Script(path) => {
                let file = loader.open(path, None)?;
                Ok(without_spans(&format!(
                    "{:?}",
                    Script::read(loader, file).class
                )))
            }
        })
    }
}

fn describe(prefab: &Prefab, loader: &Loader) -> String {
    without_spans(&format!("{:?}", prefab.entities))
        .replace(&*loader.site.package.to_string_lossy(), "")
}

fn without_spans(debug: &str) -> String {
    let mut pieces = debug.split("Span { file");
    let first = pieces.next();
    first
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once('}').map_or(piece, |(_, rest)| rest)))
        .collect()
}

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

pub(crate) fn check_span(sources: &Sources, span: Span) {
    let (bytes, range) = (&sources[span.file].bytes, span.range());
    assert!(
        range.start <= range.end && range.end <= bytes.len(),
        "{span:?} is outside its {} bytes",
        bytes.len()
    );
    for at in [range.start, range.end] {
        let is_inside = |start: usize| {
            let first = bytes[start..bytes.len().min(start + 4)]
                .utf8_chunks()
                .next();
            first
                .and_then(|chunk| chunk.valid().chars().next())
                .is_some_and(|char| start + char.len_utf8() > at)
        };
        assert!(
            !(at.saturating_sub(3)..at).any(is_inside),
            "{span:?} splits a character"
        );
    }
}
