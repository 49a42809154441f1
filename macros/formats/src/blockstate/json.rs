//! JSON as the game reads it: the last of a repeated key wins, and an unknown key is ignored.
//!
//! [`Reader`] has the steps that blockstate and model files share, and the module of each construct
//! adds the method that reads it. A method that gives `None` has reported why, so its caller can go
//! on to the next value and one build finds every mistake.

use prebake_check::suggest::{self, suggest};
use prebake_syntax::value::{Entry, Kind, repeats};
use prebake_syntax::{Diagnostic, Diagnostics, Lint, Span, SpannedStr, Value};

use super::{Location, Version};
use crate::block::location::Mention;

/// Reads the values of one file, by the rules of a version of the game.
pub(super) struct Reader<'a> {
    pub version: Version,
    pub diagnostics: &'a mut Diagnostics,
    /// Whether a mod's own code reads the file, by rules of its own.
    pub has_loader: bool,
    /// Whether the game refuses the file for something that is no error here.
    pub is_rejected: bool,
}

/// The entries of an object, each key once.
pub(super) struct Object<'v>(pub Vec<&'v Entry>);

impl<'v> Object<'v> {
    pub fn entry(&self, key: &str) -> Option<&'v Entry> {
        self.0.iter().copied().find(|entry| *entry.key.text == *key)
    }

    pub fn get(&self, key: &str) -> Option<&'v Value> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// The first key that looks like a misspelling of one of `meant`.
    pub fn typo_of(&self, meant: &[&str]) -> Option<&'v SpannedStr> {
        let mut keys = self.0.iter().map(|entry| &entry.key);
        keys.find(|key| suggest::closest(&key.text, meant.iter().copied()).is_some())
    }

    /// The keys that are not among `known`, nor a mod's own: those have a namespace.
    pub fn unknown_keys(&self, known: &[&str]) -> impl Iterator<Item = &'v SpannedStr> {
        let keys = self.0.iter().map(|entry| &entry.key);
        keys.filter(|key| !known.contains(&&*key.text) && !key.text.contains(':'))
    }
}

/// Collects items without stopping at a `None`, so that each gets to report its mistakes.
pub(super) fn all_of<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.collect::<Vec<_>>().into_iter().collect()
}

