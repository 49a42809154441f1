//! The engine's objects that Lua knows by number.
//!
//! Whatever calls the engine here may come back to Lua, so no table is borrowed meanwhile.

use std::cell::{Cell, RefCell};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use prebake_lua::{Error, Result};
use rustc_hash::FxHashMap;

use crate::ffi::{Hold, Id, Object, Rid, Value};

/// How deep the engine and Lua may call each other. LuaJIT has no limit of its own that would save the C stack.
const CALL_DEPTH: usize = 80;

#[derive(Default)]
pub struct Objects {
    known: RefCell<FxHashMap<Id, Object>>,
    /// How many were alive when the freed ones were last forgotten.
    survivors: Cell<usize>,
    /// Each `Reference` that Lua keeps alive, and for how many tables. One that is garbage may have a successor.
    holds: RefCell<FxHashMap<Id, (Hold, usize)>>,
    pins: RefCell<Vec<Pin>>,
    is_unpin_due: Cell<bool>,
    /// The instances that the engine is calling, outermost first.
    running: RefCell<Vec<Id>>,
    /// The instance whose script is not to answer the engine's next question for a property.
    bypassed: Cell<Option<Id>>,
    /// Whether the collector has found holds that are still to be released.
    pub has_garbage: Cell<bool>,
    pub rids: Rids,
}

struct Pin {
    _value: Value,
    thread: ThreadId,
    since: Instant,
}

impl Objects {
    pub fn remember(&self, object: Object) {
        let mut known = self.known.borrow_mut();
        if known.len() > 2 * self.survivors.get() + 256 {
            known.retain(|_, object| object.is_alive());
            self.survivors.set(known.len());
        }
        known.insert(object.id, object);
    }

    pub fn get(&self, id: Id) -> Result<Object> {
        self.known.borrow().get(&id).copied().ok_or_else(|| Error::new("this object has been freed"))
    }

    /// Whether it could be held.
    pub fn hold(&self, id: Id) -> bool {
        if let Some((_, tables)) = self.holds.borrow_mut().get_mut(&id) {
            *tables += 1;
            return true;
        }
        let Some(hold) = self.get(id).ok().and_then(Object::hold) else { return false };
        self.holds.borrow_mut().insert(id, (hold, 1));
        true
    }

    pub fn is_held(&self, id: Id) -> bool {
        self.holds.borrow().contains_key(&id)
    }

    pub fn release(&self, id: Id) {
        let mut holds = self.holds.borrow_mut();
        let Some((_, tables)) = holds.get_mut(&id) else { return };
        *tables -= 1;
        let last = if *tables == 0 { holds.remove(&id) } else { None };
        drop(holds);
        drop(last);
    }

    pub fn release_all(&self) {
        drop(self.pins.take());
        drop(self.holds.take());
    }

    /// Keeps a `Reference` for a while, and tells whether it is the first.
    ///
    /// The engine may give one its script before anything counts as holding it, as `duplicate` does. Our first
    /// variant of it would then also be its last. Nothing tells such a one from the others.
    pub fn pin(&self, object: Object) -> Result<bool> {
        let pin = Pin { _value: object.to_value()?, thread: thread::current().id(), since: Instant::now() };
        self.pins.borrow_mut().push(pin);
        Ok(!self.is_unpin_due.replace(true))
    }

    /// Between the frames, the engine is done with those of this thread.
    pub fn unpin(&self) {
        self.is_unpin_due.set(false);
        let is_done =
            |pin: &mut Pin| pin.thread == thread::current().id() || pin.since.elapsed() > Duration::from_secs(5);
        let done: Vec<Pin> = self.pins.borrow_mut().extract_if(.., is_done).collect();
        drop(done);
    }

    /// Runs the engine's call of an instance.
    #[inline]
    pub fn run<T>(&self, instance: Id, run: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.running.borrow().len() == CALL_DEPTH {
            return Err(Error::new(format!(
                "stack overflow: the engine and Lua are {CALL_DEPTH} calls deep in each other"
            )));
        }
        self.running.borrow_mut().push(instance);
        let result = run();
        self.running.borrow_mut().pop();
        result
    }

    pub fn is_running(&self, id: Id) -> bool {
        self.running.borrow().contains(&id)
    }

    /// The engine goes on using an instance that it has called, and only its debug builds check for some of this.
    pub fn free(&self, object: Object) -> Result<()> {
        if object.is_reference {
            return Err(Error::new("a Reference cannot be freed; it goes when nothing refers to it"));
        }
        let is_node =
            |object: Object| object.call_own("is_class", &["Node".into()]).is_ok_and(|answer| answer.to_bool());
        let is_above = |id: Id| {
            let below = self.get(id).ok().filter(|&below| is_node(object) && is_node(below))?;
            Some(object.call("is_a_parent_of", &[below.to_value().ok()?]).ok()?.to_bool())
        };
        let running = self.running.borrow().clone();
        if running.into_iter().any(|id| id == object.id || is_above(id) == Some(true)) {
            return Err(Error::new(
                "the engine is calling this object or a child of it; use `queue_free()` or `call_deferred(\"free\")`",
            ));
        }
        let locked = |_| Error::new("the engine is using this object; use `queue_free()` or `call_deferred(\"free\")`");
        object.call_own("get_instance_id", &[]).and_then(|_| object.call("free", &[]).map(drop).map_err(locked))
    }

    /// Asks the engine about a property that Lua has already looked for in the object's script.
    pub fn past_script<T>(&self, object: Object, ask: impl FnOnce() -> T) -> T {
        self.bypassed.set(Some(object.id));
        let answer = ask();
        self.bypassed.set(None);
        answer
    }

    pub fn is_bypassed(&self, id: Id) -> bool {
        self.bypassed.take() == Some(id)
    }

    pub fn get_property(&self, object: Object, name: &str) -> Result<Value> {
        self.past_script(object, || object.call_own("get", &[name.into()]))
    }

    /// Sets a property that the object has. Only `ClassDB` tells whether a value was accepted.
    pub fn set_property(&self, class_db: Object, object: Object, name: &str, value: Value) -> Result<()> {
        const UNAVAILABLE: i64 = 2;
        let arguments = [object.to_value()?, name.into(), value];
        match class_db.call("class_set_property", &arguments)?.to_int() {
            0 => Ok(()),
            UNAVAILABLE => self.past_script(object, || object.call_own("set", &arguments[1..])).map(drop),
            _ => {
                let (own, given) = (self.get_property(object, name)?.ty().name(), arguments[2].ty().name());
                Err(Error::new(format!("the property `{name}`, now a {own}, cannot be set to this {given}")))
            }
        }
    }
}

/// A RID is an address that the engine follows unchecked, so a script gets only a number for each that it has met.
pub struct Rids {
    all: RefCell<Vec<Rid>>,
    numbers: RefCell<FxHashMap<Rid, u32>>,
}

impl Default for Rids {
    fn default() -> Self {
        Self { all: vec![Rid::default()].into(), numbers: FxHashMap::from_iter([(Rid::default(), 0)]).into() }
    }
}

impl Rids {
    pub fn number(&self, rid: Rid) -> u32 {
        *self.numbers.borrow_mut().entry(rid).or_insert_with(|| {
            let mut all = self.all.borrow_mut();
            all.push(rid);
            u32::try_from(all.len() - 1).unwrap_or(0)
        })
    }

    pub fn get(&self, number: u32) -> Result<Rid> {
        let rid = self.all.borrow().get(number as usize).copied();
        rid.ok_or_else(|| Error::new(format!("the RID {number} does not come from the engine")))
    }
}
