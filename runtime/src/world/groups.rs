//! Groups, and the markers that are switched for them.
//!
//! The ledger lists each group's members. A switch is remembered here, so that it also holds for
//! the members that are built later.

use alloc::boxed::Box;
use alloc::collections::btree_map::{BTreeMap, Entry};
use alloc::vec::Vec;
use core::any::TypeId;

use hecs::{Component, Entity};

use super::{Status, World};
use crate::host::Attach;

/// What has been switched for each group, a marker at most once.
#[derive(Default)]
pub struct Switches(BTreeMap<u32, Vec<Switch>>);

/// Gives an entity a marker, or takes it away.
type Change = Box<dyn Fn(&mut hecs::World, Entity) + Send + Sync>;

/// The state of one marker in one group.
struct Switch {
    marker: Marker,
    /// Turns the marker on or off, whichever was asked for.
    apply: Change,
}

/// A type of component that has been switched.
#[derive(Clone, Copy)]
pub struct Marker {
    pub id: TypeId,
    /// Takes it off an entity.
    pub remove: fn(&mut hecs::World, Entity),
}

impl Marker {
    fn of<M: Component>() -> Self {
        Self {
            id: TypeId::of::<M>(),
            remove: remove::<M>,
        }
    }
}

impl Switches {
    /// Applies a group's switches to its new members.
    #[inline]
    pub fn apply(&self, ecs: &mut hecs::World, group: u32, members: &[Entity]) {
        for switch in self.0.get(&group).into_iter().flatten() {
            for &member in members {
                (switch.apply)(ecs, member);
            }
        }
    }

    /// Takes the group's markers off a member that may come back in another.
    pub fn undo(&self, ecs: &mut hecs::World, group: u32, member: Entity) {
        for switch in self.0.get(&group).into_iter().flatten() {
            (switch.marker.remove)(ecs, member);
        }
    }

    /// Ends a group's switch of a marker. Gives whether it had one.
    fn end(&mut self, group: u32, marker: Marker) -> bool {
        let Entry::Occupied(mut entry) = self.0.entry(group) else {
            return false;
        };
        let switches = entry.get_mut();
        let is_same = |switch: &Switch| switch.marker.id == marker.id;
        let ended = switches
            .iter()
            .position(is_same)
            .map(|at| switches.remove(at));
        if switches.is_empty() {
            entry.remove();
        }
        ended.is_some()
    }
}

fn remove<M: Component>(ecs: &mut hecs::World, entity: Entity) {
    _ = ecs.remove_one::<M>(entity);
}

impl World {
    /// An entity's group, unless it is gone or was spawned straight into hecs.
    #[must_use]
    pub fn group_of(&self, entity: Entity) -> Option<u32> {
        let ledger = self.ledger.read();
        let group = ledger.nodes.get(entity)?.group?;
        (ledger.status(&self.ecs, entity) != Status::Gone).then_some(group)
    }

    /// The members of a group that [exist](Self::exists), oldest first.
    #[must_use]
    pub fn group(&self, group: u32) -> Vec<Entity> {
        let ledger = self.ledger.read();
        let members = ledger.members(group).map(|node| node.entity);
        members
            .filter(|&member| ledger.status(&self.ecs, member) == Status::Alive)
            .collect()
    }

    /// [Removes](Self::remove_entity) a group's members, the pending ones too. Its switches stay
    /// until [`unswitch`](Self::unswitch).
    pub fn remove_group(&self, group: u32) {
        let members: Vec<Entity> = self
            .ledger
            .read()
            .members(group)
            .map(|node| node.entity)
            .collect();
        self.remove_all(&members);
    }

    /// Gives a marker to a group's members at once, and to later ones as they are built.
    pub fn switch_on<M: Component + Clone>(&mut self, group: u32, marker: M) {
        let apply: Change = Box::new(move |ecs, member| ecs.attach(member, (marker.clone(),)));
        self.switch::<M>(group, apply);
    }

    /// Takes a marker from a group's members at once, and from later ones as they are built.
    pub fn switch_off<M: Component>(&mut self, group: u32) {
        self.switch::<M>(group, Box::new(remove::<M>));
    }

    /// Stops switching a marker for a group's later members. Those that it has keep what they have.
    pub fn unswitch<M: Component>(&mut self, group: u32) {
        let marker = Marker::of::<M>();
        if self.switches.end(group, marker) {
            // Pooled members must still lose it when they are parked.
            let members = self.ledger.get_mut().members(group);
            self.pools.keep_out(marker, members.map(|node| node.entity));
        }
    }

    /// Keeps a change in place of any earlier one for `M`, and applies it to the members that are
    /// built.
    fn switch<M: Component>(&mut self, group: u32, apply: Change) {
        let marker = Marker::of::<M>();
        self.switches.end(group, marker);
        // Before any member has the marker, since its `clone` may panic.
        let switches = self.switches.0.entry(group).or_default();
        switches.push(Switch { marker, apply });
        let Switch { apply, .. } = &switches[switches.len() - 1];
        let members = self.ledger.get_mut().members(group);
        for member in members.filter(|node| !node.is_pending) {
            apply(&mut self.ecs, member.entity);
        }
    }
}
