//! The Lua source files that one state knows: those that are embedded, and those that it has
//! loaded.
//!
//! A path goes in, and code that Lua can load comes out. An embedded file wins over the host's.
//!
//! This is also where it is decided which classes may yield. A method can only yield inside a
//! coroutine, and making one for every call is slow. So a class gets them only if the word `yield`
//! occurs in code that it may run.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use crate::error::{Error, Result};
use crate::path::normalize;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// The functions with which a script runs another file.
const LOADERS: [&str; 3] = ["require", "dofile", "loadfile"];

/// The path and the text of a script's own file, then of each module that it requires.
pub type Embedded = &'static [(&'static str, &'static str)];

/// The Lua files of one state.
#[derive(Debug, Default)]
pub struct Files {
    /// The text of each embedded file, by its path.
    embedded: RefCell<BTreeMap<&'static str, &'static str>>,
    /// Each file that has been loaded.
    loaded: RefCell<BTreeMap<String, Mentions>>,
    /// The embedded scripts that may yield, themselves or through a module.
    yielding: RefCell<BTreeSet<&'static str>>,
}

/// What a search of a file's text has found.
#[derive(Clone, Copy, Debug, Default)]
struct Mentions {
    yields: bool,
    /// Whether it may load files that are not known. Those of an embedded script are known.
    loads_modules: bool,
}

impl Files {
    /// Adds a script and its modules. Scripts may share a module, but a path has only one text.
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

    /// Gives a script and its modules the texts that have been read in their place.
    pub(crate) fn replace(&self, files: Embedded) -> Result<()> {
        self.embedded.borrow_mut().extend(files.iter().copied());
        self.embed(files)
    }

    /// Whether a script may yield. Which modules a script from the host's folders uses is not
    /// known, so any that has been loaded counts.
    pub(crate) fn mentions_yield(&self, path: &str) -> bool {
        let path = normalize(path).map_or_else(|_| path.to_owned(), |(_, path)| path);
        let loaded = self.loaded.borrow();
        let script = loaded.get(&path).copied().unwrap_or_default();
        script.yields
            || self.yielding.borrow().contains(&*path)
            || (script.loads_modules && loaded.values().any(|file| file.yields))
    }

    /// A file's code, and its normalized path. `read` is asked only for a file that is not
    /// embedded.
    pub(crate) fn source(
        &self,
        path: &str,
        read: impl Fn(&str) -> Result<Vec<u8>>,
    ) -> Result<(Vec<u8>, String)> {
        let (_, path) = normalize(path)?;
        let embedded = self.embedded.borrow().get(path.as_str()).copied();
        let bytes = match embedded {
            Some(text) => text.into(),
            None => read(&path)?,
        };
        Ok((self.admit(&path, &bytes), path))
    }

    /// Notes that a file is about to be loaded, and gives its code as Lua can read it.
    pub fn admit(&self, path: &str, bytes: &[u8]) -> Vec<u8> {
        let mut code = bytes
            .strip_prefix(BYTE_ORDER_MARK)
            .unwrap_or(bytes)
            .to_vec();
        // Lua skips a `#!` line only in a file that it opens itself. A comment keeps the line
        // numbers.
        if code.starts_with(b"#") {
            code.splice(..0, *b"--");
        }
        let has = |word: &str| code.windows(word.len()).any(|part| part == word.as_bytes());
        let is_embedded = self.embedded.borrow().contains_key(path);
        let mentions = Mentions {
            yields: has("yield"),
            loads_modules: !is_embedded && LOADERS.into_iter().any(has),
        };
        self.loaded.borrow_mut().insert(path.to_owned(), mentions);
        code
    }

    /// The loaded file that Lua shows under this name. It shortens a long one to
    /// `...end/of/path.lua`.
    pub(crate) fn full_name(&self, shown: &str) -> Option<String> {
        let is_meant = |path: &&String| match shown.strip_prefix("...") {
            // The cut may have gone through a character.
            Some(end) => path.ends_with(end.trim_start_matches(char::REPLACEMENT_CHARACTER)),
            None => *path == shown,
        };
        self.loaded.borrow().keys().find(is_meant).cloned()
    }
}
