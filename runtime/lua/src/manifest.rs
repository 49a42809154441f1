//! What a class declares, as plain data.
//!
//! `include_script!` writes a [`Manifest`] as a constant, so every type here borrows and has public
//! fields.

use crate::VariantType;

/// The type of a hidden field, which lets a struct gain fields without breaking its users.
///
/// `#[non_exhaustive]` would also keep generated code from constructing it.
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
