//! Asset text as Rust identifiers and documentation.

use std::collections::BTreeSet;

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// `Plane.001` is `plane_001` and `3d` is `_3d`. Text without a letter or a digit has no name.
pub fn snake(text: &str) -> Option<String> {
    spell(text, str::to_snake_case)
}

/// Likewise, `north_east` is `NorthEast`.
pub fn camel(text: &str) -> Option<String> {
    spell(text, str::to_upper_camel_case)
}

fn spell(text: &str, case: fn(&str) -> String) -> Option<String> {
    let mut name = case(&text.replace(|char| !unicode_ident::is_xid_continue(char), "_"));
    if !unicode_ident::is_xid_start(name.chars().next()?) {
        name.insert(0, '_');
    }
    // These cannot be raw identifiers.
    if matches!(name.as_str(), "self" | "Self" | "super" | "crate") {
        name.push('_');
    }
    Some(name)
}

/// A result of [`snake`] or [`camel`] as a token: `type` is `r#type`.
pub fn ident(name: &str) -> Ident {
    if KEYWORDS.contains(&name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}

/// Names that must differ.
pub struct Scope(BTreeSet<String>);

impl Scope {
    pub fn new(reserved: &[&str]) -> Self {
        Self(reserved.iter().map(|&name| name.to_owned()).collect())
    }

    /// Takes a name, with as many `_` after it as make it new.
    pub fn claim(&mut self, name: Option<String>) -> Ident {
        let mut name = name.unwrap_or_else(|| "unnamed".to_owned());
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        ident(&name)
    }

    /// Takes a name for each text. Those that are names already get them.
    pub fn claim_all(&mut self, texts: &[&str], spell: fn(&str) -> Option<String>) -> Vec<Ident> {
        let mut names: Vec<_> = texts.iter().map(|text| spell(text)).enumerate().collect();
        names.sort_by_key(|(position, name)| name.as_deref() != Some(texts[*position]));
        let mut idents: Vec<_> = names
            .into_iter()
            .map(|(position, name)| (position, self.claim(name)))
            .collect();
        idents.sort_by_key(|(position, _)| *position);
        idents.into_iter().map(|(_, ident)| ident).collect()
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
    fn any_text_with_a_letter_or_digit_has_a_name() {
        let name = |text| snake(text).map(|name| ident(&name).to_string());
        for (text, expected) in [
            ("Plane.001", "plane_001"),
            ("leftHand", "left_hand"),
            ("3d", "_3d"),
            ("type", "r#type"),
            ("gen", "r#gen"),
            ("Self", "self_"),
            ("灯", "灯"),
            ("a²`{}\"", "a"),
        ] {
            assert_eq!(name(text).as_deref(), Some(expected));
        }
        assert_eq!((name("_"), name("🔥")), (None, None));
    }

    #[test]
    fn a_clash_leaves_the_name_to_the_text_that_is_spelt_so() {
        let names = Scope::new(&["states"]).claim_all(&["a-b", "a_b", "states", "_"], snake);
        assert_eq!(
            names.iter().map(Ident::to_string).collect::<Vec<_>>(),
            ["a_b_", "a_b", "states_", "unnamed"]
        );
    }
}
