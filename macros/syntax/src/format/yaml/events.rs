//! The parser's events, each with the bytes that a message should mark.
//!
//! The parser counts characters. It starts a node at its tag or anchor, and ends a quote or a
//! bracket after the comment that follows it. Here those places become exact.

use std::ops::Range;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, StrInput};

use super::errors;
use crate::{Diagnostic, Input, Span, SpannedStr};

/// An event, and where it is written.
pub(super) struct Placed<'a> {
    pub event: Event<'a>,
    /// Without any tag or anchor. That of a scalar of several lines is the first of them.
    pub span: Span,
    /// The node's tag in full, such as `!Ball` or `tag:yaml.org,2002:str`.
    pub tag: Option<SpannedStr>,
    /// The number of the node's anchor. One that is defined again gets a new number.
    pub anchor: Option<usize>,
}

pub(super) struct Events<'a> {
    pub input: Input<'a>,
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    /// The position after each character that is not ASCII.
    landmarks: Vec<Landmark>,
}

/// One position, counted in both ways.
#[derive(Clone, Copy, Default)]
struct Landmark {
    chars: usize,
    bytes: usize,
}

impl<'a> Events<'a> {
    pub fn new(input: Input<'a>) -> Result<Self, Diagnostic> {
        let text = input.text()?;
        let mut landmarks = vec![Landmark::default()];
        if !text.is_ascii() {
            let chars = text.char_indices().enumerate();
            let wide = chars.filter(|(_, (_, char))| !char.is_ascii());
            landmarks.extend(wide.map(|(index, (at, char))| Landmark {
                chars: index + 1,
                bytes: at + char.len_utf8(),
            }));
        }
        Ok(Self {
            input,
            text,
            parser: Parser::new_from_str(text),
            landmarks,
        })
    }

    /// The next event. At the end of the file, that is `StreamEnd` for ever.
    pub fn next(&mut self) -> Result<Placed<'a>, Diagnostic> {
        let (event, place) = match self.parser.next_event() {
            Some(Ok(next)) => next,
            Some(Err(error)) => {
                let at = self.offset(*error.marker());
                return Err(errors::syntax_error(
                    error.info(),
                    at,
                    self.text,
                    self.input,
                ));
            }
            None => (Event::StreamEnd, saphyr_parser::Span::default()),
        };
        let start = self.offset(place.start);
        let mut range = start..self.offset(place.end).max(start);

        let (anchor, tag) = match &event {
            Event::Scalar(_, _, anchor, tag)
            | Event::SequenceStart(anchor, tag)
            | Event::MappingStart(anchor, tag) => (*anchor, tag.as_deref()),
            _ => (0, None),
        };
        let anchor = (anchor > 0).then_some(anchor);
        let mut tag_range = range.clone();
        for _ in 0..usize::from(anchor.is_some()) + usize::from(tag.is_some()) {
            let property = self.skip_property(&mut range);
            if self.text[property.clone()].starts_with('!') {
                tag_range = property;
            }
        }
        let tag = tag.map(|tag| SpannedStr {
            text: format!("{}{}", tag.handle, tag.suffix).into(),
            span: self.input.span(tag_range),
        });

        range.end = range.start + marked_len(&event, &self.text[range.clone()]);
        Ok(Placed {
            event,
            span: self.input.span(range),
            tag,
            anchor,
        })
    }

    /// Takes a tag or an anchor off the start of `range`, with the blanks and comments after it.
    fn skip_property(&self, range: &mut Range<usize>) -> Range<usize> {
        let written = &self.text[range.clone()];
        let len = written
            .find([' ', '\t', '\n', '\r'])
            .unwrap_or(written.len());
        let mut rest = written[len..].trim_ascii_start();
        while rest.starts_with('#') {
            rest = rest[line_len(rest)..].trim_ascii_start();
        }
        let property = range.start..range.start + len;
        range.start = range.end - rest.len();
        property
    }

    fn offset(&self, marker: Marker) -> usize {
        let chars = marker.index();
        let after = self.landmarks.partition_point(|mark| mark.chars <= chars);
        let landmark = self.landmarks[after - 1];
        (landmark.bytes + chars - landmark.chars).min(self.text.len())
    }
}

/// How much belongs to an event of the text that the parser gives it.
fn marked_len(event: &Event<'_>, written: &str) -> usize {
    match event {
        Event::Scalar(text, ScalarStyle::Plain, ..) if text.is_empty() => 0,
        Event::Scalar(_, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted, ..) => {
            quoted_len(written)
        }
        Event::Scalar(_, ScalarStyle::Literal | ScalarStyle::Folded, ..) => {
            written.ceil_char_boundary(1)
        }
        Event::SequenceStart(..) | Event::MappingStart(..) => {
            usize::from(written.starts_with(['[', '{']))
        }
        Event::SequenceEnd => usize::from(written.starts_with(']')),
        Event::MappingEnd => usize::from(written.starts_with('}')),
        _ => line_len(written),
    }
}

/// The length of the quoted scalar that `written` starts with.
fn quoted_len(written: &str) -> usize {
    let bytes = written.as_bytes();
    let mut at = 1;
    while let Some(rest) = bytes.get(at..) {
        match (bytes[0], rest) {
            (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => at += 2,
            (quote @ (b'"' | b'\''), [byte, ..]) if *byte == quote => return at + 1,
            _ => at += 1,
        }
    }
    written.len()
}

fn line_len(text: &str) -> usize {
    text.find(['\n', '\r']).unwrap_or(text.len())
}
