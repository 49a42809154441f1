//! `res://` and `user://` through the engine, which also knows what is inside a pack.

use std::path::PathBuf;

use prebake_lua::__private::normalize;
use prebake_lua::{Error, Result};

use crate::ffi::Object;

const READ: i64 = 1;

pub fn read(path: &str) -> Result<Vec<u8>> {
    let (_, path) = normalize(path)?;
    let held = Object::create("_File")?;
    let file = Object::from_value(&held).ok_or_else(|| Error::new("the engine has no `File`"))?;
    if !file.call("file_exists", &[path.as_str().into()])?.to_bool() {
        return Err(Error::new(format!(
            "cannot read `{path}`: there is no such file"
        )));
    }
    match file
        .call("open", &[path.as_str().into(), READ.into()])?
        .to_int()
    {
        0 => Ok(file
            .call("get_buffer", &[file.call("get_len", &[])?])?
            .to_bytes()),
        code => Err(Error::new(format!(
            "cannot read `{path}`: the engine gives error {code}"
        ))),
    }
}

/// Where a file is on disk, for writing.
pub fn locate(path: &str) -> Result<PathBuf> {
    let (_, path) = normalize(path)?;
    let real =
        Object::singleton("ProjectSettings")?.call("globalize_path", &[path.as_str().into()])?;
    // In a pack, `res://` is no folder.
    Some(PathBuf::from(real.to_text()))
        .filter(|real| real.is_absolute())
        .ok_or_else(|| {
            Error::new(format!(
                "`{path}` is in a pack, which cannot be changed; use `user://`"
            ))
        })
}
