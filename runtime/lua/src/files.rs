//! `res://` and `user://`: the embedded scripts first, and then the host's folders.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::{Error, Folder, Host, Result};

/// A script's own file, then those that it requires, each with its path.
pub type Embedded = &'static [(&'static str, &'static str)];

/// The Lua files of one state.
#[derive(Default)]
pub struct Files {
    embedded: RefCell<BTreeMap<&'static str, &'static str>>,
    /// Each file that has been loaded.
    loaded: RefCell<BTreeMap<String, Mentions>>,
    /// The embedded scripts that may yield, themselves or through a module.
    yielding: RefCell<BTreeSet<&'static str>>,
}

/// What a file has words for. The modules of an embedded one are known, and do not count.
#[derive(Clone, Copy, Default)]
struct Mentions {
    yielding: bool,
    modules: bool,
}

impl Files {
    pub(crate) fn embed(&self, files: Embedded) -> Result<()> {
        for &(path, text) in files {
            if *self.embedded.borrow_mut().entry(path).or_insert(text) != text {
                return Err(Error::new(format!(
                    "two different scripts are `{path}`; give them one `res://` folder"
                )));
            }
            if text.contains("yield") {
                self.yielding.borrow_mut().insert(files[0].0);
            }
        }
        Ok(())
    }

    /// Which modules a script from the host's folders uses is not known, so any that has been loaded counts.
    pub(crate) fn mentions_yield(&self, path: &str) -> bool {
        let path = normalize(path).map_or_else(|_| path.to_owned(), |(_, path)| path);
        let loaded = self.loaded.borrow();
        let Mentions { yielding, modules } = loaded.get(&path).copied().unwrap_or_default();
        yielding
            || self.yielding.borrow().contains(&*path)
            || modules && loaded.values().any(|file| file.yielding)
    }

    /// A file's code, and its path without any `.` or `..`.
    pub(crate) fn source(
        &self,
        path: &str,
        read: impl Fn(&str) -> Result<Vec<u8>>,
    ) -> Result<(Vec<u8>, String)> {
        let (_, path) = normalize(path)?;
        let embedded = self.embedded.borrow().get(path.as_str()).copied();
        let bytes = embedded.map_or_else(|| read(&path), |text| Ok(text.into()))?;
        Ok((self.admit(&path, &bytes), path))
    }

    /// Notes that a file is about to be loaded, and gives its code as Lua can read it.
    pub fn admit(&self, path: &str, bytes: &[u8]) -> Vec<u8> {
        let mut code = bytes
            .strip_prefix(b"\xef\xbb\xbf")
            .unwrap_or(bytes)
            .to_vec();
        if code.starts_with(b"#") {
            code.splice(..0, *b"--");
        }
        let has = |word: &str| code.windows(word.len()).any(|part| part == word.as_bytes());
        let modules = !self.embedded.borrow().contains_key(path)
            && ["require", "dofile", "loadfile"].into_iter().any(has);
        self.loaded.borrow_mut().insert(
            path.to_owned(),
            Mentions {
                yielding: has("yield"),
                modules,
            },
        );
        code
    }

    /// The file that Lua shows under this name. It keeps only the end of a long one.
    pub(crate) fn full_name(&self, shown: &str) -> Option<String> {
        let is_meant = |path: &&String| {
            shown.strip_prefix("...").map_or(*path == shown, |end| {
                path.ends_with(end.trim_start_matches('\u{fffd}'))
            })
        };
        self.loaded.borrow().keys().find(is_meant).cloned()
    }
}

/// Folds `.` and `..`.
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
    let root = host
        .folder(folder)
        .ok_or_else(|| Error::new(format!("the host has no folder for `{path}`")))?;
    let root = root
        .canonicalize()
        .map_err(|error| Error::new(format!("cannot open the folder of `{path}`: {error}")))?;
    let file = root.join(normal.split_once("://").unwrap_or_default().1);
    let existing = file
        .ancestors()
        .find(|ancestor| ancestor.symlink_metadata().is_ok());
    let is_inside = existing
        .and_then(|existing| existing.canonicalize().ok())
        .is_some_and(|real| real.starts_with(&root));
    if is_inside {
        Ok(file)
    } else {
        Err(leaves(path))
    }
}

pub(crate) fn read(path: &str, host: &dyn Host) -> Result<Vec<u8>> {
    std::fs::read(locate(path, host)?)
        .map_err(|error| Error::new(format!("cannot read `{path}`: {error}")))
}

fn leaves(path: &str) -> Error {
    Error::new(format!("`{path}` leads out of its folder"))
}
