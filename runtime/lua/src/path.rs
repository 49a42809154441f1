//! The `res://` and `user://` paths by which scripts name files. Nothing here touches the disk.

use crate::error::{Error, Result};

/// A folder that scripts have a name for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Folder {
    /// `res://`.
    Resources,
    /// `user://`.
    User,
}

/// Gives a path's folder and its one canonical spelling: `res://a/./b/../c` becomes `res://a/c`.
///
/// # Errors
/// If the path climbs out of its folder, or is in none.
pub fn normalize(path: &str) -> Result<(Folder, String)> {
    let (folder, scheme, inside) = match path.split_once("://") {
        Some((scheme @ "res", inside)) => (Folder::Resources, scheme, inside),
        Some((scheme @ "user", inside)) => (Folder::User, scheme, inside),
        _ => {
            return Err(Error::new(format!(
                "`{path}` starts with neither `res://` nor `user://`"
            )));
        }
    };
    let mut segments = Vec::new();
    for segment in inside.split(['/', '\\']) {
        match segment {
            "" | "." => {}
            ".." if segments.pop().is_some() => {}
            // On Windows, a segment with a colon would start over at a drive.
            _ if segment == ".." || segment.contains(':') => return Err(escape_error(path)),
            _ => segments.push(segment),
        }
    }
    Ok((folder, format!("{scheme}://{}", segments.join("/"))))
}

/// The error for a path that leads out of its folder.
pub(crate) fn escape_error(path: &str) -> Error {
    Error::new(format!("`{path}` leads out of its folder"))
}
