//! Parking removed instances in a second hecs world, where no query sees them.
//!
//! A pool recycles components, not ids: a reused instance gets fresh ids, so old handles stay dead.
//! Building a pooled instance opens a [`Loan`] and moves a parked instance's components onto it.
//! Each of its entities is parked when it is dropped, and with the last the instance is in its pool
//! again.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::TypeId;

use hashbrown::HashMap;
use hecs::{Entity, TypeIdMap};

use super::World;
use super::model::AnyModel;
use super::remove::retire_if_last_generation;
use crate::host::Attach;
use crate::{Instance, Parent, Prefab, Spawnable, Spawner};

/// The pools of all prefabs, and their instances that are in use.
#[derive(Default)]
pub struct Pools {
    /// The parked entities.
    storage: hecs::World,
    by_prefab: TypeIdMap<Pool>,
    /// Where each entity of a pooled instance goes after its removal.
    slots: HashMap<Entity, LoanSlot>,
    /// The instances in use, by their first entity.
    loans: HashMap<Entity, Loan>,
}

/// An instance's entities in [`Pools::storage`]. One that was despawned straight from hecs is
/// missing.
type Parked = Box<[Option<Entity>]>;

/// The parked instances of one prefab.
struct Pool {
    /// How many it keeps at most.
    cap: usize,
    /// The first is [`PLAIN`].
    buckets: Vec<Bucket>,
}

/// The bucket of the instances that had no model, which suit any.
const PLAIN: usize = 0;

impl Default for Pool {
    fn default() -> Self {
        Self {
            cap: usize::MAX,
            buckets: alloc::vec![Bucket::default()],
        }
    }
}

/// The instances that had the same types of models. hecs cannot take off components that are known
/// only by id, so these suit only an instance whose models overwrite them all.
#[derive(Default)]
struct Bucket {
    /// Those types, sorted.
    models: Vec<TypeId>,
    instances: Vec<Parked>,
}

/// An entity's place in a [`Loan`].
#[derive(Clone, Copy)]
struct LoanSlot {
    /// Its key in [`Pools::loans`].
    loan: Entity,
    position: usize,
}

/// An instance that is in use. Its entities may come back in different frames.
struct Loan {
    prefab: TypeId,
    /// The bucket that it goes back to.
    bucket: usize,
    /// Those of its entities that are parked already.
    returned: Parked,
    /// How many are not.
    outstanding: usize,
}

impl Pool {
    fn len(&self) -> usize {
        self.buckets
            .iter()
            .map(|bucket| bucket.instances.len())
            .sum()
    }

    /// The position of the bucket for these types of models, which is added if it is new.
    fn bucket(&mut self, models: Vec<TypeId>) -> usize {
        let found = self
            .buckets
            .iter()
            .position(|bucket| bucket.models == models);
        found.unwrap_or_else(|| {
            self.buckets.push(Bucket {
                models,
                instances: Vec::new(),
            });
            self.buckets.len() - 1
        })
    }

    /// Takes an instance from the bucket `preferred`, or else from the plain one.
    fn take(&mut self, preferred: usize) -> Option<Parked> {
        let parked = self.buckets[preferred].instances.pop();
        parked.or_else(|| self.buckets[PLAIN].instances.pop())
    }

    /// Drops instances down to the cap. The bucket `recent` and then the plain one are emptied
    /// last, as they are the likeliest to be wanted.
    fn trim(&mut self, storage: &mut hecs::World, recent: usize) {
        let mut excess = self.len().saturating_sub(self.cap);
        let others = (PLAIN + 1..self.buckets.len()).filter(|&other| other != recent);
        for position in others.chain([recent, PLAIN]) {
            while excess > 0
                && let Some(parked) = self.buckets[position].instances.pop()
            {
                for entity in parked.into_iter().flatten() {
                    _ = storage.despawn(entity);
                }
                excess -= 1;
            }
        }
    }
}

