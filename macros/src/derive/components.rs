//! `#[derive(Components)]`: emits a registry, which maps a prefab's keys to component types.
//!
//! The mapping is emitted twice. For the checker there is `REGISTRY`, a constant with each key's
//! schema. For the code that spawns there is an impl of `Pick<HASH>` per key and per alias, through
//! which a prefab's expansion names a component's type knowing only the hash of its key.

use std::collections::HashMap;

use prebake_check::name::hash as name_hash;
use prebake_check::node::SCENE_KEY;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Ident};

use super::ast::{Field, Fields};
use super::attr::{Attrs, Position};
use super::{Errors, field};
use crate::runtime::Runtime;

/// The error for a type that the host adds to an entity itself.
const RESERVED: &str =
    "`prebake::Scene` must have the key `scene`, and `prebake::Parent` none: `mount` sets it";

pub fn expand(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let attrs = Attrs::parse(&input.attrs, Position::REGISTRY, &mut errors);
    let components = components(input, &attrs, &mut errors);
    let runtime = Runtime::find(attrs.krate.as_ref());
    if let Some(errors) = errors.into_tokens() {
        let fallback = implement(input, &quote!(None), &runtime);
        return quote!(#errors #fallback);
    }

    let name = &input.ident;
    let private = runtime.private();
    let members = components
        .iter()
        .map(|component| member(component, &runtime));
    let record = field::Record::new(&name.unraw().to_string(), members.collect()).expand(&private);
    let registry = implement(input, &quote!(Some(#record)), &runtime);
    let picks = components
        .iter()
        .map(|component| pick(name, component, &runtime));
    let fields = components.iter().map(|component| &component.member);
    quote! {
        #registry
        const _: () = {
            use #private::{NoDefault as _, NotReserved as _};
            #(#picks)*
        };
        // The struct only lists types, so nothing else would read its fields.
        const _: fn(&#name) = |__registry| { #(_ = &__registry.#fields;)* };
    }
}

/// Whether the component has the key that prebake reads itself.
fn is_scene(component: &Field<'_>) -> bool {
    component.names.all().any(|name| name.value() == SCENE_KEY)
}

/// The fields of the registry, checked.
fn components<'a>(input: &'a DeriveInput, attrs: &Attrs, errors: &mut Errors) -> Vec<Field<'a>> {
    if !input.generics.params.is_empty() {
        errors.at(&input.generics, "a list of components cannot be generic");
    }
    let fields = match &input.data {
        Data::Struct(data) if !matches!(data.fields, syn::Fields::Unnamed(_)) => &data.fields,
        _ => {
            errors.at(
                &input.ident,
                "a list of components is a struct with one named field per key",
            );
            return Vec::new();
        }
    };
    let components = Fields::new(fields, attrs, Position::COMPONENT, errors).list;
    let mut key_of_type = HashMap::new();
    for component in &components {
        if is_scene(component)
            && let Some(attr) = component.attrs.first_given_except("rename")
        {
            let message = format!(
                "the key `{SCENE_KEY}` is reserved for `prebake::Scene`, and takes no `{attr}`"
            );
            errors.at(attr, message);
        }
        // This sees only types that are spelt alike. `OneKeyPerType` catches type aliases too, but
        // in rustc's words.
        let key = component.names.key.value();
        let ty = component.ty.to_token_stream().to_string();
        if let Some(other) = key_of_type.insert(ty, key.clone()) {
            let message = format!(
                "the keys `{other}` and `{key}` have the same type, but an entity holds only one \
                 of each; wrap one in a newtype, or make it an `alias`"
            );
            errors.at(component.ty, message);
        }
    }
    components
}

/// The impl of `Components`. `registry` is `Some(..)`, or `None` after a mistake.
fn implement(input: &DeriveInput, registry: &TokenStream, runtime: &Runtime) -> TokenStream {
    let name = &input.ident;
    let private = runtime.private();
    let (params, arguments, bounds) = input.generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #params #runtime::Components for #name #arguments #bounds {
            const REGISTRY: ::core::option::Option<&'static #private::Record> =
                ::core::option::Option::#registry;
        }
    }
}

/// A component's entry in `REGISTRY`.
fn member(component: &Field<'_>, runtime: &Runtime) -> field::Member {
    let private = runtime.private();
    let schema = if is_scene(component) {
        quote!(<#runtime::Scene as #runtime::FromAsset>::SCHEMA)
    } else {
        field::schema(component.ty, &component.attrs, runtime)
    };
    // Only rustc knows whether the type implements `Default`.
    let hash = name_hash(&component.names.key.value());
    let has_default = quote!(<Self as #private::Pick<#hash>>::DEFAULT.is_some());
    field::member(&component.names, &schema, &has_default, &private)
}

/// The checks on a component's type, and an impl of `Pick` for each of its names.
fn pick(registry: &Ident, component: &Field<'_>, runtime: &Runtime) -> TokenStream {
    let Field { ty, attrs, .. } = component;
    let private = runtime.private();
    let default = if let Some(fallback) = &attrs.default {
        let function = field::fallback(ty, fallback);
        quote!(::core::option::Option::Some(#function))
    } else {
        quote!(#private::DefaultOf::<#ty>::FUNCTION)
    };
    let read = if is_scene(component) {
        // An entity's scene is in its plan, and never on the tape.
        quote!(#private::Tape::mismatch())
    } else {
        field::read(ty, attrs, runtime)
    };
    let checks = type_checks(registry, component, &private);
    let hashes = component.names.all().map(|name| name_hash(&name.value()));
    quote! {
        #checks
        #(
            #[automatically_derived]
            impl #private::Pick<#hashes> for #registry {
                type Component = #ty;
                const DEFAULT: ::core::option::Option<fn() -> #ty> = #default;

                #[cfg_attr(not(debug_assertions), inline(always))]
                fn read(__tape: &mut #private::Tape<'_>) -> #ty { #read }
            }
        )*
    }
}

/// Items that fail to compile if the component's type is not allowed under its key.
fn type_checks(registry: &Ident, component: &Field<'_>, private: &TokenStream) -> TokenStream {
    let ty = component.ty;
    if is_scene(component) {
        return quote!(const _: () = #private::require_scene::<#ty>(););
    }
    quote_spanned! {ty.span()=>
        impl #private::OneKeyPerType<#ty> for #registry {}
        const _: () = ::core::assert!(!#private::Reserved::<#ty>::IS, #RESERVED);
    }
}
