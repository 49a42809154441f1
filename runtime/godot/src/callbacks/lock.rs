//! The way from a callback to the language: one thread at a time runs Lua, and neither an error nor
//! a panic reaches the engine.
//!
//! A thread keeps the lock while Lua calls the engine, because its frames are on the one Lua stack.
//! The lock is reentrant, as that call may come back to Lua. If the call instead waits for a thread
//! that is waiting for the lock, neither would ever go on. So the latter gives up after
//! [`DEADLOCK_TIMEOUT`].
//!
//! A callback that needs an answer uses [`enter`], which waits. One that only reports an [`Event`]
//! uses [`post`], which does not.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use parking_lot::{Mutex, ReentrantMutex, ReentrantMutexGuard};
use prebake_lua::{Error, Result};

use crate::ffi::{Name, Value, current_call, print_warning};
use crate::language::{Event, Language, report};
use crate::method_names;

/// How long a thread waits for Lua to come back from a single call of the engine.
const DEADLOCK_TIMEOUT: Duration = Duration::from_secs(3);
/// How often a waiting thread looks whether such a call has begun.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// How long a thread waits, for whatever reason, before it logs a warning.
const WARN_AFTER: Duration = Duration::from_secs(9);

/// The language, from when the engine starts it until it is finished.
struct Slot(RefCell<Option<Language>>);

// SAFETY: what is not `Send` in a language is counted references among its own parts. All of them
// are reached through the lock alone, and the callbacks carry only the engine's values out of it.
unsafe impl Send for Slot {}

static LANGUAGE: ReentrantMutex<Slot> = ReentrantMutex::new(Slot(RefCell::new(None)));

type Guard = ReentrantMutexGuard<'static, Slot>;

/// The last call of the engine that outlasted the timeout. No other thread waits for it.
static STUCK_CALL: AtomicU64 = AtomicU64::new(current_call::NONE);

/// The events that were posted while another thread had the lock.
static POSTPONED: Mutex<Vec<Event>> = Mutex::new(Vec::new());
/// Spares each callback the locking of [`POSTPONED`].
static HAS_POSTPONED: AtomicBool = AtomicBool::new(false);

/// Takes the lock, or gives up on what looks like a deadlock.
#[inline]
fn acquire() -> Option<Guard> {
    LANGUAGE.try_lock().or_else(wait)
}

/// The slow path of [`acquire`].
#[cold]
fn wait() -> Option<Guard> {
    let start = Instant::now();
    let mut has_warned = false;
    loop {
        let call = current_call::get();
        let is_in_engine = call != current_call::NONE;
        if is_in_engine && call == STUCK_CALL.load(Relaxed) {
            return None;
        }
        // A call that has only just begun is given its full time in the next round.
        let timeout = if is_in_engine {
            DEADLOCK_TIMEOUT
        } else {
            POLL_INTERVAL
        };
        if let Some(guard) = LANGUAGE.try_lock_for(timeout) {
            return Some(guard);
        }
        if call == current_call::get() {
            STUCK_CALL.store(call, Relaxed);
        }
        // Long work looks the same as a loop that polls for this thread, so this only warns.
        if !has_warned && start.elapsed() > WARN_AFTER {
            has_warned = true;
            print_warning(
                "this thread is still waiting for another one's Lua method to return",
                "prebake-godot",
                0,
            );
        }
    }
}

/// Logs an error or a panic of `run`, and then gives nothing.
#[inline]
fn catch<T>(run: impl FnOnce() -> Result<Option<T>>) -> Option<T> {
    let panicked = |_| {
        Err(Error::new(
            "prebake-godot has panicked, which is a bug in it",
        ))
    };
    let outcome = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(panicked);
    outcome.unwrap_or_else(|error| {
        report(&error);
        None
    })
}

/// Runs a callback under the lock, after any postponed events. It gives nothing if there is no
/// language, or while that is being replaced.
#[inline]
fn run_in<T>(
    Slot(slot): &Slot,
    run: impl FnOnce(&Language) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let Ok(language) = slot.try_borrow() else {
        return Ok(None);
    };
    let Some(language) = &*language else {
        return Ok(None);
    };
    current_call::in_lua(|| {
        if HAS_POSTPONED.load(Acquire) {
            handle_postponed(language);
        }
        run(language)
    })
}

#[cold]
fn handle_postponed(language: &Language) {
    HAS_POSTPONED.store(false, Relaxed);
    let events = std::mem::take(&mut *POSTPONED.lock());
    for event in events {
        catch(|| language.handle(event).map(Some));
    }
}

/// Runs a callback once it has the lock. It gives nothing if it fails, or if the language is not
/// running.
#[inline]
pub fn enter<T>(run: impl FnOnce(&Language) -> Result<Option<T>>) -> Option<T> {
    catch(|| run_in(&*acquire().ok_or_else(deadlock_error)?, run))
}

#[cold]
fn deadlock_error() -> Error {
    let seconds = DEADLOCK_TIMEOUT.as_secs();
    Error::new(format!(
        "this thread cannot run Lua: another thread's Lua code has been in one call of the engine \
         for over {seconds} s. A Lua method must not wait for a thread that needs Lua"
    ))
}

/// Tells the language of an event, unless another thread has the lock. Gives whether it was told.
pub fn offer(event: Event) -> bool {
    let Some(guard) = LANGUAGE.try_lock() else {
        return false;
    };
    catch(|| run_in(&guard, |language| language.handle(event).map(Some)));
    true
}

/// Tells the language of an event, at the latest before anything else runs in it. It never waits.
pub fn post(event: Event) {
    if !offer(event) {
        POSTPONED.lock().push(event);
        HAS_POSTPONED.store(true, Release);
    }
}

/// Runs a method call once it has the lock, and gives nothing if the script has no such method. It
/// does not wait if no script has one of this name.
#[inline]
pub fn enter_method(name: &Name, run: impl FnOnce(&Language) -> Option<Value>) -> Option<Value> {
    let guard = match LANGUAGE.try_lock() {
        None if !method_names::contains(name) => return None,
        guard => guard.or_else(wait),
    };
    let Some(guard) = guard else {
        report(&deadlock_error());
        return Some(Value::default());
    };
    catch(|| run_in(&guard, |language| Ok(run(language))))
}

/// Starts the language, or with `None` drops it. It must not be running.
pub fn replace(language: impl FnOnce() -> Result<Option<Language>>) {
    catch(|| {
        let guard = acquire().ok_or_else(deadlock_error)?;
        let old = guard.0.replace(language()?);
        Ok(old.map(drop))
    });
}
