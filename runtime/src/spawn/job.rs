//! The three ways to go through a prefab's entities: [`Single`], [`Build`] and [`Batch`].
//!
//! Generated code drives a job, and supplies each entity's bundle type. An ordinary prefab does so
//! with a table of one function per bundle, so its code grows with its types and not with its
//! entities. An `inline` prefab makes one call per entity instead, which the optimiser can
//! specialise. The rarer sets of components have no bundle, and go [by a table](super::table).
//!
//! A prefab in which a field names a later entity needs all its ids first, so it is always built.

use super::baked::{Baked, Blueprint};
use super::store::{Column, Head, RootOptions, Store, Values};
use super::table::{Set, StoreSet, Table};
#[cfg(feature = "__reload")]
use crate::reload;
use crate::{Host, Scene, Spawnable};

/// Spawns a prefab's entities in order.
pub trait Job<H: Host> {
    /// Whether each entity has its id before the first is spawned.
    const HAS_IDS: bool = false;

    /// Spawns `P` on ids that are all given out first.
    fn run_on_reserved_ids<P: Spawnable<H>>(&mut self);

    /// Spawns every entity. `bundles` has [`Job::shared`] for each of the prefab's bundles.
    #[inline]
    fn run(&mut self, baked: &'static Baked, bundles: &[fn(&mut Self, Blueprint)]) {
        for entity in baked.entities() {
            bundles[entity.plan.bundle() as usize](self, entity);
        }
    }

    /// The same for a prefab that has further sets of components in a table.
    fn run_with_table(
        &mut self,
        baked: &'static Baked,
        bundles: &[fn(&mut Self, Blueprint)],
        table: Table<'_, H>,
    ) where
        H: StoreSet,
    {
        let mut scratch = H::Scratch::default();
        for entity in baked.entities() {
            let bundle = entity.plan.bundle() as usize;
            match bundle.checked_sub(bundles.len()) {
                None => bundles[bundle](self, entity),
                Some(set) => self.tabled(entity, table.set(set, &mut scratch)),
            }
        }
    }

    /// Spawns the next entity, through code that all prefabs with the bundle `B` share.
    fn shared<B>(&mut self, entity: Blueprint)
    where
        H: Store<B>;

    /// Spawns the next entity, through code that the optimiser can fold its values into.
    fn inlined<B>(&mut self, entity: Blueprint)
    where
        H: Store<B>,
    {
        self.shared::<B>(entity);
    }

    /// Spawns the next entity, through code that all sets of components share.
    fn tabled(&mut self, entity: Blueprint, set: Set<'_, H>)
    where
        H: StoreSet;
}

/// Spawns one instance.
pub(super) struct Single<'a, H: Host> {
    host: &'a mut H,
    /// Filled in as the entities are spawned.
    ids: &'a mut [H::Entity],
    root_options: &'a RootOptions<H::Entity>,
    /// The instance's own placement, if it is one of many.
    placement: Option<&'a Scene>,
    /// Which entity of the prefab is next.
    position: usize,
}

impl<'a, H: Host> Single<'a, H> {
    #[inline(always)]
    pub fn new(
        host: &'a mut H,
        ids: &'a mut [H::Entity],
        root_options: &'a RootOptions<H::Entity>,
        placement: Option<&'a Scene>,
    ) -> Self {
        Self {
            host,
            ids,
            root_options,
            placement,
            position: 0,
        }
    }
}

impl<H: Host> Job<H> for Single<'_, H> {
    fn run_on_reserved_ids<P: Spawnable<H>>(&mut self) {
        let ids = &mut self.ids[..P::outline(0).len];
        reserve_and_build::<P, H>(self.host, ids, self.root_options, self.placement);
    }

    #[inline(never)]
    fn shared<B>(&mut self, entity: Blueprint)
    where
        H: Store<B>,
    {
        self.inlined::<B>(entity);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn inlined<B>(&mut self, entity: Blueprint)
    where
        H: Store<B>,
    {
        let values = Values::new(entity.cursor(), self.ids, self.position);
        let id = self.host.spawn_one(
            #[inline(always)]
            || Head::new(entity, self.ids, self.root_options, self.placement),
            values,
        );
        self.ids[self.position] = id;
        self.position += 1;
    }

    fn tabled(&mut self, entity: Blueprint, set: Set<'_, H>)
    where
        H: StoreSet,
    {
        let head = Head::new(entity, self.ids, self.root_options, self.placement);
        let values = Values::new(entity.cursor(), self.ids, self.position);
        self.ids[self.position] = self.host.spawn_set(set, head, values);
        self.position += 1;
    }
}

/// Builds one instance on ids that were given out earlier.
#[expect(missing_debug_implementations, reason = "only host crates name it")]
pub struct Build<'a, H: Host> {
    host: &'a mut H,
    ids: &'a [H::Entity],
    root_options: &'a RootOptions<H::Entity>,
    /// The instance's own placement, if it is one of many.
    placement: Option<&'a Scene>,
    /// Called with each entity's head, in order.
    on_head: &'a mut dyn FnMut(&Head<'_, H::Entity>),
    /// Which entity of the prefab is next.
    position: usize,
}

