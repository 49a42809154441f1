//! Makes the text that `ron2` parses: the same bytes, but for a stand-in in place of each literal.
//!
//! `(a: Some(.5), b: 'x')` becomes `(a: ____(00), b: " ")`, so every offset holds for both texts.
//! `Some` becomes an ordinary name because it may hold fields, as a variant does.
//!
//! The brackets are matched on the way. `ron2` does not count the levels of `A(A(A(..)))`, which
//! would overflow its stack, and it takes quadratic time over the items of `{1, 2, 3}`.

use std::ops::Range;

use crate::{Diagnostic, Input, limits};

/// The names that `ron2` has a syntax of its own for.
const RESERVED: [&str; 4] = ["Some", "None", "inf", "NaN"];

/// A bracket that is not closed yet.
struct Open {
    at: usize,
    closer: char,
    /// In a map, whether the current entry has had no colon yet.
    is_in_key: bool,
}

struct Masker<'a> {
    text: &'a str,
    input: Input<'a>,
    /// The result so far. Its length is the position in `text`.
    masked: String,
    open: Vec<Open>,
}

/// The text with its literals masked. Fails at a bracket, a quote or a comment that is not closed.
pub(super) fn mask(text: &str, input: Input<'_>) -> Result<String, Diagnostic> {
    let mut masker = Masker {
        text,
        input,
        masked: String::with_capacity(text.len()),
        open: Vec::new(),
    };
    while let Some(first) = masker.rest().chars().next() {
        masker.token(first)?;
    }
    match masker.open.last() {
        Some(&Open { at, closer, .. }) => Err(masker
            .error(at..at + 1, "this bracket is never closed")
            .help(format!("add its `{closer}`"))),
        None => Ok(masker.masked),
    }
}

