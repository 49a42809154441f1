//! Makes values of `ron2`'s syntax tree.
//!
//! Each gets the nearest kind, and its [`Spelling`](crate::value::Spelling) keeps the rest: a name,
//! the parentheses, each `Some`. The tree is that of the masked text, so names and literals are
//! read from the original, by their places.

use ron2::ast::{Expr, MapEntry, StructBody, StructExpr, StructField, TupleElement};

use super::literal;
use crate::format::map_key;
use crate::value::{Entry, Kind};
use crate::{Diagnostics, Input, Span, SpannedStr, Value};

pub(super) struct Builder<'a> {
    pub text: &'a str,
    pub input: Input<'a>,
    /// Whether newtypes are written without parentheses, so that `(x)` is always a tuple.
    pub unwraps_newtypes: bool,
    pub diagnostics: &'a mut Diagnostics,
}

impl<'a> Builder<'a> {
    /// The value of an expression. A bad literal is reported, and is invalid.
    pub fn value(&mut self, expr: &Expr<'_>) -> Value {
        let span = self.span(expr.span());
        match expr {
            Expr::Bool(boolean) => Kind::Bool(boolean.value).at(span),
            Expr::Seq(list) => {
                let items = list.items.iter().map(|item| self.value(&item.expr));
                Kind::list(items.collect()).at(span)
            }
            Expr::Map(map) => {
                let entries = map.entries.iter().filter_map(|entry| self.entry(entry));
                Kind::map(entries.collect()).at(span)
            }
            Expr::Unit(_) => wrapper(Kind::list(Vec::new()).at(span)),
            Expr::Tuple(tuple) if tuple.elements.len() == 1 && !self.unwraps_newtypes => {
                wrapper(self.tuple(&tuple.elements).at(span))
            }
            Expr::Tuple(tuple) => self.tuple(&tuple.elements).at(span),
            Expr::AnonStruct(body) => self.fields(&body.fields).at(span),
            Expr::Struct(named) => self.named(named, span),
            _ => {
                let literal = literal::read(self.written(expr.span()), span);
                let literal = self.diagnostics.take(literal);
                literal.unwrap_or_else(|| Kind::Invalid.at(span))
            }
        }
    }

    /// Reads a name, and the parentheses that may follow it.
    fn named(&mut self, named: &StructExpr<'_>, span: Span) -> Value {
        let name = self.name(&named.name.span);
        let written = self.written(&named.name.span);
        let is_some = written == "Some";
        let mut value = match &named.body {
            None => return bare_name(written, name),
            Some(StructBody::Tuple(body)) => match &body.elements[..] {
                [only] if is_some => self.value(&only.expr),
                // With `unwrap_variant_newtypes`, the parentheses of `Some` are also a tuple's.
                elements if is_some => self.tuple(elements).at(span),
                elements => wrapper(self.tuple(elements).at(span)),
            },
            Some(StructBody::Fields(body)) => self.fields(&body.fields).at(span),
        };
        if is_some {
            value.spelling_mut().somes.insert(0, name.span);
        } else {
            value.spelling_mut().name = Some(name);
        }
        value
    }

    fn tuple(&mut self, elements: &[TupleElement<'_>]) -> Kind {
        Kind::list(elements.iter().map(|item| self.value(&item.expr)).collect())
    }

    fn fields(&mut self, fields: &[StructField<'_>]) -> Kind {
        let entry = |field: &StructField<'_>| Entry {
            key: self.name(&field.name.span),
            value: self.value(&field.value),
        };
        Kind::map(fields.iter().map(entry).collect())
    }

    /// An entry of a map, unless its key is a mistake.
    fn entry(&mut self, entry: &MapEntry<'_>) -> Option<Entry> {
        let key = self.value(&entry.key);
        let value = self.value(&entry.value);
        if key.is_invalid() {
            return None;
        }
        self.diagnostics.take(map_key::entry(key, value))
    }

    /// An identifier, without the `r#` of a raw one.
    fn name(&self, place: &ron2::Span) -> SpannedStr {
        let written = self.written(place);
        let text = written.strip_prefix("r#").unwrap_or(written);
        let start = place.end_offset - text.len();
        SpannedStr {
            text: text.into(),
            span: self.input.span(start..place.end_offset),
        }
    }

    fn written(&self, place: &ron2::Span) -> &'a str {
        &self.text[place.start_offset..place.end_offset]
    }

    fn span(&self, place: &ron2::Span) -> Span {
        self.input.span(place.start_offset..place.end_offset)
    }
}

/// Marks a list as being in parentheses that may be a newtype's or a variant's.
fn wrapper(mut list: Value) -> Value {
    list.spelling_mut().is_wrapper = true;
    list
}

/// A name without parentheses. One that has a meaning of its own may still be a variant.
fn bare_name(written: &str, name: SpannedStr) -> Value {
    let meaning = match written {
        "None" => Some(Kind::Nil.at(name.span)),
        "inf" | "NaN" => literal::number(written, name.span),
        _ => None,
    };
    let mut value = match meaning {
        Some(mut value) => {
            value.spelling_mut().unquoted = Some(name.text);
            value
        }
        None => name.into(),
    };
    value.spelling_mut().is_identifier = true;
    value
}
