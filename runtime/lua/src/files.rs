//! `res://` and `user://`: the embedded scripts first, and then the host's folders.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::{Error, Folder, Host, Result};

/// A script's own file, then those that it requires, each with its path.
pub type Embedded = &'static [(&'static str, &'static str)];

#[derive(Default)]
pub(crate) struct Files {
    embedded: RefCell<BTreeMap<&'static str, &'static str>>,
    /// The path of each file that has been loaded.
    loaded: RefCell<BTreeSet<String>>,
    /// The scripts that may yield, themselves or through a module.
    yielding: RefCell<BTreeSet<String>>,
}

impl Files {
    pub fn embed(&self, files: Embedded) -> Result<()> {
        for &(path, text) in files {
            if *self.embedded.borrow_mut().entry(path).or_insert(text) != text {
                return Err(Error::new(format!("two different scripts are `{path}`; give them one `res://` folder")));
            }
            if text.contains("yield") {
                self.yielding.borrow_mut().insert(files[0].0.to_owned());
            }
        }
        Ok(())
    }

    pub fn mentions_yield(&self, path: &str) -> bool {
        normalize(path).is_ok_and(|(_, path)| self.yielding.borrow().contains(&path))
    }

    /// A file's code, and its path without any `.` or `..`.
    pub fn source(&self, path: &str, host: &dyn Host) -> Result<(Vec<u8>, String)> {
        let (_, path) = normalize(path)?;
        let bytes = match self.embedded.borrow().get(path.as_str()) {
            Some(text) => text.as_bytes().to_vec(),
            None => std::fs::read(locate(&path, host)?)
                .map_err(|error| Error::new(format!("cannot read `{path}`: {error}")))?,
        };
        let mut code = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes).to_vec();
        if code.starts_with(b"#") {
            code.splice(..0, *b"--");
        }
        if code.windows(5).any(|word| word == b"yield") {
            self.yielding.borrow_mut().insert(path.clone());
        }
        self.loaded.borrow_mut().insert(path.clone());
        Ok((code, path))
    }

    /// The file that Lua shows under this name. It keeps only the end of a long one.
    pub fn full_name(&self, shown: &str) -> Option<String> {
        let is_meant = |path: &&String| {
            shown.strip_prefix("...").map_or(*path == shown, |end| path.ends_with(end.trim_start_matches('\u{fffd}')))
        };
        self.loaded.borrow().iter().find(is_meant).cloned()
    }
}

/// Folds `.` and `..`, and refuses a path that climbs out of its folder.
fn normalize(path: &str) -> Result<(Folder, String)> {
    let (folder, scheme, inside) = match path.split_once("://") {
        Some((scheme @ "res", inside)) => (Folder::Resources, scheme, inside),
        Some((scheme @ "user", inside)) => (Folder::User, scheme, inside),
        _ => return Err(Error::new(format!("`{path}` starts with neither `res://` nor `user://`"))),
    };
    let mut steps = Vec::new();
    for step in inside.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." if steps.pop().is_some() => {}
            // On Windows, a step with a colon would start over at a drive.
            _ if step == ".." || step.contains(':') => return Err(leaves(path)),
            _ => steps.push(step),
        }
    }
    Ok((folder, format!("{scheme}://{}", steps.join("/"))))
}

/// Where a file is on disk, or would be. No symbolic link on its way leads out of its folder.
pub(crate) fn locate(path: &str, host: &dyn Host) -> Result<PathBuf> {
    let (folder, normal) = normalize(path)?;
    let root = host.folder(folder).ok_or_else(|| Error::new(format!("the host has no folder for `{path}`")))?;
    let root =
        root.canonicalize().map_err(|error| Error::new(format!("cannot open the folder of `{path}`: {error}")))?;
    let file = root.join(normal.split_once("://").unwrap_or_default().1);
    let existing = file.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok());
    let is_inside =
        existing.and_then(|existing| existing.canonicalize().ok()).is_some_and(|real| real.starts_with(&root));
    if is_inside { Ok(file) } else { Err(leaves(path)) }
}

fn leaves(path: &str) -> Error {
    Error::new(format!("`{path}` leads out of its folder"))
}
