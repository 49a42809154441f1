//! Random operations, against a model that keeps a plain list and searches it for everything.

mod compare;
mod frame;
mod model;
mod pool;
mod row;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use compare::sorted;
use fastrand::Rng;
use frame::{Frame, Point, Seen};
use model::{Insert, Kind, Model, Options};
use prebake::generic::CreationIds;
use prebake::hecs::{self, Entity};
use prebake::{Creation, Instance, Parent, Prefab, Scene, Spawnable, Status, World};
use row::Local;

use crate::{Coin, Dud, Gpu, Health, Predator, Rabbit, Visible, at_x, fails, position};

/// The world stays about this small, since a larger one may take several steps to notice a despawn.
const MOST_ENTITIES: usize = 200;

/// A world and its model, which are given the same operations.
struct Run {
    rng: Rng,
    world: World,
    model: Model,
    frame: Frame,
    seen: Seen,
    /// All that the model has listed as created, and as removed.
    all_created: Vec<Entity>,
    all_removed: Vec<Entity>,
    instances: Vec<Instance<Rabbit>>,
    ready_calls: Arc<AtomicU32>,
}

/// Spawns with these options, and counts the call of its `on_ready` in `calls`.
fn spawn_with<T: CreationIds>(
    creation: Creation<'_, T>,
    options: Options,
    calls: &Arc<AtomicU32>,
) -> T {
    let mut creation = creation.group(options.group);
    if let Some(x) = options.x {
        creation = creation.at([x, 0.0, 0.0]);
    }
    if let Some(parent) = options.parent {
        creation = creation.parent(parent);
    }
    if options.is_dud {
        creation = creation.model(Dud);
    }
    if options.is_predator {
        creation = creation.model(Predator);
    }
    if options.is_stationary {
        creation = creation.stationary();
    }
    let calls = calls.clone();
    creation
        .on_ready(move |_, _| _ = calls.fetch_add(1, Ordering::Relaxed))
        .spawn()
}

