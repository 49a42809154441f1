//! Warns where a type without `#[asset(serde)]` would silently be read otherwise than by serde.
//!
//! Such a type may well have serde attributes for its saved games alone. So there is no warning
//! where a file that is written for serde fails the build, as with most renaming: only where both
//! accept the file, and give different values.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::{Attribute, DeriveInput, Meta, Token};

use super::ast::{Body, Field, Fields, Input, Names, Style, Variant};
use super::attr::Attrs;
use super::mirror::is_named;

/// Items that make rustc show the warnings.
pub fn warnings(input: &DeriveInput, model: &Input<'_>) -> TokenStream {
    let container = &model.attrs;
    let mut warnings = Warnings::default();
    // The items stand beside the type, where its own `allow` does not reach.
    if container.is_serde || input.attrs.iter().any(allows_deprecated) {
        return warnings.0;
    }
    match &model.body {
        Body::Converted | Body::Flags(_) => return warnings.0,
        Body::Struct(fields) => warnings.fields(fields, container),
        Body::Enum(variants) => warnings.variants(variants, container),
    }
    warnings.custom_reader(container, "the type");
    if let Some(from) = container.serde.get("from") {
        let way_out = "give the type `#[asset(from = ..)]` or `#[asset(serde)]`";
        warnings.add(&from.name, way_out);
    }
    warnings.0
}

#[derive(Default)]
struct Warnings(TokenStream);

impl Warnings {
    fn variants(&mut self, variants: &[Variant<'_>], container: &Attrs) {
        for variant in variants {
            let attrs = &variant.attrs;
            self.fields(&variant.fields, attrs);
            if !variant.fields.has_conversion() {
                self.custom_reader(attrs, "the variant's fields");
            }
            if !container.untagged {
                let all = variants.iter().map(|variant| &variant.names);
                self.name_of_another(attrs, &variant.names, all);
            } else if let Some(skip) = attrs.serde.skip() {
                self.add(&skip.name, "give the variant `#[asset(skip)]`");
            }
        }
    }

    fn fields(&mut self, fields: &Fields<'_>, container: &Attrs) {
        for field in fields.unskipped() {
            if field.attrs.convert.is_none() && field.attrs.serde.skip().is_none() {
                self.custom_reader(&field.attrs, "the field");
            }
            if fields.style == Style::Named {
                let all = fields.unskipped().map(|field| &field.names);
                self.name_of_another(&field.attrs, &field.names, all);
                self.own_default(field, container);
            }
        }

        let is_none_if_absent = |field: &Field<'_>| {
            is_named(field.ty, "Option")
                && field.attrs.default.is_none()
                && !field.attrs.serde.has("default")
        };
        if let Some(default) = container.serde.get("default")
            && container.default.is_none()
            && fields.style == Style::Named
            && fields.unskipped().any(is_none_if_absent)
        {
            let way_out = "an `Option` that is left out is `None`, unless the struct has \
                           `#[asset(default)]` or `#[asset(serde)]`";
            self.add(&default.name, way_out);
        }
    }

    /// Warns of a field's `default` if a file may leave the field out, and it gets another value.
    fn own_default(&mut self, field: &Field<'_>, container: &Attrs) {
        let Some(default) = field.attrs.serde.get("default") else {
            return;
        };
        let differs = container.default.is_some()
            || (default.value.is_some() && is_named(field.ty, "Option"));
        if differs && field.attrs.default.is_none() {
            let way_out = "give the field the same `#[asset(default ..)]`, or the type \
                           `#[asset(serde)]`";
            self.add(&default.name, way_out);
        }
    }

    fn custom_reader(&mut self, attrs: &Attrs, place: &str) {
        if let Some(attr) = attrs.serde.custom_reader() {
            self.add(&attr.name, &format!("give {place} `#[asset(with = ..)]`"));
        }
    }

    /// Warns of a `rename` to what an asset calls another of `all` the fields or variants.
    fn name_of_another<'a>(
        &mut self,
        attrs: &Attrs,
        own: &Names,
        mut all: impl Iterator<Item = &'a Names>,
    ) {
        if let Some(rename) = attrs.serde.get("rename")
            && let Some(name) = &rename.value
            && attrs.rename.is_none()
            && !own.has(name)
            && all.any(|other| other.has(name))
        {
            let way_out =
                "add the same `#[asset(rename = ..)]`, or give the type `#[asset(serde)]`";
            self.add(&rename.name, way_out);
        }
    }

    /// On stable Rust a macro can warn only by using something deprecated.
    fn add(&mut self, attr: &Ident, way_out: &str) {
        let note = format!(
            "`FromAsset` ignores serde's `{attr}`, so an asset may get another value than serde \
             would give it; {way_out}"
        );
        let warning = quote_spanned!(attr.span()=> serde_attribute);
        self.0.extend(quote! {
            const _: () = {
                #[deprecated(note = #note)]
                const fn #warning() {}
                #warning();
            };
        });
    }
}

fn allows_deprecated(attr: &Attribute) -> bool {
    attr.path().is_ident("allow")
        && attr
            .parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
            .is_ok_and(|lints| lints.iter().any(|lint| lint.path().is_ident("deprecated")))
}
