//! `#[derive(FromAsset)]`. A type's schema and its reader are made side by side, as they must agree.

use prebake_check::name::hash as name_hash;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{DeriveInput, parse_quote};

use super::ast::{Body, Field, Fields, Input, Style, Variant};
use super::attr::{Attrs, Fallback};
use super::{Errors, field, generics};
use crate::runtime::Runtime;

/// A `Ty`, and the expression that reads what the checker writes for it.
struct Shape {
    ty: TokenStream,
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
        let private = &emitter.private;
        let fallback = emitter.implement(
            &input.generics,
            Shape {
                ty: quote!(#private::Ty::Broken),
                read: quote!(#private::Tape::mismatch()),
            },
        );
        return quote!(#errors #fallback);
    }
    emitter.implement(
        &generics::bounded(input, &model, &runtime),
        emitter.shape(&model),
    )
}

struct Emitter<'a> {
    input: &'a DeriveInput,
    runtime: &'a Runtime,
    private: TokenStream,
    is_generic: bool,
}

impl Emitter<'_> {
    fn implement(&self, generics: &syn::Generics, Shape { ty, read }: Shape) -> TokenStream {
        let Self {
            runtime, private, ..
        } = self;
        let (name, (params, arguments, bounds)) = (&self.input.ident, generics.split_for_impl());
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

    fn shape(&self, model: &Input<'_>) -> Shape {
        let (private, name) = (&self.private, self.input.ident.unraw().to_string());
        let Shape { ty, read } = match &model.body {
            Body::Converted => self.same(&parse_quote!(Self), &model.attrs),
            Body::Struct(fields) if fields.style == Style::Unit => Shape {
                ty: quote!(#private::Ty::Marker),
                read: quote!(Self),
            },
            Body::Struct(fields) => {
                self.fields(&name, &quote!(Self), fields, model.attrs.default.as_ref())
            }
            Body::Flags(fields) => self.flags(&name, fields),
            Body::Enum(variants) => self.variants(&name, variants, &model.attrs),
        };
        if self.is_generic
            && model
                .fields()
                .iter()
                .any(|field| generics::holds_itself(field.ty, &self.input.ident))
        {
            let (id, body) = (self.id(), self.schema_of(&ty));
            return Shape {
                ty: quote!(#private::Ty::Recursive(#id, #body)),
                read,
            };
        }
        Shape { ty, read }
    }

    /// Tells this type apart from other recursive generic types around it.
    fn id(&self) -> u64 {
        name_hash(&quote::ToTokens::to_token_stream(self.input).to_string())
    }

    fn schema_of(&self, ty: &TokenStream) -> TokenStream {
        let private = &self.private;
        quote!(#private::Schema::new(&const { #ty }))
    }

    fn same(&self, ty: &syn::Type, attrs: &Attrs) -> Shape {
        let (private, schema) = (&self.private, field::schema(ty, attrs, self.runtime));
        Shape {
            ty: quote!(#private::Ty::Same(#schema)),
            read: field::read(ty, attrs, self.runtime),
        }
    }

    fn field_schema(&self, field: &Field<'_>) -> TokenStream {
        let mut ty = field.ty.clone();
        if self.is_generic && field.attrs.convert.is_none() {
            let (private, id) = (&self.private, self.id());
            generics::for_each_self(&mut ty, &self.input.ident, &mut |ty| {
                *ty = parse_quote!(#private::Recur<#id>)
            });
        }
        field::schema(&ty, &field.attrs, self.runtime)
    }

    /// The data of a struct or a variant, which `path` constructs. `base` is the container's `default`.
    fn fields(
        &self,
        name: &str,
        path: &TokenStream,
        fields: &Fields<'_>,
        base: Option<&Fallback>,
    ) -> Shape {
        let private = &self.private;
        let has_default = |field: &Field<'_>| field.attrs.default.is_some() || base.is_some();
        let schemas: Vec<TokenStream> = fields
            .read()
            .map(|field| self.field_schema(field))
            .collect();
        let ty = match (fields.style, schemas.as_slice()) {
            (Style::Unit, _) => quote!(#private::Ty::Unit),
            (Style::Tuple, [only]) => quote!(#private::Ty::Same(#only)),
            (Style::Tuple, _) => quote!(#private::Ty::Tuple(&[#(#schemas),*])),
            (Style::Named, _) => {
                let members = fields.read().zip(&schemas).map(|(field, schema)| {
                    field::member(&field.names, schema, &has_default(field), private)
                });
                let record = field::record(name, members, private);
                quote!(#private::Ty::Struct(#record))
            }
        };

        let mut defaults = 0_u32;
        let values = fields.list.iter().map(|field| {
            let Field {
                member, ty, attrs, ..
            } = field;
            let fallback = if attrs.default.is_none() && base.is_some() {
                quote!(__base.#member)
            } else {
                let function =
                    field::fallback(ty, attrs.default.as_ref().unwrap_or(&Fallback::Trait));
                quote!(#function())
            };
            let read = field::read(ty, attrs, self.runtime);
            if attrs.skip {
                return quote!(#member: #fallback);
            } else if !has_default(field) {
                return quote!(#member: #read);
            }
            let next_mask = defaults
                .is_multiple_of(u32::BITS)
                .then(|| quote!(__present = __tape.word();));
            let bit = 1_u32 << (defaults % u32::BITS);
            defaults += 1;
            quote!(#member: { #next_mask if __present & #bit == 0 { #fallback } else { #read } })
        });
        let value = quote!(#path { #(#values),* });
        let mask = (defaults > 0).then(|| quote!(let mut __present;));
        let base = base
            .map(|base| field::fallback(&quote!(Self), base))
            .into_iter();
        Shape {
            ty,
            read: quote!(#mask #(let __base: Self = #base();)* #value),
        }
    }

    fn flags(&self, name: &str, fields: &Fields<'_>) -> Shape {
        let private = &self.private;
        let unit = quote!(#private::Schema::new(&#private::Ty::Unit));
        let record = field::record(
            name,
            fields
                .list
                .iter()
                .map(|flag| field::member(&flag.names, &unit, &false, private)),
            private,
        );
        let words = fields.list.len().div_ceil(32);
        let values = fields
            .list
            .iter()
            .enumerate()
            .map(|(index, Field { member, ty, .. })| {
                let (word, bit) = (index / 32, 1_u32 << (index % 32));
                quote!(#member: #private::flag::<#ty>(__words[#word] & #bit))
            });
        Shape {
            ty: quote!(#private::Ty::Flags(#record)),
            read: quote!(let __words = __tape.words::<#words>(); Self { #(#values),* }),
        }
    }

    fn variants(&self, name: &str, variants: &[Variant<'_>], attrs: &Attrs) -> Shape {
        let private = &self.private;
        let (mut members, mut arms) = (Vec::new(), Vec::new());
        for (
            index,
            Variant {
                ident,
                names,
                fields,
            },
        ) in variants.iter().enumerate()
        {
            let Shape { ty, read } = self.fields(
                &format!("{name}::{}", ident.unraw()),
                &quote!(Self::#ident),
                fields,
                None,
            );
            let index = Literal::usize_unsuffixed(index);
            members.push(field::member(names, &self.schema_of(&ty), &false, private));
            arms.push(quote!(#index => { #read }));
        }
        let record = field::record(name, members.into_iter(), private);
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
