//! Replaces each reference with a copy of the value that its label names.
//!
//! `a: &1 {x} b: *1` gives `b` the value `{x}`. A few lines of references to references can stand
//! for billions of values, so each label is expanded once, and each copy is counted against the
//! limits. A reference may turn out to be `nil`, so the rule for repeated keys is here too.

use std::collections::BTreeMap;

use super::lexer::Label;
use crate::value::{Entry, Kind, repeats};
use crate::{Diagnostic, Diagnostics, Span, Value, limits};

/// The labels and references of a document.
///
/// A reference may come before its label, so it is parsed as `Invalid` and filled in afterwards.
pub(super) struct Links {
    labels: BTreeMap<Label, Definition>,
    /// The label that each placeholder stands for, by its span.
    references: BTreeMap<Span, Label>,
    /// False if the parser skipped text, in which a label may have been.
    pub are_complete: bool,
}

/// A label, and the value that it names.
struct Definition {
    span: Span,
    state: State,
}

/// How far the references inside a labelled value are filled in.
#[derive(Clone)]
enum State {
    Parsed(Value),
    /// In progress. A reference that meets this closes a cycle.
    Expanding,
    Expanded(Expanded),
}

/// A value that has no references left.
#[derive(Clone)]
struct Expanded {
    value: Value,
    /// How many values it holds, itself included.
    size: usize,
    /// How many levels of tables it has.
    depth: usize,
}

impl Default for Links {
    fn default() -> Self {
        Self {
            labels: BTreeMap::new(),
            references: BTreeMap::new(),
            are_complete: true,
        }
    }
}

impl Links {
    /// Notes that the label at `span` names `value`.
    pub fn define(
        &mut self,
        label: Label,
        span: Span,
        value: &Value,
        diagnostics: &mut Diagnostics,
    ) {
        let definition = Definition {
            span,
            state: State::Parsed(value.clone()),
        };
        if let Some(other) = self.labels.insert(label, definition) {
            // An inner label is defined before the one around it, so order the two by place.
            let error = Diagnostic::new(span.max(other.span), "this label is defined twice");
            diagnostics.push(
                error
                    .help("give it another number")
                    .related(span.min(other.span), "first here"),
            );
        }
    }

    /// Notes a reference, and returns its placeholder.
    pub fn refer(&mut self, label: Label, span: Span) -> Kind {
        self.references.insert(span, label);
        Kind::Invalid
    }

    /// Fills in the references of the document. If that goes over a limit, all of it is invalid.
    pub fn resolve(self, document: Value, diagnostics: &mut Diagnostics) -> Value {
        if self.references.is_empty() {
            return document;
        }
        let mut expander = Expander {
            links: self,
            copied: 0,
            cycles: 0,
            diagnostics,
        };
        match expander.expand(&document, 0) {
            Ok(Expanded { value, .. }) => value,
            Err(error) => {
                expander.diagnostics.push(error);
                Kind::Invalid.at(document.span)
            }
        }
    }
}

struct Expander<'a> {
    links: Links,
    /// How many values all the references so far have copied.
    copied: usize,
    /// How many references have closed a cycle.
    cycles: usize,
    diagnostics: &'a mut Diagnostics,
}

