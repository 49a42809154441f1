//! How each kind of asset is read again, compared with the version before it, and put into effect.

mod data;
mod files;
mod prefab;
mod script;

use std::sync::Arc;

use prebake::__private::Part;
use prebake::__private::reload::{Call, Content, inventory};
use prebake_formats::Loader;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::prefab::{Pointer, ReadOptions};
use prebake_formats::typecheck::{Checked, Tape, typecheck};
use prebake_syntax::Format;

use crate::hub::Publish;
use crate::trail::Recorder;
use crate::unit::{Unit, path_of};

/// One read of a macro call's files.
pub struct Reading<'a> {
    pub call: &'static Call,
    pub loader: Loader,
    /// What the loader reads through.
    pub files: &'a Arc<Recorder>,
}

/// Why the old version stays.
pub enum Refusal {
    /// The loader has them.
    Mistakes,
    /// The cause, as the end of a sentence.
    Rebuild(String),
}

/// How a version differs from the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Difference {
    None,
    /// Another save can undo it without a trace.
    Harmless,
    /// It takes something from live instances, as a file that is cut short would.
    Loses,
}

impl Difference {
    fn harmless_unless(is_same: bool) -> Self {
        if is_same { Self::None } else { Self::Harmless }
    }
}

/// One kind of asset.
trait Source: Copy + Send + 'static {
    type Version: Copy + Send + 'static;

    /// False for one that is only checked. Its refusal holds no other change back.
    const HAS_CONTENT: bool = true;

    fn compiled(self) -> Self::Version;

    /// Gives the new version, and how it differs from `old`.
    fn read(
        self,
        reading: &mut Reading<'_>,
        old: Self::Version,
    ) -> Result<(Self::Version, Difference), Refusal>;

    fn publish(self, version: Self::Version);
}

/// A [`Source`] of any kind, with its versions.
pub trait Watched {
    fn has_content(&self) -> bool;

    fn read(&mut self, reading: &mut Reading<'_>) -> Result<Difference, Refusal>;

    /// Makes what was last read the version to compare with, and gives the work of using it.
    fn accept(&mut self) -> Option<Publish>;
}

struct Versions<S: Source> {
    source: S,
    accepted: S::Version,
    read: Option<S::Version>,
}

impl<S: Source> Watched for Versions<S> {
    fn has_content(&self) -> bool {
        S::HAS_CONTENT
    }

    fn read(&mut self, reading: &mut Reading<'_>) -> Result<Difference, Refusal> {
        self.read = None;
        let (version, difference) = self.source.read(reading, self.accepted)?;
        self.read = Some(version);
        Ok(difference)
    }

    fn accept(&mut self) -> Option<Publish> {
        let source = self.source;
        let version = self.read.take()?;
        self.accepted = version;
        Some(Box::new(move || source.publish(version)))
    }
}

fn unit(call: &'static Call, path: &str, source: impl Source) -> Unit {
    let versions = Versions {
        source,
        accepted: source.compiled(),
        read: None,
    };
    Unit::new(call, path_of(path), Box::new(versions))
}

/// The units of every call in the program.
pub fn units() -> Vec<Unit> {
    let mut calls: Vec<&'static Call> = inventory::iter::<Call>().collect();
    // The linker's order is arbitrary.
    calls.sort_by_key(|call| call.targets);
    let mut units = Vec::new();
    for call in calls {
        let Some(&target) = call.targets.first() else {
            continue;
        };
        match call.content {
            Content::Prefab(prefab) => units.push(unit(call, target, prefab::Prefab(prefab))),
            Content::Prefabs(all) => {
                units.extend(
                    all.iter()
                        .map(|one| unit(call, one.path, prefab::Prefab(one))),
                );
                units.push(unit(call, target, prefab::Listing(all)));
            }
            Content::Data { part, has_world } => {
                units.push(unit(call, target, data::Data { part, has_world }));
            }
            Content::Table { parts, ids } => {
                units.push(unit(call, target, data::Table { parts, ids }));
            }
            Content::Files(all) => {
                let path = |file: &prebake::EmbeddedFile| format!("{target}/{}", file.path());
                units.extend(
                    all.iter()
                        .map(|file| unit(call, &path(file), files::File(*file))),
                );
                units.push(unit(call, target, files::Listing(all)));
            }
            Content::Script { files, signature } => {
                units.push(unit(call, target, script::Script { files, signature }));
            }
            Content::Blockstates => units.extend(
                call.targets
                    .iter()
                    .map(|pack| unit(call, pack, files::Pack(pack))),
            ),
        }
    }
    units
}

impl Reading<'_> {
    /// The call's options. The macro has found them valid.
    fn options(&self) -> ReadOptions {
        let mut options = ReadOptions {
            format: self.call.format.and_then(Format::named),
            at: self
                .call
                .at
                .and_then(|at| Pointer::parse(at).ok())
                .unwrap_or_default(),
            ..ReadOptions::default()
        };
        for pattern in self.call.exclude {
            _ = options.exclude.add(pattern);
        }
        options
    }

    /// Fails if any mistake has been found.
    fn check(&self) -> Result<(), Refusal> {
        if self.loader.diagnostics.has_errors() {
            Err(Refusal::Mistakes)
        } else {
            Ok(())
        }
    }

    /// Checks values against the call's types.
    fn typecheck<'a>(&mut self, encoded: &'a Encoded) -> Result<Checked<'a>, Refusal> {
        let registry = self.call.registry.ok_or(Refusal::Mistakes)?;
        let checked = typecheck(&mut self.loader, encoded, registry);
        self.check().map(|()| checked)
    }
}

/// A tape as the runtime reads it. Components may borrow from it, so it stays for good.
fn leak_part(tape: &Tape<'_>) -> Part {
    Part {
        words: tape.words.clone().leak(),
        texts: leak_all(tape.texts.iter().map(|text| leak_text(text))),
        blobs: leak_all(tape.blobs.iter().map(|blob| &*blob.to_vec().leak())),
    }
}

fn leak_text(text: &str) -> &'static str {
    text.to_owned().leak()
}

fn leak_all<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Vec::from_iter(items).leak()
}

/// Words the first difference between the names that a Rust type has and those that the files have
/// now. `what` makes a phrase of a name.
fn compare_names(
    compiled: &[&str],
    read: &[&str],
    what: impl Fn(&str) -> String,
) -> Result<(), Refusal> {
    let first_only_in = |these: &[&str], those: &[&str]| {
        let those: std::collections::HashSet<&&str> = those.iter().collect();
        these
            .iter()
            .find(|name| !those.contains(name))
            .map(|name| what(name))
    };
    let cause = match (first_only_in(read, compiled), first_only_in(compiled, read)) {
        (None, None) => return Ok(()),
        (Some(new), None) => format!("{new} is new"),
        (None, Some(gone)) => format!("{gone} is gone"),
        (Some(new), Some(gone)) => format!("{new} is new and {gone} is gone"),
    };
    Err(Refusal::Rebuild(cause))
}
