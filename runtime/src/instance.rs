//! Prefabs, and what spawning one gives back.
//!
//! An entity's *position* is its index in file order. A prefab lists its roots and tags as
//! positions, and an [`Instance`] is the ids that those positions were given. A prefab's type knows
//! how many there are, so its instance is plain arrays. Only that of an `AnyPrefab` allocates, and
//! that of a prefab too large for the stack.

#[cfg(all(feature = "__reload", debug_assertions))]
mod reloaded;
pub(crate) mod tags;

use alloc::boxed::Box;
use core::any::TypeId;
use core::fmt::{self, Debug};

use crate::AssetPath;
use crate::entity_ref::EntityId;
#[cfg(feature = "__reload")]
use crate::reload::{Reloadable, Version};

#[cfg(feature = "hecs")]
type DefaultEntity = hecs::Entity;
#[cfg(not(feature = "hecs"))]
type DefaultEntity = crate::EntityRef;

/// A type made by [`include_prefab!`](crate::include_prefab), or the `AnyPrefab` of an
/// [`include_prefabs!`](crate::include_prefabs). Name it to write code for any prefab.
pub trait Prefab: Copy + Send + Sync + 'static {
    /// A struct with an array of entities per tag. That of an `AnyPrefab` has no fields.
    type Tags<E: EntityId>: Clone + Debug + Send + Sync;

    /// The files that its components name by path, each once and without a label. A model that
    /// gives it components is among them. These are what a loading screen waits for.
    ///
    /// A prefab that it only names, by an `AnyPrefab`, has files of its own.
    fn files(self) -> impl Iterator<Item = AssetPath> {
        let named = Self::named_files(self.variant());
        #[cfg(feature = "__reload")]
        let named = Version::newest::<Self>(self.variant()).map_or(named, |version| version.files);
        let paths = named.iter().filter(|file| file.is_read_as_path);
        paths.map(|file| AssetPath::of_file(file.path))
    }

    /// The files of a variant.
    #[doc(hidden)]
    #[must_use]
    fn named_files(_variant: usize) -> &'static [NamedFile] {
        &[]
    }

    /// What the reloader knows of a variant.
    #[cfg(feature = "__reload")]
    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    fn reloadable(_variant: usize) -> Option<&'static Reloadable> {
        None
    }

    /// How many entities it has.
    #[doc(hidden)]
    type Entities: Count;

    /// How many of them are roots.
    #[doc(hidden)]
    type Roots: Count;

    /// The positions of the roots.
    #[doc(hidden)]
    const ROOTS: &'static [u32] = &[];

    /// The position of this prefab in its folder, for an `AnyPrefab`. Any other type has only
    /// variant 0.
    #[doc(hidden)]
    #[inline(always)]
    fn variant(self) -> usize {
        0
    }

    /// The size and the roots of a variant.
    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    fn outline(_variant: usize) -> &'static Outline {
        const { &Outline::of::<Self>() }
    }

    /// Picks each tag's entities out of all those of an instance.
    #[doc(hidden)]
    fn tags<E: EntityId>(variant: usize, entities: &[E]) -> Self::Tags<E>;

    /// The entities of the tag that the file spells `name`.
    #[doc(hidden)]
    fn tag<'a, E: EntityId>(tags: &'a Self::Tags<E>, name: &str) -> &'a [E];
}

/// A file that some text of a prefab leads to.
#[derive(Debug)]
pub struct NamedFile {
    /// Its path, as [`AssetPath`] keeps it.
    pub path: &'static str,
    /// Whether a field takes that text as a path.
    pub is_read_as_path: bool,
}

/// What is known of a prefab without its type.
#[derive(Debug)]
pub struct Outline {
    /// Which prefab it is.
    pub id: TypeId,
    /// How many entities it has.
    pub(crate) len: usize,
    /// The positions of its roots.
    pub(crate) roots: &'static [u32],
    /// Which of its versions it is: see [`Reloadable::current`].
    #[cfg(all(feature = "__reload", debug_assertions))]
    #[cfg_attr(not(feature = "hecs"), expect(dead_code, reason = "only pools ask"))]
    pub(crate) version: usize,
}

impl Outline {
    pub(crate) const fn of<P: Prefab>() -> Self {
        Self {
            id: TypeId::of::<P>(),
            len: P::Entities::LEN,
            roots: P::ROOTS,
            #[cfg(all(feature = "__reload", debug_assertions))]
            version: 0,
        }
    }

    /// The first root among an instance's entities, or without roots the first entity.
    #[inline(always)]
    pub(crate) fn main<E: Copy>(&self, entities: &[E]) -> Option<E> {
        let position = self.roots.first().map_or(0, |&root| root as usize);
        entities.get(position).copied()
    }
}

/// How many entities or roots a [`Prefab`] has, as a type.
///
/// It decides whether an [`Instance`] holds its ids in an array, and so is `Copy`, or in a box.
// A known number is written `[(); N]`, which rustc checks faster than a generic type per prefab.
pub trait Count {
    #[doc(hidden)]
    const LEN: usize;
    #[doc(hidden)]
    type Of<E: EntityId>: Ids<E>;
}

impl<const N: usize> Count for [(); N] {
    const LEN: usize = N;
    type Of<E: EntityId> = [E; N];
}

