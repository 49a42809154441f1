//! Turns a script that `include_script!` has embedded into a class, by running it.
//!
//! The methods are looked up once, in the manifest's order. A generated handle then calls one by
//! its index, and no name is hashed on the way.

use std::cell::Cell;

use mlua::{Function, Table};
use prebake::__private::reload;

use crate::error::{Error, Result};
use crate::files::Embedded;
use crate::host::Host;
use crate::manifest::Manifest;
use crate::support::Core;

/// What `include_script!` embeds.
#[derive(Debug)]
pub struct Script {
    /// What the script declares.
    pub manifest: &'static Manifest<'static>,
    /// The script's own file, then the modules that it requires.
    pub files: Embedded,
}

impl Script {
    /// The `res://` path of the script's own file.
    pub(crate) fn path(&self) -> &'static str {
        self.files.first().map_or("", |&(path, _)| path)
    }
}

/// A script that has been run.
pub(crate) struct Class {
    pub script: &'static Script,
    /// The class as `support/classes.lua` describes it.
    pub table: Table,
    /// The methods' entry points, in the manifest's order.
    pub methods: Vec<Function>,
    /// The texts that it was last run from.
    pub files: Cell<Embedded>,
    /// Whether it has been run again, so that `methods` are out of date.
    pub is_reloaded: Cell<bool>,
}

impl Class {
    /// Runs a script.
    pub fn load(core: &Core, host: &dyn Host, script: &'static Script) -> Result<Self> {
        let path = script.path();
        let extends = script.manifest.extends;
        // Lua cannot check this: an unknown global is `nil`, which reads as "extends the default".
        if !host.has_class(extends) {
            return Err(Error::new(format!(
                "{path} extends `{extends}`, which is no class of the host"
            )));
        }
        let files = reload::latest(&script.files);
        core.files.embed(files)?;
        let table: Table = core.call("class", path)?;

        let entries: Table = core.check(table.raw_get("entries"))?;
        let find_entry = |name| {
            let entry: Option<Function> = core.check(entries.raw_get(name))?;
            entry.ok_or_else(|| {
                Error::new(format!("{path} has lost its method `{name}` while it ran"))
            })
        };
        let declared = script.manifest.methods.iter();
        let methods = declared
            .map(|method| find_entry(method.name))
            .collect::<Result<_>>()?;
        Ok(Self {
            script,
            table,
            methods,
            files: Cell::new(files),
            is_reloaded: Cell::new(false),
        })
    }

    /// The entry point that a method has after a reload.
    pub fn reloaded_method(&self, method: usize) -> mlua::Result<Function> {
        self.table
            .raw_get::<Table>("entries")?
            .raw_get(self.method_name(method))
    }

    /// The name of the method at an index of the manifest.
    pub fn method_name(&self, method: usize) -> &'static str {
        self.script.manifest.methods[method].name
    }
}
