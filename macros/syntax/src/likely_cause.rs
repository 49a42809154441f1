//! Notes for errors whose real cause is a habit from another language or place.
//!
//! A parser that meets `// a comment` or `2,5` complains of whatever token comes next, which
//! puzzles the author. These functions look at the line of any error for such a habit. Each
//! [`Format`](crate::Format) picks those that apply to it.

use std::ops::Range;

/// The line that an error points at.
pub(crate) struct ErrorLine<'a> {
    /// Its bytes, without the ending.
    pub text: &'a [u8],
    /// The bytes that the error marks. They may go on past the line.
    pub marked: Range<usize>,
    /// The line above, or nothing.
    pub above: &'a [u8],
}

/// Whether a character looks like a space, or like nothing, and is neither in any format.
pub(crate) fn is_false_space(char: char) -> bool {
    let has_no_width = matches!(char, '\u{200b}' | '\u{2060}' | '\u{feff}');
    has_no_width || (char.is_whitespace() && !char.is_ascii())
}

/// Such a character anywhere on the line.
pub(crate) fn false_space(line: &ErrorLine<'_>) -> Option<String> {
    let found = String::from_utf8_lossy(line.text)
        .chars()
        .find(|&char| is_false_space(char))?;
    Some(format!(
        "this line has U+{:04X}, which is no space, but part of a word",
        u32::from(found)
    ))
}

/// A `//` comment in a format whose comments start with `#`. The error may come a line later.
pub(crate) fn slash_comment(line: &ErrorLine<'_>) -> Option<&'static str> {
    let mut words = [line.above, line.text]
        .into_iter()
        .flat_map(|line| line.split(u8::is_ascii_whitespace));
    words
        .any(|word| word.starts_with(b"//"))
        .then_some("a comment starts with `#`")
}

/// A Windows path in a string that has escapes.
pub(crate) fn backslash(line: &ErrorLine<'_>) -> Option<&'static str> {
    let mut around = line
        .text
        .iter()
        .skip(line.marked.start.saturating_sub(1))
        .take(2);
    around
        .any(|&byte| byte == b'\\')
        .then_some("a backslash starts an escape; in a path write `/`")
}

/// A number such as `2,5` that touches the marked bytes.
pub(crate) fn decimal_comma(line: &ErrorLine<'_>) -> Option<&'static str> {
    let mut start = 0;
    for word in line
        .text
        .split(|byte| !matches!(byte, b'0'..=b'9' | b',' | b'.'))
    {
        let end = start + word.len();
        if start <= line.marked.end && line.marked.start <= end && is_comma_decimal(word) {
            return Some("a decimal is written with a point, not with a comma");
        }
        start = end + 1;
    }
    None
}

/// Whether `word` is digits, a comma and digits, with perhaps a list's own comma after them.
fn is_comma_decimal(word: &[u8]) -> bool {
    let number = word.strip_suffix(b",").unwrap_or(word);
    let halves: Vec<&[u8]> = number.splitn(3, |&byte| byte == b',').collect();
    halves.len() == 2
        && halves
            .iter()
            .all(|half| !half.is_empty() && half.iter().all(u8::is_ascii_digit))
}
