//! The values that go straight between the engine and Lua's stack, without a `Variant` between.
//!
//! Lua reports an error by a long jump, which must pass no destructor. So a value makes the trip as a
//! [`Plain`], which has none, and is a [`Value`] only while Lua cannot throw.

use std::ffi::{CStr, c_int, c_void};

use mlua::{Lua, RegistryKey, Table, ffi};
use prebake_lua::VariantType;

use super::Value;

/// The value types that are a row of floats, each with its fields.
const FLAT: [(VariantType, &[&CStr]); 4] = [
    (VariantType::Vector2, &[c"x", c"y"]),
    (VariantType::Vector3, &[c"x", c"y", c"z"]),
    (VariantType::Quat, &[c"x", c"y", c"z", c"w"]),
    (VariantType::Color, &[c"r", c"g", c"b", c"a"]),
];

/// With a tag of one byte, it would be copied in misaligned pieces, which stalls the processor.
#[derive(Clone, Copy)]
#[repr(u64)]
pub enum Plain {
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// A position in [`FLAT`], and the floats.
    Flat(usize, [f32; 4]),
}

impl Plain {
    #[inline]
    pub fn of(value: &Value) -> Option<Self> {
        Some(match value.ty() {
            VariantType::Nil => Self::Nil,
            VariantType::Bool => Self::Bool(value.to_bool()),
            VariantType::Int => Self::Int(value.to_int()),
            VariantType::Float => Self::Float(value.to_float()),
            ty => {
                let kind = FLAT.iter().position(|(flat, _)| *flat == ty)?;
                let [x, y, z, w, ..] = value.to_floats();
                Self::Flat(kind, [x, y, z, w])
            }
        })
    }

    #[inline]
    pub fn to_value(self) -> Value {
        match self {
            Self::Nil => Value::default(),
            Self::Bool(value) => value.into(),
            Self::Int(value) => value.into(),
            Self::Float(value) => value.into(),
            Self::Flat(kind, floats) => Value::from_floats(FLAT[kind].0, &floats),
        }
    }

    /// Reads nil, a boolean or a number, which never throws.
    ///
    /// # Safety
    /// The index is valid.
    #[inline]
    pub unsafe fn read_scalar(state: *mut ffi::lua_State, index: c_int) -> Option<Self> {
        // SAFETY: as the caller promises.
        unsafe {
            Some(match ffi::lua_type(state, index) {
                ffi::LUA_TNIL => Self::Nil,
                ffi::LUA_TBOOLEAN => Self::Bool(ffi::lua_toboolean(state, index) != 0),
                // Where Lua has no integers, a whole number counts as one.
                ffi::LUA_TNUMBER if ffi::lua_isinteger(state, index) != 0 => {
                    Self::Int(ffi::lua_tointeger(state, index))
                }
                ffi::LUA_TNUMBER => Self::Float(ffi::lua_tonumber(state, index)),
                _ => return None,
            })
        }
    }
}

/// The metatable of each of the [`FLAT`] types, and its address.
pub struct Metatables([(RegistryKey, *const c_void); 4]);

impl Metatables {
    /// `all` has each type's, by name.
    pub fn new(lua: &Lua, all: &Table) -> mlua::Result<Self> {
        let [a, b, c, d] = FLAT.map(|(ty, _)| -> mlua::Result<_> {
            let metatable: Table = all.raw_get(ty.name())?;
            Ok((
                lua.create_registry_value(&metatable)?,
                metatable.to_pointer(),
            ))
        });
        Ok(Self([a?, b?, c?, d?]))
    }

    /// Pushes a value. Only for a [`Plain::Flat`] may that throw.
    ///
    /// # Safety
    /// The stack has room for two values.
    #[inline]
    pub unsafe fn push(&self, state: *mut ffi::lua_State, value: Plain) {
        // SAFETY: as the caller promises.
        unsafe {
            match value {
                Plain::Nil => ffi::lua_pushnil(state),
                Plain::Bool(value) => ffi::lua_pushboolean(state, value.into()),
                Plain::Int(value) => ffi::lua_pushinteger(state, value),
                Plain::Float(value) => ffi::lua_pushnumber(state, value),
                Plain::Flat(kind, floats) => {
                    let fields = FLAT[kind].1;
                    ffi::lua_createtable(state, 0, if fields.len() == 2 { 2 } else { 4 });
                    for (field, float) in fields.iter().zip(&floats) {
                        ffi::lua_pushnumber(state, (*float).into());
                        ffi::lua_setfield(state, -2, field.as_ptr());
                    }
                    ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, self.0[kind].0.id().into());
                    ffi::lua_setmetatable(state, -2);
                }
            }
        }
    }

    /// Reads a value, if it is plain. That may throw.
    ///
    /// # Safety
    /// The index is valid and absolute, and the stack has room for one value.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the engine has `f32`s")]
    pub unsafe fn read(&self, state: *mut ffi::lua_State, index: c_int) -> Option<Plain> {
        // SAFETY: as the caller promises. Whatever is pushed is popped.
        unsafe {
            if let Some(scalar) = Plain::read_scalar(state, index) {
                return Some(scalar);
            }
            if ffi::lua_getmetatable(state, index) == 0 {
                return None;
            }
            let address = ffi::lua_topointer(state, -1);
            ffi::lua_pop(state, 1);
            let kind = self.0.iter().position(|(_, own)| *own == address)?;
            let mut floats = [0.0; 4];
            for (field, float) in FLAT[kind].1.iter().zip(&mut floats) {
                let is_number = ffi::lua_getfield(state, index, field.as_ptr()) == ffi::LUA_TNUMBER;
                *float = ffi::lua_tonumber(state, -1) as f32;
                ffi::lua_pop(state, 1);
                if !is_number {
                    return None;
                }
            }
            Some(Plain::Flat(kind, floats))
        }
    }
}
