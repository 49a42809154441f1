//! The schema and the reader of one field, which both derives share.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericArgument, PathArguments, Type};

use super::ast::Names;
use super::attr::{Attrs, Convert, Fallback};
use crate::args::ungroup;
use crate::runtime::Runtime;

/// The schema of a `ty` that has these attributes.
pub fn schema(ty: &Type, attrs: &Attrs, runtime: &Runtime) -> TokenStream {
    let private = runtime.private();
    let schema = match &attrs.convert {
        None => quote!(<#ty as #runtime::FromAsset>::SCHEMA),
        Some(convert) => {
            let converter = converter(ty, convert);
            quote!(#private::converted_schema::<#ty, _, _, _, _>(#converter))
        }
    };
    match &attrs.range {
        None => schema,
        Some(range) => {
            let range = range.expand(&private);
            quote!(#private::Schema::new(&const { #private::Ty::Ranged(#schema, &const { #range }) }))
        }
    }
}

/// Reads a `ty` that has these attributes from `__tape`.
pub fn read(ty: &Type, attrs: &Attrs, runtime: &Runtime) -> TokenStream {
    match &attrs.convert {
        None => quote!(<#ty as #runtime::FromAsset>::read(__tape)),
        Some(convert) => {
            let (private, converter) = (runtime.private(), converter(ty, convert));
            quote!(#private::read_converted::<#ty, _, _, _, _>(#converter, __tape))
        }
    }
}

/// The function that makes a `ty` which the file leaves out.
pub fn fallback(ty: &impl ToTokens, fallback: &Fallback) -> TokenStream {
    match fallback {
        Fallback::Trait => quote!(<#ty as ::core::default::Default>::default),
        Fallback::Function(function) => function.to_token_stream(),
    }
}

/// A `Member` of a `Record`.
pub fn member(
    Names { key, aliases }: &Names,
    schema: &TokenStream,
    has_default: &impl ToTokens,
    private: &TokenStream,
) -> TokenStream {
    quote! {
        #private::Member {
            name: #private::Name::new(#key),
            aliases: &[#(#private::Name::new(#aliases)),*],
            schema: #schema,
            has_default: #has_default,
        }
    }
}

/// A reference to a `Record`.
pub fn record(
    name: &str,
    members: impl Iterator<Item = TokenStream>,
    private: &TokenStream,
) -> TokenStream {
    quote!(&#private::Record { name: #name, members: &[#(#members),*] })
}

fn converter(ty: &Type, convert: &Convert) -> TokenStream {
    match convert {
        Convert::With(function) => quote_spanned!(function.span()=> &#function),
        Convert::From(definition) => {
            let (mut definition, mut target) = (&**definition, ty);
            // `from = Def` and `from = Vec<Def>` mean the same on a `Vec<T>`.
            while let Some((wrapper, inner)) = unwrap(target) {
                definition = unwrap(definition)
                    .filter(|(same, _)| *same == wrapper)
                    .map_or(definition, |(_, inner)| inner);
                target = inner;
            }
            quote_spanned!(definition.span()=> &<#definition as ::core::convert::Into<#target>>::into)
        }
    }
}

/// Splits `Vec<T>` or `Option<T>` into its name and `T`.
fn unwrap(ty: &Type) -> Option<(&Ident, &Type)> {
    let segment = match ungroup(ty) {
        Type::Path(path) => path
            .path
            .segments
            .last()
            .filter(|last| last.ident == "Vec" || last.ident == "Option")?,
        _ => return None,
    };
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else {
        return None;
    };
    if let GenericArgument::Type(inner) = arguments.args.first()? {
        Some((&segment.ident, inner))
    } else {
        None
    }
}
