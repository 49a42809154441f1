//! A prefab's struct of tags, with a field for each, and the functions that fill and search it.
//!
//! rustc's time for a derive or a `match` grows with the square of the fields. So a struct with many
//! gets impls that are written for it, and which all go through one function that gives a field by
//! its position.

use prebake_formats::prefab::Tag;
use prebake_formats::prefab::encode::Layout;
use prebake_syntax::sort;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::items::{Item, positions};
use super::tags_name;
use crate::names::{self, code_span};

/// Up to so many fields, derives and one `match` are the least work.
const MAX_DERIVED: usize = 256;

/// How many fields one `match` has beyond that.
const CHUNK: usize = 128;

/// In a large prefab, the longest tags are boxed until the others have at most so many entities.
const MAX_UNBOXED: usize = 1024;

/// The struct of one prefab.
pub struct Tags<'a> {
    item: &'a Item<'a>,
    name: Ident,
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    tag: &'a Tag,
    name: Ident,
    /// Whether it is a boxed slice, and not an array.
    is_boxed: bool,
}

impl<'a> Tags<'a> {
    pub fn of(item: &'a Item<'a>) -> Self {
        let longest_array = if item.is_large() {
            longest_array(item.layout)
        } else {
            usize::MAX
        };
        let fields = item.layout.tags.iter().map(|tag| Field {
            tag,
            name: names::ident(&tag.field),
            is_boxed: tag.entities.len() > longest_array,
        });
        Self {
            item,
            name: tags_name(item.header),
            fields: fields.collect(),
        }
    }

