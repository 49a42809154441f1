//! The items that a user sees: the prefab's type and its tags.

use prebake_formats::prefab::Prefab;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::{Call, tags_name};
use crate::args::Header;
use crate::names::code_span;

/// `fields` has the field of each tag.
pub fn types(call @ Call { header, path, .. }: &Call, fields: &[Ident]) -> TokenStream {
    let Header { attrs, vis, name, .. } = header;
    let doc = header.default_doc(&format!("The prefab {}.", code_span(file_name(&path.value()))));
    let tags_type = tags_type(call, fields);
    quote! {
        #(#attrs)*
        #doc
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
        #vis struct #name;

        #tags_type
    }
}

pub fn impls(call: &Call, prefab: &Prefab, fields: &[Ident]) -> TokenStream {
    let (own, prefab_impl) = (own_impl(call, prefab), prefab_impl(call, prefab, fields));
    quote!(#own #prefab_impl)
}

fn own_impl(Call { header: Header { name, .. }, runtime, .. }: &Call, prefab: &Prefab) -> TokenStream {
    let len = prefab.entities.len();
    let private = runtime.private();
    let host = quote!(<H: #runtime::Host>);
    let bound = quote!(where Self: #runtime::Spawnable<H>);
    quote! {
        impl #name {
            /// How many entities an instance has.
            pub const LEN: ::core::primitive::usize = #len;

            /// Spawns one instance.
            pub fn spawn #host(__world: &mut H) -> #runtime::Instance<Self, H::Entity> #bound {
                #private::spawn(__world)
            }

            /// Spawns a number of instances, several times faster than a loop would if they are many.
            pub fn spawn_many #host(__world: &mut H, __count: ::core::primitive::usize) -> #private::Vec<#runtime::Instance<Self, H::Entity>> #bound {
                #private::spawn_many(__world, __count)
            }

            /// Starts to spawn with a placement, a parent or extra components.
            pub fn spawner #host(__world: &mut H) -> #runtime::Spawner<'_, Self, H> #bound {
                #private::spawner(__world)
            }
        }
    }
}

fn tags_type(Call { header, encoded, .. }: &Call, fields: &[Ident]) -> TokenStream {
    let (vis, name) = (&header.vis, tags_name(header));
    let doc = format!("The entities of one `{}`, by tag.", header.name);
    let docs = encoded.tags.iter().map(|tag| format!("The entities tagged {}.", code_span(&tag.name.text)));
    let lens = encoded.tags.iter().map(|tag| tag.entities.len());
    let unused = fields.is_empty().then(|| quote!(_entity: [E; 0]));
    quote! {
        #[doc = #doc]
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
        #[non_exhaustive]
        #vis struct #name<E> {
            #(#[doc = #docs] pub #fields: [E; #lens],)*
            #unused
        }
    }
}

fn prefab_impl(Call { header, runtime, encoded, .. }: &Call, prefab: &Prefab, fields: &[Ident]) -> TokenStream {
    let (name, tags_type, private) = (&header.name, tags_name(header), runtime.private());
    let roots = prefab.roots();
    let (len, root_count, roots) = (prefab.entities.len(), roots.len(), positions(&roots));
    let tag_names = encoded.tags.iter().map(|tag| &*tag.name.text);
    let tagged = encoded.tags.iter().map(|tag| positions(&tag.entities));
    let unused = fields.is_empty().then(|| quote!(_entity: []));
    let id = quote!(__E: #private::EntityId);
    quote! {
        #[automatically_derived]
        impl #runtime::Prefab for #name {
            const ROOTS: &'static [::core::primitive::u16] = &#roots;
            type Tags<#id> = #tags_type<__E>;
            type Entities = [(); #len];
            type Roots = [(); #root_count];

            #[inline]
            fn tags<#id>(__entities: &[__E]) -> #tags_type<__E> {
                #tags_type { #(#fields: #private::pick(__entities, #tagged),)* #unused }
            }

            fn tag<'a, #id>(__tags: &'a #tags_type<__E>, __name: &::core::primitive::str) -> &'a [__E] {
                match __name { #(#tag_names => &__tags.#fields,)* _ => &[] }
            }
        }
    }
}

fn positions(positions: &[usize]) -> TokenStream {
    let positions = positions.iter().copied().map(Literal::usize_unsuffixed);
    quote!([#(#positions),*])
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
