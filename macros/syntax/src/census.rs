//! Counts a file's values without parsing it, so that one far too large is refused at once.
//!
//! A macro is usually built without optimisation, and would then parse for a minute before it
//! reached [`limits::VALUES`]. All formats share enough for a count of their brackets and scalars:
//! it is exact for JSON, and for lists of numbers in every format.

use crate::{Input, limits};

/// Whether these files are so long that they may be over the limit. A value takes a byte, and
/// nearly every one another that separates it from the next.
pub fn may_be_too_many(bytes: usize) -> bool {
    bytes >= 2 * limits::VALUES - limits::VALUES / 10
}

/// What separates the items of a list, besides commas and line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separators {
    /// Nothing else.
    Commas,
    /// Spaces too.
    Spaces,
}

/// How many values a file is written with.
pub(crate) fn count(input: Input<'_>, separators: Separators) -> usize {
    let spaces_separate = separators == Separators::Spaces;
    let mut rest = input.bytes[input.start..].trim_ascii_start();
    // Without a bracket, the file is a table all the same.
    let mut count = usize::from(!matches!(rest, [b'[' | b'{' | b'(', ..]));
    let mut depth = 0_usize;
    // Whether a scalar has started, and whether a space has followed it.
    let mut is_open = false;
    let mut is_spaced = false;
    while let [byte, after @ ..] = rest {
        rest = after;
        match *byte {
            b'[' | b'{' | b'(' => {
                count += 1 + usize::from(is_open && spaces_separate);
                depth += 1;
                is_open = false;
            }
            // What came before was a key.
            b':' | b'=' => is_open = false,
            b']' | b'}' | b')' | b'\n' | b'\r' | b',' if depth > 0 || *byte < b' ' => {
                if is_open {
                    count += 1;
                }
                if !matches!(*byte, b'\n' | b'\r' | b',') {
                    depth -= 1;
                }
                is_open = false;
            }
            b' ' | b'\t' => is_spaced = true,
            _ if is_open && !is_spaced => {}
            b'#' => rest = from_line_end(rest),
            b'/' if matches!(rest, [b'/', ..]) => rest = from_line_end(rest),
            first => {
                if is_open && spaces_separate {
                    count += 1;
                }
                if matches!(first, b'"' | b'\'') && (!is_open || spaces_separate) {
                    rest = after_quote(first, rest);
                }
                is_open = true;
                is_spaced = false;
            }
        }
    }
    count + usize::from(is_open)
}

fn from_line_end(mut bytes: &[u8]) -> &[u8] {
    while let [byte, rest @ ..] = bytes
        && !matches!(byte, b'\n' | b'\r')
    {
        bytes = rest;
    }
    bytes
}

/// What follows the closing `quote`.
fn after_quote(quote: u8, mut bytes: &[u8]) -> &[u8] {
    loop {
        bytes = match bytes {
            [] => return bytes,
            [byte, rest @ ..] if *byte == quote => return rest,
            [b'\\', _, rest @ ..] if quote == b'"' => rest,
            [_, rest @ ..] => rest,
        };
    }
}

#[cfg(test)]
mod tests {
    use crate::{Diagnostics, FileId, Format, Input};

    #[test]
    fn the_count_is_that_of_the_parsed_file() {
        for (format, text) in [
            (
                "json",
                r#"{"a, b": [1, 2.5,"x\",[:"], "c": {"d": null, "e": []}}"#,
            ),
            ("jsonc", "[1, // 2, 3\n 4,\r\n]"),
            ("toml", "# 1, 2\nrows = [[1, 2], [3, 4]]\nname = 'a, b'"),
            (
                "datalist",
                "rows: {{1 2} {3, 4} 5 {6}} # 7 8\nname: \"a b\"",
            ),
            ("ron", "(rows: [[1, 2], [3, 4]], name: \"a, b\") // 5, 6"),
            ("yaml", "- [1, 2]\n- it's one text, of many words\n- 3"),
        ] {
            let format = Format::named(format).unwrap();
            if format.missing_feature.is_some() {
                continue;
            }
            let input = Input {
                file: FileId(0),
                bytes: text.as_bytes(),
                start: 0,
            };
            let parsed = format.parse(input, &mut Diagnostics::default());
            assert_eq!(format.count_values(input), parsed.count(), "{text}");
        }
    }
}
