//! What `#[system]` and `schedule!` generate code for.
//!
//! The two macros never see each other's input, so they meet in these traits. A system states its
//! name and its constraints through [`System`], and asks for its channels through [`Has`] and for
//! its world through [`AsWorld`]. A schedule that lacks one fails that bound, whose message is
//! worded here.

mod progress;
mod readers;

use core::any::Any;
use core::ops::{Deref, DerefMut};

use prebake_check::name::Name;
use prebake_check::order;
pub use progress::Progress;
pub use readers::{Readers, ReadersOf, Systems};

use crate::{Cursor, Events};

/// A system's own value, which it keeps from run to run. It starts as its `Default`.
#[derive(Debug)]
pub struct Local<'a, T>(&'a mut T);

impl<'a, T> Local<'a, T> {
    /// Lends a value, say to call a system in a test.
    pub fn new(value: &'a mut T) -> Self {
        Self(value)
    }
}

impl<T> Deref for Local<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> DerefMut for Local<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0
    }
}

/// The state of a system: a struct that has its function's name.
///
/// It is run by an inherent `__run`, in whose signature the context's lifetimes can stay elided.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    note = "put `#[system]` on its function"
)]
pub trait System {
    /// Its name. This is not taken from `INFO`, or two systems that refer to each other would be a
    /// cycle of constants.
    const ID: Name;
    /// Its stage, and the systems that it runs before and after.
    const INFO: order::System;

    /// Its state in a new schedule.
    fn new() -> Self;

    /// The [`Cursor`] of one of its readers, counting from 0.
    fn cursor(&self, reader: usize) -> Option<&dyn Any>;
}

/// A reader's cursor in a new schedule.
#[must_use]
pub const fn first_cursor<T>() -> Cursor<T> {
    Cursor::at(0)
}

/// Calls `work` as a function of its own, so that a long schedule is not optimised as one.
#[inline(never)]
pub fn never_inline<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// A schedule, or its channels, if they include one for `T`.
#[diagnostic::on_unimplemented(
    message = "the event `{T}` is not in this schedule",
    label = "uses `{T}`",
    note = "list it in the schedule's `events`"
)]
pub trait Has<T> {
    /// The channel for `T`, to read.
    #[doc(hidden)]
    fn channel(&self) -> &Events<T>;

    /// The channel for `T`, to write to.
    #[doc(hidden)]
    fn channel_mut(&mut self) -> &mut Events<T>;
}

/// What can be a schedule's `world`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a schedule's world",
    note = "write `prebake::World`, `hecs::World` or `()`; pass anything else as the `context`"
)]
pub trait Step {
    /// Starts a frame, up to the stage `entity_init`.
    fn step(&mut self) {}

    /// Calls each `on_ready`, after that stage.
    fn ready(&mut self) {}
}

impl Step for () {}

/// A schedule's world, if it can be a system's `World` parameter of type `W`.
#[diagnostic::on_unimplemented(
    message = "this system takes a `{W}`, but the schedule's world is `{Self}`",
    note = "a parameter whose type is named `World` is the world; import a context of that name \
            under another"
)]
pub trait AsWorld<W> {
    /// The world as that parameter.
    fn as_world(&mut self) -> &mut W;
}

#[cfg(feature = "hecs")]
mod worlds {
    use super::{AsWorld, Step};
    use crate::World;

    impl Step for hecs::World {}

    impl Step for World {
        fn step(&mut self) {
            self.advance();
        }

        fn ready(&mut self) {
            self.call_on_ready();
        }
    }

    impl<W: Step> AsWorld<W> for W {
        #[inline]
        fn as_world(&mut self) -> &mut W {
            self
        }
    }

    impl AsWorld<hecs::World> for World {
        #[inline]
        fn as_world(&mut self) -> &mut hecs::World {
            self.ecs_mut()
        }
    }
}

/// A function that `run_if` can name, in a system that takes `W` and `C`. `Shape` is inferred.
#[diagnostic::on_unimplemented(
    message = "this function cannot be this system's run condition",
    label = "expected a `bool` from nothing, or from `&` of the system's own world, context or \
             both",
    note = "for a world or a context that the system does not take, write `run_if = |game: \
            &Game| condition(game)`"
)]
pub trait Condition<W: ?Sized, C: ?Sized, Shape> {
    /// Calls it.
    fn holds(self, world: &W, context: &C) -> bool;
}

/// Declares each `Shape`, and implements [`Condition`] for the functions that have it.
macro_rules! conditions {
    ($(
        $shape:ident: Fn($($param:ty),*) = |$world:tt, $context:tt| ($($argument:ident),*);
    )*) => {$(
        #[derive(Debug)]
        pub struct $shape;

        impl<W: ?Sized, C: ?Sized, F: Fn($($param),*) -> bool> Condition<W, C, $shape> for F {
            #[inline]
            fn holds(self, $world: &W, $context: &C) -> bool {
                self($($argument),*)
            }
        }
    )*};
}

conditions! {
    OfNothing: Fn() = |_, _| ();
    OfWorld: Fn(&W) = |world, _| (world);
    OfContext: Fn(&C) = |_, context| (context);
    OfBoth: Fn(&W, &C) = |world, context| (world, context);
}
