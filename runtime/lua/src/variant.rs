//! The values that pass between scripts and Rust.
//!
//! A value crosses in two steps, with a [`Variant`] in the middle: `lua` converts between Lua's
//! values and variants, and `convert` between variants and other Rust types. This module has the
//! types that both steps share. `math` has the vectors and their kin, and `object` the calls that
//! can be made on an [`Object`].

mod convert;
pub(crate) mod lua;
pub(crate) mod math;
mod object;

use mlua::{Lua, Value, WeakLua};

use self::math::{
    Aabb, Basis, Color, Plane, Quat, Rect2, Transform, Transform2D, Vector2, Vector3,
};
use crate::VariantType;
use crate::error::Result;

/// A type that a script's value can be read as.
///
/// Numbers convert to one another, and a float loses its fraction as an integer. Any kind of array,
/// or a table that is a list, converts to any other whose items fit, and an array to a dictionary
/// from 1. Text and `NodePath` convert both ways.
pub trait FromVariant: Sized {
    /// Converts a value.
    ///
    /// # Errors
    /// If it is of another type, or out of range.
    fn from_variant(value: Variant) -> Result<Self>;
}

/// Declares [`Variant`] with a case for each [`VariantType`], and a `From` for each case's payload.
macro_rules! variants {
    ($($variant:ident($ty:ty))*) => {
        /// Any value of a script: one of Godot 3's types. It is a copy, unless it is an [`Object`].
        ///
        /// Lua 5.2 and LuaJIT have no integers. There, a whole number is an `Int`, which is exact
        /// up to 2⁵³.
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub enum Variant {
            /// `nil`.
            #[default]
            Nil,
            $(#[doc = concat!("[`VariantType::", stringify!($variant), "`].")] $variant($ty)),*
        }

        impl Variant {
            /// Its type.
            #[must_use]
            pub fn ty(&self) -> VariantType {
                match self {
                    Self::Nil => VariantType::Nil,
                    $(Self::$variant(_) => VariantType::$variant),*
                }
            }

            /// Converts it to the type `ty`, as [`FromVariant`] does. The type `Nil` takes any
            /// value.
            #[doc(hidden)]
            pub fn convert(self, ty: VariantType) -> Result<Self> {
                match (ty, &self) {
                    (VariantType::Object, Self::Nil) => Ok(self),
                    $((VariantType::$variant, _) => {
                        FromVariant::from_variant(self).map(Self::$variant)
                    })*
                    _ => Ok(self),
                }
            }
        }

        $(impl From<$ty> for Variant {
            #[inline]
            fn from(value: $ty) -> Self {
                Self::$variant(value)
            }
        })*
    };
}

variants! {
    Bool(bool)
    Int(i64)
    Float(f64)
    String(String)
    Vector2(Vector2)
    Rect2(Rect2)
    Vector3(Vector3)
    Transform2D(Transform2D)
    Plane(Plane)
    Quat(Quat)
    Aabb(Aabb)
    Basis(Basis)
    Transform(Transform)
    Color(Color)
    NodePath(NodePath)
    Rid(Rid)
    Object(Object)
    Dictionary(Dictionary)
    Array(Vec<Variant>)
    PoolByteArray(Vec<u8>)
    PoolIntArray(Vec<i32>)
    PoolRealArray(Vec<f32>)
    PoolStringArray(Vec<String>)
    PoolVector2Array(Vec<Vector2>)
    PoolVector3Array(Vec<Vector3>)
    PoolColorArray(Vec<Color>)
}

/// A reference to an instance, to one of the host's objects, to a suspended method, or to a Lua
/// function.
///
/// A suspended method has `resume` and `is_valid` to [`call`](Self::call), and a `status` to
/// [`get`](Self::get).
#[derive(Clone)]
pub struct Object {
    value: Value,
    /// Weak, because the state owns its host, which may keep an object.
    lua: WeakLua,
}

impl Object {
    pub(crate) fn new(value: Value, lua: &Lua) -> Self {
        Self {
            value,
            lua: lua.weak(),
        }
    }
}

/// A host's name for one of its objects. Scripts see it as a number, so it should be below 2⁵³.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u64);

/// The path of a node. An asset writes it as text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, prebake::FromAsset)]
pub struct NodePath(pub String);

/// The id of one of the host's resources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rid(pub u32);

/// A table's entries. Those of a Lua table are sorted: numbers, then texts, then the other keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dictionary(pub Vec<(Variant, Variant)>);

impl Dictionary {
    /// Whether it has entries, and their keys are those of a Lua list.
    pub(crate) fn is_sequence(&self) -> bool {
        let is_position = |key: &Variant| match *key {
            Variant::Int(at @ 1..) => usize::try_from(at).is_ok_and(|at| at <= self.0.len()),
            _ => false,
        };
        !self.0.is_empty() && self.0.iter().all(|(key, _)| is_position(key))
    }

    /// The value of a key.
    pub fn get(&self, key: impl Into<Variant>) -> Option<&Variant> {
        let key = key.into();
        self.0
            .iter()
            .find(|(candidate, _)| *candidate == key)
            .map(|(_, value)| value)
    }
}
