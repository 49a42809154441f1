//! The Lua state that all scripts share, with its host and the classes that it has loaded.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use mlua::Lua;
use prebake::__private::reload;

use crate::class::{Class, Script};
use crate::error::Result;
use crate::host::plain::PlainHost;
use crate::host::{Host, Level, bridge};
use crate::support::Core;
use crate::variant::Variant;
use crate::variant::lua::from_lua;

/// One Lua state, in which any number of scripts and instances live. A clone is the same state.
///
/// It stays on its thread, and lasts as long as any of its instances. It is no sandbox: a script
/// has Lua's `io` and `os`.
#[derive(Clone)]
pub struct Runtime(pub(crate) Rc<Shared>);

/// What a runtime's clones and its instances have in common.
pub(crate) struct Shared {
    pub core: Core,
    pub host: Rc<dyn Host>,
    /// The loaded classes, by the address of their static [`Script`].
    classes: RefCell<BTreeMap<usize, Rc<Class>>>,
    /// The [`reload::epoch`] that those are up to date with.
    epoch: Cell<usize>,
    /// The last field, so that the state is dropped after all that refers into it.
    pub lua: Lua,
}

impl Shared {
    /// A script's class. The first call runs the script.
    pub fn class(&self, script: &'static Script) -> Result<Rc<Class>> {
        self.catch_up();
        let key = std::ptr::from_ref(script).addr();
        if let Some(class) = self.classes.borrow().get(&key) {
            return Ok(class.clone());
        }
        // The map is not borrowed meanwhile: the script may call the host, which may come back
        // here.
        let class = Rc::new(Class::load(&self.core, &*self.host, script)?);
        self.classes
            .borrow_mut()
            .entry(key)
            .or_insert_with(|| class.clone());
        Ok(class)
    }

    /// Runs each script again that has been reloaded. The reloader cannot reach a state, which stays on
    /// its thread, so every way into Lua asks.
    #[inline(always)]
    #[expect(
        clippy::inline_always,
        reason = "without reloading, nothing is to remain"
    )]
    pub fn catch_up(&self) {
        if reload::IS_ON {
            let epoch = reload::epoch();
            if self.epoch.replace(epoch) != epoch {
                self.reload_classes();
            }
        }
    }

    fn reload_classes(&self) {
        let classes: Vec<Rc<Class>> = self.classes.borrow().values().cloned().collect();
        let mut stale = Vec::new();
        // All forget their modules before any is run, so that a module which they share is run once.
        for class in classes {
            let files = reload::latest(&class.script.files);
            let old = class.files.replace(files);
            if std::ptr::eq(old, files) {
                continue;
            }
            self.log_failure(self.core.files.replace(files));
            if old.get(1..) != files.get(1..) {
                for &(path, _) in files.iter().skip(1) {
                    self.log_failure(self.core.call("forget_module", path));
                }
            }
            stale.push(class);
        }
        for class in stale {
            self.log_failure(self.core.call("reload_class", class.script.path()));
            class.is_reloaded.set(true);
        }
    }

    /// A script that fails while it is run again keeps its old code, and the caller is not to blame.
    fn log_failure(&self, result: Result<()>) {
        if let Err(error) = result {
            self.host.log(Level::Error, &error.to_string());
        }
    }
}

impl Runtime {
    /// Starts Lua on a new [`PlainHost`].
    ///
    /// # Errors
    /// If memory runs out.
    pub fn new() -> Result<Self> {
        Self::with_host(PlainHost::new())
    }

    /// Starts Lua on a host.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn with_host(host: impl Host) -> Result<Self> {
        let host: Rc<dyn Host> = Rc::new(host);
        let (lua, core) = Core::start(|natives| bridge::add(natives, &host), bridge::CODE)?;
        Ok(Self(Rc::new(Shared {
            core,
            host,
            classes: RefCell::default(),
            epoch: Cell::new(0),
            lua,
        })))
    }
}

impl fmt::Debug for Runtime {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Runtime")
            .field("bytes", &self.0.lua.used_memory())
            .finish_non_exhaustive()
    }
}

/// Runs some code, and gives its first result.
///
/// # Errors
/// If that code fails.
pub fn run(runtime: &Runtime, code: &str) -> Result<Variant> {
    let Shared { core, lua, .. } = &*runtime.0;
    let result = lua.load(code).set_name("=run").eval();
    from_lua(core.check(result)?, lua)
}

/// Collects all garbage, and gives the bytes that are still in use.
///
/// # Errors
/// If a finaliser fails.
pub fn collect_garbage(runtime: &Runtime) -> Result<usize> {
    let Shared { core, lua, .. } = &*runtime.0;
    // The first cycle runs the finalisers, and the second frees what they were run on.
    core.check(lua.gc_collect().and_then(|()| lua.gc_collect()))?;
    Ok(lua.used_memory())
}
