//! The cost of selecting a state's parts.

use std::collections::HashMap;
use std::hint::black_box;

use minecraft_assets::api::AssetPack;
use minecraft_assets::schemas::BlockStates;
use minecraft_assets::schemas::blockstates::multipart::{Case, StateValue};
use prebake::blockstate::Parts;

use super::vanilla::AnyState;
use super::vanilla::minecraft::cobblestone_wall as wall;
use crate::stats::{Samples, verdict};

const STATES: usize = 100_000;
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
    let (mut lists, mut selections) = (HashMap::new(), HashMap::new());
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

fn walk(parts: Parts) -> usize {
    let mut sum = 0;
    for part in parts {
        for choice in part.choices() {
            sum += choice.model().id() + usize::from(choice.y()) + choice.weight() as usize;
        }
    }
    sum
}

fn walk_plain(parts: PlainParts) -> usize {
    let mut sum = 0;
    for part in parts {
        for choice in *part {
            sum += choice.model as usize + usize::from(choice.turns[1]) + choice.weight as usize;
        }
    }
    sum
}

#[inline(never)]
fn sum<T: Copy>(states: &[T], select: impl Fn(T) -> usize) -> usize {
    black_box(black_box(states).iter().map(|&state| select(state)).sum())
}

fn draw<T: Copy>(all: &[T]) -> Vec<T> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..STATES)
        .map(|_| all[random.usize(..all.len())])
        .collect()
}

pub fn compare() {
    let table = table();
    let walked = |name: &str, ids: Vec<u32>, own: &dyn Fn() -> usize| {
        let (mut ours, mut bare) = (Samples::default(), Samples::default());
        for _ in 0..ROUNDS {
            assert_eq!(
                ours.time(own),
                bare.time(|| sum(&ids, |id| walk_plain(table[id as usize])))
            );
        }
        let ratio = ours.ratio_to(&bare);
        let times = format!(
            "{:.1} ns against {:.1} ns",
            nanoseconds(&ours),
            nanoseconds(&bare)
        );
        println!(
            "{name}: {times}, {ratio:.2} times `table[state_id]` (at most 1.5: {})",
            verdict(ratio <= 1.5)
        );
    };
    println!(
        "Selecting among the game's {} states, with the parts walked\n",
        table.len()
    );
    let walls = draw(&wall::State::all().collect::<Vec<_>>());
    walked(
        "a typed wall",
        walls.iter().map(|wall| wall.to_any().id()).collect(),
        &|| sum(&walls, |wall| walk(wall.parts())),
    );
    let states = draw(&AnyState::all().collect::<Vec<_>>());
    walked(
        "any state",
        states.iter().map(|state| state.id()).collect(),
        &|| sum(&states, |state| walk(state.parts())),
    );
    against_minecraft_assets(&states);
}

/// The selection alone, on the states of the files that minecraft-assets can load.
fn against_minecraft_assets(states: &[AnyState]) {
    let (pack, mut files) = (AssetPack::at_path(env!("VANILLA")), HashMap::new());
    for state in states {
        let load = || {
            pack.load_blockstates(state.block().name().trim_start_matches("minecraft:"))
                .ok()
                .map(BlockStates::into_multipart)
        };
        files.entry(state.block()).or_insert_with(load);
    }
    let prepare = |&state: &AnyState| {
        let values: Vec<(&str, StateValue)> = state
            .properties()
            .map(|(name, value)| (name, value.into()))
            .collect();
        Some((state, (files[&state.block()].as_deref()?, values)))
    };
    let (states, queries): (Vec<AnyState>, Vec<(&[Case], _)>) =
        states.iter().filter_map(prepare).unzip();
    assert!(
        states.len() > STATES * 9 / 10,
        "minecraft-assets has loaded too few files"
    );
    let select = |(cases, values): &(&[Case], Vec<(&str, StateValue)>)| {
        cases
            .iter()
            .filter(|case| case.applies(values.iter().map(|(name, value)| (*name, value))))
            .count()
    };

    let (mut ours, mut theirs) = (Samples::default(), Samples::default());
    for _ in 0..PEER_ROUNDS {
        let expected: usize = theirs.time(|| queries.iter().map(select).sum());
        assert_eq!(
            ours.time(|| sum(&states, |state| black_box(state.parts()).len())),
            expected
        );
    }
    let speedup = theirs.ratio_to(&ours);
    println!(
        "a selection alone is {speedup:.0} times faster than minecraft-assets (at least 1000: {})\n",
        verdict(speedup >= 1000.0)
    );
}

#[expect(clippy::cast_precision_loss, reason = "a small count")]
fn nanoseconds(samples: &Samples) -> f64 {
    samples.median() * 1e9 / STATES as f64
}
