//! Errors, with their places in the scripts.

use std::fmt;

use mlua::function::FunctionInfo;
use mlua::{Function, Table};

use crate::files::Files;

const TRACEBACK: &str = "stack traceback:";
/// What the names of the support code's chunks start with.
pub(crate) const SUPPORT: &str = "prebake/";
/// What the lines of a traceback start with that show no script.
const NO_SCRIPT: [&str; 5] = [TRACEBACK, SUPPORT, "[C]", "[builtin", "(...tail calls"];

/// The result of anything that runs Lua.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong in a script or at its boundary. The runtime stays usable after it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    message: String,
    place: Option<Place>,
    traceback: Option<String>,
}

#[derive(Clone, PartialEq, Eq)]
struct Place {
    file: String,
    line: u32,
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

    #[cold]
    pub(crate) fn from_lua(error: &mlua::Error, files: &Files) -> Self {
        let (mut error, traceback) = match error {
            mlua::Error::CallbackError { traceback, cause } => {
                (Self::from_lua(cause, files), Some(traceback.as_str()))
            }
            mlua::Error::RuntimeError(text) | mlua::Error::SyntaxError { message: text, .. } => {
                // An error that was thrown again has several tracebacks, of which the first is the deepest.
                let mut parts = text.split(TRACEBACK);
                let first = parts.next().unwrap_or_default().trim_end();
                let (place, message) = Place::split(first, files)
                    .map_or((None, first), |(place, rest)| (Some(place), rest));
                let place = place.filter(|place| !place.file.starts_with(SUPPORT));
                (
                    Self(Box::new(Details {
                        message: message.to_owned(),
                        place,
                        traceback: None,
                    })),
                    parts.next(),
                )
            }
            other => (
                other
                    .downcast_ref()
                    .cloned()
                    .unwrap_or_else(|| Self::new(other.to_string())),
                None,
            ),
        };
        let Details {
            place,
            traceback: own,
            ..
        } = &mut *error.0;
        if let (None, Some(traceback)) = (&own, traceback) {
            let frames = traceback.lines().map(str::trim).filter(|line| {
                !line.is_empty() && !NO_SCRIPT.iter().any(|start| line.starts_with(start))
            });
            let frames: Vec<&str> = frames.collect();
            *place = place.take().or_else(|| {
                frames
                    .iter()
                    .find_map(|frame| Some(Place::split(frame, files)?.0))
            });
            *own = Some(frames.join("\n"));
        }
        error
    }

    /// Places it at the start of a class's method, unless it has a place. A tail call leaves none.
    #[doc(hidden)]
    #[must_use]
    pub fn or_at_method(mut self, class: &Table, method: &str) -> Self {
        self.0.place = self.0.place.take().or_else(|| {
            let written = class
                .raw_get::<Table>("functions")
                .ok()?
                .raw_get::<Function>(method)
                .ok()?;
            let FunctionInfo {
                source,
                line_defined,
                ..
            } = written.info();
            Some(Place {
                file: source?.strip_prefix('@')?.to_owned(),
                line: line_defined?.try_into().ok()?,
            })
        });
        self
    }

    /// Says where a value that did not convert was met.
    #[cold]
    #[doc(hidden)]
    #[must_use]
    pub fn about(mut self, subject: fmt::Arguments<'_>) -> Self {
        self.0.message = format!("{subject}: {}", self.0.message);
        self
    }
}

impl Place {
    /// Splits `file:line: rest`.
    fn split<'a>(text: &'a str, files: &Files) -> Option<(Self, &'a str)> {
        text.match_indices(':').find_map(|(at, _)| {
            let (line, rest) = text[at + 1..].split_once(": ")?;
            let (line, shown) = (line.parse().ok()?, &text[..at]);
            let file = if shown.starts_with(SUPPORT) {
                shown.to_owned()
            } else {
                files.full_name(shown)?
            };
            Some((Self { file, line }, rest))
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
        traceback
            .iter()
            .flat_map(|traceback| traceback.lines())
            .try_for_each(|frame| write!(out, "\n    {frame}"))
    }
}

/// As `Display`, so that `unwrap` and a failed `main` show the place and the traceback.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}

pub(crate) fn into_lua(error: Error) -> mlua::Error {
    mlua::Error::external(error)
}
