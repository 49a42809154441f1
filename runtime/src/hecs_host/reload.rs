//! Changing the entities of a hecs world to follow their files.

use alloc::sync::Arc;

use hecs::{Component, Entity, EntityBuilder, World};

use super::Parent;
use crate::host::Attach;
use crate::reload::{AnyValue, Edit, Origin, Spawned, Target};
use crate::{EntityRef, Scene};

/// Gives an entity a `C`. Most edits only change a value, which needs no look at archetypes.
pub fn put<C: Component>(world: &mut World, entity: Entity, value: AnyValue) {
    let Ok(value) = value.downcast::<C>() else {
        return;
    };
    match world.query_one_mut::<&mut C>(entity) {
        Ok(old) => *old = *value,
        Err(_) => add(world, entity, EntityBuilder::new().add(*value)),
    }
}

/// The half of an insertion that all types share.
fn add(world: &mut World, entity: Entity, builder: &mut EntityBuilder) {
    world.attach(entity, builder.build());
}

/// Gives an entity a `C`, or takes it away.
pub fn set<C: Component>(world: &mut World, entity: Entity, value: Option<C>) {
    match value {
        Some(value) => world.attach(entity, (value,)),
        None => _ = world.remove_one::<C>(entity),
    }
}

impl Target for World {
    type Host = Self;

    fn host(&mut self) -> &mut Self {
        self
    }

    fn entity(id: EntityRef) -> Entity {
        id.into()
    }

    fn each_origin(&mut self, mut visit: impl FnMut(Entity, &Origin)) {
        for (entity, origin) in self.query_mut::<(Entity, &Origin)>() {
            visit(entity, origin);
        }
    }

    fn is_of(&self, entity: Entity, instance: &Arc<Spawned>) -> bool {
        self.get::<&Origin>(entity)
            .is_ok_and(|origin| Arc::ptr_eq(&origin.instance, instance))
    }

    fn edit(&mut self, entity: Entity, edit: Edit<'_, Entity>) {
        if edit.changed.scene && !edit.keeps::<Scene>() {
            set(self, entity, edit.head.scene);
        }
        if edit.changed.parent && !edit.keeps::<Parent>() {
            set(self, entity, edit.head.parent.map(Parent));
        }
        for kind in edit.removed {
            (kind.remove)(self, entity);
        }
        for component in edit.written {
            (component.kind.put)(self, entity, component.value);
        }
    }

    fn despawn(&mut self, entity: Entity) {
        _ = World::despawn(self, entity);
    }
}