    /// Its path from the call.
    fn path(&self) -> TokenStream {
        let module = &self.item.module;
        let name = &self.name;
        quote!(#module #name)
    }

    fn is_derived(&self) -> bool {
        self.fields.len() <= MAX_DERIVED
    }

    fn is_copy(&self) -> bool {
        self.fields.iter().all(|field| !field.is_boxed)
    }

    /// The struct itself, which names nothing outside.
    pub fn declaration(&self) -> TokenStream {
        let name = &self.name;
        let vis = &self.item.header.vis;
        let doc = format!("The entities of one `{}`, by tag.", self.item.header.name);
        let alloc = format_ident!("__alloc_for_{name}", span = Span::call_site());
        let import = (!self.is_copy()).then(|| quote!(extern crate alloc as #alloc;));
        let fields = self.fields.iter().map(|field| {
            let Field { tag, name, .. } = field;
            let doc = format!("The entities tagged {}.", code_span(&tag.name.text));
            let len = tag.entities.len();
            if field.is_boxed {
                quote!(#[doc = #doc] pub #name: #alloc::boxed::Box<[E]>)
            } else {
                quote!(#[doc = #doc] pub #name: [E; #len])
            }
        });
        let copy = self.is_copy().then(|| quote!(::core::marker::Copy,));
        let derive = self
            .is_derived()
            .then(|| quote!(#[derive(::core::clone::Clone, #copy ::core::fmt::Debug)]));
        // A tag that starts with a digit has a field that starts with `_`.
        let has_number = self
            .fields
            .iter()
            .any(|field| field.tag.field.starts_with('_'));
        let waiver = has_number.then(|| quote!(#[allow(clippy::pub_underscore_fields)]));
        // Without tags, something else has to use `E`.
        let unused = self
            .fields
            .is_empty()
            .then(|| quote!(pub(crate) _entity: [E; 0]));
        quote! {
            #import
            #[doc = #doc]
            #derive
            #[non_exhaustive]
            #waiver
            #vis struct #name<E> { #(#fields,)* #unused }
        }
    }

    /// The items of the `Prefab` impl that are about tags.
    pub fn prefab_items(&self) -> TokenStream {
        let ty = self.path();
        let id = quote!(__E: __prebake::EntityId);
        let values = self.fields.iter().map(|field| {
            let name = &field.name;
            let positions = positions(&field.tag.entities);
            match field.tag.entities[..] {
                [only] => quote!(#name: [__entities[#only]]),
                _ if field.is_boxed => quote!(#name: __prebake::pick_many(__entities, #positions)),
                _ => quote!(#name: __prebake::pick(__entities, #positions)),
            }
        });
        let unused = self.fields.is_empty().then(|| quote!(_entity: []));
        let texts = self.fields.iter().map(|field| &*field.tag.name.text);
        let names = self.fields.iter().map(|field| &field.name);
        let search = if self.is_derived() {
            quote!(match __name { #(#texts => &__tags.#names,)* _ => &[] })
        } else {
            quote!(__prebake::find_field(__tags, __name, &[#(#texts),*]))
        };
        quote! {
            type Tags<#id> = #ty<__E>;

            #[inline]
            fn tags<#id>(_: ::core::primitive::usize, __entities: &[__E]) -> #ty<__E> {
                #ty { #(#values,)* #unused }
            }

            fn tag<'a, #id>(__tags: &'a #ty<__E>, __name: &::core::primitive::str) -> &'a [__E] {
                #search
            }
        }
    }

    /// What a struct with many fields has in place of derives.
    pub fn impls(&self) -> Option<TokenStream> {
        if self.is_derived() {
            return None;
        }
        let ty = self.path();
        let name = self.name.to_string();
        let fields = self.fields.iter().map(|field| &field.tag.field);
        let clone = self.clone_impls();
        let by_position = self.by_position();
        Some(quote! {
            #clone
            #by_position

            #[automatically_derived]
            impl<__E: ::core::fmt::Debug> ::core::fmt::Debug for #ty<__E> {
                fn fmt(&self, __out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __prebake::debug_fields(self, __out, #name, &[#(#fields),*])
                }
            }
        })
    }

    fn clone_impls(&self) -> TokenStream {
        let ty = self.path();
        let copy = quote!(::core::marker::Copy);
        let boxed = self.fields.iter().filter(|field| field.is_boxed);
        let boxed: Vec<&Ident> = boxed.map(|field| &field.name).collect();
        let clone = if self.is_copy() {
            quote!(*self)
        } else {
            quote!(Self { #(#boxed: ::core::clone::Clone::clone(&self.#boxed),)* ..*self })
        };
        let copy_impl = self
            .is_copy()
            .then(|| quote!(#[automatically_derived] impl<__E: #copy> #copy for #ty<__E> {}));
        quote! {
            #copy_impl

            #[automatically_derived]
            impl<__E: #copy> ::core::clone::Clone for #ty<__E> {
                fn clone(&self) -> Self { #clone }
            }
        }
    }

    /// The impl of the runtime's `ManyTags`: a function for each chunk of the fields.
    fn by_position(&self) -> TokenStream {
        let ty = self.path();
        let usize = quote!(::core::primitive::usize);
        let chunks = self.fields.chunks(CHUNK);
        let functions: Vec<Ident> = (0..chunks.len())
            .map(|chunk| format_ident!("__chunk{chunk}"))
            .collect();
        let matches = chunks.map(|fields| {
            let positions = 0..fields.len();
            let names = fields.iter().map(|field| &field.name);
            quote!(match __at { #(#positions => &__tags.#names,)* _ => &[] })
        });
        quote! {
            #[automatically_derived]
            impl<__E> __prebake::ManyTags<__E> for #ty<__E> {
                fn field(&self, __at: #usize) -> &[__E] {
                    #(fn #functions<__E>(__tags: &#ty<__E>, __at: #usize) -> &[__E] { #matches })*
                    let __chunks: &[fn(&Self, #usize) -> &[__E]] = &[#(#functions),*];
                    __chunks[__at / #CHUNK](self, __at % #CHUNK)
                }
            }
        }
    }
}

/// The most entities that a tag of a large prefab has in an array.
fn longest_array(layout: &Layout) -> usize {
    let mut lens: Vec<usize> = layout.tags.iter().map(|tag| tag.entities.len()).collect();
    sort::by(&mut lens, Ord::cmp);
    let mut total = 0;
    let first_over = lens.into_iter().find(|len| {
        total += len;
        total > MAX_UNBOXED
    });
    // A box is no smaller than one id.
    first_over.map_or(usize::MAX, |len| (len - 1).max(1))
}
