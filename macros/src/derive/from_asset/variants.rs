//! The [`Shape`] of an enum.
//!
//! However an asset writes it, the tape has the variant's position and then its data. Where serde's
//! `untagged` is on some variants only, the others form an enum of their own, which is the first
//! variant of an untagged one. Their values then start with two positions.

use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;
use syn::LitStr;
use syn::ext::IdentExt;

use super::fields::Owner;
use super::{Emitter, Shape};
use crate::derive::ast::{Names, Style, Variant};
use crate::derive::attr::{Attrs, UnknownKeys};
use crate::derive::field::{self, Notes, Record};

impl Emitter<'_> {
    pub(super) fn variants(&self, name: &str, variants: &[Variant<'_>], attrs: &Attrs) -> Shape {
        let private = &self.private;
        let mut choice = Choice::new(name, attrs);
        let has_tag = |variant: &&Variant<'_>| !attrs.untagged && !variant.attrs.untagged;
        for variant in variants.iter().filter(has_tag) {
            self.add_variant(&mut choice, variant);
        }
        if !attrs.untagged {
            let is_complete = choice.reads.len() == variants.len();
            let is_empty = choice.reads.is_empty();
            let tagged = self.tagged(choice, attrs);
            if is_complete {
                return tagged;
            }
            choice = Choice::new(name, attrs);
            if !is_empty {
                choice
                    .record
                    .members
                    .push(self.alternative(name, &tagged.ty));
                choice.reads.push(tagged.read);
            }
        }
        for variant in variants.iter().filter(|variant| !has_tag(variant)) {
            self.add_variant(&mut choice, variant);
        }
        let record = choice.record.expand(private);
        Shape {
            ty: quote!(#private::Ty::Untagged(#record)),
            read: choice.read(private),
        }
    }

    /// The shape of an enum whose variants a file names.
    fn tagged(&self, mut choice: Choice<'_>, attrs: &Attrs) -> Shape {
        let private = &self.private;
        // Without `content`, serde denies no key beside the tag of a variant that has no data.
        if attrs.unknown_keys == UnknownKeys::Deny && attrs.content.is_none() {
            choice.record.unknown_keys = UnknownKeys::Serde;
        }
        let record = choice.record.expand(private);
        let name = quote!(#private::Name::new);
        let ty = match (&attrs.tag, &attrs.content) {
            (None, _) => quote!(#private::Ty::Enum(#record)),
            (Some(tag), None) => quote!(#private::Ty::Tagged(&#name(#tag), #record)),
            (Some(tag), Some(content)) => {
                let keys =
                    quote!(#private::AdjacentKeys { tag: #name(#tag), content: #name(#content) });
                quote!(#private::Ty::Adjacent(&#keys, #record))
            }
        };
        Shape {
            ty,
            read: choice.read(private),
        }
    }

    fn add_variant(&self, choice: &mut Choice<'_>, variant: &Variant<'_>) {
        let private = &self.private;
        let Variant { ident, attrs, .. } = variant;
        let rust_name = ident.unraw().to_string();
        let owner = Owner {
            name: &format!("{}::{rust_name}", choice.record.name),
            type_name: "",
            path: quote!(Self::#ident),
            attrs,
        };
        let Shape { mut ty, read } = self.fields(&owner, &variant.fields);
        // A bare `Ty::Unit` would be written as the variant's word, but serde writes a null.
        if attrs.untagged && variant.fields.style == Style::Unit {
            ty = quote!(#private::Ty::Same(#private::Schema::new(&#ty)));
        }
        // An inline constant for each of a thousand plain variants would take rustc a second.
        let schema = if !attrs.untagged && variant.fields.style == Style::Unit {
            quote!(#private::Schema::UNIT)
        } else {
            field::schema_of(&ty, private)
        };
        let member = field::member(&variant.names, Notes::new(attrs), &schema, &false, private);
        choice.record.members.push(member);
        choice.reads.push(read);
        if !attrs.is_serde {
            choice.record.rust_names.push(rust_name);
        }
    }

    /// A member of a `Ty::Untagged` that is no variant in Rust. No file writes its `name`.
    pub(super) fn alternative(&self, name: &str, ty: &TokenStream) -> field::Member {
        let private = &self.private;
        let names = Names {
            key: LitStr::new(name, Span::call_site()),
            aliases: Vec::new(),
        };
        let schema = field::schema_of(ty, private);
        field::member(&names, Notes::default(), &schema, &false, private)
    }
}

/// The variants that one word of the tape chooses from.
struct Choice<'a> {
    record: Record<'a>,
    /// The reader of each member of the record.
    reads: Vec<TokenStream>,
}

impl<'a> Choice<'a> {
    fn new(name: &'a str, attrs: &Attrs) -> Self {
        Self {
            record: Record {
                name,
                unknown_keys: attrs.unknown_keys,
                ..Record::default()
            },
            reads: Vec::new(),
        }
    }

    fn read(&self, private: &TokenStream) -> TokenStream {
        let reads = &self.reads;
        let positions = (0..reads.len()).map(Literal::usize_unsuffixed);
        quote!(match __tape.word() { #(#positions => { #reads })* _ => #private::Tape::mismatch() })
    }
}
