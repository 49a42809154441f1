//! What an ECS provides so that prefabs can be spawned into it.
//!
//! The scene, the parent and the tags travel beside the bundle, in a [`Head`], because each
//! host has components of its own for them.

use core::any::Any;
use core::fmt::Debug;
use core::ops::Range;

use prebake_check::plan::Role;

use crate::tape::{Cursor, Tape, Values};
use crate::{EntityRef, Scene};

/// A world that prefabs can be spawned into, such as `hecs::World`.
///
/// Name it to write code for any host. Only prebake's own crates implement it.
#[diagnostic::on_unimplemented(
    message = "prefabs cannot be spawned into `{Self}`",
    label = "expected `&mut hecs::World`",
    note = "a `prebake::World` has `create_instance(Prefab)`, and prebake-bevy gives Bevy's `spawn_prefab(Prefab)`"
)]
pub trait Host: Sized + 'static {
    /// Its entity id.
    type Entity: EntityId;

    /// From how many instances on a batch beats a loop, and how many one batch should have at most.
    #[doc(hidden)]
    const BATCH: Range<usize>;

    /// Fills an array until its entities exist.
    #[doc(hidden)]
    const PLACEHOLDER: Self::Entity;

    /// An id, for a component that names no host.
    #[doc(hidden)]
    fn to_ref(entity: Self::Entity) -> EntityRef;

    /// What a `with` function takes.
    #[doc(hidden)]
    fn world(&mut self) -> &mut dyn Any;
}

/// The type of [`Host::world`]. Another crate's world cannot be a host itself, only be wrapped in one.
pub trait WorldOf<H: Host>: Any {}

/// The entity id of some [`Host`], such as `hecs::Entity`. Any type with these bounds is one.
pub trait EntityId: Copy + Eq + Debug + Send + Sync + 'static {}

impl<E: Copy + Eq + Debug + Send + Sync + 'static> EntityId for E {}

/// A host that can store the components that `B` lists.
///
/// A prefab is [`Spawnable`](crate::Spawnable) in every host that can store each of its entities.
/// The macros generate `B`, so bound your own code by `Spawnable`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot store this prefab's components",
    note = "for a world behind a lock or a `RefCell`, write `&mut *guard`"
)]
pub trait Store<B>: Host {
    /// Spawns one entity.
    #[doc(hidden)]
    fn spawn_one(
        &mut self,
        head: Head<Self::Entity>,
        values: Values<'_, Self::Entity>,
    ) -> Self::Entity;

    /// Builds one entity on an id that was given out earlier. If that is gone, its values are dropped.
    #[doc(hidden)]
    fn build_one(
        &mut self,
        entity: Self::Entity,
        head: Head<Self::Entity>,
        values: Values<'_, Self::Entity>,
    );

    /// Spawns the same entity of many instances.
    #[doc(hidden)]
    fn spawn_column(&mut self, column: Column<'_, Self::Entity>);
}

/// A host that can add the components `Extras` to an entity, as
/// [`Spawner::with`](crate::Spawner::with) asks. `hecs::World` can add any bundle.
#[diagnostic::on_unimplemented(
    message = "`{Extras}` is not a bundle of components",
    note = "a single component is the tuple `(component,)`"
)]
pub trait Attach<Extras>: Host {
    /// Adds them to an entity that was just spawned.
    #[doc(hidden)]
    fn attach(&mut self, entity: Self::Entity, extras: Extras);
}

/// What an entity has besides its bundle.
#[derive(Clone, Copy, Debug)]
pub struct Head<E> {
    /// Its transform, with any placement applied.
    pub scene: Option<Scene>,
    /// What it is mounted on. Only an entity with a scene is mounted.
    pub parent: Option<E>,
    /// How many entities will be mounted on it.
    pub children: usize,
    /// Its tags, as the file orders them.
    pub tags: &'static [&'static str],
}

/// What the caller asks of every root.
#[derive(Debug)]
pub struct Rooting<E> {
    /// Where to put it.
    pub placement: Option<Scene>,
    /// What to mount it on.
    pub parent: Option<E>,
}

