//! The states of a block, and their numbering.
//!
//! States are numbered as the game does it. The properties are sorted by name, and a state is a
//! number with one digit for each, of which the last counts fastest. With `facing` (north, south,
//! west) and `lit` (true, false), the strides are 2 and 1, so `facing=west,lit=false` is state 2 *
//! 2 + 1 = 5.

use std::collections::HashSet;

use prebake_check::suggest::suggest;
use prebake_syntax::value::Entry;
use prebake_syntax::{Diagnostic, SpannedStr, Value, limits, sort};

use super::property::{Property, Values, check_spelling, value_text};

const HELP: &str = r#"list a property's values like ["north", "south"]"#;

/// The states of a block. They count through its properties, the last fastest.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Space {
    /// Sorted by name.
    pub properties: Vec<Property>,
    /// How far apart two states are that differ by one in each property.
    pub strides: Vec<usize>,
}

impl Space {
    /// Fails, with no place, if the states are too many.
    pub(crate) fn new(mut properties: Vec<Property>) -> Result<Self, Diagnostic> {
        sort::by(&mut properties, |a, b| a.name.cmp(&b.name));
        let mut strides = vec![0; properties.len()];
        let mut count = 1_usize;
        for (property, stride) in properties.iter().zip(&mut strides).rev() {
            *stride = count;
            count = count.saturating_mul(property.texts.len());
        }
        if count > limits::BLOCK_STATES {
            let error = Diagnostic::unplaced(format!(
                "this block has more than the limit of {} states",
                limits::BLOCK_STATES
            ));
            return Err(error.help("give it fewer properties or values"));
        }
        Ok(Self {
            properties,
            strides,
        })
    }

    /// How many states there are.
    pub fn count(&self) -> usize {
        self.properties
            .first()
            .map_or(1, |first| first.texts.len() * self.strides[0])
    }

    /// The position of the value that the property at `property` has in a state.
    pub fn value(&self, state: usize, property: usize) -> usize {
        state / self.strides[property] % self.properties[property].texts.len()
    }

    /// The position of a property as a file writes it.
    pub(crate) fn position(&self, name: &SpannedStr) -> Result<usize, Diagnostic> {
        self.properties
            .iter()
            .position(|property| property.name == name.text)
            .ok_or_else(|| {
                let error = Diagnostic::new(
                    name.span,
                    format!("this block has no property `{}`", name.text),
                );
                error.help(match self.properties.as_slice() {
                    [] => "it has none: use the empty key, or no condition".to_owned(),
                    all => suggest(&name.text, all.iter().map(|property| &*property.name)),
                })
            })
    }

    /// The default of a block that is in no report: `false`, the open value, or else the first.
    pub(crate) fn plain_default(&self) -> usize {
        let digits = self.properties.iter().zip(&self.strides);
        let at_last =
            digits.filter(|(property, _)| property.is_open || property.values == Values::Booleans);
        at_last
            .map(|(property, stride)| (property.texts.len() - 1) * stride)
            .sum()
    }

    /// A state as a variant's key, such as `facing=west,lit=false`.
    pub fn key(&self, state: usize) -> String {
        let pair = |(at, property): (usize, &Property)| {
            format!(
                "{}={}",
                property.name,
                property.texts[self.value(state, at)]
            )
        };
        self.properties
            .iter()
            .enumerate()
            .map(pair)
            .collect::<Vec<_>>()
            .join(",")
    }

    /// Reads a table from each property's name to its values.
    pub(crate) fn parse(table: &Value) -> Result<Self, Diagnostic> {
        let Some(entries) = table.as_map() else {
            return Err(table.mismatch("a table of properties").help(HELP));
        };
        let properties: Result<_, _> = entries.iter().map(parse_property).collect();
        Self::new(properties?).map_err(|error| error.at(table.span))
    }
}

/// Reads `facing = ["north", "south"]`.
fn parse_property(Entry { key, value }: &Entry) -> Result<Property, Diagnostic> {
    check_spelling(key, "name")?;
    let Some(items) = value.as_list().filter(|items| !items.is_empty()) else {
        return Err(value.mismatch("a list of values").help(HELP));
    };
    let mut texts = Vec::new();
    let mut seen = HashSet::new();
    for item in items {
        let Some(word) = value_text(item) else {
            return Err(item.mismatch("a property's value").help(HELP));
        };
        check_spelling(&word, "value")?;
        if !seen.insert(word.text.clone()) {
            let error = Diagnostic::new(word.span, format!("`{}` is listed twice", word.text));
            return Err(error.help("remove one"));
        }
        texts.push(word.text);
    }
    Ok(Property::new(key.text.clone(), texts))
}
