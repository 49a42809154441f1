//! `#[derive(FromAsset)]`: emits a type's schema, and the reader of its words on the tape.
//!
//! The checker writes the tape by the schema and the reader takes it without any check, so the two
//! must agree. Each method here therefore makes both at once, as a [`Shape`].
//!
//! # Example
//!
//! For `struct Light { intensity: f32, #[asset(default)] bounces: u8 }`, with the paths shortened:
//!
//! ```text
//! const TY: Ty = Ty::Struct(&Record {
//!     name: "Light",
//!     members: &[
//!         Member { name: Name::new("intensity"), schema: f32::SCHEMA, has_default: false, .. },
//!         Member { name: Name::new("bounces"), schema: u8::SCHEMA, has_default: true, .. },
//!     ],
//! });
//!
//! fn read(tape: &mut Tape<'_>) -> Self {
//!     let mut present;
//!     Self {
//!         intensity: f32::read(tape),
//!         bounces: {
//!             present = tape.word();
//!             if present & 1 == 0 { u8::default() } else { u8::read(tape) }
//!         },
//!     }
//! }
//! ```

mod fields;
mod variants;

use prebake_check::name::hash as name_hash;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{DeriveInput, parse_quote};

use super::ast::{Body, Field, Fields, Input, Style};
use super::attr::Attrs;
use super::field::Record;
use super::generics::Bounded;
use super::{Errors, differences, field, generics};
use crate::runtime::Runtime;

/// The two halves of an impl.
struct Shape {
    /// An expression of the type `Ty`.
    ty: TokenStream,
    /// The body of a function that reads from `__tape` what the checker writes for that `Ty`.
    read: TokenStream,
}

pub fn expand(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let model = Input::new(input, &mut errors);
    generics::check_recursion(input, &model, &mut errors);
    let runtime = Runtime::find(model.attrs.krate.as_ref());
    let emitter = Emitter {
        input,
        doc: &model.attrs.doc,
        private: runtime.private(),
        runtime: &runtime,
        is_generic: !input.generics.params.is_empty(),
    };
    if let Some(errors) = errors.into_tokens() {
        let generics = Bounded {
            generics: input.generics.clone(),
            via: None,
        };
        let fallback = emitter.implement(&generics, emitter.broken());
        return quote!(#errors #fallback);
    }
    let generics = generics::bounded(input, &model, &runtime);
    let mut items = emitter.implement(&generics, emitter.shape(&model));
    items.extend(differences::warnings(input, &model));
    items
}

struct Emitter<'a> {
    input: &'a DeriveInput,
    doc: &'a str,
    runtime: &'a Runtime,
    private: TokenStream,
    is_generic: bool,
}

impl Emitter<'_> {
    fn implement(&self, bounded: &Bounded, Shape { ty, read }: Shape) -> TokenStream {
        let runtime = self.runtime;
        let private = &self.private;
        let name = &self.input.ident;
        let Bounded { generics, via } = bounded;
        let (params, _, bounds) = generics.split_for_impl();
        let (_, arguments, _) = self.input.generics.split_for_impl();
        // Through a static, the schema of a type that holds itself can point back to itself. A
        // generic type cannot have one, and keeps the trait's default.
        let schema = (!self.is_generic).then(|| {
            let schema = field::declared(&quote!(__TY), name, self.doc, private);
            quote! {
                const SCHEMA: #private::Schema = {
                    static __TY: #private::Ty = <#name as #runtime::FromAsset>::TY;
                    #schema
                };
            }
        });
        quote! {
            #[automatically_derived]
            impl #params #runtime::FromAsset #via for #name #arguments #bounds {
                const TY: #private::Ty = #ty;
                #schema

                #[cfg_attr(not(debug_assertions), inline(always))]
                fn read(__tape: &mut #private::Tape<'_>) -> Self { #read }
            }
        }
    }

    /// The shape of a type whose derive has failed. It accepts any value.
    fn broken(&self) -> Shape {
        let private = &self.private;
        Shape {
            ty: quote!(#private::Ty::Broken),
            read: quote!(#private::Tape::mismatch()),
        }
    }

    /// The shape of the whole type.
    fn shape(&self, model: &Input<'_>) -> Shape {
        let private = &self.private;
        let attrs = &model.attrs;
        let name = match &attrs.rename {
            Some(rename) => rename.value(),
            None => self.input.ident.unraw().to_string(),
        };
        let takes_null = attrs.is_serde;
        let mut shape = match &model.body {
            Body::Converted => self.converted(attrs),
            Body::Struct(fields) if fields.style == Style::Unit => Shape {
                ty: quote!(#private::Ty::Marker { name: #name, takes_null: #takes_null }),
                read: quote!(Self),
            },
            Body::Struct(fields) => self.structure(&name, fields, attrs),
            Body::Flags(fields) => self.flags(&name, fields),
            Body::Enum(variants) => self.variants(&name, variants, attrs),
        };
        let holds_itself = |field: &Field<'_>| generics::holds_itself(field.ty, &self.input.ident);
        if self.is_generic && model.fields().into_iter().any(holds_itself) {
            let id = self.recursion_id();
            let body = field::schema_of(&shape.ty, private);
            shape.ty = quote!(#private::Ty::Recursive(#id, #body));
        }
        shape
    }

    /// Tells this type apart from other recursive generic types around it.
    fn recursion_id(&self) -> u64 {
        name_hash(&self.input.to_token_stream().to_string())
    }

    /// The shape of a type with `from` or `with`, which is read as the type that it is made from.
    fn converted(&self, attrs: &Attrs) -> Shape {
        let private = &self.private;
        let ty = parse_quote!(Self);
        let schema = field::schema(&ty, attrs, self.runtime);
        Shape {
            ty: quote!(#private::Ty::Same(#schema)),
            read: field::read(&ty, attrs, self.runtime),
        }
    }

    /// The schema of a field, with a stand-in wherever a generic type holds itself.
    fn field_schema(&self, field: &Field<'_>) -> TokenStream {
        let mut ty = field.ty.clone();
        if self.is_generic && field.attrs.convert.is_none() {
            let private = &self.private;
            let id = self.recursion_id();
            generics::for_each_self(&mut ty, &self.input.ident, &mut |ty| {
                *ty = parse_quote!(#private::Recur<#id>);
            });
        }
        field::schema(&ty, &field.attrs, self.runtime)
    }

    /// The shape of a flag set, which has one bit on the tape for each field.
    fn flags(&self, name: &str, fields: &Fields<'_>) -> Shape {
        let private = &self.private;
        let unit = quote!(#private::Schema::UNIT);
        let mut members = Vec::new();
        let mut values = Vec::new();
        for flag in &fields.list {
            let Field { member, ty, .. } = flag;
            if flag.attrs.skip {
                let default = fields::default_value(flag, None);
                values.push(quote!(#member: #default));
                continue;
            }
            let word = members.len() / 32;
            let bit = 1_u32 << (members.len() % 32);
            let notes = field::Notes::new(&flag.attrs);
            members.push(field::member(&flag.names, notes, &unit, &false, private));
            values.push(quote!(#member: #private::flag::<#ty>(__words[#word] & #bit)));
        }
        let words = members.len().div_ceil(32);
        let record = Record::new(name, members).expand(private);
        Shape {
            ty: quote!(#private::Ty::Flags(#record)),
            read: quote!(let __words = __tape.words::<#words>(); Self { #(#values),* }),
        }
    }
}