impl Pools {
    /// Notes a pooled instance that is about to be built, and gives it what a parked one has.
    pub fn lend(
        &mut self,
        ecs: &mut hecs::World,
        prefab: TypeId,
        models: &[Box<dyn AnyModel>],
        ids: &[Entity],
    ) {
        let Some(&first) = ids.first() else { return };
        let pool = self.by_prefab.entry(prefab).or_default();
        let bucket = pool.bucket(model_types(models));
        // The parked instance's array is emptied below, and then serves the loan.
        let mut returned = pool
            .take(bucket)
            .unwrap_or_else(|| alloc::vec![None; ids.len()].into());
        let mut outstanding = 0;
        for (position, (&entity, parked)) in ids.iter().zip(&mut returned).enumerate() {
            if let Some(parked) = parked.take()
                && let Ok(components) = self.storage.take(parked)
            {
                ecs.attach(entity, components);
            }
            if ecs.contains(entity) {
                let slot = LoanSlot {
                    loan: first,
                    position,
                };
                self.slots.insert(entity, slot);
                outstanding += 1;
            }
        }
        if outstanding > 0 {
            let loan = Loan {
                prefab,
                bucket,
                returned,
                outstanding,
            };
            self.loans.insert(first, loan);
        }
    }

    /// Whether an entity is a pooled instance's.
    #[inline]
    pub fn is_lent(&self, entity: Entity) -> bool {
        self.slots.contains_key(&entity)
    }

    /// Parks an entity if it is a pooled instance's.
    pub fn take_back(&mut self, ecs: &mut hecs::World, entity: Entity) {
        let Some(slot) = self.slots.remove(&entity) else {
            return;
        };
        let Some(loan) = self.loans.get_mut(&slot.loan) else {
            return;
        };
        loan.returned[slot.position] = park(ecs, &mut self.storage, entity);
        loan.outstanding -= 1;
        if loan.outstanding == 0
            && let Some(loan) = self.loans.remove(&slot.loan)
        {
            let pool = self.by_prefab.entry(loan.prefab).or_default();
            pool.buckets[loan.bucket].instances.push(loan.returned);
            pool.trim(&mut self.storage, loan.bucket);
        }
    }
}

/// The key of the [`Bucket`] for an instance with these models.
fn model_types(models: &[Box<dyn AnyModel>]) -> Vec<TypeId> {
    let mut types = Vec::new();
    for model in models {
        model.identify(&mut types);
    }
    types.sort_unstable();
    types.dedup();
    types
}

/// A prefab has one pool, whether its type or an `AnyPrefab` names it.
fn id_of<P: Prefab>(prefab: P) -> TypeId {
    P::outline(prefab.variant()).id
}

/// Moves an entity's components, but for its parent, to `storage`. Gives its id there.
fn park(ecs: &mut hecs::World, storage: &mut hecs::World, entity: Entity) -> Option<Entity> {
    _ = ecs.remove_one::<Parent>(entity);
    let parked = storage.spawn(ecs.take(entity).ok()?);
    retire_if_last_generation(ecs, entity);
    Some(parked)
}

impl World {
    /// How many instances of a prefab are parked.
    #[must_use]
    pub fn parked<P: Prefab>(&self, prefab: P) -> usize {
        self.pools
            .by_prefab
            .get(&id_of(prefab))
            .map_or(0, Pool::len)
    }

    /// Parks at most `cap` instances of a prefab, and drops any beyond that. At first there is no
    /// cap.
    pub fn cap_pool<P: Prefab>(&mut self, prefab: P, cap: usize) {
        let pool = self.pools.by_prefab.entry(id_of(prefab)).or_default();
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
        let pool = self.pools.by_prefab.entry(id_of(prefab)).or_default();
        for _ in pool.buckets[PLAIN].instances.len()..count.min(pool.cap) {
            let instance = Spawner::new(prefab, &mut self.ecs).spawn();
            prepare(&mut self.ecs, &instance);
            let parked = instance
                .entities()
                .iter()
                .map(|&entity| park(&mut self.ecs, &mut self.pools.storage, entity));
            pool.buckets[PLAIN].instances.push(parked.collect());
        }
        pool.trim(&mut self.pools.storage, PLAIN);
        self.order_free_ids();
    }
}
