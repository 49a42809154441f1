//! `include_prefabs!`: a module per folder, a type per prefab, and one enum of them all.
//!
//! The modules hold only declarations. All that names the user's types is beside the call, where
//! their paths are valid even inside a function.

mod any;

use std::collections::BTreeMap;

use prebake_formats::prefab::encode::Encoded;
use prebake_formats::prefab::{Folder, RustNames};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{LitStr, Type, parse_quote};

use super::items::Item;
use super::{Call, allow_deprecated, check, spawn};
use crate::args::{self, Grammar, Header};
use crate::names::{self, code_span};
use crate::runtime::Runtime;
use crate::site;

const GRAMMAR: Grammar<(Type, LitStr)> = Grammar {
    usage: r#"pub mod name: Components = "folder""#,
    keyword: "mod",
    flags: Some(&[]),
    ..super::GRAMMAR
};

pub fn expand(input: &TokenStream) -> TokenStream {
    let (header, (registry, path), options) = match GRAMMAR.parse(input, Header::failure) {
        Ok(call) => call,
        Err(output) => return output,
    };
    let runtime = Runtime::find(options.krate.as_ref());
    if let Some(call) = args::hoist_cfgs(&header, &quote!(#runtime::include_prefabs), input) {
        return call;
    }

    let mut loader = site::loader(&path);
    let is_hidden = site::is_hidden_by_editor(&loader.site, &path);
    let Folder { name, members } = if is_hidden {
        Folder::default()
    } else {
        Folder::read(&mut loader, &path.value(), options.config.as_deref())
    };
    let encoded = Encoded::new(
        &members
            .iter()
            .map(|member| &member.prefab)
            .collect::<Vec<_>>(),
        &mut loader,
    );

    let call = Call {
        registry,
        path,
        name,
        runtime,
        loader,
        encoded,
    };
    let check = check::expand(&call);
    if let Some(errors) = call.errors() {
        let failure = header.failure(&errors);
        return quote! { #failure const _: () = { #check }; };
    }

    let Header {
        attrs, vis, name, ..
    } = &header;
    let spellings: Vec<_> = members
        .iter()
        .map(|member| Spelling::new(&member.rust_names))
        .collect();
    let (mut tree, mut items) = (Module::default(), Vec::new());
    for ((member, spelling), layout) in members.iter().zip(&spellings).zip(&call.encoded.prefabs) {
        let modules = &spelling.modules;
        let item = Item {
            header: &spelling.header,
            module: quote!(#name:: #(#modules::)*),
            layout,
        };
        tree.add(
            member.name.split('/').zip(modules),
            item.types(&member.file),
        );
        items.push(item);
    }
    let any = any::Enum {
        call: &call,
        module: name,
        members: &members,
        spellings: &spellings,
        items: &items,
    };
    let (declaration, any_impls, tree) = (any.declaration(), any.impls(), tree.expand());
    let impls = items
        .iter()
        .flat_map(|item| [item.impls(&call.runtime), spawn::expand(&call, item, false)]);
    let (doc, allow, bundles) = (
        header.default_doc("A folder of prefabs."),
        allow_deprecated(&header),
        spawn::bundles(&call),
    );
    quote! {
        #(#attrs)* #doc
        #[allow(dead_code, reason = "a program need not use each")]
        #vis mod #name { #declaration #tree }
        #allow
        #[allow(dead_code, reason = "likewise")]
        const _: () = { #check #bundles #(#impls)* #any_impls };
    }
}

#[derive(Default)]
struct Module<'a> {
    items: TokenStream,
    /// By the name of their folders.
    children: BTreeMap<&'a str, (&'a Ident, Self)>,
}

impl<'a> Module<'a> {
    /// `path` has the folder and the name of each module on the way.
    fn add(&mut self, path: impl Iterator<Item = (&'a str, &'a Ident)>, items: TokenStream) {
        let module = path.fold(self, |module, (folder, name)| {
            &mut module
                .children
                .entry(folder)
                .or_insert_with(|| (name, Self::default()))
                .1
        });
        module.items.extend(items);
    }

    fn expand(&self) -> TokenStream {
        let children = self.children.iter().map(|(folder, (name, module))| {
            let (doc, content) = (
                format!("The prefabs in {}.", code_span(folder)),
                module.expand(),
            );
            quote!(#[doc = #doc] pub mod #name { #content })
        });
        let items = &self.items;
        quote!(#items #(#children)*)
    }
}

/// What a prefab is called in Rust.
struct Spelling {
    modules: Vec<Ident>,
    header: Header,
    variant: Ident,
}

impl Spelling {
    fn new(
        RustNames {
            modules,
            ty,
            variant,
        }: &RustNames,
    ) -> Self {
        Self {
            modules: modules.iter().map(|module| names::ident(module)).collect(),
            header: Header {
                cfgs: Vec::new(),
                attrs: Vec::new(),
                vis: parse_quote!(pub),
                name: names::ident(ty),
            },
            variant: names::ident(variant),
        }
    }
}
