//! Errors and warnings that point into assets.

use std::collections::BTreeSet;

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};

use crate::document::respell;
use crate::{Level, Lint, Lints, Sources, Span, Syntax, slips};

/// Whether a diagnostic stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// One mistake: what is wrong, where, and what would be right.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// Whether it stops the build.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where. Without a place, it is about the macro's own arguments.
    pub span: Option<Span>,
    /// What would be right.
    pub help: Option<String>,
    /// The lint that waives it.
    pub lint: Option<Lint>,
    related: Option<Box<(Span, String)>>,
}

impl Diagnostic {
    /// An error at `span`.
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self::unplaced(message).at(span)
    }

    /// An error that has no place yet.
    pub fn unplaced(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            span: None,
            help: None,
            lint: None,
            related: None,
        }
    }

    /// Gives it a place, unless it has one.
    #[must_use]
    pub fn at(self, span: Span) -> Self {
        Self {
            span: self.span.or(Some(span)),
            ..self
        }
    }

    /// Says what would be right.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    /// Points out a second place.
    #[must_use]
    pub fn related(self, span: Span, label: impl Into<String>) -> Self {
        Self {
            related: Some(Box::new((span, label.into()))),
            ..self
        }
    }

    /// Its places.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.span
            .into_iter()
            .chain(self.related.as_deref().map(|(span, _)| *span))
    }

    pub(crate) fn has_related(&self) -> bool {
        self.related.is_some()
    }

    /// Makes it waivable.
    #[must_use]
    pub fn lint(self, lint: Lint) -> Self {
        Self {
            lint: Some(lint),
            ..self
        }
    }

    /// Makes it an error whatever its lint's level, where there is no way to go on.
    pub(crate) fn unwaivable(self) -> Self {
        Self { lint: None, ..self }
    }

    /// The message with the name of its lint, and the help, each as one line.
    pub(crate) fn wording(&self, sources: &Sources) -> (String, Option<String>) {
        let lint = self
            .lint
            .map(|lint| format!(" [{}]", lint.name()))
            .unwrap_or_default();
        let syntax = self
            .span
            .map_or(Syntax::DataList, |span| sources[span.file].syntax());
        (
            shorten(&self.message) + &lint,
            self.help
                .as_deref()
                .map(|help| shorten(&respell(help, syntax))),
        )
    }

    /// The whole text, for rustc or a program to put `error: ` or `warning: ` before.
    pub fn render(&self, sources: &Sources) -> String {
        let (title, help) = self.wording(sources);
        let Some(span) = self.span else {
            return help.map_or(title.clone(), |help| format!("{title}: {help}"));
        };
        let mut group = Group::with_title(
            annotate_snippets::Level::ERROR
                .no_name()
                .primary_title(title),
        )
        .element(snippet(sources, span, AnnotationKind::Primary, help));
        if let Some((span, label)) = self.related.as_deref() {
            group = group.element(snippet(
                sources,
                *span,
                AnnotationKind::Context,
                Some(label.clone()),
            ));
        }
        if let Some(note) = slips::note(&sources[span.file], span) {
            group = group.element(annotate_snippets::Level::NOTE.message(note));
        }
        Renderer::plain().render(&[group])
    }
}

/// Keeps the two ends of a message that quotes a great deal of asset text, on one line.
fn shorten(message: &str) -> String {
    const END: usize = 200;
    let message = message.replace(char::is_control, "?");
    if message.len() <= 3 * END {
        return message;
    }
    let (head, tail) = (
        message.floor_char_boundary(END),
        message.ceil_char_boundary(message.len() - END),
    );
    format!("{}...{}", &message[..head], &message[tail..])
}

/// The line on which `span` starts, marked to the end of the span or the line.
fn snippet(
    sources: &Sources,
    span: Span,
    kind: AnnotationKind,
    label: Option<String>,
) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
    let source = &sources[span.file];
    let number = source.line_number(span.start);
    let line = source.line(number);
    // One `?` per stray byte keeps the offsets true.
    let mut text = String::new();
    for chunk in source.bytes[line.clone()].utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| '?'));
    }
    let start = text.floor_char_boundary((span.start as usize).saturating_sub(line.start));
    let end = text.ceil_char_boundary((span.end as usize).saturating_sub(line.start));
    Snippet::source(text)
        .path(&source.name)
        .line_start(number)
        .annotation(kind.span(start..end).label(label))
}

/// Collects diagnostics, each once, at the levels that the lints have.
#[derive(Debug, Default)]
pub struct Diagnostics {
    /// The levels.
    pub lints: Lints,
    list: Vec<Diagnostic>,
    seen: BTreeSet<(Option<Span>, String)>,
    has_errors: bool,
}

impl Diagnostics {
    /// Adds a diagnostic, unless its lint is allowed.
    pub fn push(&mut self, mut diagnostic: Diagnostic) {
        match self.level(&diagnostic) {
            Level::Allow => return,
            Level::Warn => diagnostic.severity = Severity::Warning,
            Level::Deny => self.has_errors = true,
        }
        if self
            .seen
            .insert((diagnostic.span, diagnostic.message.clone()))
        {
            self.list.push(diagnostic);
        }
    }

    /// Adds the error of `result`, or else gives its value.
    pub(crate) fn take<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// Whether there are already far more than one build shows, so that costly help is wasted.
    pub(crate) fn is_crowded(&self) -> bool {
        self.list.len() > 200
    }

    pub(crate) fn allows(&self, lint: Lint) -> bool {
        self.lints.level(lint) == Level::Allow
    }

    /// What pushing `diagnostic` would do to the build.
    pub(crate) fn level(&self, diagnostic: &Diagnostic) -> Level {
        diagnostic
            .lint
            .map_or(Level::Deny, |lint| self.lints.level(lint))
    }

    pub(crate) fn denies(&self, lint: Lint) -> bool {
        self.lints.level(lint) == Level::Deny
    }

    /// Whether anything stops the build.
    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// The diagnostics in file order.
    pub fn sorted(&self) -> Vec<&Diagnostic> {
        let mut sorted: Vec<_> = self.list.iter().collect();
        sorted.sort_by_key(|diagnostic| diagnostic.span);
        sorted
    }
}
