//! What a Minecraft block is, apart from any pack: its name, its states and the game's version.
//!
//! Both `prebake.toml` and the pack reader speak of these, so they lie below the two.

pub(crate) mod location;
pub(crate) mod property;
pub(crate) mod space;
pub(crate) mod version;

pub use location::Location;
pub use property::{Property, Values};
pub use space::Space;
pub use version::Version;
