//! The table that a script returns, as a [`Class`].
//!
//! Each field is a setting (`extends`, `class_name`, `is_tool`), a method, a signal or else a
//! property. A field with a mistake is reported and left out, and the others are still read.

use std::sync::Arc;

use prebake_check::script::DEFAULT_BASE;
use prebake_check::suggest;
use prebake_syntax::{Diagnostic, Diagnostics, Lint, SpannedStr};

use super::interpreter::Interpreter;
use super::survey::Emission;
use super::syntax::Chunk;
use super::value::{Field, Key, Known, Spanned, Table};
use super::{Annotated, Parameter, Property, VariantType, property};

/// What a script declares, in source order.
#[derive(Debug)]
pub struct Class {
    /// Its base class.
    pub extends: Arc<str>,
    /// Its `class_name`.
    pub name: Option<Arc<str>>,
    /// Whether it runs in an editor too.
    pub is_tool: bool,
    /// Its signals.
    pub signals: Vec<Signal>,
    /// Its properties.
    pub properties: Vec<Property>,
    /// Its methods.
    pub methods: Vec<Method>,
}

/// A signal.
#[derive(Debug)]
pub struct Signal {
    /// Its name.
    pub name: SpannedStr,
    /// The names of its arguments.
    pub arguments: Vec<Arc<str>>,
}

/// A method.
#[derive(Debug)]
pub struct Method {
    /// Its name.
    pub name: SpannedStr,
    /// Its parameters after the instance.
    pub parameters: Vec<Parameter>,
    /// Whether they end in `...`.
    pub is_variadic: bool,
    /// What its comments say that it returns.
    pub returns: Vec<Annotated>,
}

impl Default for Class {
    fn default() -> Self {
        Self {
            extends: DEFAULT_BASE.into(),
            name: None,
            is_tool: false,
            signals: Vec::new(),
            properties: Vec::new(),
            methods: Vec::new(),
        }
    }
}

impl Class {
    /// A line for each thing that its Rust type is made from. Defaults and code are none.
    pub fn signature(&self) -> Vec<String> {
        let shown = |annotated: &Annotated| match annotated.ty {
            VariantType::Nil => "any".to_owned(),
            ty => format!("{ty:?}{}", if annotated.is_optional { "?" } else { "" }),
        };
        let mut lines = vec![format!("the base class `{}`", self.extends)];
        for Signal { name, arguments } in &self.signals {
            lines.push(format!(
                "the signal `{}({})`",
                name.text,
                arguments.join(", ")
            ));
        }
        for property in &self.properties {
            let has_accessor = property.has_getter || property.has_setter;
            let accessor = if has_accessor {
                " with an accessor"
            } else {
                ""
            };
            lines.push(format!(
                "the property `{}: {:?}`{accessor}",
                property.name.text, property.ty
            ));
        }
        for method in &self.methods {
            let parameters = method.parameters.iter().map(|own| shown(&own.annotated));
            let parameters: Vec<String> = parameters
                .chain(method.is_variadic.then(|| "...".to_owned()))
                .collect();
            let returns: Vec<String> = method.returns.iter().map(shown).collect();
            let arrow = if returns.is_empty() { "" } else { " -> " };
            lines.push(format!(
                "the method `{}({}){arrow}{}`",
                method.name.text,
                parameters.join(", "),
                returns.join(", ")
            ));
        }
        lines
    }
}

/// Reads the class of a parsed script, and checks the signals that its code emits.
pub(super) fn read(chunk: &Chunk, emissions: &[Emission], diagnostics: &mut Diagnostics) -> Class {
    let mut interpreter = Interpreter::new(chunk.spans);
    let returned = interpreter.block(chunk.ast.nodes());
    let mut class = Class::default();
    let Some(table) = diagnostics.take(returned_table(returned, chunk)) else {
        return class;
    };
    let table = &interpreter.tables[table];
    table.report_dynamic_writes(diagnostics);
    for field in &table.fields {
        if let Err(mistake) = class.add(field, table, diagnostics) {
            diagnostics.push(mistake);
        }
    }
    for emission in emissions {
        let Err(mistake) = class.check_emission(emission) else {
            continue;
        };
        // A member that a mistake has left out is not to be reported as missing too.
        let is_member = table
            .get(&Key::Name(emission.signal.text.clone()))
            .is_some();
        let may_be_left_out =
            !table.dynamic_writes.is_empty() || (is_member && diagnostics.has_errors());
        if mistake.lint.is_none() || !may_be_left_out {
            diagnostics.push(mistake);
        }
    }
    class
}

