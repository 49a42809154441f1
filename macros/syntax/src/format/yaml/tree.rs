//! Makes one value of a file's events, with its tags, aliases and merge keys resolved.
//!
//! An alias shares the tables of its anchor, so nothing is expanded here. But a few lines of
//! aliases can stand for billions of values, which later stages would visit. So each alias is
//! counted against the limits as the copy that it stands for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use saphyr_parser::{Event, ScalarStyle};

use super::errors::too_deep;
use super::events::{Events, Placed};
use super::scalar;
use crate::format::map_key;
use crate::value::{Entry, Kind};
use crate::{Diagnostic, Diagnostics, Lint, Span, SpannedStr, Value, limits};

/// What `!!` is short for.
const CORE_PREFIX: &str = "tag:yaml.org,2002:";

/// The value of the file's one document. Documents with nothing in them do not count.
pub(super) fn document(
    events: Events<'_>,
    diagnostics: &mut Diagnostics,
) -> Result<Value, Diagnostic> {
    let mut start = events.input.span(0..0);
    let mut document = scalar::plain("", start);
    let mut builder = Builder {
        events,
        anchors: BTreeMap::new(),
        copied: 0,
        diagnostics,
    };
    loop {
        let next = builder.events.next()?;
        match &next.event {
            Event::StreamEnd => return Ok(document),
            Event::DocumentStart(_) => start = next.span,
            Event::StreamStart | Event::DocumentEnd => {}
            Event::Scalar(text, ScalarStyle::Plain, _, None) if text.is_empty() => {}
            _ if document.is_blank() => document = builder.node(next, 0)?,
            _ => {
                let message = "a second YAML document starts here, and an asset is only one";
                let help = "for a list, such as a prefab's entries, \
                            start each item with `- ` in place of `---`";
                return Err(Diagnostic::new(start, message).help(help));
            }
        }
    }
}

struct Builder<'a, 'd> {
    events: Events<'a>,
    /// The values that are complete, by the numbers of their anchors.
    anchors: BTreeMap<usize, Value>,
    /// How many values all the aliases so far stand for.
    copied: usize,
    diagnostics: &'d mut Diagnostics,
}

impl Builder<'_, '_> {
    /// Reads the node that starts with `first`, and has `depth` tables around it.
    fn node(&mut self, first: Placed<'_>, depth: usize) -> Result<Value, Diagnostic> {
        let Placed {
            event,
            span,
            tag,
            anchor,
        } = first;
        let variant = tag.as_ref().and_then(variant_name);
        let depth = depth + usize::from(variant.is_some());
        let mut value = match &event {
            Event::Alias(anchor) => self.alias(*anchor, span, depth)?,
            Event::Scalar(text, ScalarStyle::Plain, ..) => scalar::plain(text, span),
            Event::Scalar(text, ..) => Kind::Text((**text).into()).at(span),
            _ if depth >= limits::SYNTAX_DEPTH => return Err(too_deep(span)),
            Event::SequenceStart(..) => self.sequence(span, depth + 1)?,
            _ => self.mapping(span, depth + 1)?,
        };
        if let Some(name) = variant {
            value = variant_of(name, value);
        } else if let Some(tag) = tag {
            let typed = self.diagnostics.take(with_core_tag(&tag, &event, value));
            value = typed.unwrap_or_else(|| Kind::Invalid.at(span));
        }
        if let Some(anchor) = anchor {
            self.anchors.insert(anchor, value.clone());
        }
        Ok(value)
    }

    fn sequence(&mut self, open: Span, depth: usize) -> Result<Value, Diagnostic> {
        let mut items = Vec::new();
        let mut span = open;
        loop {
            let next = self.events.next()?;
            if next.event == Event::SequenceEnd {
                return Ok(Kind::list(items).at(closed(span, open, next.span)));
            }
            let item = self.node(next, depth)?;
            span.end = span.end.max(item.span.end);
            items.push(item);
        }
    }

    fn mapping(&mut self, open: Span, depth: usize) -> Result<Value, Diagnostic> {
        let mut entries = Vec::new();
        let mut merge = None;
        let mut span = open;
        loop {
            let next = self.events.next()?;
            if next.event == Event::MappingEnd {
                if let Some(merge) = merge {
                    entries = merged(entries, &merge);
                }
                return Ok(Kind::map(entries).at(closed(span, open, next.span)));
            }
            let key = self.node(next, depth)?;
            let next = self.events.next()?;
            let value_span = next.span;
            let mut value = self.node(next, depth)?;
            if value.is_blank() {
                self.check_lost_colour(value_span);
                value.span = key.span;
            }
            span.end = span.end.max(value.span.end);

            if key.spelling().unquoted.as_deref() == Some("<<") {
                let new = Merge::new(merge.as_ref(), entries.len(), key.span, &value, value_span);
                merge = Some(new?);
            } else if !key.is_invalid() {
                entries.extend(self.diagnostics.take(map_key::entry(key, value)));
            }
        }
    }

    /// The value that the alias at `span` stands for. Fails at a limit.
    fn alias(&mut self, anchor: usize, span: Span, depth: usize) -> Result<Value, Diagnostic> {
        let Some(value) = self.anchors.get(&anchor) else {
            let message = "this alias is part of what it names, which makes a cycle";
            let help = "an alias is a copy, so a value cannot hold itself";
            return Err(Diagnostic::new(span, message).help(help));
        };
        let size = value.count();
        self.copied += size;
        let over = |what: &str, limit: usize| {
            let message = format!("{what} more than the limit of {limit} values");
            Err(Diagnostic::new(span, message).help("copy less, or split the file"))
        };
        if size > limits::COPIED_VALUES {
            over("this alias copies", limits::COPIED_VALUES)
        } else if self.copied > limits::VALUES {
            over("with this one, the file's aliases copy", limits::VALUES)
        } else if depth + levels(value) > limits::SYNTAX_DEPTH {
            Err(too_deep(span))
        } else {
            Ok(value.clone())
        }
    }

