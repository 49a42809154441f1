//! The two ways to spawn: at once in a `World`, and through `Commands`.

use std::slice;

use bevy_ecs::prelude::{Bundle, Commands, Entity, Observer, World};
use prebake::__private::{self, Build, Rooting};
use prebake::{Scene, Spawnable};

use crate::ready::finish;
use crate::{Bevy, PrefabInstance};

/// What is asked of each instance of a spawn.
pub struct Order<B> {
    /// Which of its type's prefabs it is.
    pub variant: usize,
    pub rooting: Rooting<Entity>,
    pub extras: Option<B>,
    pub observers: Vec<Observer>,
}

/// What prefabs are spawned through.
pub trait Target {
    fn one<P: Spawnable<Bevy>, B: Bundle>(&mut self, order: Order<B>) -> PrefabInstance<P>;

    /// `placements` has one for each instance, or none.
    fn many<P: Spawnable<Bevy>, B: Bundle + Clone>(
        &mut self,
        order: Order<B>,
        count: usize,
        placements: Vec<Scene>,
    ) -> Vec<PrefabInstance<P>>;
}

impl Target for World {
    #[inline]
    fn one<P: Spawnable<Bevy>, B: Bundle>(&mut self, order: Order<B>) -> PrefabInstance<P> {
        let instance = __private::spawn_one(order.variant, Bevy::wrap(self), &order.rooting);
        finish(
            self,
            slice::from_ref(&instance),
            order.extras,
            order.observers,
        );
        instance
    }

    fn many<P: Spawnable<Bevy>, B: Bundle + Clone>(
        &mut self,
        order: Order<B>,
        count: usize,
        placements: Vec<Scene>,
    ) -> Vec<PrefabInstance<P>> {
        let instances = __private::spawn_batch(
            order.variant,
            Bevy::wrap(self),
            &order.rooting,
            count,
            &placements,
        );
        finish(
            self,
            &instances,
            order.extras.into_iter().cycle(),
            order.observers,
        );
        instances
    }
}

/// `Commands` gives an id only with an empty entity, which the prefab's components are inserted into.
impl Target for Commands<'_, '_> {
    fn one<P: Spawnable<Bevy>, B: Bundle>(&mut self, order: Order<B>) -> PrefabInstance<P> {
        let instance: PrefabInstance<P> =
            __private::reserve(order.variant, |_| self.spawn_empty().id());
        let queued = instance.clone();
        self.queue(move |world: &mut World| {
            order.build(world, &queued, None);
            finish(world, &[queued], order.extras, order.observers);
        });
        instance
    }

    fn many<P: Spawnable<Bevy>, B: Bundle + Clone>(
        &mut self,
        order: Order<B>,
        count: usize,
        placements: Vec<Scene>,
    ) -> Vec<PrefabInstance<P>> {
        let instances: Vec<PrefabInstance<P>> = (0..count)
            .map(|_| __private::reserve(order.variant, |_| self.spawn_empty().id()))
            .collect();
        let queued = instances.clone();
        self.queue(move |world: &mut World| {
            for (position, instance) in queued.iter().enumerate() {
                order.build(world, instance, placements.get(position));
            }
            finish(
                world,
                &queued,
                order.extras.into_iter().cycle(),
                order.observers,
            );
        });
        instances
    }
}

impl<B> Order<B> {
    fn build<P: Spawnable<Bevy>>(
        &self,
        world: &mut World,
        instance: &PrefabInstance<P>,
        placement: Option<&Scene>,
    ) {
        let witness = &mut |_: &_| {};
        P::drive(
            self.variant,
            &mut Build::new(
                Bevy::wrap(world),
                instance.entities(),
                &self.rooting,
                witness,
            )
            .at(placement),
        );
    }
}
