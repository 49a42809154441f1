//! This library as the engine knows it: the `.gdnlib` resource, and the native class in it.

use std::ffi::{CStr, c_void};
use std::sync::atomic::{AtomicPtr, Ordering};

use prebake_lua::{Error, Result};

use super::{Object, Value, sys};

/// The native class whose objects stand for Lua functions and suspended methods.
pub const DELEGATE_CLASS: &CStr = c"LuaDelegate";

/// The address of the `.gdnlib` resource, which is checked on each use.
static RESOURCE: AtomicPtr<c_void> = AtomicPtr::new(std::ptr::null_mut());

/// Notes the resource that the engine has loaded, and tells whether it is the first.
pub fn remember(resource: sys::Object) -> bool {
    RESOURCE.swap(resource, Ordering::Relaxed).is_null()
}

/// The `NativeScript` of [`DELEGATE_CLASS`], which has `new`. Only the main thread can make it.
pub fn delegate_class() -> Result<Value> {
    let missing = || Error::new("Lua needs an engine that has NativeScript");
    let value = Object::create("NativeScript")?;
    let script = Object::from_value(&value).ok_or_else(missing)?;
    let library = Object::at(RESOURCE.load(Ordering::Relaxed)).ok_or_else(missing)?;
    let name = DELEGATE_CLASS.to_string_lossy();
    script.call("set_class_name", &[name.as_ref().into()])?;
    script.call("set_library", &[library.to_value()?])?;
    Ok(value)
}
