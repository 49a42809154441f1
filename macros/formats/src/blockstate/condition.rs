//! The `when` of a multipart, as a tree of tests.
//!
//! Names and values stay text here, since a block's properties may have to be inferred from these
//! very tests. `select` looks them up afterwards.

use prebake_syntax::value::Entry;
use prebake_syntax::{Diagnostic, SpannedStr, Value};

use super::json::{Reader, all_of};
use crate::block::property::value_text;

/// A tree of tests. `T` is a test as it is written, or one whose names have been looked up.
#[derive(Debug)]
pub(super) enum Condition<T = Test> {
    All(Vec<Self>),
    Any(Vec<Self>),
    Test(T),
}

/// `"property": "a|!b"`, or one `property=value` of a variant's key.
#[derive(Debug)]
pub(super) struct Test {
    pub property: SpannedStr,
    /// The test holds if any of these does, unless it `is_negated`.
    pub terms: Vec<Term>,
    pub is_negated: bool,
}

/// One of the values between the `|`s of a test.
#[derive(Debug)]
pub(super) struct Term {
    pub value: SpannedStr,
    pub is_negated: bool,
}

impl<T> Condition<T> {
    /// Evaluates the tree, given the outcome of each test.
    pub fn holds(&self, test: &impl Fn(&T) -> bool) -> bool {
        match self {
            Self::All(all) => all.iter().all(|condition| condition.holds(test)),
            Self::Any(any) => any.iter().any(|condition| condition.holds(test)),
            Self::Test(only) => test(only),
        }
    }

    /// Its tests, in file order.
    pub fn tests(&self) -> Vec<&T> {
        match self {
            Self::All(list) | Self::Any(list) => list.iter().flat_map(Self::tests).collect(),
            Self::Test(test) => vec![test],
        }
    }

    /// The same tree with each test converted. Every test is visited, even after one fails.
    pub fn try_map<U>(&self, convert: &mut impl FnMut(&T) -> Option<U>) -> Option<Condition<U>> {
        let mut each =
            |list: &[Self]| all_of(list.iter().map(|condition| condition.try_map(convert)));
        match self {
            Self::All(all) => each(all).map(Condition::All),
            Self::Any(any) => each(any).map(Condition::Any),
            Self::Test(test) => convert(test).map(Condition::Test),
        }
    }
}

impl Reader<'_> {
    /// Reads `{"OR": [..]}`, `{"AND": [..]}`, or an object of tests that must all hold.
    pub(super) fn condition(&mut self, value: &Value) -> Option<Condition> {
        let object = self.object(value, r#"{"facing": "north"}"#)?;
        let is_operator = |entry: &Entry| matches!(&*entry.key.text, "OR" | "AND");
        match object.0[..] {
            [] => {
                let error = Diagnostic::new(value.span, "this condition is empty");
                self.diagnostics
                    .push(error.help("give it a test; a part that is always drawn has no `when`"));
                None
            }
            [only] if is_operator(only) => {
                let conditions = all_of(
                    self.list(&only.value)?
                        .iter()
                        .map(|item| self.condition(item)),
                )?;
                Some(if &*only.key.text == "OR" {
                    Condition::Any(conditions)
                } else {
                    Condition::All(conditions)
                })
            }
            _ if let Some(Entry { key, .. }) = object.0.iter().find(|entry| is_operator(entry)) => {
                let error = Diagnostic::new(
                    key.span,
                    format!("`{}` must be the only key of its object", key.text),
                );
                self.diagnostics
                    .push(error.help(r#"join the two like {"AND": [{"OR": [..]}, {..}]}"#));
                None
            }
            _ => all_of(
                object
                    .0
                    .iter()
                    .map(|entry| self.test(entry).map(Condition::Test)),
            )
            .map(Condition::All),
        }
    }

    /// Reads one `"property": "a|!b"`.
    fn test(&mut self, Entry { key, value }: &Entry) -> Option<Test> {
        let mut values = match value_text(value) {
            Some(word) => word,
            None if ["or", "and"].contains(&&*key.text.to_lowercase()) => {
                let error = Diagnostic::new(key.span, format!("`{}` is not an operator", key.text));
                self.diagnostics
                    .push(error.help(format!("write `{}`", key.text.to_uppercase())));
                return None;
            }
            None => {
                return self.mismatch(
                    value,
                    "a property's value",
                    r#"write it like "north", or "north|south" for either"#,
                );
            }
        };

        // The older parser takes one `!`, for all the values. The newer takes one for each.
        let is_new = self.version.has_new_parser();
        let is_negated = !is_new && strip_negation(&mut values);
        let mut terms = Vec::new();
        for mut value in values
            .split('|')
            .into_iter()
            .filter(|value| is_new || !value.text.is_empty())
        {
            if !is_new && value.text.starts_with('!') {
                let error = Diagnostic::new(
                    value.span,
                    format!(
                        "in version {}, `!` can only start the whole test",
                        self.version
                    ),
                );
                self.diagnostics.push(
                    error.help("there, `!a|b` means neither; list the wanted values instead"),
                );
                return None;
            }
            terms.push(Term {
                is_negated: strip_negation(&mut value),
                value,
            });
        }
        if terms.is_empty() || terms.iter().any(|term| term.value.text.is_empty()) {
            let error = Diagnostic::new(
                value.span,
                format!("this test of `{}` has an empty value", key.text),
            );
            self.diagnostics
                .push(error.help("write a value after each `!`, and on both sides of each `|`"));
            return None;
        }
        Some(Test {
            property: key.clone(),
            terms,
            is_negated,
        })
    }
}

/// Takes a `!` off the front of a value, and says whether it had one.
fn strip_negation(value: &mut SpannedStr) -> bool {
    let is_negated = value.text.starts_with('!');
    if is_negated {
        *value = value.slice(1..value.text.len());
    }
    is_negated
}
