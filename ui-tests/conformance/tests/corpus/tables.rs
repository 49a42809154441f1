//! The roguelike's data as tables that name one another, in a package of its own.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::corpus;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The types have only the fields that name rows.
const PROGRAM: &str = r#"
#![allow(dead_code)]
use std::collections::BTreeMap;
use prebake::{FromAsset, include_data, include_table};

include_table!(enum MobId: Mob = "spawns.json", at = "mobs", key = "name");
include_table!(enum ItemId: Any = "spawns.json", at = "items", key = "name");
include_table!(enum PropId: Any = "spawns.json", at = "props", key = "name");
include_table!(enum SpellId: Any = "spawns.json", at = "spells", key = "name");
include_table!(enum LootId: Loot = "spawns.json", at = "loot_tables", key = "name");
include_table!(enum FactionId: Faction = "spawns.json", at = "faction_table", key = "name");

#[derive(FromAsset)] struct Any {}
#[derive(FromAsset)] struct Mob {
    #[asset(default)] equipped: Vec<Gear>,
    #[asset(default)] abilities: Vec<Cast>,
    #[asset(default)] on_death: Vec<Cast>,
    loot_table: Option<LootId>,
    faction: Option<FactionId>,
}
#[derive(FromAsset, Debug)] #[asset(untagged)]
enum Gear { Defined(ItemId), Made(#[asset(pattern = r".+ [+-][0-9]+")] &'static str) }
#[derive(FromAsset)] struct Cast { spell: SpellId }
#[derive(FromAsset)] struct Loot { drops: Vec<Dropped> }
#[derive(FromAsset)] struct Dropped { name: ItemId }
#[derive(FromAsset)] struct Faction { responses: BTreeMap<Toward, String> }
#[derive(FromAsset, PartialEq, Eq, PartialOrd, Ord)] #[asset(untagged)]
enum Toward { Faction(FactionId), Others(#[asset(pattern = "Default")] &'static str) }
#[derive(FromAsset)] struct Chance { name: Spawned }
#[derive(FromAsset)] #[asset(untagged)]
enum Spawned { Item(ItemId), Mob(MobId), Prop(PropId) }

fn main() {
    let chances = include_data!(Vec<Chance> = "spawns.json", at = "spawn_table");
    let gear = MobId::ALL.iter().flat_map(|mob| &mob.get().equipped);
    let made: Vec<_> = gear.filter(|gear| matches!(gear, Gear::Made(_))).collect();
    print!("{} {} {} {made:?}", chances.len(), MobId::ALL.len(), ItemId::ALL.len());
}"#;

/// Builds and runs the program on this `spawns.json`.
fn run(spawns: &str) -> Output {
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("builds/roguelike");
    fs::create_dir_all(package.join("src")).unwrap();
    let manifest = format!(
        "[workspace]\n[package]\nname = 'roguelike'\nedition = '2024'\n\
         [dependencies]\nprebake = {{ path = '{ROOT}/runtime', features = ['pattern'] }}"
    );
    for (file, content) in [
        ("Cargo.toml", &*manifest),
        ("prebake.toml", "lints.unknown-field = 'allow'"),
        ("spawns.json", spawns),
        ("src/main.rs", PROGRAM),
    ] {
        fs::write(package.join(file), content).unwrap();
    }
    fs::copy(format!("{ROOT}/Cargo.lock"), package.join("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "run",
        "--quiet",
        "--offline",
        "--color=never",
        "--target-dir=../target",
    ]);
    cargo.current_dir(package).output().unwrap()
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn one_build_reports_each_buckler_and_nothing_else() {
    let spawns = fs::read_to_string(corpus("data/roguelike/spawns.json")).unwrap();
    let errors = String::from_utf8(run(&spawns).stderr).unwrap();
    let places = errors.split("--> spawns.json:").skip(1);
    let lines: Vec<&str> = places.filter_map(|place| place.split(':').next()).collect();
    assert_eq!(lines, ["1922", "1940", "1992", "2027", "2045"], "{errors}");
    assert_eq!(
        errors.matches("`ItemId` has no row `Buckler`").count(),
        5,
        "{errors}"
    );

    let mended = run(&spawns.replace(r#""Buckler""#, r#""Shield""#));
    assert_eq!(String::from_utf8(mended.stderr).unwrap(), "");
    assert_eq!(
        String::from_utf8(mended.stdout).unwrap(),
        r#"82 49 65 [Made("Scimitar +1"), Made("Scimitar +2"), Made("Buckler +1"), Made("Hand Crossbow +1")]"#
    );
}
