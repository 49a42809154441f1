//! What deriving for a generic type takes: bounds, and finding where the type holds itself.
//!
//! A plain type keeps its schema in a `static`, which may point back to itself. There are no
//! generic statics, so in the schema of `Tree<T>` each inner `Tree<T>` is replaced by the stand-in
//! `Recur<ID>`, which the checker resolves to the enclosing `Ty::Recursive` with that id.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{DeriveInput, GenericArgument, Generics, PathArguments, Type, TypePath, parse_quote};

use super::Errors;
use super::ast::{Field, Input};
use super::attr::{Convert, Fallback};
use crate::runtime::Runtime;

/// The generics of an impl of `FromAsset`, and the trait's own argument.
pub struct Bounded {
    pub generics: Generics,
    /// `<__Via>` if the type has the `Via` of its parameters, as a container has.
    pub via: Option<TokenStream>,
}

/// The type's generics, with the bounds that reading it takes.
///
/// The bounds are on the types of the fields and not on the parameters, so a parameter that only a
/// skipped field uses needs no `FromAsset`.
pub fn bounded(input: &DeriveInput, model: &Input<'_>, runtime: &Runtime) -> Bounded {
    let params: Vec<&Ident> = input
        .generics
        .type_params()
        .map(|param| &param.ident)
        .collect();
    let is_generic = |ty: &Type| {
        params
            .iter()
            .any(|param| mentions(ty.to_token_stream(), param))
    };
    let mut generics = input.generics.clone();
    let bounds = &mut generics.make_where_clause().predicates;

    for field in model.fields() {
        let ty = field.ty;
        if needs_default(field, model) && is_generic(ty) {
            bounds.push(parse_quote!(#ty: ::core::default::Default));
        }
    }
    if matches!(model.attrs.default, Some(Fallback::Trait)) && !params.is_empty() {
        bounds.push(parse_quote!(Self: ::core::default::Default));
    }
    let mut read = read_types(model);
    read.retain(|ty| is_generic(ty));
    let is_recursive = read.iter().any(|ty| holds_itself(ty, &input.ident));
    let via = (!read.is_empty() && !is_recursive).then(|| quote!(<__Via>));
    for ty in read {
        if holds_itself(ty, &input.ident) {
            // A bound on such a type would ask for the very impl that it is on.
            for param in &params {
                bounds.push(parse_quote!(#param: #runtime::FromAsset));
            }
        } else {
            bounds.push(parse_quote!(#ty: #runtime::FromAsset #via));
        }
    }
    if via.is_some() {
        generics.params.push(parse_quote!(__Via));
    }
    Bounded { generics, via }
}

/// Whether the reader calls `Default::default` of the field's own type.
fn needs_default(field: &Field<'_>, model: &Input<'_>) -> bool {
    match field.attrs.default {
        Some(Fallback::Trait) => true,
        Some(Fallback::Function(_)) => false,
        None => field.attrs.skip && model.attrs.default.is_none(),
    }
}

/// The types that the reader takes from the tape. That of a `with` function has no name here.
fn read_types<'a>(model: &'a Input<'_>) -> Vec<&'a Type> {
    let mut types = Vec::new();
    for field in model.fields() {
        match &field.attrs.convert {
            None if !field.attrs.skip => types.push(field.ty),
            Some(Convert::From(source)) => types.push(source),
            _ => {}
        }
    }
    if let Some(Convert::From(source)) = &model.attrs.convert {
        types.push(source);
    }
    types
}

/// Whether `name` occurs anywhere in `tokens`.
fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == *name,
        TokenTree::Group(group) => mentions(group.stream(), name),
        _ => false,
    })
}

/// Reports each place where a generic type holds itself with other arguments. The stand-in would
/// describe the wrong type there.
pub fn check_recursion(input: &DeriveInput, model: &Input<'_>, errors: &mut Errors) {
    let name = &input.ident;
    let (_, arguments, _) = input.generics.split_for_impl();
    let own = spelling(&quote!(#name #arguments));
    for field in model.fields() {
        if field.attrs.skip || field.attrs.convert.is_some() {
            continue;
        }
        for_each_self(&mut field.ty.clone(), name, &mut |ty| {
            let written = spelling(ty);
            if written != own && written != "Self" {
                let message = format!("a generic type can hold itself only as `{own}` or `Self`");
                errors.at(ty, message);
            }
        });
    }
}

/// A type as text, without the spaces, turbofish and trailing comma that make no difference.
fn spelling(ty: &impl ToTokens) -> String {
    let text = ty.to_token_stream().to_string();
    text.replace(' ', "").replace("::<", "<").replace(",>", ">")
}

/// Whether `ty` is or contains the type `name`.
pub fn holds_itself(ty: &Type, name: &Ident) -> bool {
    let mut is_found = false;
    for_each_self(&mut ty.clone(), name, &mut |_| is_found = true);
    is_found
}

/// Visits each place in `ty` that names the type `name`, by that name or as `Self`.
pub fn for_each_self(ty: &mut Type, name: &Ident, visit: &mut impl FnMut(&mut Type)) {
    if matches!(ty, Type::Path(path) if is_self(path, name)) {
        return visit(ty);
    }
    for ty in inner_types(ty) {
        for_each_self(ty, name, visit);
    }
}

/// The types that `ty` is directly made of.
pub fn inner_types(ty: &mut Type) -> Vec<&mut Type> {
    match ty {
        Type::Path(path) => type_arguments(path),
        Type::Array(array) => vec![&mut array.elem],
        Type::Group(group) => vec![&mut group.elem],
        Type::Paren(paren) => vec![&mut paren.elem],
        Type::Slice(slice) => vec![&mut slice.elem],
        Type::Tuple(tuple) => tuple.elems.iter_mut().collect(),
        _ => Vec::new(),
    }
}

fn is_self(ty: &TypePath, name: &Ident) -> bool {
    ty.qself.is_none()
        && ty.path.segments.len() == 1
        && (ty.path.is_ident("Self") || ty.path.segments[0].ident == *name)
}

/// The types in all the angle brackets of a path.
fn type_arguments(ty: &mut TypePath) -> Vec<&mut Type> {
    let mut types = Vec::new();
    for segment in &mut ty.path.segments {
        let PathArguments::AngleBracketed(arguments) = &mut segment.arguments else {
            continue;
        };
        for argument in &mut arguments.args {
            if let GenericArgument::Type(ty) = argument {
                types.push(ty);
            }
        }
    }
    types
}
