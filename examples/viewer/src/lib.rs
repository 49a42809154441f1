//! Draws blocks that are given as text, whatever their pack.

pub mod picture;

use std::collections::HashMap;

use prebake::blockstate::drawing::{Quad, mesh};
use prebake::blockstate::{AnyState, Pack};

/// With any error.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The quads that can be seen of a chunk, or of a list of states such as `oak_log axis=x`.
///
/// In a chunk, `S y` starts a section of 16 blocks cubed. Each `P state` adds to its palette, and `D`
/// lists an index into that for each block, with x fastest, then z. A list stands in rows of 16.
///
/// # Errors
/// If a number is wrong. A state that the pack lacks is only reported, and left out.
pub fn quads<P: Pack>(text: &str) -> Result<Vec<Quad>> {
    let mut blocks = HashMap::new();
    let mut palette = Vec::new();
    let mut floor = 0;
    for (row, line) in (0..).zip(text.lines().filter(|line| !line.trim().is_empty())) {
        match line.split_once(' ') {
            Some(("S", y)) => (floor, palette) = (16 * i32::from(y.trim().parse::<i8>()?), vec![]),
            Some(("P", name)) => palette.push(state::<P>(name)),
            Some(("D", indexes)) => {
                for (at, index) in (0..).zip(indexes.split_whitespace()) {
                    let state = palette.get(index.parse::<usize>()?).ok_or("no such `P`")?;
                    blocks.insert([at % 16, floor + at / 256, at / 16 % 16], *state);
                }
            }
            _ => _ = blocks.insert([row % 16, 0, row / 16 * 2], state(line)),
        }
    }
    let ends = |axis: usize| blocks.keys().map(move |at: &[i32; 3]| at[axis]);
    let span = |axis| ends(axis).min().unwrap_or(0)..ends(axis).max().unwrap_or(0) + 1;
    let mut quads = Vec::new();
    let state_at = |position| *blocks.get(&position)?;
    mesh([0, 1, 2].map(span), state_at, |seen| quads.push(seen.quad));
    Ok(quads)
}

fn state<P: Pack>(text: &str) -> Option<AnyState<P>> {
    let (block, pairs) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    let pairs = pairs.split(',').filter_map(|pair| pair.split_once('='));
    let state = AnyState::from_saved(block, pairs);
    state
        .inspect_err(|error| eprintln!("left out: {error}"))
        .ok()
}
