//! Asset text as names in Rust.
//!
//! Whether two tags or files would get the same name is a fact about the assets, so it is decided
//! here and not in the macros, and every front end reports it. A name may still be a keyword: the
//! macros make a raw identifier of that.

use std::borrow::Cow;
use std::collections::HashSet;

use heck::{ToSnakeCase, ToUpperCamelCase};
use prebake_syntax::sort;
use unicode_normalization::UnicodeNormalization;

/// `Plane.001` is `plane_001` and `3d` is `_3d`. Text without a letter or a digit has no name.
pub fn snake(text: &str) -> Option<String> {
    spell(text, str::to_snake_case)
}

/// Likewise, `north_east` is `NorthEast`.
pub fn camel(text: &str) -> Option<String> {
    spell(text, str::to_upper_camel_case)
}

/// Text with each letter in its composed form. rustc does that to a name, and so takes `é` and an
/// `e` with an accent after it for the same. macOS gives files the latter.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfc().collect())
    }
}

fn spell(text: &str, case: fn(&str) -> String) -> Option<String> {
    let words = composed(text).replace(|char| !unicode_ident::is_xid_continue(char), "_");
    let mut name = composed(&case(&words)).into_owned();
    if !unicode_ident::is_xid_start(name.chars().next()?) {
        name.insert(0, '_');
    }
    // These cannot be raw identifiers.
    if matches!(name.as_str(), "self" | "Self" | "super" | "crate") {
        name.push('_');
    }
    Some(name)
}

/// Names that must differ, for texts whose author cannot be asked to rename them.
#[derive(Debug, Default)]
pub struct Scope(HashSet<String>);

impl Scope {
    /// A scope in which these names are taken.
    pub fn new(reserved: &[&str]) -> Self {
        Self(reserved.iter().map(|&name| name.to_owned()).collect())
    }

    /// Takes a name, with as many `_` after it as make it new.
    pub fn claim(&mut self, name: Option<String>) -> String {
        let mut name = name.unwrap_or_else(|| "unnamed".to_owned());
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }

    /// Takes a name for each text. Those that are names already go first, so they keep theirs.
    pub fn claim_all(&mut self, texts: &[&str], spell: fn(&str) -> Option<String>) -> Vec<String> {
        let mut wanted: Vec<_> = texts.iter().map(|text| spell(text)).enumerate().collect();
        sort::by_key(&mut wanted, |(position, name)| {
            name.as_deref() != Some(texts[*position])
        });
        let mut names = vec![String::new(); texts.len()];
        for (position, name) in wanted {
            names[position] = self.claim(name);
        }
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_with_a_letter_or_digit_has_a_name() {
        for (text, expected) in [
            ("Plane.001", "plane_001"),
            ("leftHand", "left_hand"),
            ("3d", "_3d"),
            ("Self", "self_"),
            ("灯", "灯"),
            ("Cafe\u{301}Noir", "caf\u{e9}_noir"),
            ("a²`{}\"", "a"),
        ] {
            assert_eq!(snake(text).as_deref(), Some(expected));
        }
        assert_eq!(snake("_"), None);
        assert_eq!(snake("🔥"), None);
    }

    #[test]
    fn a_clash_leaves_the_name_to_the_text_that_is_spelt_so() {
        let names = Scope::new(&["states"]).claim_all(&["a-b", "a_b", "states", "_"], snake);
        assert_eq!(names, ["a_b_", "a_b", "states_", "unnamed"]);
    }
}
