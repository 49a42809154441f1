//! Prefabs, and what spawning one gives back.

use core::fmt::{self, Debug};

use crate::spawn::host::EntityId;

#[cfg(feature = "hecs")]
type DefaultEntity = hecs::Entity;
#[cfg(not(feature = "hecs"))]
type DefaultEntity = crate::EntityRef;

/// A type made by [`include_prefab!`](crate::include_prefab). Name it to write code for any prefab.
pub trait Prefab: Copy + Send + Sync + 'static {
    /// How many entities an instance has.
    const LEN: usize = Self::Entities::LEN;

    /// A struct with an array of entities per tag.
    type Tags<E: EntityId>: Copy + Debug + Send + Sync;

    #[doc(hidden)]
    type Entities: Count;
    #[doc(hidden)]
    type Roots: Count;
    /// The positions of the roots.
    #[doc(hidden)]
    const ROOTS: &'static [u16];

    #[doc(hidden)]
    fn tags<E: EntityId>(entities: &[E]) -> Self::Tags<E>;
    #[doc(hidden)]
    fn tag<'a, E: EntityId>(tags: &'a Self::Tags<E>, name: &str) -> &'a [E];
}

/// A number of entities, written `[(); N]`. That checks faster than a generic type per prefab.
pub trait Count: Copy {
    const LEN: usize;
    type Of<E: EntityId>: Ids<E>;
}

impl<const N: usize> Count for [(); N] {
    const LEN: usize = N;
    type Of<E: EntityId> = [E; N];
}

pub(crate) type Entities<P, E> = <<P as Prefab>::Entities as Count>::Of<E>;

/// An array of entities.
pub trait Ids<E>: Copy + Send + Sync + AsRef<[E]> + AsMut<[E]> {
    fn from_fn(entity: impl FnMut(usize) -> E) -> Self;
}

impl<E: EntityId, const N: usize> Ids<E> for [E; N] {
    #[inline(always)]
    fn from_fn(entity: impl FnMut(usize) -> E) -> Self {
        core::array::from_fn(entity)
    }
}

/// The entities at `positions`.
#[inline(always)]
pub fn pick<E: Copy, const N: usize>(entities: &[E], positions: [u16; N]) -> [E; N] {
    positions.map(|position| entities[usize::from(position)])
}

/// The entities that one spawn of the prefab `P` made. It is plain ids: dropping it removes nothing.
#[derive(Clone, Copy)]
pub struct Instance<P: Prefab, E: EntityId = DefaultEntity> {
    /// The entities of each tag, in file order.
    pub tags: P::Tags<E>,
    entities: Entities<P, E>,
    roots: <P::Roots as Count>::Of<E>,
}

impl<P: Prefab, E: EntityId> Instance<P, E> {
    #[inline(always)]
    pub(crate) fn new(entities: Entities<P, E>) -> Self {
        let all = entities.as_ref();
        Self { tags: P::tags(all), roots: Ids::from_fn(|root| all[usize::from(P::ROOTS[root])]), entities }
    }

    /// Every entity in file order, with those of a nested prefab in its place.
    pub fn entities(&self) -> &[E] {
        self.entities.as_ref()
    }

    /// The entities that have a `scene` and are not mounted on another.
    pub fn roots(&self) -> &[E] {
        self.roots.as_ref()
    }

    /// The entities of a tag that is known only at run time, spelt as in the file.
    ///
    /// `"*"` gives every entity, and an unknown tag none.
    pub fn tag(&self, name: &str) -> &[E] {
        if name == "*" { self.entities() } else { P::tag(&self.tags, name) }
    }
}

impl<P: Prefab, E: EntityId> Debug for Instance<P, E> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Instance")
            .field("entities", &self.entities())
            .field("tags", &self.tags)
            .finish_non_exhaustive()
    }
}

impl<P: Prefab, E: EntityId> PartialEq for Instance<P, E> {
    fn eq(&self, other: &Self) -> bool {
        self.entities() == other.entities()
    }
}

impl<P: Prefab, E: EntityId> Eq for Instance<P, E> {}
