//! The crate's one error type: a message, with its place in a script and a traceback if it has
//! them.

use std::fmt;

use mlua::{Function, Table};

/// The result of anything that runs Lua.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong in a script or at its boundary. The runtime stays usable after it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// Boxed, so that a `Result` is small on the path that succeeds.
#[derive(Clone, PartialEq, Eq)]
struct Details {
    message: String,
    place: Option<Place>,
    traceback: Option<String>,
}

/// A line of a script.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: String,
    pub line: u32,
}

impl Error {
    /// An error for a host to fail with. It gets the place of the script that called.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            place: None,
            traceback: None,
        }))
    }

    /// What is wrong, without the place.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The script or the module that failed, as `res://...`.
    #[must_use]
    pub fn file(&self) -> Option<&str> {
        Some(&self.0.place.as_ref()?.file)
    }

    /// The line in that file, counted from 1.
    #[must_use]
    pub fn line(&self) -> Option<u32> {
        Some(self.0.place.as_ref()?.line)
    }

    /// The scripts' calls when it failed, a line for each.
    #[must_use]
    pub fn traceback(&self) -> Option<&str> {
        self.0.traceback.as_deref()
    }

    /// Gives the error a place, unless it has one.
    pub(crate) fn or_at(mut self, place: impl FnOnce() -> Option<Place>) -> Self {
        if self.0.place.is_none() {
            self.0.place = place();
        }
        self
    }

    pub(crate) fn with_traceback(mut self, traceback: String) -> Self {
        self.0.traceback = Some(traceback);
        self
    }

    /// Places the error at the start of a class's method, unless it has a place. Lua forgets the
    /// line of a tail call.
    #[doc(hidden)]
    #[must_use]
    pub fn or_at_method(self, class: &Table, method: &str) -> Self {
        self.or_at(|| Place::of_method(class, method))
    }

    /// Prefixes the message with what it is about, such as the property whose value did not
    /// convert.
    #[cold]
    #[doc(hidden)]
    #[must_use]
    pub fn about(mut self, subject: fmt::Arguments<'_>) -> Self {
        self.0.message = format!("{subject}: {}", self.0.message);
        self
    }
}

impl Place {
    /// The line on which a method is defined.
    fn of_method(class: &Table, method: &str) -> Option<Self> {
        // These are the functions as the script wrote them. Those in `entries` may be wrappers.
        let functions: Table = class.raw_get("functions").ok()?;
        let info = functions.raw_get::<Function>(method).ok()?.info();
        Some(Self {
            file: info.source?.strip_prefix('@')?.to_owned(),
            line: info.line_defined?.try_into().ok()?,
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details {
            message,
            place,
            traceback,
        } = &*self.0;
        if let Some(Place { file, line }) = place {
            write!(out, "{file}:{line}: ")?;
        }
        out.write_str(message)?;
        for frame in traceback.as_deref().unwrap_or_default().lines() {
            write!(out, "\n    {frame}")?;
        }
        Ok(())
    }
}

/// As `Display`, so that `unwrap` and a failed `main` show the place and the traceback.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}
