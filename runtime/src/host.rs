//! What an ECS provides so that prefabs can be spawned into it.
//!
//! Generated code names no ECS: it is generic over a [`Host`]. The traits here do not depend on a
//! prefab's components. [`Store`](crate::generic::Store) is the one that does.

use core::any::Any;
use core::ops::Range;

use crate::entity_ref::{EntityId, EntityRef};
#[cfg(feature = "__reload")]
use crate::{
    __private::Vec,
    reload::{Boxed, Origin},
    spawn::store::Head,
};

/// A world that prefabs can be spawned into, such as `hecs::World`.
///
/// Name it to write code for any host. Only prebake's own crates implement it.
#[diagnostic::on_unimplemented(
    message = "prefabs cannot be spawned into `{Self}`",
    label = "expected `&mut hecs::World`",
    note = "a `prebake::World` has `create_instance(Prefab)`, and prebake-bevy gives Bevy's \
            `spawn_prefab(Prefab)`"
)]
pub trait Host: Sized + 'static {
    /// Its entity id.
    type Entity: EntityId;

    /// The sizes that suit a batch. Below them a loop is faster, and above them a spawn is split.
    #[doc(hidden)]
    const BATCH: Range<usize>;

    /// Fills an array until its entities exist.
    #[doc(hidden)]
    const PLACEHOLDER: Self::Entity;

    /// Converts an id for a component that names no host.
    #[doc(hidden)]
    fn to_ref(entity: Self::Entity) -> EntityRef;

    /// Gives out an id, whose entity has no components yet.
    #[doc(hidden)]
    fn reserve(&mut self) -> Self::Entity;

    /// The world that a `with` function takes as its second argument.
    #[doc(hidden)]
    fn world(&mut self) -> &mut dyn Any;

    /// Whether it has the next three functions. One that lacks them spawns what was compiled.
    #[cfg(feature = "__reload")]
    #[doc(hidden)]
    const RELOADS: bool = false;

    /// Which instance an entity is of.
    #[cfg(feature = "__reload")]
    #[doc(hidden)]
    fn origin(&mut self, _entity: Self::Entity) -> Option<&mut Origin> {
        None
    }

    /// Says so, unless the entity is gone.
    #[cfg(feature = "__reload")]
    #[doc(hidden)]
    fn set_origin(&mut self, _entity: Self::Entity, _origin: Origin) {}

    /// As `Store::build_one`, for components whose types no code of the prefab names.
    #[cfg(feature = "__reload")]
    #[doc(hidden)]
    fn build_boxed(
        &mut self,
        _entity: Self::Entity,
        _head: &Head<'_, Self::Entity>,
        _components: Vec<Boxed>,
    ) {
    }
}

/// The type that [`Host::world`] gives. It is not always the host itself: by the orphan rule, a
/// host crate has to wrap its ECS's world.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the world of hecs or Bevy",
    label = "expected `&mut World`"
)]
pub trait WorldOf<H: Host>: Any {}

/// A host that can add the components `Extras` to an entity, as
/// [`Spawner::with`](crate::Spawner::with) asks. `hecs::World` can add any bundle.
#[diagnostic::on_unimplemented(
    message = "`{Extras}` is not a bundle of components",
    note = "a single component is the tuple `(component,)`"
)]
pub trait Attach<Extras>: Host {
    /// Adds them to an entity that was just spawned.
    #[doc(hidden)]
    fn attach(&mut self, entity: Self::Entity, extras: Extras);

    /// The same, and no reload of the prefab changes them.
    #[doc(hidden)]
    #[inline(always)]
    fn attach_for_good(&mut self, entity: Self::Entity, extras: Extras) {
        self.attach(entity, extras);
    }
}
