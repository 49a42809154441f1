//! An entity's components as one bundle, so that each hook and observer sees them all.

use std::any::TypeId;

use bevy_ecs::bundle::NoBundleEffect;
use bevy_ecs::prelude::{Bundle, ChildOf, Component, Entity, Name};
use bevy_math::Quat;
use bevy_transform::prelude::Transform;
use prebake::__private::{Head, More, Slot, Tape};
use prebake::Scene;

/// Slots whose components are all Bevy's kind.
pub trait Slots {
    type Bundle: Bundle<Effect: NoBundleEffect>;

    fn read(tape: &mut Tape<'_>) -> Self::Bundle;
    fn has<C: Component>() -> bool;
}

macro_rules! tuples {
    (@impl $($slot:ident)*) => {
        #[allow(unused_variables, clippy::unused_unit, reason = "one body serves every length")]
        impl<$($slot: Slot<Component: Component>),*> Slots for ($($slot,)*) {
            type Bundle = ($($slot::Component,)*);

            #[inline(always)]
            fn read(tape: &mut Tape<'_>) -> Self::Bundle {
                ($($slot::read(tape),)*)
            }

            #[inline(always)]
            fn has<Sought: Component>() -> bool {
                false $(|| TypeId::of::<$slot::Component>() == TypeId::of::<Sought>())*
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

    #[inline(always)]
    fn has<C: Component>() -> bool {
        First::has::<C>() || Rest::has::<C>()
    }
}

/// A component that is made of a head.
pub trait Take: Component {
    fn is_in(head: &Head<Entity>) -> bool;
    fn take(head: &Head<Entity>) -> Self;

    /// Bevy refuses a bundle that has a type twice.
    #[inline(always)]
    fn is_due<S: Slots>(head: &Head<Entity>) -> bool
    where
        Self: Sized,
    {
        Self::is_in(head) && !S::has::<Self>()
    }
}

impl Take for Transform {
    #[inline(always)]
    fn is_in(head: &Head<Entity>) -> bool {
        head.scene.is_some()
    }

    #[inline(always)]
    fn take(head: &Head<Entity>) -> Self {
        let Scene { scale, rotation, translation, .. } = head.scene.unwrap_or_default();
        Self { translation: translation.into(), rotation: Quat::from_array(rotation), scale: scale.into() }
    }
}

impl Take for ChildOf {
    #[inline(always)]
    fn is_in(head: &Head<Entity>) -> bool {
        head.parent.is_some()
    }

    #[inline(always)]
    fn take(head: &Head<Entity>) -> Self {
        Self(head.parent.unwrap_or(Entity::PLACEHOLDER))
    }
}

impl Take for Name {
    #[inline(always)]
    fn is_in(head: &Head<Entity>) -> bool {
        !head.tags.is_empty()
    }

    #[inline(always)]
    fn take(head: &Head<Entity>) -> Self {
        Self::new(head.tags.first().copied().unwrap_or_default())
    }
}

/// Evaluates `$body` with a function `$extend(head, bundle)`, which adds the components that `$head` has.
///
/// A bundle is a type, so each combination of them is a branch of its own.
macro_rules! with_head {
    ($slots:ty, $head:ident, |$extend:ident| $body:expr) => {
        with_head!(@split $slots, $head, $extend, $body, [] Transform ChildOf Name)
    };
    (@split $slots:ty, $head:ident, $extend:ident, $body:expr, [$($due:ident)*] $next:ident $($rest:ident)*) => {
        if $next::is_due::<$slots>(&$head) {
            with_head!(@split $slots, $head, $extend, $body, [$($due)* $next] $($rest)*)
        } else {
            with_head!(@split $slots, $head, $extend, $body, [$($due)*] $($rest)*)
        }
    };
    (@split $slots:ty, $head:ident, $extend:ident, $body:expr, [$($due:ident)*]) => {{
        let $extend = |_head: Head<Entity>, own| ($($due::take(&_head),)* own,);
        $body
    }};
}

pub(crate) use with_head;