/// The [`Count`] of more ids than a stack should hold.
#[derive(Debug)]
pub enum Many<const N: usize> {}

#[doc(hidden)]
impl<const N: usize> Count for Many<N> {
    const LEN: usize = N;
    type Of<E: EntityId> = Box<[E]>;
}

/// The [`Count`] of an `AnyPrefab`, which is known only at run time.
#[derive(Debug)]
pub enum Any {}

#[doc(hidden)]
impl Count for Any {
    const LEN: usize = 0;
    type Of<E: EntityId> = Box<[E]>;
}

/// The array of all the ids of an instance of `P`.
pub(crate) type Entities<P, E> = <<P as Prefab>::Entities as Count>::Of<E>;
/// The array of the ids of its roots.
type Roots<P, E> = <<P as Prefab>::Roots as Count>::Of<E>;

/// An array of entities, of a fixed length or boxed.
pub trait Ids<E>: Clone + Send + Sync + AsRef<[E]> + AsMut<[E]> {
    /// Calls `entity` for each position. A fixed array ignores `len`.
    fn from_fn(len: usize, entity: impl FnMut(usize) -> E) -> Self;
}

impl<E: EntityId, const N: usize> Ids<E> for [E; N] {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_fn(_: usize, mut entity: impl FnMut(usize) -> E) -> Self {
        if N == 0 {
            return core::array::from_fn(entity);
        }
        // A debug build of `array::from_fn` has several copies of the array on the stack.
        let mut ids = [entity(0); N];
        for (position, id) in ids.iter_mut().enumerate().skip(1) {
            *id = entity(position);
        }
        ids
    }
}

impl<E: EntityId> Ids<E> for Box<[E]> {
    fn from_fn(len: usize, entity: impl FnMut(usize) -> E) -> Self {
        (0..len).map(entity).collect()
    }
}

/// An instance whose ids are given before its entities are built.
#[inline]
pub fn reserve<P: Prefab, E: EntityId>(
    variant: usize,
    id: impl FnMut(usize) -> E,
) -> Instance<P, E> {
    #[cfg(all(feature = "__reload", debug_assertions))]
    if let Some(version) = Version::of(variant) {
        return Instance::of_version(version, id);
    }
    Instance::new(variant, Ids::from_fn(P::outline(variant).len, id))
}

/// The entities that one spawn of the prefab `P` made. It is plain ids: dropping it removes
/// nothing.
///
/// It is `Copy`, unless it is of an `AnyPrefab` or has more than 10,000 entities.
pub struct Instance<P: Prefab, E: EntityId = DefaultEntity> {
    /// The entities of each tag, in file order.
    pub tags: P::Tags<E>,
    entities: Entities<P, E>,
    roots: Roots<P, E>,
    /// What stands for those two, if a reloaded version has other numbers of them.
    #[cfg(all(feature = "__reload", debug_assertions))]
    resized: Option<&'static reloaded::Resized<E>>,
}

impl<P: Prefab, E: EntityId> Instance<P, E> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(variant: usize, entities: Entities<P, E>) -> Self {
        let all = entities.as_ref();
        let positions = P::outline(variant).roots;
        let roots = Ids::from_fn(positions.len(), |root| all[positions[root] as usize]);
        Self {
            tags: P::tags(variant, all),
            roots,
            entities,
            #[cfg(all(feature = "__reload", debug_assertions))]
            resized: None,
        }
    }

    /// The first root, or without roots the first entity.
    #[doc(hidden)]
    #[inline(always)]
    pub fn main(&self) -> Option<E> {
        self.roots().first().or(self.entities().first()).copied()
    }

    /// Every entity in file order, with those of a nested prefab in its place.
    pub fn entities(&self) -> &[E] {
        #[cfg(all(feature = "__reload", debug_assertions))]
        if let Some(resized) = self.resized {
            return &resized.entities;
        }
        self.entities.as_ref()
    }

    /// The entities that have a `scene` and are not mounted on another.
    pub fn roots(&self) -> &[E] {
        #[cfg(all(feature = "__reload", debug_assertions))]
        if let Some(resized) = self.resized {
            return &resized.roots;
        }
        self.roots.as_ref()
    }

    /// The entities of a tag that is known only at run time, spelt as in the file.
    ///
    /// `"*"` gives every entity, and an unknown tag none.
    pub fn tag(&self, name: &str) -> &[E] {
        if name == "*" {
            self.entities()
        } else {
            P::tag(&self.tags, name)
        }
    }
}

// Derives would ask each of these traits of `P`.
#[expect(clippy::expl_impl_clone_on_copy, reason = "only some are `Copy`")]
impl<P: Prefab, E: EntityId> Clone for Instance<P, E> {
    fn clone(&self) -> Self {
        Self {
            tags: self.tags.clone(),
            entities: self.entities.clone(),
            roots: self.roots.clone(),
            #[cfg(all(feature = "__reload", debug_assertions))]
            resized: self.resized,
        }
    }
}

impl<P: Prefab, E: EntityId> Copy for Instance<P, E>
where
    P::Tags<E>: Copy,
    Entities<P, E>: Copy,
    Roots<P, E>: Copy,
{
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
