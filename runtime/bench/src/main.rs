//! Measures prebake against its peers, side by side in one run. See `docs/performance.md`.

mod bevy;
#[cfg(corpus)]
mod blockstates;
mod check;
mod cost;
mod entities;
mod events;
mod godot;
mod growth;
mod lua;
mod spawn;
mod stats;
mod tree;
mod workspace;

use std::process::ExitCode;

const USAGE: &str = "usage: prebake-bench [spawn [CONTENDER] | bevy | entities [LIVE] | events | lua | godot | growth \
                     | cost | check | folders | blockstates]";

fn main() -> ExitCode {
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build; add --release for figures that mean something");
    }
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => all(),
        ["spawn"] => {
            spawn::compare();
            Ok(())
        }
        ["spawn", contender] => spawn::run_alone(contender),
        ["bevy"] => {
            bevy::compare();
            Ok(())
        }
        ["entities"] => {
            entities::compare();
            Ok(())
        }
        ["entities", live] => live.parse().map(entities::run_alone).map_err(Into::into),
        ["events"] => {
            events::compare();
            Ok(())
        }
        ["lua"] => lua::compare(),
        ["godot"] => godot::compare(),
        ["growth"] => {
            growth::compare();
            Ok(())
        }
        ["cost"] => cost::compare(),
        ["check"] => check::compare(),
        ["folders"] => check::compare_folders(),
        ["blockstates"] => blockstates(),
        _ => Err(USAGE.into()),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn all() -> Result {
    // This goes first, as Linux counts our own peak of memory into that of each process that we start.
    blockstates()?;
    spawn::compare();
    bevy::compare();
    entities::compare();
    events::compare();
    growth::compare();
    lua::compare()?;
    godot::compare()?;
    cost::compare()?;
    check::compare()?;
    check::compare_folders()
}

#[cfg(corpus)]
use blockstates::compare as blockstates;

#[cfg(not(corpus))]
#[expect(clippy::unnecessary_wraps, reason = "as with a corpus")]
fn blockstates() -> Result {
    println!("Blockstates are not measured: they need the game's own pack. Set PREBAKE_CORPUS.");
    Ok(())
}

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
