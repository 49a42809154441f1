//! An entity's components as one bundle, so that each hook and observer sees them all.
//!
//! Generated code lists them as a tuple of slots, chained with `More` if it is long. Bevy flattens
//! nested tuples, so even such a chain is one bundle.

use std::any::Any;

use bevy_ecs::bundle::{BundleWriter, NoBundleEffect};
use bevy_ecs::component::ComponentsRegistrator;
use bevy_ecs::prelude::{Bundle, Component};
use prebake::__private::{More, Slot, Tape};

use crate::head::Data;

/// A list of slots whose types all implement Bevy's `Component`.
pub trait Slots {
    /// Their components, as nested tuples.
    type Bundle: Bundle<Effect: NoBundleEffect>;

    /// Reads each component in turn.
    fn read(tape: &mut Tape<'_>) -> Self::Bundle;

    /// The same, each into a box of its own.
    fn read_boxed(tape: &mut Tape<'_>, components: &mut Vec<Box<dyn AnyComponent>>);

    /// The `C` among them. The optimiser folds the search away.
    fn find<C: Component>(bundle: &mut Self::Bundle) -> Option<&mut C>;
}

/// Implements [`Slots`] for the tuple of these slots, and for each shorter one.
macro_rules! tuples {
    (@impl $($slot:ident)*) => {
        #[allow(
            non_snake_case,
            unused_variables,
            clippy::unused_unit,
            reason = "one body serves every length"
        )]
        impl<$($slot: Slot<Component: Component>),*> Slots for ($($slot,)*) {
            type Bundle = ($($slot::Component,)*);

            #[inline(always)]
            fn read(tape: &mut Tape<'_>) -> Self::Bundle {
                ($($slot::read(tape),)*)
            }

            fn read_boxed(tape: &mut Tape<'_>, components: &mut Vec<Box<dyn AnyComponent>>) {
                $(components.push(Box::new($slot::read(tape)));)*
            }

            #[inline(always)]
            fn find<Sought: Component>(bundle: &mut Self::Bundle) -> Option<&mut Sought> {
                let ($($slot,)*) = bundle;
                None $(.or(<dyn Any>::downcast_mut($slot)))*
            }
        }
    };
    ($($first:ident $($rest:ident)*)?) => {
        tuples!(@impl $($first $($rest)*)?);
        $(tuples!($($rest)*);)?
    };
}

tuples!(A B C D E F G H I J K L M);

impl<First: Slots, Rest: Slots> Slots for More<First, Rest> {
    type Bundle = (First::Bundle, Rest::Bundle);

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> Self::Bundle {
        (First::read(tape), Rest::read(tape))
    }

    fn read_boxed(tape: &mut Tape<'_>, components: &mut Vec<Box<dyn AnyComponent>>) {
        First::read_boxed(tape, components);
        Rest::read_boxed(tape, components);
    }

    #[inline(always)]
    fn find<C: Component>((first, rest): &mut Self::Bundle) -> Option<&mut C> {
        First::find(first).or(Rest::find(rest))
    }
}

/// The components of these slots.
pub struct Typed<S: Slots>(pub S::Bundle);

impl<S: Slots> Data for Typed<S> {
    #[inline(always)]
    fn find<C: Component>(&mut self) -> Option<&mut C> {
        S::find(&mut self.0)
    }
}

/// A component of any type.
#[expect(
    unsafe_code,
    reason = "Bevy has no safe way to build a bundle at run time"
)]
pub trait AnyComponent {
    /// The component itself.
    fn value(&mut self) -> &mut dyn Any;

    /// Adds it to a bundle.
    ///
    /// # Safety
    /// All that is pushed to `writer`, and the entity that it is written to, must be of the world
    /// that `types` is of.
    unsafe fn push(
        self: Box<Self>,
        writer: &mut BundleWriter<'_>,
        types: &mut ComponentsRegistrator<'_>,
    );
}

#[expect(unsafe_code, reason = "see the trait")]
impl<C: Component> AnyComponent for C {
    fn value(&mut self) -> &mut dyn Any {
        self
    }

    unsafe fn push(
        self: Box<Self>,
        writer: &mut BundleWriter<'_>,
        types: &mut ComponentsRegistrator<'_>,
    ) {
        // SAFETY: the caller makes the same promise.
        unsafe { writer.push_component(types, *self) }
    }
}
