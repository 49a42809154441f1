//! An entity whose set of components has no bundle type, and is put together at run time.
//!
//! It is still one insertion, of the same components in the same order, so hooks and observers
//! cannot tell. The components are boxed as they are read and only then handed to Bevy. That way a
//! `with` function has the whole world, and if it panics, those before it are dropped.

use bevy_ecs::bundle::BundleScratch;
use bevy_ecs::prelude::{Component, Entity, World};
use prebake::__private::{Head, Tape};

use crate::bundle::AnyComponent;
use crate::head::{Additions, Data};

/// Reads one component, and adds it to a list.
pub type Writer = fn(&mut Tape<'_>, &mut Vec<Box<dyn AnyComponent>>);

/// The components of one entity, in the order of their insertion.
pub struct Loose(pub Vec<Box<dyn AnyComponent>>);

/// How many components a head adds at most.
const HEAD_LEN: usize = 5;

impl Loose {
    /// Reads a component with each writer.
    pub fn read(writers: impl Iterator<Item = &'static Writer>, tape: &mut Tape<'_>) -> Self {
        let mut components = Vec::with_capacity(writers.size_hint().0 + HEAD_LEN);
        writers.for_each(|writer| writer(tape, &mut components));
        Self(components)
    }

    /// Gives `entity` these components and those of its head, unless it is gone.
    pub fn insert(
        mut self,
        world: &mut World,
        entity: Entity,
        head: &Head<'_, Entity>,
        scratch: &mut BundleScratch,
    ) {
        if world.get_entity(entity).is_err() {
            return;
        }
        let additions = Additions::new(head, &mut self);
        self.add(&additions);
        self.write(world, entity, scratch);
        additions.complete(world, entity);
    }

    /// Puts in front what `with_additions!` does for a bundle.
    fn add(&mut self, additions: &Additions) {
        let components = &mut self.0;
        let own = components.len();
        if additions.scene.is_some() {
            components.push(Box::new(additions.transform()));
        }
        if additions.parent.is_some() {
            components.push(Box::new(additions.child_of()));
        }
        if additions.children > 0 {
            components.push(Box::new(additions.children().0));
            #[cfg(feature = "__camera")]
            components.push(Box::new(crate::head::Group));
        }
        if additions.name.is_some() {
            components.push(Box::new(additions.name()));
        }
        components.rotate_left(own);
    }

    /// Gives `entity` only these components. It must not be gone.
    #[expect(
        unsafe_code,
        reason = "Bevy has no safe way to build a bundle at run time"
    )]
    pub fn write(self, world: &mut World, entity: Entity, scratch: &mut BundleScratch) {
        let mut writer = scratch.writer();
        // SAFETY: the writer starts empty, and both the registrator and the entity are of `world`,
        // which nothing else can reach in between.
        unsafe {
            for component in self.0 {
                component.push(&mut writer, &mut world.components_registrator());
            }
            writer.write(&mut world.entity_mut(entity));
        }
    }
}

impl Data for Loose {
    fn find<C: Component>(&mut self) -> Option<&mut C> {
        let mut components = self.0.iter_mut();
        components.find_map(|component| component.value().downcast_mut())
    }
}
