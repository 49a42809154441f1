//! The model of a derive's input: syn's tree with the `#[asset(..)]` attributes applied.
//!
//! Every field and variant gets the names that an asset uses for it, and skipped variants are
//! dropped. Mistakes that involve more than one attribute list, such as two fields with one name,
//! are reported here. A model is built whatever the mistakes, so that one build shows them all.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span};
use syn::ext::IdentExt;
use syn::{Data, DataEnum, DeriveInput, LitStr, Type};

use super::Errors;
use super::attr::{Attrs, Position};
use super::case::Case;

/// The type that `FromAsset` is derived for.
pub struct Input<'a> {
    pub attrs: Attrs,
    pub body: Body<'a>,
}

/// How the type is read.
pub enum Body<'a> {
    /// The container has `from` or `with`, so its fields do not matter.
    Converted,
    Struct(Fields<'a>),
    /// A struct of booleans with `flags`, which an asset writes as `a|b`.
    Flags(Fields<'a>),
    /// The variants that are not skipped.
    Enum(Vec<Variant<'a>>),
}

pub struct Variant<'a> {
    pub ident: &'a Ident,
    pub names: Names,
    pub fields: Fields<'a>,
}

/// The fields of a struct or a variant, including the skipped ones.
pub struct Fields<'a> {
    pub style: Style,
    pub list: Vec<Field<'a>>,
}

/// Whether fields are in braces, in parentheses, or absent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Named,
    Tuple,
    Unit,
}

pub struct Field<'a> {
    /// Its name in Rust, or its index.
    pub member: syn::Member,
    pub ty: &'a Type,
    pub names: Names,
    pub attrs: Attrs,
}

/// How an asset spells a field or a variant.
pub struct Names {
    pub key: LitStr,
    pub aliases: Vec<LitStr>,
}

impl<'a> Input<'a> {
    pub fn new(input: &'a DeriveInput, errors: &mut Errors) -> Self {
        let position = match &input.data {
            Data::Struct(data) if matches!(data.fields, syn::Fields::Named(_)) => Position::STRUCT,
            Data::Enum(_) => Position::ENUM,
            _ => Position::TUPLE_STRUCT,
        };
        let attrs = Attrs::parse(&input.attrs, position, errors);
        let body = match &input.data {
            _ if attrs.convert.is_some() => {
                if let Some(default) = attrs.given("default") {
                    let message = "`default` has no effect on a converted type; \
                                   put it on the type that is read";
                    errors.at(default, message);
                }
                Body::Converted
            }
            Data::Struct(data) if attrs.flags => {
                Body::Flags(Fields::new(&data.fields, &attrs, Position::FLAG, errors))
            }
            Data::Struct(data) => {
                Body::Struct(Fields::new(&data.fields, &attrs, Position::FIELD, errors))
            }
            Data::Enum(data) => Body::Enum(variants(data, &attrs, errors)),
            Data::Union(data) => {
                errors.at(
                    data.union_token,
                    "an asset cannot fill a union; use an enum, or `#[asset(from = ..)]`",
                );
                Body::Converted
            }
        };
        Self { attrs, body }
    }

    /// The fields of the struct, or of all the variants.
    pub fn fields(&self) -> Vec<&Field<'a>> {
        match &self.body {
            Body::Converted => Vec::new(),
            Body::Struct(fields) | Body::Flags(fields) => fields.list.iter().collect(),
            Body::Enum(variants) => variants
                .iter()
                .flat_map(|variant| &variant.fields.list)
                .collect(),
        }
    }
}