fn instance_of<P: Prefab + Spawnable<hecs::World>>(
    world: &World,
    prefab: P,
    options: Options,
) -> Creation<'_, Instance<P>> {
    let creation = world.create_instance(prefab);
    if options.is_pooled {
        creation.pooled()
    } else {
        creation
    }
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

    fn options(&mut self) -> Options {
        let kinds = [Kind::Rabbit, Kind::Rabbit, Kind::Coin, Kind::Bundle];
        let kind = self.rng.choice(kinds).unwrap();
        Options {
            kind,
            parent: self.rng.bool().then(|| self.pick()),
            group: self.rng.u32(..3),
            x: (self.rng.u8(..4) > 0).then(|| self.rng.i8(-5..5).into()),
            is_predator: self.rng.bool(),
            is_pooled: kind != Kind::Bundle && self.rng.u8(..3) > 0,
            is_stationary: self.rng.u8(..3) == 0,
            is_dud: false,
        }
    }

    fn create(&mut self, options: Options, is_now: bool) {
        let rows = self.model.rows.iter();
        if rows.filter(|row| row.status() != Status::Gone).count() > MOST_ENTITIES {
            return;
        }
        let mut entities = Vec::new();
        let calls = &self.ready_calls;
        let mut create = |world: &World| match options.kind {
            Kind::Rabbit => {
                let rabbit = spawn_with(instance_of(world, Rabbit, options), options, calls);
                self.instances.push(rabbit);
                entities.extend(rabbit.entities());
            }
            Kind::Coin => {
                let coin = spawn_with(instance_of(world, Coin, options), options, calls);
                entities.extend(coin.entities());
            }
            Kind::Bundle => {
                let creation = world.create_entity((Health(5),));
                entities.push(spawn_with(creation, options, calls));
            }
        };
        if is_now {
            assert_eq!(fails(|| self.world.spawn_now(create)), options.is_dud);
        } else {
            create(&self.world);
        }
        self.model.create(entities, options, is_now);
    }

    /// Does one random thing to both the world and the model.
    fn operate(&mut self) {
        match self.rng.u8(..20) {
            0..4 => self.create_some(),
            4..8 => self.remove(),
            8..11 => self.rearrange(),
            11..14 => self.configure(),
            14 => self.go_around(),
            15 => {
                let point = self.rng.choice([Point::Init, Point::Remove]);
                self.step(point);
            }
            _ => self.step(None),
        }
    }

    fn create_some(&mut self) {
        let mut options = self.options();
        let is_now = self.rng.u8(..4) == 0;
        match self.rng.u8(..12) {
            0 => {
                options.parent = None;
                options.is_pooled = false;
                options.is_dud = true;
                self.create(options, true);
            }
            1 => {
                options.kind = Kind::Coin;
                options.parent = Some(self.pick());
                (0..8).for_each(|_| self.create(options, true));
            }
            _ => self.create(options, is_now),
        }
    }

    fn remove(&mut self) {
        let entity = self.pick();
        let Self {
            world, model, rng, ..
        } = self;
        match rng.u8(..12) {
            0 => {
                let group = rng.u32(..3);
                world.remove_group(group);
                for member in model.members(group) {
                    model.remove(member);
                }
            }
            1..6 => {
                if let Some(instance) = self.instances.iter().rev().nth(rng.usize(..4)) {
                    world.remove_instance(instance);
                    for &entity in instance.entities() {
                        model.remove(entity);
                    }
                }
            }
            6..8 => {
                // Runs of removed siblings, which each walk has to step over.
                let parent = model.row(entity).parent.unwrap_or(entity);
                while let Some(child) = world.child(parent, rng.usize(..3))
                    && world.exists(child)
                {
                    world.remove_entity(child);
                    model.remove(child);
                    assert!(world.children(parent).eq(model.children(parent)));
                }
                if rng.bool() {
                    world.remove_entity(parent);
                    model.remove(parent);
                }
            }
            _ => {
                world.remove_entity(entity);
                model.remove(entity);
            }
        }
    }

    /// Moves an entity, or says whether it may move.
    fn rearrange(&mut self) {
        let entity = self.pick();
        let other = self.pick();
        let Self {
            world, model, rng, ..
        } = self;
        let scene = at_x(rng.i8(-5..5).into());
        let local = Local {
            scale: 1.0,
            at: scene.translation,
        };
        let row = model.row_mut(entity);
        let is_movable = row.is_in_ecs() && !row.is_stationary;
        match rng.u8(..10) {
            0..3 => {
                let parent = (rng.u8(..3) > 0).then_some(other);
                assert_eq!(
                    world.set_parent(entity, parent),
                    model.set_parent(entity, parent)
                );
            }
            3..5 => {
                let is_on = rng.bool();
                assert_eq!(
                    world.set_stationary(entity, is_on).is_ok(),
                    model.set_stationary(entity, is_on)
                );
            }
            5..7 if is_movable => {
                world.ecs_mut().insert_one(entity, scene).unwrap();
                row.local = Some(local);
            }
            7 if is_movable => {
                _ = world.ecs_mut().remove_one::<Scene>(entity);
                row.local = None;
            }
            _ => {
                world.insert(entity, (scene,));
                model.inserts.push((entity, Insert::Scene(local)));
            }
        }
    }

    /// Changes a switch, a link, a component or a pool.
    fn configure(&mut self) {
        let entity = self.pick();
        let small = self.rng.u32(..3);
        let Self {
            world, model, rng, ..
        } = self;
        match rng.u8(..12) {
            0..2 => {
                world.switch_on(small, Visible);
                model.switch(small, true);
            }
            2 => {
                world.switch_off::<Visible>(small);
                model.switch(small, false);
            }
            3..5 => {
                world.unswitch::<Visible>(small);
                model.unswitch(small);
            }
            5..7 => assert_eq!(
                world.link_actor(entity, small).is_ok(),
                model.link(entity, small)
            ),
            7..10 => {
                world.insert(entity, (Gpu(small),));
                model.inserts.push((entity, Insert::Gpu(Gpu(small))));
            }
            10 => {
                let pool = &mut model.pools[Kind::Rabbit as usize];
                pool.cap = rng.usize(..4);
                pool.trim();
                world.cap_pool(Rabbit, pool.cap);
            }
            _ => {
                world.prewarm(Rabbit, 2, |ecs, rabbit| {
                    ecs.insert_one(rabbit.roots()[0], Gpu(9)).unwrap();
                });
                let kept = vec![Some(Gpu(9)), None, None, None, None, None];
                model.pools[Kind::Rabbit as usize].prewarm(2, &kept);
            }
        }
    }

    /// Spawns or despawns straight in hecs.
    fn go_around(&mut self) {
        let entity = self.pick();
        let row = self.model.row(entity);
        if row.status() == Status::Alive && self.rng.u8(..3) == 0 {
            // The world learns of its place at a step.
            let components = (Scene::IDENTITY, Parent(entity));
            let child = self.world.ecs_mut().spawn(components);
            self.model.adopt(child, Some(entity));
            self.step(None);
        } else if row.status() != Status::Gone {
            let is_pending = !row.is_in_ecs();
            let relatives = row.parent.zip(self.model.children(entity).pop());
            self.world.ecs_mut().despawn(entity).unwrap();
            self.model.despawn(entity);
            if is_pending {
                self.step(None);
            } else if let Some((above, below)) = relatives
                && self.rng.bool()
            {
                // A moment ago this would have closed a cycle.
                assert_eq!(
                    self.world.set_parent(above, below),
                    self.model.set_parent(above, Some(below))
                );
            }
        }
    }

    /// Plays a frame, which ends early if there is a point to panic at.
    fn step(&mut self, panic: Option<Point>) {
        let Self {
            world, model, seen, ..
        } = self;
        // These are left over if the last frame panicked before them.
        model.call_on_ready();
        model.step(world.removed());
        if panic != Some(Point::Init) {
            model.call_on_ready();
        }
        seen.next_panic = panic;
        assert_eq!(fails(|| self.frame.run(world, seen)), panic.is_some());

        self.all_created.extend(&model.created);
        self.all_removed.extend(&model.removed);
        if panic.is_none() {
            for (created, removed) in seen.created.iter().zip(&seen.removed) {
                assert_eq!(*created, self.all_created);
                assert_eq!(sorted(removed), sorted(&self.all_removed));
            }
        }
        for row in model.rows.iter().filter(|row| row.is_in_ecs()) {
            assert_eq!(position(world, row.entity), model.position(row), "{row:?}");
        }
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs unwinding")]
fn the_world_behaves_as_the_model() {
    let seeds = std::env::var("PREBAKE_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut world = World::new();
        let mut model = Model::default();
        world.reuse_lowest_ids_first(seed % 2 == 0);
        model.adopt(world.ecs_mut().spawn((Scene::IDENTITY,)), None);
        let mut run = Run {
            rng: Rng::with_seed(seed),
            world,
            model,
            frame: Frame::new(),
            seen: Seen::default(),
            all_created: Vec::new(),
            all_removed: Vec::new(),
            instances: Vec::new(),
            ready_calls: Arc::default(),
        };
        for _ in 0..200 {
            run.operate();
            run.compare();
        }
    }
}
