//! Converts between the engine's variants and Lua's values, by way of prebake-lua's variants.
//!
//! Everything is copied except an object, which has one table in Lua and is found by its id. Going
//! through [`Variant`] gives the engine the same rules for tables as every other host has.

use mlua::Lua;
use prebake_lua::__private::{Core, Passed, from_lua};
use prebake_lua::{
    Aabb, Basis, Color, Dictionary, Error, FromVariant, NodePath, Plane, Quat, Rect2, Result, Rid,
    Transform, Transform2D, Variant, VariantType, Vector2, Vector3,
};

use crate::ffi::{Id, Object, Value};
use crate::objects::Objects;

/// How deep containers may nest. One that holds itself goes deeper.
const MAX_DEPTH: usize = 64;

/// What a conversion needs: the state that values live in, and the objects that it knows.
#[derive(Clone, Copy)]
pub struct Converter<'a> {
    pub lua: &'a Lua,
    pub objects: &'a Objects,
}

impl Converter<'_> {
    pub fn to_lua(self, value: &Value) -> Result<Passed> {
        self.read(value, 0).map(Passed)
    }

    pub fn to_engine(self, value: mlua::Value) -> Result<Value> {
        self.write(from_lua(value, self.lua)?)
    }

    /// Converts to the type that a property declares.
    pub fn to_engine_as(self, value: mlua::Value, ty: VariantType) -> Result<Value> {
        self.write(from_lua(value, self.lua)?.convert(ty)?)
    }

    /// Converts an argument for a method of the engine. A freed object is refused here rather than
    /// passed as null, which not every method survives.
    pub fn to_argument(self, value: mlua::Value) -> Result<Value> {
        let variant = from_lua(value, self.lua)?;
        let was_object = variant.ty() == VariantType::Object;
        let value = self.write(variant)?;
        if was_object && value.ty() != VariantType::Object {
            return Err(Error::new("this object has been freed"));
        }
        Ok(value)
    }

    /// An object's table in Lua, which is made if there is none.
    pub fn adopt(self, object: Object) -> Result<mlua::Value> {
        self.objects.remember(object);
        Core::of(self.lua)?.call("adopt", object.id.0)
    }

    /// Copies a value out of the engine. `depth` counts the containers around it.
    fn read(self, value: &Value, depth: usize) -> Result<Variant> {
        if depth > MAX_DEPTH {
            return Err(Error::new(format!(
                "this container holds itself, or nests deeper than {MAX_DEPTH} levels"
            )));
        }
        let inner = |value: &Value| self.read(value, depth + 1);
        Ok(match value.ty() {
            VariantType::Nil => Variant::Nil,
            VariantType::Bool => value.to_bool().into(),
            VariantType::Int => value.to_int().into(),
            VariantType::Float => value.to_float().into(),
            VariantType::String => value.to_text().into(),
            VariantType::NodePath => NodePath(value.to_text()).into(),
            VariantType::Rid => Rid(self.objects.rids.number(value.to_rid())).into(),
            VariantType::Object => match Object::from_value(value) {
                Some(object) => from_lua(self.adopt(object)?, self.lua)?,
                None => Variant::Nil,
            },
            VariantType::Dictionary => {
                let entries = value
                    .to_entries()
                    .map(|(key, value)| Ok((inner(&key)?, inner(&value)?)));
                Dictionary(entries.collect::<Result<_>>()?).into()
            }
            VariantType::PoolByteArray => value.to_bytes().into(),
            ty => match read_floats(ty, value) {
                Some(variant) => variant,
                None => self.read_list(value, depth)?,
            },
        })
    }

    fn read_list(self, list: &Value, depth: usize) -> Result<Variant> {
        let items = list.to_items();
        let items = items.iter().map(|item| self.read(item, depth + 1));
        Variant::Array(items.collect::<Result<_>>()?).convert(list.ty())
    }

    /// Copies a value into the engine.
    fn write(self, variant: Variant) -> Result<Value> {
        Ok(match variant {
            Variant::Nil => Value::default(),
            Variant::Bool(value) => value.into(),
            Variant::Int(value) => value.into(),
            Variant::Float(value) => value.into(),
            // The engine's strings end at a NUL. Text that is not UTF-8 has become bytes in the
            // same way.
            Variant::String(text) if text.contains('\0') => self.write(text.into_bytes().into())?,
            Variant::String(text) => text.as_str().into(),
            Variant::NodePath(NodePath(path)) => Value::node_path(&path),
            Variant::Rid(Rid(number)) => (&self.objects.rids.get(number)?).into(),
            Variant::Object(_) => {
                let id: Option<u64> = Core::of(self.lua)?.call("engine_id", Passed(variant))?;
                match id {
                    Some(id) => self.objects.get(Id(id))?.to_value()?,
                    None => Value::default(),
                }
            }
            Variant::Dictionary(Dictionary(entries)) => {
                let entries = entries
                    .into_iter()
                    .map(|(key, value)| Ok((self.write(key)?, self.write(value)?)));
                Value::from_entries(&entries.collect::<Result<Vec<_>>>()?)
            }
            other => match write_floats(&other) {
                Some(value) => value,
                None => self.write_list(other)?,
            },
        })
    }

    fn write_list(self, list: Variant) -> Result<Value> {
        let ty = list.ty();
        let items = Vec::from_variant(list)?
            .into_iter()
            .map(|item| self.write(item));
        Ok(Value::from_items(ty, &items.collect::<Result<Vec<_>>>()?))
    }
}

