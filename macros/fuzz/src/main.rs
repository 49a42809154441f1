//! `cargo fuzz` on the target that `PREBAKE_TARGET` names. `macros/fuzz/run` starts it.

#![no_main]

use std::sync::LazyLock;
use std::{env, fs};

use prebake_fuzz::{Project, TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("PREBAKE_TARGET").unwrap_or_default();
    let all = TARGETS.map(|target| target.name);
    TARGETS
        .iter()
        .find(|target| target.name == name)
        .unwrap_or_else(|| panic!("set PREBAKE_TARGET to one of {all:?}"))
});
static PROJECT: LazyLock<Project> = LazyLock::new(Project::fixture);

/// Puts the target's seeds into the corpus, which is the first argument that names a folder.
fn seed_corpus() {
    let Some(corpus) = env::args()
        .skip(1)
        .find(|argument| fs::read_dir(argument).is_ok())
    else {
        return;
    };
    for (number, seed) in TARGET.seeds().iter().enumerate() {
        fs::write(format!("{corpus}/seed-{number}"), seed).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: seed_corpus(), |input: &[u8]| {
    _ = TARGET.run(&PROJECT, input);
});
