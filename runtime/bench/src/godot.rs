//! Lua against GDScript, in the real engine.
//!
//! `assets/godot/bench.gd` does the timing. For each round of a workload it logs a line such as
//! `loop 900 150`: the key, and then the microseconds of GDScript and of Lua.

use std::path::Path;
use std::time::Duration;

use prebake_godot_install::Build;
use prebake_godot_tests::{ENGINE, Project};

use crate::Result;
use crate::stats::{Samples, verdict};

/// As in `bench.gd`.
const COUNT: u32 = 20_000;
/// The key of each workload in the log, and its label in the table.
const WORKLOADS: [(&str, &str); 4] = [
    ("calls", "GDScript calls a method"),
    ("loop", "a step of a numeric loop"),
    ("vectors", "a call that adds vectors"),
    ("engine", "two calls of the engine"),
];

/// The rounds of GDScript and of Lua.
fn samples(log: &str, key: &str) -> Result<[Samples; 2]> {
    let mut both = <[Samples; 2]>::default();
    for times in log.lines().filter_map(|line| line.strip_prefix(key)) {
        for (samples, time) in both.iter_mut().zip(times.split_whitespace()) {
            samples.push(Duration::from_micros(time.parse()?));
        }
    }
    Ok(both)
}

pub fn compare() -> Result {
    if ENGINE.is_none() {
        println!("Godot is not measured: install godot3-server, or set PREBAKE_GODOT.\n");
        return Ok(());
    }
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/godot");
    let project = Project::new(&source, &Build::default().run()?)?;
    let last_line = format!("the end, with {COUNT} a round");
    let log = project.run(&["-s", "bench.gd"], &last_line)?;

    println!(
        "{}\n\n{:<28}{:>14}{:>12}{:>12}",
        log.lines().next().unwrap_or_default(),
        "",
        "ns, GDScript",
        "ns, Lua",
        "x GDScript"
    );
    let mut ratios = Vec::new();
    for (key, label) in WORKLOADS {
        let [gdscript, lua] = samples(&log, key)?;
        let peer = gdscript.nanoseconds_each(COUNT);
        let own = lua.nanoseconds_each(COUNT);
        let ratio = lua.ratio_to(&gdscript);
        println!("{label:<28}{peer:>14.1}{own:>12.1}{ratio:>12.3}");
        ratios.push(ratio);
    }
    let speedup = ratios[1].recip();
    println!();
    for (label, ratio, target) in [
        ("a plain call", ratios[0], 1.3),
        ("a call with vectors", ratios[2], 5.0),
        ("a call into the engine", ratios[3], 4.0),
    ] {
        let verdict = verdict(ratio <= target);
        println!(
            "{label} takes {ratio:.2} times as long as GDScript's (at most {target}: {verdict})"
        );
    }
    println!(
        "a loop is {speedup:.1} times faster (at least 5: {})\n",
        verdict(speedup >= 5.0)
    );
    Ok(())
}
