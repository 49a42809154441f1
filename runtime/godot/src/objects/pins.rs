//! References that are kept until the end of the frame.
//!
//! The engine may give one its script before anything counts as holding it, as `duplicate` does. Our first variant of
//! it would then also be its last. Nothing tells such a one from the others.

use std::cell::RefCell;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use prebake_lua::Result;

use crate::ffi::{Object, Value};

/// Another thread knows no frames, but is done by then.
const LONG_ENOUGH: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Pins {
    all: RefCell<Vec<Pin>>,
}

struct Pin {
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

    pub fn release(&self) {
        let is_done = |pin: &mut Pin| {
            pin.thread == thread::current().id() || pin.since.elapsed() > LONG_ENOUGH
        };
        let done: Vec<Pin> = self.all.borrow_mut().extract_if(.., is_done).collect();
        drop(done);
    }

    pub fn release_all(&self) {
        drop(self.all.take());
    }
}
