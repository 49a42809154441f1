//! `cargo prebake`: a game's assets, checked on the command line and in the editor.
//!
//! | job | module |
//! |---|---|
//! | learning a game's macro calls and types from the compiler | `probe`, `call`, `types` |
//! | reading the assets as those calls would, and again after a change | `project` |
//! | `cargo prebake check` | `check` |
//! | what is at a place in an asset: completion, hover, definition | `assist` |
//! | `cargo prebake lsp` | `lsp` |
//!
//! Every mistake is found and worded by the code that a build runs, so the two cannot disagree.

mod args;
mod assist;
mod call;
mod check;
mod lsp;
mod probe;
mod project;
mod types;

use std::process::ExitCode;
use std::thread;

use args::{Cargo, Command};
use clap::Parser;

/// The readers recurse as deep as their limits allow, and Windows gives `main` only a megabyte.
const STACK_BYTES: usize = 32 << 20;

/// The exit status when the command could not do its job.
const FAILED: u8 = 2;

fn main() -> ExitCode {
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(run);
    match thread.map(thread::JoinHandle::join) {
        Ok(Ok(Ok(status))) => return status,
        Ok(Ok(Err(error))) => eprintln!("error: {error:#}"),
        Ok(Err(_panic)) => {}
        Err(error) => eprintln!("error: {error}"),
    }
    ExitCode::from(FAILED)
}

fn run() -> anyhow::Result<ExitCode> {
    if let Some(rustc) = probe::wrapper::Rustc::from_cargo() {
        return rustc.run();
    }
    let Cargo::Prebake(command) = Cargo::parse();
    match command {
        Command::Check(args) => check::run(&args),
        Command::Lsp(args) => lsp::run(args.selection),
    }
}
