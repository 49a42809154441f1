//! The life cycle, written as plainly as possible. It has a row for every entity there has ever
//! been.

use std::collections::BTreeMap;
use std::mem::take;

use prebake::hecs::Entity;
use prebake::{ReparentError, Status};

use super::pool::Pool;
use super::row::{Entry, IDENTITY, LONE, Local, Phase, RABBIT, Row};
use crate::{Gpu, Health};

/// What a creation starts from.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Rabbit,
    Coin,
    Bundle,
}

/// The options of one creation.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Options {
    pub kind: Kind,
    pub parent: Option<Entity>,
    pub group: u32,
    pub x: Option<f32>,
    pub is_predator: bool,
    pub is_pooled: bool,
    pub is_stationary: bool,
    /// Whether a model panics as it is built, before any other option has had its effect.
    pub is_dud: bool,
}

/// A creation, with the ids that the world gave it.
#[derive(Clone)]
struct Order {
    entities: Vec<Entity>,
    options: Options,
}

/// A component that waits to be inserted.
#[derive(Clone, Copy)]
pub enum Insert {
    Gpu(Gpu),
    Scene(Local),
}

#[derive(Default)]
pub struct Model {
    pub rows: Vec<Row>,
    pub inserts: Vec<(Entity, Insert)>,
    pub created: Vec<Entity>,
    pub removed: Vec<Entity>,
    pub ready_calls: u32,
    /// Those of rabbits and of coins.
    pub pools: [Pool; 2],
    pending: Vec<Order>,
    built: Vec<Order>,
    /// The pooled instances that are in use.
    lent: Vec<Order>,
    /// The creations whose `on_ready` this frame calls.
    due: Vec<Order>,
    switches: BTreeMap<u32, bool>,
    /// Counts the mounts.
    clock: u32,
}

/// Applies a creation's model and its placement.
fn dress_root(row: &mut Row, options: Options) {
    if options.is_predator {
        row.health = Some(Health(50));
        row.has_fangs = true;
    }
    if let Some(x) = options.x {
        row.local = row.local.or(IDENTITY);
        row.local.as_mut().unwrap().at[0] += x;
    }
}

impl Model {
    pub fn row(&self, entity: Entity) -> &Row {
        self.rows.iter().rfind(|row| row.entity == entity).unwrap()
    }

    pub fn row_mut(&mut self, entity: Entity) -> &mut Row {
        self.rows
            .iter_mut()
            .rfind(|row| row.entity == entity)
            .unwrap()
    }

    fn add(&mut self, entity: Entity, phase: Phase, group: Option<u32>) {
        assert!(
            self.rows.iter().all(|row| row.entity != entity),
            "{entity:?} was given out twice"
        );
        self.rows.push(Row {
            entity,
            phase,
            is_removed: false,
            group,
            parent: None,
            mounted_at: 0,
            tags: &[],
            local: IDENTITY,
            key: None,
            health: None,
            gpu: None,
            is_visible: false,
            has_fangs: false,
            is_stationary: false,
            is_despawned: false,
            is_reported: false,
        });
    }

    /// Notes an entity that was spawned straight into hecs.
    pub fn adopt(&mut self, entity: Entity, parent: Option<Entity>) {
        self.add(entity, Phase::Built, None);
        self.mount(entity, parent);
    }

    pub fn create(&mut self, entities: Vec<Entity>, options: Options, is_now: bool) {
        for &entity in &entities {
            self.add(entity, Phase::Pending, Some(options.group));
        }
        let order = Order { entities, options };
        if is_now {
            self.build(order);
        } else {
            self.pending.push(order);
        }
    }

