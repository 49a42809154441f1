//! Parking removed instances in a second hecs world, where no query sees them.
//!
//! A pool recycles components, not ids: a reused instance gets fresh ids, so old handles stay dead.
//! Building a pooled instance opens a [`Loan`] and moves a parked instance's components onto it.
//! Each of its entities is parked when it is dropped, as far as [`layout`] finds that worthwhile,
//! and with the last the instance is in its [`pool`] again.

mod layout;
mod loans;
mod pool;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::TypeId;

use hecs::{Entity, TypeIdMap};
use loans::{Loan, Loans};
use pool::{PLAIN, Pool};

use super::World;
use super::groups::Marker;
use super::model::AnyModel;
use super::remove::despawn;
use crate::host::Attach;
use crate::instance::{self, Outline};
use crate::spawn::job::Build;
use crate::spawn::store::{Head, RootOptions};
use crate::{Instance, Prefab, Spawnable, reload};

/// The pools of all prefabs, and their instances that are in use.
#[derive(Default)]
pub struct Pools {
    /// The parked entities.
    storage: hecs::World,
    all: Vec<Pool>,
    /// A prefab has one pool, whether its type or an `AnyPrefab` names it.
    by_prefab: TypeIdMap<PoolId>,
    loans: Loans,
}

/// A position in [`Pools::all`].
#[derive(Clone, Copy, Default)]
pub struct PoolId(usize);

impl Pools {
    /// A prefab's pool, which starts empty.
    fn of(&mut self, prefab: &Outline) -> PoolId {
        #[cfg(all(feature = "__reload", debug_assertions))]
        self.renew(prefab);
        *self.by_prefab.entry(prefab.id).or_insert_with(|| {
            self.all.push(Pool::new(prefab));
            PoolId(self.all.len() - 1)
        })
    }

    /// Gives a prefab an empty pool if the one that it has is of another version, whose instances may
    /// have other entities and components. What comes back to that one is dropped.
    #[cfg(all(feature = "__reload", debug_assertions))]
    fn renew(&mut self, prefab: &Outline) {
        let Some(id) = self.by_prefab.get_mut(&prefab.id) else {
            return;
        };
        let old = &mut self.all[id.0];
        if old.version != prefab.version {
            let cap = core::mem::take(&mut old.cap);
            old.trim(&mut self.storage, PLAIN);
            *id = PoolId(self.all.len());
            self.all.push(Pool {
                cap,
                ..Pool::new(prefab)
            });
        }
    }

    /// Notes a pooled instance that is about to be built, and gives it what a parked one has.
    pub fn lend(
        &mut self,
        ecs: &mut hecs::World,
        prefab: &Outline,
        models: &mut Vec<Box<dyn AnyModel>>,
        ids: &[Entity],
    ) -> PoolId {
        let id = self.of(prefab);
        let pool = &mut self.all[id.0];
        let bucket = pool.bucket(model_types(models));
        // The parked instance's array is emptied below, and then serves the loan.
        let mut returned = pool
            .take(bucket)
            .unwrap_or_else(|| alloc::vec![None; ids.len()].into());
        for (&entity, parked) in ids.iter().zip(&mut returned) {
            if let Some(parked) = parked.take()
                && let Ok(components) = self.storage.take(parked)
            {
                ecs.attach(entity, components);
            }
        }
        pool.layouts.watch(ecs, ids);
        let loan = Loan {
            pool: id,
            bucket,
            returned,
            ..Loan::default()
        };
        self.loans.open(loan, ecs, ids);
        id
    }

    /// Shows a pool the instance that it has just lent, with the file's components and any `outer`
    /// parent.
    pub fn learn(&mut self, id: PoolId, ecs: &hecs::World, ids: &[Entity], outer: Option<Entity>) {
        self.all[id.0].layouts.learn(ecs, ids, outer);
    }

    /// Whether an entity is a pooled instance's.
    #[inline]
    pub fn is_lent(&self, entity: Entity) -> bool {
        self.loans.slot(entity).is_some()
    }

    /// Has a marker taken off those of these entities that are pooled, when they are parked.
    pub fn keep_out(&mut self, marker: Marker, entities: impl Iterator<Item = Entity>) {
        for entity in entities {
            let Some(slot) = self.loans.slot(entity) else {
                continue;
            };
            let unswitched = &mut self.loans.loan(slot).unswitched;
            if unswitched.iter().all(|known| known.id != marker.id) {
                unswitched.push(marker);
            }
        }
    }

