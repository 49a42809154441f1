//! What can be known of an expression without running it.

mod builtin;
mod operator;

use std::rc::Rc;
use std::sync::Arc;

use full_moon::ast::{self, Expression, Prefix, Suffix, TableConstructor, Var};
use full_moon::node::Node;
use full_moon::tokenizer::{Symbol, TokenReference};
use prebake_syntax::{Span, SpannedStr};

use super::VariantType;
use super::annotation::Signature;
use super::follow::{Follower, Table};
use super::literal::{self, Argument};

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
    /// A position among [`Follower::tables`].
    Table(usize),
    Function(Rc<Signature>),
    Signal(Vec<Placed>),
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
pub(super) struct Placed {
    pub known: Known,
    pub span: Span,
}

impl Known {
    pub fn at(self, span: Span) -> Placed {
        Placed { known: self, span }
    }

    pub fn as_number(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Int(int) => Some(Number::Int(*int)),
            Self::Global(path) => builtin::constant(path).map(Number::Int),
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
}

impl Placed {
    pub fn text(word: &SpannedStr) -> Self {
        Known::Text(word.text.clone()).at(word.span)
    }

    pub fn as_str(&self) -> Option<SpannedStr> {
        if let Known::Text(text) = &self.known {
            Some(SpannedStr {
                text: text.clone(),
                span: self.span,
            })
        } else {
            None
        }
    }
}

impl Follower {
    /// Folds the value of a statement or a field, whose comments describe it if it is a function.
    pub fn member(&mut self, expression: &Expression, owner: &impl Node) -> Placed {
        match expression {
            Expression::Function(function) => self.function(function.body(), false, owner),
            _ => self.fold(expression),
        }
    }

    pub fn function(&self, body: &ast::FunctionBody, has_colon: bool, owner: &impl Node) -> Placed {
        let signature = Signature::read(body, has_colon, owner, self.places);
        Known::Function(Rc::new(signature)).at(self.places.of(body.parameters_parentheses()))
    }

    pub fn fold(&mut self, expression: &Expression) -> Placed {
        let known = match expression {
            Expression::Number(token) => literal::number(&token.token().to_string())
                .map_or(Known::OfType(VariantType::Float), Known::Number),
            Expression::String(token) => return self.string(token),
            Expression::Symbol(token) if token.is_symbol(Symbol::Nil) => Known::Nil,
            Expression::Symbol(token) if !token.is_symbol(Symbol::Ellipsis) => {
                Known::Bool(token.is_symbol(Symbol::True))
            }
            Expression::Parentheses { expression, .. } => return self.fold(expression),
            Expression::Function(_) => return self.member(expression, expression),
            Expression::TableConstructor(table) => return self.table(table),
            Expression::Var(Var::Name(name)) => self.name(&self.places.word(name)).known,
            Expression::Var(Var::Expression(chain)) => {
                self.chain(chain.prefix(), chain.suffixes()).known
            }
            Expression::FunctionCall(call) => self.chain(call.prefix(), call.suffixes()).known,
            Expression::UnaryOperator { unop, expression } => {
                operator::unary(unop, &self.fold(expression).known)
            }
            Expression::BinaryOperator { lhs, binop, rhs } => {
                operator::binary(self.fold(lhs).known, binop, self.fold(rhs).known)
            }
            _ => Known::Unknown,
        };
        known.at(self.places.of(expression))
    }

    fn string(&self, token: &TokenReference) -> Placed {
        let text = literal::string(token.token_type());
        text.map_or(Known::OfType(VariantType::String), |text| {
            Known::Text(text.into())
        })
        .at(self.places.token(token))
    }

    pub fn name(&self, name: &SpannedStr) -> Placed {
        self.variable(&name.text)
            .map_or(Known::Global(name.text.clone()), |value| {
                value.known.clone()
            })
            .at(name.span)
    }

    fn table(&mut self, constructor: &TableConstructor) -> Placed {
        let (mut table, mut count) = (Table::default(), 0);
        for field in constructor.fields() {
            let (key, value) = match field {
                ast::Field::NameKey { key, value, .. } => {
                    (Placed::text(&self.places.word(key)), &**value)
                }
                ast::Field::ExpressionKey { key, value, .. } => (self.fold(key), &**value),
                ast::Field::NoKey(value) => {
                    count += 1;
                    (
                        Known::Number(Number::Int(count)).at(self.places.of(value)),
                        value,
                    )
                }
                _ => continue,
            };
            table.set(&key, self.member(value, field));
        }
        self.tables.push(table);
        Known::Table(self.tables.len() - 1).at(self.places.of(constructor.braces()))
    }

    pub fn key(&mut self, index: &ast::Index) -> Placed {
        match index {
            ast::Index::Dot { name, .. } => Placed::text(&self.places.word(name)),
            ast::Index::Brackets { expression, .. } => self.fold(expression),
            _ => Known::Unknown.at(self.places.of(index)),
        }
    }

    /// Folds `a.b(c)[d]`.
    pub fn chain<'a>(
        &mut self,
        prefix: &Prefix,
        suffixes: impl Iterator<Item = &'a Suffix>,
    ) -> Placed {
        let first = match prefix {
            Prefix::Name(name) => self.name(&self.places.word(name)),
            Prefix::Expression(expression) => self.fold(expression),
            _ => Known::Unknown.at(self.places.of(prefix)),
        };
        suffixes.fold(first, |value, suffix| {
            match (suffix, &value.known, Argument::of_call(suffix)) {
                (Suffix::Index(index), ..) => {
                    let key = self.key(index);
                    self.index(&value, &key)
                }
                (_, Known::Global(function), Some(arguments)) => {
                    let arguments = arguments
                        .into_iter()
                        .map(|argument| self.argument(argument))
                        .collect();
                    builtin::call(function, arguments, &self.tables).at(value.span)
                }
                _ => Known::Unknown.at(value.span),
            }
        })
    }

    fn argument(&mut self, argument: Argument<'_>) -> Placed {
        match argument {
            Argument::Expression(expression) => self.fold(expression),
            Argument::String(token) => self.string(token),
            Argument::Table(table) => self.table(table),
        }
    }

    pub fn index(&self, owner: &Placed, key: &Placed) -> Placed {
        let known = match (&owner.known, &key.known, key.as_key()) {
            // A key that it lacks may come from a metatable, or from a function that was called.
            (&Known::Table(table), _, Some(key)) if self.tables[table].doubts.is_empty() => self
                .tables[table]
                .get(&key)
                .map_or(Known::Unknown, |value| value.known.clone()),
            (Known::Global(owner), Known::Text(name), _) => builtin::field(owner, name),
            _ => Known::Unknown,
        };
        known.at(key.span)
    }
}

pub(super) use builtin::{constant_name, construct, named_type};
