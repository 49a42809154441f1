//! The checks that need Rust types, run by an ordinary program.
//!
//! In a build, rustc interprets `prebake-check`, and its mistakes come out as the text of one panic.
//! Here the very same functions run natively, and their mistakes come out as diagnostics like any
//! other. So no front end can disagree with the compiler.

use prebake_check::lint::PerLint;
use prebake_check::lower::{Buffers, Context, FREE, Key, Outcome, lower};
use prebake_check::mistake::{MAX_SHOWN, Mistakes};
use prebake_check::report::{self, File, Report, Worded};
use prebake_check::schema::Record;
use prebake_syntax::{
    Diagnostic, Diagnostics, FileId, Level, Lint, Source, Sources, Span, TypeLint,
};

use crate::Loader;
use crate::prefab::encode::{Encoded, Part, Reading, Text};

/// The components of one [`Part`], as the runtime reads them. After a mistake they are useless.
#[derive(Debug, PartialEq, Eq)]
pub struct Tape<'a> {
    /// Where each row starts, and then the words that `prebake_check::schema::Ty` describes.
    pub words: Vec<u32>,
    /// The texts that they refer to.
    pub texts: Vec<&'a str>,
    /// The embedded files that they refer to.
    pub blobs: Vec<&'a [u8]>,
}

/// What [`typecheck`] makes of a model.
pub struct Checked<'a> {
    /// One for each of its parts.
    pub tapes: Vec<Tape<'a>>,
    /// What the registry says about each of its keys.
    pub keys: Vec<Key>,
    /// For each part, see [`Buffers::marks`].
    marks: Vec<Vec<u8>>,
    mistakes: Vec<Mistakes<'a>>,
}

/// Checks a model that `loader` has read against the component types of a game, and adds what it
/// finds to the loader's diagnostics.
///
/// `registry` is the `REGISTRY` of a type that derives `Components`.
pub fn typecheck<'a>(
    loader: &mut Loader,
    model: &'a Encoded,
    registry: &'static Record,
) -> Checked<'a> {
    let Loader {
        sources,
        diagnostics,
        ..
    } = loader;
    let levels = TypeLint::ALL.map(|lint| diagnostics.lints.level(Lint::Type(lint)));
    let mut checked = Checked {
        tapes: Vec::new(),
        keys: Vec::new(),
        marks: Vec::new(),
        mistakes: Vec::new(),
    };
    for part in &model.parts {
        let input = PartInput::new(part, model, registry);
        let run = input.run(levels);
        report_errors(&run.outcome.mistakes, sources, diagnostics);
        for warning in part
            .warnings
            .iter()
            .filter(|warning| (run.marks[warning.node] != FREE) == warning.if_taken)
        {
            diagnostics.push(warning.diagnostic.clone());
        }
        // The checker keeps the places of errors alone. So it runs again with the lints that
        // warn denied, and the sink then gives their findings the right severity.
        if run.outcome.warned.len > 0 {
            let strict = input.run(levels.map(|level| {
                if level == Level::Warn {
                    Level::Deny
                } else {
                    Level::Allow
                }
            }));
            let findings = as_diagnostics(&strict.outcome.mistakes, sources)
                .filter(|found| found.lint.is_some());
            findings.for_each(|finding| diagnostics.push(finding));
        }
        // The first part looks up every key.
        if checked.tapes.is_empty() {
            checked.keys = run.keys;
        }
        checked.tapes.push(run.tape);
        checked.marks.push(run.marks);
        checked.mistakes.push(run.outcome.mistakes);
    }
    checked
}

impl Checked<'_> {
    /// Whether a field has taken a text as a path.
    pub fn is_taken(&self, Reading { part, node }: Reading) -> bool {
        self.marks[part][node] != FREE
    }

    /// The message with which rustc would stop at the asset or the folder `name`, if it would.
    pub fn compiler_message(&self, name: &str, sources: &Sources) -> Option<String> {
        let mistakes: Vec<&Mistakes<'_>> = self.mistakes.iter().collect();
        if !Report::is_due(&mistakes) {
            return None;
        }
        let packed: Vec<PackedSource<'_>> = sources
            .ids()
            .map(|id| PackedSource::new(sources, id))
            .collect();
        let files: Vec<File<'_>> = packed.iter().map(PackedSource::file).collect();
        Some(Report::new(name, &mistakes, &files).as_str().to_owned())
    }
}

