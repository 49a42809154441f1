//! The native class whose objects stand for Lua functions and suspended methods in the engine.
//!
//! A Lua class would do, but the engine makes a script of our language only from a file.

use std::ffi::{CStr, c_int};
use std::ptr::null_mut;

use prebake_lua::{Error, Result};

use super::lock::{enter, tell};
use super::pluginscript::{arguments, refcount_decremented, refcount_incremented};
use super::sys::{self, Callback, Data, Value, api};
use super::{Id, Object, entry};
use crate::language::Event;

const CLASS: &CStr = c"LuaDelegate";
/// The methods that `support/delegates.lua` has.
const METHODS: [&CStr; 5] = [c"call_func", c"_signalled", c"resume", c"is_valid", c"_get"];

/// The `NativeScript`, which has `new`. Only the main thread can make it.
pub fn delegate_class() -> Result<Value> {
    let script = Object::create("NativeScript")?;
    let (object, library) = Object::from_value(&script)
        .zip(entry::library())
        .ok_or_else(|| Error::new("Lua needs an engine that has NativeScript"))?;
    object.call("set_class_name", &[CLASS.to_string_lossy().as_ref().into()])?;
    object.call("set_library", &[library.to_value()?])?;
    Ok(script)
}

fn callback<F>(function: F, data: usize) -> Callback<F> {
    Callback {
        function,
        data: std::ptr::without_provenance_mut(data),
        free_data: [None],
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn godot_nativescript_init(handle: Data) {
    let completed = sys::Signal {
        name: "completed".into(),
        argument_count: 0,
        arguments: null_mut(),
        default_count: 0,
        defaults: null_mut(),
    };
    // SAFETY: the handle is the engine's, which copies all the rest.
    unsafe {
        let (api, class) = (api(), CLASS.as_ptr());
        let add = |name: *const _, method: sys::Method, data| {
            (api.register_method)(handle, class, name, 0, callback(method, data));
        };
        (api.register_tool_class)(
            handle,
            class,
            c"Reference".as_ptr(),
            callback(create, 0),
            callback(destroy, 0),
        );
        (api.register_signal)(handle, class, &completed);
        add(c"_refcount_incremented".as_ptr(), incremented, 0);
        add(c"_refcount_decremented".as_ptr(), decremented, 0);
        for (position, name) in METHODS.iter().enumerate() {
            add(name.as_ptr(), call, position);
        }
    }
}

extern "C" fn create(owner: sys::Object, _: Data) -> Data {
    owner
}

unsafe extern "C" fn destroy(owner: sys::Object, _: Data, _: Data) {
    // SAFETY: here and below, the engine calls on behalf of the owner.
    tell(Event::Detached(unsafe { Id::of(owner) }));
}

unsafe extern "C" fn incremented(
    owner: sys::Object,
    _: Data,
    _: Data,
    _: c_int,
    _: *const &Value,
) -> Value {
    // SAFETY: see `destroy`.
    unsafe { refcount_incremented(owner) };
    Value::default()
}

unsafe extern "C" fn decremented(
    owner: sys::Object,
    _: Data,
    _: Data,
    _: c_int,
    _: *const &Value,
) -> Value {
    // SAFETY: see `destroy`.
    unsafe { refcount_decremented(owner) }.into()
}

unsafe extern "C" fn call(
    owner: sys::Object,
    method: Data,
    _: Data,
    count: c_int,
    first: *const &Value,
) -> Value {
    // SAFETY: see `destroy`. The arguments are the engine's.
    let (owner, arguments) = unsafe { (Id::of(owner), arguments(first, count)) };
    enter(|language| {
        language
            .call_delegate(owner, &METHODS[method.addr()].to_string_lossy(), arguments)
            .map(Some)
    })
    .unwrap_or_default()
}
