//! A diagnostic as text, laid out as rustc lays out its own.

use std::borrow::Cow;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use prebake_check::report::IN_COLUMN;

use crate::format::datalist;
use crate::likely_cause::{self, ErrorLine};
use crate::{Diagnostic, Lint, Source, Sources, Span};

/// How much of a line [`Diagnostic::render_brief`] shows on each side of the mistake, in bytes.
const CONTEXT: usize = 80;

/// The longest line that is laid out whole, in bytes. A minified file is one line of megabytes.
const LONGEST_LINE: usize = 2048;

impl Diagnostic {
    /// What is wrong, on one line and without the name of the lint.
    pub fn headline(&self) -> String {
        one_line(&self.message)
    }

    /// What would be right, on one line and in the notation of the mistake's file.
    pub fn help_text(&self, sources: &Sources) -> Option<String> {
        let format = self
            .span
            .map_or(&datalist::FORMAT, |span| sources[span.file].format);
        let help = self.help.as_ref()?;
        Some(one_line(&help.0(&format.notation)))
    }

    /// The headline with the column of a sheet, and with the name of the lint.
    pub fn title(&self, sources: &Sources) -> String {
        let mut title = self.headline();
        let header = self
            .span
            .and_then(|span| sources.columns(span.file).header_of(span));
        if let Some(header) = header {
            title = format!("{title}{IN_COLUMN}`{}`", one_line(header));
        }
        match self.lint {
            Some(lint) => format!("{title} [{}]", lint.name()),
            None => title,
        }
    }

    /// As [`Diagnostic::render`], without a second place or a note. Its cost hardly depends on the
    /// length of the line, so it suits wording thousands of warnings about a file of one line.
    pub fn render_brief(&self, sources: &Sources) -> String {
        let Some(span) = self.span else {
            return self.render(sources);
        };
        let help = self.help_text(sources).unwrap_or_default();
        format!("{}\n{}", self.title(sources), excerpt(sources, span, &help))
    }

    /// What on its line may be the real cause.
    pub fn note(&self, sources: &Sources) -> Option<String> {
        let names_its_cause = self.lint == Some(Lint::LookalikeCharacter);
        let span = self.span.filter(|_| !names_its_cause)?;
        note(&sources[span.file], span)
    }

    /// The whole text, for rustc or a program to put `error: ` or `warning: ` before.
    pub fn render(&self, sources: &Sources) -> String {
        self.render_with(sources, Level::ERROR.no_name(), &Renderer::plain())
    }

    /// The same in the colours of a renderer, and after the name of a level if it has one.
    pub fn render_with(&self, sources: &Sources, level: Level<'_>, renderer: &Renderer) -> String {
        let title = self.title(sources);
        let help = self.help_text(sources);
        let heading =
            |title| renderer.render(&[Group::with_title(level.clone().primary_title(title))]);
        let Some(span) = self.span else {
            return heading(match help {
                Some(help) => format!("{title}: {help}"),
                None => title,
            });
        };

        let note = self.note(sources);
        let mut spans = self
            .related
            .iter()
            .map(|related| related.span)
            .chain([span]);
        if spans.any(|span| is_on_long_line(sources, span)) {
            let own = excerpt(sources, span, &help.unwrap_or_default());
            let mut lines = vec![heading(title), own];
            let related = self.related.as_ref();
            lines.extend(related.map(|related| excerpt(sources, related.span, &related.label)));
            lines.extend(note.map(|note| format!("  = note: {note}")));
            return lines.join("\n");
        }

        let title = level.primary_title(title);
        let mut group =
            Group::with_title(title).element(snippet(sources, span, AnnotationKind::Primary, help));
        if let Some(related) = &self.related {
            let label = Some(related.label.clone());
            group = group.element(snippet(
                sources,
                related.span,
                AnnotationKind::Context,
                label,
            ));
        }
        if let Some(note) = note {
            group = group.element(Level::NOTE.message(note));
        }
        renderer.render(&[group])
    }
}

