//! The values of `rename_all = ".."`, which are spelt as serde spells them.
//!
//! Our own attribute finds the words in a name. serde's goes letter by letter, and assumes that a
//! field is in `snake_case` and a variant in `PascalCase`. So `UIPanel` is `ui_panel` for the one,
//! and `u_i_panel` for the other.

use heck::{
    ToKebabCase, ToLowerCamelCase, ToShoutyKebabCase, ToShoutySnakeCase, ToSnakeCase,
    ToUpperCamelCase,
};
use prebake_check::suggest::suggest;
use syn::parse::{Parse, ParseStream};
use syn::{Error, LitStr, Result};

/// A way to spell Rust names in assets.
#[derive(Clone, Copy)]
pub struct Case(fn(&str) -> String);

impl Case {
    /// The default for fields, and serde's for variants.
    pub const UNCHANGED: Self = Self(str::to_owned);
    /// The default for variants.
    pub const SNAKE: Self = Self(str::to_snake_case);

    pub fn apply(self, name: &str) -> String {
        (self.0)(name)
    }

    /// What serde's `rename_all` with this value does to fields.
    pub fn of_serde_fields(value: &str) -> Option<Self> {
        Some(Self(match value {
            "snake_case" | "lowercase" => str::to_owned,
            "kebab-case" => |name| name.replace('_', "-"),
            "camelCase" => |name| change_first(&join_words(name), str::make_ascii_lowercase),
            "PascalCase" => join_words,
            "UPPERCASE" | "SCREAMING_SNAKE_CASE" => str::to_ascii_uppercase,
            "SCREAMING-KEBAB-CASE" => |name| name.replace('_', "-").to_ascii_uppercase(),
            _ => return None,
        }))
    }

    /// What serde's `rename_all` with this value does to variants.
    pub fn of_serde_variants(value: &str) -> Option<Self> {
        Some(Self(match value {
            "snake_case" => |name| separate_capitals(name, "_").to_ascii_lowercase(),
            "kebab-case" => |name| separate_capitals(name, "-").to_ascii_lowercase(),
            "lowercase" => str::to_ascii_lowercase,
            "UPPERCASE" => str::to_ascii_uppercase,
            "camelCase" => |name| change_first(name, str::make_ascii_lowercase),
            "PascalCase" => str::to_owned,
            "SCREAMING_SNAKE_CASE" => |name| separate_capitals(name, "_").to_ascii_uppercase(),
            "SCREAMING-KEBAB-CASE" => |name| separate_capitals(name, "-").to_ascii_uppercase(),
            _ => return None,
        }))
    }
}

/// `MaxHealth` for `max_health`.
fn join_words(name: &str) -> String {
    name.split('_')
        .map(|word| change_first(word, str::make_ascii_uppercase))
        .collect()
}

/// Changes the case of the first letter, if it is ASCII.
fn change_first(name: &str, change: fn(&mut str)) -> String {
    let mut name = name.to_owned();
    if let Some(first) = name.get_mut(..1) {
        change(first);
    }
    name
}

/// Puts `separator` before each capital but the first letter, and in place of each underscore.
fn separate_capitals(name: &str, separator: &str) -> String {
    let mut separated = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !separated.is_empty() {
            separated.push('_');
        }
        separated.push(letter);
    }
    separated.replace('_', separator)
}

const CASES: [(&str, Case); 8] = [
    ("snake_case", Case::SNAKE),
    ("kebab-case", Case(str::to_kebab_case)),
    ("lowercase", Case(str::to_lowercase)),
    ("UPPERCASE", Case(str::to_uppercase)),
    ("camelCase", Case(str::to_lower_camel_case)),
    ("PascalCase", Case(str::to_upper_camel_case)),
    ("SCREAMING_SNAKE_CASE", Case(str::to_shouty_snake_case)),
    ("SCREAMING-KEBAB-CASE", Case(str::to_shouty_kebab_case)),
];

impl Parse for Case {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let literal: LitStr = input.parse()?;
        let written = literal.value();
        if let Some((_, case)) = CASES.into_iter().find(|(name, _)| *name == written) {
            return Ok(case);
        }
        let help = suggest(&written, CASES.map(|(name, _)| name));
        let message = format!("unknown case `{written}`; {help}");
        Err(Error::new(literal.span(), message))
    }
}
