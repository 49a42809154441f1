//! What derives call for fields that are not read as their own type.
//!
//! With `#[asset(with = load)]`, the file holds a *definition* `D`, which `load` turns into a `T`.
//! A derive sees only tokens, so rustc infers the rest through two traits: [`Converter`] finds `D`
//! and `T` in the function's signature, and [`Holds`] finds where `T` is in the field's type.
//!
//! For `fn load(String, &mut World) -> Handle` and a field of `Vec<Option<Handle>>`, the `Shape` is
//! `Hosted<World, _>` and the `Route` is `Inside<Inside<Here<_>>>`. The field is checked as a
//! `Vec<Option<String>>`.

#![expect(
    missing_debug_implementations,
    reason = "no value of these types is ever made"
)]

use alloc::vec::Vec;
use core::any::type_name;
use core::marker::PhantomData;

use prebake_check::schema::{FileKind, Schema, Ty};

use super::containers::{read_items, read_option};
use crate::host::WorldOf;
use crate::tape::Tape;
use crate::{FromAsset, Host};

/// A function that makes a `T` of a definition `D`. `Shape` is inferred, and tells the impls apart.
#[diagnostic::on_unimplemented(
    message = "this function cannot convert an asset's value",
    label = "expected `fn(Def) -> T` or `fn(Def, &mut World) -> T` with the world of hecs or Bevy"
)]
pub trait Converter<D, T, Shape> {
    /// Calls the function.
    fn convert(&self, definition: D, tape: &mut Tape<'_>) -> T;
}

/// The `Shape` of `fn(D) -> T`.
pub struct Plain;

/// The `Shape` of `fn(D, &mut W) -> T`, where `W` is the world of the host `H`.
pub struct Hosted<W, H>(PhantomData<(W, H)>);

impl<D, T, F: Fn(D) -> T> Converter<D, T, Plain> for F {
    #[inline(always)]
    fn convert(&self, definition: D, _: &mut Tape<'_>) -> T {
        self(definition)
    }
}

impl<D, T, W: WorldOf<H>, H: Host, F: Fn(D, &mut W) -> T> Converter<D, T, Hosted<W, H>> for F {
    fn convert(&self, definition: D, tape: &mut Tape<'_>) -> T {
        self(definition, tape.world(type_name::<F>()))
    }
}

/// `T` itself, or `T` inside any `Vec`s and `Option`s. `Route` is inferred, as `Shape` is.
#[diagnostic::on_unimplemented(
    message = "the conversion gives `{T}`, but this field is a `{Self}`",
    label = "expected `{T}`, or that inside `Vec` or `Option`"
)]
pub trait Holds<D, T, Route>: Sized {
    /// The schema of the same `Vec`s and `Option`s around `D`.
    const SCHEMA: Schema;

    /// Reads those, and makes each `D` a `T` with `convert`.
    fn read_with(tape: &mut Tape<'_>, convert: &impl Fn(D, &mut Tape<'_>) -> T) -> Self;
}

/// The `Route` to `T` in `T` itself. `Via` is that of the definition.
pub struct Here<Via>(PhantomData<Via>);

/// The `Route` to `T` through one `Vec` or `Option`, and then along another route.
pub struct Inside<Route>(PhantomData<Route>);

impl<Via, D: FromAsset<Via>, T> Holds<D, T, Here<Via>> for T {
    const SCHEMA: Schema = D::SCHEMA;

    #[inline(always)]
    fn read_with(tape: &mut Tape<'_>, convert: &impl Fn(D, &mut Tape<'_>) -> T) -> Self {
        convert(D::read(tape), tape)
    }
}

impl<D, T, Route, Item: Holds<D, T, Route>> Holds<D, T, Inside<Route>> for Vec<Item> {
    const SCHEMA: Schema = Schema::new(&Ty::List(Item::SCHEMA));

    #[inline]
    fn read_with(tape: &mut Tape<'_>, convert: &impl Fn(D, &mut Tape<'_>) -> T) -> Self {
        read_items(tape, |tape| Item::read_with(tape, convert))
    }
}

impl<D, T, Route, Item: Holds<D, T, Route>> Holds<D, T, Inside<Route>> for Option<Item> {
    const SCHEMA: Schema = Schema::new(&Ty::Option(Item::SCHEMA));

    #[inline(always)]
    fn read_with(tape: &mut Tape<'_>, convert: &impl Fn(D, &mut Tape<'_>) -> T) -> Self {
        read_option(tape, |tape| Item::read_with(tape, convert))
    }
}

/// The schema of a `Field` that `converter` fills.
pub const fn converted_schema<Field, D, T, Shape, Route>(
    _converter: &impl Converter<D, T, Shape>,
) -> Schema
where
    Field: Holds<D, T, Route>,
{
    Field::SCHEMA
}

/// Reads a `Field` that `converter` fills.
#[inline(always)]
pub fn read_converted<Field, D, T, Shape, Route>(
    converter: &impl Converter<D, T, Shape>,
    tape: &mut Tape<'_>,
) -> Field
where
    Field: Holds<D, T, Route>,
{
    Field::read_with(tape, &|definition, tape| {
        converter.convert(definition, tape)
    })
}

/// Only `bool`. It is a trait so that any other type in a flag set gets this message.
#[diagnostic::on_unimplemented(
    message = "each field of a flag set is a `bool`",
    label = "found `{Self}`"
)]
pub trait Flag: From<bool> {}

impl Flag for bool {}

/// Whether a flag's bit is set.
#[inline(always)]
#[must_use]
pub fn flag<T: Flag>(bit: u32) -> T {
    T::from(bit != 0)
}

/// Stands for a generic type in the schemas of its own fields, which would otherwise be a cycle of
/// constants. See [`Ty::Recursive`]. It has the traits that sets, maps and `Cow` ask of an item.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Recur<const ID: u64> {}

#[diagnostic::do_not_recommend]
impl<const ID: u64> FromAsset for Recur<ID> {
    const TY: Ty = Ty::Recur(ID);

    fn read(_: &mut Tape<'_>) -> Self {
        Tape::mismatch()
    }
}

/// Stands for a `Handle<Image>` or the like in the schema of a field, to say which [`FileKind`] it
/// takes. Its own impl cannot, as const code has no way to tell one type parameter from another.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Taking<Handle, const KIND: usize>(Handle);

impl<Via, Handle: FromAsset<Via>, const KIND: usize> FromAsset<Via> for Taking<Handle, KIND> {
    const TY: Ty = match Handle::TY {
        Ty::Handle(_) => Ty::Handle(Some(FileKind::ALL[KIND])),
        _ => Ty::Same(Handle::SCHEMA),
    };

    fn read(_: &mut Tape<'_>) -> Self {
        Tape::mismatch()
    }
}