    /// Warns of `colour: #ff0000`, which has no value but a comment. `colon` is before the `:`.
    fn check_lost_colour(&mut self, colon: Span) {
        let at = colon.range().start;
        let [b':', b' ', b'#', rest @ ..] = &self.events.input.bytes[at..] else {
            return;
        };
        let word = rest.split(u8::is_ascii_whitespace).next().unwrap_or(rest);
        if matches!(word.len(), 3 | 4 | 6 | 8) && word.iter().all(u8::is_ascii_hexdigit) {
            let hash = at + ": ".len();
            let span = Span::new(colon.file, hash..hash + 1 + word.len());
            let warning = Diagnostic::new(span, "this is a comment, so its key has no value")
                .help("put a colour in quotes, or a space after the `#` of a comment");
            self.diagnostics
                .push(warning.lint(Lint::LookalikeCharacter));
        }
    }
}

/// The span of a table up to its closing bracket, if it is in brackets.
fn closed(span: Span, open: Span, close: Span) -> Span {
    let has_brackets = !open.range().is_empty() && !close.range().is_empty();
    if has_brackets { span.to(close) } else { span }
}

/// How many levels of tables a value has.
fn levels(value: &Value) -> usize {
    let inner = match &value.kind {
        Kind::List(items) => items.iter().map(levels).max(),
        Kind::Map(entries) => entries.iter().map(|entry| levels(&entry.value)).max(),
        _ => return 0,
    };
    1 + inner.unwrap_or(0)
}

/// `Ball` of the tag `!Ball`.
fn variant_name(tag: &SpannedStr) -> Option<SpannedStr> {
    let name = tag.text.strip_prefix('!').filter(|name| !name.is_empty())?;
    Some(tag.slice(1..1 + name.len()))
}

/// `{Name: data}` of `!Name data`, or without any data, the word `Name`.
fn variant_of(name: SpannedStr, data: Value) -> Value {
    if data.is_blank() {
        return name.into();
    }
    let span = name.span.to(data.span);
    let entry = Entry {
        key: name,
        value: data,
    };
    Kind::map(vec![entry]).at(span)
}

/// The value of a node whose tag is not a variant's name. `first` is the node's first event.
fn with_core_tag(tag: &SpannedStr, first: &Event<'_>, value: Value) -> Result<Value, Diagnostic> {
    const NAMES: [&str; 7] = ["str", "int", "float", "bool", "null", "seq", "map"];
    let name = match (&*tag.text, first) {
        // A lone `!` only keeps a scalar from being anything but text.
        ("!", Event::Scalar(..)) => "str",
        ("!", _) => return Ok(value),
        (full, _) => full.strip_prefix(CORE_PREFIX).unwrap_or_default(),
    };
    if !NAMES.contains(&name) {
        let help = format!(
            "write a variant as `!Name`, or use one of `!!{}`",
            NAMES.join("`, `!!")
        );
        return Err(Diagnostic::new(tag.span, "YAML 1.2 has no such tag").help(help));
    }
    let span = value.span;
    let typed = match (name, first) {
        ("seq" | "map", _) if value.is_blank() => Some(Kind::list(Vec::new()).at(span)),
        ("seq", Event::SequenceStart(..)) | ("map", Event::MappingStart(..)) => Some(value),
        (_, Event::Scalar(text, ..)) => scalar::typed(name, text, span),
        _ => None,
    };
    typed.ok_or_else(|| {
        Diagnostic::new(tag.span, format!("the value after this tag is no `{name}`"))
            .help("correct the value, or remove the tag")
    })
}

/// A mapping's `<<` key.
struct Merge {
    span: Span,
    /// How many of the mapping's own entries come before it.
    position: usize,
    /// The mappings that it names.
    sources: Vec<Value>,
}

impl Merge {
    /// Reads the key at `span`, whose value starts at `written`. A mapping may have only one.
    fn new(
        earlier: Option<&Self>,
        position: usize,
        span: Span,
        value: &Value,
        written: Span,
    ) -> Result<Self, Diagnostic> {
        const HELP: &str = "write `<<: *base`, or for several `<<: [*first, *second]`";
        if let Some(earlier) = earlier {
            let error = Diagnostic::new(span, "`<<` is given twice").help(HELP);
            return Err(error.related(earlier.span, "first here"));
        }
        let sources = value.as_list().unwrap_or(std::slice::from_ref(value));
        let is_mapping = |source: &Value| source.as_map().is_some() || source.is_invalid();
        if !sources.iter().all(is_mapping) {
            let message = "`<<` merges mappings, and this is not one";
            return Err(Diagnostic::new(written, message).help(HELP));
        }
        Ok(Self {
            span,
            position,
            sources: sources.to_vec(),
        })
    }
}

/// A mapping's own entries, with those that it merges in. Of each key, the first to have it wins.
fn merged(mut entries: Vec<Entry>, merge: &Merge) -> Vec<Entry> {
    let key = |entry: &Entry| entry.key.text.clone();
    let mut taken: BTreeSet<Arc<str>> = entries.iter().map(key).collect();
    let mut added = Vec::new();
    for source in merge.sources.iter().filter_map(Value::as_map) {
        let is_new = |entry: &&Entry| !taken.contains(&entry.key.text);
        added.extend(source.iter().filter(is_new).cloned());
        taken.extend(source.iter().map(key));
    }
    entries.splice(merge.position..merge.position, added);
    entries
}
