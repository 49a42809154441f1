//! Lua class scripts that are checked while the program compiles, and called through typed handles.
//!
//! ```
//! prebake_lua::include_script!(pub struct Player = "scripts/player.lua");
//! assert_eq!(Player::MANIFEST.extends, "Node");
//!
//! let lua = prebake_lua::Runtime::new()?;
//! let player = Player::new(&lua)?;
//! player.died().connect(|cause: String| println!("died of {cause}"))?;
//! player.set_health(7)?;
//! let left: i64 = player.hurt(3)?;
//! assert_eq!((left, player.health()?), (4, 4));
//! # Ok::<(), prebake_lua::Error>(())
//! ```
//!
//! where `scripts/player.lua` is:
//!
//! ```lua
#![doc = include_str!("../scripts/player.lua")]
//! ```
//!
//! `docs/lua.md` in the repository describes what a script can declare and call.
//!
//! # Features
//!
//! Exactly one of `lua54` (the default), `lua53`, `lua52` and `luajit` must be on. That Lua is
//! built from source, which needs a C compiler.

#![warn(missing_debug_implementations, unnameable_types)]

// The layers, from the bottom:
// - `error`, `path`, `files` and `lua_error` name scripts and places in them;
// - `support` starts Lua and loads the class runtime, which is Lua code;
// - `variant` carries values between Lua and Rust;
// - `host` is the engine that scripts run in;
// - `class`, `runtime`, `instance` and `signal` are what a generated handle calls.
mod class;
mod error;
mod files;
mod host;
mod instance;
mod lua_error;
mod manifest;
mod path;
mod reflect;
mod runtime;
mod signal;
mod support;
mod variant;

pub use error::{Error, Result};
pub use host::plain::{Base, PlainHost};
pub use host::{Host, Level};
pub use instance::Instance;
pub use manifest::{Callable, Constant, Manifest, Property};
pub use path::Folder;
pub use prebake_check::script::VariantType;
#[doc = include_str!("../doc/include_script.md")]
pub use prebake_macros::include_script;
pub use runtime::Runtime;
pub use signal::{Connection, Handler, Relay, Signal};
pub use variant::math::{
    Aabb, Basis, Color, Plane, Quat, Rect2, Transform, Transform2D, Vector2, Vector3,
};
pub use variant::{Dictionary, FromVariant, NodePath, Object, ObjectId, Rid, Variant};

/// What generated code and host crates call. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use prebake_check::script::HINTS;
    pub use {mlua, prebake};

    pub use crate::__lua_code as lua_code;
    pub use crate::class::Script;
    pub use crate::files::{Embedded, Files};
    pub use crate::instance::{Results, call, call_for_many, instantiate, receiver};
    pub use crate::manifest::Growing;
    pub use crate::path::normalize;
    pub use crate::reflect::running_manifest;
    pub use crate::runtime::{collect_garbage, run};
    pub use crate::signal::signal;
    pub use crate::support::{Code, Core, Natives};
    pub use crate::variant::lua::{Passed, from_lua, spread};
}

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Manual;
