//! Prints the mistakes: for people on standard error, and as JSON on standard output, as Cargo does.

use std::collections::BTreeSet;
use std::io::{self, Stderr, Write};

use annotate_snippets::{Group, Level, Origin, Renderer};
use anstream::AutoStream;
use cargo_metadata::CompilerMessage;
use clap::ColorChoice;
use prebake_syntax::Severity;
use serde_json::json;

use super::json;
use crate::args::{Check, MessageFormat};
use crate::probe::Crate;
use crate::project::{Asset, Finding, Project};

pub struct Output {
    format: MessageFormat,
    is_quiet: bool,
    /// It drops the colours where they are not wanted.
    terminal: AutoStream<Stderr>,
}

impl Output {
    pub fn new(args: &Check) -> Self {
        let colors = match args.color {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        };
        Self {
            format: args.message_format,
            is_quiet: args.quiet,
            terminal: AutoStream::new(io::stderr(), colors),
        }
    }

    pub fn finding(&mut self, finding: &Finding<'_>, krate: Option<&Crate>) -> io::Result<()> {
        match self.format {
            MessageFormat::Human => {
                writeln!(self.terminal, "{}\n", render(finding, &Renderer::styled()))
            }
            MessageFormat::Short => writeln!(self.terminal, "{}", short(finding)),
            MessageFormat::Json => writeln!(io::stdout(), "{}", json::message(finding, krate)),
        }
    }

    pub fn rust_error(&mut self, error: &CompilerMessage) -> io::Result<()> {
        if self.format == MessageFormat::Json {
            let mut message = json!(error);
            message["reason"] = json!("compiler-message");
            return writeln!(io::stdout(), "{message}");
        }
        write!(
            self.terminal,
            "{}",
            error.message.rendered.as_deref().unwrap_or_default()
        )
    }

    /// Says something that is about no asset.
    pub fn remark(&mut self, severity: Severity, text: &str) -> io::Result<()> {
        let remark = Group::with_title(level(severity).primary_title(text));
        writeln!(self.terminal, "{}", Renderer::styled().render(&[remark]))
    }

    pub fn finish(
        &mut self,
        project: &Project,
        errors: usize,
        warnings: usize,
        success: bool,
    ) -> io::Result<()> {
        if self.format == MessageFormat::Json {
            let finished = json!({"reason": "build-finished", "success": success});
            return writeln!(io::stdout(), "{finished}");
        }
        if self.is_quiet {
            return Ok(());
        }
        let readings = project.assets.iter().flat_map(Asset::readings);
        let sources = readings.flat_map(|reading| reading.sources.all());
        let files: BTreeSet<_> = sources.map(|source| &source.path).collect();
        let files = files.into_iter().filter(|path| !path.is_dir()).count();
        let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let summary = format!(
            "{} and {}",
            count(errors, "error"),
            count(warnings, "warning")
        );
        writeln!(
            self.terminal,
            "{:>12} {}: {summary}",
            "Checked",
            count(files, "file")
        )
    }
}

fn level(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    }
}

/// What rustc calls a severity.
pub fn level_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
    }
}

/// The message with its line. One that is in no file points at its call.
pub fn render(finding: &Finding<'_>, renderer: &Renderer) -> String {
    let Finding {
        diagnostic,
        sources,
        call,
    } = finding;
    let level = level(diagnostic.severity);
    let Some(span) = call.span.as_ref().filter(|_| diagnostic.span.is_none()) else {
        return diagnostic.render_with(sources, level, renderer);
    };
    let origin = Origin::path(&span.file_name)
        .line(span.line_start)
        .char_column(span.column_start);
    let help = diagnostic.help_text(sources);
    let group = Group::with_title(level.primary_title(diagnostic.title(sources)))
        .element(origin)
        .elements(help.map(|help| Level::HELP.message(help)));
    renderer.render(&[group])
}

/// `path:line:column: error: message: help`.
fn short(finding: &Finding<'_>) -> String {
    let Finding {
        diagnostic,
        sources,
        call,
    } = finding;
    let place = match (diagnostic.span, &call.span) {
        (Some(span), _) => {
            let start = json::Point::new(&sources[span.file], span.start);
            format!(
                "{}:{}:{}: ",
                sources[span.file].name, start.line, start.column
            )
        }
        (None, Some(span)) => format!(
            "{}:{}:{}: ",
            span.file_name, span.line_start, span.column_start
        ),
        (None, None) => String::new(),
    };
    let level = level_name(diagnostic.severity);
    let help = diagnostic
        .help_text(sources)
        .map(|help| format!(": {help}"));
    let title = diagnostic.title(sources);
    format!("{place}{level}: {title}{}", help.unwrap_or_default())
}
