//! What the pack costs to check, and what it adds to a program.

use crate::Result;
use crate::stats::{Samples, verdict};
use crate::workspace::{PREBAKE, SYN_AND_QUOTE, Workspace};

const ROUNDS: usize = 5;
/// The macro call that includes the pack.
const CALL: &str = include_str!(concat!(env!("OUT_DIR"), "/vanilla.rs"));

/// A program that keeps every table: it parses, shows and draws a state that it is given.
const WITH_PACK: &str = r#"fn main() {
    let state: pack::vanilla::AnyState = std::env::args().nth(1).unwrap().parse().unwrap();
    println!("{state} {:?}", state.models_at(1, 2, 3).collect::<Vec<_>>());
}"#;
const WITHOUT_PACK: &str = r#"fn main() { println!("{:?}", std::env::args().nth(1).unwrap()); }"#;

pub fn compare() -> Result {
    let workspace = Workspace::create(
        "bench-blockstates",
        &[["pack", PREBAKE], ["peer", SYN_AND_QUOTE]],
    )?;
    workspace.put("pack/src/lib.rs", CALL)?;
    workspace.put("pack/src/bin/with.rs", WITH_PACK)?;
    workspace.put("pack/src/bin/without.rs", WITHOUT_PACK)?;
    check_time(&workspace)?;
    program_size(&workspace)
}

/// The CPU time and the memory of `cargo check`, against a clean build of syn and quote.
fn check_time(workspace: &Workspace) -> Result {
    let check = ["check", "--lib", "-p", "pack"];
    let peer = ["build", "-p", "peer", "--target-dir", "peer/target"];
    workspace.cargo(&check)?;
    let mut checks = Samples::default();
    let mut peers = Samples::default();
    let mut memory = 0;
    for _ in 0..ROUNDS {
        workspace.cargo(&["clean", "-p", "pack"])?;
        let used = workspace.cargo(&check)?;
        checks.push(used.utime + used.stime);
        memory = memory.max(used.maxrss / 1_000_000);

        workspace.remove("peer/target");
        let used = workspace.cargo(&peer)?;
        peers.push(used.utime + used.stime);
    }
    let check = checks.median();
    let peer = peers.median();
    let ratio = checks.ratio_to(&peers);
    println!(
        "cargo check of the pack takes {check:.1} CPU s, \
         a clean debug build of syn and quote {peer:.1} CPU s"
    );
    println!(
        "that is {ratio:.2} times as much (at most 1: {})",
        verdict(ratio <= 1.0)
    );
    println!(
        "it peaks at {memory} MB (under 500: {})",
        verdict(memory < 500)
    );
    Ok(())
}

fn program_size(workspace: &Workspace) -> Result {
    workspace.cargo(&["build", "--release", "-p", "pack"])?;
    let added = (workspace.program_size("with")? - workspace.program_size("without")?) / 1000;
    println!(
        "it adds {added} kB to a stripped binary (at most 1000: {})",
        verdict(added <= 1000)
    );
    Ok(())
}
