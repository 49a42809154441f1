//! `include_script!`: a handle with a function per member, the class's manifest, and a struct of its properties.

mod handle;
mod manifest;
mod members;
mod properties;
mod types;

use prebake_formats::script::Script;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::LitStr;

use crate::args::{self, Grammar, Header};
use crate::names::code_span;
use crate::runtime::Runtime;
use crate::{diagnostics, site};
use members::Members;

const GRAMMAR: Grammar<LitStr> = Grammar {
    usage: r#"pub struct Name = "path""#,
    keyword: "struct",
    body: args::value,
    flags: Some(&[]),
};

pub fn expand(input: &TokenStream) -> TokenStream {
    let (header, path, options) = match GRAMMAR.parse(input, failure) {
        Ok(call) => call,
        Err(output) => return output,
    };
    let runtime = Runtime::find_crate("prebake-lua", options.krate.as_ref());
    if let Some(call) = args::hoist_cfgs(&header, &quote!(#runtime::include_script), input) {
        return call;
    }

    let (mut loader, file) = site::open(&path, options.config.as_deref());
    let Script { class, modules } = file
        .map(|file| Script::read(&mut loader, file))
        .unwrap_or_default();
    let members = Members::name(&class, &mut loader.diagnostics);
    let warnings = diagnostics::warnings(&loader, path.span());
    if let Some(errors) = diagnostics::errors(&loader, path.span()) {
        let failure = failure(&header, &errors);
        return quote!(#failure #warnings);
    }

    let files = modules.iter().map(|module| {
        let (name, path) = (
            &module.path,
            site::include_path(&loader, &loader.sources[module.file].path),
        );
        quote!((#name, ::core::include_str!(#path)))
    });
    // The configuration is read before the script.
    let configs = loader
        .sources
        .all()
        .iter()
        .take_while(|source| file.is_none_or(|file| source.path != loader.sources[file].path));
    let configs = site::track(&loader, configs);

    let (
        Header {
            attrs, vis, name, ..
        },
        private,
    ) = (&header, runtime.private());
    let doc = header.default_doc(&format!(
        "An instance of {}.",
        code_span(modules.first().map_or("", |own| &own.path))
    ));
    let (manifest, functions) = (
        manifest::expand(&class, &runtime),
        handle::expand(&members, &runtime),
    );
    let properties = properties::expand(&header, &members, &runtime);
    quote! {
        #(#attrs)* #doc
        #[derive(::core::fmt::Debug)]
        #vis struct #name(#runtime::Instance);

        #[allow(deprecated, dead_code, clippy::all, clippy::pedantic, reason = "the script has chosen these names and numbers")]
        impl #name {
            /// What the script declares.
            pub const MANIFEST: #runtime::Manifest<'static> = #manifest;

            /// Makes an instance, and runs its `_init`.
            pub fn new(__lua: &#runtime::Runtime) -> #runtime::Result<Self> {
                static __SCRIPT: #private::Script = #private::Script { manifest: &#name::MANIFEST, files: &[#(#files),*] };
                #private::instantiate(__lua, &__SCRIPT).map(Self)
            }

            /// The same instance, to reach by name.
            pub fn instance(&self) -> &#runtime::Instance { &self.0 }

            #functions
        }

        #properties
        #configs
        #warnings
    }
}

fn properties_name(header: &Header) -> Ident {
    format_ident!(
        "{}Properties",
        header.name,
        span = proc_macro2::Span::call_site()
    )
}

fn failure(header: &Header, errors: &TokenStream) -> TokenStream {
    args::failure(
        errors,
        &header.vis,
        &[&header.name, &properties_name(header)],
    )
}
