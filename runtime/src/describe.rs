//! The constants by which a macro call tells `cargo prebake` its types. No other build has them.

use core::marker::PhantomData;

use prebake_check::describe::{Text, describe, usage};

use crate::Components;

/// The description of the registry `R`, in `ROOM` bytes.
///
/// rustc evaluates a generic constant once, however many macro calls name it.
#[derive(Debug)]
pub struct Described<R, const ROOM: usize>(PhantomData<R>);

impl<R: Components, const ROOM: usize> Described<R, ROOM> {
    const TEXT: &'static Text<ROOM> = &describe(R::REGISTRY);

    /// How much room it needs, and at least `ROOM`.
    pub const ROOM: usize = Self::TEXT.room();

    /// Fails to compile, with the description as its message.
    pub const TYPES: () = panic!("{}", Self::TEXT.as_str());

    /// Says that this is the registry of a macro call.
    ///
    /// # Panics
    /// Always, with that as its message.
    pub const fn is_used_by(call: usize) {
        panic!("{}", usage(call, Self::TEXT.digest).as_str());
    }
}
