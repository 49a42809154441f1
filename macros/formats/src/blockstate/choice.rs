//! What a variant or a multipart draws: one model object, or a weighted list of them.

use prebake_check::tables::PLACEHOLDER_MODEL;
use prebake_syntax::{Diagnostic, Lint, Value};

use super::json::Reader;
use super::{Choice, Part, Version};
use crate::block::location::Mention;

/// The most that a list's weights may add up to.
const MAX_WEIGHT: u32 = i32::MAX.cast_unsigned();

impl Reader<'_> {
    /// Reads a variant's value or a part's `apply`, and notes each model in `mentions`.
    pub(super) fn part(
        &mut self,
        value: &Value,
        is_of_multipart: bool,
        mentions: &mut Vec<Mention>,
    ) -> Part {
        let list = value.as_list();
        if list.is_some_and(<[_]>::is_empty) {
            let error = Diagnostic::new(value.span, "this names no model");
            self.diagnostics.push(
                error.help(r#"write {"model": "namespace:block/name"}, or a list of at least one"#),
            );
        }
        let objects = list.unwrap_or(std::slice::from_ref(value));
        let choices: Vec<Choice> = objects
            .iter()
            .filter_map(|object| self.choice(object, list.is_some(), mentions))
            .collect();
        let total: u64 = choices.iter().map(|choice| u64::from(choice.weight)).sum();
        if total > MAX_WEIGHT.into() {
            let error = Diagnostic::new(
                value.span,
                format!("these weights add up to more than {MAX_WEIGHT}"),
            );
            self.diagnostics
                .push(error.help("divide them all by the same number"));
        }
        Part {
            choices,
            is_of_multipart,
        }
    }

    /// Reads `{"model": .., "y": 90}`. `is_listed` says whether it is an item of a list.
    fn choice(
        &mut self,
        value: &Value,
        is_listed: bool,
        mentions: &mut Vec<Mention>,
    ) -> Option<Choice> {
        let mut object = self.object(value, r#"{"model": "namespace:block/name"}"#)?;
        if self.version < Version::Z_TURNS
            && let Some(z) = object.entry("z")
        {
            let help = format!(
                "it turns about z since {}, and the configured version is {}",
                Version::Z_TURNS,
                self.version
            );
            self.ignored_key(&z.key, help);
            object.0.retain(|entry| *entry.key.text != *"z");
        }
        let turns = ["x", "y", "z"].map(|axis| {
            object
                .get(axis)
                .and_then(|turn| self.turn(turn))
                .unwrap_or(0)
        });
        let uvlock = self.flag(&object, "uvlock", false);
        let weight = object
            .get("weight")
            .and_then(|weight| self.weight(weight, is_listed))
            .unwrap_or(1);
        let model = self.required(value, &object, "model")?;
        self.warn_of_unknown_keys(&object, &["model", "x", "y", "z", "uvlock", "weight"]);
        let mention = self.mention_or(model, PLACEHOLDER_MODEL)?;
        let model = mention.location.clone();
        mentions.push(mention);
        Some(Choice {
            model,
            turns,
            uvlock,
            weight,
        })
    }

    fn weight(&mut self, value: &Value, is_listed: bool) -> Option<u32> {
        let written = self.integer(value)?;
        let weight = u32::try_from(written)
            .ok()
            .filter(|weight| (1..=MAX_WEIGHT).contains(weight));
        if weight.is_some() {
            return weight;
        }
        if !is_listed && self.version.has_new_parser() {
            let warning = Diagnostic::new(value.span, "outside a list, the game ignores `weight`");
            self.diagnostics
                .push(warning.help("remove it").lint(Lint::IgnoredKey));
        } else {
            let message = format!("a weight of {written} is not allowed");
            let help = format!("write 1 to {MAX_WEIGHT}; to leave the model out, remove it");
            self.diagnostics
                .push(Diagnostic::new(value.span, message).help(help));
        }
        None
    }
}
