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

/// Gives `None` if a mistake, which it reports, leaves the properties in doubt.
pub(super) fn space(definitions: &[Definition], diagnostics: &mut Diagnostics) -> Option<Space> {
    let mut mentioned = BTreeMap::<&Arc<str>, Vec<&SpannedStr>>::new();
    let mut is_valid = true;
    for test in definitions.iter().flat_map(Definition::tests) {
        is_valid &= diagnostics
            .take(check_spelling(&test.property, "name"))
            .is_some();
        for value in test.terms.iter().map(|term| &term.value) {
            is_valid &= integer(&value.text).is_some()
                || diagnostics.take(check_spelling(value, "value")).is_some();
            mentioned
                .entry(&test.property.text)
                .or_default()
                .push(value);
        }
    }
    for values in mentioned.values() {
        is_valid &= check_booleans(values, diagnostics);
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

/// Reports each value that looks like a misspelt boolean beside real ones, which would otherwise
/// turn the property into an enum. Gives whether there was none.
fn check_booleans(values: &[&SpannedStr], diagnostics: &mut Diagnostics) -> bool {
    if !values.iter().any(|value| is_boolean(&value.text)) {
        return true;
    }
    let mut is_valid = true;
    for value in values {
        let SpannedStr { text, span } = value;
        if is_boolean(text) || check_spelling(value, "value").is_err() {
            continue;
        }
        if let Some(meant) = closest(text, ["true", "false"]) {
            let message = format!("`{text}` is not a boolean, as this property's other values are");
            let help = format!("did you mean `{meant}`? If not, declare the block's properties");
            diagnostics.push(Diagnostic::new(*span, message).help(help));
            is_valid = false;
        }
    }
    is_valid
}

/// A property with the mentioned values: numbers in rising order, words in that of first mention.
fn property(name: Arc<str>, values: &[&SpannedStr], is_open: bool) -> Property {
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
