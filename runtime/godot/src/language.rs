//! The running language: one Lua state, its scripts and their instances.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::{Lua, Variadic};
use prebake_lua::__private::{Code, Core, Passed, lua_code};
use prebake_lua::{Error, Result, VariantType};
use rustc_hash::FxHashMap;

use crate::convert::Converter;
use crate::editor::Editor;
use crate::ffi::{self, Caller, Id, Manifest, Name, Object, Value};
use crate::natives;
use crate::objects::Objects;
use crate::script::{Method, Script, ScriptId};

const CODE: Code = lua_code!("support/": "lifetimes.lua" "host.lua" "delegates.lua" "scripts.lua" "packs.lua" "editor.lua");

/// Beyond this, a script gets an error. Without a limit, a request that the system refuses would abort.
const MEMORY_LIMIT: usize = 2 << 30;

pub struct Language {
    scripts: RefCell<FxHashMap<ScriptId, Rc<Script>>>,
    last_script: Cell<ScriptId>,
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
    pub fn start() -> Result<Self> {
        let (objects, class_db) = (Rc::new(Objects::default()), Object::singleton("ClassDB")?);
        let (lua, core) = Core::start(|natives| natives::add(natives, &objects, class_db), CODE)?;
        let caller = lua.set_memory_limit(MEMORY_LIMIT).and_then(|_| {
            Caller::new(
                &lua,
                core.table.raw_get("add_traceback")?,
                core.table.raw_get("objects")?,
            )
        });
        let (caller, (scripts, last_script, instances)) = (core.check(caller)?, Default::default());
        Ok(Self {
            scripts,
            last_script,
            instances,
            caller,
            core,
            objects,
            lua,
        })
    }

    /// Lets go of all that Lua holds, and takes the scripts off what is left. The engine would crash on freeing
    /// an instance later than its language.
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

    pub fn add_global(&self, name: &str, value: &Value) -> Result<()> {
        self.core.check(
            self.lua
                .globals()
                .raw_set(name, self.convert().to_lua(value)?),
        )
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

        // An instance keeps its script's resource alive, so one whose script is gone is being reloaded.
        let is_stale =
            |old: &Script| old.path == path && !self.scripts.borrow().contains_key(&old.id);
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
        self.lua.expire_registry_values();
        Ok(Some(manifest))
    }

    /// An instance stays even if its `_init` fails, as GDScript's does.
    pub fn attach(&self, script: ScriptId, owner: Object) -> Result<Option<()>> {
        let Some(script) = self.scripts.borrow().get(&script).cloned() else {
            return Ok(None);
        };
        self.objects.remember(owner);
        // A script's `new` holds the owner, and gives it the script only afterwards.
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

    /// Gives nothing if the script has no such method, and nil if that fails.
    #[inline]
    pub fn call(&self, instance: Id, name: &Name, arguments: &[&Value]) -> Option<Value> {
        let script = self.script_of(instance)?;
        Some(self.invoke(instance, &script, script.method(name)?, arguments, true))
    }

    pub fn notify(&self, instance: Id, what: i32) {
        if let Some(script) = self.script_of(instance)
            && let Some(hook) = script.notification_hook()
        {
            self.invoke(instance, &script, hook, &[&i64::from(what).into()], false);
        }
    }

    pub fn call_delegate(&self, delegate: Id, method: &str, arguments: &[&Value]) -> Result<Value> {
        self.run(delegate, || {
            self.convert().to_engine(self.core.call(
                "call_delegate",
                (delegate.0, method, self.arguments(arguments)?),
            )?)
        })
    }

    /// Gives nothing if the script has no such property.
    pub fn get(&self, instance: Id, name: &str) -> Result<Option<Value>> {
        self.access(
            instance,
            name,
            |script| script.hooks.has_get,
            |ty| {
                let value: mlua::Value = self.core.call("get_member", (instance.0, name))?;
                match ty {
                    Some(ty) => self.convert().to_engine_as(value, ty).map(Some),
                    None => (!value.is_nil())
                        .then(|| self.convert().to_engine(value))
                        .transpose(),
                }
            },
        )
    }

    /// Gives nothing if the script has no such property.
    pub fn set(&self, instance: Id, name: &str, value: &Value) -> Result<Option<()>> {
        self.access(
            instance,
            name,
            |script| script.hooks.has_set,
            |ty| {
                let value = self
                    .convert()
                    .to_lua(value)?
                    .0
                    .convert(ty.unwrap_or(VariantType::Nil))?;
                Ok(self
                    .core
                    .call::<bool>("set_member", (instance.0, name, Passed(value)))?
                    .then_some(()))
            },
        )
    }

    /// Runs `access` with a property's type, or without one for a hook.
    fn access<T>(
        &self,
        instance: Id,
        name: &str,
        has_hook: impl FnOnce(&Script) -> bool,
        access: impl FnOnce(Option<VariantType>) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let Some(script) = self
            .script_of(instance)
            .filter(|_| !self.objects.is_bypassed(instance))
        else {
            return Ok(None);
        };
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
                Some(result) => self.core.check(result)?,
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
            report(&script.place(&self.lua, method, error));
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
