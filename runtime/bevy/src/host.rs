//! Bevy's world as a host.
//!
//! Each entity is one `spawn`, one `insert` or part of one `spawn_batch`, as in hand-written code,
//! unless its set of components has no bundle type and so is [`Loose`].
//! Neither `Host` nor `World` is this crate's, so the impls are on the wrapper [`Bevy`].

use std::any::Any;
use std::ops::Range;

use bevy_ecs::bundle::BundleScratch;
use bevy_ecs::prelude::{Entity, World};
use prebake::__private::{Column, Head, Set, Store, StoreSet, Values, WorldOf};
use prebake::{EntityRef, Host};

use crate::bundle::Slots;
use crate::head::{clashes, complete, with_head};
use crate::loose::{Loose, Writer};

/// Bevy as a [`Host`]. Bound a prefab by `Spawnable<Bevy>` to write code for any.
#[derive(Debug)]
#[repr(transparent)]
pub struct Bevy(World);

impl Bevy {
    /// Views a world as a host.
    #[inline(always)]
    #[expect(
        unsafe_code,
        reason = "the orphan rule asks for a wrapper, and Bevy only lends its world"
    )]
    pub(crate) fn wrap(world: &mut World) -> &mut Self {
        // SAFETY: `Bevy` is a `repr(transparent)` wrapper of `World` with no invariant of its own,
        // and the result takes over the exclusive borrow of `world`.
        unsafe { &mut *std::ptr::from_mut(world).cast() }
    }
}

impl Host for Bevy {
    type Entity = Entity;
    const BATCH: Range<usize> = 8..256;
    const PLACEHOLDER: Entity = Entity::PLACEHOLDER;

    #[inline]
    fn to_ref(entity: Entity) -> EntityRef {
        EntityRef::from_bits(entity.to_bits())
    }

    fn world(&mut self) -> &mut dyn Any {
        &mut self.0
    }
}

impl WorldOf<Bevy> for World {}

/// The entity that a mount has put in a field. Bits that are no Bevy id give `Entity::PLACEHOLDER`.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// #[derive(Component, prebake::FromAsset)]
/// struct Follow {
///     #[asset(with = prebake_bevy::entity)]
///     target: Entity,
/// }
/// ```
#[must_use]
#[inline]
pub fn entity(mounted: EntityRef) -> Entity {
    Entity::try_from_bits(mounted.to_bits()).unwrap_or(Entity::PLACEHOLDER)
}

#[doc(hidden)]
impl<S: Slots> Store<S> for Bevy {
    const WRITER: &'static Writer = &(S::read_boxed as Writer);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spawn_one(
        &mut self,
        head: impl FnOnce() -> Head<Entity>,
        mut values: Values<'_, Entity>,
    ) -> Entity {
        let own = values.read(
            self,
            #[inline(always)]
            |tape| S::read(tape),
        );
        let head = head();
        let entity = with_head!(S, head, |extend| self.0.spawn(extend(&head, own)).id());
        if clashes::<S>() {
            complete(&mut self.0, entity, &head);
        }
        entity
    }

    fn build_one(&mut self, entity: Entity, head: Head<Entity>, mut values: Values<'_, Entity>) {
        let own = values.read(self, S::read);
        if let Ok(mut entity) = self.0.get_entity_mut(entity) {
            with_head!(S, head, |extend| _ = entity.insert(extend(&head, own)));
        }
        if clashes::<S>() {
            complete(&mut self.0, entity, &head);
        }
    }

    fn spawn_column(&mut self, mut column: Column<'_, Entity>) {
        let head = column.head();
        let heads = instance_heads(&column, head);
        let mut bundles = Vec::with_capacity(column.instances());
        column.read_each(self, |tape| bundles.push(S::read(tape)));
        let entities: Vec<Entity> = with_head!(S, head, |extend| {
            let pairs = heads.iter().zip(bundles);
            let extended = pairs.map(|(head, own)| extend(head, own));
            self.0.spawn_batch(extended).collect()
        });
        if clashes::<S>() {
            for (&entity, head) in entities.iter().zip(&heads) {
                complete(&mut self.0, entity, head);
            }
        }
        column.finish(entities.into_iter());
    }
}

#[doc(hidden)]
impl StoreSet for Bevy {
    type Writer = Writer;
    type Scratch = BundleScratch;

    fn spawn_set(
        &mut self,
        set: Set<'_, Self>,
        head: Head<Entity>,
        mut values: Values<'_, Entity>,
    ) -> Entity {
        let own = values.read(self, |tape| Loose::read(set.writers(), tape));
        let entity = self.0.spawn_empty().id();
        own.insert(&mut self.0, entity, &head, set.scratch);
        entity
    }

    fn build_set(
        &mut self,
        set: Set<'_, Self>,
        entity: Entity,
        head: Head<Entity>,
        mut values: Values<'_, Entity>,
    ) {
        let own = values.read(self, |tape| Loose::read(set.writers(), tape));
        own.insert(&mut self.0, entity, &head, set.scratch);
    }

    fn spawn_set_column(&mut self, set: Set<'_, Self>, mut column: Column<'_, Entity>) {
        let heads = instance_heads(&column, column.head());
        let mut all = Vec::with_capacity(column.instances());
        column.read_each(self, |tape| all.push(Loose::read(set.writers(), tape)));
        column.finish(heads.iter().zip(all).map(|(head, own)| {
            let entity = self.0.spawn_empty().id();
            own.insert(&mut self.0, entity, head, set.scratch);
            entity
        }));
    }
}

/// The head of each instance of a column: the `first` one's, with its own scene and parent.
#[inline]
fn instance_heads(column: &Column<'_, Entity>, first: Head<Entity>) -> Vec<Head<Entity>> {
    let mut heads = vec![first; column.instances()];
    let mut rest = heads.iter_mut();
    column.each_scene(|scene| {
        if let Some(head) = rest.next() {
            head.scene = Some(scene);
        }
    });
    let mut rest = heads.iter_mut();
    column.each_parent(|parent| {
        if let Some(head) = rest.next() {
            head.parent = Some(parent);
        }
    });
    heads
}
