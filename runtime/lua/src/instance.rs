//! An instance of a class script, which each generated handle wraps.
//!
//! [`Instance`]'s own methods find members by name. The free functions below them are for generated
//! code, which knows each method's index in the manifest. They are no methods so that they can live
//! in `__private`.

use std::fmt;
use std::rc::Rc;

use mlua::{FromLua, FromLuaMulti, IntoLuaMulti, Lua, MultiValue, Table, Value};
use prebake::__private::reload;

use crate::class::{Class, Script};
use crate::error::{Error, Result};
use crate::host::Level;
use crate::runtime::{Runtime, Shared};
use crate::variant::lua::{Passed, from_lua};
use crate::variant::{FromVariant, Object, ObjectId, Variant};

/// An instance whose members are reached by name. Dropping it frees it, even if a script still
/// refers to it.
///
/// A typed handle holds one. These functions also reach what its base class has.
pub struct Instance {
    pub(crate) table: Table,
    pub(crate) class: Rc<Class>,
    id: ObjectId,
    pub(crate) shared: Rc<Shared>,
}

impl Instance {
    /// The id of its base object in the host.
    #[must_use]
    pub fn id(&self) -> ObjectId {
        self.id
    }

    /// A reference to it, to pass to a script.
    #[must_use]
    pub fn object(&self) -> Object {
        Object::new(Value::Table(self.table.clone()), &self.shared.lua)
    }

    /// Reads `self[name]`, as its script would.
    ///
    /// # Errors
    /// If a getter fails, or the value is of another type.
    pub fn get<T: FromVariant>(&self, name: &str) -> Result<T> {
        self.shared.catch_up();
        let value = self.shared.core.check(self.table.get(name))?;
        convert(value, &self.shared.lua).map_err(|error| self.property_error(name, error))
    }

    /// Writes `self[name]`, as its script would, but converted to the type of a declared property.
    ///
    /// # Errors
    /// If a setter fails, or the value is of another type.
    pub fn set(&self, name: &str, value: impl Into<Variant>) -> Result<()> {
        self.shared.catch_up();
        let mut value = value.into();
        let properties = self.class.script.manifest.properties;
        if let Some(property) = properties.iter().find(|property| property.name == name) {
            value = value
                .convert(property.ty)
                .map_err(|error| self.property_error(name, error))?;
        }
        self.shared.core.check(self.table.set(name, Passed(value)))
    }

    /// Calls a method of the script or of its base class.
    ///
    /// # Errors
    /// If there is none, if it fails, or if its result is of another type.
    pub fn call<T: FromVariant>(&self, method: &str, arguments: &[Variant]) -> Result<T> {
        self.shared.catch_up();
        self.object().call(method, arguments)
    }

    /// Calls the method at an index of the manifest.
    #[inline]
    fn run<R: FromLuaMulti>(&self, method: usize, arguments: impl IntoLuaMulti) -> Result<R> {
        self.shared.catch_up();
        let result = if reload::IS_ON && self.class.is_reloaded.get() {
            self.class
                .reloaded_method(method)
                .and_then(|entry| entry.call(arguments))
        } else {
            self.class.methods[method].call(arguments)
        };
        result.map_err(|error| self.method_error(method, &error))
    }

    #[cold]
    fn method_error(&self, method: usize, error: &mlua::Error) -> Error {
        let error = self.shared.core.explain(error);
        error.or_at_method(&self.class.table, self.class.method_name(method))
    }

    #[cold]
    fn result_error(&self, method: usize, error: Error) -> Error {
        let name = self.class.method_name(method);
        error.about(format_args!("the result of `{name}` in {}", self.path()))
    }

    #[cold]
    fn property_error(&self, name: &str, error: Error) -> Error {
        error.about(format_args!("the property `{name}` of {}", self.path()))
    }

    fn path(&self) -> &'static str {
        self.class.script.path()
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        if let Err(error) = self.shared.core.call_method::<()>("free", &self.table) {
            self.shared.host.log(Level::Error, &error.to_string());
        }
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Instance")
            .field("script", &self.path())
            .field("id", &self.id)
            .finish_non_exhaustive()
    }
}

/// Runs a script unless it has been run, and makes an instance.
///
/// # Errors
/// If the script or its `_init` fails.
pub fn instantiate(Runtime(shared): &Runtime, script: &'static Script) -> Result<Instance> {
    let class = shared.class(script)?;
    let table: Table = shared.core.call("instantiate", &class.table)?;
    let id = ObjectId(shared.core.call("id_of", &table)?);
    Ok(Instance {
        table,
        class,
        id,
        shared: shared.clone(),
    })
}

/// The instance's Lua table, which is the `self` of its methods.
#[inline]
#[must_use]
pub fn receiver(instance: &Instance) -> &Table {
    &instance.table
}

/// Calls the method at an index of the manifest. `arguments` starts with the [`receiver`].
///
/// # Errors
/// If it fails, or its result is of another type.
#[inline]
pub fn call<T: FromVariant>(
    instance: &Instance,
    method: usize,
    arguments: impl IntoLuaMulti,
) -> Result<T> {
    let Converted(result) = instance.run(method, arguments)?;
    result.map_err(|error| instance.result_error(method, error))
}

#[inline]
fn convert<T: FromVariant>(value: Value, lua: &Lua) -> Result<T> {
    // With `?`, a typed call is measurably slower.
    from_lua(value, lua).and_then(T::from_variant)
}

/// A result that is converted as it leaves Lua's stack. Each copy of a `Value` stalls the processor.
struct Converted<T>(Result<T>);

impl<T: FromVariant> FromLua for Converted<T> {
    #[inline]
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        Ok(Self(convert(value, lua)))
    }
}

/// As [`call`], for a method that has several results.
///
/// # Errors
/// If it fails.
pub fn call_for_many(
    instance: &Instance,
    method: usize,
    arguments: impl IntoLuaMulti,
) -> Result<Results<'_>> {
    let values = instance.run(method, arguments)?;
    Ok(Results {
        instance,
        method,
        values,
    })
}

/// The results of one call, to convert one at a time.
#[derive(Debug)]
pub struct Results<'a> {
    instance: &'a Instance,
    method: usize,
    values: MultiValue,
}

impl Results<'_> {
    /// Converts the next result. One that the method did not return is nil.
    ///
    /// # Errors
    /// If it is of another type.
    pub fn take<T: FromVariant>(&mut self) -> Result<T> {
        let value = self.values.pop_front().unwrap_or_default();
        let result = convert(value, &self.instance.shared.lua);
        result.map_err(|error| self.instance.result_error(self.method, error))
    }
}
