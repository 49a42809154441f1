//! Type-checks an asset's values and compiles them to a tape.
//!
//! In come the untyped [`Node`]s of one part and the [`Schema`]s of the registered components. Out
//! come the [`Mistakes`] and the *tape*: the values as bare `u32` words, in the order in which the
//! derived readers ask for them. The tape has no keys and no kinds, so reading it needs no checks.
//! It starts with a word for each entity, which says where that entity's *row* of words starts.
//! Lowering never fails. After a mistake the tape is useless, but the build stops.
//!
//! # Example
//!
//! ```text
//! struct Light { intensity: f32, #[asset(default)] bounces: u8, name: Option<String> }
//!
//! light: {name: sun bounces: 7 intensity: 2}
//! ```
//!
//! | word | meaning |
//! |---|---|
//! | `1` | where the row of the only entity starts |
//! | `0x4000_0000` | `intensity`, as the bits of `2.0_f32` |
//! | `0b1` | the mask of the fields that have a default: `bounces` is present |
//! | `7` | `bounces` |
//! | `1` | `name` is `Some` |
//! | `0` | its index among the texts that the tape uses, which are `["sun"]` |
//!
//! `light: {intensity: 2}` gives `[1, 0x4000_0000, 0, 0]`. [`Ty`] lists the words of every type.
//!
//! # Writing for the const evaluator
//!
//! Two limits of rustc's evaluator explain the odd shapes in this module and its children.
//!
//! - Its stack holds 128 frames, and a value may nest 64 deep. So a level of nesting keeps a single
//!   frame, that of `table`. Every other method returns a nested table instead of descending.
//! - It interprets unoptimised MIR, in which every call, temporary and tuple costs. So the paths
//!   that most values take are written out in place, and prefer patterns to methods:
//!   `matches!(slice, [_, ..])` is cheaper than `!slice.is_empty()`.
//!
//! `RUSTC_LOG=rustc_const_eval::interpret=info` prints each step that it takes.

/// Appends a word to the tape. Words that do not fit are counted, so a second run can make room.
///
/// A macro, because a call would cost more than its body.
macro_rules! push {
    ($lowering:ident, $word:expr) => {{
        if $lowering.words < $lowering.capacity {
            $lowering.tape[$lowering.words] = $word;
        }
        $lowering.words += 1;
    }};
}

/// [`Schema::ty`] without the call, which would cost as much as lowering a float.
macro_rules! ty {
    ($schema:expr) => {{
        // SAFETY: the only constructor takes the pointer from a `&'static Ty`.
        #[expect(unsafe_code, reason = "see `Schema`")]
        let ty: &'static Ty = unsafe { &*$schema.0 };
        ty
    }};
}

mod commas;
mod entity;
mod enums;
mod fields;
mod fit;
mod flatten;
mod id;
mod key;
mod map_key;
mod named;
mod number;
mod output;
mod packed;
mod path;
mod positional;
mod rule;
mod scalar;
mod sheet;
mod spelled;
mod table;
mod unquoted;
mod value;
mod view;

pub use key::{Key, MAX_LISTS};
pub use output::{ConstContext, Lowered};

use crate::findings::Findings;
use crate::lint::{Level, PerLint, TypeLint};
use crate::mistake::{Mistake, Mistakes, Problem};
use crate::node::{Node, Place};
use crate::schema::{Record, Schema, Ty};

/// The mark of a node that nothing has consumed.
pub const FREE: u8 = 0;
/// The usual mark of a node that has been.
const TAKEN: u8 = 1;
/// The mark of the value that names an enum's variant. The higher marks are [`flatten`]'s.
const TAG: u8 = 2;

/// A part's values, and what they are checked against.
///
/// The literals live for `'t`, which is `'static` inside rustc. Tapes and mistakes borrow them.
pub struct Context<'a, 't> {
    /// The component types, or `None` if their derive has failed and said so.
    pub registry: Option<&'static Record>,
    /// The nodes, as [`Node::decode`] takes them.
    pub nodes: &'a [u8],
    /// The columns of the [runs](crate::run).
    pub runs: &'a [u8],
    /// The text literals, which nodes refer to by index.
    pub texts: &'a [&'t str],
    /// The embedded files. In [`Buffers::literals`] they follow the texts.
    pub blobs: &'a [&'t [u8]],
    /// The level of each lint.
    pub levels: PerLint<Level>,
    /// Whether the values will be read with a world, which a handle needs.
    pub has_world: bool,
}

