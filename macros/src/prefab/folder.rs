//! `include_prefabs!`: a module per folder, a type per prefab, and one enum of them all.
//!
//! The modules hold only declarations. All that names the user's types is beside the call, where
//! their paths are valid even inside a function.

mod any;

use std::collections::BTreeMap;

use prebake_formats::prefab::encode::Encoded;
use prebake_formats::prefab::{Folder, Member};
use prebake_formats::{Diagnostic, Diagnostics, Loader};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{LitStr, Type, parse_quote};

use super::items::Item;
use super::{Call, allow_deprecated, check, spawn, tags};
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

const ENUM: &str = "AnyPrefab";
/// The owner of the names that every call declares.
const OWN: &str = "include_prefabs!";

pub fn expand(input: &TokenStream) -> TokenStream {
    let (header, (registry, path), options) = match GRAMMAR.parse(input, Header::failure) {
        Ok(call) => call,
        Err(output) => return output,
    };
    let runtime = Runtime::find(options.krate.as_ref());
    if let Some(call) = args::hoist_cfgs(&header, &quote!(#runtime::include_prefabs), input) {
        return call;
    }

    let mut loader = Loader::new(site::of(&path));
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
        &loader,
    );
    let fields: Vec<_> = encoded
        .prefabs
        .iter()
        .map(|layout| tags::fields(&layout.tags, &mut loader))
        .collect();
    let spellings = Namer::spell_all(&members, &mut loader.diagnostics);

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
    let (mut tree, mut items) = (Module::default(), Vec::new());
    for (((member, spelling), layout), fields) in members
        .iter()
        .zip(&spellings)
        .zip(&call.encoded.prefabs)
        .zip(fields)
    {
        let modules = &spelling.modules;
        let item = Item {
            header: &spelling.header,
            module: quote!(#name:: #(#modules::)*),
            layout,
            fields,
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

/// Gives each name to one owner.
struct Namer<'a> {
    /// What each path of Rust stands for, as messages show it.
    owners: BTreeMap<String, &'a str>,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Namer<'a> {
    fn spell_all(members: &'a [Member], diagnostics: &'a mut Diagnostics) -> Vec<Spelling> {
        let mut namer = Self {
            owners: [ENUM.to_owned(), format!("{ENUM}::ALL")]
                .map(|name| (name, OWN))
                .into(),
            diagnostics,
        };
        let mut spell = |member| {
            let spelling = namer.spell(member);
            spelling.map_err(|error| namer.diagnostics.push(error)).ok()
        };
        members.iter().filter_map(&mut spell).collect()
    }

    fn spell(&mut self, Member { name, file, .. }: &'a Member) -> Result<Spelling, Diagnostic> {
        let (mut path, mut modules) = (String::new(), Vec::new());
        let mut start = 0;
        for (end, _) in name.match_indices('/') {
            // The file's path ends in the name's folders, and then one more step.
            let folder =
                &file[..file.rfind('/').unwrap_or(0) - (name.rfind('/').unwrap_or(0) - end)];
            let module = self.claim(&path, names::snake(&name[start..end]), folder)?;
            path = format!("{path}{module}::");
            modules.push(names::ident(&module));
            start = end + 1;
        }
        let own = self.claim(&path, names::camel(&name[start..]), file)?;
        self.claim(&path, Some(format!("{own}Tags")), file)?;
        let variant = self.claim(&format!("{ENUM}::"), names::camel(name), file)?;
        let header = Header {
            cfgs: Vec::new(),
            attrs: Vec::new(),
            vis: parse_quote!(pub),
            name: names::ident(&own),
        };
        Ok(Spelling {
            modules,
            header,
            variant: names::ident(&variant),
        })
    }

    fn claim(
        &mut self,
        path: &str,
        name: Option<String>,
        owner: &'a str,
    ) -> Result<String, Diagnostic> {
        let Some(name) = name else {
            let error = Diagnostic::unplaced(format!("`{owner}` has no name in Rust"));
            return Err(error.help("give it a letter or a digit"));
        };
        match *self.owners.entry(format!("{path}{name}")).or_insert(owner) {
            first if first == owner => Ok(name),
            OWN => Err(Diagnostic::unplaced(format!(
                "`{owner}` would be `{path}{name}`, which is reserved"
            ))
            .help("rename it")),
            first => Err(Diagnostic::unplaced(format!(
                "`{first}` and `{owner}` would both be `{path}{name}`"
            ))
            .help("rename one")),
        }
    }
}
