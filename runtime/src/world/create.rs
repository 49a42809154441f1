//! Asking for entities.
//!
//! A [`Creation`] collects options. Its `spawn` reserves the ids, registers them in the ledger and
//! queues an order, all through `&World`, so it works in the middle of a query and on any thread.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{fmt, slice};

use hecs::Entity;

use super::World;
use super::model::{Model, erase};
use super::queue::{Base, ErasedPrefab, OnReady, Order, Request};
use crate::scene::to_scene;
use crate::{Instance, Placement, Prefab, Spawnable, instance};

/// The options of an entity or an instance to be created. `T` is what [`spawn`](Self::spawn) gives.
///
/// [`World::create_entity`] and [`World::create_instance`] make one. For its options, the first
/// entity counts as the root if no entity has a scene.
#[must_use = "nothing is created until `spawn` is called"]
pub struct Creation<'w, T> {
    world: &'w World,
    order: Order,
    /// It joins the order once there are ids to call it with.
    on_ready: Option<OnReady<T>>,
}

/// What [`Creation::spawn`] gives: an [`Entity`] or an [`Instance`].
pub trait CreationIds: Clone + Send + 'static {
    /// Takes the id of each entity from `reserve`, which is given its position.
    #[doc(hidden)]
    fn new(variant: usize, reserve: impl FnMut(usize) -> Entity) -> Self;

    #[doc(hidden)]
    fn ids(&self) -> &[Entity];
}

impl CreationIds for Entity {
    fn new(_: usize, mut reserve: impl FnMut(usize) -> Entity) -> Self {
        reserve(0)
    }

    fn ids(&self) -> &[Entity] {
        slice::from_ref(self)
    }
}

impl<P: Prefab> CreationIds for Instance<P> {
    #[inline]
    fn new(variant: usize, reserve: impl FnMut(usize) -> Entity) -> Self {
        instance::reserve(variant, reserve)
    }

    fn ids(&self) -> &[Entity] {
        self.entities()
    }
}

impl World {
    /// Starts to create an entity from a bundle, or any other [`Model`]. A bare one is made of
    /// `()`.
    pub fn create_entity<Kind: 'static>(
        &self,
        components: impl Model<Kind>,
    ) -> Creation<'_, Entity> {
        Creation::new(self, Base::Model(erase(components)))
    }

    /// Starts to create an instance of a prefab.
    pub fn create_instance<P: Spawnable<hecs::World>>(
        &self,
        prefab: P,
    ) -> Creation<'_, Instance<P>> {
        let base = Base::Prefab {
            prefab: ErasedPrefab::of(prefab),
            is_pooled: false,
        };
        Creation::new(self, base)
    }

    /// Adds components at the next step: to a pending entity once it is built, before any system
    /// sees it.
    ///
    /// They replace those of the same types, whatever a placement or a group's switch has made of
    /// them. If the entity is gone by then, they are dropped. A [`Parent`](crate::Parent) acts as
    /// [`Creation::parent`] does. This is also how a [stationary](Self#stationary-entities) entity
    /// gets a new [`Scene`](crate::Scene).
    pub fn insert<Kind: 'static>(&self, entity: Entity, components: impl Model<Kind>) {
        let request = Request::Insert(entity, erase(components));
        self.queue.lock().push(request, &[]);
    }

    /// Builds what `create` asks for without waiting for a step.
    ///
    /// The next step lists those entities as created, and calls their `on_ready`.
    ///
    /// ```
    /// let mut world = prebake::World::new();
    /// let score = world.spawn_now(|world| world.create_entity((0_u32,)).group(2).spawn());
    /// assert!(world.exists(score));
    /// ```
    pub fn spawn_now<T>(&mut self, create: impl FnOnce(&Self) -> T) -> T {
        let earlier = self.queue.get_mut().end();
        let made = create(self);
        let count = self.queue.get_mut().bring_forward(earlier);
        let first_new = self.built.len();
        self.fulfil(count);
        for &entity in &self.built[first_new..] {
            self.transforms
                .catch_up(&self.ecs, self.ledger.get_mut(), entity);
        }
        made
    }
}

