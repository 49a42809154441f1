//! Measures prebake against its peers, side by side in one run. See `docs/performance.md`.
//!
//! Each module is one benchmark, whose `compare` prints a table and says whether each target is
//! met. Targets are ratios to a peer, since absolute times depend on the machine. `stats`, `tree`
//! and `workspace` hold what the benchmarks share.

mod bevy;
#[cfg(corpus)]
mod blockstates;
mod check;
mod cost;
mod editor;
mod entities;
mod events;
mod files;
mod godot;
mod growth;
mod lua;
mod mixed;
mod pools;
mod reload;
mod scale;
mod schedule;
mod spawn;
mod stationary;
mod stats;
mod tables;
mod tree;
mod workspace;

use std::env;
use std::process::{Command, ExitCode};

const USAGE: &str = "usage: prebake-bench [spawn [CONTENDER] | bevy | entities [LIVE] | events \
                     | pools [pooled|plain ATTACHED] | stationary [SCENERY] | schedule \
                     | lua | godot | growth | cost | check | folders | scale [TOPIC] \
                     | tables | files | reload | editor | blockstates | mesh]";

/// What a whole run has.
const BENCHMARKS: [&str; 19] = [
    "blockstates",
    "scale",
    "files",
    "tables",
    "spawn",
    "bevy",
    "entities",
    "pools",
    "stationary",
    "events",
    "growth",
    "lua",
    "godot",
    "schedule",
    "reload",
    "editor",
    "cost",
    "check",
    "folders",
];

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build; add --release for figures that mean something");
    }
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    if let Err(error) = run(&arguments) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(arguments: &[&str]) -> Result {
    match arguments {
        [] => all()?,
        ["spawn"] => spawn::compare(),
        ["spawn", contender] => spawn::run_alone(contender)?,
        ["bevy"] => bevy::compare(),
        ["entities"] => entities::compare(),
        ["entities", live] => entities::run_alone(live.parse()?),
        ["pools"] => pools::compare(),
        ["pools", kind, attached] => pools::run_alone(kind, attached.parse()?)?,
        ["stationary"] => stationary::compare(),
        ["stationary", scenery] => stationary::run_alone(scenery.parse()?),
        ["events"] => events::compare(),
        ["schedule"] => schedule::compare()?,
        ["lua"] => lua::compare()?,
        ["godot"] => godot::compare()?,
        ["growth"] => growth::compare(),
        ["cost"] => cost::compare()?,
        ["check"] => check::compare()?,
        ["folders"] => check::compare_folders()?,
        ["scale"] => scale::compare(None)?,
        ["scale", topic] => scale::compare(Some(topic))?,
        ["tables"] => tables::compare()?,
        ["files"] => files::compare()?,
        ["reload"] => reload::compare()?,
        ["editor"] => editor::compare()?,
        ["blockstates"] => blockstates()?,
        #[cfg(corpus)]
        ["mesh"] => blockstates::mesh::compare()?,
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

/// Gives each benchmark a process of its own, as Linux counts our peak of memory into that of each
/// compiler that we start.
fn all() -> Result {
    for name in BENCHMARKS {
        if !Command::new(env::current_exe()?)
            .arg(name)
            .status()?
            .success()
        {
            return Err(format!("the benchmark `{name}` has failed").into());
        }
    }
    Ok(())
}

#[cfg(corpus)]
use blockstates::compare as blockstates;

#[cfg(not(corpus))]
#[expect(clippy::unnecessary_wraps, reason = "as with a corpus")]
fn blockstates() -> Result {
    println!("Blockstates are not measured: they need the game's own pack. Set PREBAKE_CORPUS.");
    Ok(())
}
