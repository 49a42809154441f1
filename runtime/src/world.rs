//! A hecs world with a life cycle.
//!
//! hecs keeps the components. All else that is known of an entity is in the [`Ledger`], so that no
//! change of status moves it between archetypes. Requests take `&self`, to be possible during a
//! query, and so the ledger and the queue are behind locks. No user's code runs under one.

mod actors;
mod build;
mod create;
mod groups;
mod ledger;
mod list;
mod listed;
mod model;
mod pools;
mod remove;
mod transforms;
mod tree;

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::{fmt, mem};

pub use create::{Creation, CreationIds};
use hecs::Entity;
use ledger::Ledger;
pub use listed::Listed;
pub use model::{Model, OfBuilder, OfBundle, OfPrefab};
use spin::RwLock;
use spin::mutex::SpinMutex;
pub use tree::ReparentError;

#[doc = include_str!("../doc/world.md")]
#[derive(Default)]
pub struct World {
    ecs: hecs::World,
    ledger: RwLock<Ledger>,
    queue: SpinMutex<build::Queue>,
    /// The entities that the next step lists as created.
    built: Vec<Entity>,
    created: Vec<Entity>,
    removed: Vec<Entity>,
    /// The `on_ready` of each creation in `built` and, in front, of those in `created` that are due.
    callbacks: SpinMutex<VecDeque<create::OnReady>>,
    due: usize,
    switches: groups::Switches,
    pools: pools::Pools,
    actors: actors::Actors,
    transforms: transforms::Transforms,
    reuses_lowest_first: bool,
}

/// Where an entity is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It has an id, and the next step builds it.
    Pending,
    /// It [exists](World::exists).
    Alive,
    /// It has been removed. Its components stay until the end of the frame that lists it as
    /// [removed](World::removed).
    Removed,
    /// Nothing is left of it.
    Gone,
}

impl World {
    /// An empty world.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The entities, to query.
    #[must_use]
    pub fn ecs(&self) -> &hecs::World {
        &self.ecs
    }

    /// The entities, to change. See [going around the life cycle](Self#going-around-the-life-cycle).
    pub fn ecs_mut(&mut self) -> &mut hecs::World {
        &mut self.ecs
    }

    /// Starts a frame, for a program without a [schedule](crate::schedule).
    ///
    /// It drops the last frame's removed entities, builds the pending ones, refills
    /// [`created`](Self::created) and [`removed`](Self::removed), updates the transforms, and calls
    /// each `on_ready`.
    pub fn step(&mut self) {
        self.advance();
        self.call_on_ready();
    }

    /// Where an entity is in its life.
    #[must_use]
    pub fn status(&self, entity: Entity) -> Status {
        self.ledger.read().status(&self.ecs, entity)
    }

    /// Whether an entity has been built, and neither it nor an ancestor has been removed.
    #[must_use]
    pub fn exists(&self, entity: Entity) -> bool {
        self.status(entity) == Status::Alive
    }

    /// A step, up to the `on_ready` calls.
    pub(crate) fn advance(&mut self) {
        self.ecs.flush();
        if self.is_unused() {
            return;
        }
        self.ledger.get_mut().follow_parents(&mut self.ecs);
        self.drop_removed();
        self.fulfil(usize::MAX);
        self.order_free_ids();

        self.created.clear();
        mem::swap(&mut self.created, &mut self.built);
        mem::swap(&mut self.removed, &mut self.ledger.get_mut().doomed);
        self.removed.retain(|&entity| self.ecs.contains(entity));
        self.due = self.callbacks.get_mut().len();
        self.transforms.update(&self.ecs, self.ledger.get_mut());
    }

    /// Whether a step has nothing to do, as in a program that uses only events.
    #[inline]
    fn is_unused(&mut self) -> bool {
        self.ecs.is_empty()
            && self.ledger.get_mut().nodes.is_empty()
            && self.queue.get_mut().is_empty()
            && self.callbacks.get_mut().is_empty()
    }

    /// One by one, so that a panic loses none of the others.
    pub(crate) fn call_on_ready(&mut self) {
        while self.due > 0
            && let Some(on_ready) = self.callbacks.get_mut().pop_front()
        {
            self.due -= 1;
            on_ready(self, ());
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = out.debug_struct("World");
        out.field("len", &self.ecs.len())
            .field("created", &self.created)
            .field("removed", &self.removed);
        out.finish_non_exhaustive()
    }
}
