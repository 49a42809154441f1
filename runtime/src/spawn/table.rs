//! Spawning a set of components that has no code of its own.
//!
//! An ECS compiles its spawning code anew for each bundle type, and a real game has hundreds of
//! sets of components. So only a call's most used sets become bundles. Each other one is a row of
//! a [`Table`], which lists its components' *writers*. A writer is compiled once per component
//! type: it reads that component, and hands it to the host's own way of building an entity at run
//! time.
//!
//! # Example
//!
//! With the writers of `[health, light, name]`, the sets `[[0, 2], [1, 2]]` are `{health name}` and
//! `{light name}`. In a prefab with three bundles, a plan names the first of them as bundle 3.

use super::store::{Column, Head, Values};
use crate::Host;

/// A host that can store components whose types it learns one at a time.
pub trait StoreSet: Host {
    /// What it needs of one component's type.
    #[doc(hidden)]
    type Writer: 'static;

    /// Memory that the entities of one spawn reuse.
    #[doc(hidden)]
    type Scratch: Default;

    /// As [`Store::spawn_one`](super::store::Store::spawn_one).
    #[doc(hidden)]
    fn spawn_set(
        &mut self,
        set: Set<'_, Self>,
        head: Head<'_, Self::Entity>,
        values: Values<'_, Self::Entity>,
    ) -> Self::Entity;

    /// As [`Store::build_one`](super::store::Store::build_one).
    #[doc(hidden)]
    fn build_set(
        &mut self,
        set: Set<'_, Self>,
        entity: Self::Entity,
        head: Head<'_, Self::Entity>,
        values: Values<'_, Self::Entity>,
    );

    /// As [`Store::spawn_column`](super::store::Store::spawn_column).
    #[doc(hidden)]
    fn spawn_set_column(&mut self, set: Set<'_, Self>, column: Column<'_, Self::Entity>);
}

/// The sets of components of one prefab that are no bundles.
#[expect(missing_debug_implementations, reason = "only generated code names it")]
pub struct Table<'a, H: StoreSet> {
    /// One for each component that any of the sets has.
    pub writers: &'a [&'static H::Writer],
    /// The positions of each set's writers, in tape order.
    pub sets: &'static [&'static [u32]],
}

impl<H: StoreSet> Table<'_, H> {
    /// The set at `index`.
    pub(super) fn set<'a>(&'a self, index: usize, scratch: &'a mut H::Scratch) -> Set<'a, H> {
        Set {
            all_writers: self.writers,
            positions: self.sets[index],
            scratch,
        }
    }
}

/// One set of a [`Table`], as the host is handed it.
#[expect(missing_debug_implementations, reason = "only host crates name it")]
pub struct Set<'a, H: StoreSet> {
    all_writers: &'a [&'static H::Writer],
    positions: &'static [u32],
    /// As the last set has left it.
    pub scratch: &'a mut H::Scratch,
}

impl<'a, H: StoreSet> Set<'a, H> {
    /// The writer of each component, in tape order.
    pub fn writers(&self) -> impl Iterator<Item = &'static H::Writer> + use<'a, H> {
        let all = self.all_writers;
        let positions = self.positions.iter();
        positions.map(move |&position| all[position as usize])
    }
}