impl<'a> Reader<'a> {
    pub fn new(version: Version, diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            version,
            diagnostics,
            has_loader: false,
            is_rejected: false,
        }
    }

    /// Reports a value of the wrong kind. It always gives `None`, for its caller to return.
    pub fn mismatch<T>(&mut self, value: &Value, expected: &str, help: &str) -> Option<T> {
        self.diagnostics.push(value.mismatch(expected).help(help));
        None
    }

    /// Reads an object, and warns of repeated keys. `example` shows the one that is expected.
    pub fn object<'v>(&mut self, value: &'v Value, example: &str) -> Option<Object<'v>> {
        let Some(entries) = value.as_map() else {
            return self.mismatch(value, "an object", &format!("write it like {example}"));
        };
        let mut kept: Vec<Option<&Entry>> = entries.iter().map(Some).collect();
        for repeat in repeats(entries) {
            let again = kept[repeat.again].take();
            if let Some((lost, again)) = kept[repeat.first].zip(again) {
                let warning = Diagnostic::new(
                    lost.key.span,
                    format!(
                        "the key `{}` is given again, so this value is lost",
                        lost.key.text
                    ),
                );
                self.diagnostics.push(
                    warning
                        .help("remove one")
                        .related(again.key.span, "this one wins")
                        .lint(Lint::DuplicateKey),
                );
            }
            kept[repeat.first] = again;
        }
        Some(Object(kept.into_iter().flatten().collect()))
    }

    pub fn warn_of_unknown_keys(&mut self, object: &Object<'_>, known: &[&str]) {
        for key in object.unknown_keys(known) {
            self.ignored_key(key, suggest(&key.text, known.iter().copied()));
        }
    }

    pub fn ignored_key(&mut self, key: &SpannedStr, help: String) {
        self.diagnostics.push(ignored_key(key, help));
    }

    /// Tools add keys of their own to models, so there only what looks like a typo gets a warning.
    pub fn warn_of_typos(&mut self, object: &Object<'_>, known: &[&str]) {
        for key in object.unknown_keys(known) {
            if let Some(meant) = suggest::closest(&key.text, known.iter().copied()) {
                self.warn_of_loss(ignored_key(key, format!("did you mean `{meant}`?")));
            }
        }
    }

    /// Warns of something in a model that the game passes over.
    pub fn warn_of_loss(&mut self, warning: Diagnostic) {
        if !self.has_loader {
            self.diagnostics
                .push_leniently(warning.lint(Lint::IgnoredKey));
        }
    }

    /// Warns of something for which the game refuses the whole model.
    pub fn reject(&mut self, span: Span, cause: &str, help: String) {
        if !self.has_loader {
            self.is_rejected = true;
            let warning = Diagnostic::new(span, format!("the game rejects this model, as {cause}"));
            self.diagnostics
                .push(warning.help(help).lint(Lint::RejectedModel));
        }
    }

    /// The help for something that the configured version is too old for.
    pub fn needs(&self, version: Version) -> String {
        format!(
            "that needs version {version}, and the configured one is {}",
            self.version
        )
    }

    /// The value of a key that the object at `value` must have.
    pub fn required<'v>(
        &mut self,
        value: &Value,
        object: &Object<'v>,
        key: &str,
    ) -> Option<&'v Value> {
        if let Some(found) = object.get(key) {
            return Some(found);
        }
        let message = format!("this object has no `{key}`");
        self.diagnostics.push(match object.typo_of(&[key]) {
            Some(typo) => {
                Diagnostic::new(typo.span, message).help(format!("did you mean `{key}`?"))
            }
            None => Diagnostic::new(value.span, message).help("add it"),
        });
        None
    }

    /// The same for a key whose value is text.
    pub fn required_text(
        &mut self,
        value: &Value,
        object: &Object<'_>,
        key: &str,
    ) -> Option<SpannedStr> {
        let found = self.required(value, object, key)?;
        self.text(found)
    }

    pub fn list<'v>(&mut self, value: &'v Value) -> Option<&'v [Value]> {
        value
            .as_list()
            .or_else(|| self.mismatch(value, "a list", "put it in `[]`"))
    }

    /// Reads a resource location.
    pub fn mention(&mut self, value: &Value) -> Option<Mention> {
        let mention = Mention::parse(self.text(value)?);
        self.diagnostics.take(mention)
    }

    /// The same for a model or a texture. To the game, a name such as `""` is only one that it has
    /// no file for, so that gives the `placeholder`.
    pub fn mention_or(&mut self, value: &Value, placeholder: &str) -> Option<Mention> {
        let written = self.text(value)?;
        let error = match Location::parse(&written) {
            Ok(location) => return Some(Mention { location, written }),
            Err(error) => error,
        };
        let is_legal = Location::split(&written.text).has_legal_characters();
        self.diagnostics
            .push(if is_legal { error.local() } else { error });
        is_legal.then(|| Mention {
            location: Location::split(placeholder),
            written,
        })
    }

    pub fn text(&mut self, value: &Value) -> Option<SpannedStr> {
        value
            .as_str()
            .or_else(|| self.mismatch(value, "text", "put it in quotes"))
    }

    /// Reads a boolean. The older parser takes one in quotes too.
    pub fn boolean(&mut self, value: &Value) -> Option<bool> {
        match &value.kind {
            Kind::Bool(boolean) => Some(*boolean),
            Kind::Text(text)
                if !self.version.has_new_parser()
                    && let Ok(boolean) = text.parse() =>
            {
                Some(boolean)
            }
            _ => self.mismatch(value, "`true` or `false`", "write it without quotes"),
        }
    }

    /// A boolean that the object may leave out.
    pub fn flag(&mut self, object: &Object<'_>, key: &str, default: bool) -> bool {
        object
            .get(key)
            .and_then(|flag| self.boolean(flag))
            .unwrap_or(default)
    }

    /// Reads a whole number. The older parser drops a fraction.
    pub fn integer(&mut self, value: &Value) -> Option<i64> {
        match value.kind {
            Kind::Int(int) => Some(int),
            #[expect(
                clippy::cast_possible_truncation,
                reason = "the older parser truncates"
            )]
            Kind::Float { wide, .. } if wide.fract() == 0.0 || !self.version.has_new_parser() => {
                Some(wide as i64)
            }
            _ => self.mismatch(
                value,
                "a whole number",
                "write it without quotes or a fraction",
            ),
        }
    }

    /// Reads a number.
    pub fn float(&mut self, value: &Value) -> Option<f32> {
        match value.kind {
            #[expect(
                clippy::cast_precision_loss,
                reason = "the game holds these as `f32` too"
            )]
            Kind::Int(int) => Some(int as f32),
            Kind::Float { narrow, .. } if narrow.is_finite() => Some(narrow),
            _ => self.mismatch(value, "a number", "write it like 8 or 0.5"),
        }
    }

    /// A multiple of 90 degrees, as quarter turns below 4.
    pub fn turn(&mut self, value: &Value) -> Option<u8> {
        let degrees = self.integer(value)?;
        if degrees % 90 != 0 || i32::try_from(degrees).is_err() {
            let error = Diagnostic::new(
                value.span,
                format!("a turn of {degrees} degrees is not allowed"),
            );
            self.diagnostics.push(error.help("write 0, 90, 180 or 270"));
            return None;
        }
        (degrees / 90).rem_euclid(4).try_into().ok()
    }
}

/// The warning for a key that the game passes over.
pub(super) fn ignored_key(key: &SpannedStr, help: String) -> Diagnostic {
    let message = format!("the game ignores the unknown key `{}`", key.text);
    Diagnostic::new(key.span, message)
        .help(help)
        .lint(Lint::IgnoredKey)
}
