//! Calls on an [`Object`], which go through the methods that `support/objects.lua` gives every
//! object.
//!
//! An object may outlive its runtime. Each use checks for that first, because mlua panics on a
//! value whose state is gone.

use std::fmt;

use mlua::IntoLuaMulti;

use super::lua::{Passed, from_lua, spread};
use super::{FromVariant, Object, ObjectId, Variant};
use crate::error::{Error, Result};
use crate::support::Core;

#[expect(
    clippy::missing_errors_doc,
    reason = "each fails as its script would, or if the object is gone"
)]
impl Object {
    /// Its id in the host, if it has one.
    #[must_use]
    pub fn id(&self) -> Option<ObjectId> {
        let id: i64 = self.run("get_instance_id", ()).ok()?;
        id.try_into().ok().map(ObjectId)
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

    /// Calls one of the methods that every object has.
    fn run<T: FromVariant>(&self, method: &str, arguments: impl IntoLuaMulti) -> Result<T> {
        let Some(lua) = self.lua.try_upgrade() else {
            return Err(Error::new("this object's runtime has been dropped"));
        };
        let result = Core::of(&lua)?.call_method(method, (&self.value, arguments))?;
        T::from_variant(from_lua(result, &lua)?)
    }

    /// The object's identity, as long as its runtime lives.
    fn address(&self) -> Option<*const std::ffi::c_void> {
        self.lua.try_upgrade().map(|_| self.value.to_pointer())
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.address()
            .is_some_and(|address| Some(address) == other.address())
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Object").field(&self.address()).finish()
    }
}
