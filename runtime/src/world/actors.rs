//! Links between entities and the keys of objects outside the world.
//!
//! They are maps beside hecs rather than components, since a key must lead back to its entity. A
//! game may use any number of key types, so there is one pair of maps per type.

use alloc::boxed::Box;
use core::any::{Any, TypeId};
use core::hash::Hash;

use hashbrown::HashMap;
use hecs::{Component, Entity, NoSuchEntity, TypeIdMap};

use super::{Status, World};

/// The links of each type of key.
#[derive(Default)]
pub struct Actors(TypeIdMap<Box<dyn AnyLinks>>);

/// The links of the keys of type `K`. Each map is the inverse of the other.
struct Links<K> {
    keys: HashMap<Entity, K>,
    entities: HashMap<K, Entity>,
}

/// [`Links`] of any type of key.
trait AnyLinks: Any + Send + Sync {
    fn forget(&mut self, entity: Entity);
}

impl<K: Component + Eq + Hash> Links<K> {
    fn unlink(&mut self, entity: Entity) -> Option<K> {
        let key = self.keys.remove(&entity)?;
        self.entities.remove(&key);
        Some(key)
    }
}

impl<K: Component + Eq + Hash> AnyLinks for Links<K> {
    fn forget(&mut self, entity: Entity) {
        self.unlink(entity);
    }
}

impl Actors {
    /// Ends all the links of an entity.
    #[inline]
    pub fn forget(&mut self, entity: Entity) {
        self.0.values_mut().for_each(|links| links.forget(entity));
    }

    fn get<K: Component>(&self) -> Option<&Links<K>> {
        let links: &dyn Any = &**self.0.get(&TypeId::of::<K>())?;
        links.downcast_ref()
    }

    /// The links of `K`, which start empty.
    fn get_mut<K: Component + Eq + Hash>(&mut self) -> &mut Links<K> {
        let empty = || {
            Box::new(Links::<K> {
                keys: HashMap::new(),
                entities: HashMap::new(),
            }) as _
        };
        let links: &mut dyn Any = &mut **self.0.entry(TypeId::of::<K>()).or_insert_with(empty);
        links
            .downcast_mut()
            .expect("links are filed under their type")
    }
}

impl World {
    /// Links an entity and the key of an outside object, such as a physics body.
    ///
    /// An entity has one key of each type, and a key one entity: an earlier link of either ends.
    ///
    /// ```
    /// # use prebake::{World, hecs::Entity};
    /// struct Solid;
    /// let mut world = World::new();
    /// let wall = world.create_entity((Solid,)).spawn();
    /// world.step();
    ///
    /// let new: Vec<Entity> = world
    ///     .query_created::<(Entity, &Solid)>()
    ///     .iter()
    ///     .map(|(entity, _)| entity)
    ///     .filter(|&entity| world.exists(entity))
    ///     .collect();
    /// for (body, entity) in new.into_iter().enumerate() {
    ///     world.link_actor(entity, body).unwrap();
    /// }
    /// assert_eq!(world.actor_entity(&0_usize), Some(wall));
    /// ```
    ///
    /// # Errors
    ///
    /// If the entity is removed or gone. The key then keeps any link that it has. An entity can be
    /// [created](Self::created) and removed in one frame, so `entity_init` must expect this.
    pub fn link_actor<K: Component + Clone + Eq + Hash>(
        &mut self,
        entity: Entity,
        key: K,
    ) -> Result<(), NoSuchEntity> {
        if matches!(self.status(entity), Status::Removed | Status::Gone) {
            return Err(NoSuchEntity);
        }
        // First, so that a panic changes nothing.
        let copy = key.clone();
        // With a node, even a despawn straight from hecs is noticed in the end.
        self.ledger.get_mut().claim(entity);
        let links = self.actors.get_mut();
        links.unlink(entity);
        if let Some(earlier) = links.entities.insert(copy, entity) {
            links.keys.remove(&earlier);
        }
        links.keys.insert(entity, key);
        Ok(())
    }

    /// Ends an entity's link with a key of type `K`, and gives that key.
    ///
    /// That of an entity which was despawned straight from hecs can be had until the next step.
    pub fn unlink_actor<K: Component + Eq + Hash>(&mut self, entity: Entity) -> Option<K> {
        self.actors.get_mut().unlink(entity)
    }

    /// An entity's key of type `K`. It lasts as long as the components do, for `entity_remove` to
    /// use.
    #[must_use]
    pub fn actor_key<K: Component>(&self, entity: Entity) -> Option<&K> {
        let key = self.actors.get()?.keys.get(&entity)?;
        (self.status(entity) != Status::Gone).then_some(key)
    }

    /// A key's entity, until that is removed.
    #[must_use]
    pub fn actor_entity<K: Component + Eq + Hash>(&self, key: &K) -> Option<Entity> {
        let entity = *self.actors.get::<K>()?.entities.get(key)?;
        matches!(self.status(entity), Status::Pending | Status::Alive).then_some(entity)
    }
}
