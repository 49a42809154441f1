//! What a generic type needs beyond a plain one: bounds, and a stand-in for itself.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{DeriveInput, GenericArgument, Generics, PathArguments, Type, parse_quote};

use super::Errors;
use super::ast::Input;
use super::attr::{Convert, Fallback};
use crate::runtime::Runtime;

/// The type's generics, with the bounds that reading its fields takes.
pub fn bounded(input: &DeriveInput, model: &Input<'_>, runtime: &Runtime) -> Generics {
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

    let mut read_types = Vec::new();
    for field in model.fields() {
        let ty = field.ty;
        match &field.attrs.convert {
            None if !field.attrs.skip => read_types.push(ty),
            Some(Convert::From(definition)) => read_types.push(definition),
            _ => {}
        }
        let takes_own_default = matches!(field.attrs.default, Some(Fallback::Trait))
            || (field.attrs.skip && field.attrs.default.is_none() && model.attrs.default.is_none());
        if takes_own_default && is_generic(ty) {
            bounds.push(parse_quote!(#ty: ::core::default::Default));
        }
    }
    if let Some(Convert::From(definition)) = &model.attrs.convert {
        read_types.push(definition);
    }
    if matches!(model.attrs.default, Some(Fallback::Trait)) && !params.is_empty() {
        bounds.push(parse_quote!(Self: ::core::default::Default));
    }
    for ty in read_types.into_iter().filter(|ty| is_generic(ty)) {
        if holds_itself(ty, &input.ident) {
            // A bound on such a type would ask for the very impl that it is on.
            bounds.extend(
                params.iter().map(|param| -> syn::WherePredicate {
                    parse_quote!(#param: #runtime::FromAsset)
                }),
            );
        } else {
            bounds.push(parse_quote!(#ty: #runtime::FromAsset));
        }
    }
    generics
}

fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == *name,
        TokenTree::Group(group) => mentions(Group::stream(&group), name),
        _ => false,
    })
}

/// Reports each place where a generic type holds itself with other arguments. The stand-in would
/// describe the wrong type there.
pub fn check_recursion(input: &DeriveInput, model: &Input<'_>, errors: &mut Errors) {
    let (name, arguments) = (&input.ident, input.generics.split_for_impl().1);
    let spelling = |tokens: TokenStream| {
        tokens
            .to_string()
            .replace(' ', "")
            .replace("::<", "<")
            .replace(",>", ">")
    };
    let own = spelling(quote!(#name #arguments));
    for field in model
        .fields()
        .iter()
        .filter(|field| !field.attrs.skip && field.attrs.convert.is_none())
    {
        for_each_self(&mut field.ty.clone(), name, &mut |ty| {
            if ![own.as_str(), "Self"].contains(&spelling(ty.to_token_stream()).as_str()) {
                errors.at(
                    ty,
                    format!("a generic type can hold itself only as `{own}` or `Self`"),
                );
            }
        });
    }
}

pub fn holds_itself(ty: &Type, name: &Ident) -> bool {
    let mut is_found = false;
    for_each_self(&mut ty.clone(), name, &mut |_| is_found = true);
    is_found
}

/// Visits each place where `ty` names the type `name` itself.
pub fn for_each_self(ty: &mut Type, name: &Ident, visit: &mut impl FnMut(&mut Type)) {
    let inner: Vec<&mut Type> =
        match ty {
            Type::Path(path)
                if path.qself.is_none()
                    && path.path.segments.len() == 1
                    && (path.path.is_ident("Self") || path.path.segments[0].ident == *name) =>
            {
                return visit(ty);
            }
            Type::Path(path) => {
                let arguments = path.path.segments.iter_mut().filter_map(|segment| {
                    match &mut segment.arguments {
                        PathArguments::AngleBracketed(arguments) => Some(&mut arguments.args),
                        _ => None,
                    }
                });
                arguments
                    .flatten()
                    .filter_map(|argument| {
                        if let GenericArgument::Type(ty) = argument {
                            Some(ty)
                        } else {
                            None
                        }
                    })
                    .collect()
            }
            Type::Array(array) => vec![&mut array.elem],
            Type::Group(group) => vec![&mut group.elem],
            Type::Paren(paren) => vec![&mut paren.elem],
            Type::Tuple(tuple) => tuple.elems.iter_mut().collect(),
            _ => Vec::new(),
        };
    for ty in inner {
        for_each_self(ty, name, visit);
    }
}
