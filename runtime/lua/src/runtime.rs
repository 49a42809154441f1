//! The Lua state that all scripts share.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use mlua::Lua;

use crate::host::bridge;
use crate::instance::Class;
use crate::support::Core;
use crate::variant::lua::from_lua;
use crate::{Host, PlainHost, Result, Variant};

/// One Lua state, in which any number of scripts and instances live. A clone is the same state.
///
/// It stays on its thread, and lasts as long as any of its instances. It is no sandbox: a script has
/// Lua's `io` and `os`.
#[derive(Clone)]
pub struct Runtime(pub(crate) Rc<Shared>);

pub(crate) struct Shared {
    pub core: Core,
    pub host: Rc<dyn Host>,
    /// By their scripts' addresses.
    pub classes: RefCell<BTreeMap<usize, Rc<Class>>>,
    pub lua: Lua,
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
    from_lua(core.check(lua.load(code).set_name("=run").eval())?, lua)
}

/// Collects all garbage, and gives the bytes that are still in use.
///
/// # Errors
/// If a finaliser fails.
pub fn collect_garbage(runtime: &Runtime) -> Result<usize> {
    let Shared { core, lua, .. } = &*runtime.0;
    core.check(lua.gc_collect().and_then(|()| lua.gc_collect()))?;
    Ok(lua.used_memory())
}
