//! Changing the entities of a [`World`] to follow their files, with the ledger kept in step.

use alloc::sync::Arc;

use hecs::Entity;

use super::World;
use super::ledger::Mobility;
use crate::reload::{Edit, Origin, Spawned, Target};
use crate::{EntityRef, Scene};

#[cfg(debug_assertions)]
impl World {
    /// Tells an instance of the options that its order applies after the prefab is built.
    pub(super) fn note_options(
        &mut self,
        ids: &[Entity],
        placement: Option<Scene>,
        parent: Option<Entity>,
    ) {
        if let Some(origin) = ids.iter().find_map(|&id| self.ecs.get::<&Origin>(id).ok()) {
            let options = &mut origin.instance.state().options;
            options.placement = placement;
            options.parent = parent.map(EntityRef::from);
        }
    }

    /// Has reloads leave a model's components on an entity, and gives the model back.
    pub(super) fn note_model(
        &mut self,
        entity: Entity,
        model: alloc::boxed::Box<dyn super::model::AnyModel>,
    ) -> alloc::boxed::Box<dyn super::model::AnyModel> {
        match self.ecs.query_one_mut::<&mut Origin>(entity) {
            Ok(origin) => model.identify(&mut origin.kept),
            Err(_) => model,
        }
    }
}

impl Target for World {
    type Host = hecs::World;

    fn host(&mut self) -> &mut hecs::World {
        self.ecs_mut()
    }

    fn entity(id: EntityRef) -> Entity {
        id.into()
    }

    fn each_origin(&mut self, visit: impl FnMut(Entity, &Origin)) {
        self.ecs.each_origin(visit);
    }

    fn is_of(&self, entity: Entity, instance: &Arc<Spawned>) -> bool {
        self.ecs.is_of(entity, instance) && self.exists(entity)
    }

    /// The entity is in the group of its instance, and the next step lists it as created.
    fn reserve(&mut self, beside: Entity) -> Entity {
        let entity = self.ecs.spawn(());
        let ledger = self.ledger.get_mut();
        let group = ledger.nodes.get(beside).and_then(|node| node.group);
        ledger.register(&[entity], group.unwrap_or(0));
        if let Some(node) = ledger.nodes.get_mut(entity) {
            node.is_pending = false;
        }
        if ledger.mobility(beside) != Mobility::Movable {
            ledger.make_stationary(entity);
        }
        self.built.push(entity);
        entity
    }

    fn edit(&mut self, entity: Entity, mut edit: Edit<'_, Entity>) {
        // Here a root that has no scene takes its placement for one.
        if let Some(caller) = edit
            .head
            .caller
            .filter(|caller| edit.is_root && caller.has_placement())
        {
            edit.head.scene.get_or_insert(caller.place(Scene::IDENTITY));
        }
        let tags = edit.head.tags;
        let changed = edit.changed;
        self.ecs.edit(entity, edit);

        let ledger = self.ledger.get_mut();
        if changed.parent {
            ledger.sync_parent(&mut self.ecs, entity);
        }
        if changed.scene && ledger.mobility(entity) == Mobility::Stationary {
            ledger.disturb(entity);
        }
        if let Some(node) = ledger.nodes.get_mut(entity) {
            node.tags = tags;
            if let Some(group) = node.group {
                self.switches.apply(&mut self.ecs, group, &[entity]);
            }
        }
    }

    fn despawn(&mut self, entity: Entity) {
        self.remove_entity(entity);
    }
}
