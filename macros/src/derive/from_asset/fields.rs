//! The [`Shape`] of the fields of a struct or a variant.
//!
//! A struct expression evaluates its fields as they are written, which is the tape's order.

use proc_macro2::TokenStream;
use quote::quote;
use syn::LitStr;

use super::{Emitter, Shape};
use crate::derive::ast::{Field, Fields, Names, Style};
use crate::derive::attr::{Attrs, Fallback};
use crate::derive::field::{self, Notes, Record};

/// The struct or the variant that has the fields.
pub(super) struct Owner<'a> {
    /// What messages call it.
    pub name: &'a str,
    /// What RON may write before unnamed fields. It is empty for a variant, whose enum reads that.
    pub type_name: &'a str,
    /// The path that constructs it.
    pub path: TokenStream,
    pub attrs: &'a Attrs,
}

impl Emitter<'_> {
    /// The shape of a struct that has fields.
    pub(super) fn structure(&self, name: &str, fields: &Fields<'_>, attrs: &Attrs) -> Shape {
        let owner = Owner {
            name,
            type_name: name,
            path: quote!(Self),
            attrs,
        };
        self.fields(&owner, fields)
    }

    pub(super) fn fields(&self, owner: &Owner<'_>, fields: &Fields<'_>) -> Shape {
        let private = &self.private;
        let type_name = owner.type_name;
        let schemas = fields.unskipped().map(|field| self.field_schema(field));
        let ty = match fields.style {
            Style::Named => return self.table(owner, fields),
            Style::Tuple => return self.tuple(owner, fields),
            Style::Newtype => quote!(#private::Ty::Newtype(#type_name, #(#schemas)*)),
            Style::Transparent => quote!(#private::Ty::Same(#(#schemas)*)),
            Style::Unit => quote!(#private::Ty::Unit),
        };
        Shape {
            ty,
            read: self.construct(owner, fields, |_, read| read),
        }
    }

    /// The shape of named fields.
    fn table(&self, owner: &Owner<'_>, fields: &Fields<'_>) -> Shape {
        let private = &self.private;
        let base = owner.attrs.default.as_ref();
        let members = fields.unskipped().map(|field| {
            let schema = self.field_schema(field);
            if field.attrs.flatten {
                field::flattened(&schema, private)
            } else {
                let notes = Notes::new(&field.attrs);
                field::member(
                    &field.names,
                    notes,
                    &schema,
                    &has_default(field, base),
                    private,
                )
            }
        });
        let mut record = Record::new(owner.name, members.collect());
        record.unknown_keys = owner.attrs.unknown_keys;

        let mut mask_bits = 0;
        let mut read = self.construct(owner, fields, |field, read| {
            if !has_default(field, base) {
                return read;
            }
            mask_bits += 1;
            read_if_present(mask_bits - 1, &read, &default_value(field, base))
        });
        if mask_bits > 0 {
            read = quote!(let mut __present; #read);
        }

        let is_flattened = fields.unskipped().any(|field| field.attrs.flatten);
        if let Some(tag) = &owner.attrs.tag
            && !fields.keyed().any(|field| field.names.has(tag))
        {
            record
                .members
                .push(self.tag_member(owner.name, tag, is_flattened));
            read = quote! {
                let __value = { #read };
                if __tape.word() != 0 { __tape.word(); }
                __value
            };
        }

        let record = record.expand(private);
        let ty = if is_flattened {
            quote!(#private::Ty::Flattened(#record))
        } else {
            quote!(#private::Ty::Struct(#record))
        };
        Shape {
            ty: self.with_orders(ty, fields),
            read,
        }
    }

    /// The member for serde's `tag` on a struct, which writes the struct's name under that key and
    /// does not need it back. It is an `Option` of an enum with that one word.
    fn tag_member(&self, name: &str, tag: &LitStr, is_flattened: bool) -> field::Member {
        let private = &self.private;
        let member = |key: LitStr, ty: TokenStream| {
            let names = Names {
                key,
                aliases: Vec::new(),
            };
            let schema = field::schema_of(&ty, private);
            field::member(&names, Notes::default(), &schema, &false, private)
        };
        let word = member(LitStr::new(name, tag.span()), quote!(#private::Ty::Unit));
        let words = Record::new(name, vec![word]).expand(private);
        let value = field::schema_of(&quote!(#private::Ty::Enum(#words)), private);
        let tag = member(tag.clone(), quote!(#private::Ty::Option(#value)));
        if !is_flattened {
            return tag;
        }
        // serde lets a flattened map have the key, so it must not be claimed before that.
        let holder = Record::new(name, vec![tag]).expand(private);
        let holder = field::schema_of(&quote!(#private::Ty::Struct(#holder)), private);
        field::flattened(&holder, private)
    }

    /// Puts a rule around a struct's `ty` for each `at_most`.
    fn with_orders(&self, mut ty: TokenStream, fields: &Fields<'_>) -> TokenStream {
        let private = &self.private;
        for field in fields.keyed() {
            let sibling = field.attrs.at_most.as_ref();
            let Some(sibling) = sibling.and_then(|name| fields.find(name)) else {
                continue;
            };
            let lesser = &field.names.key;
            let greater = &sibling.names.key;
            let rule = quote! {
                #private::Rule::AtMost {
                    lesser: #private::Name::new(#lesser),
                    greater: #private::Name::new(#greater),
                    takes_any_type: false,
                }
            };
            ty = field::checked(&field::schema_of(&ty, private), &rule, private);
        }
        ty
    }

    /// The shape of unnamed fields that are written as a list.
    ///
    /// serde lets the list end early if the remaining fields have defaults. That is an untagged
    /// enum of each length, longest first, so the tape starts with how many fields are absent.
    fn tuple(&self, owner: &Owner<'_>, fields: &Fields<'_>) -> Shape {
        let private = &self.private;
        let base = owner.attrs.default.as_ref();
        let items: Vec<&Field<'_>> = fields.unskipped().collect();
        let schemas: Vec<TokenStream> = items.iter().map(|item| self.field_schema(item)).collect();
        let required = items
            .iter()
            .rposition(|item| !has_default(item, base))
            .map_or(0, |last| last + 1);
        let tuple_of = |len: usize| {
            let schemas = &schemas[..len];
            quote!(#private::Ty::Tuple(&[#(#schemas),*]))
        };

        let mut position = 0;
        let mut read = self.construct(owner, fields, |field, read| {
            position += 1;
            if position <= required {
                return read;
            }
            let later = items.len() - position;
            let default = default_value(field, base);
            quote!(if __absent > #later { #default } else { #read })
        });
        let mut ty = tuple_of(items.len());
        if required < items.len() {
            let lengths = (required..=items.len()).rev();
            let members = lengths.map(|len| self.alternative(owner.name, &tuple_of(len)));
            let record = Record::new(owner.name, members.collect()).expand(private);
            ty = quote!(#private::Ty::Untagged(#record));
            read = quote!(let __absent = __tape.word() as ::core::primitive::usize; #read);
        }

        let type_name = owner.type_name;
        if !type_name.is_empty() {
            let list = field::schema_of(&ty, private);
            ty = quote!(#private::Ty::Named(#type_name, #list));
        }
        Shape { ty, read }
    }

    /// Statements that end in the owner's value. `value` is given each field that is not skipped,
    /// with the expression that reads it, and returns the expression to use.
    fn construct(
        &self,
        owner: &Owner<'_>,
        fields: &Fields<'_>,
        mut value: impl FnMut(&Field<'_>, TokenStream) -> TokenStream,
    ) -> TokenStream {
        let base = owner.attrs.default.as_ref();
        let values = fields.list.iter().map(|field| {
            let member = &field.member;
            let value = if field.attrs.skip {
                default_value(field, base)
            } else {
                value(field, field::read(field.ty, &field.attrs, self.runtime))
            };
            quote!(#member: #value)
        });
        let declare_base = base.map(|base| {
            let function = field::fallback(&quote!(Self), base);
            quote!(let __base: Self = #function();)
        });
        let path = &owner.path;
        quote!(#declare_base #path { #(#values),* })
    }
}

/// `base` is the struct's own `default`, which supplies the fields that have none.
fn has_default(field: &Field<'_>, base: Option<&Fallback>) -> bool {
    !field.attrs.flatten && (field.attrs.default.is_some() || base.is_some())
}

/// The value of a field that is skipped or left out: from its own `default`, or else from the
/// struct's, or else from its type's `Default`.
pub(super) fn default_value(field: &Field<'_>, base: Option<&Fallback>) -> TokenStream {
    let member = &field.member;
    let function = match &field.attrs.default {
        Some(own) => field::fallback(field.ty, own),
        None if base.is_some() => return quote!(__base.#member),
        None => field::fallback(field.ty, &Fallback::Trait),
    };
    quote!(#function())
}

/// Reads a field that has a default, which is at `position` among the fields that have one. Every
/// 32nd of those first reads the mask that says which of the next are on the tape.
fn read_if_present(position: u32, read: &TokenStream, default: &TokenStream) -> TokenStream {
    let next_mask = position
        .is_multiple_of(u32::BITS)
        .then(|| quote!(__present = __tape.word();));
    let bit = 1_u32 << (position % u32::BITS);
    quote!({ #next_mask if __present & #bit == 0 { #default } else { #read } })
}
