//! Constant folding: an expression in, what is known of its value out.
//!
//! Folding never fails. What cannot be worked out is [`Known::Unknown`], which is a mistake only if
//! the class turns out to depend on it.

use std::rc::Rc;

use full_moon::ast::{self, Expression, Prefix, Suffix, TableConstructor, Var};
use full_moon::node::Node;
use full_moon::tokenizer::{Symbol, TokenReference};
use prebake_syntax::SpannedStr;

use super::{Interpreter, operator};
use crate::script::annotation::Signature;
use crate::script::literal::{self, Argument};
use crate::script::value::{Known, Number, Spanned, Table};
use crate::script::{VariantType, builtin};

impl Interpreter {
    /// Folds the value of a statement or a field, whose comments describe it if it is a function.
    pub(super) fn member(&mut self, expression: &Expression, owner: &impl Node) -> Spanned {
        match expression {
            Expression::Function(function) => self.function(function.body(), false, owner),
            _ => self.fold(expression),
        }
    }

    /// Reads a function's signature from its parameters and the comments above `owner`.
    pub(super) fn function(
        &self,
        body: &ast::FunctionBody,
        has_colon: bool,
        owner: &impl Node,
    ) -> Spanned {
        let signature = Signature::read(body, has_colon, owner, self.spans);
        Known::Function(Rc::new(signature)).at(self.spans.of(body.parameters_parentheses()))
    }

    /// What is known of an expression's value at this point of the script.
    pub(super) fn fold(&mut self, expression: &Expression) -> Spanned {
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
            Expression::Var(Var::Name(name)) => self.name(&self.spans.identifier(name)).known,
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
        known.at(self.spans.of(expression))
    }

    fn string(&self, token: &TokenReference) -> Spanned {
        let known = match literal::string(token.token_type()) {
            Ok(text) => Known::Text(text.into()),
            Err(_) => Known::OfType(VariantType::String),
        };
        known.at(self.spans.token(token))
    }

    /// The value of a variable. One that the script has not set is taken for a global of the host.
    pub(super) fn name(&self, name: &SpannedStr) -> Spanned {
        let known = match self.variable(&name.text) {
            Some(value) => value.known.clone(),
            None => Known::Global(name.text.clone()),
        };
        known.at(name.span)
    }

    /// Makes a new table. Values refer to it by position, so that all see later assignments.
    fn table(&mut self, constructor: &TableConstructor) -> Spanned {
        let mut table = Table::default();
        let mut count = 0;
        for field in constructor.fields() {
            let (key, value) = match field {
                ast::Field::NameKey { key, value, .. } => {
                    (Spanned::text(&self.spans.identifier(key)), &**value)
                }
                ast::Field::ExpressionKey { key, value, .. } => (self.fold(key), &**value),
                ast::Field::NoKey(value) => {
                    count += 1;
                    let index = Known::Number(Number::Int(count));
                    (index.at(self.spans.of(value)), value)
                }
                _ => continue,
            };
            table.set(&key, self.member(value, field));
        }
        self.tables.push(table);
        Known::Table(self.tables.len() - 1).at(self.spans.of(constructor.braces()))
    }

    /// The key of `.name` or `[expression]`.
    pub(super) fn key(&mut self, index: &ast::Index) -> Spanned {
        match index {
            ast::Index::Dot { name, .. } => Spanned::text(&self.spans.identifier(name)),
            ast::Index::Brackets { expression, .. } => self.fold(expression),
            _ => Known::Unknown.at(self.spans.of(index)),
        }
    }

    /// Folds `a.b(c)[d]`.
    pub(super) fn chain<'a>(
        &mut self,
        prefix: &Prefix,
        suffixes: impl Iterator<Item = &'a Suffix>,
    ) -> Spanned {
        let first = match prefix {
            Prefix::Name(name) => self.name(&self.spans.identifier(name)),
            Prefix::Expression(expression) => self.fold(expression),
            _ => Known::Unknown.at(self.spans.of(prefix)),
        };
        suffixes.fold(first, |value, suffix| self.suffix(&value, suffix))
    }

    /// Applies one index or call. Only a call of a built-in function has a known result.
    fn suffix(&mut self, value: &Spanned, suffix: &Suffix) -> Spanned {
        if let Suffix::Index(index) = suffix {
            let key = self.key(index);
            return self.index(value, &key);
        }
        if let Known::Global(function) = &value.known
            && let Some(arguments) = Argument::of_call(suffix)
        {
            let arguments = arguments
                .into_iter()
                .map(|argument| self.argument(argument))
                .collect();
            return builtin::call(function, arguments, &self.tables).at(value.span);
        }
        Known::Unknown.at(value.span)
    }

    fn argument(&mut self, argument: Argument<'_>) -> Spanned {
        match argument {
            Argument::Expression(expression) => self.fold(expression),
            Argument::String(token) => self.string(token),
            Argument::Table(table) => self.table(table),
        }
    }

    /// Folds `owner[key]`.
    pub(super) fn index(&self, owner: &Spanned, key: &Spanned) -> Spanned {
        let known = match (&owner.known, &key.known, key.as_key()) {
            // A key that it lacks may come from a metatable, or from a function that was called.
            (&Known::Table(table), _, Some(key))
                if self.tables[table].dynamic_writes.is_empty() =>
            {
                self.tables[table]
                    .get(&key)
                    .map_or(Known::Unknown, |value| value.known.clone())
            }
            (Known::Global(owner), Known::Text(name), _) => builtin::field(owner, name),
            _ => Known::Unknown,
        };
        known.at(key.span)
    }
}
