//! An instance of a class script, which each generated handle wraps.

use std::fmt;
use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, MultiValue, Table, Value, Variadic};

use crate::files::Embedded;
use crate::runtime::Shared;
use crate::variant::lua::{Passed, from_lua};
use crate::{Error, FromVariant, Level, Manifest, Object, ObjectId, Result, Runtime, Variant};

/// What `include_script!` embeds.
pub struct Script {
    /// What it declares.
    pub manifest: &'static Manifest<'static>,
    /// Its own file first.
    pub files: Embedded,
}

impl Script {
    fn path(&self) -> &'static str {
        self.files.first().map_or("", |own| own.0)
    }
}

/// A script that has been run.
pub(crate) struct Class {
    script: &'static Script,
    pub table: Table,
    /// In the manifest's order.
    methods: Vec<Function>,
}

/// An instance, to reach by name. Dropping it frees it, even if a script still refers to it.
///
/// A typed handle holds one. These functions also reach what its base class has.
pub struct Instance {
    pub(crate) table: Table,
    pub(crate) class: Rc<Class>,
    id: ObjectId,
    pub(crate) shared: Rc<Shared>,
}

impl Class {
    fn load(shared: &Shared, script: &'static Script) -> Result<Self> {
        let (
            core,
            Manifest {
                extends, methods, ..
            },
        ) = (&shared.core, script.manifest);
        let path = script.path();
        // As a bare global, an unknown class would be `nil` and pass for none.
        if !shared.host.has_class(extends) {
            return Err(Error::new(format!(
                "{path} extends `{extends}`, which is no class of the host"
            )));
        }
        core.files.embed(script.files)?;
        let table: Table = core.call("class", path)?;
        let entries: Table = core.check(table.raw_get("entries"))?;
        let method = |name| {
            core.check(entries.raw_get::<Option<Function>>(name))?
                .ok_or_else(|| {
                    Error::new(format!("{path} has lost its method `{name}` while it ran"))
                })
        };
        Ok(Self {
            script,
            methods: methods
                .iter()
                .map(|own| method(own.name))
                .collect::<Result<_>>()?,
            table,
        })
    }
}

/// Runs a script unless it has been run, and makes an instance.
///
/// # Errors
/// If the script or its `_init` fails.
pub fn instantiate(Runtime(shared): &Runtime, script: &'static Script) -> Result<Instance> {
    let key = std::ptr::from_ref(script).addr();
    let known = shared.classes.borrow().get(&key).cloned();
    let class = known.map_or_else(|| Class::load(shared, script).map(Rc::new), Ok)?;
    shared
        .classes
        .borrow_mut()
        .entry(key)
        .or_insert_with(|| class.clone());
    let table: Table = shared.core.call("instantiate", &class.table)?;
    Ok(Instance {
        id: ObjectId(shared.core.call("id_of", &table)?),
        table,
        class,
        shared: shared.clone(),
    })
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
        let value = self.shared.core.check(self.table.get(name))?;
        self.convert(value)
            .map_err(|error| error.about(format_args!("the property `{name}` of {}", self.path())))
    }

    /// Writes `self[name]`, as its script would, but converted to the type of a declared property.
    ///
    /// # Errors
    /// If a setter fails, or the value is of another type.
    pub fn set(&self, name: &str, value: impl Into<Variant>) -> Result<()> {
        let mut value = value.into();
        if let Some(property) = self
            .class
            .script
            .manifest
            .properties
            .iter()
            .find(|property| property.name == name)
        {
            value = value.convert(property.ty).map_err(|error| {
                error.about(format_args!("the property `{name}` of {}", self.path()))
            })?;
        }
        self.shared.core.check(self.table.set(name, Passed(value)))
    }

    /// Calls a method of the script or of its base class.
    ///
    /// # Errors
    /// If there is none, if it fails, or if its result is of another type.
    pub fn call<T: FromVariant>(&self, method: &str, arguments: &[Variant]) -> Result<T> {
        self.object().call(method, arguments)
    }

    #[inline]
    fn run<R: FromLuaMulti>(&self, method: usize, arguments: impl IntoLuaMulti) -> Result<R> {
        self.class.methods[method]
            .call(arguments)
            .map_err(|error| self.failure(method, &error))
    }

    #[cold]
    fn failure(&self, method: usize, error: &mlua::Error) -> Error {
        let (files, name) = (
            &self.shared.core.files,
            self.class.script.manifest.methods[method].name,
        );
        Error::from_lua(error, files).or_at_method(&self.class.table, name)
    }

    #[inline]
    fn convert<T: FromVariant>(&self, value: Value) -> Result<T> {
        T::from_variant(from_lua(value, &self.shared.lua)?)
    }

    #[inline]
    fn result<T: FromVariant>(&self, method: usize, value: Value) -> Result<T> {
        self.convert(value).map_err(|error| {
            error.about(format_args!(
                "the result of `{}` in {}",
                self.class.script.manifest.methods[method].name,
                self.path()
            ))
        })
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

/// The first argument of each of its methods.
#[inline]
#[must_use]
pub fn receiver(instance: &Instance) -> &Table {
    &instance.table
}

/// Calls the method at a position of the manifest.
///
/// # Errors
/// If it fails, or its result is of another type.
#[inline]
pub fn call<T: FromVariant>(
    instance: &Instance,
    method: usize,
    arguments: impl IntoLuaMulti,
) -> Result<T> {
    let value = instance.run(method, arguments)?;
    instance.result(method, value)
}

/// The same for a method that has several results.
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

pub struct Results<'a> {
    instance: &'a Instance,
    method: usize,
    values: MultiValue,
}

impl Results<'_> {
    pub fn take<T: FromVariant>(&mut self) -> Result<T> {
        self.instance
            .result(self.method, self.values.pop_front().unwrap_or_default())
    }
}

/// The arguments for a `...`.
#[must_use]
pub fn spread(arguments: &[Variant]) -> Variadic<Passed> {
    arguments.iter().cloned().map(Passed).collect()
}
