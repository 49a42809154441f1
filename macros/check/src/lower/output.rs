//! Lowering into arrays, for code that cannot allocate.

use super::{Buffers, Context, Key, Outcome, lower};
use crate::node::Node;

/// The [`Buffers`] of a finished run. The runtime gets only what the methods cut out of them.
pub struct Lowered<const NODES: usize, const WORDS: usize, const LITERALS: usize, const KEYS: usize> {
    tape: [u32; WORDS],
    literals: [u32; LITERALS],
    /// See [`Buffers::taken`].
    pub taken: [bool; NODES],
    /// See [`Buffers::keys`].
    pub keys: [Key; KEYS],
    /// What the run found.
    pub outcome: Outcome,
}

impl<const NODES: usize, const WORDS: usize, const LITERALS: usize, const KEYS: usize>
    Lowered<NODES, WORDS, LITERALS, KEYS>
{
    /// Lowers encoded nodes. `WORDS` is a guess at the length of the tape.
    pub const fn new(nodes: &[u8], context: &Context) -> Self {
        let mut tape = [0; WORDS];
        let mut literals = [0; LITERALS];
        let mut taken = [false; NODES];
        let mut keys = [Key::UNKNOWN; KEYS];
        let buffers = Buffers { tape: &mut tape, literals: &mut literals, taken: &mut taken, keys: &mut keys };
        let outcome = lower(&Node::decode::<NODES>(nodes), context, buffers);
        Self { tape, literals, taken, keys, outcome }
    }

    /// The tape, given its length. If the guess was too low, this lowers the same input again.
    pub const fn tape<const N: usize>(&self, nodes: &[u8], context: &Context) -> [u32; N] {
        match self.tape.first_chunk() {
            Some(tape) => *tape,
            None => Lowered::<NODES, N, LITERALS, KEYS>::new(nodes, context).tape,
        }
    }

    /// The texts that the tape refers to. Keys and enum words stay out of the program.
    pub const fn texts<const N: usize>(&self, context: &Context) -> [&'static str; N] {
        select(context.texts, &self.literals, "")
    }

    /// The blobs that the tape refers to.
    pub const fn blobs<const N: usize>(&self, context: &Context) -> [&'static [u8]; N] {
        select(context.blobs, self.literals.split_at(context.texts.len()).1, &[])
    }
}

/// Moves each used literal to the index by which the tape knows it.
const fn select<T: Copy, const N: usize>(mut literals: &[T], mut slots: &[u32], blank: T) -> [T; N] {
    let mut selected = [blank; N];
    while N > 0
        && let [literal, more_literals @ ..] = literals
        && let [slot, more_slots @ ..] = slots
    {
        if *slot > 0 {
            selected[*slot as usize - 1] = *literal;
        }
        literals = more_literals;
        slots = more_slots;
    }
    selected
}
