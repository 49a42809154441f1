//! The functions that the engine looks up in the library, by their names.

use super::{lock, pluginscript};
use crate::ffi::library;
use crate::ffi::sys::{self, API, Api};
use crate::language::Event;

/// Reads the engine's functions and registers the language, which the engine then starts.
///
/// Nothing may allocate before [`API`] is set. The engine may call this more than once.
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
    if library::remember(options.library) {
        pluginscript::register();
    }
}

/// The engine keeps only a singleton that has this function.
#[unsafe(no_mangle)]
extern "C" fn godot_gdnative_singleton() {}

/// Called once a frame. PluginScript has no such callback, but a library with a native class gets
/// this one.
#[unsafe(no_mangle)]
extern "C" fn godot_nativescript_frame() {
    // If Lua is busy, a later frame will do.
    lock::offer(Event::FrameEnded);
}

/// The language has been finished by now.
#[unsafe(no_mangle)]
extern "C" fn godot_gdnative_terminate(_: sys::Data) {}
