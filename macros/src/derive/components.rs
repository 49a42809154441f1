//! `#[derive(Components)]`.

use std::collections::BTreeMap;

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

const RESERVED: &str =
    "`prebake::Scene` must have the key `scene`, and `prebake::Parent` none: `mount` sets it";

pub fn expand(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let attrs = Attrs::parse(&input.attrs, Position::REGISTRY, &mut errors);
    let components = components(input, &attrs, &mut errors);
    let runtime = Runtime::find(attrs.krate.as_ref());
    let (name, private) = (&input.ident, runtime.private());
    let (params, arguments, bounds) = input.generics.split_for_impl();
    let implement = |registry: TokenStream| {
        quote! {
            #[automatically_derived]
            impl #params #runtime::Components for #name #arguments #bounds {
                const REGISTRY: ::core::option::Option<&'static #private::Record> = ::core::option::Option::#registry;
            }
        }
    };
    if let Some(errors) = errors.into_tokens() {
        let fallback = implement(quote!(None));
        return quote!(#errors #fallback);
    }

    let members = components.iter().map(
        |component @ Field {
             ty, names, attrs, ..
         }| {
            let schema = if is_scene(component) {
                quote!(<#runtime::Scene as #runtime::FromAsset>::SCHEMA)
            } else {
                field::schema(ty, attrs, &runtime)
            };
            let hash = name_hash(&names.key.value());
            field::member(
                names,
                &schema,
                &quote!(<Self as #private::Pick<#hash>>::DEFAULT.is_some()),
                &private,
            )
        },
    );
    let record = field::record(&name.unraw().to_string(), members, &private);
    let registry = implement(quote!(Some(#record)));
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

fn is_scene(component: &Field<'_>) -> bool {
    component.names.all().any(|name| name.value() == SCENE_KEY)
}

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
    let mut keys = BTreeMap::new();
    for component in &components {
        if let Some(attr) = component
            .attrs
            .first_given("rename")
            .filter(|_| is_scene(component))
        {
            errors.at(
                attr,
                format!(
                    "the key `{SCENE_KEY}` is reserved for `prebake::Scene`, and takes no `{attr}`"
                ),
            );
        }
        // `OneKeyPerType` catches the same through aliases, in rustc's words.
        let key = component.names.key.value();
        if let Some(other) = keys.insert(component.ty.to_token_stream().to_string(), key.clone()) {
            let message = format!(
                "the keys `{other}` and `{key}` have the same type, but an entity holds only one of each; wrap one in a newtype, or make it an `alias`"
            );
            errors.at(component.ty, message);
        }
    }
    components
}

fn pick(registry: &Ident, component: &Field<'_>, runtime: &Runtime) -> TokenStream {
    let (Field { ty, attrs, .. }, private) = (component, runtime.private());
    let default = if let Some(fallback) = &attrs.default {
        let function = field::fallback(ty, fallback);
        quote!(::core::option::Option::Some(#function))
    } else {
        quote!(#private::DefaultOf::<#ty>::FUNCTION)
    };
    let (read, rule) = if is_scene(component) {
        (
            quote!(#private::Tape::mismatch()),
            quote!(const _: () = #private::require_scene::<#ty>();),
        )
    } else {
        let rule = quote_spanned! {ty.span()=>
            impl #private::OneKeyPerType<#ty> for #registry {}
            const _: () = ::core::assert!(!#private::Reserved::<#ty>::IS, #RESERVED);
        };
        (field::read(ty, attrs, runtime), rule)
    };
    let hashes = component.names.all().map(|name| name_hash(&name.value()));
    quote! {
        #rule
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
