//! What prebake costs its user: a clean build, bytes in the program, and a wait after an edit.
//!
//! The last two compare a small program that includes a prefab with one that spawns the same
//! entities by hand.

use crate::Result;
use crate::stats::{Samples, verdict};
use crate::workspace::{PREBAKE, RELOAD, SYN_AND_QUOTE, Workspace};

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

/// The optional features whose cost is shown, each on top of the default ones.
const FEATURES: [&str; 7] = ["csv", "ron", "yaml", "pattern", "serde", "atlas", "zip"];

/// A package whose clean build is measured.
struct Build {
    package: String,
    label: String,
    dependencies: String,
}

/// The peer, the macros, and then prebake with each set of features.
fn builds() -> Vec<Build> {
    let build = |package: &str, label: &str, dependencies: &str| Build {
        package: package.to_owned(),
        label: label.to_owned(),
        dependencies: dependencies.to_owned(),
    };
    let mut builds = vec![
        build("peer", "syn and quote", SYN_AND_QUOTE),
        build("macros", "the macros", MACROS),
        build("events", "prebake, no default features", EVENTS_ALONE),
        build("default", "prebake, with hecs", PREBAKE),
    ];
    builds.extend(FEATURES.map(|feature| {
        let dependencies = format!("{PREBAKE}\nprebake.features = ['{feature}']");
        build(
            &format!("with-{feature}"),
            &format!("the same with `{feature}`"),
            &dependencies,
        )
    }));
    builds.push(build(
        "with-reload",
        "the same with prebake-reload",
        &format!("{PREBAKE}\n{RELOAD}"),
    ));
    builds
}

pub fn compare() -> Result {
    let builds = builds();
    let packages: Vec<[&str; 2]> = builds
        .iter()
        .map(|build| [&*build.package, &*build.dependencies])
        .collect();
    let workspace = Workspace::create("bench-cost", &packages)?;
    clean_builds(&workspace, &builds)?;
    program_sizes(&workspace)?;
    edits(&workspace)
}

/// The CPU time of building each package with all its dependencies.
fn clean_builds(workspace: &Workspace, builds: &[Build]) -> Result {
    let mut times: Vec<Samples> = builds.iter().map(|_| Samples::default()).collect();
    for _ in 0..ROUNDS {
        for (Build { package, .. }, times) in builds.iter().zip(&mut times) {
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
    let peer = &times[0];
    let macros = &times[1];
    for (Build { label, .. }, own) in builds.iter().zip(&times) {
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
