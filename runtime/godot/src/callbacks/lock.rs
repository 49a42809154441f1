//! One thread at a time runs Lua, and neither an error nor a panic reaches the engine.
//!
//! A thread keeps its turn while Lua calls the engine, as its frames are on the one Lua stack. If that call waits
//! for a thread that is waiting for its turn, neither would ever go on. So the latter gives up.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use parking_lot::{Mutex, ReentrantMutex, ReentrantMutexGuard};
use prebake_lua::{Error, Result};

use super::{Name, Value, print_warning};
use crate::language::{Event, Language, report};

/// How long a thread waits for Lua to come back from a single call of the engine.
const PATIENCE: Duration = Duration::from_secs(3);

struct Slot(RefCell<Option<Language>>);

// SAFETY: what is not `Send` in a language is counted references among its own parts. All of them are reached
// through the lock alone, and the callbacks carry only the engine's values out of it.
unsafe impl Send for Slot {}

static LANGUAGE: ReentrantMutex<Slot> = ReentrantMutex::new(Slot(RefCell::new(None)));

/// The number of the call of the engine that Lua is waiting for, or 0.
static CURRENT_CALL: AtomicU64 = AtomicU64::new(0);
static LAST_CALL: AtomicU64 = AtomicU64::new(0);
/// The last call that outlasted a thread's patience. No other thread waits for it.
static STUCK_CALL: AtomicU64 = AtomicU64::new(0);

/// The keys of the names of all Lua methods there have been.
static METHODS: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());

/// The events of threads whose turn it was not.
static POSTPONED: Mutex<Vec<Event>> = Mutex::new(Vec::new());
static HAS_POSTPONED: AtomicBool = AtomicBool::new(false);

/// Only the thread whose turn it is writes these numbers.
#[inline]
fn during<T>(call: u64, run: impl FnOnce() -> T) -> T {
    let outer = CURRENT_CALL.load(Relaxed);
    CURRENT_CALL.store(call, Relaxed);
    let result = run();
    CURRENT_CALL.store(outer, Relaxed);
    result
}

/// Runs a call of the engine, which may wait for other threads.
pub fn in_engine<T>(call: impl FnOnce() -> T) -> T {
    let number = LAST_CALL.load(Relaxed) + 1;
    LAST_CALL.store(number, Relaxed);
    during(number, call)
}

#[cold]
fn wait() -> Option<ReentrantMutexGuard<'static, Slot>> {
    let mut unannounced = Some(Instant::now());
    loop {
        let call = CURRENT_CALL.load(Relaxed);
        if call != 0 && call == STUCK_CALL.load(Relaxed) {
            return None;
        }
        // A call that has only just begun is given its full time in the next round.
        let time = if call == 0 { PATIENCE / 30 } else { PATIENCE };
        if let Some(turn) = LANGUAGE.try_lock_for(time) {
            return Some(turn);
        }
        if call == CURRENT_CALL.load(Relaxed) {
            STUCK_CALL.store(call, Relaxed);
        }
        // Long work looks the same as a loop that polls for this thread.
        if unannounced
            .take_if(|start| start.elapsed() > 3 * PATIENCE)
            .is_some()
        {
            print_warning(
                "this thread is still waiting for another one's Lua method to return",
                "prebake-godot",
                0,
            );
        }
    }
}

#[inline]
fn turn() -> Option<ReentrantMutexGuard<'static, Slot>> {
    LANGUAGE.try_lock().or_else(wait)
}

/// Logs whatever goes wrong.
#[inline]
fn contain<T>(run: impl FnOnce() -> Result<Option<T>>) -> Option<T> {
    let outcome = catch_unwind(AssertUnwindSafe(run));
    outcome
        .unwrap_or_else(|_| {
            Err(Error::new(
                "prebake-godot has panicked, which is a bug in it",
            ))
        })
        .unwrap_or_else(|error| {
            report(&error);
            None
        })
}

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
    during(0, || {
        if HAS_POSTPONED.load(Acquire) {
            catch_up(language);
        }
        run(language)
    })
}

#[cold]
fn catch_up(language: &Language) {
    HAS_POSTPONED.store(false, Relaxed);
    let events = std::mem::take(&mut *POSTPONED.lock());
    for event in events {
        contain(|| language.handle(event).map(Some));
    }
}

/// Runs a callback in its turn. It gives nothing if it fails, or if the language is not running.
#[inline]
pub fn enter<T>(run: impl FnOnce(&Language) -> Result<Option<T>>) -> Option<T> {
    contain(|| run_in(&*turn().ok_or_else(refusal)?, run))
}

#[cold]
fn refusal() -> Error {
    let seconds = PATIENCE.as_secs();
    Error::new(format!(
        "this thread cannot run Lua: another thread's Lua code has been in one call of the engine for over {seconds} s. \
         A Lua method must not wait for a thread that needs Lua"
    ))
}

/// Tells the language of an event, unless another thread is running it. Gives whether it has.
pub fn offer(event: Event) -> bool {
    let Some(turn) = LANGUAGE.try_lock() else {
        return false;
    };
    contain(|| run_in(&turn, |language| language.handle(event).map(Some)));
    true
}

/// Tells the language of an event, at the latest before anything else runs in it. It never waits.
pub fn tell(event: Event) {
    if !offer(event) {
        POSTPONED.lock().push(event);
        HAS_POSTPONED.store(true, Release);
    }
}

/// Notes that some script has a method of this name.
pub fn declare_method(name: &Name) {
    METHODS.lock().insert(name.key());
}

/// Runs a call in its turn, and gives nothing if the script has no such method. The engine asks for every method,
/// and one like `call_deferred` must not wait for Lua.
#[inline]
pub fn enter_method(name: &Name, run: impl FnOnce(&Language) -> Option<Value>) -> Option<Value> {
    let turn = match LANGUAGE.try_lock() {
        None if !METHODS.lock().contains(&name.key()) => return None,
        turn => turn.or_else(wait),
    };
    let Some(turn) = turn else {
        report(&refusal());
        return Some(Value::default());
    };
    contain(|| run_in(&turn, |language| Ok(run(language))))
}

/// Starts the language, or with `None` drops it. It must not be running.
pub fn replace(language: impl FnOnce() -> Result<Option<Language>>) {
    contain(|| {
        let turn = turn().ok_or_else(refusal)?;
        let old = turn.0.replace(language()?);
        Ok(old.map(drop))
    });
}
