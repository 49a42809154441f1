//! `include_blockstate!` and `include_blockstates!`. One file is a pack of one block.
//!
//! Blocks with the same properties share one state struct, and their data is in shared tables. So a
//! block adds only a marker type and a few aliases, and a whole game stays quick to check.

mod property;
mod state;
mod tables;

use std::collections::BTreeMap;

use prebake_formats::blockstate::encode::Encoded;
use prebake_formats::blockstate::{Block, Pack, Request};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use syn::parse::ParseStream;
use syn::{LitStr, Token, token};

use crate::args::{self, Grammar, Header};
use crate::names::{self, Scope};
use crate::runtime::Runtime;
use crate::{diagnostics, site};
use property::PropertyTypes;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    File,
    Packs,
}

const FILE: Grammar<Vec<LitStr>> = Grammar {
    usage: r#"pub mod name = "path""#,
    keyword: "mod",
    body: |input| Ok(vec![args::value(input)?]),
    flags: Some(&["geometry"]),
};
const PACKS: Grammar<Vec<LitStr>> = Grammar {
    usage: r#"pub mod name = "folder""#,
    body: folders,
    ..FILE
};

/// Parses `= "pack"` or `= ["base", "overlay"]`.
fn folders(input: ParseStream<'_>) -> syn::Result<Vec<LitStr>> {
    if !input.peek2(token::Bracket) {
        return (FILE.body)(input);
    }
    input.parse::<Token![=]>()?;
    let span = input.span();
    let folders = args::list(input)?;
    if folders.is_empty() {
        Err(syn::Error::new(span, "expected at least one pack"))
    } else {
        Ok(folders)
    }
}

pub fn expand(input: &TokenStream, form: Form) -> TokenStream {
    let (grammar, name) = if form == Form::File {
        (FILE, quote!(include_blockstate))
    } else {
        (PACKS, quote!(include_blockstates))
    };
    let (header, paths, options) = match grammar.parse(input, Header::failure) {
        Ok(call) => call,
        Err(output) => return output,
    };
    let runtime = Runtime::find(options.krate.as_ref());
    if let Some(call) = args::hoist_cfgs(&header, &quote!(#runtime::#name), input) {
        return call;
    }

    let mut loader = site::loader(&paths[0]);
    let written: Vec<String> = paths.iter().map(LitStr::value).collect();
    let request = if form == Form::File {
        Request::File(&written[0])
    } else {
        Request::Packs(&written)
    };
    let is_hidden = paths
        .iter()
        .any(|path| site::is_hidden_by_editor(&loader.site, path));
    let pack = if is_hidden {
        Pack::default()
    } else {
        Pack::read(&mut loader, request, options.config.as_deref())
    };

    let span = paths[paths.len() - 1].span();
    let warnings = diagnostics::warnings(&loader, span);
    if let Some(errors) = diagnostics::errors(&loader, span) {
        let failure = header.failure(&errors);
        return quote!(#failure #warnings);
    }
    let content = Emitter::new(&pack, &Encoded::new(&pack, options.flag), &runtime).module(form);
    let files = site::track(&loader, loader.sources.all());
    let doc = header.default_doc("Block states, and the models that each selects.");
    let Header {
        attrs, vis, name, ..
    } = &header;
    quote! {
        #(#attrs)* #doc #vis mod #name { #content }
        #files
        #warnings
    }
}

struct Emitter<'a> {
    pack: &'a Pack,
    encoded: &'a Encoded<'a>,
    runtime: &'a Runtime,
    properties: PropertyTypes<'a>,
    /// The struct of each of [`Encoded::spaces`].
    states: Vec<Ident>,
}

impl<'a> Emitter<'a> {
    fn new(pack: &'a Pack, encoded: &'a Encoded<'a>, runtime: &'a Runtime) -> Self {
        Self {
            pack,
            encoded,
            runtime,
            properties: PropertyTypes::new(&encoded.spaces),
            states: state::names(&encoded.spaces),
        }
    }

    fn module(&self, form: Form) -> TokenStream {
        let runtime = self.runtime;
        let (properties, tables) = (self.properties.expand(), tables::expand(self));
        let states = self
            .encoded
            .spaces
            .iter()
            .zip(&self.states)
            .map(|(space, name)| state::expand(self, space, name));
        let blocks = match form {
            Form::File => self
                .pack
                .blocks
                .iter()
                .map(|block| self.block(block, &quote!(self)))
                .collect(),
            Form::Packs => self.namespaces(),
        };
        quote! {
            /// A state of any block here.
            pub type AnyState = #runtime::blockstate::AnyState<Pack>;

            /// Stands for the blocks here in `AnyState`.
            pub enum Pack {}

            /// Every model that a state selects, in the order of their ids.
            pub fn models() -> impl ::core::iter::ExactSizeIterator<Item = #runtime::blockstate::Model> + ::core::clone::Clone {
                TABLES.all_models()
            }

            /// Every texture of those models, in the order of their ids. It takes the `geometry` option.
            pub fn textures() -> impl ::core::iter::ExactSizeIterator<Item = #runtime::blockstate::Texture> + ::core::clone::Clone {
                TABLES.all_textures()
            }

            /// The types of the blocks' properties. Each block's module has its own under short names.
            pub mod properties { #properties }

            /// A struct for each list of properties. Each block's `State` is one of these.
            pub mod states { #(#states)* }

            #blocks
            #tables
        }
    }

    fn namespaces(&self) -> TokenStream {
        let mut namespaces = BTreeMap::<&str, BTreeMap<&str, &Block>>::new();
        for block in &self.pack.blocks {
            namespaces
                .entry(&block.name.namespace)
                .or_default()
                .insert(&block.name.path, block);
        }
        let texts: Vec<&str> = namespaces.keys().copied().collect();
        let idents = Scope::new(&["properties", "states"]).claim_all(&texts, names::snake);
        let modules = namespaces.iter().zip(idents).map(|((namespace, blocks), ident)| {
            let doc = format!("The blocks of `{namespace}`.");
            let idents = Scope::new(&[]).claim_all(&blocks.keys().copied().collect::<Vec<_>>(), names::snake);
            let docs = blocks.values().map(|block| format!("The block `{}`.", block.name));
            let contents = blocks.values().map(|block| self.block(block, &quote!(super::super)));
            quote!(#[doc = #doc] pub mod #ident { #(#[doc = #docs] pub mod #idents { #contents })* })
        });
        modules.collect()
    }

    /// A block's own items. `root` is the path from them to the macro's module.
    fn block(&self, block: &Block, root: &TokenStream) -> TokenStream {
        let mut scope = Scope::new(&["State", "AnyState", "Pack", "TABLES"]);
        let exports: Vec<TokenStream> = (block.space.properties.iter())
            .filter_map(|property| {
                let (shared, own) = (
                    self.properties.name(property)?,
                    scope.claim(names::camel(&property.name)),
                );
                Some(quote!(pub use #root::properties::#shared as #own;))
            })
            .collect();
        let (marker, state) = (
            scope.claim(names::camel(&block.name.path)),
            &self.states[self.encoded.space_of(block)],
        );
        let (private, first_id) = (
            self.runtime.private(),
            Literal::usize_unsuffixed(block.first_id),
        );
        quote! {
            #(#exports)*

            /// A state of this block.
            pub type State = #root::states::#state<#marker>;

            /// Tells its states from those of other blocks with the same properties.
            pub enum #marker {}

            impl #private::BlockOf<State> for #marker {
                const FIRST_ID: ::core::primitive::u32 = #first_id;
            }
        }
    }
}