    fn build(&mut self, order: Order) {
        let Order {
            ref entities,
            options,
        } = order;
        let is_rabbit = options.kind == Kind::Rabbit;
        let entries: &[Entry] = if is_rabbit { &RABBIT } else { &LONE };
        let mut kept = None;
        if options.is_pooled {
            kept = self.pools[options.kind as usize].take(options.is_predator);
            self.lent.push(order.clone());
        }
        let switch = self.switches.get(&options.group).copied();
        for (position, (&entity, entry)) in entities.iter().zip(entries).enumerate() {
            let is_root = position == 0;
            let row = self.row_mut(entity);
            if row.is_despawned {
                continue;
            }
            row.phase = Phase::Built;
            row.tags = entry.tags;
            row.local = entry.local;
            row.health = entry.health;
            row.gpu = kept.as_ref().and_then(|kept| kept[position]);
            row.is_visible = is_root && is_rabbit;
            row.is_removed |= options.is_dud;
            if !options.is_dud {
                row.is_visible = switch.unwrap_or(row.is_visible);
                row.is_stationary = options.is_stationary;
                if is_root {
                    dress_root(row, options);
                }
            }
            let inner = entry.mount.map(|mount| entities[mount]);
            let inner = inner.filter(|&inner| !self.row(inner).is_despawned);
            self.mount(entity, if is_root { options.parent } else { inner });
        }
        self.built.push(order);
    }

    fn mount(&mut self, entity: Entity, parent: Option<Entity>) {
        self.clock += 1;
        self.row_mut(entity).mounted_at = self.clock;
        let mut ancestry = std::iter::successors(parent, |&above| self.row(above).parent);
        let parent = parent.filter(|_| !ancestry.any(|above| above == entity));
        self.row_mut(entity).parent =
            parent.filter(|&parent| self.row(parent).phase != Phase::Gone);
        if parent.is_some_and(|parent| self.row(parent).is_removed) {
            self.remove(entity);
        }
    }

    pub fn remove(&mut self, entity: Entity) {
        self.row_mut(entity).is_removed = true;
        let children = self.rows.iter().filter(|row| row.parent == Some(entity));
        let children: Vec<Entity> = children.map(|row| row.entity).collect();
        for child in children {
            self.remove(child);
        }
    }

    pub fn set_parent(
        &mut self,
        entity: Entity,
        parent: Option<Entity>,
    ) -> Result<(), ReparentError> {
        for entity in [entity].into_iter().chain(parent) {
            if self.row(entity).status() != Status::Alive {
                return Err(ReparentError::NotAlive(entity));
            }
        }
        if parent
            .is_some_and(|parent| parent == entity || self.descendants(entity).contains(&parent))
        {
            return Err(ReparentError::Cycle);
        }
        self.mount(entity, parent);
        Ok(())
    }

    pub fn switch(&mut self, group: u32, is_on: bool) {
        self.switches.insert(group, is_on);
        for row in self.rows.iter_mut().filter(|row| row.group == Some(group)) {
            row.is_visible = is_on;
        }
    }

    pub fn link(&mut self, entity: Entity, key: u32) -> bool {
        let is_there = matches!(self.row(entity).status(), Status::Pending | Status::Alive);
        if is_there {
            for row in &mut self.rows {
                row.key.take_if(|other| *other == key);
            }
            self.row_mut(entity).key = Some(key);
        }
        is_there
    }

    pub fn unswitch(&mut self, group: u32) {
        self.switches.remove(&group);
    }

    pub fn set_stationary(&mut self, entity: Entity, is_stationary: bool) -> bool {
        let is_alive = self.row(entity).status() == Status::Alive;
        if is_alive {
            for entity in [vec![entity], self.descendants(entity)].concat() {
                self.row_mut(entity).is_stationary = is_stationary;
            }
        }
        is_alive
    }

    pub fn despawn(&mut self, entity: Entity) {
        let row = self.row_mut(entity);
        row.is_despawned = true;
        row.is_removed = true;
        row.gpu = None;
        self.end(entity);
    }

