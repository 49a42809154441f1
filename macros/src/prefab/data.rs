//! `include_data!`: a file or a folder as a value of the user's type.
//!
//! The data is checked and baked as the only component of one entity, against a registry that has
//! just that type. So it needs no checker of its own. The output is an expression that reads the
//! tape.

use prebake_formats::prefab::Data;
use prebake_formats::prefab::encode::Encoded;
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Error, LitStr, Type, parse_quote};

use super::{Call, check, options};
use crate::args::{self, Options};
use crate::derive::handle::with_file_kinds;
use crate::probe::Probe;
use crate::runtime::Runtime;
use crate::site;

/// Parses `Type = "path"` and the options.
fn parse(input: ParseStream<'_>) -> syn::Result<(Type, LitStr, Options)> {
    let usage =
        |error: Error| Error::new(error.span(), format!(r#"{error}; write `Type = "path"`"#));
    let ty = input
        .parse()
        .map_err(|error: Error| usage(Error::new(error.span(), "expected a type")))?;
    let path = args::value(input).map_err(usage)?;
    let options = Options::parse(input, &["format", "at", "exclude", "world"])?;
    Ok((ty, path, options))
}

pub fn expand(input: &TokenStream) -> TokenStream {
    let (ty, path, options) = match parse.parse2(input.clone()) {
        Ok(call) => call,
        Err(error) => return error.into_compile_error(),
    };
    let read = match options::read(&options) {
        Ok(read) => read,
        Err(error) => return error.into_compile_error(),
    };
    let runtime = Runtime::find(options.krate.as_ref());
    let private = runtime.private();
    let checked = with_file_kinds(&ty, &private);
    let registry = parse_quote!(#runtime::__private::Data<#checked, _>);
    if let Some(probe) = Probe::new("include_data", input, &path) {
        let types = probe.types(&registry, &runtime);
        let report = probe.report;
        return quote!({ #types #report });
    }

    let mut loader = site::loader(&path);
    let Data { name, prefab } = if site::is_hidden_by_editor(&loader.site, &path) {
        Data::default()
    } else {
        Data::read(&mut loader, &path.value(), options.config.as_deref(), &read)
    };

    let encode = |loader: &mut _| Encoded::new(&[&prefab], loader);
    let mut call = Call::new(registry, path, name, runtime, loader, encode);
    let has_world = options.world.is_some();
    call.encoded.lacks_world = !has_world;
    let errors = call.errors();
    let check = check::expand(&call);
    let part = check::baked(&call, 0);
    let latest = || {
        quote! {
            static __DATA: &__prebake::Part = __PART;
            let __part = __prebake::reload::latest(&__DATA);
        }
    };
    let reload = call.submit(
        &options,
        latest,
        &quote!(Data { part: &__DATA, has_world: #has_world }),
    );
    let value = reload.map_or(
        quote!(__PART),
        |reload| quote!(let __part = __PART; #reload __part),
    );
    let part = quote!({
        #errors
        #check
        #[allow(long_running_const_eval)]
        const __PART: &__prebake::Part = &#part;
        #value
    });
    let Some(world) = options.world else {
        return quote!(#private::read_data::<#ty, _>(#part));
    };
    quote!(#private::read_data_in::<#ty, _, _>(#part, #world))
}