fn variants<'a>(data: &'a DataEnum, container: &Attrs, errors: &mut Errors) -> Vec<Variant<'a>> {
    let mut variants = Vec::new();
    for variant in &data.variants {
        let attrs = Attrs::parse(&variant.attrs, Position::VARIANT, errors);
        if attrs.skip {
            continue;
        }
        let fields = Fields::new(&variant.fields, &attrs, Position::FIELD, errors);
        if let Some(tag) = &container.tag {
            check_tagged(&variant.ident, &fields, tag, errors);
        }
        let case = container.rename_all.unwrap_or(Case::SNAKE);
        let names = Names::new(&variant.ident, &attrs, case);
        variants.push(Variant {
            ident: &variant.ident,
            names,
            fields,
        });
    }
    check_unique(variants.iter().map(|variant| &variant.names), errors);
    variants
}

/// Checks that a variant's data can share one table with the enum's `tag`.
fn check_tagged(variant: &Ident, fields: &Fields<'_>, tag: &LitStr, errors: &mut Errors) {
    if fields.style == Style::Tuple && fields.unskipped().count() != 1 {
        errors.at(
            variant,
            "with `tag`, a variant's data shares a table with the tag; give its fields names",
        );
    }
    if fields.style != Style::Named {
        return;
    }
    let tag = tag.value();
    let mut names = fields.unskipped().flat_map(|field| field.names.all());
    if let Some(name) = names.find(|name| name.value() == tag) {
        let message = format!("`{tag}` is the enum's tag already; rename this field");
        errors.at(name, message);
    }
}

impl<'a> Fields<'a> {
    /// `container` has the attributes of the struct or the variant, and `named` says which
    /// attributes a named field takes.
    pub fn new(
        fields: &'a syn::Fields,
        container: &Attrs,
        named: Position,
        errors: &mut Errors,
    ) -> Self {
        let (style, position) = match fields {
            syn::Fields::Named(_) => (Style::Named, named),
            syn::Fields::Unnamed(_) => (Style::Tuple, Position::TUPLE_FIELD),
            syn::Fields::Unit => (Style::Unit, named),
        };
        let mut list = Vec::new();
        for (field, member) in fields.iter().zip(fields.members()) {
            let attrs = Attrs::parse(&field.attrs, position, errors);
            if style == Style::Tuple
                && !attrs.skip
                && let Some(default) = attrs.given("default")
            {
                errors.at(
                    default,
                    "a file cannot leave out an unnamed field; add `skip`, or name the fields",
                );
            }
            // An unnamed field has no key, so its names are never used.
            let ident = field
                .ident
                .clone()
                .unwrap_or_else(|| Ident::new("_", Span::call_site()));
            let case = container.rename_all.unwrap_or(Case::UNCHANGED);
            list.push(Field {
                member,
                ty: &field.ty,
                names: Names::new(&ident, &attrs, case),
                attrs,
            });
        }
        let fields = Self { style, list };
        if style == Style::Named {
            check_unique(fields.unskipped().map(|field| &field.names), errors);
        }
        fields
    }

    /// The fields that are read from the asset.
    pub fn unskipped(&self) -> impl Iterator<Item = &Field<'a>> {
        self.list.iter().filter(|field| !field.attrs.skip)
    }
}

impl Names {
    /// The key is the `rename`, or else the Rust name in `case`.
    fn new(ident: &Ident, attrs: &Attrs, case: Case) -> Self {
        let key = match &attrs.rename {
            Some(rename) => rename.clone(),
            None => LitStr::new(&case.apply(&ident.unraw().to_string()), ident.span()),
        };
        Self {
            key,
            aliases: attrs.aliases.clone(),
        }
    }

    /// The key, and then the aliases.
    pub fn all(&self) -> impl Iterator<Item = &LitStr> {
        std::iter::once(&self.key).chain(&self.aliases)
    }
}

/// Reports each key or alias that an earlier one has taken.
fn check_unique<'a>(names: impl Iterator<Item = &'a Names>, errors: &mut Errors) {
    let mut seen = BTreeSet::new();
    for name in names.flat_map(Names::all) {
        let text = name.value();
        if !seen.insert(text.clone()) {
            let message = format!("the name `{text}` is taken already; change it with `rename`");
            errors.at(name, message);
        }
    }
}
