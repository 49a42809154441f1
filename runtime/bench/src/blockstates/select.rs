//! The cost of selecting a state's parts.
//!
//! The floor is a table of slices that a state's id indexes. The peer is minecraft-assets, which
//! evaluates a file's conditions at run time.

use std::collections::HashMap;
use std::hint::black_box;

use minecraft_assets::api::AssetPack;
use minecraft_assets::schemas::BlockStates;
use minecraft_assets::schemas::blockstates::multipart::{Case, StateValue};
use prebake::blockstate::Parts;

use super::vanilla::AnyState;
use super::vanilla::minecraft::cobblestone_wall as wall;
use crate::stats::{Samples, verdict};

/// How many states a round selects for.
const STATES: u32 = 100_000;
const ROUNDS: usize = 101;
/// minecraft-assets is so slow that a few rounds tell its ratio.
const PEER_ROUNDS: usize = 5;

/// A choice as one would write it by hand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Plain {
    model: u32,
    weight: u32,
    turns: [u16; 3],
    uvlock: bool,
}

type PlainParts = &'static [&'static [Plain]];

/// Each state's parts as nested slices, with equal ones shared.
fn table() -> Vec<PlainParts> {
    /// Leaks `items`, unless an equal list has been leaked already.
    fn share<T: Clone + Eq + std::hash::Hash>(
        shared: &mut HashMap<Vec<T>, &'static [T]>,
        items: Vec<T>,
    ) -> &'static [T] {
        shared
            .entry(items)
            .or_insert_with_key(|items| items.clone().leak())
    }
    let plain = |choice: prebake::blockstate::Choice| Plain {
        model: choice.model().id().try_into().expect("the models are few"),
        weight: choice.weight(),
        turns: [choice.x(), choice.y(), choice.z()],
        uvlock: choice.uvlock(),
    };
    let mut lists = HashMap::new();
    let mut selections = HashMap::new();
    let mut parts = |state: AnyState| {
        state
            .parts()
            .map(|part| share(&mut lists, part.choices().map(plain).collect()))
            .collect()
    };
    AnyState::all()
        .map(|state| share(&mut selections, parts(state)))
        .collect()
}

/// Reads every choice, as a mesher would.
fn walk(parts: Parts) -> usize {
    let mut sum = 0;
    for part in parts {
        for choice in part.choices() {
            sum += choice.model().id() + usize::from(choice.y()) + choice.weight() as usize;
        }
    }
    sum
}

/// The same work as [`walk`].
fn walk_plain(parts: PlainParts) -> usize {
    let mut sum = 0;
    for part in parts {
        for choice in *part {
            sum += choice.model as usize + usize::from(choice.turns[1]) + choice.weight as usize;
        }
    }
    sum
}

/// One round. It is not inlined, so that each contender has a loop of its own.
#[inline(never)]
fn sum<T: Copy>(states: &[T], select: impl Fn(T) -> usize) -> usize {
    black_box(black_box(states).iter().map(|&state| select(state)).sum())
}

/// Picks `STATES` items, and the same ones in every run.
fn draw<T: Copy>(all: &[T]) -> Vec<T> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..STATES)
        .map(|_| all[random.usize(..all.len())])
        .collect()
}

pub fn compare() {
    let table = table();
    println!(
        "Selecting among the game's {} states, with the parts walked\n",
        table.len()
    );

    let walls = draw(&wall::State::all().collect::<Vec<_>>());
    let ids: Vec<u32> = walls.iter().map(|wall| wall.to_any().id()).collect();
    against_table("a typed wall", &table, &ids, &|| {
        sum(&walls, |wall| walk(wall.parts()))
    });

    let states = draw(&AnyState::all().collect::<Vec<_>>());
    let ids: Vec<u32> = states.iter().map(|state| state.id()).collect();
    against_table("any state", &table, &ids, &|| {
        sum(&states, |state| walk(state.parts()))
    });

    against_minecraft_assets(&states);
}

/// Compares `round`, which walks the parts of the states with these `ids`, with the plain table.
fn against_table(label: &str, table: &[PlainParts], ids: &[u32], round: &dyn Fn() -> usize) {
    let mut ours = Samples::default();
    let mut bare = Samples::default();
    for _ in 0..ROUNDS {
        let found = ours.time(round);
        let expected = bare.time(|| sum(ids, |id| walk_plain(table[id as usize])));
        assert_eq!(found, expected);
    }
    let ratio = ours.ratio_to(&bare);
    println!(
        "{label}: {:.1} ns against {:.1} ns, {ratio:.2} times `table[state_id]` (at most 1.5: {})",
        ours.nanoseconds_each(STATES),
        bare.nanoseconds_each(STATES),
        verdict(ratio <= 1.5)
    );
}

/// The selection alone, on the states of the files that minecraft-assets can load.
fn against_minecraft_assets(states: &[AnyState]) {
    let pack = AssetPack::at_path(env!("VANILLA"));
    let mut files = HashMap::new();
    for state in states {
        let name = state.block().name().trim_start_matches("minecraft:");
        let load = || {
            pack.load_blockstates(name)
                .ok()
                .map(BlockStates::into_multipart)
        };
        files.entry(state.block()).or_insert_with(load);
    }

    let mut loaded = Vec::new();
    let mut queries = Vec::new();
    for &state in states {
        if let Some(cases) = &files[&state.block()] {
            let values = state
                .properties()
                .map(|(name, value)| (name, value.into()))
                .collect();
            loaded.push(state);
            queries.push(Query { cases, values });
        }
    }
    assert!(
        loaded.len() > states.len() * 9 / 10,
        "minecraft-assets has loaded too few files"
    );

    let mut ours = Samples::default();
    let mut theirs = Samples::default();
    for _ in 0..PEER_ROUNDS {
        let expected: usize = theirs.time(|| queries.iter().map(Query::count_parts).sum());
        let found = ours.time(|| sum(&loaded, |state| black_box(state.parts()).len()));
        assert_eq!(found, expected);
    }
    let speedup = theirs.ratio_to(&ours);
    println!(
        "a selection alone is {speedup:.0} times faster than minecraft-assets \
         (at least 1000: {})\n",
        verdict(speedup >= 1000.0)
    );
}

/// A state and its block's file as minecraft-assets takes them, prepared ahead of the timing.
struct Query<'a> {
    cases: &'a [Case],
    values: Vec<(&'a str, StateValue)>,
}

impl Query<'_> {
    fn count_parts(&self) -> usize {
        let values = || self.values.iter().map(|(name, value)| (*name, value));
        self.cases
            .iter()
            .filter(|case| case.applies(values()))
            .count()
    }
}