impl<E> Rooting<E> {
    /// A root's transform. `own` is its instance's placement in a batch.
    #[inline(always)]
    fn place(&self, mut scene: Scene, own: Option<&Scene>) -> Scene {
        if let Some(placement) = own {
            scene = placement.apply(scene);
        }
        if let Some(placement) = &self.placement {
            scene = placement.apply(scene);
        }
        scene
    }
}

impl<E: EntityId> Head<E> {
    /// The head of the entity that `cursor` is at, in the instance that has these `ids`.
    #[inline(always)]
    pub(crate) fn new(
        cursor: &Cursor,
        ids: &[E],
        rooting: &Rooting<E>,
        own: Option<&Scene>,
    ) -> Self {
        let plan = cursor.plan();
        let scene = Scene::from_floats(plan.scene());
        let (scene, parent) = match plan.role() {
            Role::Bare => (None, None),
            Role::Child(parent) => (Some(scene), Some(ids[parent as usize])),
            Role::Root => (Some(rooting.place(scene, own)), rooting.parent),
        };
        Self {
            scene,
            parent,
            children: plan.children(),
            tags: plan.tags(cursor.part.tags),
        }
    }
}

/// One entity of a prefab, across a batch of instances.
#[derive(Debug)]
pub struct Column<'a, E> {
    pub(super) cursor: &'a mut Cursor,
    /// The entities of each instance in turn.
    pub(super) ids: &'a mut [E],
    /// How many entities an instance has.
    pub(super) stride: usize,
    pub(super) position: usize,
    pub(super) rooting: &'a Rooting<E>,
    pub(super) placements: &'a [Scene],
}

impl<E: EntityId> Column<'_, E> {
    /// How many instances there are.
    #[must_use]
    pub fn instances(&self) -> usize {
        self.ids.len() / self.stride
    }

    /// The first instance's head. The others' differ only in their scenes' and parents' values.
    #[must_use]
    pub fn head(&self) -> Head<E> {
        Head::new(self.cursor, self.ids, self.rooting, self.placements.first())
    }

    /// Hands `take` each instance's scene, if the entity has one.
    #[inline]
    pub fn each_scene(&self, mut take: impl FnMut(Scene)) {
        let plan = self.cursor.plan();
        if plan.role() == Role::Root && !self.placements.is_empty() {
            let scene = Scene::from_floats(plan.scene());
            self.placements[..self.instances()]
                .iter()
                .for_each(|own| take(self.rooting.place(scene, Some(own))));
        } else if let Some(scene) = self.head().scene {
            (0..self.instances()).for_each(|_| take(scene));
        }
    }

    /// Hands `take` each instance's parent, if the entity has one.
    #[inline]
    pub fn each_parent(&self, mut take: impl FnMut(E)) {
        if let Role::Child(parent) = self.cursor.plan().role() {
            self.ids
                .chunks_exact(self.stride)
                .for_each(|ids| take(ids[parent as usize]));
        } else if let Some(parent) = self.head().parent {
            (0..self.instances()).for_each(|_| take(parent));
        }
    }

    /// Calls `read` on the next component once per instance, so that none needs to be `Clone`.
    #[inline(always)]
    pub fn read_each<H: Host<Entity = E>>(
        &mut self,
        host: &mut H,
        mut read: impl FnMut(&mut Tape<'_>),
    ) {
        let start = *self.cursor;
        let mut end = start;
        for ids in self.ids.chunks_exact(self.stride) {
            end = start;
            Values {
                cursor: &mut end,
                ids,
            }
            .read(host, &mut read);
        }
        *self.cursor = end;
    }

    /// Takes the new entities, one per instance.
    #[inline(always)]
    pub fn finish(self, entities: impl Iterator<Item = E>) {
        for (entity, ids) in entities.zip(self.ids.chunks_exact_mut(self.stride)) {
            ids[self.position] = entity;
        }
    }
}
