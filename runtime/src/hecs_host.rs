//! hecs as a host.
//!
//! A head becomes the components [`Scene`] and [`Parent`], and tags are not stored. [`store`] says
//! how an entity gets into the world.

mod bundle;
#[cfg(feature = "__reload")]
pub(crate) mod reload;
mod store;

use core::any::Any;
use core::ops::Range;

use hecs::{DynamicBundle, Entity, World};
use prebake_check::schema::Ty;

use crate::host::{Attach, WorldOf};
use crate::registry::Reserved;
use crate::scene::product;
use crate::tape::Tape;
#[cfg(feature = "__reload")]
use crate::{
    __private::Vec,
    reload::{Boxed, Origin},
    spawn::store::Head,
};
use crate::{EntityRef, FromAsset, Host, Matrix, Scene};

/// The entity that this one is mounted on. Its [`Scene`] is relative to that entity's.
///
/// With the feature `serde`, it is saved as that entity's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Parent(pub Entity);

impl Reserved<Parent> {
    /// The host adds it.
    pub const IS: bool = true;
}

/// The matrix from an entity's own space to the world's: its ancestors' matrices times its own.
///
/// An ancestor that has no [`Scene`], or no longer exists, counts as the identity. Gives `None` if
/// the entity itself has no `Scene`, or if its parents form a cycle.
#[must_use]
pub fn world_matrix(world: &World, mut entity: Entity) -> Option<Matrix> {
    let mut matrix = world.get::<&Scene>(entity).ok()?.matrix();
    // A chain that is longer than the world has entities is a cycle.
    for _ in 0..=world.len() {
        let Ok(parent) = world.get::<&Parent>(entity) else {
            return Some(matrix);
        };
        entity = parent.0;
        if let Ok(scene) = world.get::<&Scene>(entity) {
            matrix = product(&scene.matrix(), &matrix);
        }
    }
    None
}

impl Host for World {
    type Entity = Entity;
    const BATCH: Range<usize> = 12..1024;
    const PLACEHOLDER: Entity = Entity::DANGLING;

    #[inline]
    fn to_ref(entity: Entity) -> EntityRef {
        entity.into()
    }

    fn reserve(&mut self) -> Entity {
        self.spawn(())
    }

    fn world(&mut self) -> &mut dyn Any {
        self
    }

    #[cfg(feature = "__reload")]
    const RELOADS: bool = true;

    #[cfg(feature = "__reload")]
    fn origin(&mut self, entity: Entity) -> Option<&mut Origin> {
        self.query_one_mut::<&mut Origin>(entity).ok()
    }

    #[cfg(feature = "__reload")]
    fn set_origin(&mut self, entity: Entity, origin: Origin) {
        self.attach(entity, (origin,));
    }

    #[cfg(feature = "__reload")]
    fn build_boxed(&mut self, entity: Entity, head: &Head<'_, Entity>, components: Vec<Boxed>) {
        if let Some(scene) = head.scene {
            self.attach(entity, (scene,));
        }
        if let Some(parent) = head.parent {
            self.attach(entity, (Parent(parent),));
        }
        for Boxed { kind, value } in components {
            (kind.put)(self, entity, value);
        }
    }
}

impl WorldOf<Self> for World {}

impl From<Entity> for EntityRef {
    #[inline]
    fn from(entity: Entity) -> Self {
        Self::from_bits(entity.to_bits().get())
    }
}

/// Bits that are no hecs id give [`Entity::DANGLING`].
impl From<EntityRef> for Entity {
    #[inline]
    fn from(entity: EntityRef) -> Self {
        Self::from_bits(entity.to_bits()).unwrap_or(Self::DANGLING)
    }
}

impl FromAsset for Entity {
    const TY: Ty = Ty::Entity;

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> Self {
        tape.entity().into()
    }
}

impl<Extras: DynamicBundle> Attach<Extras> for World {
    fn attach(&mut self, entity: Entity, extras: Extras) {
        // This fails only if the entity has been despawned meanwhile, and then it needs nothing.
        _ = self.insert(entity, extras);
    }

    #[cfg(all(feature = "__reload", debug_assertions))]
    fn attach_for_good(&mut self, entity: Entity, extras: Extras) {
        let mut builder = hecs::EntityBuilder::new();
        builder.add_bundle(extras);
        if let Some(origin) = self.origin(entity) {
            origin.kept.extend(builder.component_types());
        }
        self.attach(entity, builder.build());
    }
}
