//! The life cycle, written as plainly as possible. It has a row for every entity there has ever
//! been.

use std::collections::BTreeMap;
use std::mem::take;

use prebake::hecs::Entity;
use prebake::{ReparentError, Status};

use super::row::{Entry, IDENTITY, LONE, Local, Phase, RABBIT, Row};
use crate::{Gpu, Health};

/// The options of one creation.
#[derive(Clone, Copy)]
pub struct Options {
    pub parent: Option<Entity>,
    pub group: u32,
    pub x: f32,
    pub is_predator: bool,
    pub is_pooled: bool,
}

/// A creation, with the ids that the world gave it.
#[derive(Clone)]
struct Order {
    entities: Vec<Entity>,
    options: Options,
}

#[derive(Default)]
pub struct Model {
    pub rows: Vec<Row>,
    pub inserts: Vec<(Entity, Gpu)>,
    pub created: Vec<Entity>,
    pub removed: Vec<Entity>,
    pub ready_calls: u32,
    pub cap: usize,
    pending: Vec<Order>,
    built: Vec<Order>,
    /// The pooled instances that are in use.
    lent: Vec<Order>,
    /// What each parked instance's entities keep: the tame ones, then the predators.
    buckets: [Vec<Vec<Option<Gpu>>>; 2],
    switches: BTreeMap<u32, bool>,
    /// Counts the mounts.
    clock: u32,
}

impl Model {
    pub fn new() -> Self {
        Self {
            cap: usize::MAX,
            ..Self::default()
        }
    }

    pub fn row(&self, entity: Entity) -> &Row {
        self.rows.iter().rfind(|row| row.entity == entity).unwrap()
    }

    fn row_mut(&mut self, entity: Entity) -> &mut Row {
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
        let entries: &[Entry] = if entities.len() == 1 { &LONE } else { &RABBIT };
        let mut kept = None;
        if options.is_pooled && entities.len() > 1 {
            kept = self.buckets[usize::from(options.is_predator)]
                .pop()
                .or_else(|| self.buckets[0].pop());
            self.lent.push(order.clone());
        }
        for (position, (&entity, entry)) in entities.iter().zip(entries).enumerate() {
            let is_root = position == 0;
            let switch = self.switches.get(&options.group).copied();
            let row = self.row_mut(entity);
            row.phase = Phase::Built;
            row.tags = entry.tags;
            row.local = entry.local;
            row.health = entry.health;
            row.gpu = kept.as_ref().and_then(|kept| kept[position]);
            row.is_visible = switch.unwrap_or(is_root && entities.len() > 1);
            if is_root {
                row.local.as_mut().unwrap().at[0] += options.x;
            }
            if is_root && options.is_predator {
                row.health = Some(Health(50));
                row.has_fangs = true;
            }
            let mount = entry.mount.map(|mount| entities[mount]);
            self.mount(entity, if is_root { options.parent } else { mount });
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

    pub fn parked(&self) -> usize {
        self.buckets.iter().map(Vec::len).sum()
    }

    pub fn prewarm(&mut self, count: usize, gpu: Gpu) {
        while self.buckets[0].len() < count.min(self.cap) {
            self.buckets[0].push(vec![Some(gpu), None, None, None, None, None]);
        }
        self.trim();
    }

    pub fn trim(&mut self) {
        while self.parked() > self.cap {
            self.buckets[1].pop().or_else(|| self.buckets[0].pop());
        }
    }

    /// Which instances a pool keeps depends on the order of `listed`, the world's last list of the
    /// removed.
    pub fn step(&mut self, listed: &[Entity]) {
        for &entity in listed.iter().rev() {
            self.drop(entity);
        }
        for order in take(&mut self.pending) {
            self.build(order);
        }
        for (entity, gpu) in take(&mut self.inserts) {
            if self.row(entity).is_in_ecs() {
                self.row_mut(entity).gpu = Some(gpu);
            }
        }
        self.removed = self
            .rows
            .iter()
            .filter(|row| row.status() == Status::Removed)
            .map(|row| row.entity)
            .collect();
        self.created.clear();
        for Order { entities, .. } in take(&mut self.built) {
            let is_alive = |&entity: &Entity| self.row(entity).status() == Status::Alive;
            self.ready_calls += u32::from(entities.iter().any(is_alive));
            self.created.extend(entities);
        }
    }

    fn drop(&mut self, entity: Entity) {
        let row = self.row_mut(entity);
        row.phase = Phase::Gone;
        row.key = None;
        row.parent = None;
        for row in &mut self.rows {
            row.parent.take_if(|parent| *parent == entity);
        }

        let is_back = |order: &Order| {
            order
                .entities
                .iter()
                .all(|&entity| self.row(entity).phase == Phase::Gone)
        };
        if let Some(position) = self.lent.iter().position(is_back) {
            let Order { entities, options } = self.lent.remove(position);
            let kept = entities
                .iter()
                .map(|&entity| self.row(entity).gpu)
                .collect();
            self.buckets[usize::from(options.is_predator)].push(kept);
            self.trim();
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
