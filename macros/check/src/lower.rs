//! Walks nodes and schemas together: finds the mistakes, and writes the tape.
//!
//! Lowering never fails. After a mistake the tape is useless, but nothing reads it: the build stops.
//!
//! Const evaluation shapes this code in two ways. Its stack holds 128 frames and a value may nest 64
//! deep, so a level of nesting takes a single frame, in `table`. And it interprets unoptimised MIR,
//! where every expression costs, so the paths that most values take are short and make few calls.
//! `RUSTC_LOG=rustc_const_eval::interpret=info` prints each step.

/// Appends a word to the tape. Words that do not fit are counted, so a second run can make room.
macro_rules! push {
    ($lowering:ident, $word:expr) => {{
        if $lowering.words < $lowering.capacity {
            $lowering.tape[$lowering.words] = $word;
        }
        $lowering.words += 1;
    }};
}

mod choice;
mod entity;
mod output;
mod range;
mod scalar;
mod table;
mod value;

pub use entity::Key;
pub use output::Lowered;

use crate::lint::{Level, PerLint, TypeLint};
use crate::mistake::{Mistake, Mistakes, Problem};
use crate::node::{Node, Place};
use crate::schema::{Record, Schema, Ty};

/// A part's values, and what they are checked against.
pub struct Context {
    /// The component types, or `None` if their derive has failed and said so.
    pub registry: Option<&'static Record>,
    /// The nodes, as [`Node::decode`] takes them.
    pub nodes: &'static [u8],
    /// The text literals.
    pub texts: &'static [&'static str],
    /// The embedded files, whose literals count on from the last text.
    pub blobs: &'static [&'static [u8]],
    /// The level of each lint.
    pub levels: PerLint<Level>,
}

/// Where [`lower`] writes. Every slice starts out zeroed or blank.
pub struct Buffers<'a> {
    /// The tape. It may be too short: see [`Outcome::words`].
    pub tape: &'a mut [u32],
    /// Per literal, one more than the index by which the tape refers to it, or 0 if it does not.
    pub literals: &'a mut [u32],
    /// The texts that the tape refers to, by that index. Keys and enum words stay out of it.
    pub texts: &'a mut [&'static str],
    /// Likewise, the blobs.
    pub blobs: &'a mut [&'static [u8]],
    /// Per node, whether a tag, an asset path or a field that was searched for took it.
    pub taken: &'a mut [bool],
    /// Per component key, what the registry says about it.
    pub keys: &'a mut [Key],
}

/// What [`lower`] found.
pub struct Outcome {
    /// The length of the whole tape, whether or not it fitted.
    pub words: usize,
    /// How many texts the tape refers to.
    pub texts: usize,
    /// How many blobs the tape refers to.
    pub blobs: usize,
    /// Whether the registry has every component key that the part lists.
    pub has_all_keys: bool,
    /// Which lints at level `warn` found something.
    pub warned: PerLint<bool>,
    /// What stops the build.
    pub mistakes: Mistakes,
}

/// Checks the entities in the decoded `nodes`, and writes their components to the tape.
pub const fn lower(nodes: &[Node], context: &Context, buffers: Buffers<'_>) -> Outcome {
    let Buffers {
        tape,
        literals,
        texts: used_texts,
        blobs: used_blobs,
        taken,
        keys,
    } = buffers;
    let mut lowering = Lowering {
        nodes,
        context,
        capacity: tape.len(),
        tape,
        words: 0,
        literals,
        used_texts,
        used_blobs,
        texts: 0,
        blobs: 0,
        taken,
        scopes: [(0, Schema::new(&Ty::Broken)); MAX_SCOPES],
        open_scopes: 0,
        warned: [false; 3],
        mistakes: Mistakes::NONE,
    };
    let has_all_keys = lowering.entities(keys);
    let Lowering {
        words,
        texts,
        blobs,
        warned,
        mistakes,
        ..
    } = lowering;
    Outcome {
        words,
        texts,
        blobs,
        has_all_keys,
        warned,
        mistakes,
    }
}

/// How many [`Ty::Recursive`] types may be open at once.
const MAX_SCOPES: usize = 16;

struct Lowering<'a> {
    nodes: &'a [Node],
    context: &'a Context,
    tape: &'a mut [u32],
    capacity: usize,
    words: usize,
    literals: &'a mut [u32],
    used_texts: &'a mut [&'static str],
    used_blobs: &'a mut [&'static [u8]],
    texts: usize,
    blobs: usize,
    taken: &'a mut [bool],
    /// The id and the body of each open [`Ty::Recursive`], outermost first.
    scopes: [(u64, Schema); MAX_SCOPES],
    open_scopes: usize,
    warned: PerLint<bool>,
    mistakes: Mistakes,
}

impl Lowering<'_> {
    const fn text(&self, literal: u32) -> &'static str {
        self.context.texts[literal as usize]
    }

    /// Sets bits in a word that was pushed earlier.
    const fn set_bits(&mut self, at: usize, bits: u32) {
        if at < self.capacity {
            self.tape[at] |= bits;
        }
    }

    const fn mistake(&mut self, place: Place, problem: Problem) {
        if !self.mistakes.overflowed {
            self.mistakes.add(Mistake { place, problem });
        }
    }

    const fn denies(&self, lint: TypeLint) -> bool {
        matches!(self.context.levels[lint as usize], Level::Deny)
    }

    const fn lint(&mut self, lint: TypeLint, place: Place, problem: Problem) {
        match self.context.levels[lint as usize] {
            Level::Allow => {}
            Level::Warn => self.warned[lint as usize] = true,
            Level::Deny => self.mistake(place, problem),
        }
    }
}
