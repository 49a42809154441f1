//! Characters that look like DataList's quotes or spaces, and are part of a word.
//!
//! Word processors and chat programs put them in. `“Lantern”` is a valid word, so without a warning
//! its quotes would end up in the game.

use crate::likely_cause::is_false_space;
use crate::{Diagnostic, Lint, Span};

const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '‚'];

/// The warning for an unquoted word or key at `span`, if it has such a character.
pub(super) fn check(word: &[u8], span: Span) -> Option<Diagnostic> {
    if word.is_ascii() {
        return None;
    }
    let word = str::from_utf8(word).ok()?;
    // Inside a word, as in `O’Neil`, a curly quote is an apostrophe.
    let warning = if word.starts_with(CURLY_QUOTES) || word.ends_with(CURLY_QUOTES) {
        Diagnostic::new(span, "a curly quote is no quote, but part of the word")
            .help("write straight quotes: `\"`. To keep a curly one, put it inside those")
    } else {
        let code = u32::from(word.chars().find(|&char| is_false_space(char))?);
        Diagnostic::new(span, format!("this word has the invisible U+{code:04X}"))
            .help("replace it with an ordinary space or remove it, or put the text in quotes")
    };
    Some(warning.lint(Lint::LookalikeCharacter))
}
