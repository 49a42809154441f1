//! `include_prefab!`: read the file, then emit its check and its items.

mod args;
mod check;
mod items;
mod spawn;
mod tags;

use prebake_formats::prefab::Prefab;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::{Loader, Severity};
use proc_macro2::TokenStream;
use quote::quote;

use crate::runtime::Runtime;
use crate::{diagnostics, site};
use args::{Args, Header};

/// Everything that code generation looks at.
struct Call {
    header: Header,
    args: Args,
    runtime: Runtime,
    loader: Loader,
    encoded: Encoded,
}

pub fn expand(input: TokenStream) -> TokenStream {
    let (header, args) = match args::parse(input) {
        Ok((header, Ok(args))) => (header, args),
        Ok((header, Err(error))) => return header.failure(&error.into_compile_error()),
        Err(error) => return error.into_compile_error(),
    };

    let mut loader = Loader::new(site::of(&args.path));
    let file = if site::is_hidden_by_editor(&loader.site, &args.path) {
        None
    } else {
        loader.open(&args.path.value(), args.config.as_deref())
    };
    let prefab = file.map(|file| Prefab::read(&mut loader, file)).unwrap_or_default();
    let encoded = Encoded::new(&prefab, &loader);
    let fields = tags::fields(&encoded.tags, &mut loader.diagnostics);
    let name = file.map_or_else(|| args.path.value(), |file| loader.sources[file].name.clone());

    let call = Call { runtime: Runtime::find(args.krate.as_ref()), header, args, loader, encoded };
    let check = check::expand(&call, &name);
    if call.loader.diagnostics.has_errors() {
        let errors = diagnostics::rendered(&call.loader, Severity::Error);
        let errors = errors.iter().map(|error| syn::Error::new(call.args.path.span(), error).into_compile_error());
        let failure = call.header.failure(&errors.collect());
        return quote! { #failure const _: () = { #check }; };
    }
    let items = items::expand(&call, &prefab, &fields);
    let spawn = spawn::expand(&call);
    quote! { #items const _: () = { #check #spawn }; }
}
