//! `include_blockstate!` and `include_blockstates!`. One file is a pack of one block.
//!
//! Blocks with the same properties share one state struct, and their data is in shared tables. So a
//! block adds only a marker type and a few aliases, and a whole game stays quick to check.

mod property;
mod state;
mod tables;

use std::collections::BTreeMap;

use prebake_formats::Loader;
use prebake_formats::blockstate::encode::Encoded;
use prebake_formats::blockstate::{Block, Options, Pack, Request};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use syn::parse::ParseStream;
use syn::{LitStr, Token, token};

use crate::args::{self, Grammar, Header};
use crate::names::{self, Scope};
use crate::probe::Probe;
use crate::reload::Arguments;
use crate::runtime::Runtime;
use crate::{diagnostics, site};
use property::PropertyTypes;

/// Which of the two macros is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `include_blockstate!`, whose one block is the module itself.
    File,
    /// `include_blockstates!`, which has a module per namespace and in that one per block.
    Packs,
}

const FILE: Grammar<Vec<LitStr>> = Grammar {
    usage: r#"pub mod name = "path""#,
    keyword: "mod",
    body: |input| Ok(vec![args::value(input)?]),
    options: Some(&["geometry", "quads", "atlas"]),
};
const PACKS: Grammar<Vec<LitStr>> = Grammar {
    usage: r#"pub mod name = "folder""#,
    body: folders,
    options: Some(&["geometry", "quads", "atlas", "only", "exclude"]),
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
    let pack_options = pack_options(&options);
    let pack = read(&mut loader, form, &paths, &pack_options);

    let span = paths[paths.len() - 1].span();
    site::warn_of_unwatched_folder(&mut loader);
    let mut warnings = diagnostics::warnings(&loader, span);
    warnings.extend(Probe::new(&name.to_string(), input, &paths[0]).map(|probe| probe.report));
    if let Some(errors) = diagnostics::errors(&loader, span) {
        let failure = header.failure(&errors);
        return quote!(#failure #warnings);
    }
    let encoded = Encoded::new(&pack, &pack_options);
    let content = Emitter::new(&pack, &encoded, &pack_options, &runtime).module(form);
    let files = site::watch(&loader, loader.sources.all());
    let arguments = Arguments {
        private: runtime.private(),
        loader: &loader,
        path: &paths[0],
        options: &options,
    };
    let reload = arguments.submit_untyped(|| quote!(Blockstates));
    let doc = header.default_doc("Block states, and the models that each selects.");
    let Header {
        attrs, vis, name, ..
    } = &header;
    quote! {
        #(#attrs)* #doc #vis mod #name { #content #reload }
        #files
        #warnings
    }
}

fn pack_options(options: &args::Options) -> Options {
    let values = |patterns: &Vec<LitStr>| patterns.iter().map(LitStr::value).collect();
    Options {
        config: options.config.clone(),
        geometry: options.has("geometry"),
        quads: options.has("quads"),
        atlas: options.has("atlas"),
        only: options.only.as_ref().map(values),
        exclude: values(&options.exclude),
    }
}

/// Reads what a call names. A path relative to a file that is not saved yet gives an empty pack.
fn read(loader: &mut Loader, form: Form, paths: &[LitStr], options: &Options) -> Pack {
    let is_hidden = |path| site::is_hidden_by_editor(&loader.site, path);
    if paths.iter().any(is_hidden) {
        return Pack::default();
    }
    let written: Vec<String> = paths.iter().map(LitStr::value).collect();
    let request = match form {
        Form::File => Request::File(&written[0]),
        Form::Packs => Request::Packs(&written),
    };
    Pack::read(loader, request, options)
}

/// A pack without mistakes, and the names of the types that its blocks share.
struct Emitter<'a> {
    pack: &'a Pack,
    encoded: &'a Encoded<'a>,
    options: &'a Options,
    runtime: &'a Runtime,
    properties: PropertyTypes<'a>,
    /// The struct of each of [`Encoded::spaces`].
    states: Vec<Ident>,
}

impl<'a> Emitter<'a> {
    fn new(
        pack: &'a Pack,
        encoded: &'a Encoded<'a>,
        options: &'a Options,
        runtime: &'a Runtime,
    ) -> Self {
        Self {
            pack,
            encoded,
            options,
            runtime,
            properties: PropertyTypes::new(&encoded.spaces),
            states: state::names(&encoded.spaces),
        }
    }

    /// The content of the module that the call declares.
    fn module(&self, form: Form) -> TokenStream {
        let runtime = self.runtime;
        let properties = self.properties.expand();
        let tables = tables::expand(self);
        let choices = self.options.quads.then(|| self.choices());
        let atlas = self.options.atlas.then(|| tables::atlas(self));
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
            pub fn models()
                -> impl ::core::iter::ExactSizeIterator<Item = #runtime::blockstate::Model>
                    + ::core::clone::Clone
            {
                TABLES.all_models()
            }

            /// Every texture of those models, in the order of their ids. It takes one of the options
            /// `geometry`, `quads` and `atlas`.
            pub fn textures()
                -> impl ::core::iter::ExactSizeIterator<Item = #runtime::blockstate::Texture>
                    + ::core::clone::Clone
            {
                TABLES.all_textures()
            }

            #choices
            #atlas

            /// The types of the blocks' properties. Each block's module has its own under short names.
            pub mod properties { #properties }

            /// A struct for each list of properties. Each block's `State` is one of these.
            pub mod states { #(#states)* }

            #blocks
            #tables
        }
    }

    /// The function `choices`.
    fn choices(&self) -> TokenStream {
        let runtime = self.runtime;
        quote! {
            /// Every distinct choice that a state has, in the order of their ids.
            pub fn choices()
                -> impl ::core::iter::ExactSizeIterator<Item = #runtime::blockstate::Choice>
                    + ::core::clone::Clone
            {
                TABLES.all_choices()
            }
        }
    }

    /// A module for each namespace.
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
        let modules = namespaces.iter().zip(idents);
        modules
            .map(|((namespace, blocks), ident)| self.namespace(namespace, &ident, blocks))
            .collect()
    }

    /// The module of one namespace. `blocks` has its blocks by path.
    fn namespace(
        &self,
        namespace: &str,
        ident: &Ident,
        blocks: &BTreeMap<&str, &Block>,
    ) -> TokenStream {
        let doc = format!("The blocks of `{namespace}`.");
        let paths: Vec<&str> = blocks.keys().copied().collect();
        let idents = Scope::new(&[]).claim_all(&paths, names::snake);
        let modules = blocks.values().zip(idents).map(|(block, ident)| {
            let doc = format!("The block `{}`.", block.name);
            let content = self.block(block, &quote!(super::super));
            quote!(#[doc = #doc] pub mod #ident { #content })
        });
        quote!(#[doc = #doc] pub mod #ident { #(#modules)* })
    }

    /// A block's own items. `root` is the path from them to the macro's module.
    fn block(&self, block: &Block, root: &TokenStream) -> TokenStream {
        let mut scope = Scope::new(&["State", "AnyState", "Pack", "TABLES"]);
        let mut exports = Vec::new();
        for property in &block.space.properties {
            if let Some(shared) = self.properties.name(property) {
                let own = scope.claim(names::camel(&property.name));
                exports.push(quote!(pub use #root::properties::#shared as #own;));
            }
        }
        let marker = scope.claim(names::camel(&block.name.path));
        let state = &self.states[self.encoded.space_of(block)];
        let private = self.runtime.private();
        let first_id = Literal::usize_unsuffixed(block.first_id);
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
