//! The model of a derive's input: syn's tree with the `#[asset(..)]` attributes applied.
//!
//! Every field and variant gets the names that an asset uses for it, and skipped variants are
//! dropped. Mistakes that involve more than one attribute list, such as two fields with one name,
//! are reported here. A model is built whatever the mistakes, so that one build shows them all.

use std::collections::HashSet;

use prebake_check::suggest::suggest;
use proc_macro2::{Ident, Span};
use syn::ext::IdentExt;
use syn::{Data, DataEnum, DeriveInput, LitStr, Type};

use super::attr::{Attrs, Position, UnknownKeys};
use super::case::Case;
use super::{Errors, mirror};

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
    pub attrs: Attrs,
}

/// The fields of a struct or a variant, including the skipped ones.
pub struct Fields<'a> {
    pub style: Style,
    pub list: Vec<Field<'a>>,
}

/// How an asset writes the fields that are not skipped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// As a table.
    Named,
    /// As a list.
    Tuple,
    /// As the only one, which RON may put in parentheses.
    Newtype,
    /// As the only one, in every format.
    Transparent,
    /// There are none.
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
        let mut attrs = Attrs::parse(&input.attrs, position, errors);
        if attrs.is_serde {
            mirror::container(&mut attrs, matches!(input.data, Data::Enum(_)), errors);
        }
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
                let mut fields = Fields::new(&data.fields, &attrs, Position::FIELD, errors);
                // serde reads the field of a newtype struct even if it is told to skip it.
                if let (Style::Tuple, [only]) = (fields.style, &mut fields.list[..])
                    && only.attrs.given("skip").is_none()
                {
                    only.attrs.skip = false;
                    fields.style = Style::Newtype;
                }
                Body::Struct(fields)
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
    let variants: Vec<Variant<'a>> = data
        .variants
        .iter()
        .filter_map(|variant| Variant::new(variant, container, errors))
        .collect();
    let named = variants.iter().filter(|variant| !variant.attrs.untagged);
    check_unique(named.map(|variant| &variant.names), errors);
    variants
}

impl<'a> Variant<'a> {
    /// Gives `None` for a variant that is skipped.
    fn new(variant: &'a syn::Variant, container: &Attrs, errors: &mut Errors) -> Option<Self> {
        let mut attrs = Attrs::parse(&variant.attrs, Position::VARIANT, errors);
        if container.is_serde {
            mirror::variant(&mut attrs, container);
        }
        if attrs.skip {
            return None;
        }
        if attrs.unknown_keys == UnknownKeys::Lint {
            attrs.unknown_keys = container.unknown_keys;
        }

        let mut fields = Fields::new(&variant.fields, &attrs, Position::FIELD, errors);
        if attrs.is_serde {
            // To serde, a variant whose only field is skipped has no data.
            if fields.style == Style::Tuple && fields.list.len() == 1 {
                fields.style = Style::Unit;
            }
            if !fields.has_conversion() {
                mirror::refuse_custom_reader(&attrs.serde, "the variant's fields", errors);
            }
        }
        if let Some(ignore) = attrs.given("ignore_unknown")
            && fields.style != Style::Named
        {
            let message = "`ignore_unknown` needs a variant with braces; write `{}` for no \
                           fields, or put it on the type that the variant holds";
            errors.at(ignore, message);
        }
        // serde checks its own `tag`.
        if let Some(tag) = &container.tag
            && container.given("tag").is_some()
            && container.content.is_none()
            && !attrs.untagged
        {
            check_tagged(&variant.ident, &fields, tag, errors);
        }

        let usual_case = if attrs.is_serde {
            Case::UNCHANGED
        } else {
            Case::SNAKE
        };
        let case = container.rename_all.unwrap_or(usual_case);
        Some(Self {
            ident: &variant.ident,
            names: Names::new(&variant.ident, &attrs, case),
            fields,
            attrs,
        })
    }
}

