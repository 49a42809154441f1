//! The functions that the engine looks up in the library.

use std::ffi::c_void;
use std::sync::atomic::{AtomicPtr, Ordering};

use super::sys::{self, API, Api};
use super::{Object, lock, pluginscript};
use crate::language::Event;

static LIBRARY: AtomicPtr<c_void> = AtomicPtr::new(std::ptr::null_mut());

/// The `.gdnlib` resource.
pub(super) fn library() -> Option<Object> {
    Object::at(LIBRARY.load(Ordering::Relaxed))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn godot_gdnative_init(options: &sys::InitOptions) {
    // SAFETY: the options are the engine's.
    unsafe {
        if API.get_or_init(|| Api::read(options.core)).is_none() {
            return (options.report_loading_error)(
                options.library,
                c"Lua needs Godot 3.2 or a later 3.x".as_ptr(),
            );
        }
    }
    if LIBRARY.swap(options.library, Ordering::Relaxed).is_null() {
        pluginscript::register();
    }
}

/// The engine keeps only a singleton that has this function.
#[unsafe(no_mangle)]
extern "C" fn godot_gdnative_singleton() {}

/// `PluginScript` has no such callback. We get this one because the delegates are a `NativeScript` class.
#[unsafe(no_mangle)]
extern "C" fn godot_nativescript_frame() {
    // If Lua is busy, a later frame will do.
    lock::offer(Event::FrameEnded);
}

/// The language has been finished by now.
#[unsafe(no_mangle)]
extern "C" fn godot_gdnative_terminate(_: sys::Data) {}
