//! Converts between variants and other Rust types: [`FromVariant`] one way, and `From` the other.
//!
//! The rules are lenient because Lua has few types. It has no integers before 5.3, and one kind of
//! table for every container.

use std::collections::BTreeMap;

use super::math::{
    Aabb, Basis, Color, Plane, Quat, Rect2, Transform, Transform2D, Vector2, Vector3,
};
use super::{Dictionary, FromVariant, NodePath, Object, Rid, Variant};
use crate::VariantType;
use crate::error::{Error, Result};

#[cold]
fn mismatch(expected: VariantType, found: &Variant) -> Error {
    let found = if let Variant::Nil = found {
        "nil"
    } else {
        found.ty().name()
    };
    Error::new(format!("expected {}, found {found}", expected.name()))
}

/// Implements [`FromVariant`] for the payload of a case. Further arms accept other cases.
macro_rules! conversions {
    ($($ty:ty: $variant:ident $(, $other:pat => $value:expr)*;)*) => {$(
        impl FromVariant for $ty {
            #[inline]
            fn from_variant(value: Variant) -> Result<Self> {
                match value {
                    Variant::$variant(value) => Ok(value),
                    $($other => $value,)*
                    other => Err(mismatch(VariantType::$variant, &other)),
                }
            }
        }
    )*};
}

conversions! {
    String: String, Variant::NodePath(path) => Ok(path.0);
    NodePath: NodePath, Variant::String(text) => Ok(NodePath(text));
    Vector2: Vector2;
    Rect2: Rect2;
    Vector3: Vector3;
    Transform2D: Transform2D;
    Plane: Plane;
    Quat: Quat;
    Aabb: Aabb;
    Basis: Basis;
    Transform: Transform;
    Color: Color;
    Rid: Rid;
    Object: Object;
    Dictionary: Dictionary, Variant::Array(items) => Ok(number_from_one(items));
}

fn number_from_one(items: Vec<Variant>) -> Dictionary {
    Dictionary((1_i64..).map(Variant::Int).zip(items).collect())
}

/// As `conversions!`, for the `Copy` payloads that most calls return.
macro_rules! scalars {
    ($($ty:ty: $variant:ident $(, $other:pat => $value:expr)*;)*) => {$(
        impl FromVariant for $ty {
            #[inline]
            fn from_variant(value: Variant) -> Result<Self> {
                let scalar = match value {
                    Variant::$variant(value) => Ok(value),
                    $($other => $value,)*
                    other => return Err(mismatch(VariantType::$variant, &other)),
                };
                // A scalar owns nothing, so this only saves a call of the enum's drop glue.
                std::mem::forget(value);
                scalar
            }
        }
    )*};
}

scalars! {
    bool: Bool;
    i64: Int, Variant::Float(float) => truncate(float);
    f64: Float, Variant::Int(int) => Ok(widen(int));
}

#[expect(clippy::cast_possible_truncation, reason = "the range is checked")]
fn truncate(float: f64) -> Result<i64> {
    let fits = (widen(i64::MIN)..widen(i64::MAX)).contains(&float);
    if fits {
        Ok(float as i64)
    } else {
        Err(Error::new(format!("{float} is no int")))
    }
}

#[expect(clippy::cast_precision_loss, reason = "as Lua converts")]
fn widen(int: i64) -> f64 {
    int as f64
}

impl FromVariant for f32 {
    #[expect(clippy::cast_possible_truncation, reason = "rounding is the purpose")]
    fn from_variant(value: Variant) -> Result<Self> {
        f64::from_variant(value).map(|float| float as Self)
    }
}

impl From<f32> for Variant {
    fn from(value: f32) -> Self {
        Self::Float(value.into())
    }
}

/// Converts the narrower integers by way of `i64`.
macro_rules! integers {
    ($($ty:ident)*) => {$(
        impl FromVariant for $ty {
            fn from_variant(value: Variant) -> Result<Self> {
                let int = i64::from_variant(value)?;
                int.try_into()
                    .map_err(|_| Error::new(format!("{int} does not fit `{}`", stringify!($ty))))
            }
        }

        impl From<$ty> for Variant {
            fn from(value: $ty) -> Self {
                Self::Int(value.into())
            }
        }
    )*};
}

integers!(u8 u16 u32 i32);

impl FromVariant for Variant {
    #[inline]
    fn from_variant(value: Self) -> Result<Self> {
        Ok(value)
    }
}

/// It takes anything, for a result that is not wanted.
impl FromVariant for () {
    fn from_variant(_: Variant) -> Result<Self> {
        Ok(())
    }
}

impl<T: FromVariant> FromVariant for Option<T> {
    #[inline]
    fn from_variant(value: Variant) -> Result<Self> {
        if let Variant::Nil = value {
            Ok(None)
        } else {
            T::from_variant(value).map(Some)
        }
    }
}

impl<T: FromVariant> FromVariant for Vec<T> {
    fn from_variant(value: Variant) -> Result<Self> {
        let items = value
            .into_items()
            .map_err(|other| mismatch(VariantType::Array, &other))?;
        items.into_iter().map(T::from_variant).collect()
    }
}

impl Variant {
    /// The items of any kind of list, or else the value back.
    pub(super) fn into_items(self) -> std::result::Result<Vec<Self>, Self> {
        fn each(items: Vec<impl Into<Variant>>) -> Vec<Variant> {
            items.into_iter().map(Into::into).collect()
        }
        Ok(match self {
            Self::Array(items) => items,
            Self::PoolByteArray(items) => each(items),
            Self::PoolIntArray(items) => each(items),
            Self::PoolRealArray(items) => each(items),
            Self::PoolStringArray(items) => each(items),
            Self::PoolVector2Array(items) => each(items),
            Self::PoolVector3Array(items) => each(items),
            Self::PoolColorArray(items) => each(items),
            Self::Dictionary(Dictionary(entries)) if counts_from_one(&entries) => {
                entries.into_iter().map(|(_, value)| value).collect()
            }
            other => return Err(other),
        })
    }
}

/// Whether the keys are 1, 2, 3 and so on, in that order.
fn counts_from_one(entries: &[(Variant, Variant)]) -> bool {
    entries
        .iter()
        .zip(1..)
        .all(|((key, _), position)| *key == Variant::Int(position))
}

impl From<()> for Variant {
    fn from((): ()) -> Self {
        Self::Nil
    }
}

impl From<&str> for Variant {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl<T: Into<Self>> From<Option<T>> for Variant {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nil, Into::into)
    }
}

/// A mounted entity becomes the bits of its id.
impl From<prebake::Value> for Variant {
    fn from(value: prebake::Value) -> Self {
        use prebake::Value;
        match value {
            Value::Bool(value) => value.into(),
            Value::Int(value) => value.into(),
            Value::Float(value) => value.into(),
            Value::Text(text) => text.into(),
            Value::Bytes(bytes) => bytes.to_vec().into(),
            Value::Entity(entity) => entity.to_bits().cast_signed().into(),
            Value::List(items) => items.into(),
            Value::Map(entries) => entries.into(),
            _ => Self::Nil,
        }
    }
}

impl From<Vec<prebake::Value>> for Variant {
    fn from(items: Vec<prebake::Value>) -> Self {
        Self::Array(items.into_iter().map(Into::into).collect())
    }
}

impl<K: Into<Self>, V: Into<Self>> From<BTreeMap<K, V>> for Variant {
    fn from(entries: BTreeMap<K, V>) -> Self {
        let entries = entries
            .into_iter()
            .map(|(key, value)| (key.into(), value.into()));
        Self::Dictionary(Dictionary(entries.collect()))
    }
}
