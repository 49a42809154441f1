//! The running language: one Lua state, its scripts and their instances.
//!
//! Each method here answers one of the engine's callbacks, in safe code and under the lock. An
//! instance is named by the id of its owner, the object that the script is attached to.
//!
//! Any call of Lua or of the engine may come back here. So the methods take `&self`, and no map
//! stays borrowed across such a call.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::{Lua, Variadic};
use prebake_lua::__private::{Code, Core, Passed, lua_code};
use prebake_lua::{Error, Result, VariantType};
use rustc_hash::FxHashMap;

use crate::convert::Converter;
use crate::editor::Editor;
use crate::ffi::{self, Caller, Id, Name, Object, Returned, Value};
use crate::natives;
use crate::objects::Objects;
use crate::script::{Manifest, Method, Script, ScriptId};

/// The engine's side of the class runtime.
const CODE: Code = lua_code!("support/":
    "lifetimes.lua" "host.lua" "values.lua" "delegates.lua" "scripts.lua" "packs.lua" "editor.lua"
);

/// Beyond this, a script gets an error. Without a limit, a request that the system refuses would
/// abort.
const MEMORY_LIMIT: usize = 2 << 30;

/// The fields are dropped in order, so `lua` is the last.
pub struct Language {
    scripts: RefCell<FxHashMap<ScriptId, Rc<Script>>>,
    last_script: Cell<ScriptId>,
    /// The script of each instance, which may have been unloaded since.
    instances: RefCell<FxHashMap<Id, Rc<Script>>>,
    caller: Caller,
    core: Core,
    objects: Rc<Objects>,
    lua: Lua,
}

/// What the engine tells us, without wanting an answer.
#[derive(Clone, Copy)]
pub enum Event {
    /// A script is freed, or about to be reloaded.
    Unloaded(ScriptId),
    /// An object has lost its script, or is dying.
    Detached(Id),
    /// Whether a `Reference` has more than one holder.
    Shared(Id, bool),
    /// This thread is between two frames. It must not be postponed, as another thread may not be.
    FrameEnded,
}

/// Writes an error to the engine's log.
#[cold]
pub fn report(error: &Error) {
    ffi::print_error(
        &error.to_string(),
        error.file().unwrap_or("prebake-godot"),
        error.line().unwrap_or(0),
    );
}

impl Language {
    /// Starts Lua, and loads the class runtime.
    pub fn start() -> Result<Self> {
        let objects = Rc::new(Objects::default());
        let class_db = Object::singleton("ClassDB")?;
        let (lua, core) = Core::start(|natives| natives::add(natives, &objects, class_db), CODE)?;
        core.check(lua.set_memory_limit(MEMORY_LIMIT))?;
        let caller = core.check(Caller::new(&lua, &core.table))?;
        Ok(Self {
            scripts: RefCell::default(),
            last_script: Cell::default(),
            instances: RefCell::default(),
            caller,
            core,
            objects,
            lua,
        })
    }

    /// Lets go of all that Lua holds, and takes the scripts off what is left. The engine would
    /// crash on freeing an instance later than its language.
    pub fn finish(&self) {
        self.objects.release_all();
        let left: Vec<Id> = self.instances.borrow().keys().copied().collect();
        for object in left.into_iter().filter_map(|id| self.objects.get(id).ok()) {
            // It fails only for one that has gone with another.
            _ = object.call_own("set_script", &[Value::default()]);
        }
    }

