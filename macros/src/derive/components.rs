//! `#[derive(Components)]`: emits a registry, which maps a prefab's keys to component types.
//!
//! The mapping is emitted twice. For the checker there is `REGISTRY`, a constant with each key's
//! schema. For the code that spawns there is an impl of `Pick<HASH>` per key and per alias, through
//! which a prefab's expansion names a component's type knowing only the hash of its key.
//!
//! A flattened list keeps both of its own. The owner only refers to it, after its own members.

use std::collections::HashMap;

use prebake_check::lower::MAX_LISTS;
use prebake_check::name::hash as name_hash;
use prebake_check::node::SCENE_KEY;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Ident, Type};

use super::ast::{Field, Fields};
use super::attr::{Attrs, Position};
use super::{Errors, field};
use crate::runtime::Runtime;

/// The error for a type that the host adds to an entity itself.
const RESERVED: &str =
    "`prebake::Scene` must have the key `scene`, and `prebake::Parent` none: `mount` sets it";

/// A struct that derives `Components`.
struct Registry<'a> {
    input: &'a DeriveInput,
    /// The fields that have a key.
    components: Vec<&'a Field<'a>>,
    /// For each of those, the position of the first whose type is spelt alike.
    firsts: Vec<usize>,
    /// The types of the fields that are flattened.
    lists: Vec<&'a Type>,
    runtime: Runtime,
}

pub fn expand(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let attrs = Attrs::parse(&input.attrs, Position::REGISTRY, &mut errors);
    let fields = fields(input, &attrs, &mut errors);
    let runtime = Runtime::find(attrs.krate.as_ref());
    if let Some(errors) = errors.into_tokens() {
        let none = quote!(::core::option::Option::None);
        let fallback = Registry::new(input, &[], runtime).implement(&none);
        return quote!(#errors #fallback);
    }

    let name = &input.ident;
    let private = runtime.private();
    let registry = Registry::new(input, &fields, runtime);
    let implementation = registry.implement(&registry.record());
    let picks = (0..registry.components.len()).map(|position| registry.pick(position));
    let members = fields.iter().map(|field| &field.member);
    quote! {
        const _: () = {
            use #private::{NoDefault as _, NoMember as _, NotReserved as _};
            #implementation
            #(#picks)*
        };
        // The struct only lists types, so nothing else would read its fields.
        const _: fn(&#name) = |__registry| { #(_ = &__registry.#members;)* };
    }
}

/// Whether the component has the key that prebake reads itself.
fn is_scene(component: &Field<'_>) -> bool {
    !component.attrs.flatten && component.names.all().any(|name| name.value() == SCENE_KEY)
}

/// The fields of the registry, checked.
fn fields<'a>(input: &'a DeriveInput, attrs: &Attrs, errors: &mut Errors) -> Vec<Field<'a>> {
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
    for component in &components {
        if is_scene(component)
            && let Some(attr) = component.attrs.first_given_except("rename")
        {
            let message = format!(
                "the key `{SCENE_KEY}` is reserved for `prebake::Scene`, and takes no `{attr}`"
            );
            errors.at(attr, message);
        }
    }
    components
}

