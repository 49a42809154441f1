//! The plain struct of a class's properties, and the constructor that applies it.
//!
//! The struct derives `FromAsset`, so a prefab or a data file can fill it and is checked against
//! the script at compile time. Each field is an `Option`, as an asset gives only those it changes.

use prebake_formats::script::{Bounds, Property, Script, VariantType};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::{properties_name, types};
use crate::args::Header;
use crate::names::{self, code_span};
use crate::runtime::Runtime;

pub fn expand(header: &Header, script: &Script, runtime: &Runtime) -> TokenStream {
    let Header {
        vis, name: handle, ..
    } = header;
    let name = properties_name(header);
    let private = runtime.private();
    let mut fields = Vec::new();
    let mut writes = Vec::new();
    for accessors in &script.members.properties {
        let property = &script.class.properties[accessors.position];
        // No asset can name an object.
        if matches!(property.ty, VariantType::Object | VariantType::Rid) {
            continue;
        }
        let ident = names::ident(&accessors.getter);
        fields.push(field(property, &ident, runtime));
        writes.push(write(property, &ident));
    }
    let doc = format!(
        "Values for the properties of a `{handle}`. One that is `None` keeps the script's default."
    );
    quote! {
        #[doc = #doc]
        #[derive(
            ::core::clone::Clone, ::core::fmt::Debug, ::core::default::Default,
            ::core::cmp::PartialEq, #private::prebake::FromAsset
        )]
        #[asset(crate = #private::prebake)]
        #[allow(dead_code, clippy::pedantic, reason = "the script has chosen these names")]
        #vis struct #name { #(#fields),* }

        #[allow(deprecated, dead_code, clippy::all, clippy::pedantic, reason = "likewise")]
        impl #handle {
            /// Makes an instance, runs its `_init`, and then writes the properties that are given, in the script's order.
            pub fn with_properties(
                __lua: &#runtime::Runtime,
                __properties: &#name
            ) -> #runtime::Result<Self> {
                let __handle = Self::new(__lua)?;
                #(#writes)*
                ::core::result::Result::Ok(__handle)
            }
        }
    }
}

/// A property's field, whose key in an asset is its name in the script.
fn field(property: &Property, field: &Ident, runtime: &Runtime) -> TokenStream {
    let private = runtime.private();
    let key = &*property.name.text;
    let range = range(property);
    let one_of = one_of(property);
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
    quote!(#[doc = #doc] #[asset(rename = #key #range #one_of)] pub #field: ::core::option::Option<#ty>)
}

/// The statement that writes a field to `__handle`, if it is given.
fn write(property: &Property, field: &Ident) -> TokenStream {
    let key = &*property.name.text;
    quote! {
        if let ::core::option::Option::Some(__value) = &__properties.#field {
            __handle.0.set(#key, ::core::clone::Clone::clone(__value))?;
        }
    }
}

/// An `ENUM` hint lists what an asset may write.
fn one_of(property: &Property) -> Option<TokenStream> {
    let choices = Some(property.choices()).filter(|choices| !choices.is_empty())?;
    crate::prefab::findings::note_enum_key(&property.name.text);
    let listed = choices.iter().map(|choice| match &choice.name {
        Some(name) => format!("`{}` ({name})", choice.value),
        None => format!("`{}`", choice.value),
    });
    let listed = listed.collect::<Vec<_>>().join(", ");
    let values = choices.iter().map(|choice| &choice.value);
    Some(quote!(, __one_of = #listed [#(#values),*]))
}

/// A range hint bounds what an asset may write.
#[expect(
    clippy::cast_possible_truncation,
    reason = "they are whole, and saturate"
)]
fn range(property: &Property) -> Option<TokenStream> {
    let Bounds { min, max } = property.bounds;
    let [min, max] = match property.ty {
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
