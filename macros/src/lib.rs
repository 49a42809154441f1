//! The procedural macros of `prebake`, which re-exports and documents them.
//!
//! Arguments come in and tokens go out. Each entry point below calls the `expand` of one module.
//! Reading and checking assets is the job of `prebake-formats`, and whatever depends on a Rust type
//! is left to the const code of `prebake-check`, which the expansions call.
//!
//! A macro reports its errors beside its items, or beside stand-ins for them, so that one mistake
//! does not cause an error at every use. And syn is built without its `full` feature, which is slow
//! to compile, so expressions, patterns and function bodies are passed along as plain tokens.

#![expect(
    missing_docs,
    reason = "each macro is documented where `prebake` re-exports it"
)]

mod args;
#[cfg(feature = "assets")]
mod blockstate;
mod derive;
#[cfg(feature = "assets")]
mod diagnostics;
mod event;
#[cfg(feature = "assets")]
mod files;
mod index;
mod manifest;
#[cfg(feature = "assets")]
mod modules;
#[cfg(feature = "assets")]
mod names;
#[cfg(feature = "assets")]
mod prefab;
#[cfg(feature = "assets")]
mod probe;
#[cfg(feature = "assets")]
mod reload;
mod runtime;
mod schedule;
#[cfg(feature = "lua")]
mod script;
#[cfg(feature = "assets")]
mod site;
mod system;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

#[proc_macro_derive(FromAsset, attributes(asset))]
pub fn derive_from_asset(input: TokenStream) -> TokenStream {
    derive::from_asset::expand(&parse_macro_input!(input as DeriveInput)).into()
}

#[proc_macro_derive(Components, attributes(asset))]
pub fn derive_components(input: TokenStream) -> TokenStream {
    derive::components::expand(&parse_macro_input!(input as DeriveInput)).into()
}

#[cfg(feature = "assets")]
#[proc_macro]
pub fn include_prefab(input: TokenStream) -> TokenStream {
    prefab::expand(&input.into()).into()
}

#[cfg(feature = "assets")]
#[proc_macro]
pub fn include_prefabs(input: TokenStream) -> TokenStream {
    prefab::folder::expand(&input.into()).into()
}

#[cfg(feature = "assets")]
#[proc_macro]
pub fn include_data(input: TokenStream) -> TokenStream {
    prefab::data::expand(&input.into()).into()
}

#[cfg(feature = "assets")]
#[proc_macro]
pub fn include_table(input: TokenStream) -> TokenStream {
    prefab::table::expand(&input.into()).into()
}

#[cfg(feature = "assets")]
#[proc_macro]
pub fn include_files(input: TokenStream) -> TokenStream {
    files::expand(&input.into()).into()
}

#[cfg(feature = "assets")]
#[proc_macro]
pub fn include_blockstate(input: TokenStream) -> TokenStream {
    blockstate::expand(&input.into(), blockstate::Form::File).into()
}

#[cfg(feature = "assets")]
#[proc_macro]
pub fn include_blockstates(input: TokenStream) -> TokenStream {
    blockstate::expand(&input.into(), blockstate::Form::Packs).into()
}

#[cfg(feature = "lua")]
#[proc_macro]
pub fn include_script(input: TokenStream) -> TokenStream {
    script::expand(&input.into()).into()
}

#[proc_macro_attribute]
pub fn register_event(attr: TokenStream, item: TokenStream) -> TokenStream {
    event::expand(attr.into(), &item.into()).into()
}

#[proc_macro_attribute]
pub fn system(attr: TokenStream, item: TokenStream) -> TokenStream {
    system::expand(attr.into(), &item.into()).into()
}

#[proc_macro]
pub fn schedule(input: TokenStream) -> TokenStream {
    schedule::expand(&input.into()).into()
}
