//! Starts Lua and loads the class runtime, which is the Lua code in `support/`.
//!
//! Classes, properties and value types are written in Lua so that every host shares them, and so
//! that a script's use of them never crosses into Rust. Each file adds to one table, `core`, which
//! scripts cannot see.
//!
//! A host brings Rust functions and Lua files. The functions go into `core.native`. `core.host`
//! starts as a copy of that, and the host's Lua files add to it or override it. In the end it must
//! have:
//!
//! | function | meaning |
//! |---|---|
//! | `log(level, text)` | `level` is `info`, `warning` or `error` |
//! | `has_class(name)` | whether a script can extend or create it |
//! | `constant(class, name)` | without a class, a constant of `GD`. It must also be native |
//! | `create(class)`, `singleton(name)`, `load(path)` | each gives an object |
//! | `new_suspended(class)` | the object that stands for a method that has yielded |
//! | `is_alive`, `has_method`, `has_signal`, `call`, `get` | each takes an object's state first |
//! | `set` | as those, and tells whether it knew the key |
//! | `bind(state, name, by_name)` | optional: a faster function for a method that all of a class have |
//! | `locate`, `source`, `mentions_yield` | see [`Natives::add_files`] |
//!
//! The host's Lua files also add `free`, `connect`, `disconnect` and `emit_signal` to
//! `core.object_methods`.

mod tables;
#[cfg(windows)]
mod wide;

use std::path::PathBuf;
use std::rc::Rc;

use mlua::{BString, FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, StdLib, Table};

use crate::error::{Error, Result};
use crate::files::Files;
use crate::lua_error::{self, SUPPORT_PREFIX};

/// The name and the text of each of some Lua files, in the order they are loaded.
pub type Code = &'static [(&'static str, &'static str)];

/// The [`Code`] of these files, whose paths are relative to the calling one.
#[doc(hidden)]
#[macro_export]
macro_rules! __lua_code {
    ($folder:literal: $($name:literal)*) => {
        &[$((concat!($folder, $name), include_str!(concat!($folder, $name)))),*]
    };
}

/// The part of the class runtime that is the same for every host.
const SHARED: Code = __lua_code!("support/":
    "types.lua" "values/records.lua" "values/vectors.lua" "values/colors.lua" "values/shapes.lua"
    "values/rotations.lua" "values/transforms.lua" "values/text.lua" "values/arrays.lua"
    "values/dictionaries.lua" "values/printing.lua" "values/lookup.lua"
    "objects.lua" "yielding.lua" "wide.lua" "files.lua" "classes.lua" "globals.lua"
);

/// The loaded class runtime. The Lua state keeps a clone, which [`Core::of`] finds.
#[derive(Clone, Debug)]
pub struct Core {
    /// The Lua table `core`.
    pub table: Table,
    /// The scripts and modules.
    pub files: Rc<Files>,
    /// The metatable of each variant type that is a table, by the type's name.
    pub(crate) metatables: Table,
    /// `Object.null`, which stands for nil inside a table.
    pub(crate) null: Table,
}

