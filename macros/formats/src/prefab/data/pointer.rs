//! A call's `at`: the way to one part of a document, written as a JSON pointer is.
//!
//! The rest of the document is dropped right after parsing, along with what the parser has found
//! wrong with its values. So an editor's own data costs little, and cannot stop a build.

use prebake_check::suggest::suggest;
use prebake_syntax::value::{Entry, Kind, repeats};
use prebake_syntax::{Diagnostic, Lint, Severity, Span, Value, narrow, sort};

/// Keys, and list indices that count from 0. Without any, it leads to the whole document.
#[derive(Debug, Default)]
pub struct Pointer(Vec<String>);

/// What a pointer leads to.
pub(super) struct Part {
    /// Its key, or its start if it has none. That is where a missing field is reported.
    pub key: Span,
    pub value: Value,
}

impl Part {
    pub fn whole(value: Value) -> Self {
        Self {
            key: value.span.shrink_to_start(),
            value,
        }
    }
}

impl Pointer {
    /// Reads `defs/layers/1`, which may start with a `/`. In a key, `~1` is `/` and `~0` is `~`.
    ///
    /// # Errors
    /// If anything else follows a `~`.
    pub fn parse(written: &str) -> Result<Self, Diagnostic> {
        let mut escapes = written.split('~').skip(1);
        if !escapes.all(|escape| escape.starts_with(['0', '1'])) {
            let error = Diagnostic::unplaced("in `at`, a `~` starts an escape");
            return Err(error.help("write `~0` for a `~` in a key, and `~1` for a `/`"));
        }
        let steps = written.strip_prefix('/').unwrap_or(written);
        if steps.is_empty() {
            return Ok(Self::default());
        }
        let unescape = |step: &str| step.replace("~1", "/").replace("~0", "~");
        Ok(Self(steps.split('/').map(unescape).collect()))
    }

    /// Its keys and indices.
    pub fn steps(&self) -> &[String] {
        &self.0
    }

    pub(super) fn is_whole(&self) -> bool {
        self.0.is_empty()
    }

    /// Picks the part, which is invalid if there is none. `findings` are the parser's, and
    /// afterwards those that concern the part.
    pub(super) fn select(&self, document: &Value, findings: &mut Vec<Diagnostic>) -> Part {
        let has_syntax_error = findings.iter().any(Diagnostic::is_grave);
        let mut part = Part::whole(document.clone());
        for step in &self.0 {
            if part.value.is_invalid() {
                break;
            }
            match child(&part.value, step, findings) {
                Ok(child) => part = child,
                Err(error) => {
                    findings.retain(|finding| !is_local(finding));
                    // The parser may have skipped the very key.
                    if !has_syntax_error {
                        findings.push(error);
                    }
                    return Part::whole(Kind::Invalid.at(part.value.span));
                }
            }
        }
        if part.value.spelling().key.is_some() {
            part.value.spelling_mut().key = None;
        }
        drop_findings_outside(&part.value, findings);
        part
    }
}

/// Takes one step. A key that is given twice is added to `findings`, and the first one taken.
fn child(table: &Value, step: &str, findings: &mut Vec<Diagnostic>) -> Result<Part, Diagnostic> {
    let nowhere = |what: &str, help: String| {
        Diagnostic::new(table.span, format!("`at` names `{step}`, but {what}")).help(help)
    };
    match &table.kind {
        Kind::Map(entries) => {
            let named = entries.iter().filter(|entry| *entry.key.text == *step);
            let named: Vec<Entry> = named.cloned().collect();
            findings.extend(repeats(&named).iter().map(|repeat| repeat.error(&named)));
            let Some(Entry { key, value }) = named.into_iter().next() else {
                let help = match step.split_once(['.', '[']) {
                    Some((first, _)) if table.get(first).is_some() => {
                        format!("write `/` between the steps, as in `{first}/...`")
                    }
                    _ => suggest(step, entries.iter().map(|entry| &*entry.key.text)),
                };
                return Err(nowhere("this table has no such key", help));
            };
            Ok(Part {
                key: key.span,
                value,
            })
        }
        Kind::List(items) if !items.is_empty() => {
            let index = step.parse::<usize>().ok();
            let index = index.filter(|index| index.to_string() == step);
            let item = index.and_then(|index| items.get(index)).ok_or_else(|| {
                let len = items.len();
                let help = format!(
                    "its length is {len}, so write an index from 0 to {}",
                    len - 1
                );
                nowhere("this list has no such item", help)
            })?;
            Ok(Part::whole(item.clone()))
        }
        _ if table.as_map().is_some() => {
            let help = "its length is 0: fill it, or end `at` before this step";
            Err(nowhere("this is empty", help.to_owned()))
        }
        _ => {
            let help = "end `at` before this step";
            Err(nowhere("this is no table or list", help.to_owned()))
        }
    }
}

/// Whether a finding matters only to who reads the one word that it points at.
fn is_local(finding: &Diagnostic) -> bool {
    finding.is_local || finding.lint == Some(Lint::LookalikeCharacter)
}

/// Drops the local findings about other values than those of `part`. Its own span cannot tell
/// which those are: an alias brings in values from elsewhere, and TOML scatters a table.
fn drop_findings_outside(part: &Value, findings: &mut Vec<Diagnostic>) {
    if !findings.iter().any(is_local) {
        return;
    }
    let mut words = Words::default();
    words.add(part);
    sort::by(&mut words.spans, Ord::cmp);
    let is_kept = |finding: &Diagnostic| {
        !is_local(finding) || finding.span.is_none_or(|span| words.contain(span))
    };
    // An invalid value must never be baked, wherever its error points.
    let is_error = |finding: &Diagnostic| finding.severity == Severity::Error;
    if !words.has_invalid || findings.iter().any(|kept| is_kept(kept) && is_error(kept)) {
        findings.retain(is_kept);
    }
}

/// The keys and the scalars of a part.
#[derive(Default)]
struct Words {
    spans: Vec<Span>,
    has_invalid: bool,
}

impl Words {
    fn add(&mut self, value: &Value) {
        match &value.kind {
            Kind::List(items) => items.iter().for_each(|item| self.add(item)),
            Kind::Map(entries) => {
                for entry in entries.iter() {
                    self.spans.push(entry.key.span);
                    self.add(&entry.value);
                }
            }
            // YAML's `color: #fff` has no value, and the warning points at the comment after that.
            Kind::Nil if value.as_map().is_some() => self.spans.push(Span {
                end: value.span.end + narrow(": #".len()),
                ..value.span
            }),
            _ => {
                self.spans.push(value.span);
                self.has_invalid |= value.is_invalid();
            }
        }
    }

    /// Whether `span` starts in one of them. They must be sorted.
    fn contain(&self, span: Span) -> bool {
        let after = self.spans.partition_point(|word| word.start <= span.start);
        let last = self.spans[..after].last();
        last.is_some_and(|word| span.start < word.end)
    }
}
