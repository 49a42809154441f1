//! Files whose names are beyond the code page of Windows.
//!
//! Lua opens a file with C's `fopen`, which there takes no UTF-8. So `wide.lua` opens the null device
//! instead, and has [`reopen`] swap that stream for one that is opened by the UTF-16 name.

#![expect(unsafe_code, reason = "Lua's files hold C's streams")]

use std::ffi::{c_int, c_void};
use std::{fs, io};

use mlua::{Lua, Table, Value};

unsafe extern "C" {
    fn _wfopen(path: *const u16, mode: *const u16) -> *mut c_void;
    fn fclose(stream: *mut c_void) -> c_int;
}

/// What a function of Lua's `io` gives: `true`, or else `nil` and a message.
fn outcome(path: &str, result: io::Result<()>) -> (Option<bool>, Option<String>) {
    match result {
        Ok(()) => (Some(true), None),
        Err(error) => (None, Some(format!("{path}: {error}"))),
    }
}

/// Adds `core.wide`.
pub(super) fn add(lua: &Lua, core: &Table) -> mlua::Result<()> {
    let reopen = lua.create_function(|_, (file, path, mode): (Value, String, String)| {
        // SAFETY: only `wide.lua` has this function, and passes a file that it has just opened.
        Ok(outcome(&path, unsafe { reopen(&file, &path, &mode) }))
    })?;
    let remove =
        lua.create_function(|_, path: String| Ok(outcome(&path, fs::remove_file(&path))))?;
    let rename = lua.create_function(|_, (from, to): (String, String)| {
        Ok(outcome(&from, fs::rename(&from, to)))
    })?;
    let is_utf8 = lua.create_function(|_, text: mlua::LuaString| Ok(text.to_str().is_ok()))?;
    let functions = [
        ("is_utf8", is_utf8),
        ("reopen", reopen),
        ("remove", remove),
        ("rename", rename),
    ];
    core.raw_set("wide", lua.create_table_from(functions)?)
}

/// Gives a file of Lua's the stream of `path` in place of its own.
///
/// # Safety
/// It is an open file, and `mode` is one that C takes.
unsafe fn reopen(file: &Value, path: &str, mode: &str) -> io::Result<()> {
    let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<u16>>();
    // SAFETY: both texts end in a NUL. In every Lua, a file's memory starts with its stream.
    unsafe {
        let stream = _wfopen(wide(path).as_ptr(), wide(mode).as_ptr());
        if stream.is_null() {
            return Err(io::Error::last_os_error());
        }
        fclose(
            file.to_pointer()
                .cast::<*mut c_void>()
                .cast_mut()
                .replace(stream),
        );
    }
    Ok(())
}