/// Checks that a variant's data can share one table with the enum's `tag`.
fn check_tagged(variant: &Ident, fields: &Fields<'_>, tag: &LitStr, errors: &mut Errors) {
    if fields.style == Style::Tuple {
        errors.at(
            variant,
            "with `tag`, a variant's data shares a table with the tag; give its fields names",
        );
    }
    if fields.style != Style::Named {
        return;
    }
    let tag = tag.value();
    let mut names = fields.keyed().flat_map(|field| field.names.all());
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
            let mut attrs = Attrs::parse(&field.attrs, position, errors);
            if container.is_serde {
                mirror::field(&mut attrs, &field.ty, container, errors);
            }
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
        let mut fields = Self { style, list };
        if fields.unskipped().count() == 1 {
            if container.transparent {
                fields.style = Style::Transparent;
            } else if style == Style::Tuple && (!container.is_serde || fields.list.len() == 1) {
                fields.style = Style::Newtype;
            }
        }
        if style == Style::Named {
            check_unique(fields.keyed().map(|field| &field.names), errors);
            fields.check_siblings(errors);
        }
        fields
    }

    /// Checks that each `at_most` names another field that has a key.
    fn check_siblings(&self, errors: &mut Errors) {
        for field in self.keyed() {
            let Some(written) = &field.attrs.at_most else {
                continue;
            };
            let name = written.unraw().to_string();
            let message = match self.find(written) {
                Some(sibling) if sibling.member == field.member => {
                    format!("`{name}` is this field itself; name the field that bounds it")
                }
                Some(sibling) if sibling.attrs.skip || sibling.attrs.flatten => {
                    format!("`{name}` has no key in a file; name a field that does, or use `range`")
                }
                Some(_) => continue,
                None => {
                    let others = self.keyed().filter(|other| other.member != field.member);
                    let others: Vec<String> = others.filter_map(Field::rust_name).collect();
                    let help = suggest(&name, others.iter().map(String::as_str));
                    format!("there is no field `{name}` beside this one; {help}")
                }
            };
            errors.at(written, message);
        }
    }

    /// The field that has this name in Rust.
    pub fn find(&self, name: &Ident) -> Option<&Field<'a>> {
        let name = Some(name.unraw().to_string());
        self.list.iter().find(|field| field.rust_name() == name)
    }

    /// Whether any field has `from` or `with`.
    pub fn has_conversion(&self) -> bool {
        self.list.iter().any(|field| field.attrs.convert.is_some())
    }

    /// The fields that are read, apart from the flattened ones.
    pub fn keyed(&self) -> impl Iterator<Item = &Field<'a>> {
        self.unskipped().filter(|field| !field.attrs.flatten)
    }

    /// The fields that are read from the asset.
    pub fn unskipped(&self) -> impl Iterator<Item = &Field<'a>> {
        self.list.iter().filter(|field| !field.attrs.skip)
    }
}

impl Field<'_> {
    fn rust_name(&self) -> Option<String> {
        match &self.member {
            syn::Member::Named(ident) => Some(ident.unraw().to_string()),
            syn::Member::Unnamed(_) => None,
        }
    }
}

impl Names {
    /// The key is the `rename`, or else the Rust name in `case`.
    fn new(ident: &Ident, attrs: &Attrs, case: Case) -> Self {
        let key = match &attrs.rename {
            Some(rename) => rename.clone(),
            None => LitStr::new(&case.apply(&ident.unraw().to_string()), ident.span()),
        };
        let mut names = Self {
            key,
            aliases: Vec::new(),
        };
        // serde lets an item repeat its own name, and an alias may be given to both of us.
        for alias in &attrs.aliases {
            if !names.has(alias) {
                names.aliases.push(alias.clone());
            }
        }
        names
    }

    /// Whether `name` is the key or an alias.
    pub fn has(&self, name: &LitStr) -> bool {
        self.all().any(|own| own.value() == name.value())
    }

    /// The key, and then the aliases.
    pub fn all(&self) -> impl Iterator<Item = &LitStr> {
        std::iter::once(&self.key).chain(&self.aliases)
    }
}

/// Reports each key or alias that an earlier one has taken.
fn check_unique<'a>(names: impl Iterator<Item = &'a Names>, errors: &mut Errors) {
    let mut seen = HashSet::new();
    for name in names.flat_map(Names::all) {
        let text = name.value();
        if !seen.insert(text.clone()) {
            let message = format!("the name `{text}` is taken already; change it with `rename`");
            errors.at(name, message);
        }
    }
}