    /// Parks an entity if it is a pooled instance's. It may be gone.
    pub fn take_back(&mut self, ecs: &mut hecs::World, entity: Entity) {
        let Some(slot) = self.loans.slot(entity) else {
            return;
        };
        let loan = self.loans.loan(slot);
        let pool = &mut self.all[loan.pool.0];
        loan.has_returned |= ecs.contains(entity);
        for marker in &loan.unswitched {
            (marker.remove)(ecs, entity);
        }
        loan.returned[slot.position] =
            pool.layouts
                .park(slot.position, entity, ecs, &mut self.storage);
        // Only now, so that a second call finishes the work after a component's panic.
        if let Some(loan) = self.loans.close(slot)
            && loan.has_returned
        {
            pool.buckets[loan.bucket].instances.push(loan.returned);
            pool.trim(&mut self.storage, loan.bucket);
        }
    }
}

/// The key of the bucket for an instance with these models.
fn model_types(models: &mut Vec<Box<dyn AnyModel>>) -> Vec<TypeId> {
    let mut types = Vec::new();
    if !models.is_empty() {
        let identified = core::mem::take(models).into_iter();
        *models = identified.map(|model| model.identify(&mut types)).collect();
        types.sort_unstable();
        types.dedup();
    }
    types
}

/// An instance that is only on its way to a pool. What is not parked, after a panic, is despawned.
struct Prewarming<'a> {
    ecs: &'a mut hecs::World,
    ids: &'a [Entity],
}

impl Drop for Prewarming<'_> {
    fn drop(&mut self) {
        for &entity in self.ids {
            despawn(self.ecs, entity);
        }
    }
}

impl World {
    /// How many instances of a prefab are parked.
    #[must_use]
    pub fn parked<P: Prefab>(&self, prefab: P) -> usize {
        let id = self.pools.by_prefab.get(&P::outline(prefab.variant()).id);
        id.map_or(0, |id| self.pools.all[id.0].len())
    }

    /// Parks at most `cap` instances of a prefab, and drops any beyond that. At first there is no
    /// cap.
    pub fn cap_pool<P: Prefab>(&mut self, prefab: P, cap: usize) {
        let variant = reload::current::<P, hecs::World>(prefab.variant());
        let id = self.pools.of(reload::outline::<P>(variant));
        let pool = &mut self.pools.all[id.0];
        pool.cap = cap;
        pool.trim(&mut self.pools.storage, PLAIN);
    }

    /// Parks instances of a prefab until there are `count` that suit any model, or as many as the
    /// cap.
    ///
    /// `prepare` attaches the costly components to each. The instances are never listed as created.
    pub fn prewarm<P: Spawnable<hecs::World>>(
        &mut self,
        prefab: P,
        count: usize,
        mut prepare: impl FnMut(&mut hecs::World, &Instance<P>),
    ) {
        self.ledger.get_mut().expect_despawns();
        let variant = reload::current::<P, hecs::World>(prefab.variant());
        let id = self.pools.of(reload::outline::<P>(variant));
        let pool = &mut self.pools.all[id.0];
        let storage = &mut self.pools.storage;
        for _ in pool.buckets[PLAIN].instances.len()..count.min(pool.cap) {
            let instance: Instance<P> = instance::reserve(variant, |_| self.ecs.spawn(()));
            let ids = instance.entities();
            let guard = Prewarming {
                ecs: &mut self.ecs,
                ids,
            };
            pool.layouts.watch(guard.ecs, ids);
            let ignore_heads = &mut |_: &Head<'_, _>| {};
            let mut job = Build::new(guard.ecs, ids, &RootOptions::NONE, ignore_heads);
            reload::build::<P, _>(variant, &mut job);
            pool.layouts.learn(guard.ecs, ids, None);
            prepare(guard.ecs, &instance);

            let park =
                |(position, &entity)| pool.layouts.park(position, entity, guard.ecs, storage);
            let parked = ids.iter().enumerate().map(park).collect();
            pool.buckets[PLAIN].instances.push(parked);
            pool.trim(storage, PLAIN);
        }
        self.order_free_ids();
    }
}
