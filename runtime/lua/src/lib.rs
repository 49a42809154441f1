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
//! Exactly one of `lua54` (the default), `lua53`, `lua52` and `luajit` must be on. That Lua is built from
//! source, which needs a C compiler.

mod error;
mod files;
mod host;
mod instance;
mod manifest;
mod runtime;
mod signal;
mod support;
mod variant;

pub use error::{Error, Result};
pub use host::plain::{Base, PlainHost};
pub use host::{Folder, Host, Level, ObjectId};
pub use instance::Instance;
pub use manifest::{Callable, Constant, Manifest, Property};
pub use prebake_check::script::VariantType;
#[doc = include_str!("../doc/include_script.md")]
pub use prebake_macros::include_script;
pub use runtime::Runtime;
pub use signal::{Connection, Handler, Relay, Signal};
pub use variant::math::{
    Aabb, Basis, Color, Plane, Quat, Rect2, Transform, Transform2D, Vector2, Vector3,
};
pub use variant::{Dictionary, FromVariant, NodePath, Object, Rid, Variant};

/// What generated code and host crates call. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use prebake_check::script::HINTS;
    pub use {mlua, prebake};

    pub use crate::__lua_code as lua_code;
    pub use crate::files::normalize;
    pub use crate::instance::{Script, call, call_for_many, instantiate, receiver, spread};
    pub use crate::manifest::{Growing, running_manifest};
    pub use crate::runtime::{collect_garbage, run};
    pub use crate::signal::signal;
    pub use crate::support::{Code, Core, Natives};
    pub use crate::variant::lua::{Passed, from_lua};
}

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Manual;
