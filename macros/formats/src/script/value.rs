//! Lua's values, as far as they can be known without running a script.
//!
//! The interpreter makes these, and the readers of classes and properties take them apart.
//! Knowledge comes in degrees: `2 * 3` is the number 6, `math.random()` is some float, and `f()` is
//! unknown.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use prebake_syntax::{Diagnostic, Diagnostics, Span, SpannedStr};

use super::annotation::Signature;
use super::{VariantType, globals};

/// A Lua number. Integers stay apart from floats, as they do since Lua 5.3.
#[derive(Clone, Copy, Debug)]
pub(super) enum Number {
    Int(i64),
    Float(f64),
}

impl Number {
    #[expect(clippy::cast_precision_loss, reason = "as Lua converts")]
    pub fn float(self) -> f64 {
        match self {
            Self::Int(int) => int as f64,
            Self::Float(float) => float,
        }
    }

    /// The same as an integer, if it is one.
    #[expect(clippy::cast_possible_truncation, reason = "it is checked")]
    pub fn int(self) -> Option<i64> {
        match self {
            Self::Int(int) => Some(int),
            Self::Float(float) => Some(float as i64).filter(|&int| Self::Int(int).float() == float),
        }
    }
}

/// What is known of a value.
#[derive(Clone)]
pub(super) enum Known {
    Nil,
    Bool(bool),
    Number(Number),
    /// What `int(..)` gives.
    Int(i64),
    Text(Arc<str>),
    /// A value type, made of these numbers.
    Components(VariantType, Vec<f32>),
    /// Only the type of the value.
    OfType(VariantType),
    /// A position among the interpreter's tables.
    Table(usize),
    Function(Rc<Signature>),
    /// A call of `signal`, with its arguments.
    Signal(Vec<Spanned>),
    /// A call of `property`, or if `is_exported` of `export`.
    Property {
        fields: Rc<Table>,
        is_exported: bool,
    },
    /// A global that the script has not set, or a field of one: `Node`, `GD.OK`.
    Global(Arc<str>),
    Unknown,
}

/// What is known of a value, and where that is written.
#[derive(Clone)]
pub(super) struct Spanned {
    pub known: Known,
    pub span: Span,
}

impl Known {
    pub fn at(self, span: Span) -> Spanned {
        Spanned { known: self, span }
    }

    /// The number that this is, or that a constant such as `GD.OK` stands for.
    pub fn as_number(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Int(int) => Some(Number::Int(*int)),
            Self::Global(path) => globals::constant(path).map(Number::Int),
            _ => None,
        }
    }

    /// The type of the property that has this default. A bare number is a float.
    pub fn evident_type(&self) -> Option<VariantType> {
        Some(match self {
            Self::Bool(_) => VariantType::Bool,
            Self::Int(_) => VariantType::Int,
            Self::Text(_) => VariantType::String,
            Self::Table(_) => VariantType::Dictionary,
            Self::Components(ty, _) | Self::OfType(ty) => *ty,
            _ => self.as_number().map(|_| VariantType::Float)?,
        })
    }

    /// Forgets what an assignment `at` a field of `changed` may have made untrue.
    pub fn invalidate(&mut self, changed: &Self, at: Span) {
        match (&mut *self, changed) {
            (Self::Components(ty, own), Self::Components(_, other)) if own == other => {
                *self = Self::OfType(*ty);
            }
            (Self::Property { fields, .. }, Self::Property { fields: other, .. })
                if Rc::ptr_eq(fields, other) =>
            {
                Rc::make_mut(fields)
                    .dynamic_writes
                    .push(DynamicWrite::Amended(at));
            }
            (Self::Property { fields, .. }, Self::Components(..)) => {
                for field in &mut Rc::make_mut(fields).fields {
                    field.value.known.invalidate(changed, at);
                }
            }
            _ => {}
        }
    }
}

impl Spanned {
    /// This value as a key, if it is a known string or integer.
    pub fn as_key(&self) -> Option<Key> {
        match &self.known {
            Known::Text(name) => Some(Key::Name(name.clone())),
            Known::Number(Number::Int(index)) => Some(Key::Index(*index)),
            _ => None,
        }
    }

    /// A name as a string, as in the key of `a.name`.
    pub fn text(name: &SpannedStr) -> Self {
        Known::Text(name.text.clone()).at(name.span)
    }

    pub fn as_str(&self) -> Option<SpannedStr> {
        let Known::Text(text) = &self.known else {
            return None;
        };
        Some(SpannedStr {
            text: text.clone(),
            span: self.span,
        })
    }
}

/// A key of a table.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Index(i64),
    Name(Arc<str>),
}

/// An entry of a table.
#[derive(Clone)]
pub(super) struct Field {
    pub key: Key,
    pub key_span: Span,
    pub value: Spanned,
}

/// A table, with the fields that are certain.
#[derive(Clone, Default)]
pub(super) struct Table {
    /// In the order of their first assignments.
    pub fields: Vec<Field>,
    /// Where each key is in `fields`.
    positions: BTreeMap<Key, usize>,
    /// The assignments that only running the script could follow.
    pub dynamic_writes: Vec<DynamicWrite>,
}

/// An assignment to a table whose effect depends on running the script.
#[derive(Clone, Copy)]
pub(super) enum DynamicWrite {
    /// Its key is not constant.
    UnknownKey(Span),
    /// It is in a loop or a branch.
    Conditional(Span),
    /// It changes a property that is declared already.
    Amended(Span),
}

impl Table {
    pub fn get(&self, key: &Key) -> Option<&Spanned> {
        Some(&self.fields[*self.positions.get(key)?].value)
    }

    /// Assigns a field. One that is assigned again keeps its position.
    pub fn set(&mut self, key: &Spanned, value: Spanned) {
        let Some(own) = key.as_key() else {
            return self.dynamic_writes.push(DynamicWrite::UnknownKey(key.span));
        };
        let position = *self
            .positions
            .entry(own.clone())
            .or_insert(self.fields.len());
        let field = Field {
            key: own,
            key_span: key.span,
            value,
        };
        match self.fields.get_mut(position) {
            Some(old) => *old = field,
            None => self.fields.push(field),
        }
    }

    /// Reports each dynamic write, for a table whose every field must be known.
    pub fn report_dynamic_writes(&self, diagnostics: &mut Diagnostics) {
        for write in &self.dynamic_writes {
            diagnostics.push(match *write {
                DynamicWrite::UnknownKey(span) => {
                    Diagnostic::new(span, "only running the script could tell this key")
                        .help("write a name, or text that is constant")
                }
                DynamicWrite::Amended(span) => {
                    Diagnostic::new(span, "this changes a property after it is declared")
                        .help("write it among the property's fields")
                }
                DynamicWrite::Conditional(span) => Diagnostic::new(
                    span,
                    "this is set in a loop or a branch, so only running the script could tell",
                )
                .help("set it at the top level; a method can hold the loop or the branch"),
            });
        }
    }
}