fn is_on_long_line(sources: &Sources, span: Span) -> bool {
    let source = &sources[span.file];
    source.line(source.line_number(span.start)).len() > LONGEST_LINE
}

/// A span's place, the text around it, and carets with a label.
fn excerpt(sources: &Sources, span: Span, label: &str) -> String {
    let source = &sources[span.file];
    let number = source.line_number(span.start);
    let before = &source.bytes[source.line_start(number)..span.range().start];
    let before =
        str::from_utf8(before).map_or_else(|_| String::from_utf8_lossy(before), Cow::Borrowed);
    let column = before.chars().count() + 1;
    let shown_before = before[before.ceil_char_boundary(before.len().saturating_sub(CONTEXT))..]
        .replace('\t', "    ");

    let after = source.bytes[span.range().start..].iter().take(2 * CONTEXT);
    let after: Vec<u8> = after
        .copied()
        .take_while(|byte| !matches!(byte, b'\n' | b'\r'))
        .collect();
    let marked = String::from_utf8_lossy(&after[..span.range().len().min(after.len())]);
    let gutter = " ".repeat(number.to_string().len());
    let indent = " ".repeat(shown_before.chars().count());
    let carets = "^".repeat(marked.chars().count().max(1));
    let line = format!("{shown_before}{}", String::from_utf8_lossy(&after));
    format!(
        "{gutter}--> {}:{number}:{column}\n{gutter} |\n{number} | {}\n{gutter} | {indent}{carets} {label}",
        source.name,
        line.replace(|char: char| char.is_control() && char != '\t', "?"),
    )
}

/// Takes the line breaks out of a message, and the middle out of one that quotes a great deal.
fn one_line(message: &str) -> String {
    const KEPT_AT_EACH_END: usize = 200;
    let message = message.replace(char::is_control, "?");
    if message.len() <= 3 * KEPT_AT_EACH_END {
        return message;
    }
    let head = message.floor_char_boundary(KEPT_AT_EACH_END);
    let tail = message.ceil_char_boundary(message.len() - KEPT_AT_EACH_END);
    format!("{}...{}", &message[..head], &message[tail..])
}

/// The line on which `span` starts, marked to the end of the span or the line.
fn snippet(
    sources: &Sources,
    span: Span,
    kind: AnnotationKind,
    label: Option<String>,
) -> Snippet<'_, Annotation<'_>> {
    let source = &sources[span.file];
    let number = source.line_number(span.start);
    let line = source.line(number);
    // One `?` per stray byte keeps the offsets true.
    let mut text = String::new();
    for chunk in source.bytes[line.clone()].utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| '?'));
    }
    let start = text.floor_char_boundary(span.range().start.saturating_sub(line.start));
    let end = text.ceil_char_boundary(span.range().end.saturating_sub(line.start));
    let annotation = kind.span(start..end).label(label);
    Snippet::source(text)
        .path(&source.name)
        .line_start(number)
        .annotation(annotation)
}

/// What on its line may be the real cause of an error at `span`.
fn note(source: &Source, span: Span) -> Option<String> {
    let number = source.line_number(span.start);
    let at = span.range().start;
    let whole = source.line(number);
    let first = whole
        .start
        .max(at.saturating_sub(LONGEST_LINE))
        .min(whole.end);
    let start = at.saturating_sub(first);
    let above = if number > 1 {
        source.line(number - 1)
    } else {
        0..0
    };
    let line = ErrorLine {
        text: &source.bytes[first..whole.end.min(first + 2 * LONGEST_LINE)],
        marked: start..start + span.range().len(),
        above: &source.bytes[above.start..above.end.min(above.start + LONGEST_LINE)],
    };
    likely_cause::false_space(&line)
        .or_else(|| (source.format.likely_cause)(&line).map(str::to_owned))
}
