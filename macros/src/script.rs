//! `include_script!`: a Lua class in, a typed handle to its instances out.
//!
//! `prebake-formats` reads the script and names its members. From that come a function per member
//! (`handle`), a constant that describes the class (`manifest`) and a struct of its properties
//! (`properties`). The script and its modules are embedded, so the program reads no file.

mod handle;
mod manifest;
mod properties;
mod types;

use prebake_formats::Loader;
use prebake_formats::script::Script;
use prebake_syntax::FileId;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::LitStr;

use crate::args::{self, Grammar, Header};
use crate::names::code_span;
use crate::probe::Probe;
use crate::reload::Arguments;
use crate::runtime::Runtime;
use crate::{diagnostics, site};

const GRAMMAR: Grammar<LitStr> = Grammar {
    usage: r#"pub struct Name = "path""#,
    keyword: "struct",
    body: args::value,
    options: Some(&[]),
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

    let (mut loader, file) = site::open(&path, options.config.as_deref(), None);
    let script = file
        .map(|file| Script::read(&mut loader, file))
        .unwrap_or_default();
    let mut warnings = diagnostics::warnings(&loader, path.span());
    warnings.extend(Probe::new("include_script", input, &path).map(|probe| probe.report));
    if let Some(errors) = diagnostics::errors(&loader, path.span()) {
        let failure = failure(&header, &errors);
        return quote!(#failure #warnings);
    }

    let private = runtime.private();
    let arguments = Arguments {
        private: quote!(#private::prebake::__private),
        loader: &loader,
        path: &path,
        options: &options,
    };
    let reload = arguments.submit_untyped(|| {
        let signature = script.class.signature();
        quote!(Script { files: &__SCRIPT.files, signature: &[#(#signature),*] })
    });
    let handle = handle_type(&header, &script, &loader, &runtime, reload.as_ref());
    let properties = properties::expand(&header, &script, &runtime);
    let configs = track_configs(&loader, file);
    quote!(#handle #properties #configs #warnings)
}

/// The handle's struct, and its functions.
fn handle_type(
    header: &Header,
    script: &Script,
    loader: &Loader,
    runtime: &Runtime,
    reload: Option<&TokenStream>,
) -> TokenStream {
    let Header {
        attrs, vis, name, ..
    } = header;
    let private = runtime.private();
    let own_path = script.modules.first().map_or("", |own| &own.path);
    let doc = header.default_doc(&format!("An instance of {}.", code_span(own_path)));
    let files = script.modules.iter().map(|module| {
        let name = &module.path;
        let path = site::include_path(loader, &loader.sources[module.file].path);
        quote!((#name, ::core::include_str!(#path)))
    });
    let manifest = manifest::expand(&script.class, runtime);
    let functions = handle::expand(script, runtime);
    quote! {
        #(#attrs)* #doc
        #[derive(::core::fmt::Debug)]
        #vis struct #name(#runtime::Instance);

        #[allow(
            deprecated, dead_code, clippy::all, clippy::pedantic,
            reason = "the script has chosen these names and numbers"
        )]
        impl #name {
            /// What the script declares.
            pub const MANIFEST: #runtime::Manifest<'static> = #manifest;

            /// Makes an instance, and runs its `_init`.
            pub fn new(__lua: &#runtime::Runtime) -> #runtime::Result<Self> {
                static __SCRIPT: #private::Script =
                    #private::Script { manifest: &#name::MANIFEST, files: &[#(#files),*] };
                #reload
                #private::instantiate(__lua, &__SCRIPT).map(Self)
            }

            /// The same instance, to reach by name.
            pub fn instance(&self) -> &#runtime::Instance { &self.0 }

            #functions
        }
    }
}

/// Rebuilds the crate when the configuration changes, which is all that was read before the script.
/// The script and its modules are tracked by being embedded.
fn track_configs(loader: &Loader, script: Option<FileId>) -> TokenStream {
    let script = script.map(|file| &loader.sources[file].path);
    let sources = loader.sources.all().iter();
    site::watch(
        loader,
        sources.take_while(|source| Some(&source.path) != script),
    )
}

/// `GuardProperties`, for a handle named `Guard`.
fn properties_name(header: &Header) -> Ident {
    format_ident!(
        "{}Properties",
        header.name,
        span = proc_macro2::Span::call_site()
    )
}

/// The errors, with stand-ins for both types so that their uses add no more.
fn failure(header: &Header, errors: &TokenStream) -> TokenStream {
    args::failure(
        errors,
        &header.vis,
        &[&header.name, &properties_name(header)],
    )
}
