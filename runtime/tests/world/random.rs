//! Random operations, against a model that keeps a plain list and searches it for everything.

mod model;
mod row;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use fastrand::Rng;
use model::{Model, Options};
use prebake::generic::CreationIds;
use prebake::hecs::Entity;
use prebake::{Creation, Parent, Scene, Status, World};
use row::Row;

use crate::{Fangs, Gpu, Health, Predator, Rabbit, Visible, get, has, position};

/// A world and its model, which are given the same operations.
struct Run {
    rng: Rng,
    world: World,
    model: Model,
    instances: Vec<prebake::Instance<Rabbit>>,
    ready_calls: Arc<AtomicU32>,
}

/// Spawns with these options, and counts the call of its `on_ready` in `calls`.
fn spawn_with<T: CreationIds>(
    creation: Creation<'_, T>,
    options: Options,
    calls: &Arc<AtomicU32>,
) -> T {
    let mut creation = creation.group(options.group).at([options.x, 0.0, 0.0]);
    if let Some(parent) = options.parent {
        creation = creation.parent(parent);
    }
    if options.is_predator {
        creation = creation.model(Predator);
    }
    let calls = calls.clone();
    creation
        .on_ready(move |_, _| _ = calls.fetch_add(1, Ordering::Relaxed))
        .spawn()
}

impl Run {
    /// An entity of any status, mostly a recent one.
    fn pick(&mut self) -> Entity {
        let rows = &self.model.rows;
        let from = if self.rng.u8(..5) == 0 {
            0
        } else {
            rows.len().saturating_sub(25)
        };
        rows[self.rng.usize(from..rows.len())].entity
    }

    fn create(&mut self) {
        let options = Options {
            parent: self.rng.bool().then(|| self.pick()),
            group: self.rng.u32(..3),
            x: self.rng.i8(-5..5).into(),
            is_predator: self.rng.bool(),
            is_pooled: self.rng.bool(),
        };
        let is_instance = self.rng.bool();
        let is_now = self.rng.u8(..4) == 0;
        let mut create = |world: &World| {
            if !is_instance {
                let creation = world.create_entity((Health(5),));
                return vec![spawn_with(creation, options, &self.ready_calls)];
            }
            let mut creation = world.create_instance(Rabbit);
            if options.is_pooled {
                creation = creation.pooled();
            }
            let rabbit = spawn_with(creation, options, &self.ready_calls);
            self.instances.push(rabbit);
            rabbit.entities().to_vec()
        };
        let entities = if is_now {
            self.world.spawn_now(create)
        } else {
            create(&self.world)
        };
        self.model.create(entities, options, is_now);
    }

    /// Does one random thing to both the world and the model.
    fn operate(&mut self) {
        let entity = self.pick();
        let other = self.pick();
        let small = self.rng.u32(..3);
        let Self {
            world, model, rng, ..
        } = self;
        match rng.u8(..24) {
            0..6 => self.create(),
            6..9 => {
                world.remove_entity(entity);
                model.remove(entity);
            }
            9..12 => {
                if let Some(instance) = self.instances.iter().rev().nth(rng.usize(..4)) {
                    world.remove_instance(instance);
                    for &entity in instance.entities() {
                        model.remove(entity);
                    }
                }
            }
            12 if small == 0 => {
                world.remove_group(small);
                for member in model.members(small) {
                    model.remove(member);
                }
            }
            13 => {
                let is_on = rng.bool();
                if is_on {
                    world.switch_on(small, Visible);
                } else {
                    world.switch_off::<Visible>(small);
                }
                model.switch(small, is_on);
            }
            14 | 15 => {
                let parent = (small > 0).then_some(other);
                assert_eq!(
                    world.set_parent(entity, parent),
                    model.set_parent(entity, parent)
                );
            }
            16 => assert_eq!(
                world.link_actor(entity, small).is_ok(),
                model.link(entity, small)
            ),
            17 => {
                world.insert(entity, (Gpu(small),));
                model.inserts.push((entity, Gpu(small)));
            }
            18 => {
                model.cap = rng.usize(..4);
                world.cap_pool(Rabbit, model.cap);
                model.trim();
            }
            19 => {
                world.prewarm(Rabbit, 2, |ecs, rabbit| {
                    ecs.insert_one(rabbit.roots()[0], Gpu(9)).unwrap();
                });
                model.prewarm(2, Gpu(9));
            }
            20 if world.exists(other) => {
                // The world learns of its place at a step.
                let entity = world.ecs_mut().spawn((Scene::IDENTITY, Parent(other)));
                model.adopt(entity, Some(other));
                self.step();
            }
            _ => self.step(),
        }
    }

    fn step(&mut self) {
        self.model.step(self.world.removed());
        self.world.step();
        for row in self.model.rows.iter().filter(|row| row.is_in_ecs()) {
            assert_eq!(
                position(&self.world, row.entity),
                self.model.position(row),
                "{row:?}"
            );
        }
    }

    fn compare(&self) {
        let Self { world, model, .. } = self;
        assert_eq!(world.created(), model.created);
        assert_eq!(sorted(world.removed()), sorted(&model.removed));
        assert_eq!(world.parked(Rabbit), model.parked());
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
        if !row.is_in_ecs() {
            assert!(
                !has::<Scene>(world, entity) && !has::<Health>(world, entity),
                "{row:?}"
            );
            return;
        }
        assert_eq!(get(world, entity), row.health, "{row:?}");
        assert_eq!(get(world, entity), row.gpu, "{row:?}");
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

fn sorted(entities: &[Entity]) -> Vec<Entity> {
    let mut entities = entities.to_vec();
    entities.sort();
    entities
}

#[test]
fn the_world_behaves_as_the_model() {
    let seeds = std::env::var("PREBAKE_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut world = World::new();
        let mut model = Model::new();
        world.reuse_lowest_ids_first(seed % 2 == 0);
        model.adopt(world.ecs_mut().spawn((Scene::IDENTITY,)), None);
        let mut run = Run {
            rng: Rng::with_seed(seed),
            world,
            model,
            instances: Vec::new(),
            ready_calls: Arc::default(),
        };
        for _ in 0..200 {
            run.operate();
            run.compare();
        }
    }
}
