//! What `prebake-reload` leaves in a program.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::Package;

const PREBAKE: &str = "prebake.path = 'ROOT/runtime'";
const RELOAD: &str = "prebake-reload.path = 'ROOT/runtime/reload'";

const GAME: &str = r#"
#![forbid(unsafe_code)]
#[derive(prebake::FromAsset)] struct Light { intensity: f32 }
#[derive(prebake::Components)] struct Game { scene: prebake::Scene, light: Light }
prebake::include_prefab!(struct Camp: Game = "assets/camp.prefab");
prebake::include_table!(enum Lamp: Light = "assets/lamps.json");
prebake::include_files!(mod art = "art");

fn main() {
    let mut world = prebake::World::new();
    world.create_instance(Camp).pooled().spawn();
    world.step();
    POLL
    let lights = world.ecs_mut().query_mut::<&Light>().into_iter();
    let sun = prebake::include_data!(Light = "assets/sun.json");
    let sum = lights.chain([&sun, Lamp::Oil.get()]).map(|light| light.intensity).sum::<f32>();
    println!("{sum} {}", art::SIGN_TXT.bytes().len());
}"#;

/// A debug build waits for its first changes.
const POLL: &str = r#"
    let mut reloader = prebake_reload::Reloader::new();
    for _frame in 0..30_000 {
        let changes = reloader.poll(&mut world);
        changes.iter().for_each(|change| println!("{change}"));
        if !changes.is_empty() || !cfg!(debug_assertions) { break }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }"#;

fn game(name: &str, dependencies: &str, poll: &str) -> Package {
    let package = Package::new(name, dependencies);
    package.copy("runtime/assets/camp.prefab", "assets/camp.prefab");
    package.write("assets/lamps.json", r#"{"oil": {"intensity": 20}}"#);
    package.write("assets/sun.json", r#"{"intensity": 3}"#);
    package.write("art/sign.txt", "Inn");
    package.write("build.rs", "fn main() {}");
    package.write("src/main.rs", &GAME.replace("POLL", poll));
    package
}

fn program(package: &Package, profile: &str) -> PathBuf {
    let name = package.0.file_name().unwrap().display();
    package
        .0
        .with_file_name(format!("target/{profile}/{name}{EXE_SUFFIX}"))
}

#[test]
fn a_release_program_has_the_same_size_and_none_of_the_paths() {
    let [without, with] = [
        game("reload-no", PREBAKE, ""),
        game("reload-on", &format!("{PREBAKE}\n{RELOAD}"), POLL),
    ]
    .map(|package| {
        assert_eq!(package.passes("run --release"), "1473 3\n");
        fs::read(program(&package, "release")).unwrap()
    });
    let sizes = [without.len(), with.len()];
    assert!(sizes[0].abs_diff(sizes[1]) * 100 <= sizes[0], "{sizes:?}");
    let text = String::from_utf8_lossy(&with);
    for trace in ["sun.json", "lamps.json", "inotify", "did you mean"] {
        assert!(!text.contains(trace), "{trace}");
    }
}

#[test]
fn on_another_machine_a_debug_program_says_so_once_and_runs() {
    let package = game("reload-away", &format!("{PREBAKE}\n{RELOAD}"), POLL);
    package.passes("build");
    fs::remove_dir_all(&package.0).unwrap();
    let output = Command::new(program(&package, "debug")).output().unwrap();
    let expected = format!(
        "there is no folder `{}`, so nothing in it is reloaded\n1473 3\n",
        package.0.display()
    );
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
}

#[test]
fn a_save_since_the_build_applies_although_another_asset_is_refused() {
    let package = game("reload-late", &format!("{PREBAKE}\n{RELOAD}"), POLL);
    package.write("prebake.toml", "");
    package.passes("build");
    package.write("assets/sun.json", r#"{"intensity": 7}"#);
    package.write("assets/lamps.json", "{");
    let output = Command::new(program(&package, "debug")).output().unwrap();
    let output = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.ends_with("reloaded `assets/sun.json`\n1477 3\n"),
        "{output}"
    );
}
