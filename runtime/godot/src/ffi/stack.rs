//! The engine's call of a Lua method, straight on Lua's stack.
//!
//! Through mlua's handles, finding the instance and passing a list of arguments would cost more
//! than the call. For `ship:sail(2)`, the stack above its old top is:
//!
//! | 1 | 2 | 3 | 4 | 5 |
//! |---|---|---|---|---|
//! | `core.objects` | the error handler | `sail` | `core.objects[id]` | `2` |
//!
//! Making a vector's table may throw. So a call that has one is made by [`with_vectors`], which
//! runs under protection itself.

use std::ffi::c_int;

use mlua::{Function, Lua, RegistryKey, Table, ffi};

use super::plain::{Metatables, Plain};
use super::{Id, Value};

/// The fast path for a call whose arguments are all [`Plain`].
pub struct Caller {
    lua: Lua,
    /// The function that adds a traceback to an error.
    handler: RegistryKey,
    /// The table of each object, by its id.
    objects: RegistryKey,
    /// [`with_vectors`]. On LuaJIT, pushing a C function would allocate.
    with_vectors: RegistryKey,
    metatables: Metatables,
}

/// What a method has given.
pub enum Returned {
    Plain(Plain),
    Other(mlua::Value),
}

/// What [`with_vectors`] gets, and gives back.
struct Job<'a> {
    arguments: &'a [&'a Value],
    metatables: &'a Metatables,
    result: Option<Plain>,
}

impl Caller {
    /// `core` is the table of the class runtime.
    pub fn new(lua: &Lua, core: &Table) -> mlua::Result<Self> {
        // SAFETY: only `Caller::call` has it, and calls it as it asks.
        let with_vectors = unsafe { lua.create_c_function(with_vectors)? };
        Ok(Self {
            lua: lua.clone(),
            handler: lua.create_registry_value(core.raw_get::<Function>("add_traceback")?)?,
            objects: lua.create_registry_value(core.raw_get::<Table>("objects")?)?,
            with_vectors: lua.create_registry_value(with_vectors)?,
            metatables: Metatables::new(lua, &core.raw_get("metatables")?)?,
        })
    }

    /// Calls a method and gives its first result. It gives `None` and does nothing unless the
    /// instance is among the objects, and each argument is plain.
    #[inline]
    pub fn call(
        &self,
        method: &RegistryKey,
        instance: Id,
        arguments: &[&Value],
    ) -> Option<mlua::Result<Returned>> {
        let count = c_int::from(u8::try_from(arguments.len()).ok()?);
        // SAFETY: the stack has room, and is left as it was. Outside the protected call, nothing
        // here allocates or runs a metamethod, so Lua throws no error. A key of another state would
        // only find another value.
        self.lua.exec_raw_lua(|lua| unsafe {
            let state = lua.state();
            if ffi::lua_checkstack(state, count + 8) == 0 {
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
            let mut is_ready = ffi::lua_rawget(state, top + 1) == ffi::LUA_TTABLE;
            let mut has_vector = false;
            for argument in arguments {
                match Plain::of(argument) {
                    Some(Plain::Flat(..)) => has_vector = true,
                    Some(scalar) => self.metatables.push(state, scalar),
                    None => is_ready = false,
                }
            }
            let outcome = is_ready.then(|| {
                let mut job = Job {
                    arguments,
                    metatables: &self.metatables,
                    result: None,
                };
                let status = if has_vector {
                    ffi::lua_settop(state, top + 4);
                    push(&self.with_vectors);
                    ffi::lua_insert(state, top + 3);
                    ffi::lua_pushlightuserdata(state, (&raw mut job).cast());
                    ffi::lua_pcall(state, 3, 1, top + 2)
                } else {
                    ffi::lua_pcall(state, count + 1, 1, top + 2)
                };
                if status != ffi::LUA_OK {
                    return Err(failure(lua.pop_value()));
                }
                let plain = job.result.or_else(|| Plain::read_scalar(state, -1));
                Ok(plain.map_or_else(|| Returned::Other(lua.pop_value()), Returned::Plain))
            });
            ffi::lua_settop(state, top);
            outcome
        })
    }
}

#[cold]
fn failure(thrown: mlua::Value) -> mlua::Error {
    match thrown {
        mlua::Value::Error(error) => *error,
        other => other
            .to_string()
            .map_or_else(|error| error, mlua::Error::RuntimeError),
    }
}

/// Calls a method with the arguments of a [`Job`].
///
/// # Safety
/// Its arguments are the method, the instance and the address of the job.
unsafe extern "C-unwind" fn with_vectors(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: as the caller promises. Nothing here has a destructor for an error to skip.
    unsafe {
        let job = &mut *ffi::lua_touserdata(state, 3).cast::<Job<'_>>();
        ffi::lua_settop(state, 2);
        let count = c_int::try_from(job.arguments.len()).unwrap_or(c_int::MAX);
        ffi::luaL_checkstack(state, count + 2, std::ptr::null());
        for argument in job.arguments {
            job.metatables
                .push(state, Plain::of(argument).unwrap_or(Plain::Nil));
        }
        ffi::lua_call(state, count + 1, 1);
        job.result = job.metatables.read(state, 1);
    }
    1
}
