//! Numbers Lua's calls of the engine, so that a thread that waits for Lua can tell a deadlock from
//! work.
//!
//! If the number stays the same for seconds, Lua is blocked inside the engine, perhaps on the
//! waiting thread itself. Only the thread that holds the language's lock writes the numbers, so a
//! load and a store suffice.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The number while Lua is running its own code, or none at all.
pub const NONE: u64 = 0;

static CURRENT: AtomicU64 = AtomicU64::new(NONE);
static LAST: AtomicU64 = AtomicU64::new(NONE);

/// The number of the call of the engine that Lua is waiting for.
pub fn get() -> u64 {
    CURRENT.load(Relaxed)
}

/// Runs a call of the engine, which may wait for other threads.
pub(super) fn in_engine<T>(call: impl FnOnce() -> T) -> T {
    let number = LAST.load(Relaxed) + 1;
    LAST.store(number, Relaxed);
    during(number, call)
}

/// Runs a callback, which may be nested in a call of the engine.
#[inline]
pub fn in_lua<T>(run: impl FnOnce() -> T) -> T {
    during(NONE, run)
}

#[inline]
fn during<T>(call: u64, run: impl FnOnce() -> T) -> T {
    let outer = CURRENT.load(Relaxed);
    CURRENT.store(call, Relaxed);
    let result = run();
    CURRENT.store(outer, Relaxed);
    result
}
