//! An abstract interpreter for a script's top level: its statements in, the value that it returns
//! out.
//!
//! A class is often built in steps, such as `local Door = {}` and then `function Door:open()`. So
//! the interpreter keeps track of variables and tables as Lua would. It enters no function and
//! decides no branch: what a loop or a branch assigns is unknown afterwards.

mod fold;
mod operator;

use std::collections::BTreeMap;
use std::sync::Arc;

use full_moon::ast::{self, Block, Expression, LastStmt, Stmt, Var};
use prebake_syntax::SpannedStr;

use super::syntax::SpanMap;
use super::value::{DynamicWrite, Known, Spanned, Table};

/// The state of a script, as far as its statements have been followed.
pub(super) struct Interpreter {
    spans: SpanMap,
    /// What [`Known::Table`] refers to.
    pub tables: Vec<Table>,
    /// The variables of each open block. The first has the globals.
    scopes: Vec<BTreeMap<Arc<str>, Spanned>>,
    /// How many scopes are outside the loop or the branch that is being followed, if one is.
    certain_scopes: Option<usize>,
}

impl Interpreter {
    pub fn new(spans: SpanMap) -> Self {
        Self {
            spans,
            tables: Vec::new(),
            scopes: vec![BTreeMap::new()],
            certain_scopes: None,
        }
    }

    /// Follows a block, and gives what it returns.
    pub fn block(&mut self, block: &Block) -> Option<Spanned> {
        self.scopes.push(BTreeMap::new());
        let returned = self.run_until_return(block);
        self.scopes.pop();
        returned
    }

    fn run_until_return(&mut self, block: &Block) -> Option<Spanned> {
        for statement in block.stmts() {
            if let Some(returned) = self.statement(statement) {
                return Some(returned);
            }
        }
        self.returned(block)
    }

    /// The first value of the `return` that ends a block, if one does.
    fn returned(&mut self, block: &Block) -> Option<Spanned> {
        let LastStmt::Return(last) = block.last_stmt()? else {
            return None;
        };
        Some(match last.returns().iter().next() {
            Some(value) => self.fold(value),
            None => Known::Nil.at(self.spans.token(last.token())),
        })
    }

