//! What a generic type needs beyond a plain one: bounds, and a stand-in for itself.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{DeriveInput, GenericArgument, Generics, PathArguments, Type, parse_quote};

use super::ast::Input;
use super::attr::{Convert, Fallback};
use crate::runtime::Runtime;

/// The type's generics, with the bounds that reading its fields takes.
pub fn bounded(input: &DeriveInput, model: &Input<'_>, runtime: &Runtime) -> Generics {
    let params: Vec<&Ident> = input.generics.type_params().map(|param| &param.ident).collect();
    let is_generic = |ty: &Type| params.iter().any(|param| mentions(ty.to_token_stream(), param));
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
                params.iter().map(|param| -> syn::WherePredicate { parse_quote!(#param: #runtime::FromAsset) }),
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

pub fn holds_itself(ty: &Type, name: &Ident) -> bool {
    replace_self(&mut ty.clone(), name, &quote!(Self))
}

/// Puts `stand_in` wherever `ty` names the type `name` itself, and says whether it did.
pub fn replace_self(ty: &mut Type, name: &Ident, stand_in: &TokenStream) -> bool {
    let inner: Vec<&mut Type> = match ty {
        Type::Path(path)
            if path.qself.is_none()
                && path.path.segments.len() == 1
                && (path.path.is_ident("Self") || path.path.segments[0].ident == *name) =>
        {
            *ty = Type::Verbatim(stand_in.clone());
            return true;
        }
        Type::Path(path) => {
            let arguments = path.path.segments.iter_mut().filter_map(|segment| match &mut segment.arguments {
                PathArguments::AngleBracketed(arguments) => Some(&mut arguments.args),
                _ => None,
            });
            arguments
                .flatten()
                .filter_map(|argument| if let GenericArgument::Type(ty) = argument { Some(ty) } else { None })
                .collect()
        }
        Type::Array(array) => vec![&mut array.elem],
        Type::Group(group) => vec![&mut group.elem],
        Type::Paren(paren) => vec![&mut paren.elem],
        Type::Tuple(tuple) => tuple.elems.iter_mut().collect(),
        _ => Vec::new(),
    };
    inner.into_iter().fold(false, |replaced, ty| replace_self(ty, name, stand_in) | replaced)
}
