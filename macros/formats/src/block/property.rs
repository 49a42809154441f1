//! One property of a block: its name, and the values that it can have.
//!
//! Files write every value as text. Whether a property holds booleans, integers or words follows
//! from all its values together, and decides its type in Rust.

use std::sync::Arc;

use prebake_check::suggest::suggest;
use prebake_syntax::value::Kind;
use prebake_syntax::{Diagnostic, SpannedStr, Value};

/// A property of a block.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Property {
    /// Its name.
    pub name: Arc<str>,
    /// Its values as text, in the order of the states' ids.
    pub texts: Vec<Arc<str>>,
    /// What kind of values they are.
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
pub(crate) fn value_text(value: &Value) -> Option<SpannedStr> {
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

/// Checks the spelling of a property's name or value. `what` says which, for the message.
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
