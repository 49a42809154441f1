//! The rules on one value: `range`, `len` and `pattern`.
//!
//! Their parsed attributes come in, and expressions of the checker's type `Rule` go out. `at_most`
//! is not among them, as it is a rule on the struct around two fields.

#[cfg(feature = "pattern")]
mod minimize;
#[cfg(feature = "pattern")]
mod pattern;
mod range;

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{LitStr, Result};

pub use range::Range;

pub enum Rule {
    Range(Range),
    Len(Range),
    OneOf(OneOf),
    #[cfg(feature = "pattern")]
    Pattern(Box<pattern::Pattern>),
}

/// The hidden attribute by which `include_script!` passes on an `ENUM` hint.
pub const ONE_OF: &str = "__one_of";

/// Its value, such as `"0 (Idle), 3 (Walk)" ["0", "3"]`.
pub struct OneOf {
    listed: LitStr,
    values: Vec<LitStr>,
}

impl Parse for OneOf {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        Ok(Self {
            listed: input.parse()?,
            values: crate::args::list(input)?,
        })
    }
}

impl Rule {
    /// The rule that a text matches the regular expression in `literal`.
    #[cfg(feature = "pattern")]
    pub fn pattern(literal: &LitStr) -> Result<Self> {
        Ok(Self::Pattern(Box::new(pattern::Pattern::new(literal)?)))
    }

    #[cfg(not(feature = "pattern"))]
    pub fn pattern(literal: &LitStr) -> Result<Self> {
        let message = "`pattern` needs prebake's feature `pattern`; add it in Cargo.toml";
        Err(syn::Error::new(literal.span(), message))
    }

    /// An expression of the type `prebake_check::schema::Rule`.
    pub fn expand(&self, private: &TokenStream) -> TokenStream {
        let (variant, data) = match self {
            Self::Range(range) => (quote!(Range), range.expand(private)),
            Self::Len(range) => (quote!(Len), range.expand(private)),
            Self::OneOf(OneOf { listed, values }) => {
                let values = quote!(&const { [#(#private::Name::new(#values)),*] });
                return quote!(#private::Rule::OneOf { values: #values, listed: #listed });
            }
            #[cfg(feature = "pattern")]
            Self::Pattern(pattern) => (quote!(Pattern), pattern.expand(private)),
        };
        quote!(#private::Rule::#variant(#data))
    }
}
