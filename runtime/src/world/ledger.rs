//! What is known of each entity besides its components: its status, its relatives and its group.
//!
//! An entity that was spawned straight into hecs gets a node only once there is something to note.
//! One that was despawned there leaves its node behind, until [`despawns`] evicts it.

mod despawns;
mod family;
mod mobility;
mod siblings;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

pub use family::parent_component;
use hecs::Entity;
pub use mobility::{Mobility, Stationary};

use super::Status;
use super::list::{Links, List, NodeId};

/// A node per entity, and the lists that are threaded through them.
#[derive(Default)]
pub struct Ledger {
    pub nodes: Nodes,
    /// The members of each group that has any.
    groups: BTreeMap<u32, List>,
    /// How many nodes have a parent and are not stationary.
    movable_child_count: usize,
    /// How many nodes are stationary.
    stationary_count: usize,
    /// The entities whose mobility has changed since the last update, and the stationary ones that
    /// have been moved.
    pub disturbed: Vec<Entity>,
    /// How many nodes are removed.
    removed_count: usize,
    /// The entities that the next step lists as removed.
    pub pending_removal: Vec<Entity>,
    /// Despawned entities whose nodes were evicted, for the pools and the actors to forget.
    pub lost: Vec<Entity>,
    sweep: despawns::Sweep,
    shortcuts: siblings::Shortcuts,
}

/// What the ledger knows of one entity. It fills one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Node {
    pub entity: Entity,
    /// Whether it waits to be built.
    pub is_pending: bool,
    /// Whether it has been removed. If so, all its descendants have too.
    pub is_removed: bool,
    pub mobility: Mobility,
    /// What it is mounted on. Unlike the components, these links never form a cycle.
    pub parent: Option<NodeId>,
    pub children: List,
    /// Its place among its parent's children.
    pub siblings: Links,
    /// Only an entity that the world created has one.
    pub group: Option<u32>,
    /// Its place among its group's members.
    pub members: Links,
    pub tags: &'static [&'static str],
}

const _: () = assert!(size_of::<Node>() == 64);

impl Node {
    fn new(entity: Entity) -> Self {
        Self {
            entity,
            is_pending: false,
            is_removed: false,
            mobility: Mobility::Movable,
            parent: None,
            children: List::default(),
            siblings: Links::default(),
            group: None,
            members: Links::default(),
            tags: &[],
        }
    }
}

/// A node per index. A vacant one is that of [`Entity::DANGLING`].
#[derive(Default)]
pub struct Nodes(Vec<Node>);

impl Nodes {
    /// Whether no entity has ever had a node.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The node of this entity, and not of another generation at its index.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&Node> {
        self.0
            .get(entity.id() as usize)
            .filter(|node| node.entity == entity)
    }

    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut Node> {
        self.0
            .get_mut(entity.id() as usize)
            .filter(|node| node.entity == entity)
    }
}

impl Index<NodeId> for Nodes {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.0[id.index()]
    }
}

impl IndexMut<NodeId> for Nodes {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.0[id.index()]
    }
}

impl Ledger {
    /// Where an entity is in its life.
    pub fn status(&self, ecs: &hecs::World, entity: Entity) -> Status {
        let is_removed = |entity| {
            let node = self.nodes.get(entity);
            node.is_some_and(|node| node.is_removed) && ecs.contains(entity)
        };
        match self.nodes.get(entity) {
            // Pending entities come first, because `contains` would search all reserved ids.
            Some(node) if node.is_pending && !node.is_removed => Status::Pending,
            Some(node) if node.is_pending => Status::Removed,
            _ if !ecs.contains(entity) => Status::Gone,
            Some(node) if node.is_removed => Status::Removed,
            Some(node) if node.group.is_some() => Status::Alive,
            // It was spawned straight into hecs, so a removal above it may not have reached it.
            _ if self.removed_count > 0 && self.unlinked_ancestry(ecs, entity).any(is_removed) => {
                Status::Removed
            }
            _ => Status::Alive,
        }
    }

    /// Gives a node to an entity that is not gone, unless it has one.
    #[inline(always)]
    pub fn claim(&mut self, entity: Entity) -> NodeId {
        if self.nodes.get(entity).is_none() {
            self.vacate(entity).entity = entity;
        }
        NodeId::of(entity)
    }

    /// The node at an entity's index, made vacant.
    #[inline(always)]
    fn vacate(&mut self, entity: Entity) -> &mut Node {
        let id = NodeId::of(entity);
        let node = self.nodes.0.get(id.index());
        if node.is_none_or(|node| node.entity != Entity::DANGLING) {
            self.make_room(id);
        }
        &mut self.nodes[id]
    }

    /// Evicts the despawned entity that still has this node, or grows the table to reach it.
    #[cold]
    fn make_room(&mut self, id: NodeId) {
        if let Some(&Node { entity: owner, .. }) = self.nodes.0.get(id.index()) {
            self.evict(owner);
        } else {
            let vacant = Node::new(Entity::DANGLING);
            self.nodes.0.resize(id.index() + 1, vacant);
        }
    }

    /// Notes entities that have just been given their ids.
    pub fn register(&mut self, entities: &[Entity], group: u32) {
        for &entity in entities {
            *self.vacate(entity) = Node {
                is_pending: true,
                group: Some(group),
                ..Node::new(entity)
            };
        }
        // A second pass, because vacating a node may change or remove any group.
        if !entities.is_empty() {
            let members = self.groups.entry(group).or_default();
            for &entity in entities {
                *members = members.with(NodeId::of(entity), &mut self.nodes, |node| {
                    &mut node.members
                });
            }
        }
    }

    /// Vacates an entity's node. Its children become roots.
    pub fn release(&mut self, entity: Entity) {
        let Some(&Node {
            group,
            is_removed,
            mobility,
            ..
        }) = self.nodes.get(entity)
        else {
            return;
        };
        let id = NodeId::of(entity);
        self.detach(id);
        while let Some(child) = self.nodes[id].children.first {
            self.detach(child);
        }
        if let Some(group) = group
            && let Some(members) = self.groups.get_mut(&group)
        {
            *members = members.without(id, &mut self.nodes, |node| &mut node.members);
            if members.first.is_none() {
                self.groups.remove(&group);
            }
        }
        self.removed_count -= usize::from(is_removed);
        self.stationary_count -= usize::from(mobility == Mobility::Stationary);
        self.nodes[id] = Node::new(Entity::DANGLING);
    }

    /// A group's members of any status, oldest first.
    pub fn members(&self, group: u32) -> impl Iterator<Item = &Node> {
        let first = self.groups.get(&group).and_then(|members| members.first);
        core::iter::successors(first, |&id| self.nodes[id].members.next).map(|id| &self.nodes[id])
    }
}
