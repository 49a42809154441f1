//! Sets of components that wait to be put on an entity.
//!
//! Users pass any [`Model`], and the queue keeps it as an [`AnyModel`]. The parameter `Kind` lets
//! the blanket impls for bundles and for prefabs stand side by side, which would otherwise overlap.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::TypeId;
use core::marker::PhantomData;

use hecs::{DynamicBundle, Entity, EntityBuilder};

use crate::host::Attach;
use crate::spawn::job::Build;
use crate::spawn::store::{Head, RootOptions};
use crate::{Spawnable, reload};

/// Components to lay over an entity. They replace those of the same types.
///
/// A model is a hecs bundle such as `(Tame, Speed(2.0))`, a [`hecs::EntityBuilder`], or a prefab of
/// one entity, whose tags are not used. `Kind` is inferred, and tells these apart.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a bundle of components nor a prefab of one entity",
    note = "a single component is the tuple `(component,)`, and a prefab of several entities \
            goes to `create_instance`"
)]
pub trait Model<Kind>: Send + 'static {
    /// Puts its components on an entity.
    #[doc(hidden)]
    fn apply(self, ecs: &mut hecs::World, entity: Entity);

    /// Moves its components to a builder, which can list their types. A prefab has none until it
    /// is applied, and so is given back.
    #[doc(hidden)]
    fn into_builder(self) -> Result<EntityBuilder, Self>
    where
        Self: Sized;
}

/// The `Kind` of a [`Model`] that is a hecs bundle.
#[derive(Debug)]
pub enum OfBundle {}

/// The `Kind` of a [`Model`] that is a [`hecs::EntityBuilder`].
#[derive(Debug)]
pub enum OfBuilder {}

/// The `Kind` of a [`Model`] that is a prefab of one entity.
#[derive(Debug)]
pub enum OfPrefab {}

impl<B: DynamicBundle + Send + 'static> Model<OfBundle> for B {
    fn apply(self, ecs: &mut hecs::World, entity: Entity) {
        ecs.attach(entity, self);
    }

    fn into_builder(self) -> Result<EntityBuilder, Self> {
        let mut builder = EntityBuilder::new();
        builder.add_bundle(self);
        Ok(builder)
    }
}

#[diagnostic::do_not_recommend]
impl Model<OfBuilder> for EntityBuilder {
    fn apply(mut self, ecs: &mut hecs::World, entity: Entity) {
        ecs.attach(entity, self.build());
    }

    fn into_builder(self) -> Result<EntityBuilder, Self> {
        Ok(self)
    }
}

// `Entities` is an array as long as the prefab, so this bound admits only those of one entity.
impl<P: Spawnable<hecs::World, Entities = [(); 1]>> Model<OfPrefab> for P {
    fn apply(self, ecs: &mut hecs::World, entity: Entity) {
        let ids = [entity];
        let ignore_tags = &mut |_: &Head<'_, _>| {};
        // Only a folder's `AnyPrefab` has more variants than one.
        let newest = reload::current::<P, hecs::World>(0);
        let variant = if reload::outline::<P>(newest).len == 1 {
            newest
        } else {
            0
        };
        let mut build = Build::new(ecs, &ids, &RootOptions::NONE, ignore_tags);
        reload::build::<P, _>(variant, &mut build);
    }

    fn into_builder(self) -> Result<EntityBuilder, Self> {
        Err(self)
    }
}

/// A model of any type.
pub trait AnyModel: Send {
    fn apply(self: Box<Self>, ecs: &mut hecs::World, entity: Entity);

    /// Adds the types of its components, or one that stands for them, for a pool to sort by. Gives
    /// a model of the same components, since hecs lists the types only of those in a builder.
    fn identify(self: Box<Self>, types: &mut Vec<TypeId>) -> Box<dyn AnyModel>;
}

/// Boxes a model for the queue.
pub fn erase<Kind: 'static>(model: impl Model<Kind>) -> Box<dyn AnyModel> {
    Box::new(Erased(model, PhantomData))
}

/// A model with its `Kind`, which an impl of [`AnyModel`] could not otherwise mention.
struct Erased<M, Kind>(M, PhantomData<fn(Kind)>);

impl<M: Model<Kind>, Kind: 'static> AnyModel for Erased<M, Kind> {
    fn apply(self: Box<Self>, ecs: &mut hecs::World, entity: Entity) {
        self.0.apply(ecs, entity);
    }

    fn identify(self: Box<Self>, types: &mut Vec<TypeId>) -> Box<dyn AnyModel> {
        match self.0.into_builder() {
            Ok(builder) => {
                types.extend(builder.component_types());
                erase::<OfBuilder>(builder)
            }
            Err(prefab) => {
                types.push(TypeId::of::<M>());
                erase(prefab)
            }
        }
    }
}
