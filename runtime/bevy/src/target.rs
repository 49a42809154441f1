//! The two ways to spawn: at once in a `World`, and through `Commands`.
//!
//! Both give the instance's ids straight away, and both end in [`finish`].

use std::slice;

use bevy_ecs::prelude::{Bundle, Commands, World};
use prebake::__private;
use prebake::{Scene, Spawnable};

use crate::order::Order;
use crate::ready::finish;
use crate::{Bevy, PrefabInstance, SpawnPrefab};

impl SpawnPrefab for World {
    #[inline]
    fn __spawn_one<P: Spawnable<Bevy>, B: Bundle>(&mut self, order: Order<B>) -> PrefabInstance<P> {
        let host = Bevy::wrap(self);
        let instance = __private::spawn_one(order.variant, host, &order.root_options);
        let instances = slice::from_ref(&instance);
        finish(self, instances, order.extras, order.observers);
        instance
    }

    fn __spawn_many<P: Spawnable<Bevy>, B: Bundle + Clone>(
        &mut self,
        order: Order<B>,
        count: usize,
        placements: Vec<Scene>,
    ) -> Vec<PrefabInstance<P>> {
        let host = Bevy::wrap(self);
        let instances =
            __private::spawn_batch(order.variant, host, &order.root_options, count, &placements);
        let extras = order.extras.into_iter().cycle();
        finish(self, &instances, extras, order.observers);
        instances
    }
}

/// `Commands` gives an id only with an empty entity, which the prefab's components are inserted
/// into.
impl SpawnPrefab for Commands<'_, '_> {
    fn __spawn_one<P: Spawnable<Bevy>, B: Bundle>(
        &mut self,
        mut order: Order<B>,
    ) -> PrefabInstance<P> {
        order.variant = __private::reload::current::<P, Bevy>(order.variant);
        let instance: PrefabInstance<P> =
            __private::reserve(order.variant, |_| self.spawn_empty().id());
        let queued = instance.clone();
        self.queue(move |world: &mut World| {
            order.build(world, &queued, None);
            finish(world, &[queued], order.extras, order.observers);
        });
        instance
    }

    fn __spawn_many<P: Spawnable<Bevy>, B: Bundle + Clone>(
        &mut self,
        mut order: Order<B>,
        count: usize,
        placements: Vec<Scene>,
    ) -> Vec<PrefabInstance<P>> {
        order.variant = __private::reload::current::<P, Bevy>(order.variant);
        let instances: Vec<PrefabInstance<P>> = (0..count)
            .map(|_| __private::reserve(order.variant, |_| self.spawn_empty().id()))
            .collect();
        let queued = instances.clone();
        self.queue(move |world: &mut World| {
            for (position, instance) in queued.iter().enumerate() {
                order.build(world, instance, placements.get(position));
            }
            let extras = order.extras.into_iter().cycle();
            finish(world, &queued, extras, order.observers);
        });
        instances
    }
}