impl<'w, T> Creation<'w, T> {
    #[inline]
    fn new(world: &'w World, base: Base) -> Self {
        let order = Order {
            base,
            models: Vec::new(),
            placement: None,
            parent: None,
            group: 0,
            is_stationary: false,
            on_ready: None,
        };
        Self {
            world,
            order,
            on_ready: None,
        }
    }

    /// Moves, turns and scales every root. One that has no [`Scene`](crate::Scene) gets one.
    pub fn at(mut self, placement: impl Into<Placement>) -> Self {
        self.order.placement = Some(to_scene(placement));
        self
    }

    /// Mounts every root on `parent`, which may be pending. If that is removed or gone, so are
    /// they. A mount that would by then close a cycle is left out.
    pub fn parent(mut self, parent: Entity) -> Self {
        self.order.parent = Some(parent);
        self
    }

    /// Puts all the entities in this group, for life, instead of in group 0.
    pub fn group(mut self, group: u32) -> Self {
        self.order.group = group;
        self
    }

    /// Makes all the entities [stationary](World#stationary-entities), so that they cost a step
    /// nothing.
    pub fn stationary(mut self) -> Self {
        self.order.is_stationary = true;
        self
    }

    /// Lays a [`Model`] over the first root. A later one goes on top.
    ///
    /// If it has a scene, the placement applies to that.
    pub fn model<Kind: 'static>(mut self, model: impl Model<Kind>) -> Self {
        self.order.models.push(erase(model));
        self
    }

    /// Calls a function once, when the step's entities are all built and `entity_init` has run.
    ///
    /// Several are called in order. None is if all the entities have been removed by then.
    pub fn on_ready(mut self, on_ready: impl FnOnce(&mut World, T) + Send + 'static) -> Self
    where
        T: Clone + 'static,
    {
        self.on_ready = Some(match self.on_ready {
            None => Box::new(on_ready),
            Some(earlier) => Box::new(|world, made: T| {
                earlier(world, made.clone());
                on_ready(world, made);
            }),
        });
        self
    }

    /// Gives the ids at once. The entities are [pending](crate::Status::Pending) until the next
    /// step.
    #[allow(
        clippy::must_use_candidate,
        reason = "the entities are created whether or not their ids are kept"
    )]
    pub fn spawn(self) -> T
    where
        T: CreationIds,
    {
        let Self {
            world,
            mut order,
            on_ready,
        } = self;
        let variant = match order.base {
            Base::Prefab { prefab, .. } => prefab.variant,
            Base::Model(_) => 0,
        };
        // One by one, because a range of reused ids comes highest first.
        let made = T::new(variant, |_| world.ecs.reserve_entity());
        order.on_ready = on_ready.map(|on_ready| bind(on_ready, made.clone()));
        world.ledger.write().register(made.ids(), order.group);
        world.queue.lock().push(Request::Create(order), made.ids());
        made
    }
}

impl<P: Prefab> Creation<'_, Instance<P>> {
    /// Reuses a parked instance if there is one, and parks this one after its removal.
    /// See [pools](World#pools).
    pub fn pooled(mut self) -> Self {
        if let Base::Prefab { is_pooled, .. } = &mut self.order.base {
            *is_pooled = true;
        }
        self
    }
}

impl<T> fmt::Debug for Creation<'_, T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Creation")
            .field("placement", &self.order.placement)
            .field("parent", &self.order.parent)
            .field("group", &self.order.group)
            .finish_non_exhaustive()
    }
}

/// Binds an `on_ready` to its ids. The result does nothing if all those entities have been removed.
fn bind<T: CreationIds>(on_ready: OnReady<T>, made: T) -> OnReady {
    Box::new(move |world, ()| {
        let ids = made.ids();
        if ids.is_empty() || ids.iter().any(|&entity| world.exists(entity)) {
            on_ready(world, made);
        }
    })
}
