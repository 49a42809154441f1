//! The model of one prefab's pool.

use crate::Gpu;

/// What each entity of a parked instance keeps.
pub type Kept = Vec<Option<Gpu>>;

pub struct Pool {
    pub cap: usize,
    /// The tame instances, then the predators.
    buckets: [Vec<Kept>; 2],
}

impl Default for Pool {
    fn default() -> Self {
        Self {
            cap: usize::MAX,
            buckets: Default::default(),
        }
    }
}

impl Pool {
    pub fn len(&self) -> usize {
        self.buckets.iter().map(Vec::len).sum()
    }

    pub fn take(&mut self, is_predator: bool) -> Option<Kept> {
        let kept = self.buckets[usize::from(is_predator)].pop();
        kept.or_else(|| self.buckets[0].pop())
    }

    pub fn park(&mut self, is_predator: bool, kept: Kept) {
        self.buckets[usize::from(is_predator)].push(kept);
        self.trim();
    }

    pub fn prewarm(&mut self, count: usize, kept: &Kept) {
        while self.buckets[0].len() < count.min(self.cap) {
            self.park(false, kept.clone());
        }
    }

    pub fn trim(&mut self) {
        while self.len() > self.cap {
            self.buckets[1].pop().or_else(|| self.buckets[0].pop());
        }
    }
}
