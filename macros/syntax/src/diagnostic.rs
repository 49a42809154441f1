//! Errors and warnings that point into assets, and the sink that collects them.
//!
//! A [`Diagnostic`] is plain data, so each front end can show it in its own way. The `render`
//! module has the way that looks like rustc's.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use crate::{Level, Lint, Lints, Notation, Span, sort};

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
    /// Whether it stops the build. [`Diagnostics::push`] sets this from the lint's level.
    pub severity: Severity,
    /// What is wrong, in the words of the asset's author.
    pub message: String,
    /// Where. Without a place, it is about the macro's own arguments.
    pub span: Option<Span>,
    /// The lint that waives it.
    pub lint: Option<Lint>,
    /// Whether it concerns only the scalar that it points at, and so nobody who leaves that out.
    pub is_local: bool,
    /// A second place that explains it. Boxed, as few have one and many functions return errors.
    pub related: Option<Box<Related>>,
    pub(crate) help: Option<Help>,
}

/// A second place that a [`Diagnostic`] points out.
#[derive(Clone, Debug)]
pub struct Related {
    /// Where.
    pub span: Span,
    /// What is there, such as "first here".
    pub label: String,
}

/// What would be right.
///
/// The code that finds a mistake sees only values, which may come from files in several formats.
/// So a help is a function of the notation, and is written once the mistake's file is known.
#[derive(Clone)]
pub(crate) struct Help(pub Arc<dyn Fn(&Notation<'_>) -> String + Send + Sync>);

impl fmt::Debug for Help {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Help").finish_non_exhaustive()
    }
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
            lint: None,
            is_local: false,
            related: None,
            help: None,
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

    /// Says what would be right, in words that hold for every format.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        let help = help.into();
        self.help_in_notation(move |_| help.clone())
    }

    /// Says what would be right, with an example in the notation of the mistake's file.
    #[must_use]
    pub fn help_in_notation(
        self,
        help: impl Fn(&Notation<'_>) -> String + Send + Sync + 'static,
    ) -> Self {
        Self {
            help: Some(Help(Arc::new(help))),
            ..self
        }
    }

    /// Points out a second place.
    #[must_use]
    pub fn related(self, span: Span, label: impl Into<String>) -> Self {
        let related = Related {
            span,
            label: label.into(),
        };
        Self {
            related: Some(Box::new(related)),
            ..self
        }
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
    #[must_use]
    pub fn unwaivable(self) -> Self {
        Self { lint: None, ..self }
    }

    /// Says that the rest of the file is read rightly in spite of it.
    #[must_use]
    pub fn local(self) -> Self {
        Self {
            is_local: true,
            ..self
        }
    }

    /// Whether it is an error that casts doubt on all of its file, as a syntax error does.
    pub fn is_grave(&self) -> bool {
        self.severity == Severity::Error && !self.is_local && self.lint.is_none()
    }

    /// Its places.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let related = self.related.as_ref().map(|related| related.span);
        self.span.into_iter().chain(related)
    }
}

/// Collects the diagnostics of one macro call, at the levels that the lints have.
#[derive(Debug, Default)]
pub struct Diagnostics {
    /// The levels.
    pub lints: Lints,
    list: Vec<Diagnostic>,
    /// The place and the message of each. A file that is nested twice has its mistakes once.
    seen: BTreeSet<(Option<Span>, String)>,
    has_errors: bool,
}

impl Diagnostics {
    /// An empty sink with the same levels, for findings that may be dropped.
    #[must_use]
    pub fn scratch(&self) -> Self {
        Self {
            lints: self.lints.clone(),
            ..Self::default()
        }
    }

    /// Adds a diagnostic, unless its lint is allowed or it is there already.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.push_at(self.level(&diagnostic), diagnostic);
    }

    /// Adds a kind of finding that is younger than its lint. A project that denies that lint has
    /// built in spite of it, so it is an error only under `all = "deny"`.
    pub fn push_leniently(&mut self, diagnostic: Diagnostic) {
        let level = match self.level(&diagnostic) {
            Level::Deny if self.lints.all != Some(Level::Deny) => Level::Warn,
            level => level,
        };
        self.push_at(level, diagnostic);
    }

    fn push_at(&mut self, level: Level, mut diagnostic: Diagnostic) {
        match level {
            Level::Allow => return,
            Level::Warn => diagnostic.severity = Severity::Warning,
            Level::Deny => {
                diagnostic.severity = Severity::Error;
                self.has_errors = true;
            }
        }
        if self
            .seen
            .insert((diagnostic.span, diagnostic.message.clone()))
        {
            self.list.push(diagnostic);
        }
    }

    /// Adds a diagnostic that [`Diagnostics::drain`] has given, with the severity that it has.
    pub fn restore(&mut self, diagnostic: Diagnostic) {
        let level = match diagnostic.severity {
            Severity::Error => Level::Deny,
            Severity::Warning => Level::Warn,
        };
        self.push_at(level, diagnostic);
    }

    /// Takes all the diagnostics out, in the order in which they were added.
    pub fn drain(&mut self) -> Vec<Diagnostic> {
        self.seen.clear();
        self.has_errors = false;
        std::mem::take(&mut self.list)
    }

    /// Adds the error of `result`, or else gives its value.
    pub fn take<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// Whether there are already far more than one build shows, so that costly help is wasted.
    pub fn is_crowded(&self) -> bool {
        self.list.len() > 200
    }

    /// What pushing `diagnostic` would do to the build.
    pub fn level(&self, diagnostic: &Diagnostic) -> Level {
        diagnostic
            .lint
            .map_or(Level::Deny, |lint| self.lints.level(lint))
    }

    /// Whether the findings of `lint` are dropped.
    pub fn allows(&self, lint: Lint) -> bool {
        self.lints.level(lint) == Level::Allow
    }

    /// Whether the findings of `lint` stop the build.
    pub fn denies(&self, lint: Lint) -> bool {
        self.lints.level(lint) == Level::Deny
    }

    /// Whether anything stops the build.
    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// The diagnostics in file order.
    pub fn sorted(&self) -> Vec<&Diagnostic> {
        let mut sorted: Vec<_> = self.list.iter().collect();
        sort::by_key(&mut sorted, |diagnostic| diagnostic.span);
        sorted
    }
}
