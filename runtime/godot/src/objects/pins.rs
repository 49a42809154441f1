//! Keeps a `Reference` alive until the end of the frame in which it got its script.
//!
//! The engine may give a `Reference` its script before anything counts as holding it, as
//! `duplicate` does. Our first variant of it would then be its only holder, and dropping that would
//! destroy it. Nothing tells such an object from the others, so all are pinned.

use std::cell::RefCell;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use prebake_lua::Result;

use crate::ffi::{Object, Value};

/// How long a pin from another thread lasts. That thread has no frames, but is done by then.
const MAX_AGE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Pins {
    all: RefCell<Vec<Pin>>,
}

struct Pin {
    /// The variant that holds the object.
    _value: Value,
    thread: ThreadId,
    since: Instant,
}

impl Pins {
    pub fn add(&self, object: Object) -> Result<()> {
        let pin = Pin {
            _value: object.to_value()?,
            thread: thread::current().id(),
            since: Instant::now(),
        };
        self.all.borrow_mut().push(pin);
        Ok(())
    }

    /// Drops this thread's pins, and those that have expired.
    pub fn release(&self) {
        let is_done =
            |pin: &mut Pin| pin.thread == thread::current().id() || pin.since.elapsed() > MAX_AGE;
        let done: Vec<Pin> = self.all.borrow_mut().extract_if(.., is_done).collect();
        // A destructor may add pins, so these are dropped after the borrow has ended.
        drop(done);
    }

    pub fn release_all(&self) {
        drop(self.all.take());
    }
}
