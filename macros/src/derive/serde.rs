//! Parses the `#[serde(..)]` attributes of one type, variant or field into a flat list.
//!
//! Only what concerns deserializing is kept. A malformed attribute is dropped in silence, because
//! serde's own derive reports it. That derive also declares the attribute: if ours did, a
//! `#[serde(..)]` without it would compile, and nothing would report a typo in it.

use proc_macro2::Ident;
use syn::meta::ParseNestedMeta;
use syn::parse::Parse;
use syn::{Attribute, LitStr, Result, Token, token};

/// The serde attributes of one item, as they are written.
#[derive(Default)]
pub struct SerdeAttrs(Vec<SerdeAttr>);

/// `name`, `name = "value"` or `name(deserialize = "value")`.
pub struct SerdeAttr {
    pub name: Ident,
    pub value: Option<LitStr>,
}

impl SerdeAttrs {
    pub fn parse(attrs: &[Attribute]) -> Self {
        let mut parsed = Self::default();
        for attr in attrs.iter().filter(|attr| attr.path().is_ident("serde")) {
            _ = attr.parse_nested_meta(|meta| parsed.item(&meta));
        }
        parsed
    }

    fn item(&mut self, meta: &ParseNestedMeta<'_>) -> Result<()> {
        let name = meta.path.require_ident()?;
        let mut push = |value| {
            let name = name.clone();
            self.0.push(SerdeAttr { name, value });
        };
        if meta.input.peek(Token![=]) {
            push(Some(meta.value()?.parse()?));
        } else if !meta.input.peek(token::Paren) {
            push(None);
        } else {
            meta.parse_nested_meta(|direction| {
                let value = direction.value()?.parse()?;
                if direction.path.is_ident("deserialize") {
                    push(Some(value));
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The first attribute of this name.
    pub fn get(&self, name: &str) -> Option<&SerdeAttr> {
        self.0.iter().find(|attr| attr.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The values of all the attributes of this name.
    pub fn texts(&self, name: &str) -> impl Iterator<Item = &LitStr> {
        let named = self.0.iter().filter(move |attr| attr.name == name);
        named.filter_map(|attr| attr.value.as_ref())
    }

    pub fn text(&self, name: &str) -> Option<LitStr> {
        self.texts(name).next().cloned()
    }

    /// The Rust code in the value of an attribute, such as the type of `from = "Type"`.
    pub fn code<T: Parse>(&self, name: &str) -> Option<T> {
        self.text(name)?.parse().ok()
    }

    /// The attribute that keeps a field or a variant from being deserialized.
    pub fn skip(&self) -> Option<&SerdeAttr> {
        self.get("skip").or_else(|| self.get("skip_deserializing"))
    }

    /// The attribute by which serde reads the item with code that an asset cannot go through.
    pub fn custom_reader(&self) -> Option<&SerdeAttr> {
        self.0.iter().find(|SerdeAttr { name, value }| {
            // The functions of `remote = "Self"` are for a handwritten `Deserialize` to call.
            let is_self = value.as_ref().is_some_and(|value| value.value() == "Self");
            name == "with"
                || name == "deserialize_with"
                || name == "try_from"
                || name == "field_identifier"
                || (name == "remote" && is_self)
        })
    }
}
