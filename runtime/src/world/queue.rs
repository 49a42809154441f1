//! The requests that wait for the next step.
//!
//! They are of any prefab and any bundle, so their types are erased. Their ids are in a second
//! queue, which spares each request an allocation: an instance of three entities, an insert and a
//! single entity are three requests and the four ids `[a, b, c, d]`.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

use hecs::Entity;

use super::World;
use super::model::AnyModel;
use crate::instance::Outline;
use crate::spawn::job::Build;
use crate::{Scene, Spawnable, reload};

/// An `on_ready` function that takes the ids `T`. In the queue it has captured them, and takes
/// `()`.
pub type OnReady<T = ()> = Box<dyn FnOnce(&mut World, T) + Send>;

/// A prefab of any type.
#[derive(Clone, Copy)]
pub struct ErasedPrefab {
    pub outline: &'static Outline,
    pub variant: usize,
    /// Its [`Spawnable::drive`].
    pub drive: fn(usize, &mut Build<'_, hecs::World>),
}

impl ErasedPrefab {
    pub fn of<P: Spawnable<hecs::World>>(prefab: P) -> Self {
        let variant = reload::current::<P, hecs::World>(prefab.variant());
        Self {
            outline: reload::outline::<P>(variant),
            variant,
            drive: reload::build::<P, hecs::World>,
        }
    }
}

/// What a step is asked to do.
pub enum Request {
    Create(Order),
    Insert(Entity, Box<dyn AnyModel>),
}

impl Request {
    /// How many ids were reserved for it.
    #[inline]
    fn id_count(&self) -> usize {
        match self {
            Self::Create(order) => match &order.base {
                Base::Prefab { prefab, .. } => prefab.outline.len,
                Base::Model(_) => 1,
            },
            Self::Insert(..) => 0,
        }
    }
}

/// A creation, with the options that a [`Creation`](super::Creation) has collected.
pub struct Order {
    pub base: Base,
    pub models: Vec<Box<dyn AnyModel>>,
    pub placement: Option<Scene>,
    pub parent: Option<Entity>,
    pub group: u32,
    pub is_stationary: bool,
    pub on_ready: Option<OnReady>,
}

/// What a creation starts from, before any models are laid over it.
pub enum Base {
    Model(Box<dyn AnyModel>),
    Prefab {
        prefab: ErasedPrefab,
        is_pooled: bool,
    },
}

/// Requests, oldest first.
#[derive(Default)]
pub struct Queue {
    requests: VecDeque<Request>,
    /// The ids of each order in turn.
    ids: VecDeque<Entity>,
    /// Scratch space for the ids of one order, kept so that a step does not allocate it anew.
    pub spare_ids: Vec<Entity>,
    /// The same for its heads.
    pub spare_heads: Vec<LedgerHead>,
}

/// A position in a queue.
#[derive(Clone, Copy)]
pub struct QueueMark {
    requests: usize,
    ids: usize,
}

/// What the ledger needs of an entity's head.
pub struct LedgerHead {
    pub parent: Option<Entity>,
    pub tags: &'static [&'static str],
}

impl Queue {
    /// Adds a request, with the ids that were reserved for it.
    pub fn push(&mut self, request: Request, ids: &[Entity]) {
        self.requests.push_back(request);
        self.ids.extend(ids);
    }

    /// The oldest request. Its ids replace what is in `ids`.
    #[inline]
    pub fn pop(&mut self, ids: &mut Vec<Entity>) -> Option<Request> {
        let request = self.requests.pop_front()?;
        let len = request.id_count();
        ids.clear();
        ids.extend_from_slice(&self.ids.make_contiguous()[..len]);
        self.ids.drain(..len);
        if self.requests.is_empty() {
            // This rewinds the ring buffer. Otherwise it would cycle through all the memory that
            // its busiest frame needed, and miss the cache.
            self.requests.clear();
        }
        Some(request)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.requests.is_empty()
    }

    /// The position after the newest request.
    pub fn end(&self) -> QueueMark {
        QueueMark {
            requests: self.requests.len(),
            ids: self.ids.len(),
        }
    }

    /// Lets what was added after `mark` go first. Gives the number of those requests.
    pub fn bring_forward(&mut self, mark: QueueMark) -> usize {
        self.requests.rotate_left(mark.requests);
        self.ids.rotate_left(mark.ids);
        self.requests.len() - mark.requests
    }
}
