//! The parked instances of one prefab, sorted by the models that they had.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::TypeId;

use hecs::Entity;

use super::layout::Layouts;
use crate::instance::Outline;

/// An instance's entities in the pools' storage. One that had nothing to keep is missing.
pub type Parked = Box<[Option<Entity>]>;

/// The bucket of the instances that had no model, which suit any.
pub const PLAIN: usize = 0;

/// The parked instances of one prefab.
pub struct Pool {
    /// How many it keeps at most.
    pub cap: usize,
    /// The first is [`PLAIN`].
    pub buckets: Vec<Bucket>,
    pub layouts: Layouts,
    /// That of the prefab's outline.
    #[cfg(all(feature = "__reload", debug_assertions))]
    pub version: usize,
}

/// The instances that had the same types of models. hecs cannot take off components that are known
/// only by id, so these suit only an instance whose models overwrite them all.
#[derive(Default)]
pub struct Bucket {
    /// Those types, sorted.
    models: Vec<TypeId>,
    pub instances: Vec<Parked>,
}

impl Pool {
    /// An empty pool for a prefab.
    pub fn new(prefab: &Outline) -> Self {
        Self {
            cap: usize::MAX,
            buckets: alloc::vec![Bucket::default()],
            layouts: Layouts::new(prefab.len),
            #[cfg(all(feature = "__reload", debug_assertions))]
            version: prefab.version,
        }
    }

    pub fn len(&self) -> usize {
        self.buckets
            .iter()
            .map(|bucket| bucket.instances.len())
            .sum()
    }

    /// The position of the bucket for these types of models, which is added if it is new.
    pub fn bucket(&mut self, models: Vec<TypeId>) -> usize {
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
    pub fn take(&mut self, preferred: usize) -> Option<Parked> {
        let parked = self.buckets[preferred].instances.pop();
        parked.or_else(|| self.buckets[PLAIN].instances.pop())
    }

    /// Drops instances down to the cap. The bucket `recent` and then the plain one are emptied
    /// last, as they are the likeliest to be wanted.
    pub fn trim(&mut self, storage: &mut hecs::World, recent: usize) {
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
