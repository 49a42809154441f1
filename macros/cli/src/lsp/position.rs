//! Between byte offsets and a client's lines and columns.

use lsp_types::{Position, Range};
use prebake_syntax::{Source, Span, narrow};

/// The unit in which a client counts columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    const ALL: [Self; 3] = [Self::Utf8, Self::Utf16, Self::Utf32];

    /// The first of those that a client offers. UTF-16 needs no offer.
    pub fn choose<'a>(offered: impl IntoIterator<Item = &'a str>) -> Self {
        let named = |name| Self::ALL.into_iter().find(|it| it.name() == name);
        offered.into_iter().find_map(named).unwrap_or_default()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
            Self::Utf32 => "utf-32",
        }
    }

    fn width(self, char: char) -> usize {
        match self {
            Self::Utf8 => char.len_utf8(),
            Self::Utf16 => char.len_utf16(),
            Self::Utf32 => 1,
        }
    }

    /// The place that has this text before it on its line, which counts from 0.
    pub fn after(self, line: usize, before: &str) -> Position {
        Position {
            line: narrow(line),
            character: narrow(before.chars().map(|char| self.width(char)).sum()),
        }
    }

    /// The offset of a position in a text. One beyond the end of its line is at that end.
    pub fn offset(self, text: &str, position: Position) -> usize {
        let Some(start) = line_starts(text).nth(position.line as usize) else {
            return text.len();
        };
        let mut column = 0;
        let end = text[start..].find(|char| {
            column += self.width(char);
            matches!(char, '\n' | '\r') || column > position.character as usize
        });
        end.map_or(text.len(), |end| start + end)
    }

    pub fn range_in_text(self, text: &str, range: &std::ops::Range<usize>) -> Range {
        let position = |offset| {
            let earlier = line_starts(text).take_while(|&start| start <= offset);
            let (line, start) = earlier.enumerate().last().unwrap_or_default();
            self.after(line, &text[start..offset])
        };
        Range {
            start: position(range.start),
            end: position(range.end),
        }
    }

    /// An editor hides the byte-order mark of a file. It counts only if it `is_in_buffer`.
    pub fn range(self, source: &Source, span: Span, is_in_buffer: bool) -> Range {
        let position = |offset: u32| {
            let line = source.line_number(offset);
            let start = if line == 1 && is_in_buffer {
                0
            } else {
                source.line_start(line)
            };
            let before = source.bytes.get(start..offset as usize).unwrap_or_default();
            self.after(line - 1, &String::from_utf8_lossy(before))
        };
        Range {
            start: position(span.start),
            end: position(span.end),
        }
    }
}

/// A line ends in LF, in CRLF or in a lone CR.
fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.match_indices(['\n', '\r']).map(|(at, _)| at);
    let ends = ends.filter(|&at| !text[at..].starts_with("\r\n"));
    [0].into_iter().chain(ends.map(|at| at + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_the_same_byte_in_each_unit_and_never_inside_a_character() {
        let text = "a\r\nb\ré🔥x\n";
        let at = |line, character| Position { line, character };
        let x = text.find('x').unwrap();
        for (encoding, column) in Encoding::ALL.into_iter().zip([6, 3, 2]) {
            assert_eq!(encoding.offset(text, at(2, column)), x);
            assert_eq!(encoding.range_in_text(text, &(x..x)).end, at(2, column));
            assert_eq!(encoding.offset(text, at(0, 99)), 1);
            assert_eq!(encoding.offset(text, at(99, 0)), text.len());
        }
        assert_eq!(
            Encoding::Utf16.offset(text, at(2, 2)),
            text.find('🔥').unwrap()
        );
    }
}
