//! `AnyPrefab`: the enum of a folder's prefabs, for picking one at run time or in an asset.
//!
//! A variant's discriminant is its position among the members, so each impl is a lookup in a table.

use prebake_formats::prefab::{ANY_PREFAB, Member};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Idents;
use crate::index::Index;
use crate::names::code_span;
use crate::prefab::items::{Item, positions};
use crate::prefab::{Call, reload, spawn};

/// What the enum is made from. The slices are in the order of the variants, sorted by name.
pub struct Enum<'a> {
    pub call: &'a Call,
    pub module: &'a Ident,
    pub members: &'a [Member],
    pub idents: &'a [Idents],
    pub items: &'a [Item<'a>],
}

impl Enum<'_> {
    fn variants(&self) -> impl Iterator<Item = &Ident> {
        self.idents.iter().map(|idents| &idents.variant)
    }

    /// The enum itself, which goes in the folder's module.
    pub fn declaration(&self) -> TokenStream {
        let name = format_ident!("{ANY_PREFAB}");
        let variants = self.variants();
        let docs = self
            .members
            .iter()
            .map(|member| format!("The prefab {}.", code_span(&member.name)));
        quote! {
            /// Any prefab of the folder, to pick one at run time or in an asset.
            #[derive(
                ::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug,
                ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::cmp::PartialOrd, ::core::cmp::Ord,
                ::core::hash::Hash,
            )]
            #[non_exhaustive]
            pub enum #name { #(#[doc = #docs] #variants),* }
        }
    }

    /// Its impls, which go beside the call.
    pub fn impls(&self) -> TokenStream {
        let module = self.module;
        let name = format_ident!("{ANY_PREFAB}");
        let ty = quote!(#module::#name);
        let names = self.members.iter().map(|member| &member.name);
        let inherent = self.inherent_impl(&ty);
        let text = self.text_impls(&ty);
        let prefab = self.prefab_impls(&ty);
        let asset = self.asset_impl(&ty);
        quote! {
            const __NAMES: &[&::core::primitive::str] = &[#(#names),*];
            #inherent #text #prefab #asset
        }
    }

    fn inherent_impl(&self, ty: &TokenStream) -> TokenStream {
        let runtime = &self.call.runtime;
        let variants = self.variants();
        let host = quote!(<H: #runtime::Host>);
        let bound = quote!(where Self: #runtime::Spawnable<H>);
        let instance = quote!(#runtime::Instance<Self, H::Entity>);
        let spawner = quote!(#runtime::Spawner<'_, Self, H>);
        quote! {
            impl #ty {
                /// Every prefab, sorted by name.
                pub const ALL: &'static [Self] = &[#(Self::#variants),*];

                /// Its path from the folder, without the extension, which is what `parse` takes.
                #[must_use]
                pub const fn name(self) -> &'static ::core::primitive::str {
                    __NAMES[self as ::core::primitive::usize]
                }

                /// Spawns one instance.
                pub fn spawn #host(self, __world: &mut H) -> #instance #bound {
                    self.spawner(__world).spawn()
                }

                /// Starts to spawn many, or with a placement, a parent or extra components.
                pub fn spawner #host(self, __world: &mut H) -> #spawner #bound {
                    #runtime::Spawner::new(self, __world)
                }
            }
        }
    }

    /// `FromStr`, `Display` and, if the runtime has that feature, serde's traits: all by name.
    fn text_impls(&self, ty: &TokenStream) -> TokenStream {
        let runtime = &self.call.runtime;
        quote! {
            impl ::core::str::FromStr for #ty {
                type Err = #runtime::UnknownPrefab;

                fn from_str(
                    __name: &::core::primitive::str
                ) -> ::core::result::Result<Self, #runtime::UnknownPrefab> {
                    __prebake::position_of(__name, __NAMES).map(|__position| Self::ALL[__position])
                }
            }

            impl ::core::fmt::Display for #ty {
                fn fmt(&self, __out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __out.pad(self.name())
                }
            }

            #runtime::__private::save_by_name!(#ty);
        }
    }

    /// `Prefab` and `Spawnable`, which hand over to those of the variant's own type.
    fn prefab_impls(&self, ty: &TokenStream) -> TokenStream {
        let Call {
            runtime, encoded, ..
        } = self.call;
        let paths: Vec<TokenStream> = self.items.iter().map(Item::path).collect();
        let tags = self.items.iter().map(|Item { layout, .. }| {
            let names = layout.tags.iter().map(|tag| &*tag.name.text);
            let positions = layout.tags.iter().map(|tag| positions(&tag.entities));
            quote!(&[#((#names, #positions)),*])
        });
        let drives = quote! {
            let __drives: &[fn(::core::primitive::usize, &mut __J)] =
                &[#(<#paths as #runtime::Spawnable<__H>>::drive::<__J>),*];
            __drives[__variant](0, __job);
        };
        let spawnable = spawn::spawnable(
            self.call,
            ty,
            0..encoded.bundles.len(),
            &TokenStream::new(),
            &drives,
        );
        let reloadable = reload::reloadable(&quote!(__variant));
        let id = quote!(__E: __prebake::EntityId);
        let usize = quote!(::core::primitive::usize);
        quote! {
            static __LISTINGS: &[__prebake::Listing] =
                &[#(__prebake::Listing::of::<#paths>(#tags)),*];

            #[automatically_derived]
            impl #runtime::Prefab for #ty {
                type Tags<#id> = __prebake::AnyTags<__E>;
                type Entities = __prebake::Any;
                type Roots = __prebake::Any;

                fn variant(self) -> #usize { self as #usize }

                fn outline(__variant: #usize) -> &'static __prebake::Outline {
                    &__LISTINGS[__variant].outline
                }

                fn named_files(__variant: #usize) -> &'static [__prebake::NamedFile] {
                    let __lists: &[fn(#usize) -> &'static [__prebake::NamedFile]] =
                        &[#(<#paths as #runtime::Prefab>::named_files),*];
                    __lists[__variant](0)
                }

                #reloadable

                fn tags<#id>(__variant: #usize, __entities: &[__E]) -> __prebake::AnyTags<__E> {
                    __LISTINGS[__variant].tags(__entities)
                }

                fn tag<'a, #id>(
                    __tags: &'a __prebake::AnyTags<__E>,
                    __name: &::core::primitive::str
                ) -> &'a [__E] {
                    __prebake::any_tag(__tags, __name)
                }
            }

            #spawnable
        }
    }

    /// `FromAsset`. An asset may spell a prefab by its name or by a path, and the checker finds
    /// either among the sorted hashes.
    fn asset_impl(&self, ty: &TokenStream) -> TokenStream {
        let Call { runtime, name, .. } = self.call;
        let mut index = Index::default();
        for Member { name, paths, .. } in self.members {
            index.push(name, paths);
        }
        let index = index.expand(&quote!(__prebake));
        quote! {
            static __FOLDER: __prebake::NameList = __prebake::NameList {
                title: #name,
                names: __NAMES,
                index: #index
            };

            #[automatically_derived]
            impl #runtime::FromAsset for #ty {
                const TY: __prebake::Ty = __prebake::Ty::Prefab(&__FOLDER);

                fn read(__tape: &mut __prebake::Tape<'_>) -> Self {
                    Self::ALL[__tape.word() as ::core::primitive::usize]
                }
            }
        }
    }
}
