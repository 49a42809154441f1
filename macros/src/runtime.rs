//! How generated code names the runtime crate.
//!
//! A procedural macro has no `$crate`, and a user may rename `prebake` in `Cargo.toml` or reach it
//! through another crate. So every expansion interpolates a [`Runtime`] and never writes the name.

use std::path::Path;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::manifest::renamed_dependency;

/// The path of `prebake` in the calling crate.
#[derive(Clone)]
pub struct Runtime(TokenStream);

impl Runtime {
    /// The path that the call gives with `crate = ..`, or else the name that `Cargo.toml` gives.
    pub fn find(given: Option<&syn::Path>) -> Self {
        Self::find_crate("prebake", given)
    }

    /// As [`Runtime::find`], for any of prebake's crates by its package name.
    pub fn find_crate(name: &str, given: Option<&syn::Path>) -> Self {
        if let Some(path) = given {
            return Self(path.to_token_stream());
        }
        let renamed = std::env::var_os("CARGO_MANIFEST_DIR")
            .and_then(|package| renamed_dependency(Path::new(&package), name))
            .and_then(|name| syn::parse_str::<Ident>(&name).ok());
        let name = renamed.unwrap_or_else(|| format_ident!("{}", name.replace('-', "_")));
        Self(quote!(::#name))
    }

    /// The path of `__private`, the hidden module of all that only generated code may use.
    pub fn private(&self) -> TokenStream {
        quote!(#self::__private)
    }
}

impl ToTokens for Runtime {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}
