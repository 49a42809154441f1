//! What a call leaves for `prebake-reload`: its arguments, and the statics that can be replaced.
//!
//! Nothing is emitted unless that crate has turned on the feature `reload`. Even then it is wrapped in
//! the runtime's `when_reloading!`, which drops it from a release build.

use prebake_formats::Loader;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::LitStr;

use crate::args::Options;
use crate::site::include_path;

/// `code`, for a program that can reload. `private` is the path of prebake's `__private`.
pub fn when_reloading(
    private: &TokenStream,
    code: impl FnOnce() -> TokenStream,
) -> Option<TokenStream> {
    cfg!(feature = "reload").then(|| {
        let code = code();
        quote!(#private::reload::when_reloading! { #code })
    })
}

/// One macro call.
pub struct Arguments<'a> {
    pub private: TokenStream,
    pub loader: &'a Loader,
    pub path: &'a LitStr,
    pub options: &'a Options,
}

impl Arguments<'_> {
    /// The item that makes the call known. `content` is a variant of the runtime's `Content`.
    pub fn submit(&self, registry: Option<TokenStream>, content: &TokenStream) -> TokenStream {
        let Self {
            private,
            loader,
            path,
            options,
        } = self;
        let site = &loader.site;
        let caller = option(site.caller.as_ref().map(|file| include_path(loader, file)));
        let working_dir = include_path(loader, &site.working_dir);
        let targets = loader.targets.iter().map(|file| include_path(loader, file));
        let config = option(options.config.as_ref());
        let format = option(options.format.as_ref());
        let at = option(options.at.as_ref());
        let key = option(options.key.as_ref());
        let exclude = &options.exclude;
        let registry = registry.unwrap_or_else(|| option(None::<bool>));
        quote! {
            #private::reload::inventory::submit! {
                #private::reload::Call {
                    package: ::core::env!("CARGO_MANIFEST_DIR"),
                    out_dir: ::core::option_env!("OUT_DIR"),
                    caller: #caller,
                    working_dir: #working_dir,
                    targets: &[#(#targets),*],
                    path: #path,
                    config: #config,
                    format: #format,
                    at: #at,
                    key: #key,
                    exclude: &[#(#exclude),*],
                    registry: #registry,
                    content: #private::reload::Content::#content
                }
            }
        }
    }

    /// The same for a call whose content has no Rust types, where it can reload.
    pub fn submit_untyped(&self, content: impl FnOnce() -> TokenStream) -> Option<TokenStream> {
        when_reloading(&self.private, || self.submit(None, &content()))
    }
}

/// An `Option` as an expression. `quote!` alone would give its content or nothing.
pub fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(
        quote!(::core::option::Option::None),
        |value| quote!(::core::option::Option::Some(#value)),
    )
}
