//! Lua as a script language of a stock Godot 3. `docs/godot.md` in the repository is the manual.
//!
//! The engine calls `ffi`, which turns each callback into a call of the one `Language`. That runs
//! prebake-lua's class runtime, completed by the Lua files in `support`.

mod convert;
mod editor;
#[expect(unsafe_code, reason = "the engine has a C interface")]
mod ffi;
mod files;
mod language;
mod natives;
mod objects;
mod script;
