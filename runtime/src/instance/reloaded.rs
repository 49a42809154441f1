//! The [`Instance`] of a reloaded prefab, whose type has the arrays of the compiled one.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Entities, Ids, Instance, Prefab};
use crate::entity_ref::EntityId;
use crate::reload::Version;

/// Ids that do not fit those arrays. An instance is `Copy` and so can own nothing: these are leaked.
pub struct Resized<E> {
    pub entities: Vec<E>,
    pub roots: Vec<E>,
}

impl<P: Prefab, E: EntityId> Instance<P, E> {
    /// Takes the id of each entity from `id`. A version has at least one.
    pub(super) fn of_version(version: &Version, id: impl FnMut(usize) -> E) -> Self {
        let entities: Vec<E> = (0..version.outline.len).map(id).collect();
        let roots = version.outline.roots.iter();
        let roots: Vec<E> = roots.map(|&root| entities[root as usize]).collect();

        // The tags are picked from where they were when the prefab was compiled.
        let tagged = version.tagged;
        let as_compiled = Entities::<P, E>::from_fn(tagged.len(), |at| entities[tagged[at]]);
        let mut instance = Self::new(version.prefab.position, as_compiled);
        if entities.len() == tagged.len() && roots.len() == instance.roots.as_ref().len() {
            instance.entities.as_mut().copy_from_slice(&entities);
            instance.roots.as_mut().copy_from_slice(&roots);
        } else {
            instance.resized = Some(Box::leak(Box::new(Resized { entities, roots })));
        }
        instance
    }
}
