//! Groups and their markers.

use prebake::{Status, World};

use crate::{Rabbit, Visible, has};

#[test]
fn a_switch_holds_for_later_members_too() {
    let mut world = World::new();
    let [early, other] = [1, 0].map(|group| world.create_instance(Rabbit).group(group).spawn());
    world.step();
    world.switch_off::<Visible>(1);
    let late = world.create_instance(Rabbit).group(1).spawn();
    world.step();
    assert_eq!(
        [early, other, late].map(|rabbit| has::<Visible>(&world, rabbit.roots()[0])),
        [false, true, false]
    );

    let last = world.create_entity(()).group(1).spawn();
    world.switch_on(1, Visible);
    assert!(!has::<Visible>(&world, last));
    world.step();
    assert_eq!(
        world.group(1),
        [early.entities(), late.entities(), &[last]].concat()
    );
    assert!(
        world
            .group(1)
            .into_iter()
            .all(|member| has::<Visible>(&world, member))
    );

    world.unswitch::<Visible>(1);
    let free = world.spawn_now(|world| world.create_entity(()).group(1).spawn());
    assert_eq!(
        [last, free].map(|member| has::<Visible>(&world, member)),
        [true, false]
    );
}

#[test]
fn removing_a_group_takes_its_pending_members_and_their_descendants() {
    let mut world = World::new();
    let built = world.spawn_now(|world| world.create_entity(()).group(4).spawn());
    let child = world.spawn_now(|world| world.create_entity(()).parent(built).spawn());
    let pending = world.create_entity(()).group(4).spawn();
    let other = world.create_entity(()).spawn();
    world.remove_group(4);
    assert_eq!(
        [built, child, pending].map(|entity| world.status(entity)),
        [Status::Removed; 3]
    );
    world.step();
    assert_eq!(world.group(4), vec![]);
    assert_eq!(world.group(0), vec![other]);
    assert_eq!(world.group_of(built), Some(4));
}
