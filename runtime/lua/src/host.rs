//! The engine that scripts run in: their base classes, the singletons, the log and the folders.
//!
//! [`Host`] is what an engine implements, `bridge` offers any such host to the class runtime, and
//! `plain` is a host for programs that have no engine.

pub(crate) mod bridge;
mod disk;
pub(crate) mod plain;

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::path::Folder;
use crate::variant::{ObjectId, Variant};

/// How much a line of the log matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// From `print`.
    Info,
    /// From `warn` or `GD.push_warning`.
    Warning,
    /// From `GD.push_error`, or an error that has no caller to go to.
    Error,
}

/// The engine that scripts run in. [`PlainHost`](crate::PlainHost) is one to fill with closures.
///
/// Any of these may be called while another is running, as a script and its host call each other.
#[expect(unused_variables, reason = "the names document the defaults")]
pub trait Host: 'static {
    /// Writes a line to the log.
    fn log(&self, level: Level, text: &str);

    /// Whether a script can extend this class, or make an object of it.
    fn has_class(&self, class: &str) -> bool;

    /// Makes an object of such a class.
    ///
    /// # Errors
    /// The script gets any.
    fn create(&self, class: &str) -> Result<ObjectId>;

    /// Frees an object that [`create`](Self::create) has made, once.
    fn free(&self, object: ObjectId);

    /// Whether an object has this method.
    fn has_method(&self, object: ObjectId, method: &str) -> bool;

    /// Calls such a method.
    ///
    /// # Errors
    /// The script gets any.
    fn call(&self, object: ObjectId, method: &str, arguments: &[Variant]) -> Result<Variant>;

    /// Reads an object's property, if it has one of this name.
    fn get(&self, object: ObjectId, property: &str) -> Option<Variant> {
        None
    }

    /// Writes a property that [`get`](Self::get) gives.
    ///
    /// # Errors
    /// The script gets any.
    fn set(&self, object: ObjectId, property: &str, value: Variant) -> Result<()> {
        Err(Error::new(format!("`{property}` cannot be set")))
    }

    /// Whether an object has this signal, apart from those of its script.
    fn has_signal(&self, object: ObjectId, signal: &str) -> bool {
        false
    }

    /// The object that the global of this name stands for.
    fn singleton(&self, name: &str) -> Option<ObjectId> {
        None
    }

    /// A constant of a class, or of `GD` if `class` is `None`.
    fn constant(&self, class: Option<&str>, name: &str) -> Option<i64> {
        None
    }

    /// What `GD.load` gives for a path that is no script.
    ///
    /// # Errors
    /// The script gets any.
    fn load(&self, path: &str) -> Result<Variant> {
        Err(Error::new(format!("the host cannot load `{path}`")))
    }

    /// Where a folder is on disk. Scripts reach nothing outside it by that name.
    fn folder(&self, folder: Folder) -> Option<PathBuf> {
        None
    }
}
