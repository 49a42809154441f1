//! Builds a string in const code, which has neither a heap nor `format!`.
//!
//! Asset text may hold anything, so it goes in through [`Text::source`]. That keeps the result
//! UTF-8 and on one line, which lets carets line up below it.

use crate::mistake::MAX_SHOWN;

/// Room for the longest report, at a generous size for each mistake.
const CAPACITY: usize = MAX_SHOWN * 2048;
/// How much of an asset's word a message quotes, in bytes.
const LONGEST_QUOTE: usize = 120;
/// How a tab is shown.
const TAB: &str = "    ";

/// A string of fixed capacity, which drops the pieces that do not fit.
pub(crate) struct Text {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Text {
    #[expect(clippy::large_stack_arrays, reason = "const code has no heap")]
    pub const fn new() -> Self {
        Self {
            bytes: [0; CAPACITY],
            len: 0,
        }
    }

    pub const fn as_str(&self) -> &str {
        #[expect(
            unsafe_code,
            reason = "checking a long report would take a tenth of a second"
        )]
        // SAFETY: all that is written is whole `str`s, and single ASCII bytes.
        unsafe {
            str::from_utf8_unchecked(self.bytes.split_at(self.len).0)
        }
    }

    /// Appends a piece, or nothing if it does not fit.
    pub const fn put(&mut self, piece: &str) -> &mut Self {
        // Copying a slice takes the evaluator a dozen calls, and most pieces are a few bytes.
        let mut bytes = piece.as_bytes();
        let mut len = self.len;
        while let [byte, rest @ ..] = bytes {
            if len == CAPACITY {
                return self;
            }
            self.bytes[len] = *byte;
            len += 1;
            bytes = rest;
        }
        self.len = len;
        self
    }

    /// Appends an ASCII character so many times.
    pub const fn repeat(&mut self, ascii: u8, count: usize) -> &mut Self {
        let byte = ascii & 0x7f;
        let end = self.len + count;
        while self.len < end && end <= CAPACITY {
            self.bytes[self.len] = byte;
            self.len += 1;
        }
        self
    }

    /// Writes a number in decimal.
    pub const fn int(&mut self, value: i128) -> &mut Self {
        if value < 0 {
            self.put("-");
        }
        self.unsigned(value.unsigned_abs())
    }

    pub const fn unsigned(&mut self, value: u128) -> &mut Self {
        if value >= 10 {
            self.unsigned(value / 10);
        }
        self.repeat(b'0' + (value % 10) as u8, 1)
    }

    /// Writes a name in backticks.
    pub const fn name(&mut self, name: &str) -> &mut Self {
        self.quote(name.as_bytes())
    }

    /// Writes asset text in backticks, shortened if it is long.
    pub const fn quote(&mut self, bytes: &[u8]) -> &mut Self {
        self.put("`");
        match bytes.split_at_checked(LONGEST_QUOTE) {
            Some((start, [_, ..])) => self.source(valid_prefix(start).as_bytes()).put("..."),
            _ => self.source(bytes),
        };
        self.put("`")
    }

    /// Writes asset text on one line, in the [`width`] that it has.
    pub const fn source(&mut self, mut bytes: &[u8]) -> &mut Self {
        while let [byte, rest @ ..] = bytes {
            if let b' '..=b'~' = *byte
                && self.len < CAPACITY
            {
                self.bytes[self.len] = *byte;
                self.len += 1;
                bytes = rest;
                continue;
            }
            let (shown, rest) = first_char(bytes);
            self.put(shown);
            bytes = rest;
        }
        self
    }
}

/// The columns that [`Text::source`] fills on a terminal.
pub(super) const fn width(mut bytes: &[u8]) -> usize {
    let mut width = 0;
    while let [byte, rest @ ..] = bytes {
        if let b' '..=b'~' = *byte {
            width += 1;
            bytes = rest;
            continue;
        }
        let (shown, rest) = first_char(bytes);
        width += match shown.as_bytes() {
            [b' ', ..] => shown.len(),
            // Combining accents.
            [0xcc, _] | [0xcd, ..=0xaf] => 0,
            // Roughly the East Asian scripts, the full-width forms and emoji.
            [0xe3..=0xed, _, _] | [0xef, 0xbc, _] | [0xf0, _, _, _] => 2,
            _ => 1,
        };
        bytes = rest;
    }
    width
}

/// How to show the first character of `bytes`, and the bytes after it. An ASCII control character,
/// or a byte that is not UTF-8, is shown as `?`.
const fn first_char(bytes: &[u8]) -> (&str, &[u8]) {
    let len = match bytes[0] {
        b'\t' => return (TAB, bytes.split_at(1).1),
        0x20..=0x7e => 1,
        0xc0..=0xdf => 2,
        0xe0..=0xef => 3,
        0xf0..=0xf7 => 4,
        _ => usize::MAX,
    };
    if let Some((first, rest)) = bytes.split_at_checked(len)
        && let Ok(first) = str::from_utf8(first)
    {
        (first, rest)
    } else {
        ("?", bytes.split_at(1).1)
    }
}

/// The longest start of `bytes` that is UTF-8.
const fn valid_prefix(bytes: &[u8]) -> &str {
    match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(error) => valid_prefix(bytes.split_at(error.valid_up_to()).0),
    }
}
