//! A registry's types, as data. A prefab's own code knows only the components that it had when it
//! was compiled, and a saved file may have any.
//!
//! Not every type of a registry suits every host. Only code that names a type can find out, by the
//! trick of [`DefaultOf`](crate::registry::DefaultOf), so the derive has [`kinds!`] do that. It is also
//! why this crate has to know Bevy's `Component`.
//!
//! [`kinds!`]: crate::__prebake_kinds

#![expect(
    missing_debug_implementations,
    reason = "only prebake's own crates name these"
)]

use alloc::boxed::Box;
use core::any::{Any, TypeId};
use core::marker::PhantomData;

use crate::Components;
use crate::registry::{AnyKey, Implied, Key, Pick, Slot};
use crate::tape::Tape;

/// A component of any type.
pub type AnyValue = Box<dyn Any + Send + Sync>;

/// A component, and what can be done with it.
pub struct Boxed {
    /// Its type.
    pub kind: &'static Kind,
    /// A value of that.
    pub value: AnyValue,
}

/// One member of a registry.
#[derive(Clone, Copy)]
pub struct Kind {
    /// That of its main key.
    hash: u64,
    /// Its type.
    pub type_id: TypeId,
    read_written: fn(&mut Tape<'_>) -> AnyValue,
    read_implied: fn(&mut Tape<'_>) -> AnyValue,
    /// Gives an entity a value of it, in place of any that it has.
    #[cfg(feature = "hecs")]
    pub(crate) put: fn(&mut hecs::World, hecs::Entity, AnyValue),
    #[cfg(feature = "hecs")]
    pub(crate) remove: fn(&mut hecs::World, hecs::Entity),
    /// `None` if it is no component to Bevy.
    pub bevy: Option<BevyKind>,
}

impl Kind {
    /// Reads a value. One that a policy has added may be the type's default.
    pub fn read(&'static self, tape: &mut Tape<'_>, is_implied: bool) -> Boxed {
        let read = if is_implied {
            self.read_implied
        } else {
            self.read_written
        };
        Boxed {
            kind: self,
            value: read(tape),
        }
    }

    /// The same, with what Bevy can do with it.
    #[must_use]
    pub const fn with_bevy(kind: Option<Self>, bevy: Option<BevyKind>) -> Option<Self> {
        match kind {
            Some(kind) => Some(Self { bevy, ..kind }),
            None => None,
        }
    }
}

/// What Bevy needs of a component's type.
#[derive(Clone, Copy)]
pub struct BevyKind {
    /// Gives its id.
    #[cfg(feature = "__reload-bevy")]
    pub register:
        fn(&mut bevy_ecs::component::ComponentsRegistrator<'_>) -> bevy_ecs::component::ComponentId,
    /// Takes it off an entity and puts it back, which adds what it requires.
    #[cfg(feature = "__reload-bevy")]
    pub reinsert: fn(&mut bevy_ecs::world::EntityWorldMut<'_>),
}

/// Asks what the member of `R` with this key can do. Where a bound fails, [`Unfit`] answers.
pub struct Probe<R, const KEY: u64>(PhantomData<R>);

impl<R: Pick<KEY, Component: Send + Sync + 'static>, const KEY: u64> Probe<R, KEY> {
    /// It can be stored.
    pub const KIND: Option<Kind> = Some(Kind {
        hash: KEY,
        type_id: TypeId::of::<R::Component>(),
        read_written: |tape| Box::new(Key::<R, KEY>::read(tape)),
        read_implied: |tape| Box::new(Implied::<Key<R, KEY>>::read(tape)),
        #[cfg(feature = "hecs")]
        put: crate::hecs_host::reload::put::<R::Component>,
        #[cfg(feature = "hecs")]
        remove: |world, entity| _ = world.remove_one::<R::Component>(entity),
        bevy: None,
    });
}

#[cfg(feature = "__reload-bevy")]
impl<R: Pick<KEY, Component: bevy_ecs::component::Component>, const KEY: u64> Probe<R, KEY> {
    /// Bevy can store it.
    pub const BEVY: Option<BevyKind> = Some(BevyKind {
        register: |types| types.register_component::<R::Component>(),
        reinsert: |entity| {
            if let Some(component) = entity.take::<R::Component>() {
                entity.insert(component);
            }
        },
    });
}

/// See [`Probe`].
pub trait Unfit {
    /// No host can store it.
    const KIND: Option<Kind> = None;
    /// Bevy cannot.
    const BEVY: Option<BevyKind> = None;
}

impl<R, const KEY: u64> Unfit for Probe<R, KEY> {}

/// The `KINDS` of a registry whose main keys have these hashes.
#[doc(hidden)]
#[macro_export]
macro_rules! __prebake_kinds {
    ($($key:literal)*) => {
        const KINDS: &'static [::core::option::Option<$crate::__private::reload::Kind>] = {
            #[allow(unused_imports)]
            use $crate::__private::reload::Unfit as _;
            &[$($crate::__private::reload::Kind::with_bevy(
                $crate::__private::reload::Probe::<Self, $key>::KIND,
                $crate::__private::reload::Probe::<Self, $key>::BEVY,
            )),*]
        };
    };
}

/// Finds a member by the position of its list and the hash of its main key.
pub type FindKind = fn(usize, u64) -> Option<&'static Kind>;

/// The [`FindKind`] of a registry.
#[must_use]
pub fn find_kind<R: Components<Lists<AnyKey>: Lists>>(
    list: usize,
    hash: u64,
) -> Option<&'static Kind> {
    let mut kinds = <R::Lists<AnyKey>>::kinds(list).iter().flatten();
    kinds.find(|kind| kind.hash == hash)
}

/// Walks [`Components::Lists`].
pub trait Lists {
    /// The members of the list at this position.
    fn kinds(list: usize) -> &'static [Option<Kind>];
}

impl<First: Components, Rest: Lists> Lists for (First, Rest) {
    fn kinds(list: usize) -> &'static [Option<Kind>] {
        list.checked_sub(1).map_or(First::KINDS, Rest::kinds)
    }
}

impl Lists for AnyKey {
    fn kinds(_: usize) -> &'static [Option<Kind>] {
        &[]
    }
}
