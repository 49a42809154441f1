//! The types that an asset can fill.

mod containers;
pub(crate) mod convert;
#[cfg(feature = "glam")]
mod glam;
mod scalars;

use prebake_check::schema::{Schema, Ty};

use crate::tape::Tape;

/// A type that an asset can fill. Implement it with [the derive](derive@crate::FromAsset).
#[diagnostic::on_unimplemented(
    message = "an asset cannot fill `{Self}`",
    label = "does not implement `FromAsset`",
    note = "add `#[derive(FromAsset)]` to it; for another crate's type use `#[asset(from = ..)]` or `#[asset(with = ..)]`"
)]
pub trait FromAsset: Sized {
    #[doc(hidden)]
    const TY: Ty;

    /// A type without parameters points this at a static, which lets it hold itself.
    #[doc(hidden)]
    const SCHEMA: Schema = Schema::new(&Self::TY);

    #[doc(hidden)]
    fn read(tape: &mut Tape<'_>) -> Self;

    /// Lets a type of one word take a whole array with one bounds check.
    #[doc(hidden)]
    #[inline(always)]
    fn read_array<const N: usize>(tape: &mut Tape<'_>) -> [Self; N] {
        core::array::from_fn(|_| Self::read(tape))
    }
}
