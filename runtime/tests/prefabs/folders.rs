//! A folder of prefabs, and the enum of them.

use prebake::{Components, Scene, hecs, include_data, include_prefabs};

#[derive(Components)]
struct Game {
    scene: Scene,
    spawns: Vec<AnyPrefab>,
}

include_prefabs!(mod prefabs: Game = "tests/prefabs/assets/folder");
use prefabs::AnyPrefab;

#[test]
fn the_modules_and_the_names_mirror_the_folder() {
    let names: Vec<&str> = AnyPrefab::ALL.iter().map(|prefab| prefab.name()).collect();
    assert_eq!(
        names,
        [
            "camp",
            "props/crate",
            "props/door",
            "props/street lamp",
            "tags",
            "type/3d"
        ]
    );
    assert!(
        AnyPrefab::ALL
            .iter()
            .all(|prefab| prefab.to_string().parse() == Ok(*prefab))
    );
    assert_eq!(
        "door".parse::<AnyPrefab>().unwrap_err().to_string(),
        "there is no prefab `door`"
    );

    let world = &mut hecs::World::new();
    let lens = [
        prefabs::Camp::LEN,
        prefabs::props::Crate::LEN,
        2,
        prefabs::props::StreetLamp::LEN,
        prefabs::Tags::LEN,
        prefabs::r#type::_3d::LEN,
    ];
    assert_eq!(
        AnyPrefab::ALL
            .iter()
            .map(|prefab| prefab.spawn(world).entities().len())
            .collect::<Vec<_>>(),
        lens
    );
    let door = prefabs::props::Door::spawn(world);
    assert_eq!([door.tags.door, door.tags.lid].concat(), door.entities());
}

#[test]
fn a_field_names_a_prefab_by_name_or_by_path() {
    #[derive(prebake::FromAsset, Debug, PartialEq)]
    struct Settings {
        volume: u8,
        start: AnyPrefab,
    }
    let mut world = hecs::World::new();
    let camp = prefabs::Camp::spawn(&mut world);
    let spawns = world.get::<&Vec<AnyPrefab>>(camp.roots()[0]).unwrap();
    assert_eq!(
        *spawns,
        [
            AnyPrefab::PropsStreetLamp,
            AnyPrefab::Camp,
            AnyPrefab::PropsCrate
        ]
    );
    let settings = include_data!(Settings = "tests/prefabs/assets/folder/settings.toml");
    assert_eq!(
        settings,
        Settings {
            volume: 3,
            start: AnyPrefab::Camp
        }
    );
}

#[test]
fn a_prefab_that_is_picked_at_run_time_spawns_in_every_way() {
    let camp = "camp".parse::<AnyPrefab>().unwrap();
    let mut world = prebake::World::new();
    let mut all = camp
        .spawner(world.ecs_mut())
        .at([1.0, 0.0, 0.0])
        .with((7_u8,))
        .spawn_many(20);
    world.prewarm(prefabs::Camp, 1, |ecs, camp| {
        ecs.insert_one(camp.roots()[0], 7_u8).unwrap();
    });
    all.push(
        world
            .create_instance(camp)
            .pooled()
            .at([1.0, 0.0, 0.0])
            .spawn(),
    );
    world.step();
    for camp in &all {
        assert_eq!(camp.tag("fire"), camp.entities());
        assert_eq!(camp.tag("post"), &camp.entities()[1..]);
        assert_eq!(camp.tag("none"), &[][..]);
        assert_eq!(world.transform(camp.tag("post")[0]).unwrap()[3][0], 1.0);
        assert!(world.ecs().satisfies::<&u8>(camp.roots()[0]));
        world.remove_instance(camp);
    }
    world.step();
    world.step();
    assert_eq!(world.ecs().len(), 0);
    assert_eq!(world.parked(prefabs::Camp), 1);
    assert_eq!(world.parked(AnyPrefab::Type3d), 0);
}

#[test]
fn a_call_can_be_inside_a_function() {
    #[derive(Components)]
    struct Local {
        scene: Scene,
    }
    include_prefabs!(mod props: Local = "tests/prefabs/assets/folder/props");
    assert_eq!(
        props::AnyPrefab::Door
            .spawn(&mut hecs::World::new())
            .tag("Lid")
            .len(),
        1
    );
}
