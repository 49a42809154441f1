//! The engine's objects that Lua knows by their ids: finding them, keeping them alive, freeing
//! them, and reaching their properties.
//!
//! Lua never has an address, so no script can make the engine follow a bad one. Whatever calls the
//! engine here may come back to Lua, so no map is borrowed meanwhile.

mod pins;
mod rids;

use std::cell::{Cell, RefCell};

use prebake_lua::{Error, Result};
use rustc_hash::FxHashMap;

use crate::ffi::{Hold, Id, Object, Value};

/// How deep the engine and Lua may call each other. LuaJIT has no limit of its own that would save
/// the C stack.
const MAX_CALL_DEPTH: usize = 80;

#[derive(Default)]
pub struct Objects {
    /// Each object that has been passed to Lua. Some may have been freed since.
    known: RefCell<FxHashMap<Id, Object>>,
    /// How many were alive when the freed ones were last forgotten.
    survivors: Cell<usize>,
    /// Each `Reference` that Lua keeps alive.
    holds: RefCell<FxHashMap<Id, SharedHold>>,
    /// The instances that the engine is calling, outermost first.
    running: RefCell<Vec<Id>>,
    /// The objects that Lua is calling. The engine locks one only in a debug build, and not for a bind.
    called: RefCell<Vec<Id>>,
    /// The instance whose script is not to answer the engine's next question for a property.
    bypassed: Cell<Option<Id>>,
    /// Whether the collector has found holds that are still to be released.
    pub has_garbage: Cell<bool>,
    pub pins: pins::Pins,
    pub rids: rids::Rids,
}

/// One hold for all of an object's tables. It can have several, as a new one may be made before one
/// that is garbage has been released.
struct SharedHold {
    _hold: Hold,
    tables: usize,
}

impl Objects {
    /// Lets Lua name an object. Freed ones are forgotten whenever the map has doubled.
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

    /// Keeps a `Reference` alive for one more table, and tells whether it could.
    pub fn hold(&self, id: Id) -> bool {
        if let Some(shared) = self.holds.borrow_mut().get_mut(&id) {
            shared.tables += 1;
            return true;
        }
        let Some(hold) = self.get(id).ok().and_then(Object::hold) else {
            return false;
        };
        let shared = SharedHold {
            _hold: hold,
            tables: 1,
        };
        self.holds.borrow_mut().insert(id, shared);
        true
    }

    pub fn is_held(&self, id: Id) -> bool {
        self.holds.borrow().contains_key(&id)
    }

    /// Undoes one [`hold`](Self::hold).
    pub fn release(&self, id: Id) {
        let mut holds = self.holds.borrow_mut();
        let Some(shared) = holds.get_mut(&id) else {
            return;
        };
        shared.tables -= 1;
        if shared.tables > 0 {
            return;
        }
        let last = holds.remove(&id);
        // The object's destructor may come back here, so the borrow ends first.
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
        if self.running.borrow().len() == MAX_CALL_DEPTH {
            return Err(Error::new(format!(
                "stack overflow: the engine and Lua are {MAX_CALL_DEPTH} calls deep in each other"
            )));
        }
        self.running.borrow_mut().push(instance);
        let result = run();
        self.running.borrow_mut().pop();
        result
    }

    /// Runs Lua's call of an object, which cannot be freed meanwhile.
    #[inline]
    pub fn call<T>(&self, object: Id, call: impl FnOnce() -> T) -> T {
        self.called.borrow_mut().push(object);
        let result = call();
        self.called.borrow_mut().pop();
        result
    }

    pub fn is_running(&self, id: Id) -> bool {
        self.running.borrow().contains(&id)
    }

    /// Frees an object, unless the engine is calling it or one of its descendants. The engine would
    /// go on using those, and only its debug builds check for some of this.
    pub fn free(&self, object: Object) -> Result<()> {
        if object.is_reference {
            return Err(Error::new(
                "a Reference cannot be freed; it goes when nothing refers to it",
            ));
        }
        let is_in_use = |id| {
            id == object.id
                || self
                    .get(id)
                    .is_ok_and(|running| is_ancestor(object, running))
        };
        let running = self.running.borrow().clone();
        if running.into_iter().any(is_in_use) {
            return Err(Error::new(
                "the engine is calling this object or a child of it; \
                 use `queue_free()` or `call_deferred(\"free\")`",
            ));
        }
        // This fails for an object that is already freed, so that the error below is not given.
        object.call_own("get_instance_id", &[])?;
        let is_called = self.called.borrow().contains(&object.id);
        if is_called || object.call("free", &[]).is_err() {
            return Err(Error::new(
                "the engine is using this object; use `queue_free()` or `call_deferred(\"free\")`",
            ));
        }
        Ok(())
    }

    /// Asks the engine about a property that Lua has already looked for in the object's script. The
    /// engine asks the script first, which must then not run its hooks a second time.
    pub fn bypass_script<T>(&self, object: Object, ask: impl FnOnce() -> T) -> T {
        self.bypassed.set(Some(object.id));
        let answer = ask();
        self.bypassed.set(None);
        answer
    }

    /// Whether this question comes from [`bypass_script`](Self::bypass_script). Only the first
    /// does.
    pub fn take_bypass(&self, id: Id) -> bool {
        self.bypassed.take() == Some(id)
    }

    /// Reads a property of an object's class, or of a script in another language.
    pub fn get_property(&self, object: Object, name: &str) -> Result<Value> {
        self.bypass_script(object, || object.call_own("get", &[name.into()]))
    }

    /// Sets a property that the object has. Only `ClassDB` tells whether a value was accepted.
    pub fn set_property(
        &self,
        class_db: Object,
        object: Object,
        name: &str,
        value: Value,
    ) -> Result<()> {
        const OK: i64 = 0;
        /// The property is not the class's, so it is a script's.
        const UNAVAILABLE: i64 = 2;
        let arguments = [object.to_value()?, name.into(), value];
        match class_db.call("class_set_property", &arguments)?.to_int() {
            OK => Ok(()),
            UNAVAILABLE => self
                .bypass_script(object, || object.call_own("set", &arguments[1..]))
                .map(drop),
            _ => {
                let current = self.get_property(object, name)?.ty().name();
                let given = arguments[2].ty().name();
                Err(Error::new(format!(
                    "the property `{name}`, now a {current}, cannot be set to this {given}"
                )))
            }
        }
    }
}

/// Whether both objects are nodes, and the first is above the second in the scene tree.
fn is_ancestor(above: Object, below: Object) -> bool {
    let is_true = |answer: Result<Value>| answer.is_ok_and(|answer| answer.to_bool());
    let is_node = |object: Object| is_true(object.call_own("is_class", &["Node".into()]));
    if !is_node(above) || !is_node(below) {
        return false;
    }
    is_true(
        below
            .to_value()
            .and_then(|below| above.call("is_a_parent_of", &[below])),
    )
}
