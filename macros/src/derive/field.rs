//! Emits the schema and the reader of one field, for both derives.
//!
//! A component is a field of its registry and takes much the same attributes as any other field.
//! [`schema`] and [`read`] must agree: the checker writes by the one what the other takes.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use prebake_check::name::hash as name_hash;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{GenericArgument, LitStr, PathArguments, Type};

use super::ast::Names;
use super::attr::{Attrs, Convert, Fallback, UnknownKeys};
use super::handle::with_file_kinds;
use crate::args::ungroup;
use crate::index::Index;
use crate::runtime::Runtime;

/// Up to so many members, the checker finds one fastest by going through them.
const MAX_UNINDEXED: usize = 12;

/// An expression for the `Schema` of a `ty` that has these attributes.
pub fn schema(ty: &Type, attrs: &Attrs, runtime: &Runtime) -> TokenStream {
    let private = runtime.private();
    let mut schema = match &attrs.convert {
        None => {
            let ty = with_file_kinds(ty, &private);
            quote!(<#ty as #runtime::FromAsset<_>>::SCHEMA)
        }
        Some(convert) => {
            let converter = converter(ty, convert);
            quote!(#private::converted_schema::<#ty, _, _, _, _>(#converter))
        }
    };
    for rule in &attrs.rules {
        schema = schema_of(
            &checked(&schema, &rule.expand(&private), &private),
            &private,
        );
    }
    schema
}

/// The `Ty` that is read as `schema`, and must satisfy `rule`.
pub fn checked(schema: &TokenStream, rule: &TokenStream, private: &TokenStream) -> TokenStream {
    quote!(#private::Ty::Checked(#schema, &const { #rule }))
}

/// The `Schema` that points to `ty`, which is a constant expression of the type `Ty`.
pub fn schema_of(ty: &TokenStream, private: &TokenStream) -> TokenStream {
    quote!(#private::Schema::new(&const { #ty }))
}

/// The `Schema` of the type `name`, whose `ty` is a static or a constant.
pub fn declared(ty: &TokenStream, name: &Ident, doc: &str, private: &TokenStream) -> TokenStream {
    // Only a count tells apart the types that one `macro_rules` declares. Unlike a line number, it
    // also stays when code is added above, so the assets need not be checked again.
    static NAMESAKES: Mutex<BTreeMap<String, usize>> = Mutex::new(BTreeMap::new());
    let name = name.unraw().to_string();
    let mut namesakes = NAMESAKES.lock().unwrap_or_else(PoisonError::into_inner);
    let count = namesakes.entry(name.clone()).or_default();
    *count += 1;
    let id = format!("{count} {name}");
    quote!(#private::Schema::declared(&#ty, &const { #private::Declaration::new(#id, #doc) }))
}

/// An expression that reads a `ty` with these attributes from `__tape`.
pub fn read(ty: &Type, attrs: &Attrs, runtime: &Runtime) -> TokenStream {
    match &attrs.convert {
        None => quote!(<#ty as #runtime::FromAsset<_>>::read(__tape)),
        Some(convert) => {
            let private = runtime.private();
            let converter = converter(ty, convert);
            quote!(#private::read_converted::<#ty, _, _, _, _>(#converter, __tape))
        }
    }
}

/// The path of the function that makes a `ty` when the file leaves it out.
pub fn fallback(ty: &impl ToTokens, fallback: &Fallback) -> TokenStream {
    match fallback {
        Fallback::Trait => quote!(<#ty as ::core::default::Default>::default),
        Fallback::Function(function) => function.to_token_stream(),
    }
}

/// One member of a [`Record`].
pub struct Member {
    /// Its key and then its aliases. A flattened one has none.
    spellings: Vec<String>,
    /// An expression of the type `Member`.
    tokens: TokenStream,
}

/// What an editor says of a member.
#[derive(Default)]
pub struct Notes<'a> {
    doc: &'a str,
    /// The function that makes its default, if its own attributes name one.
    default: String,
}

impl<'a> Notes<'a> {
    /// Those of a member with these attributes.
    pub fn new(attrs: &'a Attrs) -> Self {
        let default = match &attrs.default {
            None => String::new(),
            Some(Fallback::Trait) => "Default::default".to_owned(),
            Some(Fallback::Function(path)) => path.to_token_stream().to_string().replace(' ', ""),
        };
        Self {
            doc: &attrs.doc,
            default,
        }
    }
}

/// A member that has a key.
pub fn member(
    names: &Names,
    Notes { doc, default }: Notes<'_>,
    schema: &TokenStream,
    has_default: &impl ToTokens,
    private: &TokenStream,
) -> Member {
    let spellings: Vec<String> = names.all().map(LitStr::value).collect();
    let key = name(&spellings[0], private);
    let aliases = spellings[1..].iter().map(|alias| name(alias, private));
    let tokens = quote! {
        #private::Member {
            name: #key,
            aliases: &[#(#aliases),*],
            schema: #schema,
            has_default: #has_default,
            default: #default,
            doc: #doc,
        }
    };
    Member { spellings, tokens }
}

/// A member whose own keys are in the table of the struct that holds it.
pub fn flattened(schema: &TokenStream, private: &TokenStream) -> Member {
    Member {
        spellings: Vec::new(),
        tokens: quote!(#private::Member::flattened(#schema)),
    }
}

/// An expression for a `Name`. It is hashed here, which is far faster than in const code.
fn name(text: &str, private: &TokenStream) -> TokenStream {
    let hash = name_hash(text);
    quote!(#private::Name { hash: #hash, text: #text })
}

/// The parts of the checker's `Record`.
#[derive(Default)]
pub struct Record<'a> {
    pub name: &'a str,
    pub members: Vec<Member>,
    pub rust_names: Vec<String>,
    pub unknown_keys: UnknownKeys,
    pub twins: Vec<TokenStream>,
}

impl<'a> Record<'a> {
    /// A record that follows prebake's own rules, and has no variants.
    pub fn new(name: &'a str, members: Vec<Member>) -> Self {
        Self {
            name,
            members,
            ..Self::default()
        }
    }

    /// An expression for a `&Record`.
    pub fn expand(&self, private: &TokenStream) -> TokenStream {
        let members = self.members.iter().map(|member| &member.tokens);
        let rust_names = self.rust_names.iter().map(|text| name(text, private));
        let index = self.index(private);
        let Self { name, twins, .. } = self;
        let unknown_keys = match self.unknown_keys {
            UnknownKeys::Lint => quote!(Lint),
            UnknownKeys::Serde => quote!(Serde),
            UnknownKeys::Ignore => quote!(Ignore),
            UnknownKeys::Deny => quote!(Deny),
        };
        // A call of a constructor would not keep the members alive within an inline constant.
        quote! {
            &#private::Record {
                name: #name,
                members: &[#(#members),*],
                rust_names: &[#(#rust_names),*],
                unknown_keys: #private::UnknownKeys::#unknown_keys,
                index: ::core::option::Option::#index,
                twins: &[#(#twins),*],
            }
        }
    }

    /// `Some` of the record's `Indexes`, or `None`.
    fn index(&self, private: &TokenStream) -> TokenStream {
        if self.members.len() <= MAX_UNINDEXED {
            return quote!(None);
        }
        let mut names = Index::default();
        for member in &self.members {
            let Some((key, aliases)) = member.spellings.split_first() else {
                return quote!(None);
            };
            names.push(key, aliases);
        }
        let mut rust_names = Index::default();
        for name in &self.rust_names {
            rust_names.push(name, &[]);
        }
        let names = names.expand(private);
        let rust_names = rust_names.expand(private);
        quote!(Some(&#private::Indexes { names: #names, rust_names: #rust_names }))
    }
}

/// A reference to the function that converts to `ty`, or to the items of `ty`. It has the span of
/// the attribute's value, so that a type error points there.
fn converter(ty: &Type, convert: &Convert) -> TokenStream {
    let mut source: &Type = match convert {
        Convert::With(function) => return quote_spanned!(function.span()=> &#function),
        Convert::From(source) => source,
    };
    let mut target = ty;
    // `from = Def` and `from = Vec<Def>` mean the same on a `Vec<T>`.
    while let Some((wrapper, item)) = split_wrapper(target) {
        target = item;
        if let Some((source_wrapper, source_item)) = split_wrapper(source)
            && source_wrapper == wrapper
        {
            source = source_item;
        }
    }
    quote_spanned!(source.span()=> &<#source as ::core::convert::Into<#target>>::into)
}

/// Splits `Vec<T>` or `Option<T>` into its name and `T`.
fn split_wrapper(ty: &Type) -> Option<(&Ident, &Type)> {
    let Type::Path(path) = ungroup(ty) else {
        return None;
    };
    let segment = path.path.segments.last()?;
    if segment.ident != "Vec" && segment.ident != "Option" {
        return None;
    }
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else {
        return None;
    };
    match arguments.args.first()? {
        GenericArgument::Type(item) => Some((&segment.ident, item)),
        _ => None,
    }
}
