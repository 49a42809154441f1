//! Each entity's matrix to world space, as of the last update.
//!
//! hecs does not track changes, so an update recomputes those of all that can move. Each matrix is
//! stamped with the update that wrote it, which tells whether a parent is done without anything
//! being cleared. That of a stationary entity holds for every update, until [`refresh`] finds it out
//! of date.

mod refresh;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use hecs::{Entity, Without};

use super::World;
use super::ledger::{Ledger, Mobility, Stationary};
use crate::scene::product;
use crate::{Matrix, Scene, world_matrix};

/// The stamp of a matrix that is about to be recomputed. No update has it.
const STALE: u64 = 0;
/// The stamp of a stationary entity's matrix. It is later than any update.
const LASTING: u64 = u64::MAX;

/// The cache of world matrices.
pub struct Transforms {
    /// By the entity's index.
    slots: Vec<Slot>,
    /// The stamp of the last update.
    pass: u64,
    /// The ancestors that an entity waits for, nearest first.
    waiting: Vec<Entity>,
    /// Each movable entity that has stationary children, and the matrix that theirs are based on.
    carriers: BTreeMap<Entity, Matrix>,
}

impl Default for Transforms {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            pass: STALE + 1,
            waiting: Vec::new(),
            carriers: BTreeMap::new(),
        }
    }
}

/// One entity's matrix, and the pass that wrote it.
#[derive(Clone, Copy)]
struct Slot {
    entity: Entity,
    pass: u64,
    matrix: Matrix,
}

impl Transforms {
    /// Brings every matrix up to date.
    pub fn update(&mut self, ecs: &mut hecs::World, ledger: &mut Ledger) {
        self.pass += 1;
        ledger.settle(ecs);
        self.update_movable(ecs, ledger);
        if !ledger.disturbed.is_empty() || !self.carriers.is_empty() {
            self.refresh(ecs, ledger);
        }
    }

    /// Recomputes the matrix of all that can move. It takes the entities in hecs' order, which is
    /// the fastest, and any ancestors out of turn.
    fn update_movable(&mut self, ecs: &hecs::World, ledger: &Ledger) {
        let pass = self.pass;
        for (entity, scene) in &mut ecs.query::<Without<(Entity, &Scene), &Stationary>>() {
            let mut matrix = scene.matrix();
            if let Some(parent) = ledger.parent(entity) {
                matrix = match self.get(parent) {
                    Some(outer) => product(outer, &matrix),
                    None => product(&self.catch_up(ecs, ledger, parent), &matrix),
                };
            }
            self.set(entity, pass, matrix);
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
            let pass = match ledger.mobility(entity) {
                Mobility::Stationary => LASTING,
                _ => self.pass,
            };
            self.set(entity, pass, matrix);
        }
        matrix
    }

    /// An entity's matrix, if it holds for this pass.
    #[inline]
    fn get(&self, entity: Entity) -> Option<&Matrix> {
        let slot = self.slots.get(entity.id() as usize)?;
        (slot.entity == entity && slot.pass >= self.pass).then_some(&slot.matrix)
    }

    #[inline]
    fn set(&mut self, entity: Entity, pass: u64, matrix: Matrix) {
        let index = entity.id() as usize;
        if index >= self.slots.len() {
            let vacant = Slot {
                entity: Entity::DANGLING,
                pass: STALE,
                matrix,
            };
            self.slots.resize(index + 1, vacant);
        }
        self.slots[index] = Slot {
            entity,
            pass,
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
        self.transforms.update(&mut self.ecs, self.ledger.get_mut());
    }
}
