//! The names of all Lua methods there have been, which a thread can read without the language's
//! lock.
//!
//! The engine offers every call of an object to its script first. With this set, a call such as
//! `call_deferred` is passed on to the object's class without waiting for Lua.

use std::collections::BTreeSet;

use parking_lot::Mutex;

use crate::ffi::Name;

static KEYS: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());

/// Notes that some script has a method of this name.
pub fn insert(name: &Name) {
    KEYS.lock().insert(name.key());
}

/// Whether some script may have a method of this name.
pub fn contains(name: &Name) -> bool {
    KEYS.lock().contains(&name.key())
}