/// Owns what a macro would emit as literals for a [`File`].
struct PackedSource<'a> {
    source: &'a Source,
    line_starts: Vec<u8>,
    columns: Vec<u8>,
    cells: Vec<u8>,
    headers: Vec<&'a str>,
    notation: String,
}

impl<'a> PackedSource<'a> {
    fn new(sources: &'a Sources, id: FileId) -> Self {
        let source = &sources[id];
        let sheet = sources.columns(id);
        Self {
            source,
            cells: sheet.cell_bytes(),
            headers: sheet.headers.iter().map(String::as_str).collect(),
            line_starts: source.line_start_bytes(),
            columns: source.column_bytes(),
            notation: source.format.notation.pack(),
        }
    }

    fn file(&self) -> File<'_> {
        let Self {
            source,
            line_starts,
            columns,
            cells,
            headers,
            notation,
        } = self;
        File {
            path: &source.name,
            bytes: &source.bytes,
            line_starts,
            columns,
            cells,
            headers,
            notation,
        }
    }
}

fn report_errors(mistakes: &Mistakes<'_>, sources: &Sources, diagnostics: &mut Diagnostics) {
    as_diagnostics(mistakes, sources).for_each(|error| diagnostics.push(error));
    if mistakes.overflowed {
        diagnostics.push(Diagnostic::unplaced(format!(
            "the types were checked up to the first {MAX_SHOWN} mistakes"
        )));
    }
}

fn as_diagnostics(mistakes: &Mistakes<'_>, sources: &Sources) -> impl Iterator<Item = Diagnostic> {
    mistakes.iter().map(|mistake| {
        let place = mistake.place;
        let span = Span {
            file: FileId(place.file),
            start: place.start,
            end: place.end,
        };
        let source = &sources[span.file];
        let Worded {
            message,
            help,
            lint,
        } = report::word(mistake, &source.bytes, &source.format.notation);
        let mut diagnostic = Diagnostic::new(span, message).help(help);
        diagnostic.lint = Lint::named(lint);
        diagnostic
    })
}

/// One part, with its literals as the checker takes them.
struct PartInput<'a> {
    part: &'a Part,
    /// The model that it is a part of.
    model: &'a Encoded,
    registry: &'static Record,
    texts: Vec<&'a str>,
    blobs: Vec<&'a [u8]>,
}

/// What one run of the checker gives.
struct Run<'a> {
    outcome: Outcome<'a>,
    tape: Tape<'a>,
    /// See [`Buffers::marks`].
    marks: Vec<u8>,
    keys: Vec<Key>,
}

impl<'a> PartInput<'a> {
    fn new(part: &'a Part, model: &'a Encoded, registry: &'static Record) -> Self {
        let texts = part.texts.iter().map(|text| match text {
            Text::Written(text) => text,
            Text::File(embed) => embed.text().unwrap_or_default(),
        });
        let blobs = part.blobs.iter().map(|embed| embed.bytes.as_slice());
        Self {
            part,
            model,
            registry,
            texts: texts.collect(),
            blobs: blobs.collect(),
        }
    }

    /// As in a build, a tape that is guessed too short tells how long it must be.
    fn run(&self, levels: PerLint<Level>) -> Run<'a> {
        let guess = self.part.tape_guess();
        let run = self.run_with_room(levels, guess);
        if run.outcome.words <= guess {
            run
        } else {
            self.run_with_room(levels, run.outcome.words)
        }
    }

    fn run_with_room(&self, levels: PerLint<Level>, words: usize) -> Run<'a> {
        let context = Context {
            registry: Some(self.registry),
            nodes: &[],
            runs: &self.part.runs,
            texts: &self.texts,
            blobs: &self.blobs,
            levels,
            has_world: !self.model.lacks_world,
        };
        let mut tape = Tape {
            words: vec![0; words],
            texts: vec![""; self.texts.len()],
            blobs: vec![&[]; self.blobs.len()],
        };
        let mut marks = vec![FREE; self.part.nodes.len()];
        let mut keys = vec![Key::UNKNOWN; self.model.keys.len()];
        let buffers = Buffers {
            tape: &mut tape.words,
            literals: &mut vec![0; self.texts.len() + self.blobs.len()],
            texts: &mut tape.texts,
            blobs: &mut tape.blobs,
            marks: &mut marks,
            keys: &mut keys,
        };
        let outcome = lower(&self.part.nodes, &context, buffers);
        tape.words.truncate(outcome.words);
        tape.texts.truncate(outcome.texts);
        tape.blobs.truncate(outcome.blobs);
        Run {
            outcome,
            tape,
            marks,
            keys,
        }
    }
}
