//! What the calls that are checked against Rust types leave for `prebake-reload`.

use std::path::Path;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::Call;
use super::check::lowered_name;
use super::items::Item;
use super::spawn::baked_name;
use crate::args::Options;
use crate::reload::{Arguments, when_reloading};
use crate::site::include_path;

impl Call {
    /// Makes the call known, after any `items` that its `content` refers to.
    pub(super) fn submit(
        &self,
        options: &Options,
        items: impl FnOnce() -> TokenStream,
        content: &TokenStream,
    ) -> Option<TokenStream> {
        let Self {
            runtime,
            registry,
            loader,
            path,
            ..
        } = self;
        let private = runtime.private();
        when_reloading(&private, || {
            let arguments = Arguments {
                private: private.clone(),
                loader,
                path,
                options,
            };
            let registry = quote!(<#registry as #runtime::Components>::REGISTRY);
            let submit = arguments.submit(Some(registry), content);
            let items = items();
            quote!(#items #submit)
        })
    }

    /// The static `__RELOADABLE`, which has each of the call's prefabs with its file.
    pub(super) fn reloadables<'a>(
        &self,
        prefabs: impl Iterator<Item = (&'a Item<'a>, &'a Path)>,
    ) -> TokenStream {
        let registry = &self.registry;
        let lowered = lowered_name(0);
        let len = self.encoded.prefabs.len();
        let prefabs = prefabs.map(|(item, file)| {
            let position = item.position;
            let ty = item.path();
            let file = include_path(&self.loader, file);
            let baked = baked_name(position);
            let sets = self.encoded.sets_of(item.layout).into_iter().map(|set| {
                let members = set.into_iter().map(Literal::u32_unsuffixed);
                quote!(&[#(#members),*])
            });
            quote! {
                __prebake::reload::Reloadable::new::<#ty>(#file, #position, __prebake::reload::Recipe {
                    baked: #baked,
                    sets: &[#(#sets),*],
                    keys: &#lowered.keys,
                    find_kind: __prebake::reload::find_kind::<#registry>
                })
            }
        });
        quote!(static __RELOADABLE: [__prebake::reload::Reloadable; #len] = [#(#prefabs),*];)
    }
}

/// `Prefab::reloadable`, which gives the one at `position`. That may name `__variant`.
pub fn reloadable(position: &TokenStream) -> Option<TokenStream> {
    when_reloading(&quote!(__prebake), || {
        quote! {
            fn reloadable(
                __variant: ::core::primitive::usize
            ) -> ::core::option::Option<&'static __prebake::reload::Reloadable> {
                ::core::option::Option::Some(&__RELOADABLE[#position])
            }
        }
    })
}
