//! Tells the checker which kind of file each handle in a type takes.
//!
//! One impl serves every `Handle<T>`, and const code cannot ask what `T` is. So this goes by the
//! spelling, and for the schema alone rewrites `Vec<Handle<Image>>` as
//! `Vec<Taking<Handle<Image>, IMAGE>>`. That changes nothing for a `Handle` of the user's own.

use prebake_check::schema::FileKind;
use proc_macro2::TokenStream;
use syn::{Type, parse_quote};

use super::generics::inner_types;
use crate::args::ungroup;

/// The type to take a schema from, in place of `ty`.
pub fn with_file_kinds(ty: &Type, private: &TokenStream) -> Type {
    let mut ty = ty.clone();
    rewrite(&mut ty, private);
    ty
}

fn rewrite(ty: &mut Type, private: &TokenStream) {
    let is_handle = last_name(ty).is_some_and(|name| name == "Handle");
    if is_handle
        && let [asset] = &inner_types(ty)[..]
        && let Some(kind) = last_name(ungroup(asset)).and_then(|name| FileKind::of_type(&name))
    {
        let kind = kind as usize;
        *ty = parse_quote!(#private::Taking<#ty, #kind>);
        return;
    }
    for inner in inner_types(ty) {
        rewrite(inner, private);
    }
}

/// The name in the last segment of a type's path.
fn last_name(ty: &Type) -> Option<String> {
    let Type::Path(ty) = ty else { return None };
    Some(ty.path.segments.last()?.ident.to_string())
}
