//! The places where a newer version of an asset can step in. `prebake-reload` reads such versions.
//!
//! Without that crate, or in a release build, each function here gives what was compiled, and folds
//! away. With it, the child modules keep what it needs:
//!
//! | module | keeps |
//! |---|---|
//! | `call` | each macro call, to read its files again |
//! | `kind` | the code for each type of a registry, as a new version may use any |
//! | `version` | each prefab's versions |
//! | `origin` | the instance that each entity is of |
//! | `replaced` | the newer data, rows, files and scripts |
//!
//! # Pinning
//!
//! A spawn may give out its ids now, and build them after a reload. So it first asks [`current`] for a
//! number that stands for the version of that moment, and passes that on in place of its `variant`.

#[cfg(feature = "__reload")]
mod call;
#[cfg(feature = "__reload")]
mod kind;
#[cfg(feature = "__reload")]
mod origin;
#[cfg(feature = "__reload")]
mod replaced;
#[cfg(feature = "__reload")]
mod target;
#[cfg(feature = "__reload")]
mod version;

#[cfg(feature = "__reload")]
pub use {call::*, inventory, kind::*, origin::*, replaced::*, target::*, version::*};

use crate::instance::Outline;
use crate::spawn::job::Build;
use crate::{Host, Prefab, Spawnable};

/// Whether anything can be reloaded.
pub const IS_ON: bool = cfg!(all(feature = "__reload", debug_assertions));

/// The `variant` of a prefab's newest version.
#[inline(always)]
#[must_use]
pub fn current<P: Prefab, H: Host>(variant: usize) -> usize {
    #[cfg(feature = "__reload")]
    if let Some(version) = newer::<P, H>(variant) {
        return version.variant;
    }
    variant
}

/// As [`Prefab::outline`], for any version.
#[inline(always)]
#[must_use]
pub fn outline<P: Prefab>(variant: usize) -> &'static Outline {
    #[cfg(feature = "__reload")]
    if let Some(version) = Version::of(variant) {
        return &version.outline;
    }
    P::outline(variant)
}

/// As [`Spawnable::drive`], for any version.
#[inline(always)]
pub fn build<P: Spawnable<H>, H: Host>(variant: usize, job: &mut Build<'_, H>) {
    #[cfg(feature = "__reload")]
    if IS_ON {
        match Version::of(variant) {
            Some(version) => job.run_reloaded(&version.recipe),
            None => P::drive(variant, job),
        }
        return job.track::<P>(variant);
    }
    P::drive(variant, job);
}

/// What a static holds, or what has been read in its place.
#[inline(always)]
pub fn latest<T: Copy + Send + Sync>(place: &'static T) -> T {
    #[cfg(feature = "__reload")]
    if let Some(newer) = replacement(place) {
        return newer;
    }
    *place
}

/// A number that changes whenever something may be out of date.
#[inline(always)]
#[must_use]
pub fn epoch() -> usize {
    #[cfg(feature = "__reload")]
    if IS_ON {
        return EPOCH.load(core::sync::atomic::Ordering::Acquire);
    }
    0
}

/// Keeps generated code only where [`IS_ON`]. A `cfg` there would ask about the user's crate.
#[cfg(all(feature = "__reload", debug_assertions))]
#[doc(hidden)]
#[macro_export]
macro_rules! __prebake_when_reloading {
    ($($code:tt)*) => { $($code)* };
}

/// Otherwise it is dropped, with all the paths and schemas that it names.
#[cfg(not(all(feature = "__reload", debug_assertions)))]
#[doc(hidden)]
#[macro_export]
macro_rules! __prebake_when_reloading {
    ($($code:tt)*) => {};
}
