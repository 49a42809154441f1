//! Random operations, against a model that keeps a plain list and searches it for everything.

mod model;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use fastrand::Rng;
use model::{Model, Options, Row};
use prebake::hecs::Entity;
use prebake::{Creation, Parent, Scene, Status, World};

use crate::{Fangs, Gpu, Health, Predator, Rabbit, Visible, get, has, position};

struct Run {
    rng: Rng,
    world: World,
    model: Model,
    instances: Vec<prebake::Instance<Rabbit>>,
    ready_calls: Arc<AtomicU32>,
}

macro_rules! with_options {
    ($creation:expr, $options:expr, $calls:expr) => {{
        let (mut creation, calls): (Creation<'_, _>, _) =
            ($creation.group($options.group), $calls.clone());
        if let Some(parent) = $options.parent {
            creation = creation.parent(parent);
        }
        if $options.is_predator {
            creation = creation.model(Predator);
        }
        creation
            .at([$options.x, 0.0, 0.0])
            .on_ready(move |_, _| _ = calls.fetch_add(1, Ordering::Relaxed))
            .spawn()
    }};
}

impl Run {
    /// Mostly a recent one, of any status.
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
        let (is_instance, is_now) = (self.rng.bool(), self.rng.u8(..4) == 0);
        let mut create = |world: &World| {
            if !is_instance {
                return vec![with_options!(
                    world.create_entity((Health(5),)),
                    options,
                    self.ready_calls
                )];
            }
            let creation = world.create_instance(Rabbit);
            let creation = if options.is_pooled {
                creation.pooled()
            } else {
                creation
            };
            self.instances
                .push(with_options!(creation, options, self.ready_calls));
            self.instances.last().unwrap().entities().to_vec()
        };
        let entities = if is_now {
            self.world.spawn_now(create)
        } else {
            create(&self.world)
        };
        self.model.create(entities, options, is_now);
    }

    fn operate(&mut self) {
        let (entity, other, small) = (self.pick(), self.pick(), self.rng.u32(..3));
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
                    instance
                        .entities()
                        .iter()
                        .for_each(|&entity| model.remove(entity));
                }
            }
            12 if small == 0 => {
                world.remove_group(small);
                model
                    .members(small)
                    .into_iter()
                    .for_each(|entity| model.remove(entity));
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
                    ecs.insert_one(rabbit.roots()[0], Gpu(9)).unwrap()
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

    fn compare_entity(&self, row @ &Row { entity, .. }: &Row) {
        let Self { world, model, .. } = self;
        assert_eq!(world.status(entity), row.status(), "{row:?}");
        assert_eq!(world.actor_key(entity), row.key.as_ref());
        if !row.is_in_ecs() {
            assert!(
                !has::<Scene>(world, entity) && !has::<Health>(world, entity),
                "{row:?}"
            );
            return;
        }
        let components = (
            get(world, entity),
            get(world, entity),
            has::<Visible>(world, entity),
            has::<Fangs>(world, entity),
        );
        assert_eq!(
            components,
            (row.health, row.gpu, row.is_visible, row.has_fangs),
            "{row:?}"
        );
        assert_eq!(
            (world.group_of(entity), world.parent(entity)),
            (row.group, row.parent),
            "{row:?}"
        );

        let (children, descendants) = (model.children(entity), model.descendants(entity));
        assert_eq!(world.children(entity).collect::<Vec<_>>(), children);
        assert_eq!(world.child(entity, 1), children.get(1).copied());
        assert_eq!(world.descendants(entity).collect::<Vec<_>>(), descendants);
        let health = [entity]
            .into_iter()
            .chain(descendants)
            .find_map(|entity| model.row(entity).health);
        assert_eq!(
            world
                .find_component::<&Health>(entity)
                .map(|health| *health),
            health
        );
        let (found, fitting) = (
            world.find(entity, "body/tail"),
            model.at_path(entity, &["body", "tail"]),
        );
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
        let (mut world, mut model) = (World::new(), Model::new());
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
