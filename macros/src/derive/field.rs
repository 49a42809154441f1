//! Emits the schema and the reader of one field, for both derives.
//!
//! A component is a field of its registry and takes much the same attributes as any other field.
//! [`schema`] and [`read`] must agree: the checker writes by the one what the other takes.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericArgument, PathArguments, Type};

use super::ast::Names;
use super::attr::{Attrs, Convert, Fallback, UnknownKeys};
use crate::args::ungroup;
use crate::runtime::Runtime;

/// An expression for the `Schema` of a `ty` that has these attributes.
pub fn schema(ty: &Type, attrs: &Attrs, runtime: &Runtime) -> TokenStream {
    let private = runtime.private();
    let mut schema = match &attrs.convert {
        None => quote!(<#ty as #runtime::FromAsset>::SCHEMA),
        Some(convert) => {
            let converter = converter(ty, convert);
            quote!(#private::converted_schema::<#ty, _, _, _, _>(#converter))
        }
    };
    for rule in &attrs.rules {
        schema = schema_of(
            &checked(&schema, &rule.expand(&private), &private),
            &private,
        );
    }
    schema
}

/// The `Ty` that is read as `schema`, and must satisfy `rule`.
pub fn checked(schema: &TokenStream, rule: &TokenStream, private: &TokenStream) -> TokenStream {
    quote!(#private::Ty::Checked(#schema, &const { #rule }))
}

/// The `Schema` that points to `ty`, which is a constant expression of the type `Ty`.
pub fn schema_of(ty: &TokenStream, private: &TokenStream) -> TokenStream {
    quote!(#private::Schema::new(&const { #ty }))
}

/// An expression that reads a `ty` with these attributes from `__tape`.
pub fn read(ty: &Type, attrs: &Attrs, runtime: &Runtime) -> TokenStream {
    match &attrs.convert {
        None => quote!(<#ty as #runtime::FromAsset>::read(__tape)),
        Some(convert) => {
            let private = runtime.private();
            let converter = converter(ty, convert);
            quote!(#private::read_converted::<#ty, _, _, _, _>(#converter, __tape))
        }
    }
}

/// The path of the function that makes a `ty` when the file leaves it out.
pub fn fallback(ty: &impl ToTokens, fallback: &Fallback) -> TokenStream {
    match fallback {
        Fallback::Trait => quote!(<#ty as ::core::default::Default>::default),
        Fallback::Function(function) => function.to_token_stream(),
    }
}

/// An expression for one `Member` of a `Record`.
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

/// The parts of the checker's `Record`.
#[derive(Default)]
pub struct Record<'a> {
    pub name: &'a str,
    /// Expressions of the type `Member`.
    pub members: Vec<TokenStream>,
    pub rust_names: Vec<String>,
    pub unknown_keys: UnknownKeys,
}

impl<'a> Record<'a> {
    /// A record that follows prebake's own rules, and has no variants.
    pub fn new(name: &'a str, members: Vec<TokenStream>) -> Self {
        Self {
            name,
            members,
            ..Self::default()
        }
    }

    /// An expression for a `&Record`.
    pub fn expand(&self, private: &TokenStream) -> TokenStream {
        let Self {
            name,
            members,
            rust_names,
            ..
        } = self;
        let unknown_keys = match self.unknown_keys {
            UnknownKeys::Lint => quote!(Lint),
            UnknownKeys::Serde => quote!(Serde),
            UnknownKeys::Ignore => quote!(Ignore),
            UnknownKeys::Deny => quote!(Deny),
        };
        // A call of a constructor would not keep the members alive within an inline constant.
        quote! {
            &#private::Record {
                name: #name,
                members: &[#(#members),*],
                rust_names: &[#(#private::Name::new(#rust_names)),*],
                unknown_keys: #private::UnknownKeys::#unknown_keys,
            }
        }
    }
}

/// A reference to the function that converts to `ty`, or to the items of `ty`. It has the span of
/// the attribute's value, so that a type error points there.
fn converter(ty: &Type, convert: &Convert) -> TokenStream {
    let mut source: &Type = match convert {
        Convert::With(function) => return quote_spanned!(function.span()=> &#function),
        Convert::From(source) => source,
    };
    let mut target = ty;
    // `from = Def` and `from = Vec<Def>` mean the same on a `Vec<T>`.
    while let Some((wrapper, item)) = split_wrapper(target) {
        target = item;
        if let Some((source_wrapper, source_item)) = split_wrapper(source)
            && source_wrapper == wrapper
        {
            source = source_item;
        }
    }
    quote_spanned!(source.span()=> &<#source as ::core::convert::Into<#target>>::into)
}

/// Splits `Vec<T>` or `Option<T>` into its name and `T`.
fn split_wrapper(ty: &Type) -> Option<(&Ident, &Type)> {
    let Type::Path(path) = ungroup(ty) else {
        return None;
    };
    let segment = path.path.segments.last()?;
    if segment.ident != "Vec" && segment.ident != "Option" {
        return None;
    }
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else {
        return None;
    };
    match arguments.args.first()? {
        GenericArgument::Type(item) => Some((&segment.ident, item)),
        _ => None,
    }
}
