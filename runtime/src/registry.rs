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
//! A registry that flattens others is several *lists*, each with its own impls of `Pick`. The checker
//! finds which list has a key, and [`ListAt`] turns that position into the list's type.
//!
//! A bundle is a tuple of up to 13 such [`Slot`]s, which leaves room for the scene and the parent
//! in the 15 that an ECS takes at once. A larger one is chained with [`More`].

#![expect(
    missing_debug_implementations,
    reason = "no value of these types is ever made"
)]

use core::marker::PhantomData;

use prebake_check::lower::MAX_LISTS;
use prebake_check::name::Name;
use prebake_check::node::DATA_KEY;
use prebake_check::schema::{Member, Record, Twin, Ty};

use crate::from_asset::Own;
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

    /// This list and those that it flattens, depth first, as `(Self, (Flattened, Rest))`.
    #[doc(hidden)]
    type Lists<Rest>;

    /// Its own members, for a reloaded prefab to pick from.
    #[cfg(feature = "__reload")]
    #[doc(hidden)]
    const KINDS: &'static [Option<crate::reload::Kind>] = &[];
}

/// The registry of an `include_data!`, whose one component is the file's value.
pub struct Data<T, Via = Own>(PhantomData<(T, Via)>);

impl<Via, T: FromAsset<Via>> Components for Data<T, Via> {
    type Lists<Rest> = Rest;

    const REGISTRY: Option<&'static Record> = Some(&Record::new(
        "",
        &[Member::new(Name::new(DATA_KEY), T::SCHEMA)],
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

/// Gives the list at a position of a registry. The checker puts an unknown key at [`MAX_LISTS`].
pub trait ListAt<const POSITION: usize> {
    /// What to pick from.
    type List;
}

impl<R> ListAt<MAX_LISTS> for R {
    type List = AnyKey;
}

impl<R> ListAt<0> for R {
    type List = R;
}

/// Takes [`Components::Lists`] apart. Past their end, each list is [`AnyKey`].
pub trait Split {
    /// The first list.
    type First;
    /// The others.
    type Rest: Split;
}

impl<First, Rest: Split> Split for (First, Rest) {
    type First = First;
    type Rest = Rest;
}

impl Split for AnyKey {
    type First = Self;
    type Rest = Self;
}

/// Implements [`ListAt`] for each position, where `$lists` starts at the one before the first.
macro_rules! lists_at {
    ($lists:ty:) => {};
    ($lists:ty: $position:literal $($later:literal)*) => {
        impl<R: Components<Lists<AnyKey>: Split>> ListAt<$position> for R {
            type List = <<$lists as Split>::Rest as Split>::First;
        }
        lists_at!(<$lists as Split>::Rest: $($later)*);
    };
}

lists_at!(R::Lists<AnyKey>: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);

/// The type of the member that stands for a flattened list in its owner's record.
#[must_use]
pub const fn flattened_list(registry: Option<&'static Record>) -> Ty {
    match registry {
        Some(record) => Ty::Struct(record),
        None => Ty::Broken,
    }
}

/// The `REGISTRY` of a list that flattens others. It has none if one of those has none.
///
/// # Panics
/// If there are too many, which stops the build.
#[must_use]
pub const fn with_lists(record: &'static Record) -> Option<&'static Record> {
    let mut members = record.members;
    while let [member, rest @ ..] = members {
        if member.name.text.is_empty() && matches!(member.schema.ty(), Ty::Broken) {
            return None;
        }
        members = rest;
    }
    assert!(
        record.lists() <= MAX_LISTS,
        "a list of components can flatten at most 15 others, those that they flatten included"
    );
    Some(record)
}

/// A list in which every key is `()`. The checker reports an unknown key, and this keeps rustc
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

/// Implemented once for each way in which a list spells a component's type. So two keys can have
/// one type only where the derive sees that, and an alias of the type makes two impls conflict.
pub trait OneSpellingPerType<Component> {
    /// The position of the first member that has the type.
    const FIRST: usize;
}

/// `MemberOf::<List, T>::POSITION` is that of the list's first member of the type `T`, and else
/// falls back to [`NoMember`].
pub struct MemberOf<List, T>(PhantomData<(List, T)>);

impl<List: OneSpellingPerType<T>, T> MemberOf<List, T> {
    /// The list has the type.
    pub const POSITION: Option<usize> = Some(List::FIRST);
}

/// See [`MemberOf`].
pub trait NoMember {
    /// The list lacks the type.
    const POSITION: Option<usize> = None;
}

impl<List, T> NoMember for MemberOf<List, T> {}

/// The twin of a member, given the first member of its type in each list. That of the last list
/// stands for them all, since a flattened list knows nothing of its owner.
#[must_use]
pub const fn twin(member: usize, mut firsts: &[Option<usize>]) -> Option<Twin> {
    while let [earlier @ .., last] = firsts {
        match *last {
            Some(first) if first == member && earlier.is_empty() => return None,
            Some(first) => {
                return Some(Twin {
                    list: earlier.len(),
                    member: first,
                });
            }
            None => firsts = earlier,
        }
    }
    None
}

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
