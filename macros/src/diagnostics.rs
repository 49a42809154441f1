//! Errors and warnings as tokens.

use prebake_formats::Loader;
use prebake_syntax::Severity;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

/// How many errors, and how many warnings, one call shows.
const MAX_SHOWN: usize = 40;

/// The loader's errors at `span`, if it has any.
pub fn errors(loader: &Loader, span: Span) -> Option<TokenStream> {
    let errors = rendered(loader, Severity::Error).into_iter();
    loader.diagnostics.has_errors().then(|| {
        errors
            .map(|error| syn::Error::new(span, error).into_compile_error())
            .collect()
    })
}

/// The loader's warnings at `span`.
pub fn warnings(loader: &Loader, span: Span) -> TokenStream {
    rendered(loader, Severity::Warning)
        .iter()
        .map(|message| warning(message, &quote!(true), span))
        .collect()
}

fn rendered(loader: &Loader, severity: Severity) -> Vec<String> {
    let mut all = loader.diagnostics.sorted();
    all.retain(|diagnostic| diagnostic.severity == severity);
    let mut shown: Vec<String> = all
        .iter()
        .take(MAX_SHOWN)
        .map(|diagnostic| diagnostic.render(&loader.sources))
        .collect();
    if all.len() > MAX_SHOWN {
        shown.push(format!("{} more are not shown", all.len() - MAX_SHOWN));
    }
    shown
}

/// A warning at `span` if the constant `condition` holds.
///
/// On stable Rust only a deprecation can warn. A constant cannot word one, but it can pick the impl.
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