impl<'a> Registry<'a> {
    fn new(input: &'a DeriveInput, fields: &'a [Field<'a>], runtime: Runtime) -> Self {
        let (lists, components): (Vec<_>, Vec<_>) =
            fields.iter().partition(|field| field.attrs.flatten);
        let mut first_of_type = HashMap::new();
        let firsts = components.iter().enumerate().map(|(position, component)| {
            let spelling = component.ty.to_token_stream().to_string();
            *first_of_type.entry(spelling).or_insert(position)
        });
        Self {
            input,
            firsts: firsts.collect(),
            components,
            lists: lists.into_iter().map(|list| list.ty).collect(),
            runtime,
        }
    }

    /// The impl of `Components`. `record` is an `Option`, which is `None` after a mistake.
    fn implement(&self, record: &TokenStream) -> TokenStream {
        let Self { input, runtime, .. } = self;
        let name = &input.ident;
        let private = runtime.private();
        let (params, arguments, bounds) = input.generics.split_for_impl();
        let flattened = self.lists.iter().rfold(
            quote!(__Rest),
            |rest, list| quote!(<#list as #runtime::Components>::Lists<#rest>),
        );
        let kinds = cfg!(feature = "reload").then(|| {
            let stored = self
                .components
                .iter()
                .filter(|component| !is_scene(component));
            let hashes = stored.map(|component| name_hash(&component.names.key.value()));
            quote!(#private::reload::when_reloading! { #private::reload::kinds!(#(#hashes)*); })
        });
        quote! {
            #[automatically_derived]
            impl #params #runtime::Components for #name #arguments #bounds {
                const REGISTRY: ::core::option::Option<&'static #private::Record> = #record;
                type Lists<__Rest> = (Self, #flattened);
                #kinds
            }
        }
    }

    /// An expression for `REGISTRY`.
    fn record(&self) -> TokenStream {
        let Self { runtime, lists, .. } = self;
        let private = runtime.private();
        let own = self.components.iter().map(|field| member(field, runtime));
        let flattened = lists.iter().map(|list| {
            let ty = quote!(#private::flattened_list(<#list as #runtime::Components>::REGISTRY));
            field::flattened(&field::schema_of(&ty, &private), &private)
        });
        let name = self.input.ident.unraw().to_string();
        let mut record = field::Record::new(&name, own.chain(flattened).collect());
        record.twins = self.twins();
        let record = record.expand(&private);
        if lists.is_empty() {
            return quote!(::core::option::Option::Some(#record));
        }
        quote!(#private::with_lists(const { #record }))
    }

    /// Each component's twin. Only rustc knows whether a flattened list has its type.
    fn twins(&self) -> Vec<TokenStream> {
        let has_own_twins = self.firsts.iter().zip(0..).any(|(&first, at)| first != at);
        let lists = match self.lists.len() {
            0 if !has_own_twins => return Vec::new(),
            0 => 1,
            _ => MAX_LISTS,
        };
        let private = self.runtime.private();
        let twin = |(position, Field { ty, .. }): (usize, &Field<'_>)| {
            let lists = (0..lists).map(|list| quote!(<Self as #private::ListAt<#list>>::List));
            let firsts = lists.map(|list| quote!(#private::MemberOf::<#list, #ty>::POSITION));
            quote!(const { #private::twin(#position, &[#(#firsts),*]) })
        };
        self.components
            .iter()
            .copied()
            .enumerate()
            .map(twin)
            .collect()
    }

    /// The checks on a component's type, and an impl of `Pick` for each of its names.
    fn pick(&self, position: usize) -> TokenStream {
        let component = self.components[position];
        let name = &self.input.ident;
        let private = self.runtime.private();
        let ty = component.ty;
        let checks = if is_scene(component) {
            quote!(const _: () = #private::require_scene::<#ty>();)
        } else if self.firsts[position] == position {
            quote_spanned! {ty.span()=>
                impl #private::OneSpellingPerType<#ty> for #name {
                    const FIRST: ::core::primitive::usize = #position;
                }
                const _: () = ::core::assert!(!#private::Reserved::<#ty>::IS, #RESERVED);
            }
        } else {
            TokenStream::new()
        };
        let picks = picks(name, component, &self.runtime);
        quote!(#checks #picks)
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
    let notes = field::Notes::new(&component.attrs);
    field::member(&component.names, notes, &schema, &has_default, &private)
}

/// An impl of `Pick` for each of a component's names.
fn picks(registry: &Ident, component: &Field<'_>, runtime: &Runtime) -> TokenStream {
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
    let hashes = component.names.all().map(|name| name_hash(&name.value()));
    quote! {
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
