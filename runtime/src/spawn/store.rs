//! What a host is handed when it spawns a prefab's entities.
//!
//! For one entity that is a [`Head`] and its [`Values`], and for the same entity of many instances
//! a [`Column`]. The scene, the parent and the tags travel in the head, beside the bundle, because
//! each host has components of its own for them.

use core::any::Any;

use prebake_check::plan::Role;

use super::baked::Blueprint;
use super::table::StoreSet;
use crate::entity_ref::EntityId;
use crate::tape::{Cursor, ReadContext, Tape};
use crate::{EntityRef, Host, Scene};

/// A host that can store the components that `B` lists.
///
/// A prefab is [`Spawnable`](crate::Spawnable) in every host that can store each of its entities.
/// The macros generate `B`, so bound your own code by `Spawnable`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot store this prefab's components",
    note = "for a world behind a lock or a `RefCell`, write `&mut *guard`"
)]
pub trait Store<B>: StoreSet {
    /// Adds `B` to an entity whose set of components is in a table.
    #[doc(hidden)]
    const WRITER: &'static Self::Writer;

    /// Spawns one entity. Its head is best made last, or it has to be kept on the stack meanwhile.
    #[doc(hidden)]
    fn spawn_one<'a>(
        &mut self,
        head: impl FnOnce() -> Head<'a, Self::Entity>,
        values: Values<'_, Self::Entity>,
    ) -> Self::Entity;

    /// Builds one entity on an id that was given out earlier. If that is gone, its values are
    /// dropped.
    #[doc(hidden)]
    fn build_one(
        &mut self,
        entity: Self::Entity,
        head: Head<'_, Self::Entity>,
        values: Values<'_, Self::Entity>,
    );

    /// Spawns the same entity of many instances.
    #[doc(hidden)]
    fn spawn_column(&mut self, column: Column<'_, Self::Entity>);
}

/// What an entity has besides its bundle.
#[derive(Clone, Copy, Debug)]
pub struct Head<'a, E> {
    /// Its transform, with any placement applied.
    pub scene: Option<Scene>,
    /// What it is mounted on.
    pub parent: Option<E>,
    /// How many entities will be mounted on it.
    pub children: usize,
    /// Its tags, as the file orders them.
    pub tags: &'static [&'static str],
    /// What the caller asks of the instance, unless the prefab mounts this entity. `scene` and
    /// `parent` have it already. It is here for a host whose components can hold a transform too.
    pub caller: Option<Caller<'a, E>>,
}

/// The placement and the parent of one instance.
#[derive(Clone, Copy, Debug)]
pub struct Caller<'a, E> {
    options: &'a RootOptions<E>,
    /// The instance's own placement in a batch, which applies first.
    own: Option<&'a Scene>,
}

impl<E: Copy> Caller<'_, E> {
    /// What to mount a root on.
    #[inline(always)]
    #[must_use]
    pub fn parent(self) -> Option<E> {
        self.options.parent
    }

    /// Whether the whole spawn has a placement.
    #[cfg(all(feature = "__reload", feature = "hecs"))]
    pub(crate) fn has_placement(self) -> bool {
        self.options.placement.is_some()
    }

    /// A root's transform, given the one that it has in the file.
    #[inline(always)]
    #[must_use]
    pub fn place(self, mut scene: Scene) -> Scene {
        if let Some(placement) = self.own {
            scene = placement.apply(scene);
        }
        if let Some(placement) = &self.options.placement {
            scene = placement.apply(scene);
        }
        scene
    }
}

/// The placement and the parent that the caller gives every root of an instance.
#[derive(Debug)]
pub struct RootOptions<E> {
    /// Where to put it.
    pub placement: Option<Scene>,
    /// What to mount it on.
    pub parent: Option<E>,
}

impl<E> RootOptions<E> {
    /// Leaves the roots where the file puts them.
    pub const NONE: Self = Self {
        placement: None,
        parent: None,
    };
}

impl<'a, E: EntityId> Head<'a, E> {
    /// The head of `entity` in the instance that has these `ids`.
    /// `own` is that instance's placement in a batch.
    #[inline(always)]
    pub(crate) fn new(
        entity: Blueprint,
        ids: &[E],
        options: &'a RootOptions<E>,
        own: Option<&'a Scene>,
    ) -> Self {
        let plan = entity.plan;
        let scene = Scene::from_floats(plan.scene());
        let caller = Caller { options, own };
        let (scene, parent, caller) = match plan.role() {
            Role::Child(parent) => (Some(scene), Some(ids[parent as usize]), None),
            Role::Root => (Some(caller.place(scene)), caller.parent(), Some(caller)),
            Role::Bare => (None, None, Some(caller)),
            Role::BareRoot => (None, caller.parent(), Some(caller)),
            Role::BareChild(parent) => (None, Some(ids[parent as usize]), None),
        };
        Self {
            scene,
            parent,
            children: plan.children(),
            tags: entity.tags(),
            caller,
        }
    }
}

