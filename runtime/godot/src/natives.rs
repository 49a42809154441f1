//! The engine as the functions that the Lua files in `support` call.

use std::rc::Rc;

use mlua::{BString, BorrowedStr, Variadic};
use prebake_lua::__private::{HINTS, Natives};
use prebake_lua::Result;
use rustc_hash::FxHashMap;

use crate::convert::Converter;
use crate::ffi::{self, Id, Object};
use crate::files;
use crate::objects::Objects;

pub fn add(natives: &Natives<'_>, objects: &Rc<Objects>, class_db: Object) -> mlua::Result<()> {
    natives.add("print", &(), |_, (), text: BString| {
        ffi::print(&text.to_string());
        Ok(())
    })?;
    natives.add(
        "complain",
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
    )?;
    natives.add(
        "constant",
        &Rc::new(constants()),
        |_, constants, (_, name): (mlua::Value, String)| Ok(constants.get(&name).copied()),
    )?;
    natives.add_files(files::locate, files::read)?;
    // It fails as `io.open` does.
    natives.add("read", &(), |_, (), path: String| {
        Ok(files::read(&path).map_or_else(
            |error| (None, error.to_string()),
            |bytes| (Some(BString::from(bytes)), path),
        ))
    })?;
    add_members(natives, objects, class_db)?;
    add_lifetimes(natives, objects)
}

/// A hint that this version of the engine lacks is none, as its number may be another's here.
fn constants() -> FxHashMap<String, i64> {
    let hints = HINTS
        .constants
        .iter()
        .map(|(name, _)| (format!("{}{name}", HINTS.prefix), 0));
    hints
        .chain(
            ffi::global_constants()
                .to_entries()
                .map(|(name, value)| (name.to_text(), value.to_int())),
        )
        .collect()
}

/// An object's id, a method and its arguments.
type Call = (u64, BorrowedStr, Variadic<mlua::Value>);

fn add_members(natives: &Natives<'_>, objects: &Rc<Objects>, class_db: Object) -> mlua::Result<()> {
    natives.add("singleton", objects, |lua, objects, name: String| {
        Converter { lua, objects }.adopt(Object::singleton(&name)?)
    })?;
    for (name, call) in [
        ("call", Object::call as fn(_, &_, &_) -> _),
        ("call_own", Object::call_own),
    ] {
        natives.add(
            name,
            objects,
            move |lua, objects, (id, method, values): Call| {
                let convert = Converter { lua, objects };
                let arguments = values.into_iter().zip(1..).map(|(value, position)| {
                    convert.to_argument(value).map_err(|error| {
                        error.about(format_args!("argument {position} of `{method}`"))
                    })
                });
                let arguments = arguments.collect::<Result<Vec<_>>>()?;
                convert.to_lua(&call(objects.get(Id(id))?, &method, &arguments)?)
            },
        )?;
    }
    natives.add(
        "get",
        objects,
        |lua, objects, (id, name): (u64, BorrowedStr)| {
            Converter { lua, objects }.to_lua(&objects.get_property(objects.get(Id(id))?, &name)?)
        },
    )?;
    natives.add(
        "set",
        objects,
        move |lua, objects, (id, name, value): (u64, BorrowedStr, mlua::Value)| {
            // Any other value stays in the instance, and need not be one that the engine can hold.
            let object = objects.get(Id(id))?;
            let is_known = objects.past_script(object, || object.has(&name));
            if is_known {
                let value = Converter { lua, objects }.to_engine(value);
                objects.set_property(
                    class_db,
                    object,
                    &name,
                    value.map_err(|error| error.about(format_args!("`{name}`")))?,
                )?;
            }
            Ok(is_known)
        },
    )
}

fn add_lifetimes(natives: &Natives<'_>, objects: &Rc<Objects>) -> mlua::Result<()> {
    natives.add("describe", objects, |_, objects, id: u64| {
        let object = objects.get(Id(id))?;
        Ok((
            object.call_own("get_class", &[])?.to_text(),
            object.is_reference,
        ))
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
    })?;
    natives.add("delegate_class", objects, |lua, objects, ()| {
        Converter { lua, objects }.to_lua(&ffi::delegate_class()?)
    })
}
