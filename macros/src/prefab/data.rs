//! `include_data!`: a file is checked and baked as the only component of one entity.

use prebake_formats::prefab::Prefab;
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Error, LitStr, Type, parse_quote};

use super::{Call, check};
use crate::args::{self, Options};
use crate::runtime::Runtime;

fn parse(input: ParseStream<'_>) -> syn::Result<(Type, LitStr, Options)> {
    let usage =
        |error: Error| Error::new(error.span(), format!(r#"{error}; write `Type = "path"`"#));
    let ty = input
        .parse()
        .map_err(|error: Error| usage(Error::new(error.span(), "expected a type")))?;
    Ok((
        ty,
        args::value(input).map_err(usage)?,
        Options::parse(input, &[])?,
    ))
}

pub fn expand(input: TokenStream) -> TokenStream {
    let (ty, path, options) = match parse.parse2(input) {
        Ok(call) => call,
        Err(error) => return error.into_compile_error(),
    };
    let runtime = Runtime::find(options.krate.as_ref());
    let (private, registry) = (
        runtime.private(),
        parse_quote!(#runtime::__private::Data<#ty>),
    );
    let call = Call::of_file(
        registry,
        path,
        options.config.as_deref(),
        runtime,
        Prefab::read_data,
    );
    let (errors, check, baked, part) = (
        call.errors(),
        check::expand(&call),
        check::baked(&call, 0, &[]),
        check::part_name(0),
    );
    quote!(#private::read_data::<#ty>({ #errors #check #baked #part }))
}