/// The unread components of one entity of one instance.
#[derive(Debug)]
pub struct Values<'a, E> {
    cursor: Cursor,
    /// The instance's entities, of which at least those before this one exist.
    ids: &'a [E],
    /// Which of them this one is.
    position: usize,
}

impl<'a, E: EntityId> Values<'a, E> {
    #[inline(always)]
    pub(crate) fn new(cursor: Cursor, ids: &'a [E], position: usize) -> Self {
        Self {
            cursor,
            ids,
            position,
        }
    }

    /// Reads the next components. `host` is lent to any `with` function among their readers.
    #[inline(always)]
    pub fn read<H: Host<Entity = E>, T>(
        &mut self,
        host: &mut H,
        read: impl FnOnce(&mut Tape<'_>) -> T,
    ) -> T {
        let mut context = SpawnContext {
            host,
            ids: self.ids,
            position: self.position,
        };
        self.cursor.read(&mut context, read)
    }
}

/// The host and the instance that values are being read for.
struct SpawnContext<'a, H: Host> {
    host: &'a mut H,
    ids: &'a [H::Entity],
    position: usize,
}

impl<H: Host> ReadContext for SpawnContext<'_, H> {
    fn entity(&self, offset: isize) -> EntityRef {
        H::to_ref(self.ids[self.position.wrapping_add_signed(offset)])
    }

    fn host(&mut self) -> &mut dyn Any {
        self.host.world()
    }
}

/// One entity of a prefab, across a batch of instances.
#[derive(Debug)]
pub struct Column<'a, E> {
    pub(super) entity: Blueprint,
    /// At the first component that has not been read.
    pub(super) cursor: Cursor,
    /// The entities of each instance in turn. With a stride of 3, the column at position 1 is
    /// `ids[1]`, `ids[4]`, `ids[7]` and so on.
    pub(super) ids: &'a mut [E],
    /// How many entities an instance has.
    pub(super) stride: usize,
    /// Which entity of the prefab this is.
    pub(super) position: usize,
    pub(super) root_options: &'a RootOptions<E>,
    /// One for each instance, or none.
    pub(super) placements: &'a [Scene],
}

impl<'a, E: EntityId> Column<'a, E> {
    /// How many instances there are.
    #[must_use]
    pub fn instances(&self) -> usize {
        self.ids.len() / self.stride
    }

    /// An instance's head. Those of the others differ only in where they put the entity.
    #[inline]
    #[must_use]
    pub fn head(&self, instance: usize) -> Head<'a, E> {
        let ids = &self.ids[instance * self.stride..];
        let own = self.placements.get(instance);
        Head::new(self.entity, ids, self.root_options, own)
    }

    /// Hands `take` each instance's scene, if the entity has one.
    #[inline]
    pub fn each_scene(&self, mut take: impl FnMut(Scene)) {
        let plan = self.entity.plan;
        if plan.role() == Role::Root && !self.placements.is_empty() {
            let scene = Scene::from_floats(plan.scene());
            let options = self.root_options;
            for own in &self.placements[..self.instances()] {
                let own = Some(own);
                take(Caller { options, own }.place(scene));
            }
        } else if let Some(scene) = self.head(0).scene {
            (0..self.instances()).for_each(|_| take(scene));
        }
    }

    /// Hands `take` each instance's parent, if the entity has one.
    #[inline]
    pub fn each_parent(&self, mut take: impl FnMut(E)) {
        if let Role::Child(parent) | Role::BareChild(parent) = self.entity.plan.role() {
            self.ids
                .chunks_exact(self.stride)
                .for_each(|ids| take(ids[parent as usize]));
        } else if let Some(parent) = self.head(0).parent {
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
        let start = self.cursor;
        let mut end = start;
        for ids in self.ids.chunks_exact(self.stride) {
            let mut values = Values::new(start, ids, self.position);
            values.read(host, &mut read);
            end = values.cursor;
        }
        self.cursor = end;
    }

    /// Takes the new entities, one per instance.
    #[inline(always)]
    pub fn finish(self, entities: impl Iterator<Item = E>) {
        for (entity, ids) in entities.zip(self.ids.chunks_exact_mut(self.stride)) {
            ids[self.position] = entity;
        }
    }
}
