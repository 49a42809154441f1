//! Turns a loader's diagnostics into tokens that make rustc show them.
//!
//! Stable Rust cannot point into another file. So each is rendered as text, with the asset's place
//! and line, and shown at the macro's path argument.

use prebake_formats::Loader;
use prebake_syntax::{Lint, Severity};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::probe;

/// How many errors, and how many warnings, one call shows.
const MAX_SHOWN: usize = 40;

/// The loader's errors at `span`, if it has any.
pub fn errors(loader: &Loader, span: Span) -> Option<TokenStream> {
    if !loader.diagnostics.has_errors() {
        return None;
    }
    if probe::is_quiet() {
        return Some(syn::Error::new(span, probe::REPORTED).into_compile_error());
    }
    let messages = rendered(loader, Severity::Error).into_iter();
    let errors = messages.map(|message| syn::Error::new(span, message).into_compile_error());
    Some(errors.collect())
}

/// The loader's warnings at `span`.
pub fn warnings(loader: &Loader, span: Span) -> TokenStream {
    rendered(loader, Severity::Warning)
        .iter()
        .map(|message| warning(message, &quote!(true), span))
        .collect()
}

/// The first messages of a severity, and then one that counts the rest.
fn rendered(loader: &Loader, severity: Severity) -> Vec<String> {
    let mut all = loader.diagnostics.sorted();
    all.retain(|diagnostic| diagnostic.severity == severity);
    // These are one warning, unless the user has asked to see them all.
    let third_party: Vec<_> = all
        .extract_if(.., |one| one.lint == Some(Lint::ThirdParty))
        .collect();
    let mut shown: Vec<String> = all
        .iter()
        .take(MAX_SHOWN)
        .chain(&third_party)
        .map(|diagnostic| diagnostic.render(&loader.sources))
        .collect();
    if all.len() > MAX_SHOWN {
        shown.push(format!("{} more are not shown", all.len() - MAX_SHOWN));
    }
    shown
}

/// A warning at `span` if the constant `condition` holds.
///
/// On stable Rust a macro can warn only by using something deprecated. A constant cannot supply the
/// message, but it can pick between a deprecated function and a plain one.
pub fn warning(message: &str, condition: &TokenStream, span: Span) -> TokenStream {
    let warn = quote_spanned!(span=> warning);
    quote! {
        const _: () = {
            struct Asset<const WARN: ::core::primitive::bool>;
            impl Asset<true> {
                #[deprecated(note = #message)]
                const fn warning() {}
            }
            impl Asset<false> {
                const fn warning() {}
            }
            Asset::<{ #condition }>::#warn()
        };
    }
}
