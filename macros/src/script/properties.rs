//! The plain struct of a class's properties, which an asset can fill.

use prebake_formats::script::{Bounds, Property, VariantType};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::members::{Members, NamedProperty};
use super::{properties_name, types};
use crate::args::Header;
use crate::names::code_span;
use crate::runtime::Runtime;

pub fn expand(
    header @ Header {
        vis, name: handle, ..
    }: &Header,
    members: &Members<'_>,
    runtime: &Runtime,
) -> TokenStream {
    let (name, private) = (properties_name(header), runtime.private());
    // No asset can name an object.
    let is_data = |named: &&NamedProperty<'_>| {
        !matches!(named.property.ty, VariantType::Object | VariantType::Rid)
    };
    let (fields, writes): (Vec<_>, Vec<_>) = members
        .properties
        .iter()
        .filter(is_data)
        .map(|named| field(named, runtime))
        .unzip();
    let doc = format!(
        "Values for the properties of a `{handle}`. One that is `None` keeps the script's default."
    );
    quote! {
        #[doc = #doc]
        #[derive(::core::clone::Clone, ::core::fmt::Debug, ::core::default::Default, ::core::cmp::PartialEq, #private::prebake::FromAsset)]
        #[asset(crate = #private::prebake)]
        #[allow(dead_code, clippy::pedantic, reason = "the script has chosen these names")]
        #vis struct #name { #(#fields),* }

        #[allow(deprecated, dead_code, clippy::all, clippy::pedantic, reason = "likewise")]
        impl #handle {
            /// Makes an instance, runs its `_init`, and then writes the properties that are given, in the script's order.
            pub fn with_properties(__lua: &#runtime::Runtime, __properties: &#name) -> #runtime::Result<Self> {
                let __handle = Self::new(__lua)?;
                #(#writes)*
                ::core::result::Result::Ok(__handle)
            }
        }
    }
}

/// A field, and the statement that writes it to `__handle`.
fn field(
    NamedProperty {
        property,
        getter: field,
        ..
    }: &NamedProperty<'_>,
    runtime: &Runtime,
) -> (TokenStream, TokenStream) {
    let (key, private, range) = (&*property.name.text, runtime.private(), range(property));
    let free_form = quote!(#private::prebake::Value);
    let ty = match property.ty {
        VariantType::Nil => free_form,
        VariantType::Array => quote!(::std::vec::Vec<#free_form>),
        VariantType::Dictionary => {
            quote!(::std::collections::BTreeMap<::std::string::String, #free_form>)
        }
        ty => types::owned(types::plain(ty), runtime),
    };
    let doc = format!("The property {}.", code_span(key));
    let write = quote! {
        if let ::core::option::Option::Some(__value) = &__properties.#field {
            __handle.0.set(#key, ::core::clone::Clone::clone(__value))?;
        }
    };
    (
        quote!(#[doc = #doc] #[asset(rename = #key #range)] pub #field: ::core::option::Option<#ty>),
        write,
    )
}

/// A range hint bounds what an asset may write.
#[expect(
    clippy::cast_possible_truncation,
    reason = "they are whole, and saturate"
)]
fn range(
    &Property {
        ty,
        bounds: Bounds { min, max },
        ..
    }: &Property,
) -> Option<TokenStream> {
    let [min, max] = match ty {
        VariantType::Int => [min.map(f64::ceil), max.map(f64::floor)]
            .map(|end| end.map(|end| Literal::i64_unsuffixed(end as i64))),
        VariantType::Float => [min, max].map(|end| end.map(Literal::f64_unsuffixed)),
        _ => return None,
    };
    match (min, max) {
        (None, None) => None,
        (min, None) => Some(quote!(, range = #min..)),
        (min, max) => Some(quote!(, range = #min..=#max)),
    }
}
