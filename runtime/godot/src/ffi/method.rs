//! Lua's call of one of the engine's methods, straight on Lua's stack.
//!
//! Each method that a script uses becomes a C function. It makes the call itself if all is ordinary:
//! the arguments are [`Plain`] or text, and no accessor is running. Otherwise it hands over to the Lua
//! function that calls by name, which also words every mistake.

use std::ffi::c_int;
use std::rc::Rc;

use mlua::{Function, Lua, Table, ffi};

use super::plain::{Metatables, Plain};
use super::{Id, Value};

/// A call with more arguments goes by name.
const MAX_ARGUMENTS: usize = 6;

/// The positions of a function's upvalues.
const METHOD: c_int = 1;
const CORE: c_int = 2;
const NO_CLASS: c_int = 3;
const BY_NAME: c_int = 4;
const FINISH: c_int = 5;

/// The object that a method is called on.
#[derive(Clone, Copy)]
pub struct Receiver {
    pub id: Id,
    pub is_lua_instance: bool,
}

/// How a call has gone.
#[derive(Clone, Copy)]
pub enum Outcome {
    /// It has not been made.
    Declined,
    Plain(Plain),
    /// Its error, or a result that is not plain, waits for `finish`.
    Kept,
}

type Run = dyn Fn(Receiver, &[Value]) -> Outcome;

/// What one such function does.
pub struct FastMethod {
    pub run: Box<Run>,
    pub metatables: Rc<Metatables>,
}

impl FastMethod {
    /// Its function. `finish` takes no arguments, and gives or throws what `run` has kept.
    pub fn function(
        self,
        lua: &Lua,
        core: &Table,
        by_name: Function,
        finish: Function,
    ) -> mlua::Result<Function> {
        let method = Rc::new(self);
        let address = mlua::LightUserData(Rc::as_ptr(&method).cast_mut().cast());
        let no_class: Table = core.raw_get("no_class")?;
        // The function's last upvalue owns what its first points to.
        let owner = lua.create_any_userdata(method)?;
        let upvalues = (address, core, no_class, by_name, finish, owner);
        // SAFETY: the six values are on the stack, in the order that `call` expects.
        unsafe { lua.exec_raw(upvalues, |state| ffi::lua_pushcclosure(state, call, 6)) }
    }
}

#[derive(Clone, Copy)]
enum Argument<'a> {
    Plain(Plain),
    Text(&'a str),
}

/// # Safety
/// It has the upvalues that [`FastMethod::function`] gives it.
unsafe extern "C-unwind" fn call(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: a C function has room for 20 values. Nothing here has a destructor for an error to
    // skip, as `try_call` has returned by the time one can be thrown.
    unsafe {
        let count = ffi::lua_gettop(state);
        let method =
            &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(METHOD)).cast::<FastMethod>();
        match try_call(state, method, count).unwrap_or(Outcome::Declined) {
            Outcome::Plain(result) => method.metatables.push(state, result),
            Outcome::Kept => {
                ffi::lua_pushvalue(state, ffi::lua_upvalueindex(FINISH));
                ffi::lua_call(state, 0, 1);
            }
            Outcome::Declined => {
                ffi::lua_settop(state, count);
                ffi::lua_pushvalue(state, ffi::lua_upvalueindex(BY_NAME));
                ffi::lua_insert(state, 1);
                ffi::lua_call(state, count, 1);
            }
        }
    }
    1
}

/// It may leave a few values on the stack.
///
/// # Safety
/// As for [`call`], which has `count` arguments.
#[inline]
unsafe fn try_call(
    state: *mut ffi::lua_State,
    method: &FastMethod,
    count: c_int,
) -> Option<Outcome> {
    let mut arguments = [Argument::Plain(Plain::Nil); MAX_ARGUMENTS];
    let arguments = arguments.get_mut(..usize::try_from(count - 1).ok()?)?;
    // SAFETY: each index is that of an argument or an upvalue. A text stays where it is for as long as
    // it is on the stack.
    let receiver = unsafe {
        let is_guarded = ffi::lua_getfield(state, ffi::lua_upvalueindex(CORE), c"guards".as_ptr())
            != ffi::LUA_TNIL;
        if is_guarded || ffi::lua_getmetatable(state, 1) == 0 {
            return None;
        }
        if ffi::lua_getfield(state, -1, c"id".as_ptr()) != ffi::LUA_TNUMBER {
            return None;
        }
        let id = Id(ffi::lua_tointeger(state, -1).cast_unsigned());
        ffi::lua_getfield(state, -2, c"class".as_ptr());
        let is_lua_instance = ffi::lua_rawequal(state, -1, ffi::lua_upvalueindex(NO_CLASS)) == 0;
        for (argument, index) in arguments.iter_mut().zip(2..) {
            *argument = if ffi::lua_type(state, index) == ffi::LUA_TSTRING {
                let mut len = 0;
                let start = ffi::lua_tolstring(state, index, &raw mut len);
                let text = str::from_utf8(std::slice::from_raw_parts(start.cast(), len)).ok();
                Argument::Text(text.filter(|text| !text.contains('\0'))?)
            } else {
                Argument::Plain(method.metatables.read(state, index)?)
            };
        }
        Receiver {
            id,
            is_lua_instance,
        }
    };
    let value = |argument: &Argument<'_>| match *argument {
        Argument::Plain(plain) => plain.to_value(),
        Argument::Text(text) => text.into(),
    };
    Some(match &*arguments {
        [] => (method.run)(receiver, &[]),
        [only] => (method.run)(receiver, &[value(only)]),
        [first, second] => (method.run)(receiver, &[value(first), value(second)]),
        all => (method.run)(receiver, &all.iter().map(value).collect::<Vec<_>>()),
    })
}
