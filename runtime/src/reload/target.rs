//! What a world provides so that its live instances can follow their files.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::TypeId;

use super::{Boxed, Kind, Origin, Spawned};
use crate::spawn::store::Head;
use crate::{EntityRef, Host};

/// The id of an entity in a [`Target`].
pub type EntityOf<T> = <<T as Target>::Host as Host>::Entity;

/// A world whose instances can be changed.
pub trait Target {
    /// What it spawns into.
    type Host: Host;

    /// That host.
    fn host(&mut self) -> &mut Self::Host;

    /// The opposite of [`Host::to_ref`].
    fn entity(id: EntityRef) -> EntityOf<Self>;

    /// Shows `visit` each entity that has an [`Origin`].
    fn each_origin(&mut self, visit: impl FnMut(EntityOf<Self>, &Origin));

    /// Whether an entity is alive, and is of this instance.
    fn is_of(&self, entity: EntityOf<Self>, instance: &Arc<Spawned>) -> bool;

    /// Gives an id for an entity that joins the instance of `beside`.
    fn reserve(&mut self, _beside: EntityOf<Self>) -> EntityOf<Self> {
        self.host().reserve()
    }

    /// Changes an entity, or fills one that is new.
    fn edit(&mut self, entity: EntityOf<Self>, edit: Edit<'_, EntityOf<Self>>);

    /// Despawns an entity, in the way of this world.
    fn despawn(&mut self, entity: EntityOf<Self>);
}

/// What has changed of one entity. It has nothing of what the spawn has laid over the file.
#[expect(missing_debug_implementations, reason = "only host crates name it")]
pub struct Edit<'a, E> {
    /// Its head as it would be spawned now.
    pub head: Head<'a, E>,
    /// Which parts of that have changed.
    pub changed: HeadChanges,
    /// The components that are new, or have a new value.
    pub written: Vec<Boxed>,
    /// Those that it no longer has.
    pub removed: Vec<&'static Kind>,
    /// All that its file gives it now.
    pub kinds: &'a [&'static Kind],
    /// See [`Origin::kept`].
    pub kept: &'a [TypeId],
    /// Whether it is one of its instance's roots, or without roots its first entity.
    pub is_root: bool,
    /// Whether a reload has just added it, so that it has no components yet.
    pub is_new: bool,
}

/// The parts of a [`Head`] that differ between two versions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the field of that name")]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct HeadChanges {
    pub scene: bool,
    pub parent: bool,
    pub children: bool,
    pub tags: bool,
}

impl<E> Edit<'_, E> {
    /// Whether the spawn gave it a `C` of its own.
    #[must_use]
    pub fn keeps<C: 'static>(&self) -> bool {
        self.kept.contains(&TypeId::of::<C>())
    }
}
