//! The engine's call of a Lua method, straight on Lua's stack.
//!
//! Through mlua's handles, finding the instance and passing a list of arguments would cost more
//! than the call. For `ship:sail(2)`, the stack above its old top is:
//!
//! | 1 | 2 | 3 | 4 | 5 |
//! |---|---|---|---|---|
//! | `core.objects` | the error handler | `sail` | `core.objects[id]` | `2` |

use mlua::{Function, Lua, RegistryKey, Table, ffi};
use prebake_lua::VariantType;

use super::{Id, Value};

/// The fast path for a call whose arguments are all scalars.
pub struct Caller {
    lua: Lua,
    /// The function that adds a traceback to an error.
    handler: RegistryKey,
    /// The table of each object, by its id.
    objects: RegistryKey,
}

impl Caller {
    pub fn new(lua: &Lua, handler: Function, objects: Table) -> mlua::Result<Self> {
        Ok(Self {
            lua: lua.clone(),
            handler: lua.create_registry_value(handler)?,
            objects: lua.create_registry_value(objects)?,
        })
    }

    /// Calls a method and gives its first result. It gives `None` and does nothing unless the
    /// instance is among the objects, and each argument is nil, a boolean or a number.
    #[inline]
    pub fn call(
        &self,
        method: &RegistryKey,
        instance: Id,
        arguments: &[&Value],
    ) -> Option<mlua::Result<mlua::Value>> {
        let count = i32::from(u8::try_from(arguments.len()).ok()?);
        // SAFETY: the stack has room, and is left as it was. Outside the protected call, nothing
        // here allocates or runs a metamethod, so Lua throws no error. A key of another state would
        // only find another value.
        self.lua.exec_raw_lua(|lua| unsafe {
            let state = lua.state();
            if ffi::lua_checkstack(state, count + 6) == 0 {
                return None;
            }
            let top = ffi::lua_gettop(state);
            let push = |key: &RegistryKey| {
                ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, key.id().into())
            };
            push(&self.objects);
            push(&self.handler);
            push(method);
            ffi::lua_pushinteger(state, instance.0.cast_signed());
            let is_ready = ffi::lua_rawget(state, top + 1) == ffi::LUA_TTABLE
                && arguments
                    .iter()
                    .all(|argument| push_scalar(state, argument));
            let outcome = is_ready.then(|| {
                let status = ffi::lua_pcall(state, count + 1, 1, top + 2);
                match lua.pop_value() {
                    result if status == ffi::LUA_OK => Ok(result),
                    mlua::Value::Error(error) => Err(*error),
                    other => Err(other
                        .to_string()
                        .map_or_else(|error| error, mlua::Error::RuntimeError)),
                }
            });
            ffi::lua_settop(state, top);
            outcome
        })
    }
}

/// Pushes a value if it is nil, a boolean or a number, and tells whether it was.
///
/// # Safety
/// The stack has room.
#[inline]
unsafe fn push_scalar(state: *mut ffi::lua_State, value: &Value) -> bool {
    // SAFETY: as the caller promises.
    unsafe {
        match value.ty() {
            VariantType::Nil => ffi::lua_pushnil(state),
            VariantType::Bool => ffi::lua_pushboolean(state, value.to_bool().into()),
            VariantType::Int => ffi::lua_pushinteger(state, value.to_int()),
            VariantType::Float => ffi::lua_pushnumber(state, value.to_float()),
            _ => return false,
        }
    }
    true
}
