//! What a value must satisfy besides having its type.

use core::ops::Bound;

use crate::name::Name;
use crate::node::Flags;

/// A condition on a value, which the checker proves so that the running program need not.
pub enum Rule {
    /// Each number in the value lies in this range.
    Range(Range),
    /// The number of items of a list or a map, or of characters of a text, lies in this range.
    Len(Range),
    /// Each text in the value matches.
    Pattern(Pattern),
    /// In a struct, one field is not above another. It holds if the file leaves either out.
    AtMost {
        /// The key of the one field.
        lesser: Name,
        /// The key of the other.
        greater: Name,
        /// Whether fields that cannot be compared pass, as the ends of a range of vectors do.
        takes_any_type: bool,
    },
    /// Each integer or text in the value is one that a script's `ENUM` hint lists. Unlike the others,
    /// this is a lint.
    OneOf {
        /// Those, with each integer in decimal.
        values: &'static [Name],
        /// How a message lists them.
        listed: &'static str,
    },
    /// The text is a network address. Parsing one is no job for const code, so the macro has.
    Address {
        /// The text's node must have one of these.
        flags: Flags,
        /// An address of this kind, for messages.
        example: &'static str,
    },
}

/// The bounds of `#[asset(range = ..)]` or `#[asset(len = ..)]`.
pub struct Range {
    /// The range as its author wrote it.
    pub text: &'static str,
    /// The lower end.
    pub start: Bound<Number>,
    /// The upper end.
    pub end: Bound<Number>,
}

/// One end of a [`Range`], cast both ways because a derive cannot tell which type it has.
#[derive(Clone, Copy)]
pub struct Number {
    /// The bound `as i128`.
    pub int: i128,
    /// The bound `as f64`.
    pub float: f64,
}

/// A regular expression, as an automaton that the derive has built. It must match a whole text.
///
/// State 0 is dead, and state 1 is the start. For `a+`, `classes` maps `a` to 1 and every other
/// byte to 0, `stride` is 2, `transitions` is the numbers `0 0, 0 2, 0 2`, and `accepting` is
/// `[0, 0, 1]`.
pub struct Pattern {
    /// The expression as its author wrote it.
    pub text: &'static str,
    /// The class of each byte. The bytes of one class lead to the same states.
    pub classes: &'static [u8; 256],
    /// How many classes there are.
    pub stride: usize,
    /// At `state * stride + class`, the next state as a little-endian `u16`.
    pub transitions: &'static [u8],
    /// Per state, 1 if a text may end in it.
    pub accepting: &'static [u8],
}

impl Pattern {
    /// Whether the whole of `text` matches.
    pub const fn matches(&self, text: &str) -> bool {
        let mut state = 1;
        let mut bytes = text.as_bytes();
        while let [byte, rest @ ..] = bytes
            && state != 0
        {
            let at = 2 * (state * self.stride + self.classes[*byte as usize] as usize);
            state = self.transitions[at] as usize | (self.transitions[at + 1] as usize) << 8;
            bytes = rest;
        }
        self.accepting[state] == 1
    }
}
