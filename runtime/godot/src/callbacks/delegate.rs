//! The native class whose objects stand for Lua functions and suspended methods in the engine.
//!
//! A Lua class would do, but the engine makes a script of our language only from a file.

use std::ffi::{CStr, c_int};
use std::ptr::null_mut;

use super::lock::{enter, post};
use super::pluginscript::{arguments, refcount_decremented, refcount_incremented};
use crate::ffi::Id;
use crate::ffi::library::DELEGATE_CLASS;
use crate::ffi::sys::{self, Callback, Data, Value, api};
use crate::language::Event;

/// The methods that `support/delegates.lua` has. They share the callback [`call`], whose data is an
/// index into this list.
const METHODS: [&CStr; 5] = [c"call_func", c"_signalled", c"resume", c"is_valid", c"_get"];

/// A callback whose data is a number rather than an address.
fn callback<F>(function: F, data: usize) -> Callback<F> {
    Callback {
        function,
        data: std::ptr::without_provenance_mut(data),
        free_data: [None],
    }
}

/// Registers the class. The engine looks this function up by its name.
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
        let api = api();
        let class = DELEGATE_CLASS.as_ptr();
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

/// A delegate has no data of its own: Lua knows it by its owner's id.
extern "C" fn create(owner: sys::Object, _: Data) -> Data {
    owner
}

unsafe extern "C" fn destroy(owner: sys::Object, _: Data, _: Data) {
    // SAFETY: the owner is in its destructor, or is losing its script.
    post(Event::Detached(unsafe { Id::of(owner) }));
}

unsafe extern "C" fn incremented(
    owner: sys::Object,
    _: Data,
    _: Data,
    _: c_int,
    _: *const &Value,
) -> Value {
    // SAFETY: the engine calls this only for a live owner.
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
    // SAFETY: the engine calls this before it destroys the owner.
    unsafe { refcount_decremented(owner) }.into()
}

unsafe extern "C" fn call(
    owner: sys::Object,
    method: Data,
    _: Data,
    count: c_int,
    first: *const &Value,
) -> Value {
    // SAFETY: the engine calls a method only of a live owner.
    let owner = unsafe { Id::of(owner) };
    // SAFETY: they are this callback's.
    let arguments = unsafe { arguments(first, count) };
    enter(|language| {
        let method = METHODS[method.addr()].to_string_lossy();
        language.call_delegate(owner, &method, arguments).map(Some)
    })
    .unwrap_or_default()
}
