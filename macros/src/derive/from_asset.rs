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

use prebake_check::name::hash as name_hash;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{DeriveInput, parse_quote};

use super::ast::{Body, Field, Fields, Input, Style, Variant};
use super::attr::{Attrs, Fallback};
use super::{Errors, field, generics};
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
        private: runtime.private(),
        runtime: &runtime,
        is_generic: !input.generics.params.is_empty(),
    };
    if let Some(errors) = errors.into_tokens() {
        let fallback = emitter.implement(&input.generics, emitter.broken());
        return quote!(#errors #fallback);
    }
    let generics = generics::bounded(input, &model, &runtime);
    emitter.implement(&generics, emitter.shape(&model))
}

struct Emitter<'a> {
    input: &'a DeriveInput,
    runtime: &'a Runtime,
    private: TokenStream,
    is_generic: bool,
}

impl Emitter<'_> {
    fn implement(&self, generics: &syn::Generics, Shape { ty, read }: Shape) -> TokenStream {
        let runtime = self.runtime;
        let private = &self.private;
        let name = &self.input.ident;
        let (params, arguments, bounds) = generics.split_for_impl();
        // Through a static, the schema of a type that holds itself can point back to itself. A
        // generic type cannot have one, and keeps the trait's default.
        let schema = (!self.is_generic).then(|| {
            quote! {
                const SCHEMA: #private::Schema = {
                    static __TY: #private::Ty = <#name as #runtime::FromAsset>::TY;
                    #private::Schema::new(&__TY)
                };
            }
        });
        quote! {
            #[automatically_derived]
            impl #params #runtime::FromAsset for #name #arguments #bounds {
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
        let name = self.input.ident.unraw().to_string();
        let mut shape = match &model.body {
            Body::Converted => self.converted(&model.attrs),
            Body::Struct(fields) if fields.style == Style::Unit => Shape {
                ty: quote!(#private::Ty::Marker { name: #name, takes_null: false }),
                read: quote!(Self),
            },
            Body::Struct(fields) => {
                self.fields(&name, &quote!(Self), fields, model.attrs.default.as_ref())
            }
            Body::Flags(fields) => self.flags(&name, fields),
            Body::Enum(variants) => self.variants(&name, variants, &model.attrs),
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

    /// The shape of the data of a struct or a variant, which `path` constructs.
    ///
    /// `base` is the struct's own `default`, which supplies the fields that have none.
    fn fields(
        &self,
        name: &str,
        path: &TokenStream,
        fields: &Fields<'_>,
        base: Option<&Fallback>,
    ) -> Shape {
        Shape {
            ty: self.fields_ty(name, fields, base),
            read: self.read_fields(path, fields, base),
        }
    }

    fn fields_ty(&self, name: &str, fields: &Fields<'_>, base: Option<&Fallback>) -> TokenStream {
        let private = &self.private;
        let schemas: Vec<TokenStream> = fields
            .unskipped()
            .map(|field| self.field_schema(field))
            .collect();
        // A variant's name is `Enum::Variant`.
        let own_name = if name.contains("::") { "" } else { name };
        let tuple = quote!(#private::Ty::Tuple(&[#(#schemas),*]));
        match fields.style {
            Style::Unit => quote!(#private::Ty::Unit),
            Style::Tuple if let [only] = &schemas[..] => {
                quote!(#private::Ty::Newtype(#own_name, #only))
            }
            Style::Tuple if own_name.is_empty() => tuple,
            Style::Tuple => {
                let tuple = field::schema_of(&tuple, private);
                quote!(#private::Ty::Named(#name, #tuple))
            }
            Style::Named => {
                let members = fields.unskipped().zip(&schemas).map(|(field, schema)| {
                    field::member(&field.names, schema, &has_default(field, base), private)
                });
                let record = field::record(name, members, private);
                quote!(#private::Ty::Struct(#record))
            }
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

    /// A struct expression evaluates its fields as they are written, which is the tape's order.
    fn read_fields(
        &self,
        path: &TokenStream,
        fields: &Fields<'_>,
        base: Option<&Fallback>,
    ) -> TokenStream {
        let mut values = Vec::new();
        let mut mask_bits = 0;
        for field in &fields.list {
            let read = field::read(field.ty, &field.attrs, self.runtime);
            let value = if field.attrs.skip {
                default_value(field, base)
            } else if has_default(field, base) {
                let value = read_if_present(mask_bits, &read, &default_value(field, base));
                mask_bits += 1;
                value
            } else {
                read
            };
            let member = &field.member;
            values.push(quote!(#member: #value));
        }

        let declare_mask = (mask_bits > 0).then(|| quote!(let mut __present;));
        let declare_base = base.map(|base| {
            let function = field::fallback(&quote!(Self), base);
            quote!(let __base: Self = #function();)
        });
        quote!(#declare_mask #declare_base #path { #(#values),* })
    }

    /// The shape of a flag set, which has one bit on the tape for each field.
    fn flags(&self, name: &str, fields: &Fields<'_>) -> Shape {
        let private = &self.private;
        let unit = quote!(#private::Schema::new(&#private::Ty::Unit));
        let mut members = Vec::new();
        let mut values = Vec::new();
        for (index, flag) in fields.list.iter().enumerate() {
            let Field { member, ty, .. } = flag;
            let word = index / 32;
            let bit = 1_u32 << (index % 32);
            members.push(field::member(&flag.names, &unit, &false, private));
            values.push(quote!(#member: #private::flag::<#ty>(__words[#word] & #bit)));
        }
        let record = field::record(name, members.into_iter(), private);
        let words = fields.list.len().div_ceil(32);
        Shape {
            ty: quote!(#private::Ty::Flags(#record)),
            read: quote!(let __words = __tape.words::<#words>(); Self { #(#values),* }),
        }
    }

    /// The shape of an enum. However an asset writes it, the tape has the variant's position and
    /// then its data.
    fn variants(&self, name: &str, variants: &[Variant<'_>], attrs: &Attrs) -> Shape {
        let private = &self.private;
        let mut members = Vec::new();
        let mut arms = Vec::new();
        for (index, variant) in variants.iter().enumerate() {
            let ident = variant.ident;
            let full_name = format!("{name}::{}", ident.unraw());
            let path = quote!(Self::#ident);
            let Shape { ty, read } = self.fields(&full_name, &path, &variant.fields, None);
            let schema = field::schema_of(&ty, private);
            let index = Literal::usize_unsuffixed(index);
            members.push(field::member(&variant.names, &schema, &false, private));
            arms.push(quote!(#index => { #read }));
        }
        let rust_names = variants
            .iter()
            .map(|variant| variant.ident.unraw().to_string());
        let record = quote! {
            &#private::Record {
                name: #name,
                members: &[#(#members),*],
                rust_names: &[#(#private::Name::new(#rust_names)),*],
                unknown_keys: #private::UnknownKeys::Lint,
            }
        };
        let ty = match &attrs.tag {
            Some(tag) => quote!(#private::Ty::Tagged(&#private::Name::new(#tag), #record)),
            None if attrs.untagged => quote!(#private::Ty::Untagged(#record)),
            None => quote!(#private::Ty::Enum(#record)),
        };
        Shape {
            ty,
            read: quote!(match __tape.word() { #(#arms)* _ => #private::Tape::mismatch() }),
        }
    }
}

fn has_default(field: &Field<'_>, base: Option<&Fallback>) -> bool {
    field.attrs.default.is_some() || base.is_some()
}

/// The value of a field that is skipped or left out: from its own `default`, or else from the
/// struct's, or else from its type's `Default`.
fn default_value(field: &Field<'_>, base: Option<&Fallback>) -> TokenStream {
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
