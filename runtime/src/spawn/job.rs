//! The three ways to go through a prefab's entities: [`Single`], [`Build`] and [`Batch`].
//!
//! Generated code drives a job, and supplies each entity's bundle type. An ordinary prefab does so
//! with a table of one function per bundle, so its code grows with its types and not with its
//! entities. An `inline` prefab makes one call per entity instead, which the optimiser can
//! specialise.

use super::store::{Column, Head, RootOptions, Store, Values};
use crate::tape::{Cursor, Part};
use crate::{Host, Scene};

/// Spawns a prefab's entities in order.
pub trait Job<H: Host> {
    /// How far it is in the current part.
    fn cursor(&mut self) -> &mut Cursor;

    /// Starts on a part.
    #[inline(always)]
    fn begin(&mut self, part: &'static Part) {
        *self.cursor() = Cursor::new(part);
    }

    /// Spawns a whole part. `bundles` has [`Job::shared`] for each of the prefab's bundles.
    #[inline]
    fn run(&mut self, part: &'static Part, bundles: &[fn(&mut Self)]) {
        self.begin(part);
        while let Some(bundle) = self.cursor().next_bundle() {
            bundles[bundle as usize](self);
        }
    }

    /// Spawns the next entity, through code that all prefabs with the bundle `B` share.
    fn shared<B>(&mut self)
    where
        H: Store<B>;

    /// Spawns the next entity, through code that the optimiser can fold its values into.
    fn inlined<B>(&mut self)
    where
        H: Store<B>,
    {
        self.shared::<B>();
    }
}

/// Spawns one instance.
pub(super) struct Single<'a, H: Host> {
    host: &'a mut H,
    /// Filled in as the entities are spawned.
    ids: &'a mut [H::Entity],
    root_options: &'a RootOptions<H::Entity>,
    /// The instance's own placement, if it is one of many.
    placement: Option<&'a Scene>,
    cursor: Cursor,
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
            cursor: Cursor::EMPTY,
            position: 0,
        }
    }
}

impl<H: Host> Job<H> for Single<'_, H> {
    #[inline(always)]
    fn cursor(&mut self) -> &mut Cursor {
        &mut self.cursor
    }

    #[inline(never)]
    fn shared<B>(&mut self)
    where
        H: Store<B>,
    {
        self.inlined::<B>();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn inlined<B>(&mut self)
    where
        H: Store<B>,
    {
        let head = Head::new(&self.cursor, self.ids, self.root_options, self.placement);
        self.cursor.advance_plan();
        let values = Values {
            cursor: &mut self.cursor,
            ids: self.ids,
        };
        self.ids[self.position] = self.host.spawn_one(head, values);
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
    on_head: &'a mut dyn FnMut(&Head<H::Entity>),
    cursor: Cursor,
    /// Which entity of the prefab is next.
    position: usize,
}

impl<'a, H: Host> Build<'a, H> {
    /// `ids` has one for each of the prefab's entities.
    pub fn new(
        host: &'a mut H,
        ids: &'a [H::Entity],
        root_options: &'a RootOptions<H::Entity>,
        on_head: &'a mut dyn FnMut(&Head<H::Entity>),
    ) -> Self {
        Self {
            host,
            ids,
            root_options,
            placement: None,
            on_head,
            cursor: Cursor::EMPTY,
            position: 0,
        }
    }

    /// The same, for an instance that has its own placement in a batch.
    #[must_use]
    pub fn at(self, placement: Option<&'a Scene>) -> Self {
        Self { placement, ..self }
    }
}

impl<H: Host> Job<H> for Build<'_, H> {
    #[inline]
    fn cursor(&mut self) -> &mut Cursor {
        &mut self.cursor
    }

    #[inline(never)]
    fn shared<B>(&mut self)
    where
        H: Store<B>,
    {
        let entity = self.ids[self.position];
        let head = Head::new(&self.cursor, self.ids, self.root_options, self.placement);
        (self.on_head)(&head);
        self.cursor.advance_plan();
        let values = Values {
            cursor: &mut self.cursor,
            ids: self.ids,
        };
        self.host.build_one(entity, head, values);
        self.position += 1;
    }
}

/// Spawns many instances, one entity of all of them at a time.
pub(super) struct Batch<'a, H: Host> {
    host: &'a mut H,
    ids: &'a mut [H::Entity],
    stride: usize,
    root_options: &'a RootOptions<H::Entity>,
    placements: &'a [Scene],
    cursor: Cursor,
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
            cursor: Cursor::EMPTY,
            position: 0,
        }
    }
}

impl<H: Host> Job<H> for Batch<'_, H> {
    fn cursor(&mut self) -> &mut Cursor {
        &mut self.cursor
    }

    #[inline(never)]
    fn shared<B>(&mut self)
    where
        H: Store<B>,
    {
        self.host.spawn_column(Column {
            cursor: &mut self.cursor,
            ids: self.ids,
            stride: self.stride,
            position: self.position,
            root_options: self.root_options,
            placements: self.placements,
        });
        self.cursor.advance_plan();
        self.position += 1;
    }
}
