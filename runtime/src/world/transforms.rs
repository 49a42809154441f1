//! Each entity's matrix to world space, as of the last update.
//!
//! hecs does not track changes, so an update recomputes them all. Each matrix is stamped with the
//! update that wrote it, which tells whether a parent is done without anything being cleared.

use alloc::vec::Vec;

use hecs::Entity;

use super::World;
use super::ledger::Ledger;
use crate::scene::product;
use crate::{Matrix, Scene, world_matrix};

/// The cache of world matrices.
#[derive(Default)]
pub struct Transforms {
    /// By the entity's index.
    slots: Vec<Slot>,
    /// How many updates there have been.
    pass: u64,
    /// The ancestors that an entity waits for, nearest first.
    waiting: Vec<Entity>,
}

/// One entity's matrix, and the pass that wrote it.
#[derive(Clone, Copy)]
struct Slot {
    entity: Entity,
    pass: u64,
    matrix: Matrix,
}

impl Transforms {
    /// Recomputes every matrix. It takes the entities in hecs' order, which is the fastest, and any
    /// ancestors out of turn.
    pub fn update(&mut self, ecs: &hecs::World, ledger: &Ledger) {
        self.pass += 1;
        for (entity, scene) in &mut ecs.query::<(Entity, &Scene)>() {
            let mut matrix = scene.matrix();
            if let Some(parent) = ledger.parent(entity) {
                matrix = match self.get(parent) {
                    Some(outer) => product(outer, &matrix),
                    None => product(&self.catch_up(ecs, ledger, parent), &matrix),
                };
            }
            self.set(entity, matrix);
        }
    }

    /// Updates an entity and those of its ancestors that are behind. One without a scene is the
    /// identity.
    #[inline(never)]
    pub fn catch_up(&mut self, ecs: &hecs::World, ledger: &Ledger, entity: Entity) -> Matrix {
        // Up to the nearest ancestor that is done, and then back down. Depth costs no stack.
        let mut next = Some(entity);
        let mut matrix = loop {
            let Some(entity) = next else {
                break Scene::IDENTITY.matrix();
            };
            if let Some(&matrix) = self.get(entity) {
                break matrix;
            }
            self.waiting.push(entity);
            next = ledger.parent(entity);
        };
        while let Some(entity) = self.waiting.pop() {
            // The slot of a despawned entity may be another's by now.
            let Ok(components) = ecs.entity(entity) else {
                matrix = Scene::IDENTITY.matrix();
                continue;
            };
            if let Some(scene) = components.get::<&Scene>() {
                matrix = product(&matrix, &scene.matrix());
            }
            self.set(entity, matrix);
        }
        matrix
    }

    /// An entity's matrix, if this pass has written it.
    #[inline]
    fn get(&self, entity: Entity) -> Option<&Matrix> {
        let slot = self.slots.get(entity.id() as usize)?;
        (slot.entity == entity && slot.pass == self.pass).then_some(&slot.matrix)
    }

    #[inline]
    fn set(&mut self, entity: Entity, matrix: Matrix) {
        let index = entity.id() as usize;
        if index >= self.slots.len() {
            let vacant = Slot {
                entity: Entity::DANGLING,
                pass: 0,
                matrix,
            };
            self.slots.resize(index + 1, vacant);
        }
        self.slots[index] = Slot {
            entity,
            pass: self.pass,
            matrix,
        };
    }
}

impl World {
    /// The matrix from an entity's own space to the world's, if it has a [`Scene`].
    ///
    /// It is as of the last step or [`update_transforms`](Self::update_transforms). For an entity
    /// that was spawned straight into hecs since, it is worked out as [`world_matrix`] does.
    ///
    /// # Panics
    ///
    /// Only for such an entity, if a query borrows `Scene` mutably meanwhile.
    #[must_use]
    pub fn transform(&self, entity: Entity) -> Option<Matrix> {
        if !self.ecs.satisfies::<&Scene>(entity) {
            return None;
        }
        let cached = self.transforms.get(entity).copied();
        cached.or_else(|| world_matrix(&self.ecs, entity))
    }

    /// Updates every [`transform`](Self::transform) and the hierarchy now, say between moving and
    /// drawing.
    pub fn update_transforms(&mut self) {
        self.ledger.get_mut().sync_parents(&mut self.ecs);
        self.transforms.update(&self.ecs, self.ledger.get_mut());
    }
}
