//! What a class declares.

use std::collections::BTreeMap;

use mlua::{Table, Value};

use crate::variant::lua::from_lua;
use crate::{Instance, Result, Variant, VariantType};

/// Marks a struct that may gain fields, and yet is written by generated code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Growing;

/// What a class script declares. Its members are in source order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Manifest<'a> {
    /// Its base class.
    pub extends: &'a str,
    /// Its own name, if it gives one.
    pub class_name: Option<&'a str>,
    /// Whether it runs in an editor too.
    pub is_tool: bool,
    /// Its signals.
    pub signals: &'a [Callable<'a>],
    /// Its properties.
    pub properties: &'a [Property<'a>],
    /// Its methods.
    pub methods: &'a [Callable<'a>],
    #[doc(hidden)]
    pub __growing: Growing,
}

/// A signal or a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Callable<'a> {
    /// Its name.
    pub name: &'a str,
    /// The names of its arguments, without a method's instance or `...`.
    pub arguments: &'a [&'a str],
    #[doc(hidden)]
    pub __growing: Growing,
}

/// A property.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Property<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its type. `Nil` means any, which is so if it has only a getter.
    pub ty: VariantType,
    /// Its default, unless that is known only at run time or is no [`Constant`].
    pub default: Option<Constant<'a>>,
    /// The flags of `PropertyUsage`.
    pub usage: u32,
    /// Its key in `PropertyHint`, such as `"RANGE"`. The numbers differ between versions of Godot.
    pub hint: &'a str,
    /// The text that goes with that hint.
    pub hint_string: &'a str,
    /// Its key in `RPCMode`.
    pub rset_mode: &'a str,
    /// Whether it has a getter.
    pub has_getter: bool,
    /// Whether it has a setter.
    pub has_setter: bool,
    #[doc(hidden)]
    pub __growing: Growing,
}

/// A default that is known at compile time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Constant<'a> {
    /// That of a `bool`.
    Bool(bool),
    /// That of an `int`.
    Int(i64),
    /// That of a `float`.
    Float(f64),
    /// That of a `String`.
    Text(&'a str),
    /// The numbers of a `Vector2`, a `Vector3`, a `Rect2`, a `Quat` or a `Color`.
    Components(&'a [f32]),
}

/// A property of a class that has been run.
struct Running {
    ty: VariantType,
    default: Variant,
    components: Vec<f32>,
    usage: u32,
    texts: [String; 3],
    has_getter: bool,
    has_setter: bool,
}

impl Running {
    fn read(table: &Table, instance: &Instance) -> mlua::Result<Self> {
        let name: String = table.raw_get("type")?;
        let ty = VariantType::ALL
            .iter()
            .copied()
            .find(|ty| ty.name() == name)
            .unwrap_or(VariantType::Nil);
        let default = from_lua(table.raw_get("default")?, &instance.shared.lua)
            .and_then(|default| default.convert(ty));
        let default = default.unwrap_or_default();
        let components = match default {
            Variant::Vector2(own) => vec![own.x, own.y],
            Variant::Vector3(own) => vec![own.x, own.y, own.z],
            Variant::Rect2(own) => vec![own.position.x, own.position.y, own.size.x, own.size.y],
            Variant::Quat(own) => vec![own.x, own.y, own.z, own.w],
            Variant::Color(own) => vec![own.r, own.g, own.b, own.a],
            _ => Vec::new(),
        };
        let texts = [
            table.raw_get("hint")?,
            table.raw_get("hint_string")?,
            table.raw_get("rset_mode")?,
        ];
        let has = |accessor| {
            table
                .raw_get::<Value>(accessor)
                .map(|function| !function.is_nil())
        };
        Ok(Self {
            ty,
            default,
            components,
            usage: table.raw_get("usage")?,
            texts,
            has_getter: has("getter")?,
            has_setter: has("setter")?,
        })
    }

    fn view<'a>(&'a self, name: &'a str) -> Property<'a> {
        let Self {
            ty,
            usage,
            texts: [ref hint, ref hint_string, ref rset_mode],
            has_getter,
            has_setter,
            ..
        } = *self;
        let default = match self.default {
            Variant::Bool(value) => Some(Constant::Bool(value)),
            Variant::Int(value) => Some(Constant::Int(value)),
            Variant::Float(value) => Some(Constant::Float(value)),
            Variant::String(ref text) => Some(Constant::Text(text)),
            _ => (!self.components.is_empty()).then_some(Constant::Components(&self.components)),
        };
        Property {
            name,
            ty,
            default,
            usage,
            hint,
            hint_string,
            rset_mode,
            has_getter,
            has_setter,
            __growing: Growing,
        }
    }
}

/// Shows `look` the manifest that came from running an instance's script. Its members are sorted by name.
///
/// # Errors
/// If `class_name` is no text.
pub fn running_manifest<T>(instance: &Instance, look: impl FnOnce(Manifest<'_>) -> T) -> Result<T> {
    type Names = BTreeMap<String, Vec<String>>;
    fn borrowed(all: &Names) -> Vec<Vec<&str>> {
        all.values()
            .map(|names| names.iter().map(String::as_str).collect())
            .collect()
    }
    fn callables<'a>(all: &'a Names, arguments: &'a [Vec<&'a str>]) -> Vec<Callable<'a>> {
        all.keys()
            .zip(arguments)
            .map(|(name, arguments)| Callable {
                name,
                arguments,
                __growing: Growing,
            })
            .collect()
    }

    let class = &instance.class.table;
    let read = || {
        let (signals, methods): (Names, Names) =
            (class.raw_get("signals")?, class.raw_get("parameters")?);
        let (members, tables): (Table, BTreeMap<String, Table>) =
            (class.raw_get("members")?, class.raw_get("properties")?);
        let running = tables
            .values()
            .map(|table| Running::read(table, instance))
            .collect::<mlua::Result<Vec<_>>>()?;
        Ok(look(Manifest {
            extends: &class.raw_get::<String>("base")?,
            class_name: members.raw_get::<Option<String>>("class_name")?.as_deref(),
            is_tool: members.raw_get("is_tool")?,
            signals: &callables(&signals, &borrowed(&signals)),
            properties: &tables
                .keys()
                .zip(&running)
                .map(|(name, own)| own.view(name))
                .collect::<Vec<_>>(),
            methods: &callables(&methods, &borrowed(&methods)),
            __growing: Growing,
        }))
    };
    instance.shared.core.check(read())
}
