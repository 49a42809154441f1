//! The procedural macros of `prebake`, which re-exports and documents them.
//!
//! Arguments come in and tokens go out. Reading and checking assets is `prebake-formats`' job.

mod args;
mod blockstate;
mod derive;
mod diagnostics;
mod names;
mod prefab;
mod runtime;
mod site;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

#[expect(missing_docs, reason = "documented where `prebake` re-exports it")]
#[proc_macro_derive(FromAsset, attributes(asset))]
pub fn derive_from_asset(input: TokenStream) -> TokenStream {
    derive::from_asset::expand(&parse_macro_input!(input as DeriveInput)).into()
}

#[expect(missing_docs, reason = "documented where `prebake` re-exports it")]
#[proc_macro_derive(Components, attributes(asset))]
pub fn derive_components(input: TokenStream) -> TokenStream {
    derive::components::expand(&parse_macro_input!(input as DeriveInput)).into()
}

#[expect(missing_docs, reason = "documented where `prebake` re-exports it")]
#[proc_macro]
pub fn include_prefab(input: TokenStream) -> TokenStream {
    prefab::expand(&input.into()).into()
}

#[expect(missing_docs, reason = "documented where `prebake` re-exports it")]
#[proc_macro]
pub fn include_blockstate(input: TokenStream) -> TokenStream {
    blockstate::expand(&input.into(), blockstate::Form::File).into()
}

#[expect(missing_docs, reason = "documented where `prebake` re-exports it")]
#[proc_macro]
pub fn include_blockstates(input: TokenStream) -> TokenStream {
    blockstate::expand(&input.into(), blockstate::Form::Packs).into()
}
