//! Words the common syntax errors ourselves, as the parser speaks of its tokens and contexts.
//!
//! Its errors have no kinds, so they are told apart by their text. One that is not known here is
//! passed on as it is.

use std::ops::Range;

use crate::likely_cause::is_false_space;
use crate::{Diagnostic, Input, Span, limits};

const QUOTE_IT: &str = "put the text in quotes";
const ALIGN_IT: &str = "line it up with the keys or items that it belongs with";

/// A piece of the parser's message, and our message and help for it.
const WORDINGS: [(&str, &str, &str); 14] = [
    (
        "mapping values are not allowed",
        "a `:` cannot start a value here",
        "put text that holds `: ` in quotes; a key starts its line, indented as the keys beside it",
    ),
    (
        "simple key expect",
        "the key before this has no `:`",
        "write `key: value`, with a space after the colon",
    ),
    (
        "did not find expected key",
        "expected a key of the mapping above",
        ALIGN_IT,
    ),
    (
        "did not find expected '-'",
        "expected `- ` to start the next item of the list above",
        ALIGN_IT,
    ),
    (
        "block sequence entries are not allowed",
        "a list's `- ` cannot start here",
        "start it on a line of its own, or write the list in `[]`",
    ),
    (
        "expected ',' or ']'",
        "expected `,` or `]`",
        "add the comma, or close the list",
    ),
    (
        "expected ',' or '}'",
        "expected `,` or `}`",
        "add the comma, or close the mapping",
    ),
    (
        "invalid indentation",
        "this line is not indented enough",
        "indent it, or close a bracket or a quote above it",
    ),
    (
        "unknown anchor",
        "no anchor before this alias has its name",
        "put `&name` before the value to copy, or put text that starts with `*` in quotes",
    ),
    (
        "quoted scalar, found unexpected",
        "this quote is never closed",
        "add its closing quote",
    ),
    (
        "unknown escape character",
        "this text has an unknown escape",
        "for a backslash write `\\\\`, or use single quotes; in a path write `/`",
    ),
    (
        "invalid trailing content",
        "there is more text after the closing quote",
        "add a comma, or put all of the text in one pair of quotes",
    ),
    (
        "unexpected character",
        "unquoted text cannot start with this character",
        QUOTE_IT,
    ),
    (
        "expected <document start>",
        "there is more text after the file's value has ended",
        "write `key: value` with a space after the colon, and line up the keys",
    ),
];

/// The diagnostic for what the parser says of the byte `at` of `text`.
pub(super) fn syntax_error(said: &str, at: usize, text: &str, input: Input<'_>) -> Diagnostic {
    let span = input.span(at..text.ceil_char_boundary(at + 1));
    if said.contains("recursion limit") {
        return too_deep(span);
    }
    if let Some(tab) = indenting_tab(said, at, text) {
        return Diagnostic::new(
            input.span(tab..tab + 1),
            "YAML cannot be indented with tabs",
        )
        .help("indent with spaces");
    }
    if let Some(space) = false_space(at, text) {
        let message = "this looks like the space after a `:` or a `-`, but is another character";
        return Diagnostic::new(input.span(space), message).help("type an ordinary space");
    }
    if said.contains("mapping values are not allowed")
        && let Some(colon) = tight_colon(at, text)
    {
        let message = "this `:` has no space after it, so it ends no key";
        return Diagnostic::new(input.span(colon..colon + 1), message).help("add the space");
    }
    if said.contains("did not find expected key") && follows_bracket(at, text) {
        let message = "there is more text after a closing bracket";
        return Diagnostic::new(span, message)
            .help("put text that starts with a bracket in quotes");
    }
    match WORDINGS.iter().find(|(piece, ..)| said.contains(piece)) {
        Some(&(_, message, help)) => Diagnostic::new(span, message).help(help),
        None => Diagnostic::new(span, format!("invalid YAML: {said}")),
    }
}

/// The tab in an indentation that has caused an error at `at`.
fn indenting_tab(said: &str, at: usize, text: &str) -> Option<usize> {
    // The parser marks the start of the scalar that such a line would continue.
    let lines = if said.contains("tab") { usize::MAX } else { 1 };
    let mut start = line_start(at, text);
    for line in text[start..].split_inclusive(['\n', '\r']).take(lines) {
        if line.trim_start_matches(' ').starts_with('\t') && !line.trim_ascii().is_empty() {
            return Some(start + line.find('\t')?);
        }
        start += line.len();
    }
    None
}

/// A no-break space that has kept a key or an item from being one. The error comes on its line, or
/// on the next that has text.
fn false_space(at: usize, text: &str) -> Option<Range<usize>> {
    let start = line_above(at, text).start;
    let end = text[at..]
        .find(['\n', '\r'])
        .map_or(text.len(), |len| at + len);
    let mut places = text[start..end].match_indices(is_false_space);
    places.find_map(|(offset, space)| {
        let at = start + offset;
        text[..at]
            .ends_with([':', '-'])
            .then(|| at..at + space.len())
    })
}

/// The colon of a `key:value` on the line above, which as text has swallowed the next key.
fn tight_colon(at: usize, text: &str) -> Option<usize> {
    let above = line_above(at, text);
    let (key, value) = text[above.clone()].split_once(':')?;
    let is_word = !key.trim_start_matches([' ', '-']).contains([' ', '#']);
    let is_tight = value.starts_with(|char| char != ' ');
    (is_word && is_tight).then_some(above.start + key.len())
}

/// Whether the last thing before `at` on its line is a closing bracket.
fn follows_bracket(at: usize, text: &str) -> bool {
    let before = text[line_start(at, text)..at].trim_ascii_end();
    before.ends_with([']', '}'])
}

fn line_start(at: usize, text: &str) -> usize {
    text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1)
}

/// The nearest line with text above that of `at`. Above the first line, it is empty.
fn line_above(at: usize, text: &str) -> Range<usize> {
    let end = text[..line_start(at, text)].trim_ascii_end().len();
    line_start(end, text)..end
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    let limit = limits::SYNTAX_DEPTH;
    let message = format!("lists and mappings nest deeper than the limit of {limit} levels");
    Diagnostic::new(span, message).help("flatten it")
}
