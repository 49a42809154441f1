//! `res://` and `user://` through the engine, which also knows what is inside a pack.

use std::path::PathBuf;

use prebake_lua::__private::normalize;
use prebake_lua::{Error, Result};

use crate::ffi::Object;

/// `File.READ`.
const READ: i64 = 1;

/// A file's content.
pub fn read(path: &str) -> Result<Vec<u8>> {
    let (_, path) = normalize(path)?;
    // `File` is a `Reference`, which this variant keeps alive.
    let held = Object::create("_File")?;
    let file = Object::from_value(&held).ok_or_else(|| Error::new("the engine has no `File`"))?;
    if !file.call("file_exists", &[path.as_str().into()])?.to_bool() {
        return Err(Error::new(format!(
            "cannot read `{path}`: there is no such file"
        )));
    }
    let code = file
        .call("open", &[path.as_str().into(), READ.into()])?
        .to_int();
    if code != 0 {
        return Err(Error::new(format!(
            "cannot read `{path}`: the engine gives error {code}"
        )));
    }
    let length = file.call("get_len", &[])?;
    Ok(file.call("get_buffer", &[length])?.to_bytes())
}

/// Where a file is on disk, for writing.
pub fn locate(path: &str) -> Result<PathBuf> {
    let (_, path) = normalize(path)?;
    let settings = Object::singleton("ProjectSettings")?;
    let real = settings.call("globalize_path", &[path.as_str().into()])?;
    let real = PathBuf::from(real.to_text());
    // In a pack, `res://` is no folder.
    if !real.is_absolute() {
        return Err(Error::new(format!(
            "`{path}` is in a pack, which cannot be changed; use `user://`"
        )));
    }
    Ok(real)
}
