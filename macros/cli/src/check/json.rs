//! A mistake as the `compiler-message` that Cargo would print if rustc could point into an asset.

use annotate_snippets::Renderer;
use prebake_syntax::{Source, Sources, Span};
use serde_json::{Value, json};

use super::output::{level_name, render};
use crate::probe::Crate;
use crate::project::Finding;

/// The longest line that a span quotes, in bytes. A minified file is one line of megabytes.
const LONGEST_LINE: usize = 2048;

/// A place as rustc counts: from 1, and in characters.
pub struct Point {
    pub line: usize,
    pub column: usize,
}

impl Point {
    pub fn new(source: &Source, offset: u32) -> Self {
        let line = source.line_number(offset);
        let before = source.bytes.get(source.line_start(line)..offset as usize);
        let before = String::from_utf8_lossy(before.unwrap_or_default());
        Self {
            line,
            column: before.chars().count() + 1,
        }
    }
}

/// `krate` has the call. A pack has none, and neither has a call that is only guessed.
pub fn message(finding: &Finding<'_>, krate: Option<&Crate>) -> Value {
    let call = finding.call;
    let stand_in = || {
        json!({
            "kind": ["lib"], "crate_types": ["lib"], "name": "assets", "src_path": call.package,
            "edition": "2024", "doc": false, "doctest": false, "test": false,
        })
    };
    json!({
        "reason": "compiler-message",
        "package_id": krate.map_or("assets", |krate| &krate.package.repr),
        "manifest_path": call.package.join("Cargo.toml"),
        "target": krate.map_or_else(stand_in, |krate| json!(krate.target)),
        "message": diagnostic(finding),
    })
}

fn diagnostic(finding: &Finding<'_>) -> Value {
    let Finding {
        diagnostic,
        sources,
        call,
    } = *finding;
    let help = diagnostic.help_text(sources);
    let mut spans = match diagnostic.span {
        Some(place) => vec![span(sources, place, true, help.as_deref())],
        None => call.span.iter().map(|span| json!(span)).collect(),
    };
    let related = diagnostic.related.iter();
    spans.extend(related.map(|related| span(sources, related.span, false, Some(&related.label))));

    let fix = finding.fix().map(|fix| {
        let mut span = span(sources, fix.span, true, None);
        span["suggested_replacement"] = json!(fix.text);
        span["suggestion_applicability"] = json!("MaybeIncorrect");
        span
    });
    let help = help.map(|help| child("help", &help, fix.as_slice()));
    let note = diagnostic
        .note(sources)
        .map(|note| child("note", &note, &[]));
    json!({
        "$message_type": "diagnostic",
        "message": diagnostic.title(sources),
        "code": diagnostic.lint.map(|lint| json!({"code": lint.name(), "explanation": null})),
        "level": level_name(diagnostic.severity),
        "spans": spans,
        "children": help.into_iter().chain(note).collect::<Value>(),
        "rendered": render(finding, &Renderer::plain()) + "\n\n",
    })
}

fn child(level: &str, message: &str, spans: &[Value]) -> Value {
    json!({
        "message": message, "code": null, "level": level,
        "spans": spans, "children": [], "rendered": null,
    })
}

fn span(sources: &Sources, span: Span, is_primary: bool, label: Option<&str>) -> Value {
    let source = &sources[span.file];
    let start = Point::new(source, span.start);
    let end = Point::new(source, span.end);
    let line = Some(&source.bytes[source.line(start.line)]).filter(|it| it.len() <= LONGEST_LINE);
    let text = line.map(|line| {
        let line = String::from_utf8_lossy(line);
        let is_one_line = end.line == start.line;
        let highlight_end = if is_one_line {
            end.column
        } else {
            line.chars().count() + 1
        };
        json!({"text": line, "highlight_start": start.column, "highlight_end": highlight_end})
    });
    json!({
        "file_name": source.name,
        "byte_start": span.start,
        "byte_end": span.end,
        "line_start": start.line,
        "line_end": end.line,
        "column_start": start.column,
        "column_end": end.column,
        "is_primary": is_primary,
        "text": text.as_slice(),
        "label": label,
        "suggested_replacement": null,
        "suggestion_applicability": null,
        "expansion": null,
    })
}
