//! The items that a user sees: a prefab's type and its struct of tags.
//!
//! `pub struct House` gives the unit struct `House`, with `spawn` and its relatives, and
//! `HouseTags<E>`, with an array of entities for each tag. Declarations and impls are separate, as
//! a folder puts them in different places.

use prebake_formats::prefab::encode::Layout;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::tags_name;
use crate::args::Header;
use crate::names::{self, code_span};
use crate::runtime::Runtime;

/// One prefab's type.
pub struct Item<'a> {
    pub header: &'a Header,
    /// The path of its module from the call, with the last `::`. Empty outside a folder.
    pub module: TokenStream,
    pub layout: &'a Layout,
}

impl Item<'_> {
    /// The path of the type from the call.
    pub fn path(&self) -> TokenStream {
        let module = &self.module;
        let name = &self.header.name;
        quote!(#module #name)
    }

    /// The field of each tag.
    pub fn fields(&self) -> Vec<Ident> {
        self.layout
            .tags
            .iter()
            .map(|tag| names::ident(&tag.field))
            .collect()
    }

    /// The declarations. They name nothing outside, so they can go in any module.
    pub fn types(&self, file: &str) -> TokenStream {
        let Self { header, layout, .. } = self;
        let Header {
            attrs, vis, name, ..
        } = header;
        let fields = self.fields();
        let doc = header.default_doc(&format!("The prefab {}.", code_span(file_name(file))));
        let tags_name = tags_name(header);
        let tags_doc = format!("The entities of one `{name}`, by tag.");
        let docs = layout
            .tags
            .iter()
            .map(|tag| format!("The entities tagged {}.", code_span(&tag.name.text)));
        let lens = layout.tags.iter().map(|tag| tag.entities.len());
        // A tag that starts with a digit has a field that starts with `_`.
        let has_number = fields
            .iter()
            .any(|field| field.to_string().starts_with('_'));
        let allow = has_number.then(|| quote!(#[allow(clippy::pub_underscore_fields)]));
        // Without tags, something else has to use `E`.
        let unused = fields
            .is_empty()
            .then(|| quote!(pub(crate) _entity: [E; 0]));
        quote! {
            #(#attrs)*
            #doc
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
            #vis struct #name;

            #[doc = #tags_doc]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
            #[non_exhaustive]
            #allow
            #vis struct #tags_name<E> {
                #(#[doc = #docs] pub #fields: [E; #lens],)*
                #unused
            }
        }
    }

    /// The inherent methods, and the `Prefab` impl.
    pub fn impls(&self, runtime: &Runtime) -> TokenStream {
        let inherent = self.inherent_impl(runtime);
        let prefab = self.prefab_impl(runtime);
        quote!(#inherent #prefab)
    }

    fn inherent_impl(&self, runtime: &Runtime) -> TokenStream {
        let name = self.path();
        let len = self.layout.len;
        let private = runtime.private();
        let instance = quote!(#runtime::Instance<Self, H::Entity>);
        let host = quote!(<H: #runtime::Host>);
        let bound = quote!(where Self: #runtime::Spawnable<H>);
        quote! {
            impl #name {
                /// How many entities an instance has.
                pub const LEN: ::core::primitive::usize = #len;

                /// Spawns one instance.
                pub fn spawn #host(__world: &mut H) -> #instance #bound {
                    #private::spawn(__world)
                }

                #[doc = " Spawns a number of instances, \
                    several times faster than a loop would if they are many."]
                pub fn spawn_many #host(
                    __world: &mut H,
                    __count: ::core::primitive::usize
                ) -> #private::Vec<#instance> #bound {
                    #private::spawn_many(__world, __count)
                }

                /// Starts to spawn with a placement, a parent or extra components.
                pub fn spawner #host(__world: &mut H) -> #runtime::Spawner<'_, Self, H> #bound {
                    #private::spawner(__world)
                }
            }
        }
    }

    fn prefab_impl(&self, runtime: &Runtime) -> TokenStream {
        let Self {
            header,
            module,
            layout,
        } = self;
        let Layout {
            len, roots, tags, ..
        } = layout;
        let private = runtime.private();
        let name = self.path();
        let tags_name = tags_name(header);
        let tags_type = quote!(#module #tags_name);
        let fields = self.fields();
        let root_count = roots.len();
        let roots = positions(roots);
        let tag_names = tags.iter().map(|tag| &*tag.name.text);
        let tagged = tags.iter().map(|tag| positions(&tag.entities));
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
                fn tags<#id>(_: ::core::primitive::usize, __entities: &[__E]) -> #tags_type<__E> {
                    #tags_type { #(#fields: #private::pick(__entities, #tagged),)* #unused }
                }

                fn tag<'a, #id>(
                    __tags: &'a #tags_type<__E>,
                    __name: &::core::primitive::str
                ) -> &'a [__E] {
                    match __name { #(#tag_names => &__tags.#fields,)* _ => &[] }
                }
            }
        }
    }
}

/// An array of unsuffixed literals, which take the integer type that their place asks for.
pub fn positions(positions: &[usize]) -> TokenStream {
    let positions = positions.iter().copied().map(Literal::usize_unsuffixed);
    quote!([#(#positions),*])
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
