//! `include_files!`: a module per folder, and a constant per file.
//!
//! Each file's bytes are behind a static of their own. So the program has them once however many
//! places use the constant, and the linker drops them if none does.

use prebake_formats::embedded::{ALL, Embedded, Entrance, File};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::LitStr;

use crate::args::{self, Grammar, Header};
use crate::modules::Module;
use crate::names::{self, code_span};
use crate::prefab::options;
use crate::probe::Probe;
use crate::reload::Arguments;
use crate::runtime::Runtime;
use crate::{diagnostics, site};

const GRAMMAR: Grammar<LitStr> = Grammar {
    usage: r#"pub mod name = "folder""#,
    keyword: "mod",
    body: args::value,
    options: Some(&["exclude"]),
};

pub fn expand(input: &TokenStream) -> TokenStream {
    let (header, path, options) = match GRAMMAR.parse(input, Header::failure) {
        Ok(call) => call,
        Err(output) => return output,
    };
    let runtime = Runtime::find(options.krate.as_ref());
    if let Some(call) = args::hoist_cfgs(&header, &quote!(#runtime::include_files), input) {
        return call;
    }
    let exclude = match options::read(&options) {
        Ok(read) => read.exclude,
        Err(error) => return header.failure(&error.into_compile_error()),
    };

    let mut loader = site::loader(&path);
    let folder = if site::is_hidden_by_editor(&loader.site, &path) {
        Embedded::default()
    } else {
        Embedded::read(
            &mut loader,
            &path.value(),
            options.config.as_deref(),
            &exclude,
        )
    };
    site::warn_of_unwatched_folder(&mut loader);
    let mut warnings = diagnostics::warnings(&loader, path.span());
    warnings.extend(Probe::new("include_files", input, &path).map(|probe| probe.report));
    if let Some(errors) = diagnostics::errors(&loader, path.span()) {
        let failure = header.failure(&errors);
        return quote!(#failure #warnings);
    }

    let idents = |file: &File| {
        file.rust_names
            .iter()
            .map(|name| names::ident(name))
            .collect()
    };
    let paths: Vec<Vec<Ident>> = folder.files.iter().map(idents).collect();
    let mut tree = Module::default();
    for (file, idents) in folder.files.iter().zip(&paths) {
        let Some((name, modules)) = idents.split_last() else {
            continue;
        };
        let bytes = site::include_path(&loader, &file.path);
        let constant = constant(name, &file.name, &bytes, &runtime);
        tree.add(file.name.split('/').zip(modules), constant);
    }
    let tree = tree.expand("files");
    let lookup = lookup(&paths, &folder.entrances, &runtime);
    let watch = site::watch(&loader, loader.sources.all());
    let arguments = Arguments {
        private: runtime.private(),
        loader: &loader,
        path: &path,
        options: &options,
    };
    let all = format_ident!("{ALL}");
    let reload = arguments.submit_untyped(|| quote!(Files(#all)));
    let doc = header.default_doc("The files of a folder.");
    let Header {
        attrs, vis, name, ..
    } = header;
    quote! {
        #(#attrs)* #doc
        #[allow(dead_code, non_upper_case_globals, reason = "a program need not use each")]
        #vis mod #name { #tree #lookup #reload }
        #warnings #watch
    }
}

fn constant(name: &Ident, path: &str, bytes: &TokenStream, runtime: &Runtime) -> TokenStream {
    let doc = format!("The file {}.", code_span(path));
    quote! {
        #[doc = #doc]
        pub const #name: #runtime::EmbeddedFile = {
            static __BYTES: &[::core::primitive::u8] = ::core::include_bytes!(#bytes);
            #runtime::EmbeddedFile::__new(#path, &__BYTES)
        };
    }
}

/// `ALL` and `get`.
fn lookup(paths: &[Vec<Ident>], entrances: &[Entrance], runtime: &Runtime) -> TokenStream {
    let all = format_ident!("{ALL}");
    let files = paths.iter().map(|idents| quote!(self #(::#idents)*));
    let entrances = entrances.iter().map(
        |Entrance {
             runtime_path,
             inside,
         }| quote!([#runtime_path, #inside]),
    );
    quote! {
        /// Every file, sorted by path.
        pub static #all: &[#runtime::EmbeddedFile] = &[#(#files),*];

        /// The file that an `AssetPath` names, or that has this path from the folder.
        #[must_use]
        pub fn get(
            __path: impl #runtime::__private::FilePath
        ) -> ::core::option::Option<#runtime::EmbeddedFile> {
            __path.find(#all, &[#(#entrances),*])
        }
    }
}
