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

use crate::bundle::{Slots, Typed};
use crate::head::{Additions, with_additions};
use crate::loose::{Loose, Writer};
#[cfg(feature = "__reload")]
use crate::reload::{Boxed, Origin, Tracked, loose};

/// Bevy as a [`Host`]. Bound a prefab by `Spawnable<Bevy>` to write code for any.
#[derive(Debug)]
#[repr(transparent)]
pub struct Bevy(pub(crate) World);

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

    fn reserve(&mut self) -> Entity {
        self.0.spawn_empty().id()
    }

    fn world(&mut self) -> &mut dyn Any {
        &mut self.0
    }

    #[cfg(feature = "__reload")]
    const RELOADS: bool = true;

    #[cfg(feature = "__reload")]
    fn origin(&mut self, entity: Entity) -> Option<&mut Origin> {
        Some(&mut self.0.get_mut::<Tracked>(entity)?.into_inner().0)
    }

    #[cfg(feature = "__reload")]
    fn set_origin(&mut self, entity: Entity, origin: Origin) {
        if let Ok(mut entity) = self.0.get_entity_mut(entity) {
            entity.insert(Tracked(origin));
        }
    }

    #[cfg(feature = "__reload")]
    fn build_boxed(&mut self, entity: Entity, head: &Head<'_, Entity>, components: Vec<Boxed>) {
        loose(components).insert(&mut self.0, entity, head, &mut BundleScratch::default());
    }
}

impl WorldOf<Bevy> for World {}

/// The entity that a mount has put in a field. Bits that are no Bevy id give `Entity::PLACEHOLDER`.
///
/// A field of the type `Entity` needs no conversion. This is for a type that serves hecs too.
#[must_use]
#[inline]
pub fn entity(mounted: EntityRef) -> Entity {
    Entity::try_from_bits(mounted.to_bits()).unwrap_or(Entity::PLACEHOLDER)
}

#[doc(hidden)]
impl<S: Slots> Store<S> for Bevy {
    const WRITER: &'static Writer = &(S::read_boxed as Writer);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spawn_one<'a>(
        &mut self,
        head: impl FnOnce() -> Head<'a, Entity>,
        mut values: Values<'_, Entity>,
    ) -> Entity {
        let mut own = values.read(
            self,
            #[inline(always)]
            |tape| Typed::<S>(S::read(tape)),
        );
        let additions = Additions::new(&head(), &mut own);
        let world = &mut self.0;
        let entity = with_additions!(additions, |extend| world
            .spawn(extend(&additions, own.0))
            .id());
        additions.complete(world, entity);
        entity
    }

    fn build_one(
        &mut self,
        entity: Entity,
        head: Head<'_, Entity>,
        mut values: Values<'_, Entity>,
    ) {
        let mut own = Typed::<S>(values.read(self, S::read));
        let additions = Additions::new(&head, &mut own);
        if let Ok(mut entity) = self.0.get_entity_mut(entity) {
            with_additions!(additions, |extend| _ =
                entity.insert(extend(&additions, own.0)));
        }
        additions.complete(&mut self.0, entity);
    }

    fn spawn_column(&mut self, mut column: Column<'_, Entity>) {
        let mut bundles = Vec::with_capacity(column.instances());
        column.read_each(self, |tape| bundles.push(Typed::<S>(S::read(tape))));
        let instances = bundles.iter_mut().enumerate();
        let all: Vec<Additions> = instances
            .map(|(instance, own)| Additions::new(&column.head(instance), own))
            .collect();
        let Some(first) = all.first() else { return };
        let entities: Vec<Entity> = with_additions!(first, |extend| {
            let pairs = all.iter().zip(bundles);
            let extended = pairs.map(|(additions, own)| extend(additions, own.0));
            self.0.spawn_batch(extended).collect()
        });
        for &entity in &entities {
            first.complete(&mut self.0, entity);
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
        head: Head<'_, Entity>,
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
        head: Head<'_, Entity>,
        mut values: Values<'_, Entity>,
    ) {
        let own = values.read(self, |tape| Loose::read(set.writers(), tape));
        own.insert(&mut self.0, entity, &head, set.scratch);
    }

    fn spawn_set_column(&mut self, set: Set<'_, Self>, mut column: Column<'_, Entity>) {
        let mut all = Vec::with_capacity(column.instances());
        column.read_each(self, |tape| all.push(Loose::read(set.writers(), tape)));
        let heads: Vec<_> = (0..all.len()).map(|at| column.head(at)).collect();
        column.finish(heads.iter().zip(all).map(|(head, own)| {
            let entity = self.0.spawn_empty().id();
            own.insert(&mut self.0, entity, head, set.scratch);
            entity
        }));
    }
}
