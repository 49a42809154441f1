//! One pass over all of a file's code: what it emits, what it requires, and what Lua would refuse
//! although `full_moon` does not.

use full_moon::ast::{self, Call, Expression, FunctionCall, LastStmt, Prefix, Stmt, Suffix, Var};
use full_moon::tokenizer::{Symbol, Token, TokenReference};
use full_moon::visitors::Visitor;
use prebake_check::suggest::suggest;
use prebake_syntax::{Diagnostic, Diagnostics, SpannedStr};

use super::literal::{self, Argument};
use super::syntax::{Chunk, SpanMap};

/// What a file's code names in string literals, inside functions too.
#[derive(Default)]
pub(super) struct Survey {
    pub emissions: Vec<Emission>,
    pub requests: Vec<Request>,
}

/// A `self:emit_signal("name", ..)`.
pub(super) struct Emission {
    pub signal: SpannedStr,
    /// How many arguments follow the name, for certain.
    pub arguments: usize,
    /// Whether a last call or `...` may add more.
    pub is_open: bool,
}

/// A file that a script names.
pub(super) enum Request {
    /// In a `require`.
    Module(SpannedStr),
    /// In a `pcall(require, ..)`, so it need not exist.
    OptionalModule(SpannedStr),
    /// In a `dofile` or a `loadfile`, so it may be made later.
    File(SpannedStr),
}

impl Request {
    /// The module or the path, as it is written.
    pub fn name(&self) -> &SpannedStr {
        let (Self::Module(name) | Self::OptionalModule(name) | Self::File(name)) = self;
        name
    }
}

/// Surveys a file, and reports what Lua would refuse in it.
pub(super) fn of(chunk: &Chunk, diagnostics: &mut Diagnostics) -> Survey {
    let main = Function {
        is_variadic: true,
        ..Function::default()
    };
    let mut surveyor = Surveyor {
        survey: Survey::default(),
        spans: chunk.spans,
        diagnostics,
        current: main,
        outer: Vec::new(),
    };
    surveyor.visit_ast(&chunk.ast);
    surveyor.check_jumps();
    surveyor.survey
}

/// What is needed to check the `...`, `break`s and `goto`s of one function.
#[derive(Default)]
struct Function {
    is_variadic: bool,
    /// How many loops are open.
    loops: usize,
    labels: Vec<SpannedStr>,
    jumps: Vec<SpannedStr>,
}

struct Surveyor<'a> {
    survey: Survey,
    spans: SpanMap,
    diagnostics: &'a mut Diagnostics,
    current: Function,
    /// The functions around `current`, the outermost first.
    outer: Vec<Function>,
}

fn is_loop(statement: &Stmt) -> bool {
    matches!(
        statement,
        Stmt::While(_) | Stmt::Repeat(_) | Stmt::NumericFor(_) | Stmt::GenericFor(_)
    )
}

