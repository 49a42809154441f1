//! Asset text as Rust identifiers and documentation.

pub use prebake_formats::names::{camel, snake};
use proc_macro2::{Ident, Span};

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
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
    pub fn new(reserved: &[&str]) -> Self {
        Self(prebake_formats::names::Scope::new(reserved))
    }

    pub fn claim(&mut self, name: Option<String>) -> Ident {
        ident(&self.0.claim(name))
    }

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
    format!(
        "`{}`",
        text.replace(
            |char: char| char == '`' || char.escape_debug().len() > 2 || char.is_control(),
            "?"
        )
    )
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