/// Where [`lower`] writes. Every slice starts out zeroed or blank.
pub struct Buffers<'a, 't> {
    /// The tape. It has a word for each entity, but may be too short: see [`Outcome::words`].
    pub tape: &'a mut [u32],
    /// Per literal, one more than the index by which the tape refers to it, or 0 if it does not.
    pub literals: &'a mut [u32],
    /// The texts that the tape refers to, by that index. Keys and enum words stay out of it.
    pub texts: &'a mut [&'t str],
    /// The blobs that the tape refers to, by that index.
    pub blobs: &'a mut [&'t [u8]],
    /// Per node, [`FREE`] unless it has been consumed: as an enum's tag, as a reading, or as a
    /// field that had to be searched for.
    pub marks: &'a mut [u8],
    /// Per component key, what the registry says about it.
    pub keys: &'a mut [Key],
}

/// What [`lower`] found.
pub struct Outcome<'t> {
    /// The length of the whole tape, whether or not it fitted.
    pub words: usize,
    /// How many texts the tape refers to.
    pub texts: usize,
    /// How many blobs the tape refers to.
    pub blobs: usize,
    /// What the lints at level `warn` have found.
    pub warned: Findings,
    /// What stops the build.
    pub mistakes: Mistakes<'t>,
}

/// Checks the entities in the decoded `nodes`, and writes their components to the tape.
pub const fn lower<'t>(
    nodes: &[Node],
    context: &Context<'_, 't>,
    buffers: Buffers<'_, 't>,
) -> Outcome<'t> {
    let Buffers {
        tape,
        literals,
        texts: used_texts,
        blobs: used_blobs,
        marks,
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
        marks,
        scopes: [(0, Schema::new(&Ty::Broken)); MAX_SCOPES],
        open_scopes: 0,
        faults: 0,
        warned: Findings::NONE,
        mistakes: Mistakes::NONE,
    };
    lowering.entities(keys);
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
        warned,
        mistakes,
    }
}

/// How many [`Ty::Recursive`] types may be open at once.
const MAX_SCOPES: usize = 16;

/// The state of one run of [`lower`]. Each child module adds the methods for one kind of value.
///
/// The [`Buffers`] and the [`Outcome`] are flattened into it, which saves a step on every access.
struct Lowering<'a, 't> {
    nodes: &'a [Node],
    context: &'a Context<'a, 't>,
    tape: &'a mut [u32],
    /// The length of `tape`, kept here to save a call for each word.
    capacity: usize,
    /// How many words have been pushed. It may exceed `capacity`.
    words: usize,
    literals: &'a mut [u32],
    used_texts: &'a mut [&'t str],
    used_blobs: &'a mut [&'t [u8]],
    /// How many of `used_texts` are filled.
    texts: usize,
    /// How many of `used_blobs` are filled.
    blobs: usize,
    marks: &'a mut [u8],
    /// The id and the body of each open [`Ty::Recursive`], outermost first.
    scopes: [(u64, Schema); MAX_SCOPES],
    /// How many of `scopes` are filled.
    open_scopes: usize,
    /// How often a mistake has been found, whether or not it is new and the report has room.
    faults: usize,
    warned: Findings,
    mistakes: Mistakes<'t>,
}

impl<'t> Lowering<'_, 't> {
    /// The text literal with this index.
    const fn text(&self, literal: u32) -> &'t str {
        self.context.texts[literal as usize]
    }

    /// Sets bits in a word that was pushed earlier.
    const fn set_bits(&mut self, at: usize, bits: u32) {
        if at < self.capacity {
            self.tape[at] |= bits;
        }
    }

    /// Records a mistake, unless the report is full.
    const fn mistake(&mut self, place: Place, problem: Problem<'t>) {
        self.faults += 1;
        if !self.mistakes.overflowed {
            self.mistakes.add(Mistake { place, problem });
        }
    }

    const fn denies(&self, lint: TypeLint) -> bool {
        matches!(self.context.levels[lint as usize], Level::Deny)
    }

    /// Records a problem that the project may waive, at the level that it has set for `lint`.
    const fn lint(&mut self, lint: TypeLint, place: Place, problem: Problem<'t>) {
        match self.context.levels[lint as usize] {
            Level::Allow => {}
            Level::Warn => self.warned.add(lint, place),
            Level::Deny => self.mistake(place, problem),
        }
    }
}
