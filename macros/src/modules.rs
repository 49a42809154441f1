//! A tree of modules that mirrors a folder.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::names::code_span;

/// The declarations of one folder, and its subfolders.
#[derive(Default)]
pub struct Module<'a> {
    items: TokenStream,
    /// The name and the content of each submodule, by the name of its folder.
    children: BTreeMap<&'a str, (&'a Ident, Self)>,
}

impl<'a> Module<'a> {
    /// Adds items to a module below this one. `path` has the folder and the name of each module on
    /// the way.
    pub fn add(&mut self, path: impl Iterator<Item = (&'a str, &'a Ident)>, items: TokenStream) {
        let mut module = self;
        for (folder, name) in path {
            let new = || (name, Self::default());
            let (_, child) = module.children.entry(folder).or_insert_with(new);
            module = child;
        }
        module.items.extend(items);
    }

    /// `noun` is what the modules' docs say that they hold.
    pub fn expand(&self, noun: &str) -> TokenStream {
        let children = self.children.iter().map(|(folder, (name, module))| {
            let doc = format!("The {noun} in {}.", code_span(folder));
            let content = module.expand(noun);
            quote!(#[doc = #doc] pub mod #name { #content })
        });
        let items = &self.items;
        quote!(#items #(#children)*)
    }
}
