//! A host as the table of functions that the support code calls.

use std::cell::Cell;
use std::rc::Rc;

use mlua::{AnyUserData, BString, FromLuaMulti, IntoLuaMulti, Lua, Table, UserData, Value, Variadic};

use crate::error::into_lua;
use crate::files::{self, Files};
use crate::variant::lua::{Passed, from_lua};
use crate::{Error, Host, Level, ObjectId, Result};

/// Frees a host's object when it is released, or else when Lua collects it.
struct Owner {
    host: Rc<dyn Host>,
    object: Cell<Option<ObjectId>>,
}

impl Owner {
    fn release(&self) {
        if let Some(object) = self.object.take() {
            self.host.free(object);
        }
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        self.release();
    }
}

impl UserData for Owner {}

struct Bridge<'a> {
    lua: &'a Lua,
    table: Table,
    host: &'a Rc<dyn Host>,
}

impl Bridge<'_> {
    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        run: impl Fn(&Lua, &Rc<dyn Host>, A) -> Result<R> + 'static,
    ) -> mlua::Result<()> {
        let host = self.host.clone();
        self.table.raw_set(
            name,
            self.lua.create_function(move |lua, arguments| run(lua, &host, arguments).map_err(into_lua))?,
        )
    }
}

pub(crate) fn table(lua: &Lua, host: &Rc<dyn Host>, files: &Rc<Files>) -> mlua::Result<Table> {
    let bridge = Bridge { lua, table: lua.create_table()?, host };
    bridge.add("log", |_, host, (level, text): (String, BString)| {
        let level = match level.as_str() {
            "info" => Level::Info,
            "warning" => Level::Warning,
            _ => Level::Error,
        };
        host.log(level, &text.to_string());
        Ok(())
    })?;
    bridge.add("has_class", |_, host, class: String| Ok(host.has_class(&class)))?;
    bridge.add("singleton", |_, host, name: String| Ok(host.singleton(&name).map(|object| object.0)))?;
    bridge.add("constant", |_, host, (class, name): (Option<String>, String)| {
        Ok(host.constant(class.as_deref(), &name))
    })?;
    bridge.add("load", |_, host, path: String| host.load(&path).map(Passed))?;
    add_objects(&bridge)?;

    // These two fail as Lua's own file functions do, with `nil` and a message.
    let failed = |error: Error| (None, error.to_string());
    bridge.add("locate", move |_, host, path: String| {
        let found = files::locate(&path, &**host)
            .map(|file| (Some(file.into_os_string().into_encoded_bytes().into()), String::new()));
        Ok::<(Option<BString>, String), _>(found.unwrap_or_else(failed))
    })?;
    let own = files.clone();
    bridge.add("source", move |_, host, path: String| {
        Ok(own.source(&path, &**host).map_or_else(failed, |(code, path)| (Some(code.into()), path)))
    })?;
    let own = files.clone();
    bridge.add("mentions_yield", move |_, _, path: String| Ok(own.mentions_yield(&path)))?;
    Ok(bridge.table)
}

fn add_objects(bridge: &Bridge<'_>) -> mlua::Result<()> {
    bridge.add("create", |_, host, class: String| {
        let object = host.create(&class)?;
        Ok((object.0, Owner { host: host.clone(), object: Cell::new(Some(object)) }))
    })?;
    bridge
        .add("release", |_, _, owner: AnyUserData| Ok(owner.borrow::<Owner>().map(|owner| owner.release()).is_ok()))?;
    bridge.add("has_method", |_, host, (id, name): (u64, String)| Ok(host.has_method(ObjectId(id), &name)))?;
    bridge.add("has_signal", |_, host, (id, name): (u64, String)| Ok(host.has_signal(ObjectId(id), &name)))?;
    bridge.add("get", |_, host, (id, name): (u64, String)| {
        Ok(Passed(host.get(ObjectId(id), &name).unwrap_or_default()))
    })?;
    bridge.add("set", |lua, host, (id, name, value): (u64, String, Value)| {
        // Any other value stays in the instance, and need not be one that Rust can hold.
        let is_known = host.get(ObjectId(id), &name).is_some();
        if is_known {
            host.set(ObjectId(id), &name, from_lua(value, lua)?)?;
        }
        Ok(is_known)
    })?;
    bridge.add("call", |lua, host, (id, name, arguments): (u64, String, Variadic<Value>)| {
        let arguments = arguments.into_iter().map(|argument| from_lua(argument, lua)).collect::<Result<Vec<_>>>()?;
        host.call(ObjectId(id), &name, &arguments).map(Passed)
    })
}
