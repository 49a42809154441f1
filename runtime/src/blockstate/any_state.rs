//! A state of any block of a pack.
//!
//! The typed states convert to it for most of their work, such as parsing and printing, so that a
//! pack generates no code of its own for that.

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::str::FromStr;

use prebake_check::tables::{NONE, Run};

use super::tables::{count, run};
use super::{Block, Drawn, Pack, Parts, StateError};

/// A state of any block of the pack `P`. It is four bytes: the state's id.
///
/// It shows and parses as `demo:bamboo[age=1,leaves=small]`. A property that the text leaves out
/// takes its default. `From` and `TryFrom` convert from and to the typed states.
pub struct AnyState<P> {
    id: u32,
    pack: PhantomData<fn() -> P>,
}

impl<P: Pack> AnyState<P> {
    /// One more than the highest id.
    pub const ID_END: u32 = P::TABLES.first_id + count(P::TABLES.states);

    /// The state with this id, unless its block has no file in the packs.
    #[inline]
    #[must_use]
    pub const fn from_id(id: u32) -> Option<Self> {
        let state = Self::__new(id);
        if P::TABLES.first_id <= id && id < Self::ID_END && state.run().first != NONE {
            Some(state)
        } else {
            None
        }
    }

    /// The state that a world file names. A property that is left out takes its default.
    ///
    /// # Errors
    /// If the block, a property or a value is unknown, or a property is given twice.
    pub fn from_properties(
        block: &str,
        properties: impl IntoIterator<Item: Pair>,
    ) -> Result<Self, StateError> {
        let block = Self::block_named(block)?;
        Self::from_pairs(block, properties.into_iter().map(Ok))
    }

    /// As [`from_properties`](Self::from_properties), but it passes over unknown properties.
    ///
    /// Use it for a saved world. That has properties which no model depends on, such as
    /// `waterlogged`, and inferred blocks lack those.
    ///
    /// # Errors
    /// If the block is unknown, or a property has a value that this version lacks, such as a wall's
    /// `east=true` from before 1.16.
    pub fn from_saved(
        block: &str,
        properties: impl IntoIterator<Item: Pair>,
    ) -> Result<Self, StateError> {
        let block = Self::block_named(block)?;
        let pairs = properties.into_iter();
        let known = pairs.filter(|pair| block.digit(pair.name()).is_some());
        Self::from_pairs(block, known.map(Ok))
    }

    /// As [`from_saved`](Self::from_saved), but a property whose value is unknown takes its default.
    ///
    /// That is likely to look wrong, so use it only once `from_saved` has said what is lost.
    ///
    /// # Errors
    /// If the block is unknown.
    pub fn from_known_properties(
        block: &str,
        properties: impl IntoIterator<Item: Pair>,
    ) -> Result<Self, StateError> {
        let block = Self::block_named(block)?;
        let mut id = block.row().default_id;
        for pair in properties {
            if let Some(digit) = block.digit(pair.name()) {
                id = block.with_value(id, digit, pair.value()).unwrap_or(id);
            }
        }
        Ok(Self::__new(id))
    }