#[expect(clippy::missing_errors_doc, reason = "each fails as Lua does")]
impl Core {
    /// Starts Lua for a host, which adds functions in Rust and files in Lua.
    pub fn start(
        add_natives: impl FnOnce(&Natives<'_>) -> mlua::Result<()>,
        host_code: Code,
    ) -> Result<(Lua, Self)> {
        #[expect(
            unsafe_code,
            reason = "the support code reads parameter names and upvalues"
        )]
        // SAFETY: beyond the safe libraries this loads only `debug`. Before any script runs, the
        // support code takes all of that away but `traceback` and `getinfo`, and so too the loading
        // of C modules.
        let lua = unsafe {
            Lua::unsafe_new_with(StdLib::ALL_SAFE | StdLib::DEBUG, LuaOptions::default())
        };
        let files = Rc::new(Files::default());
        let core = Self::load(&lua, &files, add_natives, host_code)
            .map_err(|error| lua_error::from_lua(&error, &files))?;
        Ok((lua, core))
    }

    fn load(
        lua: &Lua,
        files: &Rc<Files>,
        add_natives: impl FnOnce(&Natives<'_>) -> mlua::Result<()>,
        host_code: Code,
    ) -> mlua::Result<Self> {
        let natives = Natives {
            lua,
            table: lua.create_table()?,
            files,
        };
        add_natives(&natives)?;
        let table = tables::new_core(lua, natives.table)?;
        #[cfg(windows)]
        wide::add(lua, &table)?;
        run_files(lua, &table, SHARED)?;
        let core = Self {
            metatables: table.raw_get("metatables")?,
            null: table.raw_get("null")?,
            table,
            files: files.clone(),
        };
        // The host's files may call natives that convert values, which needs `Core::of`.
        lua.set_app_data(core.clone());
        run_files(lua, &core.table, host_code)?;
        Ok(core)
    }

    /// The class runtime of a state.
    pub fn of(lua: &Lua) -> Result<Self> {
        lua.app_data_ref::<Self>()
            .map(|core| core.clone())
            .ok_or_else(|| Error::new("the Lua state is closing"))
    }

    /// Calls a function of the table `core`.
    pub fn call<R: FromLuaMulti>(&self, function: &str, arguments: impl IntoLuaMulti) -> Result<R> {
        let function = self.table.raw_get::<Function>(function);
        self.check(function.and_then(|function| function.call(arguments)))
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
        result.map_err(|error| self.explain(&error))
    }

    /// Converts an error of Lua's, and finds its place in the scripts.
    #[cold]
    pub(crate) fn explain(&self, error: &mlua::Error) -> Error {
        lua_error::from_lua(error, &self.files)
    }
}

/// Runs each file with the table `core` as its `...`.
fn run_files(lua: &Lua, core: &Table, files: Code) -> mlua::Result<()> {
    for &(name, text) in files {
        let chunk = lua.load(text).set_name(format!("@{SUPPORT_PREFIX}{name}"));
        chunk.call::<()>(core)?;
    }
    Ok(())
}

/// The table `core.native`, while a host fills it with Rust functions.
#[derive(Debug)]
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
    /// Adds a function. It keeps a clone of `state`, and passes that to `run` on each call.
    pub fn add<S: Clone + 'static, A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        state: &S,
        run: impl Fn(&Lua, &S, A) -> Result<R> + 'static,
    ) -> mlua::Result<()> {
        let state = state.clone();
        let function = self.lua.create_function(move |lua, arguments| {
            run(lua, &state, arguments).map_err(lua_error::into_lua)
        })?;
        self.table.raw_set(name, function)
    }

    /// Adds the functions for `res://` and `user://`. `locate` gives such a path's place on disk,
    /// and `read` its content.
    pub fn add_files(
        &self,
        locate: impl Fn(&str) -> Result<PathBuf> + 'static,
        read: impl Fn(&str) -> Result<Vec<u8>> + 'static,
    ) -> mlua::Result<()> {
        // These two fail as Lua's own file functions do, with `nil` and a message.
        let failed = |error: Error| (None::<BString>, error.to_string());
        self.add("locate", &(), move |_, (), path: String| {
            Ok(match locate(&path) {
                Ok(file) => (
                    Some(file.into_os_string().into_encoded_bytes().into()),
                    path,
                ),
                Err(error) => failed(error),
            })
        })?;
        self.add("source", self.files, move |_, files, path: String| {
            Ok(match files.source(&path, &read) {
                Ok((code, path)) => (Some(code.into()), path),
                Err(error) => failed(error),
            })
        })?;
        self.add("mentions_yield", self.files, |_, files, path: String| {
            Ok(files.mentions_yield(&path))
        })
    }
}