/// The position of the table that the script returns, among the interpreter's tables.
fn returned_table(returned: Option<Spanned>, chunk: &Chunk) -> Result<usize, Diagnostic> {
    let Some(Spanned { known, span }) = returned else {
        let end = chunk.spans.token(chunk.ast.eof());
        let error = Diagnostic::new(end, "this script returns no table");
        return Err(error.help("end it with `return` and its class"));
    };
    match known {
        Known::Table(table) => Ok(table),
        Known::Unknown | Known::Global(_) => {
            let error = Diagnostic::new(span, "only running the script could tell what this is");
            Err(error.help("return a table that this file makes with `{}`"))
        }
        _ => {
            let error = Diagnostic::new(span, "this is no table");
            Err(error.help("a script returns its class, which is a table"))
        }
    }
}

/// The name of a signal's argument, which is empty after a mistake.
fn argument_name(argument: &Spanned, diagnostics: &mut Diagnostics) -> Arc<str> {
    if let Some(name) = argument.as_str() {
        return name.text;
    }
    let error = Diagnostic::new(argument.span, "a signal's argument is named by a string");
    diagnostics.push(error.help("write its name in quotes"));
    Arc::default()
}

impl Class {
    /// Adds a field of the class's `table` as a setting or a member.
    fn add(
        &mut self,
        field: &Field,
        table: &Table,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        let Field {
            key,
            key_span,
            value,
        } = field;
        let Key::Name(name) = key else {
            return Err(
                Diagnostic::new(*key_span, "this member of the class has no name")
                    .help("write `name = ` before it"),
            );
        };
        let refuse = |expected: &str, help: &str| {
            Err(Diagnostic::new(value.span, format!("`{name}` takes {expected}")).help(help))
        };
        let member = SpannedStr {
            text: name.clone(),
            span: *key_span,
        };
        match (&**name, &value.known) {
            // Those with two underscores are Lua's, as `__index` is.
            (name, known) if name.starts_with("__") || matches!(known, Known::Nil) => {}
            ("extends", Known::Text(base) | Known::Global(base))
                if !base.contains(['.', '/']) && !base.is_empty() =>
            {
                self.extends = base.clone();
            }
            ("extends", _) => {
                return refuse(
                    "the name of one of the host's classes",
                    "write it like `\"Node\"`; a script cannot be extended",
                );
            }
            ("class_name", Known::Text(name)) => self.name = Some(name.clone()),
            ("class_name", _) => return refuse("constant text", "write it in quotes"),
            ("is_tool", Known::Bool(is_tool)) => self.is_tool = *is_tool,
            ("is_tool", _) => return refuse("`true` or `false`", "write one of the two"),
            (_, Known::Function(signature)) => {
                for mistake in &signature.mistakes {
                    diagnostics.push(mistake.clone());
                }
                self.methods.push(Method {
                    name: member,
                    parameters: signature.parameters.clone(),
                    is_variadic: signature.is_variadic,
                    returns: signature.returns.clone(),
                });
            }
            (_, Known::Signal(arguments)) => {
                let arguments = arguments
                    .iter()
                    .map(|argument| argument_name(argument, diagnostics))
                    .collect();
                self.signals.push(Signal {
                    name: member,
                    arguments,
                });
            }
            _ => self
                .properties
                .extend(property::read(member, value, table, diagnostics)),
        }
        Ok(())
    }

    /// Checks that an emitted signal is declared, and with that many arguments.
    fn check_emission(&self, emission: &Emission) -> Result<(), Diagnostic> {
        let &Emission {
            ref signal,
            arguments,
            is_open,
        } = emission;
        let declared = self
            .signals
            .iter()
            .find(|declared| declared.name.text == signal.text)
            .ok_or_else(|| self.unknown_signal(signal))?;
        let expected = declared.arguments.len();
        if arguments == expected || (is_open && arguments < expected) {
            return Ok(());
        }
        let noun = if expected == 1 {
            "argument"
        } else {
            "arguments"
        };
        let error = Diagnostic::new(
            signal.span,
            format!(
                "the signal `{}` has {expected} {noun}, but is given {arguments}",
                signal.text
            ),
        );
        let help = if expected == 0 {
            "pass none".to_owned()
        } else {
            format!("pass `{}`", declared.arguments.join("`, `"))
        };
        Err(error
            .help(help)
            .related(declared.name.span, "declared here"))
    }

    fn unknown_signal(&self, signal: &SpannedStr) -> Diagnostic {
        let declared = self.signals.iter().map(|signal| &*signal.name.text);
        let help = match suggest::closest(&signal.text, declared) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => {
                "declare it with `signal()`, or allow this lint if the base class has it".to_owned()
            }
        };
        let message = format!("this class has no signal `{}`", signal.text);
        Diagnostic::new(signal.span, message)
            .help(help)
            .lint(Lint::UnknownSignal)
    }
}
