//! The values of `rename_all = ".."`, which are spelt as serde spells them.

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
    /// The default for fields.
    pub const UNCHANGED: Self = Self(str::to_owned);
    /// The default for variants.
    pub const SNAKE: Self = Self(str::to_snake_case);

    pub fn apply(self, name: &str) -> String {
        (self.0)(name)
    }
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
