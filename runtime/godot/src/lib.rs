//! Lua as a script language of a stock Godot 3. `docs/godot.md` in the repository is the manual.
//!
//! The engine calls `callbacks`, which turns each callback into a call of the one `Language`. That
//! runs prebake-lua's class runtime, completed by the Lua files in `support`. Those call the Rust
//! functions in `natives`, which reach the engine through `ffi`.
//!
//! All unsafe code is at the two ends, in `callbacks` and `ffi`.

#[expect(unsafe_code, reason = "the engine has a C interface")]
mod callbacks;
mod convert;
mod editor;
#[expect(unsafe_code, reason = "the engine has a C interface")]
mod ffi;
mod files;
mod language;
mod method_names;
mod natives;
mod objects;
mod script;
