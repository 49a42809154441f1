//! Save an asset, and the running game follows.
//!
//! ```
//! let mut world = prebake::hecs::World::new();
//! let mut reloader = prebake_reload::Reloader::new();
//! // In each frame:
//! for change in reloader.poll(&mut world) {
//!     println!("{change}");
//! }
//! ```
//!
//! That is the whole set-up: no macro call changes. A saved file is checked as the compiler would check
//! it, and a mistake changes nothing. In a release build `poll` does nothing, and nothing of this crate
//! remains. `docs/reloading.md` in the repository says what follows a save, and what needs a rebuild.
//!
//! # Features
//!
//! | feature | default | adds |
//! |---|---|---|
//! | `hecs` | yes | polling a `hecs::World` and a `prebake::World` |
//! | `bevy` | no | `ReloadPlugin`, and polling Bevy's `World` |

#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

// One thread serves the program, and a poll only takes what that has made ready:
// - `source` reads each kind of asset again, and `unit` keeps what is known of one asset;
// - `trail` notes which files that took, and `watch` hears of changes to them;
// - `worker` is the thread, which decides when a change is whole, and `hub` hands it over;
// - `values`, `identity` and `patch` say how two versions of a prefab differ;
// - `follow` makes that difference in a world.
#[cfg(feature = "bevy")]
mod bevy;
mod change;
mod follow;
mod hub;
mod identity;
mod patch;
mod source;
mod trail;
mod unit;
mod values;
mod watch;
mod worker;

use std::fmt;

#[cfg(feature = "bevy")]
pub use bevy::ReloadPlugin;
pub use change::{Change, Outcome};
use follow::Follower;
use prebake::__private::reload::{IS_ON, Target};

/// Watches the files of every macro call in the program.
///
/// It may be made at any time: instances that were spawned before it follow too. One reloader can
/// serve several worlds, and reports each change once.
pub struct Reloader {
    /// How many of the program's changes it has reported.
    reported: usize,
    follower: Follower,
}

impl Reloader {
    /// Starts to watch. Files that have changed since the program was compiled count as just saved.
    #[must_use]
    pub fn new() -> Self {
        Self {
            reported: if IS_ON { hub::start() } else { 0 },
            follower: Follower::default(),
        }
    }

    /// Puts what has been saved into effect, brings the instances of `world` up to date, and tells what
    /// has happened since the last call. It never waits for a file.
    ///
    /// Call it for each world that has instances. A game without any passes an empty one.
    #[inline]
    pub fn poll(&mut self, world: &mut impl ReloadWorld) -> Vec<Change> {
        if !IS_ON {
            return Vec::new();
        }
        let changes = hub::changes_since(self.reported);
        self.reported += changes.len();
        self.follower.follow(world.__target());
        changes
    }
}

impl Default for Reloader {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Reloader {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Reloader").finish_non_exhaustive()
    }
}

/// A world that [`Reloader::poll`] takes: that of hecs, of prebake or of Bevy.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no world that can be reloaded",
    note = "pass `&mut hecs::World` or `&mut prebake::World`; Bevy needs the feature `bevy`"
)]
pub trait ReloadWorld {
    #[doc(hidden)]
    fn __target(&mut self) -> &mut impl Target;
}

#[cfg(feature = "hecs")]
impl ReloadWorld for prebake::hecs::World {
    fn __target(&mut self) -> &mut impl Target {
        self
    }
}

#[cfg(feature = "hecs")]
impl ReloadWorld for prebake::World {
    fn __target(&mut self) -> &mut impl Target {
        self
    }
}
