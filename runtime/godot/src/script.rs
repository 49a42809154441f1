//! A script that has been run, with what the engine's callbacks need of it at hand.

use mlua::{Function, RegistryKey, Table};
use prebake_lua::__private::Core;
use prebake_lua::{Error, Result, VariantType};
use rustc_hash::FxHashMap;

use crate::convert::Converter;
use crate::ffi::{Manifest, Name, Value, declare_method};

/// The number by which the engine knows one loading of a script. None is 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ScriptId(pub usize);

pub struct Script {
    pub id: ScriptId,
    pub path: String,
    pub class: RegistryKey,
    /// By the keys of their names.
    methods: FxHashMap<u64, Method>,
    pub properties: FxHashMap<String, VariantType>,
    pub hooks: Hooks,
}

pub struct Method {
    pub name: String,
    pub entry: RegistryKey,
    /// Keeps its key from becoming another name's.
    _interned: Name,
}

pub struct Hooks {
    pub has_get: bool,
    pub has_set: bool,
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
            properties: {
                let properties = core.check(manifest.raw_get::<Vec<Table>>("properties"))?;
                let described = properties
                    .into_iter()
                    .map(|property| describe(core, convert, property));
                Value::from_items(VariantType::Array, &described.collect::<Result<Vec<_>>>()?)
            },
        };
        Ok(Some((script, manifest)))
    }

    fn read(
        lua: &mlua::Lua,
        id: ScriptId,
        path: &str,
        class: &Table,
        manifest: &Table,
    ) -> mlua::Result<Self> {
        let mut methods = FxHashMap::default();
        class
            .raw_get::<Table>("entries")?
            .for_each(|name: String, entry: Function| {
                let interned = Name::from(name.as_str());
                declare_method(&interned);
                methods.insert(
                    interned.key(),
                    Method {
                        name,
                        entry: lua.create_registry_value(entry)?,
                        _interned: interned,
                    },
                );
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

    /// Gives an error that has no place that of the method.
    pub fn place(&self, lua: &mlua::Lua, method: &Method, error: Error) -> Error {
        match lua.registry_value(&self.class) {
            Ok(class) => error.or_at_method(&class, &method.name),
            Err(_) => error,
        }
    }
}

fn declared_type(property: &Table) -> mlua::Result<VariantType> {
    Ok(VariantType::ALL
        .get(property.raw_get::<usize>("type")?)
        .copied()
        .unwrap_or(VariantType::Nil))
}

/// A property's description, with the default as a value of its type. The engine does without one that it cannot hold.
fn describe(core: &Core, convert: Converter<'_>, property: Table) -> Result<Value> {
    const DEFAULT: &str = "default_value";
    let (ty, default) = (
        core.check(declared_type(&property))?,
        core.check(property.raw_get(DEFAULT))?,
    );
    core.check(property.raw_remove(DEFAULT))?;
    let default = (
        DEFAULT.into(),
        convert.to_engine_as(default, ty).unwrap_or_default(),
    );
    let rest = convert.to_engine(mlua::Value::Table(property))?;
    Ok(Value::from_entries(
        &rest.to_entries().chain([default]).collect::<Vec<_>>(),
    ))
}
