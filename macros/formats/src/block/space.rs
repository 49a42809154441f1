//! A block's properties, and the numbering of its states.

use std::collections::BTreeSet;
use std::sync::Arc;

use prebake_check::suggest::suggest;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Diagnostic, SpannedStr, Value, limits};

/// A property of a block.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Property {
    /// Its name.
    pub name: Arc<str>,
    /// Its values as text, in the order of the states' ids.
    pub texts: Vec<Arc<str>>,
    /// What they are.
    pub values: Values,
    /// Whether the last value stands for all that a multipart does not mention.
    pub is_open: bool,
}

/// What a property's values are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Values {
    /// `true`, then `false`.
    Booleans,
    /// These numbers. The open value has none.
    Integers(Vec<u32>),
    /// Any other words.
    Words,
}

impl Property {
    /// A property with these distinct values.
    pub(crate) fn new(name: Arc<str>, mut texts: Vec<Arc<str>>) -> Self {
        let plain = |text: &Arc<str>| integer(text).filter(|number| number.to_string() == **text);
        let values = if texts.len() == 2 && texts.iter().all(|text| is_boolean(text)) {
            texts = vec!["true".into(), "false".into()];
            Values::Booleans
        } else {
            texts
                .iter()
                .map(plain)
                .collect::<Option<_>>()
                .map_or(Values::Words, Values::Integers)
        };
        Self {
            name,
            texts,
            values,
            is_open: false,
        }
    }

    /// Its values without the open one.
    pub fn listed(&self) -> &[Arc<str>] {
        &self.texts[..self.texts.len() - usize::from(self.is_open)]
    }

    /// The position of a value as a file writes it.
    pub(crate) fn position(&self, value: &SpannedStr) -> Result<usize, Diagnostic> {
        let listed = self.listed();
        let position = match &self.values {
            Values::Integers(numbers) => {
                integer(&value.text).and_then(|number| numbers.iter().position(|&n| n == number))
            }
            _ => listed.iter().position(|text| *text == value.text),
        };
        position.ok_or_else(|| {
            let error = Diagnostic::new(
                value.span,
                format!("the property `{}` has no value `{}`", self.name, value.text),
            );
            error.help(match self.range() {
                Some([first, last]) => format!("write {first} to {last}"),
                None => suggest(&value.text, listed.iter().map(|text| &**text)),
            })
        })
    }

    /// The least and the greatest value, if the values count up by one.
    pub fn range(&self) -> Option<[u32; 2]> {
        let Values::Integers(numbers) = &self.values else {
            return None;
        };
        numbers
            .windows(2)
            .all(|pair| pair[0] + 1 == pair[1])
            .then_some([*numbers.first()?, *numbers.last()?])
    }
}

/// A property's value, which may be an unquoted boolean or integer.
pub(crate) fn value_word(value: &Value) -> Option<SpannedStr> {
    let text = match &value.kind {
        Kind::Bool(boolean) => boolean.to_string(),
        Kind::Int(int) => int.to_string(),
        _ => return value.as_str(),
    };
    Some(SpannedStr {
        text: text.into(),
        span: value.span,
    })
}

pub(crate) fn is_boolean(text: &str) -> bool {
    matches!(text, "true" | "false")
}

/// A property's integer as Java reads it, so that `01` and `+1` are 1.
pub(crate) fn integer(text: &str) -> Option<u32> {
    text.parse::<i32>().ok()?.try_into().ok()
}

/// Checks the spelling of a property's name or value.
pub(crate) fn check_spelling(word: &SpannedStr, what: &str) -> Result<(), Diagnostic> {
    let is_plain = |text: &str| {
        !text.is_empty()
            && text
                .bytes()
                .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
    };
    if is_plain(&word.text) {
        return Ok(());
    }
    let meant = word.text.trim().to_lowercase();
    let help = if is_plain(&meant) {
        format!("write `{meant}`: spaces and letter case count")
    } else {
        "use only a-z, 0-9 and `_`".to_owned()
    };
    Err(Diagnostic::new(
        word.span,
        format!("`{}` cannot be a property's {what}", word.text),
    )
    .help(help))
}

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
        properties.sort_by(|a, b| a.name.cmp(&b.name));
        let (mut strides, mut count) = (vec![0; properties.len()], 1_usize);
        for (property, stride) in properties.iter().zip(&mut strides).rev() {
            (*stride, count) = (count, count.saturating_mul(property.texts.len()));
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

    /// A state as a variant's key.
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
}

impl Space {
    /// Reads a table from each property's name to its values.
    pub(crate) fn parse(table: &Value) -> Result<Self, Diagnostic> {
        const HELP: &str = r#"list a property's values like ["north", "south"]"#;
        let property = |Entry { key, value }: &Entry| {
            check_spelling(key, "name")?;
            let items = value.as_list().filter(|items| !items.is_empty());
            let (mut texts, mut seen) = (Vec::new(), BTreeSet::new());
            for item in items.ok_or_else(|| value.mismatch("a list of values").help(HELP))? {
                let word = value_word(item)
                    .ok_or_else(|| item.mismatch("a property's value").help(HELP))?;
                check_spelling(&word, "value")?;
                if !seen.insert(word.text.clone()) {
                    return Err(Diagnostic::new(
                        word.span,
                        format!("`{}` is listed twice", word.text),
                    )
                    .help("remove one"));
                }
                texts.push(word.text);
            }
            Ok(Property::new(key.text.clone(), texts))
        };
        let entries = table
            .as_map()
            .ok_or_else(|| table.mismatch("a table of properties").help(HELP))?;
        Self::new(entries.iter().map(property).collect::<Result<_, _>>()?)
            .map_err(|error| error.at(table.span))
    }
}
