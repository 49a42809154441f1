//! The constants that check a prefab against its registry and lower it.
//!
//! Lowering never fails, and only a static that nothing uses panics, in its own body. So the mistakes
//! come as one error, with no backtrace, and every type that depends on the result still exists.
//!
//! That static also includes the files, to quote them. rustc keeps a constant's code in a library's
//! metadata, but only the value of a static, so a model of many megabytes adds nothing there.

use prebake_formats::Loader;
use prebake_formats::prefab::encode::{ConditionalWarning, Part, Text};
use prebake_syntax::{FileId, Level, Lint, TypeLint};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{Call, findings};
use crate::{diagnostics, probe, site};

/// The name of the static that has the checker's output for a part: the mistakes and the tape.
pub fn lowered_name(part: usize) -> Ident {
    format_ident!("__LOWERED_{part}")
}

/// The name of the checker's input. Being a constant, it stays out of the object code.
fn context_name(part: usize) -> Ident {
    format_ident!("__CONTEXT_{part}")
}

/// The constants that lower every part, the one that reports their mistakes, and the warnings.
pub fn expand(call: &Call) -> TokenStream {
    let private = call.runtime.private();
    let name = &call.name;
    let parts = call
        .encoded
        .parts
        .iter()
        .enumerate()
        .map(|(index, part)| lower(call, part, index));
    let lowered: Vec<Ident> = (0..call.encoded.parts.len()).map(lowered_name).collect();
    let files = call.loader.sources.ids().map(|id| file(&call.loader, id));
    let watch = site::watch(&call.loader, []);
    let warnings = warnings(call, &lowered);
    let mistakes = quote!(&[#(&#lowered.outcome.mistakes),*]);
    // One comparison is cheaper for rustc than a call, but a chain of thousands is not.
    let is_due = if probe::is_quiet() {
        quote!(false)
    } else if let [only] = &lowered[..] {
        quote!(#only.outcome.mistakes.len > 0)
    } else {
        quote!(__prebake::Report::is_due(#mistakes))
    };
    let report = quote!(__prebake::Report::new(#name, #mistakes, &[#(#files),*]));
    quote! {
        use #private as __prebake;
        #(#parts)*
        #[allow(long_running_const_eval)]
        static __ASSET: () = if #is_due {
            ::core::panic!("{}", #report.as_str())
        };
        #warnings
        #watch
    }
}

/// The items that run the checker on one part.
fn lower(call: &Call, part: &Part, index: usize) -> TokenStream {
    let Call {
        runtime,
        registry,
        loader,
        ..
    } = call;
    let has_world = !call.encoded.lacks_world;
    let bytes = Literal::byte_string(&part.node_bytes());
    let runs = Literal::byte_string(&part.runs);
    let texts = part.texts.iter().map(|text| match text {
        Text::Written(text) => proc_macro2::TokenTree::from(Literal::string(text)).into(),
        Text::File(embed) => {
            let path = site::include_path(loader, &embed.file);
            quote!(::core::include_str!(#path))
        }
    });
    let blobs = part
        .blobs
        .iter()
        .map(|embed| site::include_path(loader, &embed.file));
    let lints = &loader.diagnostics.lints;
    let levels = TypeLint::ALL.map(|lint| match lints.level(Lint::Type(lint)) {
        Level::Allow => quote!(Allow),
        Level::Warn => quote!(Warn),
        Level::Deny => quote!(Deny),
    });
    // Const code cannot allocate, so the sizes of its buffers are generic arguments.
    let sizes = [
        part.nodes.len(),
        part.tape_guess(),
        part.texts.len() + part.blobs.len(),
        call.encoded.keys.len(),
    ];
    let context = context_name(index);
    let lowered = lowered_name(index);
    quote! {
        const #context: __prebake::Context = __prebake::Context {
            registry: <#registry as #runtime::Components>::REGISTRY,
            nodes: #bytes,
            runs: #runs,
            texts: &[#(#texts),*],
            blobs: &[#(::core::include_bytes!(#blobs)),*],
            levels: [#(__prebake::Level::#levels),*],
            has_world: #has_world,
        };
        #[allow(long_running_const_eval)]
        static #lowered: __prebake::Lowered<#(#sizes),*> = __prebake::Lowered::new(&#context);
    }
}

/// A file for the report to quote. Including it is also what makes an edit rebuild the crate.
fn file(loader: &Loader, id: FileId) -> TokenStream {
    let source = &loader.sources[id];
    let name = &source.name;
    let path = site::include_path(loader, &source.path);
    let text = || Literal::byte_string(&source.bytes);
    let bytes = if loader.is_folder(source) {
        text().into_token_stream()
    } else if source.is_transcoded {
        let text = text();
        quote!({ let _ = ::core::include_bytes!(#path); #text })
    } else {
        quote!(::core::include_bytes!(#path))
    };
    let sheet = loader.sources.columns(id);
    let cells = Literal::byte_string(&sheet.cell_bytes());
    let headers = &sheet.headers;
    let line_starts = Literal::byte_string(&source.line_start_bytes());
    let columns = Literal::byte_string(&source.column_bytes());
    let notation = source.format.notation.pack();
    quote! {
        __prebake::File {
            path: #name,
            bytes: #bytes,
            line_starts: #line_starts,
            columns: #columns,
            cells: #cells,
            headers: &[#(#headers),*],
            notation: #notation
        }
    }
}

/// The warnings that are certain, and then those that depend on what the checker finds.
fn warnings(call: &Call, lowered: &[Ident]) -> TokenStream {
    let Call {
        loader,
        encoded,
        path,
        ..
    } = call;
    let warning = |message: &str, condition| diagnostics::warning(message, &condition, path.span());
    let mut tokens = diagnostics::warnings(loader, path.span());
    for (part, lowered) in encoded.parts.iter().zip(lowered) {
        for conditional in &part.warnings {
            let ConditionalWarning {
                node,
                if_taken,
                diagnostic,
            } = conditional;
            let message = diagnostic.render(&loader.sources);
            let condition = quote!(#lowered.is_taken(#node) == #if_taken);
            tokens.extend(warning(&message, condition));
        }
    }
    tokens.extend(findings::expand(call, lowered));
    tokens
}

/// An expression for what the program keeps of a part: its tape, cut to its true size.
pub fn baked(call: &Call, index: usize) -> TokenStream {
    let context = context_name(index);
    let lowered = lowered_name(index);
    let blobs = if call.encoded.parts[index].blobs.is_empty() {
        quote!([])
    } else {
        quote!(#lowered.blobs::<{ #lowered.outcome.blobs }>())
    };
    quote! {
        __prebake::Part {
            words: &#lowered.tape::<{ #lowered.outcome.words }>(&#context),
            texts: &#lowered.texts::<{ #lowered.outcome.texts }>(),
            blobs: &#blobs,
        }
    }
}
