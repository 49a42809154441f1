//! A quick fuzz of each target, the same in every run. `PREBAKE_SEEDS` lengthens it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use prebake_fuzz::{Project, Read, TARGETS};

/// Pieces of syntax that random bytes would rarely hit.
const FRAGMENTS: [&str; 36] = [
    "{",
    "}",
    "[",
    "]",
    "\"",
    "'",
    "\\",
    ":",
    ",",
    "\n",
    "\r",
    "\t",
    "---\n",
    "灯",
    "\u{feff}",
    "-",
    "0",
    "1e999",
    "*1",
    "&1 ",
    "$path ",
    "../",
    "|",
    "(",
    ")",
    "Some(",
    "r#",
    "..",
    "/*",
    "- ",
    "? ",
    "!",
    "!!int ",
    "<<: ",
    " #",
    "99999999999999999999",
];

/// Inserts or replaces a few bytes. The first byte picks the file, and is left alone.
fn mutate(input: &mut Vec<u8>, seeds: &[Vec<u8>], random: &mut Rng) {
    let mut range = |bytes: &[u8]| {
        let start = random.usize(1..=bytes.len());
        start..bytes.len().min(start + random.usize(..12))
    };
    let place = range(input);
    let own = range(input);
    let other = &seeds[own.start % seeds.len()];
    let foreign = range(other);
    let new = match random.u8(..5) {
        0 => Vec::new(),
        1 => vec![random.u8(..)],
        2 => input[own].to_vec(),
        3 => other[foreign].to_vec(),
        _ => FRAGMENTS[random.usize(..FRAGMENTS.len())].into(),
    };
    let replaced = if random.bool() {
        place
    } else {
        place.start..place.start
    };
    input.splice(replaced, new);
}

#[test]
fn no_mutation_of_an_asset_makes_a_reader_misbehave() {
    let rounds = std::env::var("PREBAKE_SEEDS").map_or(1500, |rounds| rounds.parse().unwrap());
    for target in TARGETS {
        let project = Project::fixture();
        let seeds = target.seeds();
        // Most seeds are of other packages, and would be refused here whatever is done to them.
        let mut sound = seeds.clone();
        sound.retain(|seed| target.run(&project, seed));
        let mut accepted = 0;
        for round in 0..rounds {
            let random = &mut Rng::with_seed(round);
            let mut input = random
                .choice(if round % 4 == 0 { &sound } else { &seeds })
                .unwrap()
                .clone();
            for _ in 0..random.u8(1..4) {
                mutate(&mut input, &seeds, random);
            }
            let outcome = catch_unwind(AssertUnwindSafe(|| target.run(&project, &input)));
            let Ok(is_accepted) = outcome else {
                panic!("{}: {}", target.name, input.escape_ascii());
            };
            accepted += u64::from(is_accepted);
        }
        assert!(
            (rounds / 200..rounds).contains(&accepted),
            "{} must see both outcomes: {accepted}",
            target.name
        );
    }
}

/// Else a target would stop at the mistake of another file.
#[test]
fn the_fixture_is_free_of_mistakes() {
    let project = Project::fixture();
    let prefabs = [
        "main.prefab",
        "main.toml",
        "main.json",
        "main.yaml",
        "model.glb",
    ]
    .map(Read::Prefab);
    let others = [
        Read::Data("data.list"),
        Read::Data("data.json"),
        Read::Data("data.jsonc"),
        Read::Data("data.ron"),
        Read::Data("data.yaml"),
        Read::Table("data.csv"),
        Read::Pack("pack"),
        Read::Script("class.lua"),
    ];
    for read in prefabs.into_iter().chain(others) {
        read.run(project.path())
            .unwrap_or_else(|messages| panic!("{read:?}: {messages}"));
    }
}
