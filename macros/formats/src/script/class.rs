//! The table that a script returns, as a class.

use std::sync::Arc;

use prebake_check::script::DEFAULT_BASE;
use prebake_check::suggest;
use prebake_syntax::{Diagnostic, Diagnostics, Lint, SpannedStr};

use super::fold::{Known, Placed};
use super::follow::{Doubt, Field, Follower, Key, Table};
use super::survey::Emission;
use super::syntax::Chunk;
use super::{Annotated, Parameter, Property, property};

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
        let (signals, properties, methods) = Default::default();
        Self {
            extends: DEFAULT_BASE.into(),
            name: None,
            is_tool: false,
            signals,
            properties,
            methods,
        }
    }
}

pub(super) fn read(chunk: &Chunk, emissions: &[Emission], diagnostics: &mut Diagnostics) -> Class {
    let (mut follower, mut class) = (Follower::new(chunk.places), Class::default());
    let table = match follower.block(chunk.ast.nodes()) {
        Some(Placed {
            known: Known::Table(table),
            ..
        }) => Ok(&follower.tables[table]),
        Some(Placed {
            known: Known::Unknown | Known::Global(_),
            span,
        }) => Err(
            Diagnostic::new(span, "only running the script could tell what this is")
                .help("return a table that this file makes with `{}`"),
        ),
        Some(other) => Err(Diagnostic::new(other.span, "this is no table")
            .help("a script returns its class, which is a table")),
        None => Err(Diagnostic::new(
            chunk.places.token(chunk.ast.eof()),
            "this script returns no table",
        )
        .help("end it with `return` and its class")),
    };
    let Some(table) = diagnostics.take(table) else {
        return class;
    };
    report_doubts(table, diagnostics);
    for field in &table.fields {
        if let Err(mistake) = class.add(field, table, diagnostics) {
            diagnostics.push(mistake);
        }
    }
    // A member that was left out is not to be reported as missing too.
    for emission in emissions {
        let is_member = table
            .get(&Key::Name(emission.signal.text.clone()))
            .is_some();
        if let Err(mistake) = class.check(emission)
            && (mistake.lint.is_none()
                || table.doubts.is_empty() && !(is_member && diagnostics.has_errors()))
        {
            diagnostics.push(mistake);
        }
    }
    class
}

pub(super) fn report_doubts(table: &Table, diagnostics: &mut Diagnostics) {
    for doubt in &table.doubts {
        diagnostics.push(match *doubt {
            Doubt::UnknownKey(span) => {
                Diagnostic::new(span, "only running the script could tell this key")
                    .help("write a name, or text that is constant")
            }
            Doubt::Amended(span) => {
                Diagnostic::new(span, "this changes a property after it is declared")
                    .help("write it among the property's fields")
            }
            Doubt::Conditional(span) => Diagnostic::new(
                span,
                "this is set in a loop or a branch, so only running the script could tell",
            )
            .help("set it at the top level; a method can hold the loop or the branch"),
        });
    }
}

impl Class {
    fn add(
        &mut self,
        Field {
            key,
            key_span,
            value,
        }: &Field,
        table: &Table,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        let Key::Name(name) = key else {
            return Err(
                Diagnostic::new(*key_span, "this member of the class has no name")
                    .help("write `name = ` before it"),
            );
        };
        let refuse = |expected: &str, help: &str| {
            Err(Diagnostic::new(value.span, format!("`{name}` takes {expected}")).help(help))
        };
        let word = SpannedStr {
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
                let (parameters, returns) =
                    (signature.parameters.clone(), signature.returns.clone());
                self.methods.push(Method {
                    name: word,
                    parameters,
                    is_variadic: signature.is_variadic,
                    returns,
                });
            }
            (_, Known::Signal(arguments)) => {
                let name = |argument: &Placed| {
                    let error = || {
                        Diagnostic::new(argument.span, "a signal's argument is named by a string")
                            .help("write its name in quotes")
                    };
                    diagnostics
                        .take(argument.as_str().ok_or_else(error))
                        .map_or("".into(), |name| name.text)
                };
                self.signals.push(Signal {
                    name: word,
                    arguments: arguments.iter().map(name).collect(),
                });
            }
            _ => self
                .properties
                .extend(property::read(word, value, table, diagnostics)),
        }
        Ok(())
    }

    fn check(
        &self,
        &Emission {
            ref signal,
            arguments,
            is_open,
        }: &Emission,
    ) -> Result<(), Diagnostic> {
        let Some(declared) = self
            .signals
            .iter()
            .find(|declared| declared.name.text == signal.text)
        else {
            let help = match suggest::closest(
                &signal.text,
                self.signals.iter().map(|signal| &*signal.name.text),
            ) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "declare it with `signal()`, or allow this lint if the base class has it"
                    .to_owned(),
            };
            let error = Diagnostic::new(
                signal.span,
                format!("this class has no signal `{}`", signal.text),
            );
            return Err(error.help(help).lint(Lint::UnknownSignal));
        };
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
}
