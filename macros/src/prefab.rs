//! `include_prefab!`: read the file, then emit its check and its items.

mod check;
mod items;
mod spawn;
mod tags;

use prebake_formats::Loader;
use prebake_formats::prefab::Prefab;
use prebake_formats::prefab::encode::Encoded;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{LitStr, Token, Type};

use crate::args::{self, Grammar, Header};
use crate::runtime::Runtime;
use crate::{diagnostics, site};

const GRAMMAR: Grammar<(Type, LitStr)> = Grammar {
    usage: r#"pub struct Name: Components = "path""#,
    keyword: "struct",
    body: |input| Ok((input.parse::<Token![:]>().and_then(|_| input.parse())?, args::value(input)?)),
    flag: Some("inline"),
};

/// Everything that code generation looks at.
struct Call {
    header: Header,
    registry: Type,
    path: LitStr,
    inline: bool,
    runtime: Runtime,
    loader: Loader,
    encoded: Encoded,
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

    let mut loader = Loader::new(site::of(&path));
    let is_hidden = site::is_hidden_by_editor(&loader.site, &path);
    let file = if is_hidden { None } else { loader.open(&path.value(), options.config.as_deref()) };
    let prefab = file.map(|file| Prefab::read(&mut loader, file)).unwrap_or_default();
    let encoded = Encoded::new(&prefab, &loader);
    let fields = tags::fields(&encoded.tags, &mut loader.diagnostics);
    let name = file.map_or_else(|| path.value(), |file| loader.sources[file].name.clone());

    let call = Call { header, registry, path, inline: options.flag, runtime, loader, encoded };
    let check = check::expand(&call, &name);
    if let Some(errors) = diagnostics::errors(&call.loader, call.path.span()) {
        let failure = failure(&call.header, &errors);
        return quote! { #failure const _: () = { #check }; };
    }
    let (items, impls) = (items::types(&call, &fields), items::impls(&call, &prefab, &fields));
    let spawn = spawn::expand(&call);
    let is_deprecated = call.header.attrs.iter().any(|attr| attr.path().is_ident("deprecated"));
    let allow = is_deprecated.then(|| quote!(#[allow(deprecated)]));
    quote! { #items #allow const _: () = { #check #impls #spawn }; }
}

fn tags_name(header: &Header) -> Ident {
    format_ident!("{}Tags", header.name, span = proc_macro2::Span::call_site())
}

fn failure(header: &Header, errors: &TokenStream) -> TokenStream {
    diagnostics::failure(errors, &header.vis, &[&header.name, &tags_name(header)])
}
