//! [`lower`] as generated code calls it: into arrays, because const code cannot allocate.
//!
//! The macro knows how many nodes, literals and keys a part has, but the length of the tape depends
//! on types. So it guesses, keeps the [`Lowered`] in one constant, and has further constants cut
//! arrays of the exact lengths out of it. Only those reach the program.

use super::{Buffers, Context, FREE, Key, Outcome, lower};
use crate::node::Node;

/// A [`Context`] whose literals are in the program's text.
pub type ConstContext = Context<'static, 'static>;

/// The [`Buffers`] and the [`Outcome`] of a finished run.
pub struct Lowered<const NODES: usize, const WORDS: usize, const LITERALS: usize, const KEYS: usize>
{
    tape: [u32; WORDS],
    texts: [&'static str; LITERALS],
    blobs: [&'static [u8]; LITERALS],
    marks: [u8; NODES],
    /// See [`Buffers::keys`].
    pub keys: [Key; KEYS],
    /// What the run found.
    pub outcome: Outcome<'static>,
}

impl<const NODES: usize, const WORDS: usize, const LITERALS: usize, const KEYS: usize>
    Lowered<NODES, WORDS, LITERALS, KEYS>
{
    /// Lowers a part. `WORDS` is a guess at the length of the tape.
    pub const fn new(context: &ConstContext) -> Self {
        let mut tape = [0; WORDS];
        let mut texts = [""; LITERALS];
        let mut blobs = [[].as_slice(); LITERALS];
        let mut marks = [FREE; NODES];
        let mut keys = [Key::UNKNOWN; KEYS];
        let buffers = Buffers {
            tape: &mut tape,
            literals: &mut [0; LITERALS],
            texts: &mut texts,
            blobs: &mut blobs,
            marks: &mut marks,
            keys: &mut keys,
        };
        let outcome = lower(&Node::decode::<NODES>(context.nodes), context, buffers);
        Self {
            tape,
            texts,
            blobs,
            marks,
            keys,
            outcome,
        }
    }

    /// Whether the checker has used the reading at this index.
    pub const fn is_taken(&self, node: usize) -> bool {
        self.marks[node] != FREE
    }

    /// The tape, given its length. If the guess was too low, this lowers the same input again.
    pub const fn tape<const N: usize>(&self, context: &ConstContext) -> [u32; N] {
        match self.tape.first_chunk() {
            Some(tape) => *tape,
            None => Lowered::<NODES, N, LITERALS, KEYS>::new(context).tape,
        }
    }

    /// The texts that the tape refers to, given their number.
    pub const fn texts<const N: usize>(&self) -> [&'static str; N] {
        used(&self.texts)
    }

    /// The blobs that the tape refers to, given their number.
    pub const fn blobs<const N: usize>(&self) -> [&'static [u8]; N] {
        used(&self.blobs)
    }
}

/// The first `N` literals, which are those that the run has filled in.
const fn used<T: Copy, const N: usize>(literals: &[T]) -> [T; N] {
    *literals
        .first_chunk()
        .expect("no more literals are used than there are")
}
