//! `include_prefab!`, and the stages that it shares with `include_prefabs!`, `include_data!` and
//! `include_table!`.
//!
//! `prebake-formats` reads and encodes the file. The output then has three pieces:
//!
//! - [`items`]: the prefab's type and its struct of [`tags`], which the user sees.
//! - [`check`]: constants that check the values against the user's types and lower them to a tape.
//! - [`spawn`]: a type for each bundle, and the `Spawnable` impl that pairs them with the tape.
//!
//! All but the user's types go inside a `const _`, so the names of two calls cannot clash.

mod check;
pub mod data;
pub mod findings;
pub mod folder;
mod items;
pub mod options;
mod reload;
mod spawn;
pub mod table;
mod tags;

use prebake_formats::Loader;
use prebake_formats::prefab::Prefab;
use prebake_formats::prefab::encode::Encoded;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{LitStr, Token, Type};

use crate::args::{self, Grammar, Header};
use crate::probe::Probe;
use crate::runtime::Runtime;
use crate::{diagnostics, site};
use items::Item;

const GRAMMAR: Grammar<(Type, LitStr)> = Grammar {
    usage: r#"pub struct Name: Components = "path""#,
    keyword: "struct",
    body: |input| {
        input.parse::<Token![:]>()?;
        let registry = input.parse()?;
        Ok((registry, args::value(input)?))
    },
    options: Some(&["inline", "format"]),
};

/// Everything that code generation looks at.
struct Call {
    /// The user's type that derives `Components`.
    registry: Type,
    path: LitStr,
    /// What `path` leads to, as messages show it.
    name: String,
    runtime: Runtime,
    loader: Loader,
    encoded: Encoded,
}

impl Call {
    /// Encodes the prefabs that `loader` has read from `name`.
    fn new(
        registry: Type,
        path: LitStr,
        name: String,
        runtime: Runtime,
        mut loader: Loader,
        encode: impl FnOnce(&mut Loader) -> Encoded,
    ) -> Self {
        let encoded = encode(&mut loader);
        site::warn_of_unwatched_folder(&mut loader);
        Self {
            registry,
            path,
            name,
            runtime,
            loader,
            encoded,
        }
    }

    /// The mistakes that were found without the types, if there are any.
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

    let format = match options::read(&options) {
        Ok(read) => read.format,
        Err(error) => return failure(&header, &error.into_compile_error()),
    };
    if let Some(probe) = Probe::new("include_prefab", input, &path) {
        let stand_ins = failure(&header, &probe.report);
        let types = probe.types(&registry, &runtime);
        return quote!(#stand_ins #types);
    }

    // There is no file after a mistake, or if rust-analyzer does not say where a `./` path starts.
    // An empty prefab stands in, so that the code which uses it has no errors of its own.
    let (mut loader, file) = site::open(&path, options.config.as_deref(), format);
    let prefab = file
        .map(|file| Prefab::read(&mut loader, file))
        .unwrap_or_default();
    let name = file.map_or_else(|| path.value(), |file| loader.sources[file].name.clone());
    let is_inline = options.has("inline");
    let encode = |loader: &mut _| {
        if is_inline {
            Encoded::without_table(&[&prefab], loader)
        } else {
            Encoded::new(&[&prefab], loader)
        }
    };
    let call = Call::new(registry, path, name, runtime, loader, encode);
    let layout = &call.encoded.prefabs[0];
    let check = check::expand(&call);
    if let Some(errors) = call.errors() {
        // The check still runs, so that one build shows the mistakes of both kinds.
        let failure = failure(&header, &errors);
        return quote! { #failure const _: () = { #check }; };
    }
    let item = Item {
        header: &header,
        module: TokenStream::new(),
        layout,
        position: 0,
    };
    let types = item.types(&call.name);
    let impls = item.impls(&call.runtime);
    let shared = spawn::shared(&call);
    let spawn = spawn::expand(&call, &item, is_inline);
    let file = call.loader.targets.first().cloned().unwrap_or_default();
    let reloadables = || call.reloadables([(&item, &*file)].into_iter());
    let reload = call.submit(&options, reloadables, &quote!(Prefab(&__RELOADABLE[0])));
    let allow = allow_deprecated(&header);
    quote! { #types #allow const _: () = { #check #impls #shared #spawn #reload }; }
}

/// If the user has deprecated the prefab, its own impls must not warn of that.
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

/// The errors, with stand-ins for the two types so that their uses give no further ones.
fn failure(header: &Header, errors: &TokenStream) -> TokenStream {
    args::failure(errors, &header.vis, &[&header.name, &tags_name(header)])
}
