//! `include_prefab!`: read the file, then emit its check and its items. A folder and a data file
//! go through the same stages.

mod check;
pub mod data;
pub mod folder;
mod items;
mod spawn;

use prebake_formats::Loader;
use prebake_formats::prefab::Prefab;
use prebake_formats::prefab::encode::Encoded;
use prebake_syntax::FileId;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{LitStr, Token, Type};

use crate::args::{self, Grammar, Header};
use crate::runtime::Runtime;
use crate::{diagnostics, site};
use items::Item;

const GRAMMAR: Grammar<(Type, LitStr)> = Grammar {
    usage: r#"pub struct Name: Components = "path""#,
    keyword: "struct",
    body: |input| {
        Ok((
            input.parse::<Token![:]>().and_then(|_| input.parse())?,
            args::value(input)?,
        ))
    },
    flags: Some(&["inline"]),
};

/// Everything that code generation looks at.
struct Call {
    registry: Type,
    path: LitStr,
    /// What `path` leads to, as messages show it.
    name: String,
    runtime: Runtime,
    loader: Loader,
    encoded: Encoded,
}

impl Call {
    /// Reads the one file of a call. Where an editor hides it, that is empty.
    fn of_file(
        registry: Type,
        path: LitStr,
        config: Option<&str>,
        runtime: Runtime,
        read: fn(&mut Loader, FileId) -> Prefab,
    ) -> Self {
        let (mut loader, file) = site::open(&path, config);
        let prefab = file.map(|file| read(&mut loader, file)).unwrap_or_default();
        let encoded = Encoded::new(&[&prefab], &mut loader);
        let name = file.map_or_else(|| path.value(), |file| loader.sources[file].name.clone());
        Self {
            registry,
            path,
            name,
            runtime,
            loader,
            encoded,
        }
    }

    fn errors(&self) -> Option<TokenStream> {
        diagnostics::errors(&self.loader, self.path.span())
    }
}

pub fn expand(input: &TokenStream) -> TokenStream {
    let (header, (registry, path), options) = match GRAMMAR.parse(input, failure) {
        Ok(call) => call,
        Err(output) => return output,
    };
    let runtime = Runtime::find(options.krate.as_ref());
    if let Some(call) = args::hoist_cfgs(&header, &quote!(#runtime::include_prefab), input) {
        return call;
    }

    let call = Call::of_file(
        registry,
        path,
        options.config.as_deref(),
        runtime,
        Prefab::read,
    );
    let layout = &call.encoded.prefabs[0];
    let check = check::expand(&call);
    if let Some(errors) = call.errors() {
        let failure = failure(&header, &errors);
        return quote! { #failure const _: () = { #check }; };
    }
    let item = Item {
        header: &header,
        module: TokenStream::new(),
        layout,
    };
    let (types, impls) = (item.types(&call.name), item.impls(&call.runtime));
    let (bundles, spawn) = (
        spawn::bundles(&call),
        spawn::expand(&call, &item, options.flag),
    );
    let allow = allow_deprecated(&header);
    quote! { #types #allow const _: () = { #check #impls #bundles #spawn }; }
}

fn allow_deprecated(header: &Header) -> Option<TokenStream> {
    header
        .attrs
        .iter()
        .any(|attr| attr.path().is_ident("deprecated"))
        .then(|| quote!(#[allow(deprecated)]))
}

fn tags_name(header: &Header) -> Ident {
    format_ident!("{}Tags", header.name, span = proc_macro2::Span::call_site())
}

fn failure(header: &Header, errors: &TokenStream) -> TokenStream {
    args::failure(errors, &header.vis, &[&header.name, &tags_name(header)])
}
