//! The items that a user sees: a prefab's type and its struct of tags.
//!
//! `pub struct House` gives the unit struct `House`, with `spawn` and its relatives, and
//! `HouseTags<E>`, with an array of entities for each tag. Declarations and impls are separate, as
//! a folder puts them in different places.

use prebake_formats::prefab::encode::{Layout, Reading};
use prebake_syntax::narrow;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::check::lowered_name;
use super::reload;
use super::tags::Tags;
use crate::args::Header;
use crate::names::code_span;
use crate::runtime::Runtime;

/// An instance of up to so many entities is arrays, and so is `Copy`.
const MAX_UNBOXED: usize = 10_000;

/// One prefab's type.
pub struct Item<'a> {
    pub header: &'a Header,
    /// The path of its module from the call, with the last `::`. Empty outside a folder.
    pub module: TokenStream,
    pub layout: &'a Layout,
    /// Its position among the call's prefabs.
    pub position: usize,
}

impl Item<'_> {
    /// The path of the type from the call.
    pub fn path(&self) -> TokenStream {
        let module = &self.module;
        let name = &self.header.name;
        quote!(#module #name)
    }

    /// Whether its instance keeps its entities on the heap.
    pub fn is_large(&self) -> bool {
        self.layout.len > MAX_UNBOXED
    }

    /// The declarations. They name nothing outside, so they can go in any module.
    pub fn types(&self, file: &str) -> TokenStream {
        let Header {
            attrs, vis, name, ..
        } = self.header;
        let doc = format!("The prefab {}.", code_span(file_name(file)));
        let doc = self.header.default_doc(&doc);
        let tags = Tags::of(self).declaration();
        quote! {
            #(#attrs)*
            #doc
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
            #vis struct #name;

            #tags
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
        let Layout { len, roots, .. } = self.layout;
        let name = self.path();
        let count = |len: usize| {
            if self.is_large() {
                quote!(__prebake::Many<#len>)
            } else {
                quote!([(); #len])
            }
        };
        let entity_count = count(*len);
        let root_count = count(roots.len());
        let roots = positions(roots);
        let tags = Tags::of(self);
        let tags_items = tags.prefab_items();
        let tags_impls = tags.impls();
        let files = named_files(self.layout);
        let reloadable = reload::reloadable(&self.position.into_token_stream());
        quote! {
            #[automatically_derived]
            impl #runtime::Prefab for #name {
                const ROOTS: &'static [::core::primitive::u32] = #roots;
                type Entities = #entity_count;
                type Roots = #root_count;
                #tags_items
                #files
                #reloadable
            }

            #tags_impls
        }
    }
}

/// `Prefab::named_files`, if there are any. The checker knows which of the texts it took as paths.
fn named_files(layout: &Layout) -> Option<TokenStream> {
    if layout.files.is_empty() {
        return None;
    }
    let files = layout.files.iter().map(|(path, readings)| {
        let path = &**path;
        let taken = readings.iter().map(|&Reading { part, node }| {
            let lowered = lowered_name(part);
            quote!(#lowered.is_taken(#node))
        });
        quote!(__prebake::NamedFile { path: #path, is_read_as_path: #(#taken)||* })
    });
    Some(quote! {
        fn named_files(_: ::core::primitive::usize) -> &'static [__prebake::NamedFile] {
            const { &[#(#files),*] }
        }
    })
}

/// A reference to an array of `u32`s.
pub fn positions(positions: &[usize]) -> TokenStream {
    /// rustc checks so many literals about as fast as one call in a constant.
    const MAX_LITERALS: usize = 64;
    let len = positions.len();
    if len <= MAX_LITERALS {
        let positions = positions.iter().copied().map(Literal::usize_unsuffixed);
        return quote!(&[#(#positions),*]);
    }
    let words = positions
        .iter()
        .map(|&position| narrow(position).to_le_bytes());
    let bytes = Literal::byte_string(words.collect::<Vec<_>>().as_flattened());
    quote!(const { &__prebake::words::<#len>(#bytes) })
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
