//! The Rust type of each variant type. `Nil` stands for any value, and an object may always be
//! absent.

use prebake_formats::script::{Annotated, VariantType};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::runtime::Runtime;

/// The type that a getter or a method gives.
pub fn owned(Annotated { ty, is_optional }: Annotated, runtime: &Runtime) -> TokenStream {
    let list = |item: VariantType| {
        let item = owned(plain(item), runtime);
        quote!(::std::vec::Vec<#item>)
    };
    let bare = match ty {
        VariantType::Nil => return quote!(#runtime::Variant),
        VariantType::Bool => quote!(::core::primitive::bool),
        VariantType::Int => quote!(::core::primitive::i64),
        VariantType::Float => quote!(::core::primitive::f64),
        VariantType::String => quote!(::std::string::String),
        VariantType::Array => list(VariantType::Nil),
        VariantType::PoolByteArray => quote!(::std::vec::Vec<::core::primitive::u8>),
        VariantType::PoolIntArray => quote!(::std::vec::Vec<::core::primitive::i32>),
        VariantType::PoolRealArray => quote!(::std::vec::Vec<::core::primitive::f32>),
        VariantType::PoolStringArray => list(VariantType::String),
        VariantType::PoolVector2Array => list(VariantType::Vector2),
        VariantType::PoolVector3Array => list(VariantType::Vector3),
        VariantType::PoolColorArray => list(VariantType::Color),
        _ => {
            let name = format_ident!("{}", format!("{ty:?}"));
            quote!(#runtime::#name)
        }
    };
    if is_optional || ty == VariantType::Object {
        quote!(::core::option::Option<#bare>)
    } else {
        bare
    }
}

/// The type that a setter or a method takes.
pub fn taken(annotated: Annotated, runtime: &Runtime) -> TokenStream {
    match annotated.ty {
        VariantType::Nil => quote!(impl ::core::convert::Into<#runtime::Variant>),
        VariantType::String if annotated.is_optional => {
            quote!(::core::option::Option<&::core::primitive::str>)
        }
        VariantType::String => quote!(&::core::primitive::str),
        _ => owned(annotated, runtime),
    }
}

/// A type that is not optional.
pub fn plain(ty: VariantType) -> Annotated {
    Annotated {
        ty,
        is_optional: false,
    }
}
