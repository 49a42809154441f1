//! Measures prebake against its peers, side by side in one run. See `docs/performance.md`.

mod check;
mod spawn;
mod stats;
mod tree;

use std::process::ExitCode;

fn main() -> ExitCode {
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build; add --release for figures that mean something");
    }
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => {
            spawn::compare();
            check::compare()
        }
        ["spawn"] => {
            spawn::compare();
            Ok(())
        }
        ["spawn", contender] => spawn::run_alone(contender),
        ["check"] => check::compare(),
        _ => Err("usage: prebake-bench [spawn [CONTENDER] | check]".into()),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
