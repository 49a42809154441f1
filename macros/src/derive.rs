//! `#[derive(FromAsset)]` and `#[derive(Components)]`.
//!
//! Both work in two steps. [`attr`] and [`ast`] turn the input into a model, and collect every
//! mistake on the way. Then [`from_asset`] or [`components`] emits the impl, with [`field`] for
//! what they share. After a mistake they emit the errors and an impl that accepts anything, so the
//! assets that use the type add no errors of their own.
//!
//! [`serde`] parses serde's attributes. With `#[asset(serde)]`, [`mirror`] turns them into ours
//! while the model is built. Without it, [`differences`] warns of those that would change a value.

mod ast;
mod attr;
mod case;
pub mod components;
mod differences;
mod field;
pub mod from_asset;
mod generics;
pub mod handle;
mod mirror;
mod rule;
mod serde;

use std::fmt::Display;

#[cfg(feature = "assets")]
pub use field::declared;
use proc_macro2::TokenStream;
use quote::ToTokens;

/// Collects the mistakes in a derive's input.
#[derive(Default)]
struct Errors(Vec<syn::Error>);

impl Errors {
    fn push(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    /// Adds an error that underlines `tokens`.
    fn at(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.push(syn::Error::new_spanned(tokens, message));
    }

    /// A `compile_error!` for each mistake, or `None` if there are none.
    fn into_tokens(self) -> Option<TokenStream> {
        if self.0.is_empty() {
            return None;
        }
        Some(self.0.iter().map(syn::Error::to_compile_error).collect())
    }
}
