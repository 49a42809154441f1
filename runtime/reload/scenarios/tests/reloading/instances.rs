//! What a save does to the instances that are alive.

use bevy_transform::prelude::Transform;
use prebake::{Scene, hecs, include_prefab};
use prebake_bevy::prelude::*;

use crate::playtest::Playtest;
use crate::worlds::{hecs_rows, outline, spawn};
use crate::{CAMP, CAMP_FILE, Game, Health, Label, Light, TORCH};

const ROCK: &str = "---\ndata: {label: rock scene: {}}\nmount: camp\n";

#[test]
fn a_torch_gets_brighter_and_keeps_the_health_that_it_lost() {
    include_prefab!(struct Camp: Game = "$OUT_DIR/values/prefabs/camp.prefab");
    let mut game = Playtest::new("values");
    spawn!(game.worlds, Camp);
    assert_eq!(game.worlds.outline(), CAMP);
    game.worlds.give("torch", &Health(3));

    game.edit(TORCH, "800", "900");
    let expected = CAMP.replace("light800 health10", "light900 health3");
    assert_eq!(game.reloaded(CAMP_FILE), expected);
    game.edit(TORCH, "health: 10", "health: 20");
    assert_eq!(
        game.reloaded(CAMP_FILE),
        expected.replace("health3", "health20")
    );
}

#[test]
fn components_come_and_go() {
    include_prefab!(struct Torch: Game = "$OUT_DIR/components/prefabs/torch.prefab");
    let mut game = Playtest::new("components");
    spawn!(game.worlds, Torch);
    game.edit(TORCH, "  light: 800\n", "");
    assert_eq!(game.reloaded(TORCH), "torch x2 health10");
    game.edit(TORCH, "  scene: {t: {2 0 0}}\n", "  light: 5\n");
    assert_eq!(game.reloaded(TORCH), "torch light5 health10");
}

#[test]
fn entities_come_and_go_and_the_others_stay_themselves() {
    include_prefab!(struct Camp: Game = "$OUT_DIR/entities/prefabs/camp.prefab");
    let mut game = Playtest::new("entities");
    spawn!(game.worlds, Camp);
    game.worlds.give("moth", &Health(1));
    let before = ["torch", "moth"].map(|label| game.worlds.find(label));

    game.edit(CAMP_FILE, "tag: camp\n", &format!("tag: camp\n{ROCK}"));
    assert_eq!(
        game.reloaded(CAMP_FILE),
        "camp[moth y3 health1 >camp, rock, torch x2 light800 health10]"
    );
    // A new spawn's tags have found their entities' new places.
    let mut fresh = hecs::World::new();
    let [torch] = Camp::spawn(&mut fresh).tags.torch;
    assert_eq!(fresh.get::<&Label>(torch).unwrap().0, "torch");

    game.edit(CAMP_FILE, ROCK, "");
    assert_eq!(game.reloaded(CAMP_FILE), CAMP.replace("health5", "health1"));
    assert_eq!(
        ["torch", "moth"].map(|label| game.worlds.find(label)),
        before
    );
}

#[test]
fn beside_an_insertion_or_a_removal_an_entity_may_also_change_or_move() {
    include_prefab!(struct Torch: Game = "$OUT_DIR/alike/prefabs/torch.prefab");
    let mut game = Playtest::new("alike");
    spawn!(game.worlds, Torch);
    let save = |game: &mut Playtest, entities: &[&str]| {
        let entries = entities
            .iter()
            .map(|data| format!("---\ndata: {{health: 9 label: {data}}}\n"));
        game.write(
            TORCH,
            &format!(
                "---\ntag: torch\ndata: {{label: z}}\n{}",
                entries.collect::<String>()
            ),
        );
        game.reloaded(TORCH)
    };
    save(&mut game, &["a", "b", "c"]);
    for (label, health) in [("a", 1), ("b", 2), ("c", 3)] {
        game.worlds.give(label, &Health(health));
    }
    assert_eq!(
        save(&mut game, &["x", "a light: 5", "b", "c"]),
        "a light5 health1, b health2, c health3, x health9, z"
    );
    assert_eq!(
        save(&mut game, &["c", "a light: 5"]),
        "a light5 health1, c health3, z"
    );
}

#[test]
fn mounts_follow() {
    include_prefab!(struct Camp: Game = "$OUT_DIR/mounts/prefabs/camp.prefab");
    let mut game = Playtest::new("mounts");
    spawn!(game.worlds, Camp);
    game.edit(
        CAMP_FILE,
        "parent: camp\n  /chase/target: camp",
        "parent: torch\n  /chase/target: torch",
    );
    assert_eq!(
        game.reloaded(CAMP_FILE),
        "camp[torch x2 light800 health10[moth y3 health5 >torch]]"
    );
    game.edit(CAMP_FILE, "mount: camp\n", "");
    assert_eq!(
        game.reloaded(CAMP_FILE),
        "camp, torch x2 light800 health10[moth y3 health5 >torch]"
    );
}

