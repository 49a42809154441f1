//! References to what lives in Lua.

use std::fmt;

use mlua::{Lua, Value, WeakLua};

use super::lua::{Passed, from_lua};
use crate::instance::spread;
use crate::support::Core;
use crate::{Error, FromVariant, ObjectId, Result, Variant};

/// A reference to an instance, to one of the host's objects, to a suspended method, or to a Lua function.
///
/// A suspended method has `resume` and `is_valid` to [`call`](Self::call), and a `status` to [`get`](Self::get).
#[derive(Clone)]
pub struct Object {
    value: Value,
    /// Weak, as a host that the state owns may keep one.
    lua: WeakLua,
}

#[expect(
    clippy::missing_errors_doc,
    reason = "each fails as its script would, or if the object is gone"
)]
impl Object {
    pub(crate) fn new(value: Value, lua: &Lua) -> Self {
        Self {
            value,
            lua: lua.weak(),
        }
    }

    /// Its id in the host, if it has one.
    #[must_use]
    pub fn id(&self) -> Option<ObjectId> {
        self.run("get_instance_id", ())
            .ok()
            .and_then(|id: i64| id.try_into().ok())
            .map(ObjectId)
    }

    /// Reads a property.
    pub fn get<T: FromVariant>(&self, property: &str) -> Result<T> {
        self.run("get", property)
    }

    /// Writes a property.
    pub fn set(&self, property: &str, value: impl Into<Variant>) -> Result<()> {
        self.run::<Variant>("set", (property, Passed(value.into())))
            .map(drop)
    }

    /// Calls a method.
    pub fn call<T: FromVariant>(&self, method: &str, arguments: &[Variant]) -> Result<T> {
        self.run("call", (method, spread(arguments)))
    }

    fn run<T: FromVariant>(&self, method: &str, arguments: impl mlua::IntoLuaMulti) -> Result<T> {
        let lua = self
            .lua
            .try_upgrade()
            .ok_or_else(|| Error::new("this object's runtime has been dropped"))?;
        T::from_variant(from_lua(
            Core::of(&lua)?.call_method(method, (&self.value, arguments))?,
            &lua,
        )?)
    }

    /// Its value, for use in `lua`.
    pub(super) fn into_value(self, lua: &Lua) -> Result<Value> {
        if self.lua == lua.weak() {
            Ok(self.value)
        } else {
            Err(Error::new("this object belongs to another runtime"))
        }
    }

    fn address(&self) -> Option<*const std::ffi::c_void> {
        self.lua.try_upgrade().map(|_| self.value.to_pointer())
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.address()
            .is_some_and(|own| Some(own) == other.address())
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Object").field(&self.address()).finish()
    }
}
