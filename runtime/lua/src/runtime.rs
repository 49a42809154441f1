//! The Lua state that all scripts share.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, StdLib, Table};
use prebake_check::script::{DEFAULT_BASE, FAMILIES, VALUES, type_key};

use crate::error::SUPPORT;
use crate::files::Files;
use crate::host::bridge;
use crate::instance::Class;
use crate::variant::lua::from_lua;
use crate::{Error, Host, PlainHost, Result, Variant, VariantType};

macro_rules! support {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("support/", $name)))),*] };
}

/// The class runtime, in the order it is loaded. Each file adds to one table, `core`.
const SUPPORT_CODE: &[(&str, &str)] =
    support!("types.lua" "values.lua" "objects.lua" "yielding.lua" "files.lua" "classes.lua" "globals.lua");

/// One Lua state, in which any number of scripts and instances live. A clone is the same state.
///
/// It stays on its thread, and lasts as long as any of its instances. It is no sandbox: a script has
/// Lua's `io` and `os`.
#[derive(Clone)]
pub struct Runtime(pub(crate) Rc<Shared>);

pub(crate) struct Shared {
    pub core: Core,
    pub host: Rc<dyn Host>,
    /// By their scripts' addresses.
    pub classes: RefCell<BTreeMap<usize, Rc<Class>>>,
    pub lua: Lua,
}

/// The support code. The state has a copy, for values that know only their state.
#[derive(Clone)]
pub(crate) struct Core {
    table: Table,
    pub metatables: Table,
    pub files: Rc<Files>,
}

impl Core {
    pub fn of(lua: &Lua) -> Result<Self> {
        lua.app_data_ref::<Self>().map(|core| core.clone()).ok_or_else(|| Error::new("the Lua state is closing"))
    }

    /// Calls one of its functions.
    pub fn call<R: FromLuaMulti>(&self, function: &str, arguments: impl IntoLuaMulti) -> Result<R> {
        self.check(self.table.raw_get::<Function>(function).and_then(|function| function.call(arguments)))
    }

    /// Calls one of the methods that every object has.
    pub fn call_method<R: FromLuaMulti>(&self, method: &str, arguments: impl IntoLuaMulti) -> Result<R> {
        let method =
            self.table.raw_get::<Table>("object_methods").and_then(|methods| methods.raw_get::<Function>(method));
        self.check(method.and_then(|method| method.call(arguments)))
    }

    #[inline]
    pub fn check<T>(&self, result: mlua::Result<T>) -> Result<T> {
        result.map_err(|error| Error::from_lua(&error, &self.files))
    }
}

impl Runtime {
    /// Starts Lua on a new [`PlainHost`].
    ///
    /// # Errors
    /// If memory runs out.
    pub fn new() -> Result<Self> {
        Self::with_host(PlainHost::new())
    }

    /// Starts Lua on a host.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn with_host(host: impl Host) -> Result<Self> {
        // SAFETY: beyond the safe libraries this loads only `debug`. Before any script runs, the support
        // code takes all of that away but `traceback` and `getinfo`, and so too the loading of C modules.
        #[expect(unsafe_code, reason = "the support code reads parameter names and upvalues")]
        let lua = unsafe { Lua::unsafe_new_with(StdLib::ALL_SAFE | StdLib::DEBUG, LuaOptions::default()) };
        let (host, files): (Rc<dyn Host>, _) = (Rc::new(host), Rc::new(Files::default()));
        let core = load_support(&lua, &host, &files).map_err(|error| Error::from_lua(&error, &files))?;
        lua.set_app_data(core.clone());
        Ok(Self(Rc::new(Shared { core, host, classes: RefCell::default(), lua })))
    }
}

impl fmt::Debug for Runtime {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Runtime").field("bytes", &self.0.lua.used_memory()).finish_non_exhaustive()
    }
}

fn load_support(lua: &Lua, host: &Rc<dyn Host>, files: &Rc<Files>) -> mlua::Result<Core> {
    let (table, debug) = (lua.create_table()?, lua.globals().raw_get::<Table>("debug")?);
    table.raw_set("traceback", debug.raw_get::<Function>("traceback")?)?;
    table.raw_set("debug", debug)?;
    table.raw_set("host", bridge::table(lua, host, files)?)?;
    table.raw_set("default_base", DEFAULT_BASE)?;
    add_types(lua, &table)?;
    add_constants(lua, &table, &**host)?;
    for &(name, code) in SUPPORT_CODE {
        lua.load(code).set_name(format!("@{SUPPORT}{name}")).call::<()>(&table)?;
    }
    Ok(Core { metatables: table.raw_get("metatables")?, table, files: files.clone() })
}

fn add_types(lua: &Lua, core: &Table) -> mlua::Result<()> {
    let types = || VariantType::ALL.iter().map(|&ty| (ty, ty as u8));
    lua.globals().raw_set("VariantType", lua.create_table_from(types().map(|(ty, number)| (type_key(ty), number)))?)?;
    core.raw_set("type_names", lua.create_table_from(types().map(|(ty, number)| (number, ty.name())))?)?;
    core.raw_set("type_numbers", lua.create_table_from(types().map(|(ty, number)| (ty.name(), number)))?)?;
    let mut constants = BTreeMap::<_, BTreeMap<_, _>>::new();
    for &(ty, name, components) in VALUES {
        constants.entry(ty.name()).or_default().insert(name, components);
    }
    core.raw_set("value_constants", constants)
}

/// The host may know a constant by another number.
fn add_constants(lua: &Lua, core: &Table, host: &dyn Host) -> mlua::Result<()> {
    let (gd, all_names) = (lua.create_table_from([("_VERSION", env!("CARGO_PKG_VERSION"))])?, lua.create_table()?);
    for family in FAMILIES {
        let (numbers, names) = (lua.create_table()?, lua.create_table()?);
        for &(name, number) in family.constants.iter().rev() {
            let long_name = format!("{}{name}", family.prefix);
            let number = host.constant(None, &long_name).unwrap_or(number);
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

/// Runs some code, and gives its first result.
///
/// # Errors
/// If that code fails.
pub fn run(runtime: &Runtime, code: &str) -> Result<Variant> {
    let Shared { core, lua, .. } = &*runtime.0;
    from_lua(core.check(lua.load(code).set_name("=run").eval())?, lua)
}

/// Collects all garbage, and gives the bytes that are still in use.
///
/// # Errors
/// If a finaliser fails.
pub fn collect_garbage(runtime: &Runtime) -> Result<usize> {
    let Shared { core, lua, .. } = &*runtime.0;
    core.check(lua.gc_collect().and_then(|()| lua.gc_collect()))?;
    Ok(lua.used_memory())
}
