//! Mounts that name a later entity, and mounts without a scene.

use prebake::hecs::{Entity, World};
use prebake::{Components, FromAsset, Parent, Scene, include_prefab};

use crate::get;

#[derive(FromAsset, Clone)]
struct Links(Vec<Entity>);

#[derive(Components)]
struct Game {
    scene: Scene,
    links: Links,
    volume: u8,
}

include_prefab!(struct Gate: Game = "tests/prefabs/assets/mounts/gate.prefab");
include_prefab!(struct InlineGate: Game = "tests/prefabs/assets/mounts/gate.prefab", inline);
include_prefab!(struct Gates: Game = "tests/prefabs/assets/mounts/gates.prefab");
include_prefab!(struct Menu: Game = "tests/prefabs/assets/mounts/menu.prefab");

#[track_caller]
fn assert_is_gate(world: &World, entities: &[Entity]) {
    let &[gate, lever, bell] = entities else {
        panic!("{entities:?}")
    };
    assert_eq!(get::<Links>(world, gate).0, [lever, gate, bell]);
    assert_eq!(get::<Links>(world, lever).0, [bell]);
    assert_eq!(get::<Parent>(world, lever).0, gate);
    assert_eq!(get::<u8>(world, bell), 3);
}

#[test]
fn a_field_names_a_later_entity_or_its_own() {
    let mut world = World::new();
    let mut gates = Gate::spawner(&mut world).at([2.0, 0.0, 0.0]).spawn_many(40);
    gates.push(Gate::spawner(&mut world).at([2.0, 0.0, 0.0]).spawn());
    for gate in gates {
        assert_is_gate(&world, gate.entities());
        assert_eq!(
            get::<Scene>(&world, gate.tags.gate[0]).translation,
            [2.0, 0.0, 0.0]
        );
    }
    let inline = InlineGate::spawn(&mut world);
    assert_is_gate(&world, inline.entities());
    assert_eq!(world.len(), 42 * 3);
}

#[test]
fn each_copy_of_a_nested_prefab_names_its_own_entities() {
    let mut world = World::new();
    let gates = Gates::spawn(&mut world);
    assert_is_gate(&world, &gates.entities()[1..4]);
    assert_is_gate(&world, &gates.entities()[4..]);
    assert_eq!(
        get::<Links>(&world, gates.tags.keeper[0]).0,
        [gates.tags.lever[1]]
    );
}

#[test]
fn a_pooled_instance_names_its_new_ids() {
    let mut world = prebake::World::new();
    for _ in 0..2 {
        let gate = world.create_instance(Gate).pooled().spawn();
        world.step();
        assert_is_gate(world.ecs(), gate.entities());
        world.remove_instance(&gate);
        world.step();
        world.step();
        assert_eq!(world.parked(Gate), 1);
    }
}

#[test]
fn a_mount_needs_no_scene() {
    let mut world = World::new();
    let screen = world.spawn(());
    let mut menus = Menu::spawner(&mut world).parent(screen).spawn_many(40);
    menus.push(Menu::spawner(&mut world).parent(screen).spawn());
    for menu in menus {
        assert_eq!(menu.roots(), menu.tags.menu);
        assert_eq!(get::<Parent>(&world, menu.tags.menu[0]).0, screen);
        assert_eq!(
            get::<Parent>(&world, menu.tags.button[0]).0,
            menu.tags.menu[0]
        );
    }
    assert_eq!(world.query_mut::<&Scene>().into_iter().count(), 0);
}

#[test]
fn a_child_without_a_scene_is_removed_with_its_parent() {
    let mut world = prebake::World::new();
    let menu = world.create_instance(Menu).spawn();
    world.step();
    world.remove_entity(menu.tags.menu[0]);
    world.step();
    world.step();
    assert_eq!(world.ecs().len(), 0);
}
