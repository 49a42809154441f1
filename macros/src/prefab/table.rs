//! `include_table!`: an enum of a table's ids, with each row behind `get`.
//!
//! A variant's discriminant is its row's position, so each impl is a lookup in a table. The enum's
//! schema has only the ids, and nothing of the rows' type. That is why tables can name one another.

use prebake_formats::prefab::Table;
use prebake_formats::prefab::encode::Encoded;
use prebake_syntax::{Sources, SpannedStr, narrow, sort};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{LitStr, Type, parse_quote};

use super::{Call, allow_deprecated, check, options};
use crate::args::{self, Grammar, Header};
use crate::derive::declared;
use crate::index::Index;
use crate::names::{self, code_span};
use crate::probe::{NameList, Probe};
use crate::runtime::Runtime;
use crate::site;

const GRAMMAR: Grammar<(Type, LitStr)> = Grammar {
    usage: r#"pub enum Id: Row = "path""#,
    keyword: "enum",
    options: Some(&["key", "at", "format", "exclude"]),
    ..super::GRAMMAR
};

pub fn expand(input: &TokenStream) -> TokenStream {
    let (header, (row, path), options) = match GRAMMAR.parse(input, Header::failure) {
        Ok(call) => call,
        Err(output) => return output,
    };
    let runtime = Runtime::find(options.krate.as_ref());
    if let Some(call) = args::hoist_cfgs(&header, &quote!(#runtime::include_table), input) {
        return call;
    }
    let read = match options::read(&options) {
        Ok(read) => read,
        Err(error) => return header.failure(&error.into_compile_error()),
    };

    let mut loader = site::loader(&path);
    let table = if site::is_hidden_by_editor(&loader.site, &path) {
        Table::default()
    } else {
        let config = options.config.as_deref();
        Table::read(
            &mut loader,
            &path.value(),
            config,
            &read,
            options.key.as_deref(),
        )
    };
    let registry = parse_quote!(#runtime::__private::Data<#row, _>);
    if let Some(probe) = Probe::new("include_table", input, &path) {
        let stand_in = stand_in(&header, &table, &runtime);
        let types = probe.types(&registry, &runtime);
        let report = probe.report;
        return quote!(#report #stand_in #types);
    }
    let encode = |loader: &mut _| Encoded::new(&[&table.rows], loader);
    let mut call = Call::new(registry, path, table.name.clone(), runtime, loader, encode);
    call.encoded.lacks_world = true;
    let check = check::expand(&call);
    let errors = call.errors().unwrap_or_default();
    if table.ids.is_empty() {
        let failure = header.failure(&errors);
        return quote! { #failure const _: () = { #check }; };
    }

    let variants = table.variants();
    let emitter = Emitter {
        call: &call,
        header: &header,
        ids: &table.ids,
        variants: variants.iter().map(|name| names::ident(name)).collect(),
    };
    let declaration = emitter.declaration();
    let inherent = emitter.inherent_impl(&row);
    let text = emitter.text_impls(&variants);
    let asset = emitter.asset_impl();
    let content = quote!(Table {
        parts: &__PARTS,
        ids: &__NAMES
    });
    let reload = call.submit(&options, TokenStream::new, &content);
    let allow = allow_deprecated(&header);
    quote! {
        #errors
        #declaration
        #allow
        #[allow(dead_code, reason = "a program need not use each")]
        const _: () = { #check #inherent #text #asset #reload };
    }
}

/// The enum without the rows.
fn stand_in(header: &Header, table: &Table, runtime: &Runtime) -> TokenStream {
    let Header { vis, name, .. } = header;
    let list = NameList {
        ty: quote!(Id),
        title: &name.unraw().to_string(),
        names: table.ids.iter().map(|id| &*id.text).collect(),
    };
    let declaration = NameList::declare(vis, name);
    let impls = list.implement(&quote!(#name), name, runtime);
    quote!(#declaration #impls)
}

struct Emitter<'a> {
    call: &'a Call,
    header: &'a Header,
    ids: &'a [SpannedStr],
    variants: Vec<Ident>,
}

impl Emitter<'_> {
    fn declaration(&self) -> TokenStream {
        let Self {
            call,
            header,
            ids,
            variants,
        } = self;
        let Header {
            attrs, vis, name, ..
        } = header;
        let doc = header.default_doc(&format!("A row of {}.", code_span(&call.name)));
        let docs = ids.iter().map(|id| variant_doc(id, &call.loader.sources));
        quote! {
            #[derive(
                ::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::Eq,
                ::core::cmp::PartialOrd, ::core::cmp::Ord, ::core::hash::Hash,
            )]
            #(#attrs)* #doc
            #[allow(dead_code, non_camel_case_types, clippy::enum_variant_names)]
            #vis enum #name { #(#[doc = #docs] #variants),* }
        }
    }

    fn inherent_impl(&self, row: &Type) -> TokenStream {
        let Self {
            call,
            header,
            ids,
            variants,
        } = self;
        let name = &header.name;
        let len = ids.len();
        let texts = ids.iter().map(|id| Literal::string(&id.text));
        let parts = call.encoded.parts.iter().enumerate().map(|(index, part)| {
            let rows = narrow(part.rows());
            let part = check::baked(call, index);
            quote!((#rows, #part))
        });
        let usize = quote!(::core::primitive::usize);
        quote! {
            static __NAMES: [&::core::primitive::str; #len] = [#(#texts),*];
            #[allow(long_running_const_eval)]
            static __PARTS: &[(::core::primitive::u32, __prebake::Part)] = &[#(#parts),*];
            static __ROWS: __prebake::Rows<#row, #len> = __prebake::Rows::new();

            impl #name {
                /// Every id, in the order of the rows.
                pub const ALL: &'static [Self] = &[#(#name::#variants),*];

                /// Its row. The first call builds them all.
                #[inline]
                #[must_use]
                pub fn get(self) -> &'static #row {
                    &__ROWS.get(&__PARTS)[self as #usize]
                }

                /// The id as the table writes it, which is what `parse` takes.
                #[must_use]
                pub const fn name(self) -> &'static ::core::primitive::str {
                    __NAMES[self as #usize]
                }
            }
        }
    }

    /// `FromStr`, `Display`, `Debug` and, if the runtime has that feature, serde's traits.
    fn text_impls(&self, variants: &[String]) -> TokenStream {
        let runtime = &self.call.runtime;
        let name = &self.header.name;
        let title = name.unraw().to_string();
        let mut sorted: Vec<usize> = (0..self.ids.len()).collect();
        sort::by_key(&mut sorted, |&position| &self.ids[position].text);
        let sorted = sorted
            .into_iter()
            .map(|at| Literal::u32_unsuffixed(narrow(at)));
        let formatter = quote!(&mut ::core::fmt::Formatter<'_>);
        quote! {
            impl ::core::str::FromStr for #name {
                type Err = #runtime::UnknownId;

                fn from_str(
                    __id: &::core::primitive::str
                ) -> ::core::result::Result<Self, #runtime::UnknownId> {
                    __prebake::position_of_id(__id, #title, &__NAMES, &[#(#sorted),*])
                        .map(|__position| Self::ALL[__position])
                }
            }

            impl ::core::fmt::Display for #name {
                fn fmt(&self, __out: #formatter) -> ::core::fmt::Result {
                    __out.pad(self.name())
                }
            }

            // The derive's `match` is slow to compile for thousands of rows.
            impl ::core::fmt::Debug for #name {
                fn fmt(&self, __out: #formatter) -> ::core::fmt::Result {
                    static __VARIANTS: &[&::core::primitive::str] = &[#(#variants),*];
                    __out.write_str(__VARIANTS[*self as ::core::primitive::usize])
                }
            }

            #runtime::__private::save_by_name!(#name);
        }
    }

    fn asset_impl(&self) -> TokenStream {
        let runtime = &self.call.runtime;
        let name = &self.header.name;
        let title = name.unraw().to_string();
        let mut index = Index::default();
        for id in self.ids {
            index.push(&id.text, &[]);
        }
        let index = index.expand(&quote!(__prebake));
        let schema = declared(&quote!(Self::TY), name, "", &quote!(__prebake));
        quote! {
            static __IDS: __prebake::NameList =
                __prebake::NameList { title: #title, names: &__NAMES, index: #index };

            #[automatically_derived]
            impl #runtime::FromAsset for #name {
                const TY: __prebake::Ty = __prebake::Ty::Id(&__IDS);
                const SCHEMA: __prebake::Schema = #schema;

                #[inline]
                fn read(__tape: &mut __prebake::Tape<'_>) -> Self {
                    Self::ALL[__tape.word() as ::core::primitive::usize]
                }
            }
        }
    }
}

fn variant_doc(id: &SpannedStr, sources: &Sources) -> String {
    let source = &sources[id.span.file];
    let place = format!("{}:{}", source.name, source.line_number(id.span.start));
    format!("{}, at {}.", code_span(&id.text), code_span(&place))
}
