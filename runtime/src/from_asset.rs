//! The types that an asset can fill.
//!
//! An impl has two halves that must agree: a schema, from which the const checker learns what to
//! accept and which words to write, and a reader, which takes exactly those words from the tape.

mod containers;
pub(crate) mod convert;
#[cfg(feature = "glam")]
mod glam;
mod net;
mod records;
mod scalars;
mod wrappers;

use prebake_check::schema::{Schema, Ty};

use crate::tape::{Cursor, Part, Tape};

/// A type that an asset can fill. Implement it with [the derive](derive@crate::FromAsset).
#[diagnostic::on_unimplemented(
    message = "an asset cannot fill `{Self}`",
    label = "does not implement `FromAsset`",
    note = "add `#[derive(FromAsset)]` to it; for another crate's type use \
            `#[asset(from = ..)]` or `#[asset(with = ..)]`"
)]
pub trait FromAsset: Sized {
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

/// The value of an `include_data!`.
#[must_use]
pub fn read_data<T: FromAsset>(part: &'static Part) -> T {
    Cursor::new(part, 0).read(&mut (), T::read)
}
