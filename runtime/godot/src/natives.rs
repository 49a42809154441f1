//! The engine as the Rust functions in `core.native`, which the Lua files in `support` call.
//!
//! They are few and general: Lua names an object by its id, and does the rest by calling the
//! engine's own methods, such as those of `ClassDB`.

mod calls;

use std::rc::Rc;

use mlua::{BString, BorrowedStr};
use prebake_lua::__private::{HINTS, Natives};
use rustc_hash::FxHashMap;

use crate::convert::Converter;
use crate::ffi::{self, Id, Object};
use crate::files;
use crate::objects::Objects;

/// Adds all of them.
pub fn add(natives: &Natives<'_>, objects: &Rc<Objects>, class_db: Object) -> mlua::Result<()> {
    add_log(natives)?;
    add_globals(natives, objects)?;
    add_files(natives)?;
    calls::add(natives, objects)?;
    add_properties(natives, objects, class_db)?;
    add_lifetimes(natives, objects)
}

fn add_log(natives: &Natives<'_>) -> mlua::Result<()> {
    natives.add("print", &(), |_, (), text: BString| {
        ffi::print(&text.to_string());
        Ok(())
    })?;
    natives.add(
        "print_problem",
        &(),
        |_, (), (is_error, text, file, line): (bool, BString, BString, u32)| {
            let print = if is_error {
                ffi::print_error
            } else {
                ffi::print_warning
            };
            print(&text.to_string(), &file.to_string(), line);
            Ok(())
        },
    )
}

fn add_globals(natives: &Natives<'_>, objects: &Rc<Objects>) -> mlua::Result<()> {
    natives.add(
        "constant",
        &Rc::new(constants()),
        |_, constants, (_class, name): (mlua::Value, String)| Ok(constants.get(&name).copied()),
    )?;
    natives.add("singleton", objects, |lua, objects, name: String| {
        Converter { lua, objects }.adopt(Object::singleton(&name)?)
    })?;
    natives.add("delegate_class", objects, |lua, objects, ()| {
        Converter { lua, objects }.to_lua(&ffi::library::delegate_class()?)
    })
}

/// The engine's global constants, by name.
fn constants() -> FxHashMap<String, i64> {
    let mut constants = FxHashMap::default();
    // A hint that this version of the engine lacks becomes 0, which is no hint. Its usual number
    // may mean another here.
    for (name, _) in HINTS.constants {
        constants.insert(format!("{}{name}", HINTS.prefix), 0);
    }
    for (name, value) in ffi::global_constants().to_entries() {
        constants.insert(name.to_text(), value.to_int());
    }
    constants
}

fn add_files(natives: &Natives<'_>) -> mlua::Result<()> {
    natives.add_files(files::locate, files::read)?;
    // It fails as `io.open` does, with `nil` and a message.
    natives.add("read", &(), |_, (), path: String| {
        Ok(match files::read(&path) {
            Ok(bytes) => (Some(BString::from(bytes)), path),
            Err(error) => (None, error.to_string()),
        })
    })
}

fn add_properties(
    natives: &Natives<'_>,
    objects: &Rc<Objects>,
    class_db: Object,
) -> mlua::Result<()> {
    natives.add(
        "get",
        objects,
        |lua, objects, (id, name): (u64, BorrowedStr)| {
            let value = objects.get_property(objects.get(Id(id))?, &name)?;
            Converter { lua, objects }.to_lua(&value)
        },
    )?;
    natives.add(
        "set",
        objects,
        move |lua, objects, (id, name, value): (u64, BorrowedStr, mlua::Value)| {
            let object = objects.get(Id(id))?;
            // The value of any other key stays in the instance, and need not be one that the engine
            // can hold.
            if !objects.bypass_script(object, || object.has(&name)) {
                return Ok(false);
            }
            let value = Converter { lua, objects }
                .to_engine(value)
                .map_err(|error| error.about(format_args!("`{name}`")))?;
            objects.set_property(class_db, object, &name, value)?;
            Ok(true)
        },
    )
}

/// What `support/lifetimes.lua` needs.
fn add_lifetimes(natives: &Natives<'_>, objects: &Rc<Objects>) -> mlua::Result<()> {
    natives.add("describe", objects, |_, objects, id: u64| {
        let object = objects.get(Id(id))?;
        let class = object.call_own("get_class", &[])?.to_text();
        Ok((class, object.is_reference))
    })?;
    natives.add("is_alive", objects, |_, objects, id: u64| {
        Ok(objects.get(Id(id)).is_ok_and(Object::is_alive))
    })?;
    natives.add("is_running", objects, |_, objects, id: u64| {
        Ok(objects.is_running(Id(id)))
    })?;
    natives.add("free", objects, |_, objects, id: u64| {
        objects.free(objects.get(Id(id))?)
    })?;
    natives.add("hold", objects, |_, objects, id: u64| {
        Ok(objects.hold(Id(id)))
    })?;
    natives.add("release", objects, |_, objects, id: u64| {
        objects.release(Id(id));
        Ok(())
    })?;
    natives.add("ask_for_sweep", objects, |_, objects, ()| {
        objects.has_garbage.set(true);
        Ok(())
    })
}
