//! `#[register_event]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, Generics, Ident, Path, Result, Token, Visibility};

use crate::args::{self, until_comma};
use crate::runtime::Runtime;

#[derive(Default)]
struct Options {
    capacity: Option<TokenStream>,
    until_read: bool,
    krate: Option<Path>,
}

pub fn expand(attr: TokenStream, item: &TokenStream) -> TokenStream {
    let (options, errors) = match options.parse2(attr) {
        Ok(options) => (options, None),
        Err(error) => (Options::default(), Some(error.into_compile_error())),
    };
    let (name, generics) = match header.parse2(item.clone()) {
        Ok(header) => header,
        Err(error) => {
            return error
                .into_compile_error()
                .into_iter()
                .chain(item.clone())
                .collect();
        }
    };
    // A refused type is registered all the same, so that its uses add no errors.
    let refusal = refusal(&name, &generics).map(Error::into_compile_error);
    let (params, arguments, bounds) = generics.split_for_impl();
    let bounds = if refusal.is_some() {
        let predicates = bounds.into_iter().flat_map(|bounds| &bounds.predicates);
        quote!(where Self: 'static, #(#predicates),*)
    } else {
        quote!(#bounds)
    };

    let runtime = Runtime::find(options.krate.as_ref());
    let (private, capacity) = (
        runtime.private(),
        options.capacity.unwrap_or_else(|| quote!(0)),
    );
    let update = if options.until_read {
        quote!(#private::update_keeping_unread(__events, __readers))
    } else {
        quote!(__events.update())
    };
    quote! {
        #item #errors #refusal

        #[automatically_derived]
        impl #params #runtime::Event for #name #arguments #bounds {
            const CAPACITY: ::core::primitive::usize = #capacity;

            #[inline]
            fn update(
                __events: &mut #runtime::Events<Self>,
                __readers: impl ::core::ops::FnOnce(&mut dyn ::core::ops::FnMut(&#runtime::Cursor<Self>)),
            ) {
                #update;
            }
        }
    }
}

fn options(input: ParseStream<'_>) -> Result<Options> {
    let mut options = Options::default();
    args::named(input, &["capacity", "until_read", "crate"], &[], |name| {
        match name {
            "capacity" => {
                options.capacity = Some(
                    input
                        .parse::<Token![=]>()
                        .and_then(|_| until_comma(input))?,
                )
            }
            "until_read" => options.until_read = true,
            _ => options.krate = Some(args::value(input)?),
        }
        Ok(())
    })?;
    Ok(options)
}

/// The name and the generics of a struct, an enum or an alias.
fn header(input: ParseStream<'_>) -> Result<(Ident, Generics)> {
    let whole = input.fork();
    input.call(Attribute::parse_outer)?;
    input.parse::<Visibility>()?;
    let header = if input.parse::<Option<Token![type]>>()?.is_some() {
        (input.parse()?, input.parse()?)
    } else if input.peek(Token![struct]) || input.peek(Token![enum]) {
        whole.parse().map(
            |syn::DeriveInput {
                 ident, generics, ..
             }| (ident, generics),
        )?
    } else {
        return Err(input
            .error("an event is a struct, an enum, or an alias of an instance of a generic one"));
    };
    input.parse::<TokenStream>()?;
    Ok(header)
}

fn refusal(name: &Ident, generics: &Generics) -> Option<Error> {
    if let Some(lifetime) = generics.lifetimes().next() {
        let message =
            "an event cannot borrow, as it outlives the system that writes it; let it own its data";
        return Some(Error::new_spanned(lifetime, message));
    }
    let message = format!(
        "register each instance of a generic event instead: `#[register_event] type Name = {name}<..>;`"
    );
    (!generics.params.is_empty()).then(|| Error::new_spanned(generics, message))
}
