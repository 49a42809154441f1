//! The class runtime, which is Lua code, and what it asks of a host.
//!
//! Each file adds to one table, `core`. A host's Rust functions are in `core.native`. `core.host` has those, and
//! what the host's own Lua files put over them. Together they answer:
//!
//! | function | meaning |
//! |---|---|
//! | `log(level, text)` | `level` is `info`, `warning` or `error` |
//! | `has_class(name)`, `constant(class, name)` | without a class, a constant of `GD`, which must be native |
//! | `create(class)`, `singleton(name)`, `load(path)`, `new_suspended(class)` | each gives an object |
//! | `is_alive`, `has_method`, `has_signal`, `call`, `get`, `set` | each takes an object's state. `set` tells whether it knew the key |
//! | `locate`, `source`, `mentions_yield` | see [`Natives::add_files`] |

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use mlua::{BString, FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, StdLib, Table, Value};
use prebake_check::script::{DEFAULT_BASE, FAMILIES, VALUES, type_key};

use crate::error::{SUPPORT, into_lua};
use crate::files::Files;
use crate::{Error, Result, VariantType};

/// Lua files with their names, in the order they are loaded.
pub type Code = &'static [(&'static str, &'static str)];

/// The [`Code`] of these files, whose paths are relative to the calling one.
#[doc(hidden)]
#[macro_export]
macro_rules! __lua_code {
    ($folder:literal: $($name:literal)*) => {
        &[$((concat!($folder, $name), include_str!(concat!($folder, $name)))),*]
    };
}

const SHARED: Code = __lua_code!("support/": "types.lua" "values.lua" "objects.lua" "yielding.lua" "files.lua" "classes.lua" "globals.lua");

/// The loaded class runtime. The state has a copy, for values that know only their state.
#[derive(Clone)]
pub struct Core {
    /// `core`.
    pub table: Table,
    /// The scripts and modules.
    pub files: Rc<Files>,
    pub(crate) metatables: Table,
    pub(crate) null: Table,
}

#[expect(clippy::missing_errors_doc, reason = "each fails as Lua does")]
impl Core {
    /// Starts Lua for a host, which adds functions in Rust and files in Lua.
    pub fn start(
        add: impl FnOnce(&Natives<'_>) -> mlua::Result<()>,
        own_files: Code,
    ) -> Result<(Lua, Self)> {
        // SAFETY: beyond the safe libraries this loads only `debug`. Before any script runs, the support
        // code takes all of that away but `traceback` and `getinfo`, and so too the loading of C modules.
        #[expect(
            unsafe_code,
            reason = "the support code reads parameter names and upvalues"
        )]
        let lua = unsafe {
            Lua::unsafe_new_with(StdLib::ALL_SAFE | StdLib::DEBUG, LuaOptions::default())
        };
        let files = Rc::new(Files::default());
        let load = || {
            let natives = Natives {
                lua: &lua,
                table: lua.create_table()?,
                files: &files,
            };
            add(&natives)?;
            let table = new_core(&lua, natives.table)?;
            let run = |&(name, code): &(&str, &str)| {
                lua.load(code)
                    .set_name(format!("@{SUPPORT}{name}"))
                    .call(&table)
            };
            SHARED.iter().try_for_each(run)?;
            let core = Self {
                metatables: table.raw_get("metatables")?,
                null: table.raw_get("null")?,
                table: table.clone(),
                files: files.clone(),
            };
            lua.set_app_data(core.clone());
            own_files.iter().try_for_each(run).map(|()| core)
        };
        let core = load().map_err(|error| Error::from_lua(&error, &files))?;
        Ok((lua, core))
    }

    /// That of a state.
    pub fn of(lua: &Lua) -> Result<Self> {
        lua.app_data_ref::<Self>()
            .map(|core| core.clone())
            .ok_or_else(|| Error::new("the Lua state is closing"))
    }

    /// Calls one of its functions.
    pub fn call<R: FromLuaMulti>(&self, function: &str, arguments: impl IntoLuaMulti) -> Result<R> {
        self.check(
            self.table
                .raw_get::<Function>(function)
                .and_then(|function| function.call(arguments)),
        )
    }

    /// Calls one of the methods that every object has.
    pub fn call_method<R: FromLuaMulti>(
        &self,
        method: &str,
        arguments: impl IntoLuaMulti,
    ) -> Result<R> {
        let method = self
            .table
            .raw_get::<Table>("object_methods")
            .and_then(|methods| methods.raw_get::<Function>(method));
        self.check(method.and_then(|method| method.call(arguments)))
    }

    /// Gives an error its place in the scripts.
    #[inline]
    pub fn check<T>(&self, result: mlua::Result<T>) -> Result<T> {
        result.map_err(|error| Error::from_lua(&error, &self.files))
    }
}

