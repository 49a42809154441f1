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
    marker: TypeId,
    /// Turns the marker on or off, whichever was asked for.
    apply: Change,
    /// Takes it off in either case.
    remove: fn(&mut hecs::World, Entity),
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
            (switch.remove)(ecs, member);
        }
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
        if let Entry::Occupied(mut switches) = self.switches.0.entry(group) {
            switches
                .get_mut()
                .retain(|switch| switch.marker != TypeId::of::<M>());
            if switches.get().is_empty() {
                switches.remove();
            }
        }
    }

    /// Applies a change to the members that are built, and keeps it in place of any earlier one for
    /// `M`.
    fn switch<M: Component>(&mut self, group: u32, apply: Change) {
        let members = self.ledger.get_mut().members(group);
        for member in members.filter(|node| !node.is_pending) {
            apply(&mut self.ecs, member.entity);
        }
        self.unswitch::<M>(group);
        self.switches.0.entry(group).or_default().push(Switch {
            marker: TypeId::of::<M>(),
            apply,
            remove: remove::<M>,
        });
    }
}