    /// Every state, by id.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (P::TABLES.first_id..Self::ID_END).filter_map(Self::from_id)
    }

    /// Its id in the report. Blocks that are in no report follow, in the order of their names.
    #[inline]
    #[must_use]
    pub const fn id(self) -> u32 {
        self.id
    }

    /// Its block.
    #[must_use]
    pub const fn block(self) -> Block {
        Block::of_state(P::TABLES, self.id)
    }

    /// The value of a property, if its block has it.
    #[must_use]
    pub fn get(self, property: &str) -> Option<&'static str> {
        self.properties()
            .find_map(|(name, value)| (name == property).then_some(value))
    }

    /// The state of the same block in which one property has another value.
    ///
    /// # Errors
    /// If the block has no such property, or that has no such value.
    pub fn with(self, property: &str, value: &str) -> Result<Self, StateError> {
        let block = self.block();
        let digit = block.known_digit(property)?;
        block
            .with_known_value(self.id, digit, value)
            .map(Self::__new)
    }

    /// The name and the value of each property, sorted by name.
    #[must_use]
    pub fn properties(self) -> impl ExactSizeIterator<Item = (&'static str, &'static str)> {
        self.block().values(self.id)
    }

    /// The parts that are drawn for it.
    #[inline]
    #[must_use]
    pub const fn parts(self) -> Parts {
        let Run { first, len } = self.run();
        Parts {
            tables: P::TABLES,
            rows: run(P::TABLES.parts, first, len),
        }
    }

    /// One choice per part: the very one that the game draws at this block position.
    ///
    /// For the upper half of a door or a tall plant, the game takes the position below, and for the
    /// foot of a bed that of its head. No file says which blocks these are, so that is up to the
    /// caller.
    #[inline]
    #[must_use]
    pub const fn models_at(self, x: i32, y: i32, z: i32) -> Drawn {
        Drawn::at(self.parts(), [x, y, z])
    }

    /// One choice per part: the one that `number`, modulo the part's total weight, falls on.
    #[inline]
    #[must_use]
    pub const fn models_with(self, number: u64) -> Drawn {
        Drawn::with(self.parts(), number)
    }

    /// Its rows of the table of parts.
    #[inline]
    const fn run(self) -> Run {
        Run::read(&P::TABLES.states[(self.id - P::TABLES.first_id) as usize])
    }

    fn block_named(name: &str) -> Result<Block, StateError> {
        Block::named(P::TABLES, name).ok_or_else(|| StateError::UnknownBlock(name.into()))
    }

    /// The block's default state with each pair applied. It stops at the first that is wrong.
    fn from_pairs(
        block: Block,
        pairs: impl Iterator<Item = Result<impl Pair, StateError>>,
    ) -> Result<Self, StateError> {
        let mut id = block.row().default_id;
        let mut given = Vec::new();
        for pair in pairs {
            let pair = pair?;
            let digit = block.known_digit(pair.name())?;
            id = block.with_known_value(id, digit, pair.value())?;
            let property = digit.property.name;
            if given.contains(&property) {
                return Err(StateError::RepeatedProperty(property));
            }
            given.push(property);
        }
        Ok(Self::__new(id))
    }

    /// Parses `block[pairs]`. With an `implied` block, the name and the brackets may be left out.
    fn parse(text: &str, implied: Option<Block>) -> Result<Self, StateError> {
        let malformed = || StateError::Malformed(text.into());
        let (name, pairs) = match text.split_once('[') {
            Some((name, rest)) => {
                let pairs = rest.trim_end().strip_suffix(']').ok_or_else(malformed)?;
                (name, pairs)
            }
            None if text.contains('=') => ("", text),
            None => (text, ""),
        };
        let block = match name.trim() {
            "" => implied.ok_or_else(malformed)?,
            name => Self::block_named(name)?,
        };
        let pairs = pairs.split(',').filter(|pair| !pair.trim().is_empty());
        let pairs = pairs.map(|pair| {
            let (name, value) = pair.split_once('=').ok_or_else(malformed)?;
            Ok((name.trim(), value.trim()))
        });
        Self::from_pairs(block, pairs)
    }
}

/// For the typed states, each of which knows the id of its block's first state.
#[doc(hidden)]
#[allow(
    clippy::must_use_candidate,
    clippy::missing_errors_doc,
    reason = "only generated code calls these"
)]
impl<P: Pack> AnyState<P> {
    /// The state with this id, which the caller knows to be one.
    #[inline]
    pub const fn __new(id: u32) -> Self {
        Self {
            id,
            pack: PhantomData,
        }
    }

    /// The index of a block's default state.
    pub const fn __default_index(first_id: u32) -> u32 {
        Block::of_state(P::TABLES, first_id).row().default_id - first_id
    }

    /// The index of this state in a block that has `states` of them, if it is one of those.
    #[inline]
    pub fn __index(self, first_id: u32, states: u32) -> Result<u32, StateError> {
        self.id
            .checked_sub(first_id)
            .filter(|&index| index < states)
            .ok_or_else(|| StateError::WrongBlock {
                expected: Block::of_state(P::TABLES, first_id),
                found: self.block(),
            })
    }

    /// The index of the state of that block which `text` names.
    pub fn __parse(text: &str, first_id: u32, states: u32) -> Result<u32, StateError> {
        let block = Block::of_state(P::TABLES, first_id);
        Self::parse(text, Some(block))?.__index(first_id, states)
    }
}

impl<P: Pack> FromStr for AnyState<P> {
    type Err = StateError;

    fn from_str(text: &str) -> Result<Self, StateError> {
        Self::parse(text, None)
    }
}

impl<P: Pack> fmt::Display for AnyState<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.block().name())?;
        let mut separator = '[';
        for (name, value) in self.properties() {
            write!(out, "{separator}{name}={value}")?;
            separator = ',';
        }
        out.write_str(if separator == ',' { "]" } else { "" })
    }
}

impl<P: Pack> fmt::Debug for AnyState<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

// Derives would ask the same of `P`.
impl<P> Copy for AnyState<P> {}

impl<P> Clone for AnyState<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> PartialEq for AnyState<P> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<P> Eq for AnyState<P> {}

impl<P> Hash for AnyState<P> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

/// A property's name and value: a pair of strings, or a reference to one.
pub trait Pair {
    /// The property's name.
    fn name(&self) -> &str;
    /// Its value.
    fn value(&self) -> &str;
}

impl<N: AsRef<str>, V: AsRef<str>> Pair for (N, V) {
    fn name(&self) -> &str {
        self.0.as_ref()
    }

    fn value(&self) -> &str {
        self.1.as_ref()
    }
}

impl<P: Pair> Pair for &P {
    fn name(&self) -> &str {
        P::name(self)
    }

    fn value(&self) -> &str {
        P::value(self)
    }
}
