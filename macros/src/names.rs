//! Asset text as Rust identifiers and documentation.
//!
//! `prebake_formats::names` decides how a name is spelt. This module makes tokens of the result, in
//! such a way that no text of an asset can become code.

pub use prebake_formats::names::{camel, snake};
use proc_macro2::{Ident, Span};

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// A result of [`snake`] or [`camel`] as a token: `type` is `r#type`.
pub fn ident(name: &str) -> Ident {
    if KEYWORDS.contains(&name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}

/// Identifiers that must differ. [`prebake_formats::names::Scope`] has the rules.
pub struct Scope(prebake_formats::names::Scope);

impl Scope {
    /// A scope in which these names are taken.
    pub fn new(reserved: &[&str]) -> Self {
        Self(prebake_formats::names::Scope::new(reserved))
    }

    /// Takes a name, with as many `_` after it as make it new.
    pub fn claim(&mut self, name: Option<String>) -> Ident {
        ident(&self.0.claim(name))
    }

    /// Takes a name for each text. Those that are names already keep theirs.
    pub fn claim_all(&mut self, texts: &[&str], spell: fn(&str) -> Option<String>) -> Vec<Ident> {
        self.0
            .claim_all(texts, spell)
            .iter()
            .map(|name| ident(name))
            .collect()
    }
}

/// Asset text as inline code that nothing in it can break out of.
pub fn code_span(text: &str) -> String {
    // An escape longer than `\"` marks a character that is invisible, or unfit for docs.
    let is_unfit = |char: char| char == '`' || char.escape_debug().len() > 2 || char.is_control();
    format!("`{}`", text.replace(is_unfit, "?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyword_becomes_a_raw_identifier() {
        let idents = ["type", "gen", "door"].map(|name| ident(name).to_string());
        assert_eq!(idents, ["r#type", "r#gen", "door"]);
    }
}
