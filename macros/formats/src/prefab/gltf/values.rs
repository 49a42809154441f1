//! Makes the values of the components that a model offers, as if a file had written them.

use std::sync::Arc;

use prebake_syntax::value::{EntityLink, Entry, Kind, Resolved};
use prebake_syntax::{Span, SpannedStr, narrow};

/// Makes values that all have one place.
#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    /// The model's own path, which each reference repeats.
    pub file: &'a Arc<Resolved>,
    pub span: Span,
}

impl Values<'_> {
    pub fn table(self, fields: impl IntoIterator<Item = (&'static str, Kind)>) -> Kind {
        let span = self.span;
        let entry = |(key, kind): (&str, Kind)| Entry {
            key: SpannedStr {
                text: key.into(),
                span,
            },
            value: kind.at(span),
        };
        Kind::map(fields.into_iter().map(entry).collect())
    }

    pub fn list(self, items: impl IntoIterator<Item = Kind>) -> Kind {
        Kind::list(items.into_iter().map(|item| item.at(self.span)).collect())
    }

    /// The table `{file, index}` that points into the model, perhaps with one further field.
    pub fn reference(self, index: usize, extra: Option<(&'static str, Kind)>) -> Kind {
        let fields = [("file", self.path()), ("index", int(index))];
        self.table(fields.into_iter().chain(extra))
    }

    pub fn path(self) -> Kind {
        Kind::Path(self.file.clone())
    }
}

pub(super) fn int(index: usize) -> Kind {
    Kind::Int(narrow(index).into())
}

pub(super) fn float(number: f32) -> Kind {
    Kind::Float {
        wide: number.into(),
        narrow: number,
    }
}

pub(super) fn text(text: impl Into<Arc<str>>) -> Kind {
    Kind::Text(text.into())
}

/// The entity at the position `to`, in a field of the one at `from`.
pub(super) fn link(from: usize, to: usize) -> Kind {
    Kind::Entity(EntityLink::new(from, to))
}
