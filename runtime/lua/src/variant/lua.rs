//! Converts between variants and Lua's values.
//!
//! Nil, booleans, numbers and strings are Lua's own. Every other type is a table whose metatable
//! names the type in `__variant`. So `Array(Vector2(1, 2), nil)` is:
//!
//! ```text
//! { { x = 1, y = 2 }, Object.null }
//! ^ ^ __variant = "Vector2"
//! __variant = "Array"
//! ```
//!
//! A table without that field is an array if it is a list, and else a dictionary. Scalars take an
//! inlined path in both directions, because they are what most calls pass.

use std::cmp::Ordering;

use mlua::{IntoLua, Lua, LuaString, Table, Value, Variadic};

use super::math::{
    Aabb, Basis, Color, Field, Plane, Quat, Rect2, Transform, Transform2D, Vector2, Vector3,
};
use super::{Dictionary, NodePath, Object, Rid, Variant};
use crate::VariantType;
use crate::error::{Error, Result};
use crate::lua_error::into_lua;
use crate::support::Core;

/// How deep tables may nest. One that holds itself goes deeper.
const MAX_DEPTH: usize = 64;

/// A variant that is passed to Lua. The wrapper keeps mlua's traits out of [`Variant`]'s API.
#[derive(Debug)]
pub struct Passed(pub Variant);

/// Passes each of `arguments` as an argument of its own, for a `...`.
#[must_use]
pub fn spread(arguments: &[Variant]) -> Variadic<Passed> {
    arguments.iter().cloned().map(Passed).collect()
}

impl IntoLua for Passed {
    #[inline]
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self.0 {
            Variant::Nil => Ok(Value::Nil),
            Variant::Bool(value) => Ok(Value::Boolean(value)),
            Variant::Int(value) => value.into_lua(lua),
            Variant::Float(value) => Ok(Value::Number(value)),
            Variant::String(text) => text.into_lua(lua),
            Variant::Object(object) => object_to_lua(object, lua),
            other => to_table(other, lua),
        }
    }
}

fn object_to_lua(object: Object, lua: &Lua) -> mlua::Result<Value> {
    if object.lua != lua.weak() {
        return Err(into_lua(Error::new(
            "this object belongs to another runtime",
        )));
    }
    Ok(object.value)
}

/// Converts a variant of any type that is a table in Lua. Its metatable says which type that was.
fn to_table(value: Variant, lua: &Lua) -> mlua::Result<Value> {
    let core = Core::of(lua).map_err(into_lua)?;
    let metatables = &core.metatables;
    let ty = value.ty();
    let with_metatable = |table: Table| {
        table.set_metatable(metatables.raw_get(ty.name())?)?;
        Ok(Value::Table(table))
    };
    // A table cannot hold nil.
    let item = |value| match value {
        Variant::Nil => Ok(Value::Table(core.null.clone())),
        other => Passed(other).into_lua(lua),
    };
    match value {
        Variant::Vector2(value) => value.to_lua(lua, metatables),
        Variant::Rect2(value) => value.to_lua(lua, metatables),
        Variant::Vector3(value) => value.to_lua(lua, metatables),
        Variant::Transform2D(value) => value.to_lua(lua, metatables),
        Variant::Plane(value) => value.to_lua(lua, metatables),
        Variant::Quat(value) => value.to_lua(lua, metatables),
        Variant::Aabb(value) => value.to_lua(lua, metatables),
        Variant::Basis(value) => value.to_lua(lua, metatables),
        Variant::Transform(value) => value.to_lua(lua, metatables),
        Variant::Color(value) => value.to_lua(lua, metatables),
        Variant::NodePath(NodePath(path)) => {
            with_metatable(lua.create_table_from([("path", path)])?)
        }
        Variant::Rid(Rid(id)) => with_metatable(lua.create_table_from([("id", id)])?),
        Variant::Dictionary(dictionary) => {
            let table = lua.create_table_with_capacity(0, dictionary.0.len())?;
            for (key, value) in dictionary.0 {
                table.raw_set(item(key)?, item(value)?)?;
            }
            with_metatable(table)
        }
        // The caller has taken the scalars, so only `Array` and the pool arrays are left.
        list => {
            let items = list.into_items().unwrap_or_default();
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            for (value, position) in items.into_iter().zip(1..) {
                table.raw_seti(position, item(value)?)?;
            }
            with_metatable(table)
        }
    }
}

/// Converts a Lua value. Tables are copied, unless they are objects.
///
/// # Errors
/// If it nests too deep, or a part of it is of the wrong type.
#[inline]
pub fn from_lua(value: Value, lua: &Lua) -> Result<Variant> {
    let scalar = match value {
        Value::Nil => Variant::Nil,
        Value::Boolean(value) => Variant::Bool(value),
        #[allow(
            clippy::useless_conversion,
            reason = "Lua's integer has 32 bits on some targets"
        )]
        Value::Integer(value) => Variant::Int(value.into()),
        Value::Number(value) => Variant::Float(value),
        other => return from_reference(other, lua, 0),
    };
    // A scalar owns nothing, so this only saves a call of the enum's drop glue.
    std::mem::forget(value);
    Ok(scalar)
}