impl Expander<'_> {
    /// Fills in the references of a value that has `level` tables around it. Fails at a limit.
    fn expand(&mut self, value: &Value, level: usize) -> Result<Expanded, Diagnostic> {
        if level > limits::SYNTAX_DEPTH && matches!(value.kind, Kind::List(_) | Kind::Map(_)) {
            return Err(too_deep(value.span));
        }
        let mut size = 1;
        let mut depth = 1;
        let mut child = |expander: &mut Self, child: &Value| {
            let child = expander.expand(child, level + 1)?;
            size += child.size;
            depth = depth.max(child.depth + 1);
            Ok(child.value)
        };
        let kind = match &value.kind {
            Kind::List(items) => Kind::list(
                items
                    .iter()
                    .map(|item| child(self, item))
                    .collect::<Result<_, _>>()?,
            ),
            Kind::Map(entries) => {
                let entries = entries.iter().map(|entry| {
                    Ok(Entry {
                        key: entry.key.clone(),
                        value: child(self, &entry.value)?,
                    })
                });
                close_map(entries.collect::<Result<_, _>>()?, self.diagnostics)
            }
            Kind::Convert(table) => {
                let table = self.expand(table, level)?;
                return Ok(Expanded {
                    value: Kind::Convert(table.value.into()).at(value.span),
                    ..table
                });
            }
            Kind::Invalid if let Some(&label) = self.links.references.get(&value.span) => {
                return self.copy(label, value, level);
            }
            _ => return Ok(scalar(value)),
        };
        Ok(Expanded {
            value: kind.at(value.span),
            size,
            depth,
        })
    }

    /// The value that a reference stands for. After a mistake, that is its invalid placeholder.
    fn copy(
        &mut self,
        label: Label,
        reference: &Value,
        level: usize,
    ) -> Result<Expanded, Diagnostic> {
        let span = reference.span;
        let Some(definition) = self.links.labels.get_mut(&label) else {
            if self.links.are_complete {
                let help = "put `&` and this number before the value to copy";
                self.diagnostics
                    .push(Diagnostic::new(span, "no label has this number").help(help));
            }
            return Ok(scalar(reference));
        };
        let defined_at = definition.span;
        let copy = match std::mem::replace(&mut definition.state, State::Expanding) {
            State::Expanded(copy) => copy,
            State::Parsed(value) => {
                let cycles = self.cycles;
                let copy = self.expand(&value, level)?;
                // A value with a cycle cut out of it would only cause further errors.
                if self.cycles == cycles {
                    copy
                } else {
                    scalar(reference)
                }
            }
            State::Expanding => {
                self.cycles += 1;
                let error = Diagnostic::new(
                    span,
                    "this reference is part of what it names, which makes a cycle",
                );
                let error = error.help("a reference is a copy, so a table cannot hold itself");
                self.diagnostics
                    .push(error.related(defined_at, "the label is here"));
                return Ok(scalar(reference));
            }
        };
        self.links.labels.insert(
            label,
            Definition {
                span: defined_at,
                state: State::Expanded(copy.clone()),
            },
        );

        self.count_copy(&copy, span, level)?;
        Ok(copy)
    }

    /// Counts the copy that the reference at `span` makes against the limits.
    fn count_copy(&mut self, copy: &Expanded, span: Span, level: usize) -> Result<(), Diagnostic> {
        self.copied += copy.size;
        let over = |what, limit| {
            Diagnostic::new(
                span,
                format!("{what} more than the limit of {limit} values"),
            )
        };
        if level + copy.depth > limits::SYNTAX_DEPTH + 1 {
            Err(too_deep(span))
        } else if copy.size > limits::COPIED_VALUES {
            Err(over("this reference copies", limits::COPIED_VALUES))
        } else if self.copied > limits::VALUES {
            Err(over(
                "with this one, the file's references copy",
                limits::VALUES,
            ))
        } else {
            Ok(())
        }
    }
}

fn scalar(value: &Value) -> Expanded {
    Expanded {
        value: value.clone(),
        size: 1,
        depth: 0,
    }
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::new(
        span,
        format!(
            "tables nest deeper than the limit of {} levels",
            limits::SYNTAX_DEPTH
        ),
    )
}

/// Makes a map of parsed entries. As in Ant, `nil` stores nothing, and a key may be repeated only
/// if its first value is a table.
pub(super) fn close_map(mut entries: Vec<Entry>, diagnostics: &mut Diagnostics) -> Kind {
    for repeat in repeats(&entries) {
        let first = &entries[repeat.first];
        if matches!(first.value.kind, Kind::Nil) {
            // The key is free until it gets a value, so start again without the leading `nil`s.
            return close_map(without_leading_nils(entries), diagnostics);
        }
        if !matches!(
            first.value.kind,
            Kind::List(_) | Kind::Map(_) | Kind::Invalid
        ) {
            diagnostics.push(repeat.error(&entries));
        }
    }
    entries.retain(|entry| !matches!(entry.value.kind, Kind::Nil));
    Kind::map(entries)
}

fn without_leading_nils(mut entries: Vec<Entry>) -> Vec<Entry> {
    let mut filled = std::collections::BTreeSet::new();
    entries.retain(|entry| {
        if !matches!(entry.value.kind, Kind::Nil) {
            filled.insert(entry.key.text.clone());
        }
        filled.contains(&entry.key.text)
    });
    entries
}
