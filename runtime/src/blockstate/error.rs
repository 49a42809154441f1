//! Why a name and properties are no state.

use alloc::string::String;
use core::fmt;

use super::Block;

/// Why some text, or a state of any block, is not the state that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateError {
    /// The text is not of the form `namespace:block[name=value,...]`.
    Malformed(String),
    /// The pack has no block of this name.
    UnknownBlock(String),
    /// The state belongs to another block.
    #[non_exhaustive]
    WrongBlock {
        /// The block of the typed state.
        expected: Block,
        /// The other one.
        found: Block,
    },
    /// The block has no such property.
    #[non_exhaustive]
    UnknownProperty {
        /// The block.
        block: Block,
        /// The name that was given.
        property: String,
    },
    /// The property has no such value.
    #[non_exhaustive]
    UnknownValue {
        /// The block.
        block: Block,
        /// The property.
        property: &'static str,
        /// The value that was given.
        value: String,
    },
    /// This property is given twice.
    RepeatedProperty(&'static str),
}

impl fmt::Display for StateError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(text) => write!(
                out,
                "`{text}` is not of the form `namespace:block[name=value,...]`"
            ),
            Self::UnknownBlock(name) => write!(out, "there is no block `{name}`"),
            Self::WrongBlock { expected, found } => {
                write!(out, "expected a state of `{expected}`, found `{found}`")
            }
            Self::UnknownProperty { block, property } => {
                write!(out, "`{block}` has no property `{property}`")
            }
            Self::UnknownValue {
                block,
                property,
                value,
            } => {
                write!(
                    out,
                    "the property `{property}` of `{block}` has no value `{value}`"
                )
            }
            Self::RepeatedProperty(property) => {
                write!(out, "the property `{property}` is given twice")
            }
        }
    }
}

impl core::error::Error for StateError {}
