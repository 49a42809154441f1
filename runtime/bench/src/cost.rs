//! What prebake costs its user: a clean build, bytes in the program, and a wait after an edit.
//!
//! The last two compare a small program that includes a prefab with one that spawns the same
//! entities by hand.

use crate::Result;
use crate::stats::{Samples, verdict};
use crate::workspace::{PREBAKE, SYN_AND_QUOTE, Workspace};

const ROUNDS: usize = 3;
const MACROS: &str = "prebake-macros = { path = '../../../macros', features = ['assets'] }";
const EVENTS_ALONE: &str = "prebake = { path = '../../../runtime', default-features = false }";

// Each program is one of these two, and then `MAIN`.
const BAKED: &str = r#"
#[derive(prebake::FromAsset)] struct Light { intensity: f32 }
#[derive(prebake::Components)] struct Game { scene: prebake::Scene, light: Light }
prebake::include_prefab!(struct Camp: Game = "camp.prefab");
fn spawn(world: &mut prebake::hecs::World) { Camp::spawn(world); }"#;
const BY_HAND: &str = "
use prebake::{Parent, Scene};
struct Light { intensity: f32 }
fn spawn(world: &mut prebake::hecs::World) {
    let root = world.spawn((Scene::IDENTITY,));
    for (x, intensity) in [(-2.0, 800.0), (2.0, 650.0)] {
        world.spawn((Scene { translation: [x, 1.0, 0.0], ..Scene::IDENTITY }, \
        Light { intensity }, Parent(root)));
    }
}";
const MAIN: &str = "
fn main() {
    let mut world = prebake::hecs::World::new();
    spawn(&mut world);
    println!(\"{}\", world.query_mut::<&Light>().into_iter()\
        .map(|light| light.intensity).sum::<f32>());
}";
const CAMP: &str = include_str!("../../assets/camp.prefab");

pub fn compare() -> Result {
    let workspace = Workspace::create(
        "bench-cost",
        &[
            ["peer", SYN_AND_QUOTE],
            ["macros", MACROS],
            ["default", PREBAKE],
            ["events", EVENTS_ALONE],
        ],
    )?;
    clean_builds(&workspace)?;
    program_sizes(&workspace)?;
    edits(&workspace)
}

/// The CPU time of building each package with all its dependencies.
fn clean_builds(workspace: &Workspace) -> Result {
    let packages = ["peer", "macros", "default", "events"];
    let labels = [
        "syn and quote",
        "the macros",
        "prebake, with hecs",
        "prebake, no default features",
    ];
    let mut times = <[Samples; 4]>::default();
    for _ in 0..ROUNDS {
        for (package, times) in packages.into_iter().zip(&mut times) {
            workspace.remove("clean");
            // Only a dependency by path is built incrementally, and a user's is not.
            let used = workspace.cargo(&[
                "build",
                "--lib",
                "-p",
                package,
                "--target-dir=clean",
                "--config=build.incremental=false",
            ])?;
            times.push(used.utime + used.stime);
        }
    }
    println!(
        "{:<32}{:>10}{:>18}",
        "A clean debug build", "CPU s", "x syn and quote"
    );
    let [peer, macros, ..] = &times;
    for (label, own) in labels.into_iter().zip(&times) {
        println!(
            "{label:<32}{:>10.1}{:>18.2}",
            own.median(),
            own.ratio_to(peer)
        );
    }
    let ratio = macros.ratio_to(peer);
    println!(
        "\nwhere syn and quote take 6 CPU s, the macros take {:.1} (at most 30: {})",
        6.0 * ratio,
        verdict(ratio <= 5.0)
    );
    Ok(())
}

/// What a prefab adds to a stripped program.
fn program_sizes(workspace: &Workspace) -> Result {
    workspace.put("default/camp.prefab", CAMP)?;
    workspace.put("default/src/bin/baked.rs", &format!("{BAKED}{MAIN}"))?;
    workspace.put("default/src/bin/by_hand.rs", &format!("{BY_HAND}{MAIN}"))?;
    workspace.cargo(&["build", "--release", "-p", "default"])?;
    let baked = workspace.program_size("baked")?;
    let by_hand = workspace.program_size("by_hand")?;
    println!(
        "a stripped program has {baked} bytes with a prefab, \
         and {by_hand} with hand-written spawns"
    );
    Ok(())
}

/// From saving a file to the end of the debug program.
fn edits(workspace: &Workspace) -> Result {
    let mut asset = Samples::default();
    let mut code = Samples::default();
    let run = |program| workspace.cargo(&["run", "--quiet", "-p", "default", "--bin", program]);
    run("baked")?;
    run("by_hand")?;
    for intensity in (801..808).map(|number| number.to_string()) {
        workspace.put("default/camp.prefab", &CAMP.replace("800", &intensity))?;
        asset.time(|| run("baked"))?;
        workspace.put(
            "default/src/bin/by_hand.rs",
            &format!("{}{MAIN}", BY_HAND.replace("800", &intensity)),
        )?;
        code.time(|| run("by_hand"))?;
    }
    let ratio = asset.ratio_to(&code);
    println!(
        "it has run {:.2} s after an edit of the prefab, \
         {ratio:.2} times as long as after one of the code\n",
        asset.median()
    );
    Ok(())
}
