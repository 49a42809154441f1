//! The three ways to go through a prefab's entities. Generated code supplies their bundle types.

use super::host::{Column, Head, Host, Rooting, Store};
use crate::Scene;
use crate::tape::{Cursor, Part, Values};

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
    ids: &'a mut [H::Entity],
    rooting: &'a Rooting<H::Entity>,
    placement: Option<&'a Scene>,
    cursor: Cursor,
    position: usize,
}

impl<'a, H: Host> Single<'a, H> {
    #[inline(always)]
    pub fn new(
        host: &'a mut H,
        ids: &'a mut [H::Entity],
        rooting: &'a Rooting<H::Entity>,
        placement: Option<&'a Scene>,
    ) -> Self {
        Self {
            host,
            ids,
            rooting,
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
        let head = Head::new(&self.cursor, self.ids, self.rooting, self.placement);
        self.cursor.plans = &self.cursor.plans[1..];
        self.ids[self.position] = self.host.spawn_one(
            head,
            Values {
                cursor: &mut self.cursor,
                ids: self.ids,
            },
        );
        self.position += 1;
    }
}

/// Builds one instance on ids that were given out earlier.
#[expect(missing_debug_implementations, reason = "only host crates name it")]
pub struct Build<'a, H: Host> {
    host: &'a mut H,
    ids: &'a [H::Entity],
    rooting: &'a Rooting<H::Entity>,
    placement: Option<&'a Scene>,
    /// Is shown each entity's head, in order.
    witness: &'a mut dyn FnMut(&Head<H::Entity>),
    cursor: Cursor,
    position: usize,
}

impl<'a, H: Host> Build<'a, H> {
    /// `ids` has one for each of the prefab's entities.
    pub fn new(
        host: &'a mut H,
        ids: &'a [H::Entity],
        rooting: &'a Rooting<H::Entity>,
        witness: &'a mut dyn FnMut(&Head<H::Entity>),
    ) -> Self {
        Self {
            host,
            ids,
            rooting,
            placement: None,
            witness,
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
        let (entity, head) = (
            self.ids[self.position],
            Head::new(&self.cursor, self.ids, self.rooting, self.placement),
        );
        (self.witness)(&head);
        self.cursor.plans = &self.cursor.plans[1..];
        self.host.build_one(
            entity,
            head,
            Values {
                cursor: &mut self.cursor,
                ids: self.ids,
            },
        );
        self.position += 1;
    }
}

/// Spawns many instances, one entity of all of them at a time.
pub(super) struct Batch<'a, H: Host> {
    host: &'a mut H,
    ids: &'a mut [H::Entity],
    stride: usize,
    rooting: &'a Rooting<H::Entity>,
    placements: &'a [Scene],
    cursor: Cursor,
    position: usize,
}

impl<'a, H: Host> Batch<'a, H> {
    /// `ids` has room for each instance's `stride` entities.
    pub fn new(
        host: &'a mut H,
        ids: &'a mut [H::Entity],
        stride: usize,
        rooting: &'a Rooting<H::Entity>,
        placements: &'a [Scene],
    ) -> Self {
        Self {
            host,
            ids,
            stride,
            rooting,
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
        let Self {
            stride,
            position,
            rooting,
            placements,
            ..
        } = *self;
        self.host.spawn_column(Column {
            cursor: &mut self.cursor,
            ids: self.ids,
            stride,
            position,
            rooting,
            placements,
        });
        self.cursor.plans = &self.cursor.plans[1..];
        self.position += 1;
    }
}
