//! Where the worker's results wait for a poll.
//!
//! An asset's newest version belongs to the whole program, so there is one worker however many
//! reloaders there are. A version comes into effect in a poll, and never in the middle of a frame.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use crate::{Change, worker};

/// Makes a new version the one that the program uses.
pub type Publish = Box<dyn FnOnce() + Send>;

struct Hub {
    /// Every change so far.
    changes: Vec<Change>,
    /// The work for those that no poll has seen.
    waiting: Vec<Publish>,
}

static HUB: Mutex<Hub> = Mutex::new(Hub {
    changes: Vec::new(),
    waiting: Vec::new(),
});
/// The length of [`Hub::changes`], for an idle poll to look at without a lock.
static COUNT: AtomicUsize = AtomicUsize::new(0);
/// How many of those some poll has seen.
static SEEN: AtomicUsize = AtomicUsize::new(0);
static HAS_BEVY: AtomicBool = AtomicBool::new(false);

fn hub() -> MutexGuard<'static, Hub> {
    HUB.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the worker unless it runs, and says how many changes are past.
pub fn start() -> usize {
    static START: Once = Once::new();
    START.call_once(worker::spawn);
    SEEN.load(Ordering::Acquire)
}

/// Hands over changes that come into effect together.
pub fn post(changes: Vec<Change>, work: Vec<Publish>) {
    let mut hub = hub();
    hub.changes.extend(changes);
    hub.waiting.extend(work);
    COUNT.store(hub.changes.len(), Ordering::Release);
}

/// The changes after the first `count`, all of which are in effect by then.
#[inline]
pub fn changes_since(count: usize) -> Vec<Change> {
    if COUNT.load(Ordering::Acquire) == count {
        return Vec::new();
    }
    let mut hub = hub();
    hub.waiting.drain(..).for_each(|publish| publish());
    SEEN.store(hub.changes.len(), Ordering::Release);
    hub.changes[count..].to_vec()
}

/// Says that prefabs may be spawned in Bevy, which cannot store every type that hecs can.
#[cfg(feature = "bevy")]
pub fn expect_bevy() {
    HAS_BEVY.store(true, Ordering::Relaxed);
}

pub fn has_bevy() -> bool {
    HAS_BEVY.load(Ordering::Relaxed)
}
