//! One blockstate file, as far as it can be read without knowing its block.
//!
//! A file has `variants`, whose keys each select one part, or a `multipart`, whose cases each add a
//! part where their condition holds, or both. A variant's key is read as a list of tests, so the
//! later stages treat the two alike.

use prebake_check::suggest::suggest;
use prebake_syntax::value::Entry;
use prebake_syntax::{Diagnostic, Span, SpannedStr, Value};

use super::Part;
use super::condition::{Condition, Term, Test};
use super::json::{Object, Reader, all_of};
use crate::block::location::Mention;

/// The top-level keys that mark another program's format, and its name.
const DIALECTS: [(&str, &str); 2] = [
    ("forge_marker", "Forge's blockstate format"),
    ("neoforge:definition_type", "a NeoForge mod's own format"),
];

/// The content of a blockstate file.
pub(super) struct Definition {
    /// The `variants` key, or else the whole file.
    pub span: Span,
    pub variants: Vec<Variant>,
    /// Empty if the file has none.
    pub multipart: Vec<Case>,
    /// Every model that it names.
    pub mentions: Vec<Mention>,
    /// False if a mistake has left a key or a condition out.
    pub is_whole: bool,
    /// Whether its mistakes are to have the effect that they have in the game.
    pub is_excused: bool,
}

/// One entry of `variants`.
pub(super) struct Variant {
    pub key: SpannedStr,
    /// One per property, each with one plain term.
    pub tests: Vec<Test>,
    pub part: Part,
}

/// One item of `multipart`.
pub(super) struct Case {
    /// Its condition, and the place of the key `when`.
    pub when: Option<(Condition, Span)>,
    pub part: Part,
}

impl Definition {
    /// Every test of a property, in file order.
    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        let conditions = self.multipart.iter().filter_map(|case| case.when.as_ref());
        let of_variants = self.variants.iter().flat_map(|variant| &variant.tests);
        of_variants.chain(conditions.flat_map(|(condition, _)| condition.tests()))
    }
}

impl Reader<'_> {
    /// Gives `None` if the file is no blockstate file at all.
    pub(super) fn definition(&mut self, document: &Value, is_excused: bool) -> Option<Definition> {
        let object = self.object(document, r#"{"variants": {..}}"#)?;
        if let Some((marker, dialect)) = DIALECTS
            .iter()
            .find_map(|(key, dialect)| Some((object.entry(key)?, dialect)))
        {
            let error = Diagnostic::new(
                marker.key.span,
                format!("this file is in {dialect}, which prebake does not read"),
            );
            self.diagnostics.push(error.help(
                "rewrite it with the game's own `variants` or `multipart`, and remove this key",
            ));
            return None;
        }
        let [variants, multipart] = self.members(document, &object)?;

        let span = variants.map_or(document.span, |variants| variants.key.span);
        let mut definition = Definition {
            span,
            variants: Vec::new(),
            multipart: Vec::new(),
            mentions: Vec::new(),
            is_whole: true,
            is_excused,
        };
        if let Some(variants) = variants {
            definition.is_whole &= self.variants(&variants.value, &mut definition).is_some();
        }
        if let Some(multipart) = multipart {
            let cases = self.list(&multipart.value).and_then(|cases| {
                all_of(cases.iter().map(|case| self.case(case, &mut definition)))
            });
            definition.is_whole &= cases.is_some();
        }
        Some(definition)
    }

    /// `variants` and `multipart`, each if it holds anything.
    fn members<'v>(
        &mut self,
        document: &Value,
        object: &Object<'v>,
    ) -> Option<[Option<&'v Entry>; 2]> {
        const KEYS: [&str; 2] = ["variants", "multipart"];
        const HELP: &str =
            r#"for one model, write "variants": {"": {"model": "namespace:block/name"}}"#;
        let members = KEYS.map(|key| object.entry(key));
        if members.iter().all(Option::is_none) {
            let (span, help) = match object.typo_of(&KEYS) {
                Some(typo) => (typo.span, suggest(&typo.text, KEYS)),
                None => (document.span, HELP.to_owned()),
            };
            self.diagnostics.push(
                Diagnostic::new(span, "this file has neither `variants` nor `multipart`")
                    .help(help),
            );
            return None;
        }
        self.warn_of_unknown_keys(object, &KEYS);

        let is_empty = |entry: &&Entry| entry.value.as_list().is_some_and(<[_]>::is_empty);
        let filled = members.map(|member| member.filter(|entry| !is_empty(entry)));
        let has_nothing = filled.iter().all(Option::is_none);
        if has_nothing || self.version.has_new_parser() {
            for Entry { key, .. } in members.into_iter().flatten().filter(is_empty) {
                let error = Diagnostic::new(key.span, format!("`{}` is empty", key.text));
                self.diagnostics
                    .push(error.help(if has_nothing { HELP } else { "remove it" }));
            }
        }
        (!has_nothing).then_some(filled)
    }

    /// Adds the variants to `definition`. Gives `None` if a mistake has left any out.
    fn variants(&mut self, value: &Value, definition: &mut Definition) -> Option<()> {
        let object = self.object(value, r#"{"facing=north": {..}}"#)?;
        let read = |Entry { key, value }: &Entry| {
            let tests = self.key(key)?;
            let part = self.part(value, false, &mut definition.mentions);
            definition.variants.push(Variant {
                key: key.clone(),
                tests,
                part,
            });
            Some(())
        };
        all_of(object.0.into_iter().map(read)).map(drop)
    }

    /// Reads `facing=north,lit=true`. Of a property that is given twice, the last value counts.
    fn key(&mut self, key: &SpannedStr) -> Option<Vec<Test>> {
        let mut tests: Vec<Test> = Vec::new();
        for item in key
            .split(',')
            .into_iter()
            .filter(|item| !item.text.is_empty())
        {
            let Some(equals) = item.text.find('=') else {
                let help = match &*item.text {
                    "normal" => r#"that was the spelling before 1.13; use the empty key, """#,
                    "inventory" => {
                        "that was a variant before 1.13; remove it, as an item has a model of \
                         its own"
                    }
                    _ => "write `property=value`, with commas between several",
                };
                let error = Diagnostic::new(
                    item.span,
                    format!("`{}` is not a property and its value", item.text),
                );
                // The game drops only this key.
                self.diagnostics.push(error.help(help).local());
                return None;
            };
            let property = item.slice(0..equals);
            let value = item.slice(equals + 1..item.text.len());
            tests.retain(|earlier| earlier.property.text != property.text);
            tests.push(Test {
                property,
                terms: vec![Term {
                    value,
                    is_negated: false,
                }],
                is_negated: false,
            });
        }
        Some(tests)
    }

    /// Adds a case to `definition`. Gives `None` if a mistake has left it out.
    fn case(&mut self, value: &Value, definition: &mut Definition) -> Option<()> {
        let object = self.object(value, r#"{"when": {..}, "apply": {..}}"#)?;
        let when = object
            .entry("when")
            .map(|when| Some((self.condition(&when.value)?, when.key.span)));
        let part = self
            .required(value, &object, "apply")
            .map(|apply| self.part(apply, true, &mut definition.mentions))?;
        self.warn_of_unknown_keys(&object, &["when", "apply"]);
        // A faulty condition drops the case only here, after the rest of it has been checked.
        let when = match when {
            Some(read) => Some(read?),
            None => None,
        };
        definition.multipart.push(Case { when, part });
        Some(())
    }
}
