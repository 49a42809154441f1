//! Between variants and Lua's values.

use std::cmp::Ordering;

use mlua::{IntoLua, Lua, LuaString, Table, Value};

use super::math::{
    Aabb, Basis, Color, Part, Plane, Quat, Rect2, Transform, Transform2D, Vector2, Vector3,
};
use super::{Dictionary, NodePath, Object, Rid, Variant};
use crate::error::into_lua;
use crate::support::Core;
use crate::{Error, Result, VariantType};

/// How deep tables may nest. One that holds itself goes deeper.
const DEPTH: usize = 64;

/// A value on its way into Lua.
pub struct Passed(pub Variant);

impl IntoLua for Passed {
    #[inline]
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self.0 {
            Variant::Nil => Ok(Value::Nil),
            Variant::Bool(value) => Ok(Value::Boolean(value)),
            Variant::Int(value) => value.into_lua(lua),
            Variant::Float(value) => Ok(Value::Number(value)),
            Variant::String(text) => text.into_lua(lua),
            Variant::Object(object) => object.into_value(lua).map_err(into_lua),
            other => to_table(other, lua),
        }
    }
}

fn to_table(value: Variant, lua: &Lua) -> mlua::Result<Value> {
    let (
        Core {
            metatables, null, ..
        },
        ty,
    ) = (&Core::of(lua).map_err(into_lua)?, value.ty());
    let item = |value| {
        if let Variant::Nil = value {
            Ok(Value::Table(null.clone()))
        } else {
            Passed(value).into_lua(lua)
        }
    };
    let table = match value {
        Variant::Vector2(value) => return value.to_lua(lua, metatables),
        Variant::Rect2(value) => return value.to_lua(lua, metatables),
        Variant::Vector3(value) => return value.to_lua(lua, metatables),
        Variant::Transform2D(value) => return value.to_lua(lua, metatables),
        Variant::Plane(value) => return value.to_lua(lua, metatables),
        Variant::Quat(value) => return value.to_lua(lua, metatables),
        Variant::Aabb(value) => return value.to_lua(lua, metatables),
        Variant::Basis(value) => return value.to_lua(lua, metatables),
        Variant::Transform(value) => return value.to_lua(lua, metatables),
        Variant::Color(value) => return value.to_lua(lua, metatables),
        Variant::NodePath(NodePath(path)) => lua.create_table_from([("path", path)])?,
        Variant::Rid(Rid(id)) => lua.create_table_from([("id", id)])?,
        Variant::Dictionary(dictionary) => {
            let (table, is_sequence) = (
                lua.create_table_with_capacity(0, dictionary.0.len())?,
                dictionary.is_sequence(),
            );
            dictionary
                .0
                .into_iter()
                .try_for_each(|(key, value)| table.raw_set(item(key)?, item(value)?))?;
            // A plain table, so that an absent key is `nil` even if it is called `size`, unless it would pass for a list.
            if !is_sequence {
                return Ok(Value::Table(table));
            }
            table
        }
        list => {
            let items = list.into_items().unwrap_or_default();
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            items
                .into_iter()
                .zip(1..)
                .try_for_each(|(value, position)| table.raw_seti(position, item(value)?))?;
            table
        }
    };
    table.set_metatable(metatables.raw_get(ty.name())?)?;
    Ok(Value::Table(table))
}

/// A value on its way out of Lua.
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
    // It owns nothing, and its drop is not inlined.
    std::mem::forget(value);
    Ok(scalar)
}

fn from_reference(value: Value, lua: &Lua, depth: usize) -> Result<Variant> {
    match value {
        Value::String(text) => Ok(text
            .to_str()
            .map_or_else(|_| text.as_bytes().to_vec().into(), |text| (*text).into())),
        Value::Table(_) if depth == DEPTH => Err(Error::new(format!(
            "this table holds itself, or nests deeper than {DEPTH} levels"
        ))),
        Value::Table(table) => {
            from_table(table, lua, depth + 1).map_err(|error| match Core::of(lua) {
                Ok(core) => Error::from_lua(&error, &core.files),
                Err(closing) => closing,
            })
        }
        Value::Nil | Value::Boolean(_) | Value::Integer(_) | Value::Number(_) => {
            from_lua(value, lua)
        }
        other => Ok(Object::new(other, lua).into()),
    }
}

fn from_table(table: Table, lua: &Lua, depth: usize) -> mlua::Result<Variant> {
    let name = table
        .metatable()
        .map(|meta| meta.raw_get::<Option<LuaString>>("__variant"))
        .transpose()?
        .flatten();
    let name = name.as_ref().map(LuaString::as_bytes);
    let ty = VariantType::ALL
        .iter()
        .copied()
        .find(|ty| Some(ty.name().as_bytes()) == name.as_deref());
    let inner = |value| from_reference(value, lua, depth).map_err(into_lua);
    Ok(match ty.unwrap_or(VariantType::Dictionary) {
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
            let entry = |pair: mlua::Result<(Value, Value)>| {
                pair.and_then(|(key, value)| Ok((inner(key)?, inner(value)?)))
            };
            let mut entries = table.pairs().map(entry).collect::<mlua::Result<Vec<_>>>()?;
            entries.sort_by(|(a, _), (b, _)| key_order(a, b));
            let dictionary = Dictionary(entries);
            if ty.is_none() && dictionary.is_sequence() {
                Variant::Array(dictionary.0.into_iter().map(|(_, item)| item).collect())
            } else {
                dictionary.into()
            }
        }
        list => {
            let items = (1..=table.raw_len())
                .map(|position| inner(table.raw_get(position)?))
                .collect::<mlua::Result<_>>()?;
            Variant::Array(items).convert(list).map_err(into_lua)?
        }
    })
}

fn key_order(a: &Variant, b: &Variant) -> Ordering {
    match (a, b) {
        (Variant::Int(a), Variant::Int(b)) => a.cmp(b),
        (Variant::Float(a), Variant::Float(b)) => a.total_cmp(b),
        (Variant::String(a), Variant::String(b)) => a.cmp(b),
        _ => {
            let rank = |key: &Variant| (matches!(key, Variant::Bool(_)), key.ty() as u8);
            rank(a).cmp(&rank(b))
        }
    }
}
