//! The items that a user sees: the prefab's type and its tags.

use prebake_formats::prefab::Prefab;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::Call;
use super::args::Header;

/// `fields` has the field of each tag.
pub fn expand(call: &Call, prefab: &Prefab, fields: &[Ident]) -> TokenStream {
    let (prefab_type, tags_type) = (prefab_type(call, prefab), tags_type(call, fields));
    let prefab_impl = prefab_impl(call, prefab, fields);
    quote! { #prefab_type #tags_type #prefab_impl }
}

fn prefab_type(Call { header: Header { attrs, vis, name }, args, runtime, .. }: &Call, prefab: &Prefab) -> TokenStream {
    let has_docs = attrs.iter().any(|attr| attr.path().is_ident("doc"));
    let doc = (!has_docs).then(|| format!("The prefab {}.", code_span(file_name(&args.path.value())))).into_iter();
    let len = prefab.entities.len();
    let private = runtime.private();
    let host = quote!(<H: #runtime::Host>);
    let bound = quote!(where Self: #runtime::Spawnable<H>);
    quote! {
        #(#attrs)*
        #(#[doc = #doc])*
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
        #vis struct #name;

        impl #name {
            /// How many entities an instance has.
            pub const LEN: ::core::primitive::usize = #len;

            /// Spawns one instance.
            pub fn spawn #host(world: &mut H) -> #runtime::Instance<Self, H::Entity> #bound {
                #private::spawn(world)
            }

            /// Spawns `count` instances, several times faster than a loop would for a large count.
            pub fn spawn_many #host(world: &mut H, count: ::core::primitive::usize) -> #private::Vec<#runtime::Instance<Self, H::Entity>> #bound {
                #private::spawn_many(world, count)
            }

            /// Starts to spawn with a placement, a parent or extra components.
            pub fn spawner #host(world: &mut H) -> #runtime::Spawner<'_, Self, H> #bound {
                #private::spawner(world)
            }
        }
    }
}

fn tags_type(Call { header, encoded, .. }: &Call, fields: &[Ident]) -> TokenStream {
    let (vis, name) = (&header.vis, header.tags_name());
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
    let (name, tags_type, private) = (&header.name, header.tags_name(), runtime.private());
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

/// Asset text as inline code that nothing in it can break out of.
fn code_span(text: &str) -> String {
    format!("`{}`", text.replace(|char: char| char == '`' || char.escape_debug().len() > 2 || char.is_control(), "?"))
}
