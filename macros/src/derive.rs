//! The derives. Each builds a model, reporting every mistake in it, and then emits.

mod ast;
mod attr;
mod case;
pub mod components;
mod field;
pub mod from_asset;
mod generics;
mod range;

use proc_macro2::TokenStream;
use quote::ToTokens;

/// Collects the mistakes in a derive's input.
#[derive(Default)]
struct Errors(Vec<syn::Error>);

impl Errors {
    fn at(&mut self, tokens: impl ToTokens, message: impl std::fmt::Display) {
        self.0.push(syn::Error::new_spanned(tokens, message));
    }

    fn into_tokens(self) -> Option<TokenStream> {
        (!self.0.is_empty()).then(|| {
            self.0
                .into_iter()
                .map(syn::Error::into_compile_error)
                .collect()
        })
    }
}
