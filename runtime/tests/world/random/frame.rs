//! A schedule that notes what its systems are shown, and can panic at any point of `begin`.

use prebake::hecs::Entity;
use prebake::{World, schedule, system};

use crate::fail;

/// A place in `begin`.
#[derive(Clone, Copy, PartialEq)]
pub enum Point {
    Init,
    Remove,
}

#[derive(Default)]
pub struct Seen {
    /// What has been listed as created, to a system before the one that may panic and to one after.
    pub created: [Vec<Entity>; 2],
    /// The same for the removed.
    pub removed: [Vec<Entity>; 2],
    /// Where the next step panics. A system arms it, since `begin` may first finish an earlier one.
    pub next_panic: Option<Point>,
    armed: Option<Point>,
}

impl Seen {
    fn pass(&mut self, point: Point) {
        if self.armed.take_if(|armed| *armed == point).is_some() {
            fail();
        }
    }
}

#[system(stage = entity_init)]
fn init_early(world: &World, seen: &mut Seen) {
    seen.created[0].extend(world.created());
    seen.armed = seen.next_panic.take();
}

#[system(stage = entity_init)]
fn init_badly(seen: &mut Seen) {
    seen.pass(Point::Init);
}

#[system(stage = entity_init)]
fn init_late(world: &World, seen: &mut Seen) {
    seen.created[1].extend(world.created());
}

#[system(stage = entity_remove)]
fn remove_early(world: &World, seen: &mut Seen) {
    seen.removed[0].extend(world.removed());
}

#[system(stage = entity_remove)]
fn remove_badly(seen: &mut Seen) {
    seen.pass(Point::Remove);
}

#[system(stage = entity_remove)]
fn remove_late(world: &World, seen: &mut Seen) {
    seen.removed[1].extend(world.removed());
}

schedule! {
    pub struct Frame {
        systems: [init_early, init_badly, init_late, remove_early, remove_badly, remove_late],
        context: Seen,
    }
}
