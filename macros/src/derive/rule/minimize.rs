//! Merges the states of an automaton that accept the same texts, by Hopcroft's algorithm.
//!
//! regex-automata's own minimizer keeps the states that only a search tells apart, and takes
//! seconds on a Unicode class in the unoptimized build that a macro usually is.

use std::collections::BTreeSet;

/// A state of an automaton in which state 0 is dead, and state 1 is the start.
pub struct State {
    pub accepts: bool,
    /// The next state for each class of bytes.
    pub next: Vec<usize>,
}

/// The smallest automaton that accepts the same texts. If it accepts none, it has no start.
pub fn minimize(states: &[State]) -> Vec<State> {
    let block_of = equivalence(states);
    // Numbering the blocks by their first states keeps the dead state and the start in place.
    let mut numbers = vec![None; states.len() + 1];
    let mut kept = Vec::new();
    for (state, block) in states.iter().zip(&block_of) {
        numbers[*block].get_or_insert_with(|| {
            kept.push(state);
            kept.len() - 1
        });
    }
    let renumber = |next: &usize| numbers[block_of[*next]].unwrap_or(0);
    kept.into_iter()
        .map(|state| State {
            accepts: state.accepts,
            next: state.next.iter().map(renumber).collect(),
        })
        .collect()
}

/// For each state, the number of its block: of the states that no text tells apart from it.
fn equivalence(states: &[State]) -> Vec<usize> {
    let mut block_of: Vec<usize> = states.iter().map(|state| state.accepts.into()).collect();
    let mut blocks = vec![BTreeSet::new(); 2];
    let mut arrows_to = vec![Vec::new(); states.len()];
    for (source, state) in states.iter().enumerate() {
        blocks[block_of[source]].insert(source);
        for (class, target) in state.next.iter().enumerate() {
            arrows_to[*target].push((class, source));
        }
    }

    let mut splitters = BTreeSet::from([1]);
    while let Some(splitter) = splitters.pop_last() {
        let mut arrows: Vec<(usize, usize)> = Vec::new();
        for target in &blocks[splitter] {
            arrows.extend(&arrows_to[*target]);
        }
        arrows.sort_unstable();
        for of_class in arrows.chunk_by(|a, b| a.0 == b.0) {
            // A block splits if this class leads only some of its states into the splitter.
            let mut sources: Vec<(usize, usize)> = of_class
                .iter()
                .map(|(_, source)| (block_of[*source], *source))
                .collect();
            sources.sort_unstable();
            for part in sources.chunk_by(|a, b| a.0 == b.0) {
                let old = part[0].0;
                let new = blocks.len();
                if part.len() == blocks[old].len() {
                    continue;
                }
                for (_, source) in part {
                    blocks[old].remove(source);
                    block_of[*source] = new;
                }
                blocks.push(part.iter().map(|(_, source)| *source).collect());
                let takes_new = splitters.contains(&old) || part.len() <= blocks[old].len();
                splitters.insert(if takes_new { new } else { old });
            }
        }
    }
    block_of
}