    fn variable(&self, name: &str) -> Option<&Spanned> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name))
    }

    /// Follows a statement. It gives a value only if it is a `do` block that returns one.
    fn statement(&mut self, statement: &Stmt) -> Option<Spanned> {
        match statement {
            Stmt::LocalAssignment(local) => {
                let values =
                    self.values(local.expressions().iter(), local.names().len(), statement);
                for (name, value) in local.names().iter().zip(values) {
                    self.declare(self.spans.identifier(name), value);
                }
            }
            Stmt::LocalFunction(local) => {
                let has_colon = false;
                let function = self.function(local.body(), has_colon, statement);
                self.declare(self.spans.identifier(local.name()), function);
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
                self.declare_function(declaration, statement);
            }
            Stmt::Do(inner) => return self.block(inner.block()),
            Stmt::If(_)
            | Stmt::While(_)
            | Stmt::Repeat(_)
            | Stmt::NumericFor(_)
            | Stmt::GenericFor(_) => {
                self.conditional(statement);
            }
            _ => {}
        }
        None
    }

    /// Follows `function a.b:c() .. end`.
    fn declare_function(&mut self, declaration: &ast::FunctionDeclaration, statement: &Stmt) {
        let name = declaration.name();
        let has_colon = name.method_name().is_some();
        let function = self.function(declaration.body(), has_colon, statement);
        let path: Vec<SpannedStr> = name
            .names()
            .iter()
            .chain(name.method_name())
            .map(|step| self.spans.identifier(step))
            .collect();
        match &path[..] {
            [first, middle @ .., last] => {
                let owner = middle.iter().fold(self.name(first), |owner, step| {
                    self.index(&owner, &Spanned::text(step))
                });
                self.store(&owner, &Spanned::text(last), function);
            }
            [only] => self.assign(only, function),
            [] => {}
        }
    }

    /// Follows the blocks of a loop or a branch, whose assignments may or may not happen.
    fn conditional(&mut self, statement: &Stmt) {
        let variables = match statement {
            Stmt::NumericFor(repeat) => vec![repeat.index_variable()],
            Stmt::GenericFor(repeat) => repeat.names().iter().collect(),
            _ => Vec::new(),
        };
        let outer = self.certain_scopes.replace(self.scopes.len());
        let variables = variables
            .into_iter()
            .map(|name| self.spans.identifier(name));
        self.scopes.push(
            variables
                .map(|name| (name.text, Known::Unknown.at(name.span)))
                .collect(),
        );
        for block in blocks_of(statement) {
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
    ) -> Vec<Spanned> {
        let mut values = Vec::new();
        // Variables beyond the list are `nil`, unless its last expression may give several values.
        let mut rest = Known::Nil;
        for expression in expressions {
            rest = match expression {
                Expression::FunctionCall(_) | Expression::Symbol(_) => Known::Unknown,
                _ => Known::Nil,
            };
            values.push(self.member(expression, statement));
        }
        values.resize(count, rest.at(self.spans.of(statement)));
        values
    }

    fn declare(&mut self, name: SpannedStr, value: Spanned) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name.text, value);
        }
    }

    fn assign_to(&mut self, variable: &Var, value: Spanned) {
        match variable {
            Var::Name(name) => self.assign(&self.spans.identifier(name), value),
            Var::Expression(chain) => {
                let suffixes: Vec<_> = chain.suffixes().collect();
                if let [path @ .., ast::Suffix::Index(last)] = &suffixes[..] {
                    let owner = self.chain(chain.prefix(), path.iter().copied());
                    let key = self.key(last);
                    self.store(&owner, &key, value);
                }
            }
            _ => {}
        }
    }

    /// Sets the innermost variable of that name, or else a global.
    fn assign(&mut self, name: &SpannedStr, value: Spanned) {
        let scope = self
            .scopes
            .iter()
            .rposition(|scope| scope.contains_key(&name.text))
            .unwrap_or(0);
        let is_certain = self.certain_scopes.is_none_or(|certain| scope >= certain);
        let value = if is_certain {
            value
        } else {
            Known::Unknown.at(value.span)
        };
        self.scopes[scope].insert(name.text.clone(), value);
    }

    /// Follows `owner[key] = value`.
    fn store(&mut self, owner: &Spanned, key: &Spanned, value: Spanned) {
        match owner.known {
            Known::Table(table) if self.certain_scopes.is_some() => {
                self.tables[table]
                    .dynamic_writes
                    .push(DynamicWrite::Conditional(key.span));
            }
            Known::Table(table) => self.tables[table].set(key, value),
            Known::Components(..) | Known::Property { .. } => {
                // These are copied where Lua shares them, so every copy has to learn of the change.
                let fields = self
                    .tables
                    .iter_mut()
                    .flat_map(|table| &mut table.fields)
                    .map(|field| &mut field.value);
                for held in fields.chain(self.scopes.iter_mut().flat_map(BTreeMap::values_mut)) {
                    held.known.invalidate(&owner.known, key.span);
                }
            }
            _ => {}
        }
    }
}

/// The blocks of a loop or a branch.
fn blocks_of(statement: &Stmt) -> Vec<&Block> {
    match statement {
        Stmt::If(branch) => {
            let mut blocks = vec![branch.block()];
            blocks.extend(
                branch
                    .else_if()
                    .into_iter()
                    .flatten()
                    .map(ast::ElseIf::block),
            );
            blocks.extend(branch.else_block());
            blocks
        }
        Stmt::While(repeat) => vec![repeat.block()],
        Stmt::Repeat(repeat) => vec![repeat.block()],
        Stmt::NumericFor(repeat) => vec![repeat.block()],
        Stmt::GenericFor(repeat) => vec![repeat.block()],
        _ => Vec::new(),
    }
}
