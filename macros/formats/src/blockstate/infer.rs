//! A block's properties, guessed from what its files mention.
//!
//! This is for a block that neither the report nor the configuration describes. A multipart may
//! never mention some values, so its properties are *open*: they get a last value that stands for
//! the rest.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use prebake_check::suggest::closest;
use prebake_syntax::{Diagnostic, Diagnostics, SpannedStr};

use super::definition::Definition;
use super::{Property, Space};
use crate::block::property::{check_spelling, integer, is_boolean};

/// A value as a file has it.
struct Mentioned<'a> {
    value: &'a SpannedStr,
    is_excused: bool,
}

/// Gives `None` if a mistake, which it reports, leaves the properties in doubt.
///
/// What a third party has misspelt is only left out. It is then unknown, as it is to the game.
pub(super) fn space(definitions: &[Definition], diagnostics: &mut Diagnostics) -> Option<Space> {
    let mut is_valid = true;
    let mut passes = |check: Result<(), Diagnostic>, is_excused: bool| {
        let Err(error) = check else { return true };
        if !is_excused {
            diagnostics.push(error);
            is_valid = false;
        }
        false
    };
    let mut mentioned = BTreeMap::<&Arc<str>, Vec<Mentioned<'_>>>::new();
    for definition in definitions {
        let is_excused = definition.is_excused;
        for test in definition.tests() {
            let is_named = passes(check_spelling(&test.property, "name"), is_excused);
            for value in test.terms.iter().map(|term| &term.value) {
                let is_spelt = integer(&value.text).is_some()
                    || passes(check_spelling(value, "value"), is_excused);
                if is_named && is_spelt {
                    let values = mentioned.entry(&test.property.text).or_default();
                    values.push(Mentioned { value, is_excused });
                }
            }
        }
    }
    for values in mentioned.values_mut() {
        if values.iter().any(|one| is_boolean(&one.value.text)) {
            values.retain(|one| passes(check_beside_booleans(one.value), one.is_excused));
        }
    }
    // Variants must name every value of a property that they test. A multipart need not.
    let is_open = definitions
        .iter()
        .any(|definition| !definition.multipart.is_empty());
    let properties = mentioned
        .into_iter()
        .map(|(name, values)| property(name.clone(), &values, is_open));
    let space = Space::new(properties.collect()).map_err(|error| error.at(definitions[0].span));
    diagnostics.take(space).filter(|_| is_valid)
}

/// Refuses a value that looks like a misspelt boolean, and would turn its property into an enum.
fn check_beside_booleans(SpannedStr { text, span }: &SpannedStr) -> Result<(), Diagnostic> {
    let Some(meant) = closest(text, ["true", "false"]).filter(|_| !is_boolean(text)) else {
        return Ok(());
    };
    let message = format!("`{text}` is not a boolean, as this property's other values are");
    let help = format!("did you mean `{meant}`? If not, declare the block's properties");
    Err(Diagnostic::new(*span, message).help(help))
}

/// A property with the mentioned values: numbers in rising order, words in that of first mention.
fn property(name: Arc<str>, mentioned: &[Mentioned<'_>], is_open: bool) -> Property {
    let values: Vec<&SpannedStr> = mentioned.iter().map(|one| one.value).collect();
    if values.iter().all(|value| is_boolean(&value.text)) {
        return Property::new(name, vec!["true".into(), "false".into()]);
    }
    let numbers: Option<BTreeSet<u32>> = values.iter().map(|value| integer(&value.text)).collect();
    let mut seen = HashSet::new();
    let texts = if let Some(numbers) = numbers {
        numbers
            .iter()
            .map(|number| number.to_string().into())
            .collect()
    } else {
        let words = values.iter().map(|value| value.text.clone());
        words.filter(|text| seen.insert(text.clone())).collect()
    };
    let mut property = Property {
        is_open,
        ..Property::new(name, texts)
    };
    if is_open {
        let mut other = "other".to_owned();
        while seen.contains(other.as_str()) {
            other.push('_');
        }
        property.texts.push(other.into());
    }
    property
}
