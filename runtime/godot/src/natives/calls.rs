//! The natives that call a method of the engine: of an object by name or by its bind, or of a value.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use mlua::{BorrowedStr, Function, Lua, Variadic};
use prebake_lua::__private::{Core, Natives, Passed};
use prebake_lua::{Error, Result, Variant, VariantType};

use crate::convert::Converter;
use crate::ffi::{Bound, FastMethod, Id, Metatables, Object, Outcome, Plain, Receiver, Value};
use crate::objects::Objects;

/// What is called, a method and its arguments.
type Call<T> = (T, BorrowedStr, Variadic<mlua::Value>);

pub fn add(natives: &Natives<'_>, objects: &Rc<Objects>) -> mlua::Result<()> {
    natives.add("call", objects, |lua, objects, call| {
        call_object(Converter { lua, objects }, Object::call, call)
    })?;
    natives.add("call_own", objects, |lua, objects, call| {
        call_object(Converter { lua, objects }, Object::call_own, call)
    })?;
    natives.add("call_value", objects, |lua, objects, call| {
        call_value(Converter { lua, objects }, call)
    })?;
    natives.add(
        "value_has_method",
        objects,
        |lua, objects, (value, method): (mlua::Value, BorrowedStr)| {
            Ok(Converter { lua, objects }
                .to_engine(value)?
                .has_method(&method))
        },
    )?;

    let binder = Rc::new(Binder {
        objects: objects.clone(),
        metatables: OnceCell::new(),
        kept: Cell::new(None),
    });
    natives.add("bind", &binder, |lua, binder, arguments| {
        binder.bind(lua, arguments)
    })?;
    natives.add("finish_call", &binder, |lua, binder, ()| {
        let objects = &*binder.objects;
        let result = binder.kept.take().transpose()?.unwrap_or_default();
        Converter { lua, objects }.to_lua(&result)
    })
}

fn arguments(
    convert: Converter<'_>,
    method: &str,
    values: Variadic<mlua::Value>,
) -> Result<Vec<Value>> {
    let arguments = values.into_iter().zip(1..).map(|(value, position)| {
        convert
            .to_argument(value)
            .map_err(|error| error.about(format_args!("argument {position} of `{method}`")))
    });
    arguments.collect()
}

/// Converts the arguments, calls the method by way of `dispatch`, and converts its result.
fn call_object(
    convert: Converter<'_>,
    dispatch: fn(Object, &str, &[Value]) -> Result<Value>,
    (id, method, values): Call<u64>,
) -> Result<Passed> {
    let arguments = arguments(convert, &method, values)?;
    let object = convert.objects.get(Id(id))?;
    let call = || dispatch(object, &method, &arguments);
    convert.to_lua(&convert.objects.call(object.id, call)?)
}

/// Calls a method on a copy of a value. It gives the result, and that copy if the method has changed it.
fn call_value(
    convert: Converter<'_>,
    (value, method, values): Call<mlua::Value>,
) -> Result<(Passed, Passed)> {
    let arguments = arguments(convert, &method, values)?;
    let before = convert.to_engine(value.clone())?;
    let mut after = convert.to_engine(value)?;
    let has_changed: fn(&Value, &Value) -> bool = match after.ty() {
        VariantType::Nil | VariantType::Object => {
            return Err(Error::new(format!(
                "`{method}` needs a value; a method is called with `:`"
            )));
        }
        // The engine compares dictionaries by their addresses, even inside an array.
        VariantType::Dictionary | VariantType::Array => {
            |before, after| before.to_text() != after.to_text()
        }
        _ => |before, after| !before.is_same(after),
    };
    let result = after.call(&method, &arguments)?;
    let changed = has_changed(&before, &after).then(|| convert.to_lua(&after));
    Ok((
        convert.to_lua(&result)?,
        changed.unwrap_or(Ok(Passed(Variant::Nil)))?,
    ))
}

/// Makes the Lua functions that call a method by its bind.
struct Binder {
    objects: Rc<Objects>,
    metatables: OnceCell<Rc<Metatables>>,
    /// How the last such call has gone, if that was not plain.
    kept: Cell<Option<Result<Value>>>,
}

impl Binder {
    /// The function for a class's method. `by_name` makes any call that it does not.
    fn bind(
        self: &Rc<Self>,
        lua: &Lua,
        (class, name, by_name, finish): (String, String, Function, Function),
    ) -> Result<Function> {
        let Some(method) = Bound::find(&class, &name) else {
            return Ok(by_name);
        };
        let core = Core::of(lua)?;
        let metatables = if let Some(known) = self.metatables.get() {
            known
        } else {
            let all = core.check(core.table.raw_get("metatables"))?;
            let new = core.check(Metatables::new(lua, &all))?;
            self.metatables.get_or_init(|| Rc::new(new))
        };
        let binder = self.clone();
        let fast = FastMethod {
            run: Box::new(move |receiver, arguments| binder.call(&method, receiver, arguments)),
            metatables: metatables.clone(),
        };
        core.check(fast.function(lua, &core.table, by_name, finish))
    }

    #[inline]
    fn call(&self, method: &Bound, receiver: Receiver, arguments: &[Value]) -> Outcome {
        let Receiver {
            id,
            is_lua_instance,
        } = receiver;
        // A call by name releases the garbage first.
        if self.objects.has_garbage.take() {
            return Outcome::Declined;
        }
        // Lua has looked through an instance's own methods already.
        let call = || {
            self.objects
                .get(id)
                .ok()?
                .call_bound(method, !is_lua_instance, arguments)
        };
        match self.objects.call(id, call) {
            None => Outcome::Declined,
            Some(Ok(result)) if let Some(plain) = Plain::of(&result) => Outcome::Plain(plain),
            Some(other) => {
                self.kept.set(Some(other));
                Outcome::Kept
            }
        }
    }
}
