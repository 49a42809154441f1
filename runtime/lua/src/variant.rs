//! The values that pass between scripts and Rust.

mod convert;
pub(crate) mod lua;
pub(crate) mod math;
mod object;

pub use convert::FromVariant;
use math::{Aabb, Basis, Color, Plane, Quat, Rect2, Transform, Transform2D, Vector2, Vector3};
pub use object::Object;

use crate::VariantType;

macro_rules! variants {
    ($($variant:ident($ty:ty))*) => {
        /// Any value of a script: one of Godot 3's types. It is a copy, unless it is an [`Object`].
        ///
        /// Lua 5.2 and LuaJIT have no integers. There, a whole number is an `Int`, which is exact up to 2⁵³.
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

            /// The same as a value of another type, as [`FromVariant`] converts. Anything is of the type `Nil`.
            #[doc(hidden)]
            pub fn convert(self, ty: VariantType) -> crate::Result<Self> {
                match (ty, &self) {
                    (VariantType::Object, Self::Nil) => Ok(self),
                    $((VariantType::$variant, _) => FromVariant::from_variant(self).map(Self::$variant),)*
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
    Bool(bool) Int(i64) Float(f64) String(String) Vector2(Vector2) Rect2(Rect2) Vector3(Vector3) Transform2D(Transform2D)
    Plane(Plane) Quat(Quat) Aabb(Aabb) Basis(Basis) Transform(Transform) Color(Color) NodePath(NodePath) Rid(Rid)
    Object(Object) Dictionary(Dictionary) Array(Vec<Variant>) PoolByteArray(Vec<u8>) PoolIntArray(Vec<i32>)
    PoolRealArray(Vec<f32>) PoolStringArray(Vec<String>) PoolVector2Array(Vec<Vector2>) PoolVector3Array(Vec<Vector3>)
    PoolColorArray(Vec<Color>)
}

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
            .find(|(own, _)| *own == key)
            .map(|(_, value)| value)
    }
}
