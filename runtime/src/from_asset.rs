//! The types that an asset can fill.
//!
//! An impl has two halves that must agree: a schema, from which the const checker learns what to
//! accept and which words to write, and a reader, which takes exactly those words from the tape.
//!
//! By the orphan rule, `prebake-bevy` cannot implement a trait of ours for a type of Bevy's, unless
//! a type of its own is a parameter of that trait. That is what `Via` is for: Bevy's `Vec3`
//! implements `FromAsset<Foreign<Bevy>>`. Generated code writes `FromAsset<_>`, and rustc finds the
//! one impl that there is. A container has the `Via` of what it holds.

mod containers;
pub(crate) mod convert;
#[cfg(feature = "glam")]
mod glam;
mod net;
mod records;
mod scalars;
mod tuples;
mod wrappers;

use alloc::boxed::Box;

use prebake_check::schema::{Schema, Ty};

use crate::host::{Host, WorldOf};
use crate::tape::{Cursor, DataContext, Part, Tape};

/// A type that an asset can fill. Implement it with [the derive](derive@crate::FromAsset).
///
/// `Via` tells apart the impls that a host's crate has for its engine's types. To take those too,
/// write a bound as `T: FromAsset<Via>` with any `Via`.
#[diagnostic::on_unimplemented(
    message = "an asset cannot fill `{Self}`",
    label = "does not implement `FromAsset`",
    note = "add `#[derive(FromAsset)]` to it; for another crate's type use \
            `#[asset(from = ..)]` or `#[asset(with = ..)]`"
)]
pub trait FromAsset<Via = Own>: Sized {
    /// The shape of the type, for the checker.
    #[doc(hidden)]
    const TY: Ty;

    /// A pointer to `TY`. A type without parameters points it at a static, so that the type can be
    /// recursive.
    #[doc(hidden)]
    const SCHEMA: Schema = Schema::new(&Self::TY);

    /// Takes the words that the checker wrote for `TY`.
    #[doc(hidden)]
    fn read(tape: &mut Tape<'_>) -> Self;

    /// Lets a type of one word take a whole array with one bounds check.
    #[doc(hidden)]
    #[inline(always)]
    fn read_array<const N: usize>(tape: &mut Tape<'_>) -> [Self; N] {
        core::array::from_fn(|_| Self::read(tape))
    }
}

/// The `Via` of a type that implements the trait itself.
#[derive(Debug)]
pub enum Own {}

/// The `Via` of a type for which the crate that has `Marker` implements the trait. It is a `Box`
/// because the orphan rule sees through that, and not through a wrapper of ours.
pub type Foreign<Marker> = Box<Marker>;

/// The value of an `include_data!`.
#[must_use]
pub fn read_data<T: FromAsset<Via>, Via>(part: &'static Part) -> T {
    Cursor::new(part, 0).read(&mut DataContext(&mut ()), T::read)
}

/// The value of an `include_data!` that has a `world`.
pub fn read_data_in<T: FromAsset<Via>, Via, H: Host>(
    part: &'static Part,
    world: &mut impl WorldOf<H>,
) -> T {
    Cursor::new(part, 0).read(&mut DataContext(world), T::read)
}
