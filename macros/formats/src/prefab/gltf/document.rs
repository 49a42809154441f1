//! Reads the fields of a glTF document, as its specification says to.
//!
//! glTF links its objects by index. Each is checked here, so that the code that builds the entities
//! can index freely. Reading goes on after a mistake, to report all of them.

use std::sync::Arc;

use prebake_syntax::value::{Kind, repeats};
use prebake_syntax::{Diagnostic, Diagnostics, Lint, Span, SpannedStr, Value};

use crate::prefab::scene;

/// An index, and where it is written.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub target: usize,
    pub span: Span,
}

/// Reads one document.
pub(super) struct Reader<'a, 'd> {
    pub document: &'a Value,
    pub diagnostics: &'d mut Diagnostics,
    /// Whether a mistake only warns, as one does that leaves the nodes a tree.
    pub is_lenient: bool,
    /// Whether no mistake has been an error.
    pub is_valid: bool,
}

impl<'a> Reader<'a, '_> {
    pub fn name(&mut self, object: &Value) -> Option<SpannedStr> {
        let name = object
            .get("name")
            .filter(|name| !matches!(name.kind, Kind::Nil))?;
        if name.as_str().is_none() {
            self.fail(name.mismatch("a name"));
        }
        name.as_str()
    }

    /// Reads the optional field `key`, which is an index into the document's `list`.
    pub fn index(&mut self, object: &Value, key: &str, list: &str) -> Option<usize> {
        Some(self.link(object.get(key)?, list)?.target)
    }

    /// Reads an index into one of the document's lists.
    pub fn link(&mut self, index: &Value, list: &str) -> Option<Link> {
        let items = self.document.get(list).and_then(Value::as_list);
        self.link_into(index, list, items.map_or(0, <[_]>::len))
    }

    /// Reads an index into a `list` of `len` items.
    pub fn link_into(&mut self, index: &Value, list: &str, len: usize) -> Option<Link> {
        let span = index.span;
        let error = match integer(index) {
            Some(number) => match usize::try_from(number) {
                Ok(target) if target < len => return Some(Link { target, span }),
                _ => Diagnostic::new(span, format!("`{list}` has no item {number}")),
            },
            None => index.mismatch(&format!("an index into `{list}`")),
        };
        self.fail(error.help(format!("it has {len}, counted from 0")));
        None
    }

    /// Reads an optional number.
    pub fn number(&mut self, object: &Value, key: &str) -> Option<f32> {
        self.as_number(object.get(key)?)
    }

    /// Reads an optional list of numbers.
    pub fn numbers(&mut self, object: &'a Value, key: &str) -> Option<Vec<f32>> {
        object.get(key)?;
        let items = self.list(object, key).iter();
        items.map(|item| self.as_number(item)).collect()
    }

    fn as_number(&mut self, value: &Value) -> Option<f32> {
        let report = |error: Option<Diagnostic>| error.map(|error| self.fail(error));
        scene::number(value).map_err(report).ok()
    }

    /// Reads an optional list.
    pub fn list(&mut self, object: &'a Value, key: &str) -> &'a [Value] {
        let Some(value) = object.get(key) else {
            return &[];
        };
        value.as_list().unwrap_or_else(|| {
            self.fail(value.mismatch("a list"));
            &[]
        })
    }

    /// Reads an optional list of objects.
    pub fn objects(&mut self, object: &'a Value, key: &str) -> &'a [Value] {
        let items = self.list(object, key);
        for item in items.iter().filter(|item| item.as_map().is_none()) {
            self.fail(item.mismatch("an object"));
        }
        items
    }

    pub fn fail(&mut self, error: Diagnostic) {
        if self.is_lenient {
            self.diagnostics.push(error.lint(Lint::InvalidModel));
        } else {
            self.is_valid = false;
            self.diagnostics.push(error);
        }
    }
}

/// An integer, which glTF may also write as `1.0` or `1e0`.
#[expect(clippy::cast_possible_truncation, reason = "it has no fraction")]
fn integer(value: &Value) -> Option<i64> {
    match value.kind {
        Kind::Int(number) => Some(number),
        Kind::Float { wide, .. } if wide.fract() == 0.0 && wide.abs() < 1e15 => Some(wide as i64),
        _ => None,
    }
}

/// Gives each key that an object has twice its last value, at every depth.
pub(super) fn keep_last_of_repeats(value: &mut Value, diagnostics: &mut Diagnostics) {
    match &mut value.kind {
        Kind::List(items) => {
            for item in Arc::make_mut(items) {
                keep_last_of_repeats(item, diagnostics);
            }
        }
        Kind::Map(entries) => {
            let entries = Arc::make_mut(entries);
            let mut is_kept = vec![true; entries.len()];
            for repeat in repeats(entries) {
                let warning = repeat.error(entries).help("the last one counts");
                diagnostics.push_leniently(warning.lint(Lint::DuplicateKey));
                entries[repeat.first].value = entries[repeat.again].value.clone();
                is_kept[repeat.again] = false;
            }
            let mut is_kept = is_kept.into_iter();
            entries.retain(|_| is_kept.next() == Some(true));
            for entry in entries {
                keep_last_of_repeats(&mut entry.value, diagnostics);
            }
        }
        _ => {}
    }
}
