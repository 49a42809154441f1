//! `spawn_prefab`, and its options.
//!
//! A [`PrefabSpawner`] collects them in an [`Order`], and hands that to the `World` or the
//! `Commands` that made it.

use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;

use bevy_ecs::event::EventPattern;
use bevy_ecs::prelude::{Bundle, Entity, EntityEvent, Observer};
use bevy_ecs::system::IntoObserverSystem;
use prebake::__private::RootOptions;
use prebake::{Scene, Spawnable};

use crate::order::Order;
use crate::{Bevy, IntoPlacement, PrefabInstance};

/// Spawns prefabs through a `World` or through `Commands`.
///
/// Either gives the instance's ids at once. With `Commands`, its entities exist once those are
/// applied. Other crates cannot implement this trait.
pub trait SpawnPrefab: Sized {
    /// Spawns one instance.
    #[inline]
    fn spawn_prefab<P: Spawnable<Bevy>>(&mut self, prefab: P) -> PrefabInstance<P> {
        self.prefab(prefab).spawn()
    }

    /// Starts to spawn many instances, or with a placement, a parent or more.
    #[inline]
    fn prefab<P: Spawnable<Bevy>>(&mut self, prefab: P) -> PrefabSpawner<'_, Self, P> {
        let order = Order {
            variant: prefab.variant(),
            root_options: RootOptions::NONE,
            extras: None,
            observers: Vec::new(),
        };
        PrefabSpawner {
            target: self,
            order,
            prefab: PhantomData,
        }
    }

    #[doc(hidden)]
    fn __spawn_one<P: Spawnable<Bevy>, B: Bundle>(&mut self, order: Order<B>) -> PrefabInstance<P>;

    /// `placements` has one for each instance, or none.
    #[doc(hidden)]
    fn __spawn_many<P: Spawnable<Bevy>, B: Bundle + Clone>(
        &mut self,
        order: Order<B>,
        count: usize,
        placements: Vec<Scene>,
    ) -> Vec<PrefabInstance<P>>;
}

/// The options of a spawn of `P` through `T`. [`SpawnPrefab::prefab`] makes one.
#[must_use = "nothing is spawned until `spawn`, `spawn_many` or `spawn_each` is called"]
pub struct PrefabSpawner<'a, T, P, B = ()> {
    target: &'a mut T,
    order: Order<B>,
    prefab: PhantomData<P>,
}

impl<'a, T, P> PrefabSpawner<'a, T, P> {
    /// Inserts a bundle into the first root, or without roots the first entity, once all are
    /// spawned.
    pub fn with<B: Bundle>(self, bundle: B) -> PrefabSpawner<'a, T, P, B> {
        let order = Order {
            variant: self.order.variant,
            root_options: self.order.root_options,
            extras: Some(bundle),
            observers: self.order.observers,
        };
        PrefabSpawner {
            target: self.target,
            order,
            prefab: PhantomData,
        }
    }
}

impl<T: SpawnPrefab, P: Spawnable<Bevy>, B: Bundle> PrefabSpawner<'_, T, P, B> {
    /// Moves, turns and scales every root.
    pub fn at(mut self, placement: impl IntoPlacement) -> Self {
        self.order.root_options.placement = Some(placement.into_scene());
        self
    }

    /// Makes every root a child of `parent`.
    pub fn parent(mut self, parent: Entity) -> Self {
        self.order.root_options.parent = Some(parent);
        self
    }

    /// Observes the entity that [`with`](Self::with) adds to, in time for its
    /// [`InstanceReady`](crate::InstanceReady).
    pub fn observe<E: EventPattern<Event: EntityEvent>, M>(
        mut self,
        observer: impl IntoObserverSystem<E, M>,
    ) -> Self {
        self.order.observers.push(Observer::new(observer));
        self
    }

    /// Spawns one instance.
    #[inline]
    #[allow(
        clippy::must_use_candidate,
        reason = "the entities are spawned whether or not their ids are kept"
    )]
    pub fn spawn(self) -> PrefabInstance<P> {
        self.target.__spawn_one(self.order)
    }

    /// Spawns `count` instances. In a `World`, that is a `spawn_batch` per entity of the prefab.
    #[allow(clippy::must_use_candidate, reason = "likewise")]
    pub fn spawn_many(self, count: usize) -> Vec<PrefabInstance<P>>
    where
        B: Clone,
    {
        self.target.__spawn_many(self.order, count, Vec::new())
    }

    /// As [`spawn_many`](Self::spawn_many), with one instance per placement.
    /// A placement given to [`at`](Self::at) moves them all as a group.
    pub fn spawn_each(
        self,
        placements: impl IntoIterator<Item: IntoPlacement>,
    ) -> Vec<PrefabInstance<P>>
    where
        B: Clone,
    {
        let placements: Vec<Scene> = placements
            .into_iter()
            .map(IntoPlacement::into_scene)
            .collect();
        self.target
            .__spawn_many(self.order, placements.len(), placements)
    }
}

impl<T, P, B> fmt::Debug for PrefabSpawner<'_, T, P, B> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("PrefabSpawner")
            .field("prefab", &type_name::<P>())
            .field("placement", &self.order.root_options.placement)
            .field("parent", &self.order.root_options.parent)
            .finish_non_exhaustive()
    }
}