impl<'a, H: Host> Build<'a, H> {
    /// `ids` has one for each of the prefab's entities.
    pub fn new(
        host: &'a mut H,
        ids: &'a [H::Entity],
        root_options: &'a RootOptions<H::Entity>,
        on_head: &'a mut dyn FnMut(&Head<'_, H::Entity>),
    ) -> Self {
        Self {
            host,
            ids,
            root_options,
            placement: None,
            on_head,
            position: 0,
        }
    }

    /// The same, for an instance that has its own placement in a batch.
    #[must_use]
    pub fn at(self, placement: Option<&'a Scene>) -> Self {
        Self { placement, ..self }
    }

    /// The next entity's head, which `on_head` is shown.
    #[inline(always)]
    fn head(&mut self, entity: Blueprint) -> Head<'a, H::Entity> {
        let head = Head::new(entity, self.ids, self.root_options, self.placement);
        (self.on_head)(&head);
        head
    }
}

#[cfg(feature = "__reload")]
impl<H: Host> Build<'_, H> {
    /// Builds a prefab that has no code of its own.
    pub(crate) fn run_reloaded(&mut self, recipe: &reload::Recipe) {
        for (position, entity) in recipe.baked.entities().enumerate() {
            let head = self.head(entity);
            let components = recipe.read(position, self.ids, self.host, |tape| {
                let read = |one: reload::Ingredient| Some(one.kind?.read(tape, one.is_implied));
                recipe.ingredients(entity.plan).filter_map(read).collect()
            });
            self.host.build_boxed(self.ids[position], &head, components);
        }
    }

    /// Has the instance that it has built follow its file.
    pub(crate) fn track<P: crate::Prefab>(&mut self, variant: usize) {
        reload::track::<P, H>(
            variant,
            self.host,
            self.ids,
            self.root_options,
            self.placement,
        );
    }
}

impl<H: Host> Job<H> for Build<'_, H> {
    const HAS_IDS: bool = true;

    fn run_on_reserved_ids<P: Spawnable<H>>(&mut self) {
        P::drive(0, self);
    }

    #[inline(never)]
    fn shared<B>(&mut self, entity: Blueprint)
    where
        H: Store<B>,
    {
        let id = self.ids[self.position];
        let head = self.head(entity);
        let values = Values::new(entity.cursor(), self.ids, self.position);
        self.host.build_one(id, head, values);
        self.position += 1;
    }

    fn tabled(&mut self, entity: Blueprint, set: Set<'_, H>)
    where
        H: StoreSet,
    {
        let id = self.ids[self.position];
        let head = self.head(entity);
        let values = Values::new(entity.cursor(), self.ids, self.position);
        self.host.build_set(set, id, head, values);
        self.position += 1;
    }
}

/// Fills `ids` with empty entities, and builds one instance on them.
fn reserve_and_build<P: Spawnable<H>, H: Host>(
    host: &mut H,
    ids: &mut [H::Entity],
    root_options: &RootOptions<H::Entity>,
    placement: Option<&Scene>,
) {
    ids.fill_with(|| host.reserve());
    let on_head = &mut |_: &Head<'_, _>| {};
    let job = Build::new(host, ids, root_options, on_head);
    P::drive(0, &mut job.at(placement));
}

/// Spawns many instances, one entity of all of them at a time.
pub(super) struct Batch<'a, H: Host> {
    host: &'a mut H,
    ids: &'a mut [H::Entity],
    stride: usize,
    root_options: &'a RootOptions<H::Entity>,
    placements: &'a [Scene],
    /// Which entity of the prefab is next.
    position: usize,
}

impl<'a, H: Host> Batch<'a, H> {
    /// `ids` has room for each instance's `stride` entities.
    pub fn new(
        host: &'a mut H,
        ids: &'a mut [H::Entity],
        stride: usize,
        root_options: &'a RootOptions<H::Entity>,
        placements: &'a [Scene],
    ) -> Self {
        Self {
            host,
            ids,
            stride,
            root_options,
            placements,
            position: 0,
        }
    }

    /// Moves on to the next entity, and gives the host with the column that it is to spawn.
    fn advance(&mut self, entity: Blueprint) -> (&mut H, Column<'_, H::Entity>) {
        let column = Column {
            entity,
            cursor: entity.cursor(),
            ids: self.ids,
            stride: self.stride,
            position: self.position,
            root_options: self.root_options,
            placements: self.placements,
        };
        self.position += 1;
        (self.host, column)
    }
}

impl<H: Host> Job<H> for Batch<'_, H> {
    fn run_on_reserved_ids<P: Spawnable<H>>(&mut self) {
        for (instance, ids) in self.ids.chunks_exact_mut(self.stride).enumerate() {
            let placement = self.placements.get(instance);
            reserve_and_build::<P, H>(self.host, ids, self.root_options, placement);
        }
    }

    #[inline(never)]
    fn shared<B>(&mut self, entity: Blueprint)
    where
        H: Store<B>,
    {
        let (host, column) = self.advance(entity);
        host.spawn_column(column);
    }

    fn tabled(&mut self, entity: Blueprint, set: Set<'_, H>)
    where
        H: StoreSet,
    {
        let (host, column) = self.advance(entity);
        host.spawn_set_column(set, column);
    }
}
