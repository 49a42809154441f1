//! Free-form data. On the tape, a value is its [`ValueTag`] and then the words of that variant.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use prebake_check::schema::{Ty, ValueTag};

use crate::tape::Tape;
use crate::{EntityRef, FromAsset};

// serde's derive would borrow a field from its input if the field's type were spelt out.
type Text = &'static str;
type Bytes = &'static [u8];

/// Whatever an asset holds, for data that has no fixed shape.
///
/// With the feature `serde`, it is saved as an enum, such as `{"Int": 3}`, so that each variant
/// comes back in any format. Loading keeps one copy of each distinct text, key and run of bytes
/// until the program ends, so loading a save again takes no more memory.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Value {
    // A binary save names a variant by its position, so a new one goes last.
    /// A hole in a list.
    #[default]
    Nil,
    /// `true` or `false`.
    Bool(bool),
    /// A number written without a point or an exponent.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text, or a resolved `$path`.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::saving::text"))]
    Text(Text),
    /// The content of an `$embed` file.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::saving::bytes"))]
    Bytes(Bytes),
    /// A mounted entity.
    Entity(EntityRef),
    /// A list, or the empty table.
    List(Vec<Value>),
    /// A table with keys.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::saving::map"))]
    Map(BTreeMap<&'static str, Value>),
}

impl Value {
    /// The value of a key, if this is a map that has it.
    #[must_use]
    pub fn get(&self, key: &str) -> Option<&Self> {
        if let Self::Map(map) = self {
            map.get(key)
        } else {
            None
        }
    }

    /// The number, however it is written: `1` and `1.0` are often meant alike.
    #[must_use]
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            #[expect(clippy::cast_precision_loss, reason = "the caller asks for a float")]
            Self::Int(int) => Some(int as f64),
            Self::Float(float) => Some(float),
            _ => None,
        }
    }
}

impl FromAsset for Value {
    const TY: Ty = Ty::Value;

    fn read(tape: &mut Tape<'_>) -> Self {
        match ValueTag::ALL[tape.index()] {
            ValueTag::Nil => Self::Nil,
            ValueTag::Bool => Self::Bool(FromAsset::read(tape)),
            ValueTag::Int => Self::Int(FromAsset::read(tape)),
            ValueTag::Float => Self::Float(FromAsset::read(tape)),
            ValueTag::Text => Self::Text(FromAsset::read(tape)),
            ValueTag::Bytes => Self::Bytes(FromAsset::read(tape)),
            ValueTag::Entity => Self::Entity(FromAsset::read(tape)),
            ValueTag::List => Self::List(FromAsset::read(tape)),
            ValueTag::Map => Self::Map(FromAsset::read(tape)),
        }
    }
}
