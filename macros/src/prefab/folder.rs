//! `include_prefabs!`: a module per folder, a type per prefab, and one enum of them all.
//!
//! The modules hold only declarations. All that names the user's types is beside the call, where
//! their paths are valid even inside a function.

mod any;

use prebake_formats::Loader;
use prebake_formats::loader::Exclude;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::prefab::{ANY_PREFAB, Folder, Member, RustNames};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{LitStr, Type, parse_quote};

use super::items::Item;
use super::{Call, allow_deprecated, check, options, spawn};
use crate::args::{self, Grammar, Header, Options};
use crate::modules::Module;
use crate::names;
use crate::probe::{NameList, Probe};
use crate::runtime::Runtime;
use crate::site;

const GRAMMAR: Grammar<(Type, LitStr)> = Grammar {
    usage: r#"pub mod name: Components = "folder""#,
    keyword: "mod",
    options: Some(&["exclude"]),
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

    let exclude = match options::read(&options) {
        Ok(read) => read.exclude,
        Err(error) => return header.failure(&error.into_compile_error()),
    };
    let (loader, Folder { name, members }) = read(&path, options.config.as_deref(), &exclude);
    if let Some(probe) = Probe::new("include_prefabs", input, &path) {
        let stand_in = stand_in(&header, &name, &members, &probe, &runtime);
        let types = probe.types(&registry, &runtime);
        return quote!(#stand_in #types);
    }
    let prefabs: Vec<_> = members.iter().map(|member| &member.prefab).collect();
    let encode = |loader: &mut _| Encoded::new(&prefabs, loader);
    let call = Call::new(registry, path, name, runtime, loader, encode);
    let check = check::expand(&call);
    if let Some(errors) = call.errors() {
        let failure = header.failure(&errors);
        return quote! { #failure const _: () = { #check }; };
    }

    expand_module(&call, &header, &options, &members, &check)
}

/// Reads the folder of a call. Where an editor hides it, that is empty.
fn read(path: &LitStr, config: Option<&str>, exclude: &Exclude) -> (Loader, Folder) {
    let mut loader = site::loader(path);
    let folder = if site::is_hidden_by_editor(&loader.site, path) {
        Folder::default()
    } else {
        Folder::read_except(&mut loader, &path.value(), config, exclude)
    };
    (loader, folder)
}

/// The module with only its enum. The error in it keeps rustc from missing the rest.
fn stand_in(
    header: &Header,
    folder: &str,
    members: &[Member],
    probe: &Probe,
    runtime: &Runtime,
) -> TokenStream {
    let Header { vis, name, .. } = header;
    let list = NameList {
        ty: quote!(Prefab),
        title: folder,
        names: members.iter().map(|member| &*member.name).collect(),
    };
    let any = format_ident!("{ANY_PREFAB}");
    let declaration = NameList::declare(&parse_quote!(pub), &any);
    let impls = list.implement(&quote!(#name::#any), name, runtime);
    let report = &probe.report;
    quote!(#vis mod #name { #report #declaration } #impls)
}

/// The output for a folder in which the reader has found no mistake.
fn expand_module(
    call: &Call,
    header: &Header,
    options: &Options,
    members: &[Member],
    check: &TokenStream,
) -> TokenStream {
    let Header {
        attrs, vis, name, ..
    } = header;
    let idents: Vec<_> = members
        .iter()
        .map(|member| Idents::new(&member.rust_names))
        .collect();
    let mut tree = Module::default();
    let mut items = Vec::new();
    for ((member, idents), layout) in members.iter().zip(&idents).zip(&call.encoded.prefabs) {
        let modules = &idents.modules;
        let item = Item {
            header: &idents.header,
            module: quote!(#name:: #(#modules::)*),
            layout,
            position: items.len(),
        };
        tree.add(
            member.name.split('/').zip(modules),
            item.types(&member.file),
        );
        items.push(item);
    }
    let any = any::Enum {
        call,
        module: name,
        members,
        idents: &idents,
        items: &items,
    };
    let declaration = any.declaration();
    let any_impls = any.impls();
    let tree = tree.expand("prefabs");
    let impls = items
        .iter()
        .flat_map(|item| [item.impls(&call.runtime), spawn::expand(call, item, false)]);
    let files = members.iter().map(|member| &*member.path);
    let reloadables = || call.reloadables(items.iter().zip(files));
    let reload = call.submit(options, reloadables, &quote!(Prefabs(&__RELOADABLE)));
    let doc = header.default_doc("A folder of prefabs.");
    let allow = allow_deprecated(header);
    let shared = spawn::shared(call);
    quote! {
        #(#attrs)* #doc
        #[allow(dead_code, reason = "a program need not use each")]
        #vis mod #name { #declaration #tree }
        #allow
        #[allow(dead_code, reason = "likewise")]
        const _: () = { #check #shared #(#impls)* #any_impls #reload };
    }
}

/// A prefab's [`RustNames`] as identifiers.
struct Idents {
    modules: Vec<Ident>,
    header: Header,
    variant: Ident,
}

impl Idents {
    fn new(names: &RustNames) -> Self {
        let RustNames {
            modules,
            ty,
            variant,
        } = names;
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
