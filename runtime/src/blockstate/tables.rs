//! What generated code hands to the runtime. `prebake_check::tables` describes the rows.

use core::ops::Range;

use prebake_check::tables::{
    BlockRow, ChoiceRow, Draw, ElementRow, FaceRow, FrameRow, ModelRow, PaintRow, PartRow, QuadRow,
    Row, Run, ShapeRow, SidesRow, SpriteRow,
};

/// The blocks of one macro call. Name it to write code for any [`AnyState`](super::AnyState).
pub trait Pack: 'static {
    #[doc(hidden)]
    const TABLES: &'static Tables;
}

/// Implemented by a block's marker type, for the type `State` of its states.
///
/// Blocks with the same properties share one generic state struct, whose methods have this bound.
pub trait BlockOf<State> {
    /// The id of its first state.
    #[doc(hidden)]
    const FIRST_ID: u32;
}

/// Just `T`. It ties a state struct to its block `B` without a hidden field, so that a struct
/// literal can name every field.
pub type Of<B, T> = <T as Same<B>>::Type;

/// The identity on types, through which [`Of`] mentions `B`. Every type implements it.
pub trait Same<B> {
    /// `Self`.
    type Type;
}

// Hidden, or the page of every type would list it.
#[doc(hidden)]
impl<B, T> Same<B> for T {
    type Type = T;
}

/// All that is known about a pack.
#[allow(missing_docs, reason = "each is the table of its name")]
#[expect(missing_debug_implementations, reason = "only generated code names it")]
pub struct Tables {
    pub draw: Draw,
    /// The id of the first row of `states`.
    pub first_id: u32,
    pub states: &'static [Row<{ Run::WORDS }>],
    pub parts: &'static [Row<{ PartRow::WORDS }>],
    pub choices: &'static [Row<{ ChoiceRow::WORDS }>],
    pub blocks: &'static [Row<{ BlockRow::WORDS }>],
    /// The positions of the blocks, sorted by namespace and then by path.
    pub blocks_by_name: &'static [Row<1>],
    pub block_names: Names,
    /// Each distinct list of properties, sorted by name.
    pub properties: &'static [&'static [&'static Property]],
    pub model_names: Names,
    pub texture_names: Names,
    /// Empty unless an option asks for the models' content.
    pub models: &'static [Row<{ ModelRow::WORDS }>],
    pub render_types: Names,
    /// Empty without the `geometry` option.
    pub elements: &'static [Row<{ ElementRow::WORDS }>],
    pub faces: &'static [Row<{ FaceRow::WORDS }>],
    pub floats: &'static [Row<1>],
    pub quads: QuadTables,
}

/// What the `quads` option adds. Without it, all are empty.
#[allow(missing_docs, reason = "each is the table of its name")]
#[expect(missing_debug_implementations, reason = "only generated code names it")]
pub struct QuadTables {
    /// For each choice's id, one of its rows in [`Tables::choices`].
    pub choices: &'static [Row<1>],
    /// For each choice's id, its rows of `quads`.
    pub runs: &'static [Row<{ Run::WORDS }>],
    pub quads: &'static [Row<{ QuadRow::WORDS }>],
    pub shapes: &'static [Row<{ ShapeRow::WORDS }>],
    pub positions: &'static [Row<12>],
    pub uvs: &'static [Row<8>],
    pub paints: &'static [Row<{ PaintRow::WORDS }>],
    /// One for each row of [`Tables::states`].
    pub sides: &'static [Row<{ SidesRow::WORDS }>],
}

/// What the `atlas` option adds. It is apart from its pack's other tables, so that a program which
/// never asks for it does not hold it.
#[allow(missing_docs, reason = "each is the table of its name")]
#[expect(missing_debug_implementations, reason = "only generated code names it")]
pub struct AtlasTables {
    pub pack: &'static Tables,
    pub width: u32,
    pub height: u32,
    pub pixels: &'static [u8],
    pub sprites: &'static [Row<{ SpriteRow::WORDS }>],
    pub frames: &'static [Row<{ FrameRow::WORDS }>],
}

/// Names that share one string, which spares the program a pointer and a relocation for each.
/// `"ab"` and `"c"` are the text `"abc"` with the runs `(0, 2)` and `(2, 1)`.
#[expect(missing_debug_implementations, reason = "only generated code names it")]
pub struct Names {
    /// All of them.
    pub text: &'static str,
    /// Where each is.
    pub runs: &'static [Row<{ Run::WORDS }>],
}

impl Names {
    pub(super) const fn get(&self, index: u32) -> &'static str {
        let Run { first, len } = Run::read(&self.runs[index as usize]);
        let (_, rest) = self.text.split_at(first as usize);
        rest.split_at(len as usize).0
    }
}

/// A property of some blocks.
#[expect(missing_debug_implementations, reason = "only generated code names it")]
pub struct Property {
    /// Its name.
    pub name: &'static str,
    /// Its values, in the order of the states' ids.
    pub values: &'static [&'static str],
    /// Whether the last value stands for all that are not listed.
    pub is_open: bool,
}

/// `len` rows of a table. It splits, because indexing by a range is not `const`.
#[inline]
pub(super) const fn run<T>(table: &[T], first: u32, len: u32) -> &[T] {
    let (head, _) = table.split_at(first as usize + len as usize);
    head.split_at(first as usize).1
}

/// The indices of a table.
pub(super) const fn indices<T>(table: &[T]) -> Range<u32> {
    0..count(table)
}

/// The length of a table.
#[expect(
    clippy::cast_possible_truncation,
    reason = "the macro wrote every index as a `u32`"
)]
pub(super) const fn count<T>(table: &[T]) -> u32 {
    table.len() as u32
}
