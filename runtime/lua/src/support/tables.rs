//! Builds the table `core`, and the globals of types and constants, before any Lua file runs.
//!
//! The names and numbers come from prebake-check. The macro folds constants from the same lists, so
//! a script means the same when it is read as when it is run.

use std::collections::BTreeMap;

use mlua::{Function, Lua, Table, Value};
use prebake_check::script::{DEFAULT_BASE, FAMILIES, type_key, values};

use crate::VariantType;

/// Makes `core` around a host's Rust functions.
pub(super) fn new_core(lua: &Lua, native: Table) -> mlua::Result<Table> {
    let core = lua.create_table()?;
    let debug: Table = lua.globals().raw_get("debug")?;
    core.raw_set("traceback", debug.raw_get::<Function>("traceback")?)?;
    core.raw_set("debug", debug)?;
    core.raw_set("default_base", DEFAULT_BASE)?;

    // A copy, so that a host's Lua files can override a function and still call the original.
    let functions: Vec<(Value, Value)> = native.pairs().collect::<mlua::Result<_>>()?;
    core.raw_set("host", lua.create_table_from(functions)?)?;

    add_cases(lua, &core)?;
    add_types(lua, &core)?;
    add_constants(lua, &core, &native.raw_get("constant")?)?;
    core.raw_set("native", native)?;
    Ok(core)
}

/// Adds `to_lower` and `to_upper`, which unlike Lua's know all of Unicode. As in Godot, a letter
/// whose other case is several, such as `ß`, stays.
fn add_cases(lua: &Lua, core: &Table) -> mlua::Result<()> {
    fn each_letter<I: ExactSizeIterator<Item = char>>(text: &str, change: fn(char) -> I) -> String {
        let changed = |letter| Some(change(letter)).filter(|it| it.len() == 1)?.next();
        text.chars()
            .map(|letter| changed(letter).unwrap_or(letter))
            .collect()
    }
    let lower =
        lua.create_function(|_, text: String| Ok(each_letter(&text, char::to_lowercase)))?;
    let upper =
        lua.create_function(|_, text: String| Ok(each_letter(&text, char::to_uppercase)))?;
    core.raw_set("to_lower", lower)?;
    core.raw_set("to_upper", upper)
}

/// Adds the global `VariantType`, the types' names and numbers, and values such as `Vector2.UP`.
fn add_types(lua: &Lua, core: &Table) -> mlua::Result<()> {
    let types = VariantType::ALL.iter();
    let by_key = types.clone().map(|&ty| (type_key(ty), ty as u8));
    let names = types.clone().map(|&ty| (ty as u8, ty.name()));
    let numbers = types.map(|&ty| (ty.name(), ty as u8));
    lua.globals()
        .raw_set("VariantType", lua.create_table_from(by_key)?)?;
    core.raw_set("type_names", lua.create_table_from(names)?)?;
    core.raw_set("type_numbers", lua.create_table_from(numbers)?)?;

    let mut constants = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (ty, name, components) in values() {
        constants
            .entry(ty.name())
            .or_default()
            .insert(name, components);
    }
    core.raw_set("value_constants", constants)
}

/// Adds each constant under both its names, such as `PropertyHint.RANGE` and
/// `GD.PROPERTY_HINT_RANGE`. If the host knows it by another number, that one wins.
fn add_constants(lua: &Lua, core: &Table, host_constant: &Function) -> mlua::Result<()> {
    let gd = lua.create_table_from([("_VERSION", env!("CARGO_PKG_VERSION"))])?;
    let names_by_family = lua.create_table()?;
    for family in FAMILIES {
        let numbers = lua.create_table()?;
        let names = lua.create_table()?;
        // In reverse, so that a number with several names ends up with the first.
        for &(name, default) in family.constants.iter().rev() {
            let long_name = format!("{}{name}", family.prefix);
            let from_host: Option<i64> = host_constant.call((Value::Nil, &*long_name))?;
            let number = from_host.unwrap_or(default);
            gd.raw_set(long_name, number)?;
            numbers.raw_set(name, number)?;
            names.raw_set(number, name)?;
        }
        lua.globals().raw_set(family.table, numbers)?;
        names_by_family.raw_set(family.table, names)?;
    }
    core.raw_set("constant_names", names_by_family)?;
    lua.globals().raw_set("GD", gd)
}
