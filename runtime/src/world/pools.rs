//! Parking removed instances in a second hecs world, where no query sees them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::TypeId;

use hashbrown::HashMap;
use hecs::{Entity, TypeIdMap};

use super::World;
use super::model::AnyModel;
use super::remove::retire_if_worn_out;
use crate::spawn::host::Attach;
use crate::{Instance, Parent, Prefab, Spawnable, Spawner};

#[derive(Default)]
pub struct Pools {
    attic: hecs::World,
    by_prefab: TypeIdMap<Pool>,
    /// Where each entity of a pooled instance goes after its removal.
    seats: HashMap<Entity, Seat>,
    /// By the instance's first entity.
    loans: HashMap<Entity, Loan>,
}

/// An instance's entities in the attic. One that was despawned straight from hecs is missing.
type Parked = Box<[Option<Entity>]>;

struct Pool {
    cap: usize,
    /// The first is [`PLAIN`].
    shelves: Vec<Shelf>,
}

/// The shelf of the instances that had no model, which suit any.
const PLAIN: usize = 0;

impl Default for Pool {
    fn default() -> Self {
        Self {
            cap: usize::MAX,
            shelves: alloc::vec![Shelf {
                models: Vec::new(),
                instances: Vec::new()
            }],
        }
    }
}

/// The instances that had the same types of models. hecs cannot take off components that are known
/// only by id, so these suit only an instance whose models overwrite them all.
struct Shelf {
    models: Vec<TypeId>,
    instances: Vec<Parked>,
}

#[derive(Clone, Copy)]
struct Seat {
    loan: Entity,
    position: usize,
}

/// An instance that is in use. Its entities may come back in different frames.
struct Loan {
    prefab: TypeId,
    shelf: usize,
    returned: Parked,
    outstanding: usize,
}

impl Pool {
    fn len(&self) -> usize {
        self.shelves.iter().map(|shelf| shelf.instances.len()).sum()
    }

    fn shelf(&mut self, models: Vec<TypeId>) -> usize {
        self.shelves
            .iter()
            .position(|shelf| shelf.models == models)
            .unwrap_or_else(|| {
                self.shelves.push(Shelf {
                    models,
                    instances: Vec::new(),
                });
                self.shelves.len() - 1
            })
    }

    fn take(&mut self, first: usize) -> Option<Parked> {
        self.shelves[first]
            .instances
            .pop()
            .or_else(|| self.shelves[PLAIN].instances.pop())
    }

    /// Drops instances down to the cap. The shelf `last` and the plain one are likeliest to be wanted.
    fn trim(&mut self, attic: &mut hecs::World, last: usize) {
        let mut excess = self.len().saturating_sub(self.cap);
        for position in (PLAIN + 1..self.shelves.len())
            .filter(|&other| other != last)
            .chain([last, PLAIN])
        {
            while excess > 0
                && let Some(parked) = self.shelves[position].instances.pop()
            {
                parked
                    .into_iter()
                    .flatten()
                    .for_each(|entity| _ = attic.despawn(entity));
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
        let Some(&loan) = ids.first() else { return };
        let mut kinds = Vec::new();
        for model in models {
            model.identify(&mut kinds);
        }
        kinds.sort_unstable();
        kinds.dedup();

        let pool = self.by_prefab.entry(prefab).or_default();
        let home = pool.shelf(kinds);
        let mut returned = pool
            .take(home)
            .unwrap_or_else(|| alloc::vec![None; ids.len()].into());
        let mut outstanding = 0;
        for (position, (&entity, parked)) in ids.iter().zip(&mut returned).enumerate() {
            if let Some(components) = parked
                .take()
                .and_then(|parked| self.attic.take(parked).ok())
            {
                ecs.attach(entity, components);
            }
            if ecs.contains(entity) {
                self.seats.insert(entity, Seat { loan, position });
                outstanding += 1;
            }
        }
        if outstanding > 0 {
            self.loans.insert(
                loan,
                Loan {
                    prefab,
                    shelf: home,
                    returned,
                    outstanding,
                },
            );
        }
    }

    #[inline]
    pub fn is_lent(&self, entity: Entity) -> bool {
        self.seats.contains_key(&entity)
    }

    /// Parks an entity if it is a pooled instance's.
    pub fn take_back(&mut self, ecs: &mut hecs::World, entity: Entity) {
        let Some(seat) = self.seats.remove(&entity) else {
            return;
        };
        let Some(loan) = self.loans.get_mut(&seat.loan) else {
            return;
        };
        loan.returned[seat.position] = park(ecs, &mut self.attic, entity);
        loan.outstanding -= 1;
        if loan.outstanding == 0
            && let Some(Loan {
                prefab,
                shelf,
                returned,
                ..
            }) = self.loans.remove(&seat.loan)
        {
            let pool = self.by_prefab.entry(prefab).or_default();
            pool.shelves[shelf].instances.push(returned);
            pool.trim(&mut self.attic, shelf);
        }
    }
}

/// A prefab has one pool, whether its type or an `AnyPrefab` names it.
fn id_of<P: Prefab>(prefab: P) -> TypeId {
    P::outline(prefab.variant()).id
}

fn park(ecs: &mut hecs::World, attic: &mut hecs::World, entity: Entity) -> Option<Entity> {
    _ = ecs.remove_one::<Parent>(entity);
    let parked = attic.spawn(ecs.take(entity).ok()?);
    retire_if_worn_out(ecs, entity);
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

    /// Parks at most `cap` instances of a prefab, and drops any beyond that. At first there is no cap.
    pub fn cap_pool<P: Prefab>(&mut self, prefab: P, cap: usize) {
        let pool = self.pools.by_prefab.entry(id_of(prefab)).or_default();
        pool.cap = cap;
        pool.trim(&mut self.pools.attic, PLAIN);
    }

    /// Parks instances of a prefab until there are `count` that suit any model, or as many as the cap.
    ///
    /// `prepare` attaches the costly components to each. The instances are never listed as created.
    pub fn prewarm<P: Spawnable<hecs::World>>(
        &mut self,
        prefab: P,
        count: usize,
        mut prepare: impl FnMut(&mut hecs::World, &Instance<P>),
    ) {
        let pool = self.pools.by_prefab.entry(id_of(prefab)).or_default();
        for _ in pool.shelves[PLAIN].instances.len()..count.min(pool.cap) {
            let instance = Spawner::new(prefab, &mut self.ecs).spawn();
            prepare(&mut self.ecs, &instance);
            let parked = instance
                .entities()
                .iter()
                .map(|&entity| park(&mut self.ecs, &mut self.pools.attic, entity));
            pool.shelves[PLAIN].instances.push(parked.collect());
        }
        pool.trim(&mut self.pools.attic, PLAIN);
        self.order_free_ids();
    }
}
