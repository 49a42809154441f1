//! The engine's objects that Lua knows by number.
//!
//! Whatever calls the engine here may come back to Lua, so no table is borrowed meanwhile.

mod pins;
mod rids;

use std::cell::{Cell, RefCell};

use prebake_lua::{Error, Result};
use rustc_hash::FxHashMap;

use crate::ffi::{Hold, Id, Object, Value};

/// How deep the engine and Lua may call each other. LuaJIT has no limit of its own that would save the C stack.
const CALL_DEPTH: usize = 80;

#[derive(Default)]
pub struct Objects {
    known: RefCell<FxHashMap<Id, Object>>,
    /// How many were alive when the freed ones were last forgotten.
    survivors: Cell<usize>,
    /// Each `Reference` that Lua keeps alive, and for how many tables. One that is garbage may have a successor.
    holds: RefCell<FxHashMap<Id, (Hold, usize)>>,
    /// The instances that the engine is calling, outermost first.
    running: RefCell<Vec<Id>>,
    /// The instance whose script is not to answer the engine's next question for a property.
    bypassed: Cell<Option<Id>>,
    /// Whether the collector has found holds that are still to be released.
    pub has_garbage: Cell<bool>,
    pub pins: pins::Pins,
    pub rids: rids::Rids,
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
        self.known
            .borrow()
            .get(&id)
            .copied()
            .ok_or_else(|| Error::new("this object has been freed"))
    }

    /// Whether it could be held.
    pub fn hold(&self, id: Id) -> bool {
        if let Some((_, tables)) = self.holds.borrow_mut().get_mut(&id) {
            *tables += 1;
            return true;
        }
        let Some(hold) = self.get(id).ok().and_then(Object::hold) else {
            return false;
        };
        self.holds.borrow_mut().insert(id, (hold, 1));
        true
    }

    pub fn is_held(&self, id: Id) -> bool {
        self.holds.borrow().contains_key(&id)
    }

    pub fn release(&self, id: Id) {
        let mut holds = self.holds.borrow_mut();
        let Some((_, tables)) = holds.get_mut(&id) else {
            return;
        };
        *tables -= 1;
        let last = if *tables == 0 {
            holds.remove(&id)
        } else {
            None
        };
        drop(holds);
        drop(last);
    }

    pub fn release_all(&self) {
        self.pins.release_all();
        drop(self.holds.take());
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
            return Err(Error::new(
                "a Reference cannot be freed; it goes when nothing refers to it",
            ));
        }
        let is_node = |object: Object| {
            object
                .call_own("is_class", &["Node".into()])
                .is_ok_and(|answer| answer.to_bool())
        };
        let is_above = |id: Id| {
            let below = self
                .get(id)
                .ok()
                .filter(|&below| is_node(object) && is_node(below))?;
            Some(
                object
                    .call("is_a_parent_of", &[below.to_value().ok()?])
                    .ok()?
                    .to_bool(),
            )
        };
        let running = self.running.borrow().clone();
        if running
            .into_iter()
            .any(|id| id == object.id || is_above(id) == Some(true))
        {
            return Err(Error::new(
                "the engine is calling this object or a child of it; use `queue_free()` or `call_deferred(\"free\")`",
            ));
        }
        let locked = |_| {
            Error::new(
                "the engine is using this object; use `queue_free()` or `call_deferred(\"free\")`",
            )
        };
        object
            .call_own("get_instance_id", &[])
            .and_then(|_| object.call("free", &[]).map(drop).map_err(locked))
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
    pub fn set_property(
        &self,
        class_db: Object,
        object: Object,
        name: &str,
        value: Value,
    ) -> Result<()> {
        const UNAVAILABLE: i64 = 2;
        let arguments = [object.to_value()?, name.into(), value];
        match class_db.call("class_set_property", &arguments)?.to_int() {
            0 => Ok(()),
            UNAVAILABLE => self
                .past_script(object, || object.call_own("set", &arguments[1..]))
                .map(drop),
            _ => {
                let (own, given) = (
                    self.get_property(object, name)?.ty().name(),
                    arguments[2].ty().name(),
                );
                Err(Error::new(format!(
                    "the property `{name}`, now a {own}, cannot be set to this {given}"
                )))
            }
        }
    }
}
