//! Decides which sets of components get code of their own.
//!
//! An ECS compiles its spawning code for each bundle type, which is most of what a prefab costs an
//! optimised build. So the sets that the most entities have become bundles. The others are spawned
//! from a table, which needs code only for each single component.

use std::cmp::Reverse;

use prebake_syntax::sort;

use super::{Interner, Slot};

/// One of a call's [`Sets`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SetId(usize);

/// The different sets of components that a call's entities have.
pub(super) struct Sets {
    list: Interner<Vec<Slot>>,
    /// How many entities have each.
    uses: Vec<usize>,
}

impl Sets {
    pub fn new() -> Self {
        Self {
            list: Interner::new(),
            uses: Vec::new(),
        }
    }

    pub fn intern(&mut self, slots: Vec<Slot>) -> SetId {
        let position = self.list.intern(slots);
        self.uses.resize(self.list.items.len(), 0);
        SetId(position)
    }

    pub fn count_use(&mut self, SetId(position): SetId) {
        self.uses[position] += 1;
    }
}

/// The lists of components that need a type.
pub(super) struct Bundles<'a> {
    sets: &'a Sets,
    /// Whether each set is a bundle.
    is_bundle: Vec<bool>,
    /// The result, which grows as the prefabs ask.
    pub list: Interner<Vec<Slot>>,
}

impl<'a> Bundles<'a> {
    /// Chooses the `max` most used sets. Of two that are used as often, the earlier wins.
    pub fn choose(sets: &'a Sets, max: usize) -> Self {
        let mut ranking: Vec<usize> = (0..sets.uses.len()).collect();
        sort::by_key(&mut ranking, |&set| (Reverse(sets.uses[set]), set));
        let mut is_bundle = vec![false; ranking.len()];
        for set in ranking.into_iter().take(max) {
            is_bundle[set] = true;
        }
        Self {
            sets,
            is_bundle,
            list: Interner::new(),
        }
    }

    pub fn is_bundle(&self, SetId(set): SetId) -> bool {
        self.is_bundle[set]
    }

    /// The position in the list of a whole set.
    pub fn whole(&mut self, SetId(set): SetId) -> usize {
        self.list.intern(self.sets.list.items[set].clone())
    }

    /// The position in the list of each component of a set, by itself.
    pub fn one_by_one(&mut self, SetId(set): SetId) -> impl Iterator<Item = usize> {
        let slots = self.sets.list.items[set].iter();
        slots.map(|&slot| self.list.intern(vec![slot]))
    }
}
