//! The engine's log. A NUL would end a line early, so it is written as `\0`.

use std::ffi::{c_char, c_int};

use super::sys::api;
use super::value::c_string;

pub fn print(text: &str) {
    // SAFETY: it only reads the string.
    unsafe { (api().print)(&text.replace('\0', "\\0").as_str().into()) }
}

/// It takes the text, the function, the file and the line.
type Logger = unsafe extern "C" fn(*const c_char, *const c_char, *const c_char, c_int);

fn log(logger: Logger, text: &str, file: &str, line: u32) {
    let text = c_string(text);
    let file = c_string(file);
    let line = line.try_into().unwrap_or(0);
    // SAFETY: it only reads the C strings.
    unsafe { logger(text.as_ptr(), c"Lua".as_ptr(), file.as_ptr(), line) }
}

pub fn print_warning(text: &str, file: &str, line: u32) {
    log(api().print_warning, text, file, line);
}

pub fn print_error(text: &str, file: &str, line: u32) {
    log(api().print_error, text, file, line);
}
