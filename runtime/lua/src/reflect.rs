//! Builds a [`Manifest`] from a class that has been run.
//!
//! The macro reads a script without running it. The tests compare its manifest with this one, which
//! shows that the macro and the class runtime agree on what a script means.

use std::collections::BTreeMap;

use mlua::{Lua, Table, Value};

use crate::VariantType;
use crate::error::Result;
use crate::instance::Instance;
use crate::manifest::{Callable, Constant, Growing, Manifest, Property};
use crate::variant::Variant;
use crate::variant::lua::from_lua;

/// The argument names of each signal, or of each method.
type Signatures = BTreeMap<String, Vec<String>>;

/// Passes `inspect` the manifest that came from running an instance's script. Its members are
/// sorted by name.
///
/// # Errors
/// If `class_name` is no text.
pub fn running_manifest<T>(
    instance: &Instance,
    inspect: impl FnOnce(Manifest<'_>) -> T,
) -> Result<T> {
    let shared = &instance.shared;
    shared
        .core
        .check(with_manifest(&instance.class.table, &shared.lua, inspect))
}

/// A manifest only borrows, so it cannot outlive the locals here that own its text.
fn with_manifest<T>(
    class: &Table,
    lua: &Lua,
    inspect: impl FnOnce(Manifest<'_>) -> T,
) -> mlua::Result<T> {
    let signals: Signatures = class.raw_get("signals")?;
    let methods: Signatures = class.raw_get("parameters")?;
    let members: Table = class.raw_get("members")?;
    let mut owned = Vec::new();
    for (name, table) in class.raw_get::<BTreeMap<String, Table>>("properties")? {
        owned.push(OwnedProperty::read(name, &table, lua)?);
    }
    let properties: Vec<_> = owned.iter().map(OwnedProperty::as_property).collect();
    Ok(inspect(Manifest {
        extends: &class.raw_get::<String>("base")?,
        class_name: members.raw_get::<Option<String>>("class_name")?.as_deref(),
        is_tool: members.raw_get("is_tool")?,
        signals: &callables(&signals, &argument_lists(&signals)),
        properties: &properties,
        methods: &callables(&methods, &argument_lists(&methods)),
        __growing: Growing,
    }))
}

fn argument_lists(signatures: &Signatures) -> Vec<Vec<&str>> {
    signatures
        .values()
        .map(|names| names.iter().map(String::as_str).collect())
        .collect()
}

fn callables<'a>(signatures: &'a Signatures, arguments: &'a [Vec<&'a str>]) -> Vec<Callable<'a>> {
    signatures
        .keys()
        .zip(arguments)
        .map(|(name, arguments)| Callable {
            name,
            arguments,
            __growing: Growing,
        })
        .collect()
}

/// Owns what a [`Property`] borrows.
struct OwnedProperty {
    name: String,
    ty: VariantType,
    default: Variant,
    /// The numbers of the default, for [`Constant::Components`].
    components: Vec<f32>,
    usage: u32,
    hint: String,
    hint_string: String,
    rset_mode: String,
    has_getter: bool,
    has_setter: bool,
}

impl OwnedProperty {
    fn read(name: String, table: &Table, lua: &Lua) -> mlua::Result<Self> {
        let type_name: String = table.raw_get("type")?;
        let ty = VariantType::ALL
            .iter()
            .copied()
            .find(|ty| ty.name() == type_name)
            .unwrap_or(VariantType::Nil);
        let default = from_lua(table.raw_get("default")?, lua)
            .and_then(|default| default.convert(ty))
            .unwrap_or_default();
        Ok(Self {
            name,
            ty,
            components: components(&default),
            default,
            usage: table.raw_get("usage")?,
            hint: table.raw_get("hint")?,
            hint_string: table.raw_get("hint_string")?,
            rset_mode: table.raw_get("rset_mode")?,
            has_getter: !table.raw_get::<Value>("getter")?.is_nil(),
            has_setter: !table.raw_get::<Value>("setter")?.is_nil(),
        })
    }

    fn as_property(&self) -> Property<'_> {
        let default = match &self.default {
            Variant::Bool(value) => Some(Constant::Bool(*value)),
            Variant::Int(value) => Some(Constant::Int(*value)),
            Variant::Float(value) => Some(Constant::Float(*value)),
            Variant::String(text) => Some(Constant::Text(text)),
            _ if self.components.is_empty() => None,
            _ => Some(Constant::Components(&self.components)),
        };
        Property {
            name: &self.name,
            ty: self.ty,
            default,
            usage: self.usage,
            hint: &self.hint,
            hint_string: &self.hint_string,
            rset_mode: &self.rset_mode,
            has_getter: self.has_getter,
            has_setter: self.has_setter,
            __growing: Growing,
        }
    }
}

/// The numbers of a value, or none if the macro does not fold values of its type.
fn components(value: &Variant) -> Vec<f32> {
    match value {
        Variant::Vector2(vector) => vec![vector.x, vector.y],
        Variant::Vector3(vector) => vec![vector.x, vector.y, vector.z],
        Variant::Rect2(rect) => vec![rect.position.x, rect.position.y, rect.size.x, rect.size.y],
        Variant::Quat(quat) => vec![quat.x, quat.y, quat.z, quat.w],
        Variant::Color(color) => vec![color.r, color.g, color.b, color.a],
        _ => Vec::new(),
    }
}
