//! `rename_all`.

use heck::{
    ToKebabCase, ToLowerCamelCase, ToShoutyKebabCase, ToShoutySnakeCase, ToSnakeCase,
    ToUpperCamelCase,
};
use prebake_check::suggest::suggest;
use syn::parse::{Parse, ParseStream};
use syn::{Error, LitStr, Result};

/// A way to spell Rust names in assets.
#[derive(Clone, Copy)]
pub struct Case(pub fn(&str) -> String);

impl Case {
    pub const UNCHANGED: Self = Self(str::to_owned);
    pub const SNAKE: Self = Self(str::to_snake_case);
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
        CASES
            .into_iter()
            .find_map(|(name, case)| (name == written).then_some(case))
            .ok_or_else(|| {
                Error::new(
                    literal.span(),
                    format!(
                        "unknown case `{written}`; {}",
                        suggest(&written, CASES.map(|(name, _)| name))
                    ),
                )
            })
    }
}
