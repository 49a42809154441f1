//! Prefabs with as many entities as one may have.

use prebake::hecs::{Entity, World};
use prebake::{Components, Instance, Parent, Scene, include_prefab};

use crate::get;

#[derive(Components)]
struct Game {
    scene: Scene,
    roots: Entity,
}

include_prefab!(struct Wood: Game = "./assets/large/wood.prefab");
include_prefab!(struct Forest: Game = "./assets/large/forest.prefab");

fn on_a_stack_of_one_mebibyte(work: fn()) {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    thread.spawn(work).unwrap().join().unwrap();
}

/// The trees share their values, and each must still be mounted on its own entities.
fn assert_whole(world: &World, forest: &Instance<Forest>) {
    assert_eq!(forest.entities().len(), 100_000);
    assert_eq!(forest.roots(), &*forest.tags.trunk);
    assert_eq!(forest.tag("crown").len(), 10_000);
    for (tree, &crown) in forest.entities().chunks(10).zip(&forest.tags.crown) {
        assert_eq!(get::<Entity>(world, crown), tree[0]);
        assert_eq!(get::<Parent>(world, crown), Parent(tree[8]));
    }
    let [last] = forest.tags.last;
    assert_eq!(last, forest.entities()[99_990]);
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs a thread")]
fn the_largest_prefab_spawns_on_a_small_stack() {
    on_a_stack_of_one_mebibyte(|| {
        let mut world = World::new();
        let forest = Forest::spawn(&mut world);
        assert_whole(&world, &forest);
        let forests = Forest::spawn_many(&mut world, 1);
        assert_whole(&world, &forests[0].clone());

        let mut world = prebake::World::new();
        let forest = world.create_instance(Forest).spawn();
        world.step();
        assert_whole(world.ecs(), &forest);
    });
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs a thread")]
fn an_instance_of_ten_thousand_entities_is_copy() {
    on_a_stack_of_one_mebibyte(|| {
        let wood = Wood::spawn(&mut World::new());
        let copy = wood;
        let trunks: &[Entity; 1000] = &copy.tags.trunk;
        assert_eq!(trunks, wood.roots());
    });
}
