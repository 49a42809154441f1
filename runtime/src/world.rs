//! A hecs world with a life cycle.
//!
//! hecs keeps the components. All else that is known of an entity is in the [`Ledger`], so that no
//! change of status moves it between archetypes. Requests take `&self`, to be possible during a
//! query, and so the ledger and the queue are behind locks. No user's code runs under one.
//!
//! [`create`] reserves ids and puts a request in the [`queue`], and the next step has [`build`]
//! fulfil it. [`remove`] marks entities in the ledger, the next step lists them, and the one after
//! drops them or parks them in [`pools`]. Most child modules add one topic's methods to [`World`].

mod actors;
mod build;
mod create;
mod groups;
mod ledger;
mod list;
mod listed;
mod model;
mod pools;
mod queue;
#[cfg(feature = "__reload")]
mod reload;
mod remove;
mod stationary;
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
    queue: SpinMutex<queue::Queue>,
    /// The entities that the next step lists as created.
    built: Vec<Entity>,
    /// The entities that this frame lists as created.
    created: Vec<Entity>,
    /// The entities that this frame lists as removed, and that the next step drops.
    removed: Vec<Entity>,
    /// Each `on_ready` that has not been called, oldest first. The lock only makes the world
    /// `Sync`.
    callbacks: SpinMutex<VecDeque<queue::OnReady>>,
    /// How many callbacks, from the front, belong to `created` and so are called in this frame.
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

    /// The entities, to change. See [going around the life
    /// cycle](Self#going-around-the-life-cycle).
    #[inline]
    pub fn ecs_mut(&mut self) -> &mut hecs::World {
        self.ledger.get_mut().expect_despawns();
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
        self.created.clear();
        self.ledger.get_mut().sweep(&self.ecs);
        self.ledger.get_mut().sync_parents(&mut self.ecs);
        self.drop_removed();
        // These are from `spawn_now`, and there has been time to despawn them.
        self.built.retain(|&entity| self.ecs.contains(entity));
        self.fulfil(usize::MAX);
        self.order_free_ids();
        self.refill_lists();
        self.due = self.callbacks.get_mut().len();
        self.transforms.update(&mut self.ecs, self.ledger.get_mut());
    }

    /// Lists what was built and removed since the last step.
    fn refill_lists(&mut self) {
        let ledger = self.ledger.get_mut();
        mem::swap(&mut self.created, &mut self.built);
        mem::swap(&mut self.removed, &mut ledger.pending_removal);
        self.removed.retain(|&entity| {
            let is_there = self.ecs.contains(entity);
            if !is_there {
                ledger.evict(entity);
            }
            is_there
        });
    }

    /// Whether a step has nothing to do, as in a program that uses only events.
    #[inline]
    fn is_unused(&mut self) -> bool {
        self.ecs.is_empty()
            && self.ledger.get_mut().nodes.is_empty()
            && self.queue.get_mut().is_empty()
            && self.callbacks.get_mut().is_empty()
    }

    /// Calls the callbacks that are due. It takes them one by one, so that a panic loses none of
    /// the others.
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
        out.debug_struct("World")
            .field("len", &self.ecs.len())
            .field("created", &self.created)
            .field("removed", &self.removed)
            .finish_non_exhaustive()
    }
}
