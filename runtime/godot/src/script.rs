//! A script that has been run.
//!
//! Its text goes in, and two things come out: a [`Manifest`] for the engine, and a [`Script`] with
//! its methods and properties in Rust maps. The engine asks about many names that a script does not
//! have, and those maps answer without entering Lua.

use mlua::{Function, RegistryKey, Table};
use prebake_lua::__private::Core;
use prebake_lua::{Error, Result, VariantType};
use rustc_hash::FxHashMap;

use crate::convert::Converter;
use crate::ffi::{Name, Value};
use crate::method_names;

/// The number by which the engine knows one loading of a script. A script that has failed has 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ScriptId(pub usize);

/// What a script declares. The last four are arrays and dictionaries as the engine wants them.
#[derive(Default)]
pub struct Manifest {
    pub id: ScriptId,
    pub name: String,
    pub base: String,
    pub is_tool: bool,
    pub member_lines: Value,
    pub methods: Value,
    pub signals: Value,
    pub properties: Value,
}

/// What the engine's callbacks need of a class.
pub struct Script {
    pub id: ScriptId,
    pub path: String,
    pub class: RegistryKey,
    /// By the [`Name::key`] of their names.
    methods: FxHashMap<u64, Method>,
    pub properties: FxHashMap<String, VariantType>,
    pub hooks: Hooks,
}

pub struct Method {
    pub name: String,
    /// The function to call.
    pub entry: RegistryKey,
    /// Keeps its key from becoming another name's.
    _interned: Name,
}

/// Which of `_get`, `_set` and `_notification` a script has.
pub struct Hooks {
    pub has_get: bool,
    pub has_set: bool,
    /// The key of that method.
    notification: Option<u64>,
}

impl Script {
    /// Runs a script. In the editor, a file that turns out to be no class gives nothing.
    pub fn load(
        core: &Core,
        convert: Converter<'_>,
        id: ScriptId,
        path: &str,
        source: &str,
    ) -> Result<Option<(Self, Manifest)>> {
        let text = mlua::BString::from(core.files.admit(path, source.as_bytes()));
        let Some(class) = core.call::<Option<Table>>("load_script", (path, text))? else {
            return Ok(None);
        };
        let manifest: Table = core.call("manifest", &class)?;
        let script = core.check(Self::read(convert.lua, id, path, &class, &manifest))?;
        let field = |name: &str| convert.to_engine(core.check(manifest.raw_get(name))?);
        let manifest = Manifest {
            id,
            name: field("name")?.to_text(),
            base: field("base")?.to_text(),
            is_tool: field("is_tool")?.to_bool(),
            member_lines: field("member_lines")?,
            methods: field("methods")?,
            signals: field("signals")?,
            properties: describe_properties(core, convert, &manifest)?,
        };
        Ok(Some((script, manifest)))
    }

    /// Indexes a class's methods and properties.
    fn read(
        lua: &mlua::Lua,
        id: ScriptId,
        path: &str,
        class: &Table,
        manifest: &Table,
    ) -> mlua::Result<Self> {
        let mut methods = FxHashMap::default();
        let entries: Table = class.raw_get("entries")?;
        entries.for_each(|name: String, entry: Function| {
            let interned = Name::from(name.as_str());
            method_names::insert(&interned);
            let key = interned.key();
            let method = Method {
                name,
                entry: lua.create_registry_value(entry)?,
                _interned: interned,
            };
            methods.insert(key, method);
            Ok(())
        })?;
        let mut properties = FxHashMap::default();
        for property in manifest.raw_get::<Vec<Table>>("properties")? {
            properties.insert(property.raw_get("name")?, declared_type(&property)?);
        }
        let find =
            |name: &str| Some(Name::from(name).key()).filter(|key| methods.contains_key(key));
        let hooks = Hooks {
            has_get: find("_get").is_some(),
            has_set: find("_set").is_some(),
            notification: find("_notification"),
        };
        Ok(Self {
            id,
            path: path.to_owned(),
            class: lua.create_registry_value(class)?,
            methods,
            properties,
            hooks,
        })
    }

    #[inline]
    pub fn method(&self, name: &Name) -> Option<&Method> {
        self.methods.get(&name.key())
    }

    pub fn notification_hook(&self) -> Option<&Method> {
        self.methods.get(&self.hooks.notification?)
    }

    /// Places an error at the start of the method, unless it has a place.
    pub fn locate_error(&self, lua: &mlua::Lua, method: &Method, error: Error) -> Error {
        match lua.registry_value(&self.class) {
            Ok(class) => error.or_at_method(&class, &method.name),
            Err(_) => error,
        }
    }
}

fn declared_type(property: &Table) -> mlua::Result<VariantType> {
    let number: usize = property.raw_get("type")?;
    Ok(VariantType::ALL
        .get(number)
        .copied()
        .unwrap_or(VariantType::Nil))
}

/// The engine's array of a manifest's properties.
fn describe_properties(core: &Core, convert: Converter<'_>, manifest: &Table) -> Result<Value> {
    let mut described = Vec::new();
    for property in core.check(manifest.raw_get::<Vec<Table>>("properties"))? {
        described.push(describe_property(core, convert, property)?);
    }
    Ok(Value::from_items(VariantType::Array, &described))
}

/// The engine's dictionary for a property. The default is converted apart from the rest: it takes
/// the property's type, and becomes null if the engine cannot hold it.
fn describe_property(core: &Core, convert: Converter<'_>, property: Table) -> Result<Value> {
    const DEFAULT: &str = "default_value";
    let ty = core.check(declared_type(&property))?;
    let default = core.check(property.raw_get(DEFAULT))?;
    core.check(property.raw_remove(DEFAULT))?;
    let default = convert.to_engine_as(default, ty).unwrap_or_default();
    let rest = convert.to_engine(mlua::Value::Table(property))?;
    let mut entries: Vec<_> = rest.to_entries().collect();
    entries.push((DEFAULT.into(), default));
    Ok(Value::from_entries(&entries))
}
