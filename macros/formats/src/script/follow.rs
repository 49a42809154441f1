//! Goes through a script's top-level statements, and keeps track of its variables and tables.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use full_moon::ast::{self, Block, Expression, LastStmt, Stmt, Var};
use prebake_syntax::{Span, SpannedStr};

use super::fold::{Known, Number, Placed};
use super::syntax::Places;

/// A key of a table.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Index(i64),
    Name(Arc<str>),
}

#[derive(Clone)]
pub(super) struct Field {
    pub key: Key,
    pub key_span: Span,
    pub value: Placed,
}

#[derive(Clone, Default)]
pub(super) struct Table {
    /// In the order of their first assignments.
    pub fields: Vec<Field>,
    positions: BTreeMap<Key, usize>,
    /// The assignments that only running the script could follow.
    pub doubts: Vec<Doubt>,
}

#[derive(Clone, Copy)]
pub(super) enum Doubt {
    UnknownKey(Span),
    Conditional(Span),
    Amended(Span),
}

impl Table {
    pub fn get(&self, key: &Key) -> Option<&Placed> {
        Some(&self.fields[*self.positions.get(key)?].value)
    }

    pub fn set(&mut self, key: &Placed, value: Placed) {
        let Some(own) = key.as_key() else {
            return self.doubts.push(Doubt::UnknownKey(key.span));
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
}

impl Placed {
    pub fn as_key(&self) -> Option<Key> {
        match &self.known {
            Known::Text(name) => Some(Key::Name(name.clone())),
            Known::Number(Number::Int(index)) => Some(Key::Index(*index)),
            _ => None,
        }
    }
}

pub(super) struct Follower {
    pub places: Places,
    /// What [`Known::Table`] refers to.
    pub tables: Vec<Table>,
    /// The variables of each open block. The first has the globals.
    scopes: Vec<BTreeMap<Arc<str>, Placed>>,
    /// How many scopes are outside the loop or the branch that is being followed, if one is.
    certain_scopes: Option<usize>,
}

impl Follower {
    pub fn new(places: Places) -> Self {
        Self {
            places,
            tables: Vec::new(),
            scopes: vec![BTreeMap::new()],
            certain_scopes: None,
        }
    }

    /// Follows a block, and gives what it returns.
    pub fn block(&mut self, block: &Block) -> Option<Placed> {
        self.scopes.push(BTreeMap::new());
        let returned = block
            .stmts()
            .find_map(|statement| self.statement(statement))
            .or_else(|| {
                let LastStmt::Return(last) = block.last_stmt()? else {
                    return None;
                };
                let nothing = Known::Nil.at(self.places.token(last.token()));
                Some(
                    last.returns()
                        .iter()
                        .next()
                        .map_or(nothing, |value| self.fold(value)),
                )
            });
        self.scopes.pop();
        returned
    }

    pub fn variable(&self, name: &str) -> Option<&Placed> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name))
    }

    fn statement(&mut self, statement: &Stmt) -> Option<Placed> {
        match statement {
            Stmt::LocalAssignment(local) => {
                let values =
                    self.values(local.expressions().iter(), local.names().len(), statement);
                for (name, value) in local.names().iter().zip(values) {
                    self.declare(self.places.word(name), value);
                }
            }
            Stmt::LocalFunction(local) => {
                self.declare(
                    self.places.word(local.name()),
                    self.function(local.body(), false, statement),
                );
            }
            Stmt::Assignment(assignment) => {
                let values = self.values(
                    assignment.expressions().iter(),
                    assignment.variables().len(),
                    statement,
                );
                for (variable, value) in assignment.variables().iter().zip(values) {
                    self.assign_to(variable, value);
                }
            }
            Stmt::FunctionDeclaration(declaration) => {
                let name = declaration.name();
                let function =
                    self.function(declaration.body(), name.method_name().is_some(), statement);
                let path: Vec<SpannedStr> = name
                    .names()
                    .iter()
                    .chain(name.method_name())
                    .map(|step| self.places.word(step))
                    .collect();
                match &path[..] {
                    [first, middle @ .., last] => {
                        let owner = middle.iter().fold(self.name(first), |owner, step| {
                            self.index(&owner, &Placed::text(step))
                        });
                        self.store(&owner, &Placed::text(last), function);
                    }
                    [only] => self.assign(only, function),
                    [] => {}
                }
            }
            Stmt::Do(inner) => return self.block(inner.block()),
            Stmt::If(_)
            | Stmt::While(_)
            | Stmt::Repeat(_)
            | Stmt::NumericFor(_)
            | Stmt::GenericFor(_) => {
                self.perhaps(statement);
            }
            _ => {}
        }
        None
    }

    /// Follows the blocks of a loop or a branch, whose assignments may or may not happen.
    fn perhaps(&mut self, statement: &Stmt) {
        let (blocks, variables): (Vec<&Block>, Vec<_>) = match statement {
            Stmt::If(branch) => {
                let others = branch
                    .else_if()
                    .into_iter()
                    .flatten()
                    .map(ast::ElseIf::block);
                (
                    [branch.block()]
                        .into_iter()
                        .chain(others)
                        .chain(branch.else_block())
                        .collect(),
                    Vec::new(),
                )
            }
            Stmt::While(repeat) => (vec![repeat.block()], Vec::new()),
            Stmt::Repeat(repeat) => (vec![repeat.block()], Vec::new()),
            Stmt::NumericFor(repeat) => (vec![repeat.block()], vec![repeat.index_variable()]),
            Stmt::GenericFor(repeat) => (vec![repeat.block()], repeat.names().iter().collect()),
            _ => return,
        };
        let outer = self.certain_scopes.replace(self.scopes.len());
        let variables = variables.into_iter().map(|name| self.places.word(name));
        self.scopes.push(
            variables
                .map(|name| (name.text, Known::Unknown.at(name.span)))
                .collect(),
        );
        for block in blocks {
            self.block(block);
        }
        self.scopes.pop();
        self.certain_scopes = outer;
    }

    /// The values of `count` variables. A function takes the comments above its `statement`.
    fn values<'a>(
        &mut self,
        expressions: impl Iterator<Item = &'a Expression>,
        count: usize,
        statement: &Stmt,
    ) -> Vec<Placed> {
        let (mut values, mut rest) = (Vec::new(), Known::Nil);
        for expression in expressions {
            rest = if matches!(
                expression,
                Expression::FunctionCall(_) | Expression::Symbol(_)
            ) {
                Known::Unknown
            } else {
                Known::Nil
            };
            values.push(self.member(expression, statement));
        }
        values.resize(count, rest.at(self.places.of(statement)));
        values
    }

    fn declare(&mut self, name: SpannedStr, value: Placed) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name.text, value);
        }
    }

    fn assign_to(&mut self, variable: &Var, value: Placed) {
        match variable {
            Var::Name(name) => self.assign(&self.places.word(name), value),
            Var::Expression(chain) => {
                let suffixes: Vec<_> = chain.suffixes().collect();
                if let [path @ .., ast::Suffix::Index(last)] = &suffixes[..] {
                    let (owner, key) = (
                        self.chain(chain.prefix(), path.iter().copied()),
                        self.key(last),
                    );
                    self.store(&owner, &key, value);
                }
            }
            _ => {}
        }
    }

    fn assign(&mut self, name: &SpannedStr, value: Placed) {
        let scope = self
            .scopes
            .iter()
            .rposition(|scope| scope.contains_key(&name.text))
            .unwrap_or(0);
        let is_certain = self.certain_scopes.is_none_or(|certain| scope >= certain);
        self.scopes[scope].insert(
            name.text.clone(),
            if is_certain {
                value
            } else {
                Known::Unknown.at(value.span)
            },
        );
    }

    fn store(&mut self, owner: &Placed, key: &Placed, value: Placed) {
        match owner.known {
            Known::Table(table) if self.certain_scopes.is_some() => {
                self.tables[table].doubts.push(Doubt::Conditional(key.span));
            }
            Known::Table(table) => self.tables[table].set(key, value),
            Known::Components(..) | Known::Property { .. } => {
                let fields = self
                    .tables
                    .iter_mut()
                    .flat_map(|table| &mut table.fields)
                    .map(|field| &mut field.value);
                for held in fields.chain(self.scopes.iter_mut().flat_map(BTreeMap::values_mut)) {
                    held.known.doubt(&owner.known, key.span);
                }
            }
            _ => {}
        }
    }
}

impl Known {
    /// Forgets what an assignment `at` a field of `changed` may have made untrue.
    fn doubt(&mut self, changed: &Self, at: Span) {
        match (&mut *self, changed) {
            (Self::Components(ty, own), Self::Components(_, other)) if own == other => {
                *self = Self::OfType(*ty)
            }
            (Self::Property { fields, .. }, Self::Property { fields: other, .. })
                if Rc::ptr_eq(fields, other) =>
            {
                Rc::make_mut(fields).doubts.push(Doubt::Amended(at));
            }
            (Self::Property { fields, .. }, Self::Components(..)) => {
                for field in &mut Rc::make_mut(fields).fields {
                    field.value.known.doubt(changed, at);
                }
            }
            _ => {}
        }
    }
}
