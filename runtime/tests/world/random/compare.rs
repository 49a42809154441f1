//! Asking the world and the model the same questions.

use std::sync::atomic::Ordering;

use prebake::hecs::Entity;
use prebake::{Scene, Status};

use super::Run;
use super::row::Row;
use crate::{Coin, Fangs, Health, Rabbit, Visible, get, has};

impl Run {
    pub(super) fn compare(&self) {
        let Self { world, model, .. } = self;
        assert_eq!(world.created(), model.created);
        assert_eq!(sorted(world.removed()), sorted(&model.removed));
        assert_eq!(world.parked(Rabbit), model.pools[0].len());
        assert_eq!(world.parked(Coin), model.pools[1].len());
        assert_eq!(self.ready_calls.load(Ordering::Relaxed), model.ready_calls);
        for small in 0..3 {
            let alive = model
                .members(small)
                .into_iter()
                .filter(|&member| model.row(member).status() == Status::Alive);
            assert_eq!(world.group(small), alive.collect::<Vec<_>>());
            let linked = model
                .rows
                .iter()
                .find(|row| row.key == Some(small) && !row.is_removed);
            assert_eq!(world.actor_entity(&small), linked.map(|row| row.entity));
        }
        model.rows.iter().for_each(|row| self.compare_entity(row));
    }

    fn compare_entity(&self, row: &Row) {
        let entity = row.entity;
        let world = &self.world;
        assert_eq!(world.status(entity), row.status(), "{row:?}");
        assert_eq!(world.actor_key(entity), row.key.as_ref());
        let is_stationary = row.is_stationary && row.is_in_ecs();
        assert_eq!(world.is_stationary(entity), is_stationary, "{row:?}");
        if !row.is_in_ecs() {
            assert!(
                !has::<Scene>(world, entity) && !has::<Health>(world, entity),
                "{row:?}"
            );
            return;
        }
        assert_eq!(get(world, entity), row.health, "{row:?}");
        assert_eq!(get(world, entity), row.gpu, "{row:?}");
        assert_eq!(has::<Scene>(world, entity), row.local.is_some(), "{row:?}");
        assert_eq!(has::<Visible>(world, entity), row.is_visible, "{row:?}");
        assert_eq!(has::<Fangs>(world, entity), row.has_fangs, "{row:?}");
        assert_eq!(world.group_of(entity), row.group, "{row:?}");
        assert_eq!(world.parent(entity), row.parent, "{row:?}");
        self.compare_relatives(entity);
    }

    fn compare_relatives(&self, entity: Entity) {
        let Self { world, model, .. } = self;
        let children = model.children(entity);
        let descendants = model.descendants(entity);
        assert_eq!(world.children(entity).collect::<Vec<_>>(), children);
        assert_eq!(world.child(entity, 1), children.get(1).copied());
        assert_eq!(world.descendants(entity).collect::<Vec<_>>(), descendants);
        let health = [entity]
            .into_iter()
            .chain(descendants)
            .find_map(|entity| model.row(entity).health);
        let nearest = world.find_component::<&Health>(entity);
        assert_eq!(nearest.as_deref(), health.as_ref());
        let found = world.find(entity, "body/tail");
        let fitting = model.at_path(entity, &["body", "tail"]);
        assert!(
            found.map_or(fitting.is_empty(), |found| fitting.contains(&found)),
            "{found:?} {fitting:?}"
        );
    }
}

pub fn sorted(entities: &[Entity]) -> Vec<Entity> {
    let mut entities = entities.to_vec();
    entities.sort();
    entities
}