/// The part of [`from_lua`] that is not inlined. `depth` counts the tables around the value.
fn from_reference(value: Value, lua: &Lua, depth: usize) -> Result<Variant> {
    match value {
        Value::String(text) => Ok(match text.to_str() {
            Ok(text) => (*text).into(),
            Err(_) => Variant::PoolByteArray(text.as_bytes().to_vec()),
        }),
        Value::Table(_) if depth == MAX_DEPTH => Err(Error::new(format!(
            "this table holds itself, or nests deeper than {MAX_DEPTH} levels"
        ))),
        Value::Table(table) => {
            from_table(table, lua, depth + 1).map_err(|error| match Core::of(lua) {
                Ok(core) => core.explain(&error),
                Err(closing) => closing,
            })
        }
        Value::Nil | Value::Boolean(_) | Value::Integer(_) | Value::Number(_) => {
            from_lua(value, lua)
        }
        other => Ok(Object::new(other, lua).into()),
    }
}

/// The type that a table's metatable names, if any.
fn declared_type(table: &Table) -> mlua::Result<Option<VariantType>> {
    let Some(metatable) = table.metatable() else {
        return Ok(None);
    };
    let Some(name) = metatable.raw_get::<Option<LuaString>>("__variant")? else {
        return Ok(None);
    };
    let name = name.as_bytes();
    let mut types = VariantType::ALL.iter().copied();
    Ok(types.find(|ty| ty.name().as_bytes() == &*name))
}

fn from_table(table: Table, lua: &Lua, depth: usize) -> mlua::Result<Variant> {
    let ty = declared_type(&table)?;
    let inner = |value| from_reference(value, lua, depth).map_err(into_lua);
    Ok(match ty.unwrap_or(VariantType::Dictionary) {
        // These two are `Object.null`, and an `int(5)` from a class's declaration.
        VariantType::Nil => Variant::Nil,
        VariantType::Int => Variant::Int(table.raw_get("value")?),
        VariantType::Vector2 => Vector2::from_table(&table)?.into(),
        VariantType::Rect2 => Rect2::from_table(&table)?.into(),
        VariantType::Vector3 => Vector3::from_table(&table)?.into(),
        VariantType::Transform2D => Transform2D::from_table(&table)?.into(),
        VariantType::Plane => Plane::from_table(&table)?.into(),
        VariantType::Quat => Quat::from_table(&table)?.into(),
        VariantType::Aabb => Aabb::from_table(&table)?.into(),
        VariantType::Basis => Basis::from_table(&table)?.into(),
        VariantType::Transform => Transform::from_table(&table)?.into(),
        VariantType::Color => Color::from_table(&table)?.into(),
        VariantType::NodePath => NodePath(table.raw_get("path")?).into(),
        VariantType::Rid => Rid(table.raw_get("id")?).into(),
        VariantType::Object => Object::new(Value::Table(table), lua).into(),
        VariantType::Dictionary => {
            let mut entries = Vec::new();
            for pair in table.pairs() {
                let (key, value) = pair?;
                entries.push((inner(key)?, inner(value)?));
            }
            entries.sort_by(|(a, _), (b, _)| key_order(a, b));
            let dictionary = Dictionary(entries);
            if ty.is_none() && dictionary.is_sequence() {
                Variant::Array(dictionary.0.into_iter().map(|(_, item)| item).collect())
            } else {
                dictionary.into()
            }
        }
        list => {
            let items = (1..=length(&table)?)
                .map(|position| inner(table.raw_get(position)?))
                .collect::<mlua::Result<_>>()?;
            Variant::Array(items).convert(list).map_err(into_lua)?
        }
    })
}

/// How many items an array has. One that was put before its start or after a gap would be lost.
fn length(array: &Table) -> mlua::Result<usize> {
    let length = array.raw_len();
    array.for_each(|key: Value, _: bool| match key.as_integer() {
        Some(at) if !usize::try_from(at).is_ok_and(|at| (1..=length).contains(&at)) => {
            Err(into_lua(Error::new(format!(
                "an array of {length} has an item at [{at}]; `[]` counts from 1, and leaves no gap"
            ))))
        }
        _ => Ok(()),
    })?;
    Ok(length)
}

/// Lua's order of keys varies from run to run, so they are sorted: by type, with booleans last, and
/// then by value.
fn key_order(a: &Variant, b: &Variant) -> Ordering {
    match (a, b) {
        (Variant::Int(a), Variant::Int(b)) => a.cmp(b),
        (Variant::Float(a), Variant::Float(b)) => a.total_cmp(b),
        (Variant::String(a), Variant::String(b)) => a.cmp(b),
        (Variant::Vector2(a), Variant::Vector2(b)) => a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)),
        (Variant::Vector3(a), Variant::Vector3(b)) => {
            let first = a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
            first.then(a.z.total_cmp(&b.z))
        }
        _ => {
            let rank = |key: &Variant| (matches!(key, Variant::Bool(_)), key.ty() as u8);
            rank(a).cmp(&rank(b))
        }
    }
}