    /// Which instances a pool keeps depends on the order of `listed`, the world's last list of the
    /// removed.
    pub fn step(&mut self, listed: &[Entity]) {
        let despawned = self.rows.iter().filter(|row| row.is_despawned);
        let mut despawned: Vec<Entity> = despawned.map(|row| row.entity).collect();
        despawned.sort();
        for &entity in despawned.iter().rev().chain(listed.iter().rev()) {
            self.end(entity);
            self.report(entity);
        }
        for order in take(&mut self.pending) {
            self.build(order);
        }
        for (entity, insert) in take(&mut self.inserts) {
            let row = self.row_mut(entity);
            match insert {
                _ if !row.is_in_ecs() => {}
                Insert::Gpu(gpu) => row.gpu = Some(gpu),
                Insert::Scene(local) => row.local = Some(local),
            }
        }
        self.removed = self
            .rows
            .iter()
            .filter(|row| row.status() == Status::Removed)
            .map(|row| row.entity)
            .collect();
        self.due = take(&mut self.built);
        let built = self.due.iter().flat_map(|order| order.entities.clone());
        self.created = built
            .filter(|&entity| self.row(entity).is_in_ecs())
            .collect();
    }

    pub fn call_on_ready(&mut self) {
        for Order { entities, .. } in take(&mut self.due) {
            let is_alive = |&entity: &Entity| self.row(entity).status() == Status::Alive;
            self.ready_calls += u32::from(entities.iter().any(is_alive));
        }
    }

    fn end(&mut self, entity: Entity) {
        let row = self.row_mut(entity);
        row.phase = Phase::Gone;
        row.key = None;
        row.parent = None;
        for row in &mut self.rows {
            row.parent.take_if(|parent| *parent == entity);
        }
    }

    /// Tells the pools that an entity is gone.
    fn report(&mut self, entity: Entity) {
        self.row_mut(entity).is_reported = true;
        let is_back = |order: &Order| {
            let mut rows = order.entities.iter().map(|&entity| self.row(entity));
            order.entities.contains(&entity) && rows.all(|row| row.is_reported)
        };
        let Some(position) = self.lent.iter().position(is_back) else {
            return;
        };
        let Order { entities, options } = self.lent.remove(position);
        let rows = || entities.iter().map(|&entity| self.row(entity));
        if rows().any(|row| !row.is_despawned) {
            let kept = rows().map(|row| row.gpu).collect();
            self.pools[options.kind as usize].park(options.is_predator, kept);
        }
    }

    pub fn members(&self, group: u32) -> Vec<Entity> {
        self.rows
            .iter()
            .filter(|row| row.group == Some(group))
            .map(|row| row.entity)
            .collect()
    }

    pub fn children(&self, entity: Entity) -> Vec<Entity> {
        let is_removed = self.row(entity).is_removed;
        let mut children: Vec<&Row> = self
            .rows
            .iter()
            .filter(|row| row.parent == Some(entity) && row.is_removed == is_removed)
            .collect();
        children.sort_by_key(|row| row.mounted_at);
        children.iter().map(|row| row.entity).collect()
    }

    pub fn descendants(&self, entity: Entity) -> Vec<Entity> {
        self.children(entity)
            .into_iter()
            .flat_map(|child| [vec![child], self.descendants(child)].concat())
            .collect()
    }

    /// Every entity at a path.
    pub fn at_path(&self, entity: Entity, path: &[&str]) -> Vec<Entity> {
        let [tag, rest @ ..] = path else {
            return vec![entity];
        };
        let below = |child| match self.row(child).tags {
            [] => self.at_path(child, path),
            tags if tags.contains(tag) => self.at_path(child, rest),
            _ => Vec::new(),
        };
        self.children(entity).into_iter().flat_map(below).collect()
    }

    pub fn position(&self, row: &Row) -> Option<[f32; 3]> {
        let mut position = row.local?.at;
        let mut above = row.parent;
        while let Some(parent) = above {
            let row = self.row(parent);
            if let Some(Local { scale, at }) = row.local {
                position = std::array::from_fn(|axis| position[axis] * scale + at[axis]);
            }
            above = row.parent;
        }
        Some(position)
    }
}
