//! Offers a [`Host`] to the class runtime, as the functions that `support` lists.
//!
//! Each method of the trait becomes a function in `core.native`, which takes objects as ids.
//! `objects.lua` and `signals.lua` add what the trait leaves out: lifetimes, instances and signals.

use std::cell::Cell;
use std::rc::Rc;

use mlua::{AnyUserData, BString, UserData, Value, Variadic};

use super::{Host, Level, disk};
use crate::error::Result;
use crate::support::{Code, Natives};
use crate::variant::ObjectId;
use crate::variant::lua::{Passed, from_lua};

/// The Lua half of the bridge.
pub(crate) const CODE: Code = crate::__lua_code!("": "objects.lua" "signals.lua");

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

/// Adds the Rust half of the bridge.
pub(crate) fn add(natives: &Natives<'_>, host: &Rc<dyn Host>) -> mlua::Result<()> {
    natives.add("log", host, |_, host, (level, text): (String, BString)| {
        let level = match level.as_str() {
            "info" => Level::Info,
            "warning" => Level::Warning,
            _ => Level::Error,
        };
        host.log(level, &text.to_string());
        Ok(())
    })?;
    natives.add("has_class", host, |_, host, class: String| {
        Ok(host.has_class(&class))
    })?;
    natives.add("singleton", host, |_, host, name: String| {
        Ok(host.singleton(&name).map(|object| object.0))
    })?;
    natives.add(
        "constant",
        host,
        |_, host, (class, name): (Option<String>, String)| {
            Ok(host.constant(class.as_deref(), &name))
        },
    )?;
    natives.add("load", host, |_, host, path: String| {
        host.load(&path).map(Passed)
    })?;
    add_files(natives, host)?;
    add_lifetimes(natives, host)?;
    add_members(natives, host)
}

fn add_files(natives: &Natives<'_>, host: &Rc<dyn Host>) -> mlua::Result<()> {
    let locator = host.clone();
    let reader = host.clone();
    natives.add_files(
        move |path| disk::locate(path, &*locator),
        move |path| disk::read(path, &*reader),
    )
}

fn add_lifetimes(natives: &Natives<'_>, host: &Rc<dyn Host>) -> mlua::Result<()> {
    natives.add("create", host, |_, host, class: String| {
        let object = host.create(&class)?;
        let owner = Owner {
            host: host.clone(),
            object: Cell::new(Some(object)),
        };
        Ok((object.0, owner))
    })?;
    natives.add("release", host, |_, _, owner: AnyUserData| {
        Ok(owner.borrow::<Owner>().map(|owner| owner.release()).is_ok())
    })
}

fn add_members(natives: &Natives<'_>, host: &Rc<dyn Host>) -> mlua::Result<()> {
    natives.add("has_method", host, |_, host, (id, name): (u64, String)| {
        Ok(host.has_method(ObjectId(id), &name))
    })?;
    natives.add("has_signal", host, |_, host, (id, name): (u64, String)| {
        Ok(host.has_signal(ObjectId(id), &name))
    })?;
    natives.add("get", host, |_, host, (id, name): (u64, String)| {
        Ok(Passed(host.get(ObjectId(id), &name).unwrap_or_default()))
    })?;
    natives.add(
        "set",
        host,
        |lua, host, (id, name, value): (u64, String, Value)| {
            // Any other value stays in the instance, and need not be one that Rust can hold.
            let is_known = host.get(ObjectId(id), &name).is_some();
            if is_known {
                host.set(ObjectId(id), &name, from_lua(value, lua)?)?;
            }
            Ok(is_known)
        },
    )?;
    natives.add(
        "call",
        host,
        |lua, host, (id, name, arguments): (u64, String, Variadic<Value>)| {
            let arguments = arguments
                .into_iter()
                .map(|argument| from_lua(argument, lua))
                .collect::<Result<Vec<_>>>()?;
            host.call(ObjectId(id), &name, &arguments).map(Passed)
        },
    )
}
