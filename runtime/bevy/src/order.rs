//! The options of a spawn, which `Commands` keeps until it is applied.

use bevy_ecs::prelude::{Entity, Observer, World};
use prebake::__private::{Build, Head, RootOptions, reload};
use prebake::{Scene, Spawnable};

use crate::{Bevy, PrefabInstance};

/// What is asked of each instance of a spawn.
#[expect(
    missing_debug_implementations,
    reason = "it seals `SpawnPrefab`, whose hidden methods take it"
)]
pub struct Order<B> {
    /// Which of its type's prefabs it is.
    pub variant: usize,
    pub root_options: RootOptions<Entity>,
    /// The bundle for the first root.
    pub extras: Option<B>,
    pub observers: Vec<Observer>,
}

impl<B> Order<B> {
    /// Inserts the prefab's components into the empty entities of `instance`.
    pub(crate) fn build<P: Spawnable<Bevy>>(
        &self,
        world: &mut World,
        instance: &PrefabInstance<P>,
        placement: Option<&Scene>,
    ) {
        let host = Bevy::wrap(world);
        let on_head = &mut |_: &Head<'_, _>| {};
        let job = Build::new(host, instance.entities(), &self.root_options, on_head);
        reload::build::<P, _>(self.variant, &mut job.at(placement));
    }
}