    pub fn editor(&self) -> Editor<'_> {
        Editor(&self.core)
    }

    /// Makes an autoload a global.
    pub fn add_global(&self, name: &str, value: &Value) -> Result<()> {
        let value = self.convert().to_lua(value)?;
        self.core.check(self.lua.globals().raw_set(name, value))
    }

    pub fn handle(&self, event: Event) -> Result<()> {
        match event {
            Event::Unloaded(script) => {
                self.scripts.borrow_mut().remove(&script);
                self.lua.expire_registry_values();
                Ok(())
            }
            Event::Detached(id) => {
                self.instances.borrow_mut().remove(&id);
                self.core.call("detach", id.0)
            }
            Event::Shared(id, is_shared) if self.objects.is_held(id) => {
                self.core.call("share", (id.0, is_shared))
            }
            Event::Shared(..) => Ok(()),
            Event::FrameEnded => {
                self.objects.pins.release();
                Ok(())
            }
        }
    }

    /// Runs a script. It gives nothing for a file that the editor has opened and that is no class.
    pub fn load(&self, path: &str, source: &str) -> Result<Option<Manifest>> {
        // A script that the editor has just made has no path yet.
        let path = if path.is_empty() { "new script" } else { path };
        self.last_script.update(|ScriptId(last)| ScriptId(last + 1));
        let id = self.last_script.get();
        let Some((script, manifest)) = Script::load(&self.core, self.convert(), id, path, source)?
        else {
            return Ok(None);
        };
        let script = Rc::new(script);
        self.scripts.borrow_mut().insert(id, script.clone());

        self.migrate_instances(&script)?;
        self.lua.expire_registry_values();
        Ok(Some(manifest))
    }

    /// Moves the instances of a script's earlier version to the new one.
    fn migrate_instances(&self, script: &Rc<Script>) -> Result<()> {
        // An instance keeps its script's resource alive, so one whose script is gone is being
        // reloaded.
        let is_stale =
            |old: &Script| old.path == script.path && !self.scripts.borrow().contains_key(&old.id);
        let stale: Vec<Id> = self
            .instances
            .borrow()
            .iter()
            .filter(|(_, old)| is_stale(old))
            .map(|(&id, _)| id)
            .collect();
        for instance in stale {
            self.instances.borrow_mut().insert(instance, script.clone());
            self.core
                .call::<()>("migrate", (instance.0, &script.class))?;
        }
        Ok(())
    }

    /// Makes an instance for `owner`, unless the script is not loaded. The instance stays even if
    /// its `_init` fails, as GDScript's does.
    pub fn attach(&self, script: ScriptId, owner: Object) -> Result<Option<()>> {
        let Some(script) = self.scripts.borrow().get(&script).cloned() else {
            return Ok(None);
        };
        self.objects.remember(owner);
        // An owner that has its script already does not come from that script's `new`, which would
        // hold it. Nothing may hold it yet, so it is pinned.
        if owner.is_reference && Object::from_value(&owner.call_own("get_script", &[])?).is_some() {
            self.objects.pins.add(owner)?;
        }
        self.core
            .call::<()>("attach", (owner.id.0, &script.class))?;
        self.instances.borrow_mut().insert(owner.id, script);
        self.run(owner.id, || self.core.call::<()>("initialize", owner.id.0))
            .unwrap_or_else(|error| report(&error));
        Ok(Some(()))
    }

    /// Calls a method. It gives nothing if the script has no such method, and nil if that fails.
    #[inline]
    pub fn call(&self, instance: Id, name: &Name, arguments: &[&Value]) -> Option<Value> {
        let script = self.script_of(instance)?;
        Some(self.invoke(instance, &script, script.method(name)?, arguments, true))
    }

    /// Calls `_notification`, if the script has it.
    pub fn notify(&self, instance: Id, what: i32) {
        if let Some(script) = self.script_of(instance)
            && let Some(hook) = script.notification_hook()
        {
            self.invoke(instance, &script, hook, &[&i64::from(what).into()], false);
        }
    }

    /// Calls the Lua function or the suspended method that a delegate stands for.
    pub fn call_delegate(&self, delegate: Id, method: &str, arguments: &[&Value]) -> Result<Value> {
        self.run(delegate, || {
            let arguments = self.arguments(arguments)?;
            let result = self
                .core
                .call("call_delegate", (delegate.0, method, arguments))?;
            self.convert().to_engine(result)
        })
    }

    /// Reads a property. It gives nothing if neither the script nor its `_get` has one of this
    /// name.
    pub fn get(&self, instance: Id, name: &str) -> Result<Option<Value>> {
        let has_hook = |script: &Script| script.hooks.has_get;
        self.access(instance, name, has_hook, |ty| {
            let value: mlua::Value = self.core.call("get_member", (instance.0, name))?;
            match ty {
                Some(ty) => self.convert().to_engine_as(value, ty).map(Some),
                None if value.is_nil() => Ok(None),
                None => self.convert().to_engine(value).map(Some),
            }
        })
    }

    /// Writes a property. It gives nothing if neither the script nor its `_set` takes one of this
    /// name.
    pub fn set(&self, instance: Id, name: &str, value: &Value) -> Result<Option<()>> {
        let has_hook = |script: &Script| script.hooks.has_set;
        self.access(instance, name, has_hook, |ty| {
            let Passed(value) = self.convert().to_lua(value)?;
            let value = Passed(value.convert(ty.unwrap_or(VariantType::Nil))?);
            let is_taken: bool = self.core.call("set_member", (instance.0, name, value))?;
            Ok(is_taken.then_some(()))
        })
    }

    /// Runs `access` with the type of a declared property, or with `None` if only a hook can
    /// answer. Any other name never enters Lua.
    fn access<T>(
        &self,
        instance: Id,
        name: &str,
        has_hook: impl FnOnce(&Script) -> bool,
        access: impl FnOnce(Option<VariantType>) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let Some(script) = self.script_of(instance) else {
            return Ok(None);
        };
        if self.objects.take_bypass(instance) {
            return Ok(None);
        }
        let ty = script.properties.get(name).copied();
        if ty.is_none() && !has_hook(&script) {
            return Ok(None);
        }
        self.run(instance, || access(ty))
            .map_err(|error| match error.file() {
                Some(_) => error,
                None => error.about(format_args!("the property `{name}` of {}", script.path)),
            })
    }

    #[inline]
    fn script_of(&self, instance: Id) -> Option<Rc<Script>> {
        self.instances.borrow().get(&instance).cloned()
    }

    #[inline]
    fn convert(&self) -> Converter<'_> {
        Converter {
            lua: &self.lua,
            objects: &self.objects,
        }
    }

    fn arguments(&self, arguments: &[&Value]) -> Result<Variadic<Passed>> {
        arguments
            .iter()
            .map(|argument| self.convert().to_lua(argument))
            .collect()
    }

    /// Calls a method, on the fast path if its arguments allow. An error is logged, and gives nil.
    #[inline]
    fn invoke(
        &self,
        instance: Id,
        script: &Script,
        method: &Method,
        arguments: &[&Value],
        wants_result: bool,
    ) -> Value {
        let outcome = self.run(instance, || {
            let result = match self.caller.call(&method.entry, instance, arguments) {
                Some(result) => match self.core.check(result)? {
                    Returned::Plain(plain) => return Ok(plain.to_value()),
                    Returned::Other(result) => result,
                },
                None => self.core.call(
                    "invoke",
                    (&method.entry, instance.0, self.arguments(arguments)?),
                )?,
            };
            if wants_result {
                self.convert().to_engine(result)
            } else {
                Ok(Value::default())
            }
        });
        outcome.unwrap_or_else(|error| {
            report(&script.locate_error(&self.lua, method, error));
            Value::default()
        })
    }

    /// Runs the engine's call of an instance, and then releases what Lua has collected meanwhile.
    #[inline]
    fn run<T>(&self, instance: Id, run: impl FnOnce() -> Result<T>) -> Result<T> {
        self.objects.run(instance, || {
            let result = run();
            if self.objects.has_garbage.take() {
                self.core.call::<()>("sweep", ())?;
            }
            result
        })
    }
}