impl Surveyor<'_> {
    /// Reports each `goto` of the current function that has no label.
    fn check_jumps(&mut self) {
        let Function { labels, jumps, .. } = &self.current;
        for jump in jumps
            .iter()
            .filter(|jump| labels.iter().all(|label| label.text != jump.text))
        {
            let error = Diagnostic::new(
                jump.span,
                format!("this function has no label `{}`", jump.text),
            );
            let known = (!labels.is_empty())
                .then(|| suggest(&jump.text, labels.iter().map(|label| &*label.text)));
            self.diagnostics.push(error.help(
                known.unwrap_or_else(|| format!("mark its target with `::{}::`", jump.text)),
            ));
        }
    }

    /// The text of an argument that is a string literal.
    fn text(&self, argument: Option<&Argument<'_>>) -> Option<SpannedStr> {
        let token = argument?.as_string()?;
        Some(SpannedStr {
            text: literal::string(token.token_type()).ok()?.into(),
            span: self.spans.token(token),
        })
    }

    /// Looks at the start of a chain such as `require("x").y`.
    fn chain(&mut self, prefix: &Prefix, first: Option<&Suffix>) {
        let Prefix::Name(name) = prefix else {
            return;
        };
        let Some(suffix) = first else {
            return;
        };
        let name = name.token().to_string();
        if name == "self" {
            self.survey.emissions.extend(self.emission(suffix));
        }
        self.survey.requests.extend(self.request(&name, suffix));
    }

    /// What a suffix of `self` emits.
    fn emission(&self, suffix: &Suffix) -> Option<Emission> {
        let Suffix::Call(Call::MethodCall(call)) = suffix else {
            return None;
        };
        if call.name().token().to_string() != "emit_signal" {
            return None;
        }
        let all = Argument::all(call.args());
        let signal = self.text(all.first())?;
        let is_open = matches!(all.last(), Some(Argument::Expression(last)) if is_multiple(last));
        Some(Emission {
            signal,
            arguments: all.len() - 1 - usize::from(is_open),
            is_open,
        })
    }

    /// The file that a call of `function` names.
    fn request(&self, function: &str, suffix: &Suffix) -> Option<Request> {
        let arguments = Argument::of_call(suffix)?;
        match (function, arguments.first()) {
            ("require", first) => self.text(first).map(Request::Module),
            ("dofile" | "loadfile", first) => self.text(first).map(Request::File),
            ("pcall", Some(Argument::Expression(Expression::Var(Var::Name(called)))))
                if called.token().to_string() == "require" =>
            {
                self.text(arguments.get(1)).map(Request::OptionalModule)
            }
            _ => None,
        }
    }

    fn refuse(&mut self, token: &TokenReference, message: &str) {
        self.diagnostics.push(Diagnostic::new(
            self.spans.token(token),
            format!("invalid Lua: {message}"),
        ));
    }
}

/// Whether an expression at the end of a list may give any number of values.
fn is_multiple(expression: &Expression) -> bool {
    matches!(expression, Expression::FunctionCall(_))
        || matches!(expression, Expression::Symbol(dots) if dots.is_symbol(Symbol::Ellipsis))
}

impl Visitor for Surveyor<'_> {
    fn visit_function_call(&mut self, call: &FunctionCall) {
        self.chain(call.prefix(), call.suffixes().next());
    }

    fn visit_var_expression(&mut self, chain: &ast::VarExpression) {
        self.chain(chain.prefix(), chain.suffixes().next());
    }

    fn visit_function_body(&mut self, body: &ast::FunctionBody) {
        let is_variadic = body
            .parameters()
            .iter()
            .any(|parameter| matches!(parameter, ast::Parameter::Ellipsis(_)));
        self.outer.push(std::mem::replace(
            &mut self.current,
            Function {
                is_variadic,
                ..Function::default()
            },
        ));
    }

    fn visit_function_body_end(&mut self, _: &ast::FunctionBody) {
        self.check_jumps();
        self.current = self.outer.pop().unwrap_or_default();
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Label(label) => self
                .current
                .labels
                .push(self.spans.identifier(label.name())),
            Stmt::Goto(jump) => self
                .current
                .jumps
                .push(self.spans.identifier(jump.label_name())),
            _ => self.current.loops += usize::from(is_loop(statement)),
        }
    }

    fn visit_stmt_end(&mut self, statement: &Stmt) {
        self.current.loops -= usize::from(is_loop(statement));
    }

    fn visit_last_stmt(&mut self, statement: &LastStmt) {
        if let LastStmt::Break(token) = statement
            && self.current.loops == 0
        {
            self.refuse(token, "this `break` is in no loop");
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        if let Expression::Symbol(dots) = expression
            && dots.is_symbol(Symbol::Ellipsis)
            && !self.current.is_variadic
        {
            self.refuse(dots, "this function has no `...` among its parameters");
        }
    }

    fn visit_string_literal(&mut self, token: &Token) {
        if let Err(escape) = literal::string(token.token_type()) {
            let error = Diagnostic::new(
                self.spans.token(token),
                format!("invalid Lua: this string has a bad escape `{escape}`"),
            );
            self.diagnostics
                .push(error.help("for a backslash, write two"));
        }
    }
}
