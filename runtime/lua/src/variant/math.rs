//! The value types that are made of numbers: vectors, rectangles, transforms and colours.
//!
//! They only carry their numbers, and their arithmetic is in `support/values`. In Lua, each is
//! a table with the same fields as its struct.

use mlua::{Lua, Table, Value};

use crate::VariantType;
use crate::error::Error;
use crate::lua_error::into_lua;

/// A number, or a value type, as a field of a Lua table.
pub(super) trait Field: Sized {
    /// `metatables` has the metatable of each type, by name.
    fn to_lua(self, lua: &Lua, metatables: &Table) -> mlua::Result<Value>;
    fn from_field(table: &Table, field: &str) -> mlua::Result<Self>;
}

impl Field for f32 {
    fn to_lua(self, _: &Lua, _: &Table) -> mlua::Result<Value> {
        Ok(Value::Number(self.into()))
    }

    fn from_field(table: &Table, field: &str) -> mlua::Result<Self> {
        table.raw_get(field)
    }
}

/// Reads a field of a value of type `owner`, to which a script may have assigned anything.
fn field<T: Field>(table: &Table, owner: VariantType, name: &str) -> mlua::Result<T> {
    T::from_field(table, name).map_err(|error| match error {
        mlua::Error::FromLuaConversionError { from, .. } => {
            let message = format!("`{}.{name}` cannot hold a Lua {from}", owner.name());
            into_lua(Error::new(message))
        }
        other => other,
    })
}

/// Declares each struct, with its conversions from an asset and to and from a Lua table.
macro_rules! records {
    ($($(#[$attr:meta])* $name:ident { $($field:ident: $ty:ty),* })*) => {$(
        $(#[$attr])*
        ///
        /// An asset writes it as a list of its fields.
        #[derive(Clone, Copy, Debug, PartialEq, prebake::FromAsset)]
        #[asset(from = ($($ty,)*))]
        #[expect(missing_docs, reason = "the fields are Godot's")]
        pub struct $name { $(pub $field: $ty),* }

        impl From<($($ty,)*)> for $name {
            fn from(($($field,)*): ($($ty,)*)) -> Self {
                Self { $($field),* }
            }
        }

        impl $name {
            pub(super) fn from_table(table: &Table) -> mlua::Result<Self> {
                Ok(Self { $($field: field(table, VariantType::$name, stringify!($field))?),* })
            }
        }

        impl Field for $name {
            fn to_lua(self, lua: &Lua, metatables: &Table) -> mlua::Result<Value> {
                let table = lua.create_table_from([
                    $((stringify!($field), self.$field.to_lua(lua, metatables)?)),*
                ])?;
                table.set_metatable(metatables.raw_get(VariantType::$name.name())?)?;
                Ok(Value::Table(table))
            }

            fn from_field(table: &Table, field: &str) -> mlua::Result<Self> {
                Self::from_table(&table.raw_get(field)?)
            }
        }
    )*};
}

records! {
    /// A point or a direction in a plane.
    #[derive(Default)]
    Vector2 { x: f32, y: f32 }
    /// A point or a direction in space.
    #[derive(Default)]
    Vector3 { x: f32, y: f32, z: f32 }
    /// A rectangle along the axes.
    Rect2 { position: Vector2, size: Vector2 }
    /// A box along the axes.
    Aabb { position: Vector3, size: Vector3 }
    /// The points that are `d` along a normal.
    Plane { normal: Vector3, d: f32 }
    /// A rotation.
    Quat { x: f32, y: f32, z: f32, w: f32 }
    /// Where a linear map takes the three axes.
    Basis { x: Vector3, y: Vector3, z: Vector3 }
    /// An affine map of a plane.
    Transform2D { x: Vector2, y: Vector2, origin: Vector2 }
    /// An affine map of space.
    Transform { basis: Basis, origin: Vector3 }
    /// Red, green, blue and opacity.
    Color { r: f32, g: f32, b: f32, a: f32 }
}