/// Declares `read_floats` and `write_floats`, from the order in which the engine keeps the floats
/// of each value type. Both sides of a line serve as a pattern in one and as an expression in the
/// other, so the two cannot disagree.
macro_rules! layouts {
    ($($ty:ident $fields:tt = [$($float:ident)*];)*) => {
        fn read_floats(ty: VariantType, value: &Value) -> Option<Variant> {
            match ty {
                $(VariantType::$ty => {
                    let [$($float,)* ..] = value.to_floats();
                    Some(Variant::$ty($ty $fields))
                })*
                _ => None,
            }
        }

        fn write_floats(variant: &Variant) -> Option<Value> {
            match *variant {
                $(Variant::$ty($ty $fields) => {
                    Some(Value::from_floats(VariantType::$ty, &[$($float),*]))
                })*
                _ => None,
            }
        }
    };
}

macro_rules! v2 {
    ($x:ident $y:ident) => {
        Vector2 { x: $x, y: $y }
    };
}

macro_rules! v3 {
    ($x:ident $y:ident $z:ident) => {
        Vector3 {
            x: $x,
            y: $y,
            z: $z,
        }
    };
}

// A basis has its axes as fields, but is kept in rows.
layouts! {
    Vector2 { x, y } = [x y];
    Vector3 { x, y, z } = [x y z];
    Quat { x, y, z, w } = [x y z w];
    Color { r, g, b, a } = [r g b a];
    Plane { normal: v3!(x y z), d } = [x y z d];
    Rect2 { position: v2!(x y), size: v2!(width height) } = [x y width height];
    Aabb { position: v3!(x y z), size: v3!(width height depth) } = [x y z width height depth];
    Transform2D { x: v2!(xx xy), y: v2!(yx yy), origin: v2!(x y) } = [xx xy yx yy x y];
    Basis { x: v3!(xx xy xz), y: v3!(yx yy yz), z: v3!(zx zy zz) } = [xx yx zx xy yy zy xz yz zz];
    Transform {
        basis: Basis { x: v3!(xx xy xz), y: v3!(yx yy yz), z: v3!(zx zy zz) },
        origin: v3!(x y z)
    } = [xx yx zx xy yy zy xz yz zz x y z];
}
