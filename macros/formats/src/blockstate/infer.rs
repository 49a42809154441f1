//! A block's properties, guessed from what its files mention.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use prebake_check::suggest::closest;
use prebake_syntax::{Diagnostic, Diagnostics, SpannedStr};

use super::definition::Definition;
use super::{Property, Space};
use crate::block::space::{check_spelling, integer, is_boolean};

/// Gives `None` if a mistake, which it reports, leaves the properties in doubt.
pub(super) fn space(definitions: &[Definition], diagnostics: &mut Diagnostics) -> Option<Space> {
    let mut mentioned = BTreeMap::<&Arc<str>, Vec<&SpannedStr>>::new();
    let mut is_sound = true;
    for test in definitions.iter().flat_map(Definition::tests) {
        is_sound &= diagnostics
            .take(check_spelling(&test.property, "name"))
            .is_some();
        for value in test.terms.iter().map(|term| &term.value) {
            is_sound &= integer(&value.text).is_some()
                || diagnostics.take(check_spelling(value, "value")).is_some();
            mentioned
                .entry(&test.property.text)
                .or_default()
                .push(value);
        }
    }
    for values in mentioned
        .values()
        .filter(|values| values.iter().any(|value| is_boolean(&value.text)))
    {
        for value in values
            .iter()
            .filter(|value| !is_boolean(&value.text) && check_spelling(value, "value").is_ok())
        {
            if let Some(meant) = closest(&value.text, ["true", "false"]) {
                let error = Diagnostic::new(
                    value.span,
                    format!(
                        "`{}` is not a boolean, as this property's other values are",
                        value.text
                    ),
                );
                diagnostics.push(error.help(format!(
                    "did you mean `{meant}`? If not, declare the block's properties"
                )));
                is_sound = false;
            }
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
    diagnostics.take(space).filter(|_| is_sound)
}

fn property(name: Arc<str>, values: &[&SpannedStr], is_open: bool) -> Property {
    if values.iter().all(|value| is_boolean(&value.text)) {
        return Property::new(name, vec!["true".into(), "false".into()]);
    }
    let mut seen = BTreeSet::new();
    let texts = match values
        .iter()
        .map(|value| integer(&value.text))
        .collect::<Option<BTreeSet<u32>>>()
    {
        Some(numbers) => numbers
            .iter()
            .map(|number| number.to_string().into())
            .collect(),
        None => values
            .iter()
            .map(|value| value.text.clone())
            .filter(|text| seen.insert(text.clone()))
            .collect(),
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
