//! From a save to the changed world, beside a rebuild. Both are debug builds.
//!
//! The project has levels, each of which nests one of a few props. Its program, `reload/game.rs`, saves
//! its own files and times its own polls.

use std::time::Duration;

use crate::Result;
use crate::stats::{Samples, verdict};
use crate::workspace::{PREBAKE, RELOAD, Workspace};

const GAME: &str = include_str!("reload/game.rs");
/// One prefab in this many is a prop.
const LEVELS_PER_PROP: usize = 10;
const INSTANCES_PER_PREFAB: usize = 50;
const REBUILDS: u32 = 3;

pub fn compare() -> Result {
    let workspace =
        Workspace::create("bench-reload", &[["game", &format!("{PREBAKE}\n{RELOAD}")]])?;
    workspace.put("game/build.rs", "fn main() {}")?;
    workspace.put("game/src/main.rs", GAME)?;
    for prefabs in [20, 200] {
        write_prefabs(&workspace, prefabs)?;
        measure(&workspace, prefabs, prefabs * INSTANCES_PER_PREFAB)?;
    }
    measure(&workspace, 200, 2000 * INSTANCES_PER_PREFAB)
}

fn prop(intensity: u32) -> String {
    format!(
        "---\ndata: {{scene: {{}} name: post}}\n---\nmount: 1\ntag: lantern\n\
         data: {{scene: {{t: {{0 2.5 0}}}} light: {{color: {{1 0.8 0.5}} intensity: {intensity}}}}}\n"
    )
}

fn write_prefabs(workspace: &Workspace, count: usize) -> Result {
    workspace.remove("game/assets");
    let props = count / LEVELS_PER_PROP;
    for number in 0..props {
        workspace.put(&format!("game/assets/prop{number}.prefab"), &prop(1000))?;
    }
    for number in 0..count - props {
        let level = format!(
            "---\ndata: {{scene: {{}} name: level{number}}}\n\
             ---\nprefab: ./prop{}.prefab\nmount: 1\n\
             ---\nmount: 1\ndata: {{scene: {{t: {{{number} 0 1}}}} health: 20 loot: {{coin bread}}}}\n\
             ---\nmount: 1\ndata: {{scene: {{s: 2}} light: {{color: {{1 1 1}} intensity: 1000}}}}\n",
            number % props
        );
        workspace.put(&format!("game/assets/level{number}.prefab"), &level)?;
    }
    // Cargo is to notice the new files.
    workspace.clean(&["build"], "game")
}

fn measure(workspace: &Workspace, prefabs: usize, instances: usize) -> Result {
    let instances = instances.to_string();
    workspace.cargo(&["build"])?;
    let mut rebuild = Samples::default();
    for round in 0..REBUILDS {
        workspace.put("game/assets/prop0.prefab", &prop(1001 + round))?;
        rebuild.time(|| workspace.cargo(&["run", "--", &instances, "exit"]))?;
    }

    let output = workspace.output("game", &[&instances])?;
    let samples = |kind: &str| -> Result<Samples> {
        let mut samples = Samples::default();
        for seconds in output.lines().filter_map(|line| line.strip_prefix(kind)) {
            samples.push(Duration::from_secs_f64(seconds.trim().parse()?));
        }
        Ok(samples)
    };
    println!(
        "{prefabs} prefabs, {instances} instances: a rebuild and a restart take {:.2} s",
        rebuild.median()
    );
    for (kind, label) in [
        ("level", "a save of a level"),
        ("prop", "a save of a prop that nine levels nest"),
    ] {
        let time = samples(kind)?.median();
        println!(
            "  {label:<40}{:>8.1} ms, 1/{:.0} of that (at most 50: {})",
            time * 1e3,
            rebuild.median() / time,
            verdict(time <= 0.05)
        );
    }
    let idle = samples("idle")?.median() * 1e6;
    println!(
        "  {:<40}{idle:>8.2} µs (under 5: {})\n",
        "an idle poll",
        verdict(idle < 5.0)
    );
    Ok(())
}