/// `core.native`, while a host fills it.
pub struct Natives<'a> {
    lua: &'a Lua,
    table: Table,
    files: &'a Rc<Files>,
}

#[expect(
    clippy::missing_errors_doc,
    reason = "each fails only if memory runs out"
)]
impl Natives<'_> {
    /// Adds a function, which gets a `state` of its own.
    pub fn add<S: Clone + 'static, A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        state: &S,
        run: impl Fn(&Lua, &S, A) -> Result<R> + 'static,
    ) -> mlua::Result<()> {
        let state = state.clone();
        self.table.raw_set(
            name,
            self.lua.create_function(move |lua, arguments| {
                run(lua, &state, arguments).map_err(into_lua)
            })?,
        )
    }

    /// Adds the functions for `res://` and `user://`, from where such a path is on disk and how it is read.
    pub fn add_files(
        &self,
        locate: impl Fn(&str) -> Result<PathBuf> + 'static,
        read: impl Fn(&str) -> Result<Vec<u8>> + 'static,
    ) -> mlua::Result<()> {
        // These two fail as Lua's own file functions do, with `nil` and a message.
        let failed = |error: Error| (None::<BString>, error.to_string());
        self.add("locate", &(), move |_, (), path: String| {
            Ok(locate(&path).map_or_else(failed, |file| {
                (
                    Some(file.into_os_string().into_encoded_bytes().into()),
                    path,
                )
            }))
        })?;
        self.add("source", self.files, move |_, files, path: String| {
            Ok(files
                .source(&path, &read)
                .map_or_else(failed, |(code, path)| (Some(code.into()), path)))
        })?;
        self.add("mentions_yield", self.files, |_, files, path: String| {
            Ok(files.mentions_yield(&path))
        })
    }
}

fn new_core(lua: &Lua, native: Table) -> mlua::Result<Table> {
    let (core, debug) = (
        lua.create_table()?,
        lua.globals().raw_get::<Table>("debug")?,
    );
    core.raw_set("traceback", debug.raw_get::<Function>("traceback")?)?;
    core.raw_set("debug", debug)?;
    core.raw_set("default_base", DEFAULT_BASE)?;
    core.raw_set(
        "host",
        lua.create_table_from(
            native
                .pairs()
                .collect::<mlua::Result<Vec<(Value, Value)>>>()?,
        )?,
    )?;
    add_types(lua, &core)?;
    add_constants(lua, &core, &native.raw_get("constant")?)?;
    core.raw_set("native", native)?;
    Ok(core)
}

fn add_types(lua: &Lua, core: &Table) -> mlua::Result<()> {
    let types = || VariantType::ALL.iter().map(|&ty| (ty, ty as u8));
    lua.globals().raw_set(
        "VariantType",
        lua.create_table_from(types().map(|(ty, number)| (type_key(ty), number)))?,
    )?;
    core.raw_set(
        "type_names",
        lua.create_table_from(types().map(|(ty, number)| (number, ty.name())))?,
    )?;
    core.raw_set(
        "type_numbers",
        lua.create_table_from(types().map(|(ty, number)| (ty.name(), number)))?,
    )?;
    let mut constants = BTreeMap::<_, BTreeMap<_, _>>::new();
    for &(ty, name, components) in VALUES {
        constants
            .entry(ty.name())
            .or_default()
            .insert(name, components);
    }
    core.raw_set("value_constants", constants)
}

/// The host may know a constant by another number.
fn add_constants(lua: &Lua, core: &Table, constant: &Function) -> mlua::Result<()> {
    let (gd, all_names) = (
        lua.create_table_from([("_VERSION", env!("CARGO_PKG_VERSION"))])?,
        lua.create_table()?,
    );
    for family in FAMILIES {
        let (numbers, names) = (lua.create_table()?, lua.create_table()?);
        for &(name, number) in family.constants.iter().rev() {
            let long_name = format!("{}{name}", family.prefix);
            let number = constant
                .call::<Option<i64>>((Value::Nil, &*long_name))?
                .unwrap_or(number);
            gd.raw_set(long_name, number)?;
            numbers.raw_set(name, number)?;
            names.raw_set(number, name)?;
        }
        lua.globals().raw_set(family.table, numbers)?;
        all_names.raw_set(family.table, names)?;
    }
    core.raw_set("constant_names", all_names)?;
    lua.globals().raw_set("GD", gd)
}