#[test]
fn the_placement_the_parent_and_the_extras_of_a_spawn_are_kept() {
    include_prefab!(struct Torch: Game = "$OUT_DIR/options/prefabs/torch.prefab");
    let mut game = Playtest::new("options");
    let worlds = &mut game.worlds;
    let at = [0.0, 0.0, 7.0];
    let wall = worlds.plain.spawn((Label("wall"), Scene::IDENTITY));
    Torch::spawner(&mut worlds.plain)
        .at(at)
        .parent(wall)
        .with((Light(1),))
        .spawn();
    let wall = worlds
        .managed
        .create_entity((Label("wall"), Scene::IDENTITY))
        .spawn();
    worlds
        .managed
        .create_instance(Torch)
        .at(at)
        .parent(wall)
        .model((Light(1),))
        .spawn();
    worlds.managed.step();
    let wall = worlds.bevy.spawn((Label("wall"), Transform::IDENTITY)).id();
    let at = Transform::from_translation(at.into());
    worlds
        .bevy
        .prefab(Torch)
        .at(at)
        .parent(wall)
        .with(Light(1))
        .spawn();
    assert_eq!(worlds.outline(), "wall[torch x2 z7 light1 health10]");

    game.edit(TORCH, "{2 0 0}}\n  light: 800", "{4 0 0}}\n  light: 900");
    assert_eq!(game.reloaded(TORCH), "wall[torch x4 z7 light1 health10]");
    game.edit(
        TORCH,
        "  light: 900\n  health: 10\n",
        "---\ndata: {label: rock scene: {}}\n",
    );
    assert_eq!(game.reloaded(TORCH), "wall[rock z7, torch x4 z7 light1]");
}

#[test]
fn what_the_game_has_despawned_stays_away() {
    include_prefab!(struct Camp: Game = "$OUT_DIR/despawned/prefabs/camp.prefab");
    let mut game = Playtest::new("despawned");
    spawn!(game.worlds, Camp);
    game.worlds.despawn("torch");
    game.edit(TORCH, "800", "900");
    assert_eq!(game.reloaded(CAMP_FILE), "camp[moth y3 health5 >camp]");

    game.worlds.despawn("moth");
    game.worlds.despawn("camp");
    game.edit(
        CAMP_FILE,
        "tag: camp\n",
        "tag: camp\n---\ndata: {label: rock}\n",
    );
    assert_eq!(game.reloaded(CAMP_FILE), "");
}

#[test]
fn a_world_changes_only_in_its_own_poll_however_many_saves_it_has_missed() {
    include_prefab!(struct Torch: Game = "$OUT_DIR/apart/prefabs/torch.prefab");
    let mut game = Playtest::new("apart");
    spawn!(game.worlds, Torch);
    // The torch of the polled world has the same id as this wall.
    let mut other = hecs::World::new();
    other.spawn((Label("wall"), Light(1)));
    Torch::spawn(&mut other);

    game.edit(TORCH, "800", "900");
    game.reloaded(TORCH);
    game.edit(TORCH, "health: 10", "health: 20");
    game.reloaded(TORCH);
    assert_eq!(
        outline(&hecs_rows(&other)),
        "torch x2 light800 health10, wall light1"
    );
    game.reloader.poll(&mut other);
    assert_eq!(
        outline(&hecs_rows(&other)),
        "torch x2 light900 health20, wall light1"
    );
}

#[test]
fn a_change_anywhere_in_a_value_is_seen_and_the_values_after_it_are_left() {
    use std::collections::BTreeMap;

    use prebake::{AssetPath, Components, FromAsset, Value};

    #[derive(FromAsset, Debug)]
    #[expect(dead_code, reason = "they are printed")]
    enum Shape {
        Box { size: (f32, f32) },
        Ball(f64),
    }
    #[derive(FromAsset, Debug)]
    #[expect(dead_code, reason = "they are printed")]
    struct Gear {
        name: String,
        shape: Shape,
        slots: Vec<Option<i64>>,
        prices: BTreeMap<String, u8>,
        icon: AssetPath,
        extra: Value,
        #[asset(default)]
        weight: u32,
    }
    #[derive(Components)]
    struct Smithy {
        label: Label,
        health: Health,
        gear: Gear,
        light: Light,
    }
    include_prefab!(struct Smith: Smithy = "$OUT_DIR/rich/gear.ron");

    let mut game = Playtest::new("rich");
    let smith = Smith::spawn(&mut game.worlds.plain).entities()[0];
    game.worlds
        .plain
        .insert(smith, (Health(3), Light(4)))
        .unwrap();
    for (from, to, shown) in [
        ("anvil", "forge", "forge"),
        ("2.0)", "2.5)", "2.5"),
        ("Box(size: (1.0, 2.5))", "Ball(0.25)", "Ball(0.25)"),
        ("None]", "None, Some(-77)]", "-77"),
        (r#""nail""#, r#""bolt""#, "bolt"),
        ("./art/sign.txt", "./items.csv", "items.csv"),
        ("two", "deux", "deux"),
        ("name:", "weight: 44, name:", "44"),
    ] {
        game.edit("gear.ron", from, to);
        game.expect("gear.ron", prebake_reload::Outcome::Reloaded);
        let world = &game.worlds.plain;
        let gear = format!("{:?}", *world.get::<&Gear>(smith).unwrap());
        assert!(gear.contains(shown), "{gear}");
        assert_eq!(outline(&hecs_rows(world)), "smith light4 health3");
    }
}
