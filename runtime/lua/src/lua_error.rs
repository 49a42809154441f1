//! Converts between mlua's errors and [`Error`].
//!
//! Lua has no structured errors, so the file and the line are parsed out of the text:
//!
//! ```text
//! prebake/support/types.lua:61: expected a number, found String
//! stack traceback:
//!     [C]: in function 'error'
//!     res://door.lua:13: in method 'open'
//! ```
//!
//! The class runtime's own files mean nothing to a script's author. So this error is placed at the
//! first frame in a script, `res://door.lua:13`, and its traceback keeps only that frame.

use crate::error::{Error, Place};
use crate::files::Files;

/// The prefix of the chunk names of the class runtime's Lua files.
pub(crate) const SUPPORT_PREFIX: &str = "prebake/";
/// That of the files with the methods of vectors, arrays and the like.
const VALUES_PREFIX: &str = "prebake/support/values/";
const TRACEBACK_HEADER: &str = "stack traceback:";
/// The prefixes of the traceback lines that are not in a script.
const HIDDEN_FRAMES: [&str; 5] = [
    TRACEBACK_HEADER,
    SUPPORT_PREFIX,
    "[C]",
    "[builtin",
    "(...tail calls",
];

/// Wraps an error so that it can pass through Lua. [`from_lua`] unwraps it.
pub(crate) fn into_lua(error: Error) -> mlua::Error {
    mlua::Error::external(error)
}

/// Finds an error's message, place and traceback. `files` restores the names that Lua shortens.
#[cold]
pub(crate) fn from_lua(error: &mlua::Error, files: &Files) -> Error {
    match error {
        mlua::Error::CallbackError { traceback, cause } => {
            with_traceback(from_lua(cause, files), traceback, files)
        }
        mlua::Error::RuntimeError(text) | mlua::Error::SyntaxError { message: text, .. } => {
            parse(text, files)
        }
        other => match other.downcast_ref::<Error>() {
            Some(ours) => ours.clone(),
            None => Error::new(other.to_string()),
        },
    }
}

/// Parses a message and the traceback that may follow it.
fn parse(text: &str, files: &Files) -> Error {
    // An error that was thrown again has several tracebacks, of which the first is the deepest.
    let mut sections = text.split(TRACEBACK_HEADER);
    let headline = sections.next().unwrap_or_default().trim_end();
    let error = match split_place(headline, files) {
        Some((place, message)) if place.file.starts_with(VALUES_PREFIX) => misuse(message),
        Some((place, message)) if place.file.starts_with(SUPPORT_PREFIX) => Error::new(message),
        Some((place, message)) => Error::new(message).or_at(|| Some(place)),
        None => Error::new(headline),
    };
    match sections.next() {
        Some(traceback) => with_traceback(error, traceback, files),
        None => error,
    }
}

/// Words what Lua itself has thrown in a value's method. For speed, those check no argument.
fn misuse(message: &str) -> Error {
    Error::new(if message.contains("local 'self'") {
        "this method needs a value; a method is called with `:`".to_owned()
    } else if message.starts_with("attempt to ") || message.starts_with("bad argument ") {
        format!("an argument is missing or of the wrong type: {message}")
    } else {
        message.to_owned()
    })
}

/// Adds the frames that are in scripts, unless the error has a deeper traceback already.
fn with_traceback(error: Error, traceback: &str, files: &Files) -> Error {
    if error.traceback().is_some() {
        return error;
    }
    let is_hidden = |line: &str| HIDDEN_FRAMES.iter().any(|start| line.starts_with(start));
    let frames: Vec<&str> = traceback
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !is_hidden(line))
        .collect();
    let place_of = |frame: &&str| split_place(frame, files).map(|(place, _)| place);
    error
        .or_at(|| frames.iter().find_map(place_of))
        .with_traceback(frames.join("\n"))
}

/// Splits `file:line: rest`. Each colon is tried, because a path such as `res://a.lua` has one too.
fn split_place<'a>(text: &'a str, files: &Files) -> Option<(Place, &'a str)> {
    text.match_indices(':').find_map(|(colon, _)| {
        let (line, rest) = text[colon + 1..].split_once(": ")?;
        let line = line.parse().ok()?;
        let shown = &text[..colon];
        let file = if shown.starts_with(SUPPORT_PREFIX) {
            shown.to_owned()
        } else {
            files.full_name(shown)?
        };
        Some((Place { file, line }, rest))
    })
}