impl<'a> Masker<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.masked.len()..]
    }

    /// Consumes the token that starts with `first`.
    fn token(&mut self, first: char) -> Result<(), Diagnostic> {
        let rest = self.rest();
        if rest.starts_with("//") {
            self.fill(' ', rest.find(['\n', '\r']).unwrap_or(rest.len()));
        } else if rest.starts_with("/*") {
            let len = comment_len(rest).ok_or_else(|| self.unclosed("comment", 2, "*/"))?;
            self.fill(' ', len);
        } else if let Some(quote) = Quote::opening(rest) {
            let len = quote
                .literal_len(rest)
                .ok_or_else(|| self.unclosed("quote", quote.open_len, &quote.close))?;
            self.masked.push('"');
            self.fill(' ', len - 2);
            self.masked.push('"');
        } else if starts_number(rest) {
            let len = run_len(rest, |char| is_raw_name_char(char) || char == '=');
            self.fill('0', len);
        } else if is_name_char(first) {
            self.name();
        } else {
            self.punctuation(first)?;
            self.masked.push(first);
        }
        Ok(())
    }

    fn name(&mut self) {
        let rest = self.rest();
        let len = match rest.strip_prefix("r#") {
            Some(raw) => "r#".len() + run_len(raw, is_raw_name_char),
            None => run_len(rest, is_name_char),
        };
        if RESERVED.contains(&&rest[..len]) {
            self.fill('_', len);
        } else {
            self.masked.push_str(&rest[..len]);
        }
    }

    fn punctuation(&mut self, char: char) -> Result<(), Diagnostic> {
        let at = self.masked.len();
        match (char, self.open.last_mut()) {
            ('(', _) => self.open_bracket(')'),
            ('[', _) => self.open_bracket(']'),
            ('{', _) => self.open_bracket('}'),
            (')' | ']' | '}', _) => self.close_bracket(char),
            (',', Some(open)) if open.is_in_key => Err(self
                .error(at..at + 1, "expected `:` after a map's key, found `,`")
                .help("write a map like `{\"key\": value}`, and a list in `[]`")),
            (',' | ':', Some(open)) => {
                open.is_in_key = char == ',' && open.closer == '}';
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn open_bracket(&mut self, closer: char) -> Result<(), Diagnostic> {
        let at = self.masked.len();
        if self.open.len() == limits::RON_DEPTH {
            let limit = limits::RON_DEPTH;
            let message = format!("brackets nest deeper than the limit of {limit} levels");
            return Err(self
                .error(at..at + 1, &message)
                .help("flatten it; those of `Some(..)` and of a variant count too"));
        }
        self.open.push(Open {
            at,
            closer,
            is_in_key: closer == '}',
        });
        Ok(())
    }

    fn close_bracket(&mut self, found: char) -> Result<(), Diagnostic> {
        let here = self.masked.len()..self.masked.len() + 1;
        match self.open.pop() {
            Some(open) if open.closer == found => Ok(()),
            Some(Open { at, closer, .. }) => Err(self
                .error(here, &format!("expected `{closer}`, found `{found}`"))
                .related(self.input.span(at..at + 1), "this bracket is still open")),
            None => Err(self
                .error(here, &format!("this `{found}` closes nothing"))
                .help("remove it, or add the bracket that opens it")),
        }
    }

    fn fill(&mut self, stand_in: char, len: usize) {
        self.masked.extend(std::iter::repeat_n(stand_in, len));
    }

    /// The error for what opens here with `len` bytes, and lacks its `close`.
    fn unclosed(&self, what: &str, len: usize, close: &str) -> Diagnostic {
        let at = self.masked.len();
        self.error(at..at + len, &format!("this {what} is never closed"))
            .help(format!("add its `{close}`, or one that is missing earlier"))
    }

    fn error(&self, range: Range<usize>, message: &str) -> Diagnostic {
        Diagnostic::new(self.input.span(range), message)
    }
}

/// The quotes of a string, a character or their forms for bytes.
pub(super) struct Quote {
    /// The length of the opening quote with all before it, such as `br#"`.
    pub open_len: usize,
    /// The closing quote, with any `#` after it.
    pub close: String,
    /// Whether a backslash is just that.
    pub is_raw: bool,
}

impl Quote {
    /// Those of the literal that `text` starts with, if it does.
    pub fn opening(text: &str) -> Option<Self> {
        let after_b = text.strip_prefix('b').unwrap_or(text);
        let after_r = after_b.strip_prefix('r');
        let quoted = after_r.map_or(after_b, |raw| raw.trim_start_matches('#'));
        let close = match (quoted.bytes().next()?, after_r) {
            (b'"', Some(raw)) => format!("\"{}", &raw[..raw.len() - quoted.len()]),
            (quote @ (b'"' | b'\''), None) => char::from(quote).into(),
            _ => return None,
        };
        Some(Self {
            open_len: text.len() - quoted.len() + 1,
            close,
            is_raw: after_r.is_some(),
        })
    }

    /// The length of the literal that `text` starts with, if it ends.
    fn literal_len(&self, text: &str) -> Option<usize> {
        let mut at = self.open_len;
        loop {
            match text.as_bytes().get(at..)? {
                [b'\\', ..] if !self.is_raw => at += 2,
                rest if rest.starts_with(self.close.as_bytes()) => {
                    return Some(at + self.close.len());
                }
                _ => at += 1,
            }
        }
    }
}

/// The length of the comment that `text` starts with, and of those nested in it.
fn comment_len(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let mut at = 0;
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => depth += 1,
            b"*/" => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
        if depth == 0 {
            return Some(at);
        }
    }
}

/// Whether `text` starts with a number or a range. `inf` and `NaN` alone pass for names.
fn starts_number(text: &str) -> bool {
    let after_word = text.strip_prefix("inf").or(text.strip_prefix("NaN"));
    match after_word {
        Some(after) => ["..", "f32", "f64"]
            .iter()
            .any(|end| after.starts_with(end)),
        None => text.starts_with(|char| matches!(char, '0'..='9' | '+' | '-' | '.')),
    }
}

fn is_name_char(char: char) -> bool {
    char.is_alphanumeric() || char == '_'
}

fn is_raw_name_char(char: char) -> bool {
    is_name_char(char) || matches!(char, '.' | '+' | '-')
}

/// The length of the run of such characters that `text` starts with.
fn run_len(text: &str, is_part: fn(char) -> bool) -> usize {
    text.find(|char| !is_part(char)).unwrap_or(text.len())
}
