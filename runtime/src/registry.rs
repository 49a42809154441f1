//! From a prefab's component keys to types.
//!
//! A prefab macro knows an entity's keys, but only `#[derive(Components)]` knows their types. So
//! the derive implements [`Pick`] for the hash of each key, and the macro writes the component as a
//! [`Key`] with that hash. Leaving out the hashing, an entity with `light` and `health` is the
//! *bundle*
//!
//! ```text
//! (Key<Game, "light">, Key<Game, "health">)
//! ```
//!
//! A bundle is a tuple of up to 13 such [`Slot`]s, which leaves room for the scene and the parent
//! in the 15 that an ECS takes at once. A larger one is chained with [`More`].

#![expect(
    missing_debug_implementations,
    reason = "no value of these types is ever made"
)]

use core::marker::PhantomData;

use prebake_check::name::Name;
use prebake_check::node::DATA_KEY;
use prebake_check::schema::{Member, Record};

use crate::tape::Tape;
use crate::{FromAsset, Scene};

/// Maps the keys of a prefab's `data` to component types. Implement it with
/// [the derive](derive@crate::Components).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of components",
    label = "does not implement `Components`",
    note = "add `#[derive(Components)]` to a struct with one field per component key"
)]
pub trait Components {
    /// The keys and their schemas, or `None` if the derive has failed and said so.
    #[doc(hidden)]
    const REGISTRY: Option<&'static Record>;
}

/// The registry of an `include_data!`, whose one component is the file's value.
pub struct Data<T>(PhantomData<T>);

impl<T: FromAsset> Components for Data<T> {
    const REGISTRY: Option<&'static Record> = Some(&Record::new(
        "",
        &[Member {
            name: Name::new(DATA_KEY),
            aliases: &[],
            schema: T::SCHEMA,
            has_default: false,
        }],
    ));
}

/// The registry's component whose key or alias has this hash.
pub trait Pick<const KEY: u64> {
    /// Its type.
    type Component;
    /// Makes it when a policy adds it.
    const DEFAULT: Option<fn() -> Self::Component>;
    /// Reads it.
    fn read(tape: &mut Tape<'_>) -> Self::Component;
}

/// Gives the registry if it has all of a prefab's keys, and else `AnyKey`.
pub trait Checked<const HAS_ALL_KEYS: bool> {
    /// What to pick from.
    type Registry;
}

impl<R> Checked<true> for R {
    type Registry = R;
}

impl<R> Checked<false> for R {
    type Registry = AnyKey;
}

/// A registry in which every key is `()`. The checker reports an unknown key, and this keeps rustc
/// from adding errors of its own.
pub enum AnyKey {}

impl<const KEY: u64> Pick<KEY> for AnyKey {
    type Component = ();
    const DEFAULT: Option<fn()> = None;
    fn read(_: &mut Tape<'_>) {}
}

/// One component of a bundle.
pub trait Slot {
    /// Its type.
    type Component;
    /// Makes it.
    fn read(tape: &mut Tape<'_>) -> Self::Component;
}

/// A component that the file gives.
pub struct Key<R, const KEY: u64>(PhantomData<R>);

impl<R: Pick<KEY>, const KEY: u64> Slot for Key<R, KEY> {
    type Component = R::Component;

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> R::Component {
        R::read(tape)
    }
}

/// A component that a policy adds.
pub struct Implied<K>(PhantomData<K>);

impl<R: Pick<KEY>, const KEY: u64> Slot for Implied<Key<R, KEY>> {
    type Component = R::Component;

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> R::Component {
        match R::DEFAULT {
            Some(default) => default(),
            None => R::read(tape),
        }
    }
}

/// A tuple of slots, and the rest of the bundle.
pub struct More<Slots, Rest>(PhantomData<(Slots, Rest)>);

/// A tuple of slots with `S` added if `PRESENT`.
///
/// `key: false` leaves out a marker but is a value of a `bool`, so the macro cannot decide this.
pub trait With<S, const PRESENT: bool> {
    /// The resulting tuple.
    type Slots;
}

impl<Slots, S> With<S, false> for Slots {
    type Slots = Slots;
}

/// Implements `With<S, true>` for the tuple of these parameters, and for each shorter one.
macro_rules! with {
    ($($first:ident $($rest:ident)*)?) => {
        impl<S, $($first, $($rest),*)?> With<S, true> for ($($first, $($rest),*)?) {
            type Slots = ($($first, $($rest,)*)? S,);
        }
        $(with!($($rest)*);)?
    };
}

with!(A B C D E F G H I J K L);

/// `DefaultOf::<T>::FUNCTION` is `T::default` if there is one, and else falls back to
/// [`NoDefault`].
///
/// That works because an inherent constant wins over a trait's, but only where its bounds hold.
pub struct DefaultOf<T>(PhantomData<T>);

impl<T: Default> DefaultOf<T> {
    /// `T::default`.
    pub const FUNCTION: Option<fn() -> T> = Some(T::default);
}

/// See [`DefaultOf`].
pub trait NoDefault<T> {
    /// The type has no default.
    const FUNCTION: Option<fn() -> T> = None;
}

impl<T> NoDefault<T> for DefaultOf<T> {}

/// Implemented once per component of a registry, so that two keys with one type conflict, even
/// through an alias. An ECS would panic on an entity that had both.
pub trait OneKeyPerType<Component> {}

/// `Reserved::<T>::IS` says whether the host adds `T` itself, and else falls back to
/// [`NotReserved`].
pub struct Reserved<T>(PhantomData<T>);

impl Reserved<Scene> {
    /// The host adds it.
    pub const IS: bool = true;
}

/// See [`Reserved`].
pub trait NotReserved {
    /// The host does not add it.
    const IS: bool = false;
}

impl<T> NotReserved for Reserved<T> {}

/// Only [`Scene`]. It is a trait so that any other type under that key gets this message.
#[diagnostic::on_unimplemented(
    message = "the key `scene` is reserved for `prebake::Scene`",
    label = "found `{Self}`",
    note = "give this component another key"
)]
pub trait IsScene {}

impl IsScene for Scene {}

/// Compiles only for [`Scene`].
pub const fn require_scene<T: IsScene>() {}
