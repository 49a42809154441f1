//! A box of states in, the quads that can be seen out.
//!
//! The box is walked from the bottom up, and three layers of it are kept at a time. So each state is
//! fetched once, however the user stores it, and a whole layer is culled in one loop over bytes.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::mem;
use core::ops::Range;

use prebake_check::tables::QuadRow;

use super::Quad;
use super::quad::cullface;
use crate::blockstate::{AnyState, Choice, Pack, Side};

/// A quad that no neighbour hides, and the block that it is of.
#[non_exhaustive]
pub struct Visible<P: Pack> {
    /// The quad. Its `positions` count from the least corner of the box, as an `f32` is too coarse
    /// far from a world's origin.
    pub quad: Quad,
    /// Where the block is in the world.
    pub position: [i32; 3],
    /// The block's state.
    pub state: AnyState<P>,
    /// The choice that was drawn there.
    pub choice: Choice,
}

/// Calls `emit` with each quad that can be seen in a box of blocks.
///
/// `bounds` has the x, y and z of the box in the world. `state_at` gives the state at a position of
/// the world, or `None` for air. It is asked once for each block of the box, and for each that
/// touches one of its six sides from outside.
///
/// Each block is drawn as [`models_at`](AnyState::models_at) says. A quad is left out if the
/// neighbour at its `cullface` [hides](AnyState::hides) it. Blocks come with x fastest, then z, then
/// y. The macro call needs the `quads` option.
///
/// ```
/// use prebake::blockstate::drawing::mesh;
///
/// prebake::include_blockstates!(mod blocks = "assets/drawn", quads);
///
/// # fn main() {
/// let brick = blocks::demo::bricks::State::DEFAULT.to_any();
/// let wall = |position: [i32; 3]| matches!(position, [0, 0..2, 0]).then_some(brick);
///
/// let mut vertices = Vec::new();
/// mesh([0..16, 0..16, 0..16], wall, |visible| vertices.extend(visible.quad.positions));
/// // Of the twelve faces of two cubes, two touch.
/// assert_eq!(vertices.len(), 10 * 4);
/// # }
/// ```
#[inline]
pub fn mesh<P: Pack>(
    bounds: [Range<i32>; 3],
    mut state_at: impl FnMut([i32; 3]) -> Option<AnyState<P>>,
    mut emit: impl FnMut(Visible<P>),
) {
    if bounds.iter().any(Range::is_empty) {
        return;
    }
    let [xs, ys, zs] = bounds;
    let origin = [xs.start, ys.start, zs.start];
    let [mut below, mut level, mut above] = [(); 3].map(|()| Layer::new(&xs, &zs));
    below.fetch(ys.start.wrapping_sub(1), &mut state_at);
    level.fetch(ys.start, &mut state_at);
    for y in ys {
        level.fetch_rim(y, &mut state_at);
        above.fetch(y + 1, &mut state_at);
        level.cull(&below, &above);
        for (row, z) in (1..).zip(zs.clone()) {
            let cells = level.row(row);
            let shown = &level.shown[cells.clone()];
            // Most blocks of a world are air or buried, and for them nothing is drawn by lot.
            for ((&shown, &id), x) in shown.iter().zip(&level.ids[cells]).zip(xs.clone()) {
                if shown != 0 {
                    emit_block(AnyState::__new(id), [x, y, z], origin, shown, &mut emit);
                }
            }
        }
        mem::swap(&mut below, &mut level);
        mem::swap(&mut level, &mut above);
    }
}

/// One layer of the box, with a rim of one block around it. Its lists have x fastest.
struct Layer {
    xs: Range<i32>,
    zs: Range<i32>,
    /// Each block's state, unless it is air.
    ids: Vec<u32>,
    /// Its `Sides::cullfaces`, and once the layer is culled, those of them that can be seen.
    shown: Vec<u8>,
    /// Its `Sides::hidden`.
    hides: Vec<u8>,
}

impl Layer {
    fn new(xs: &Range<i32>, zs: &Range<i32>) -> Self {
        let len = (xs.len() + 2) * (zs.len() + 2);
        Self {
            xs: xs.clone(),
            zs: zs.clone(),
            ids: vec![0; len],
            shown: vec![0; len],
            hides: vec![0; len],
        }
    }

    /// Where a row is in the lists, without its rim. The rows of the box count from 1.
    #[inline]
    fn row(&self, row: usize) -> Range<usize> {
        let start = row * (self.xs.len() + 2) + 1;
        start..start + self.xs.len()
    }

    /// Fills all but the rim.
    #[inline]
    fn fetch<P: Pack>(
        &mut self,
        y: i32,
        state_at: &mut impl FnMut([i32; 3]) -> Option<AnyState<P>>,
    ) {
        for (row, z) in (1..).zip(self.zs.clone()) {
            let cells = self.row(row);
            let sides = self.shown[cells.clone()]
                .iter_mut()
                .zip(&mut self.hides[cells.clone()]);
            for (((shown, hides), id), x) in sides.zip(&mut self.ids[cells]).zip(self.xs.clone()) {
                let state = state_at([x, y, z]);
                let sides = state.map(AnyState::sides).unwrap_or_default();
                *id = state.map_or(0, AnyState::id);
                *shown = sides.cullfaces;
                *hides = sides.hidden;
            }
        }
    }

    /// Fills in what the rim hides. Its corners touch nothing.
    #[inline]
    fn fetch_rim<P: Pack>(
        &mut self,
        y: i32,
        state_at: &mut impl FnMut([i32; 3]) -> Option<AnyState<P>>,
    ) {
        let mut hides_at = |x, z| state_at([x, y, z]).map_or(0, |state| state.sides().hidden);
        for (row, z) in [
            (0, self.zs.start.wrapping_sub(1)),
            (self.zs.len() + 1, self.zs.end),
        ] {
            for (cell, x) in self.row(row).zip(self.xs.clone()) {
                self.hides[cell] = hides_at(x, z);
            }
        }
        for (row, z) in (1..).zip(self.zs.clone()) {
            let cells = self.row(row);
            self.hides[cells.start - 1] = hides_at(self.xs.start.wrapping_sub(1), z);
            self.hides[cells.end] = hides_at(self.xs.end, z);
        }
    }

    /// Takes from `shown` what the neighbours hide.
    fn cull(&mut self, below: &Self, above: &Self) {
        let width = self.xs.len() + 2;
        let end = self.shown.len() - width;
        let shown = &mut self.shown[width..end];
        // In the order of `Side::ALL`. Each starts at the neighbour of the first of `shown`.
        let neighbours = [
            &below.hides[width..],
            &above.hides[width..],
            &self.hides[..],
            &self.hides[2 * width..],
            &self.hides[width - 1..],
            &self.hides[width + 1..],
        ];
        for (side, neighbours) in Side::ALL.into_iter().zip(neighbours) {
            let towards_us = 1 << side.opposite() as u8;
            for (shown, hides) in shown.iter_mut().zip(neighbours) {
                *shown &= if hides & towards_us == 0 {
                    u8::MAX
                } else {
                    !(1 << side as u8)
                };
            }
        }
    }
}

/// Emits the quads of a block that have one of the `shown` cullfaces.
#[inline]
#[expect(
    clippy::cast_precision_loss,
    reason = "a box is far narrower than that"
)]
fn emit_block<P: Pack>(
    state: AnyState<P>,
    position: [i32; 3],
    origin: [i32; 3],
    shown: u8,
    emit: &mut impl FnMut(Visible<P>),
) {
    let offset = [0, 1, 2].map(|axis| position[axis].abs_diff(origin[axis]) as f32);
    let [x, y, z] = position;
    for choice in state.models_at(x, y, z) {
        let rows = choice.quads().rows.iter().map(QuadRow::read);
        for row in rows.filter(|&row| u32::from(shown) >> cullface(row) & 1 != 0) {
            let mut quad = Quad::new(P::TABLES, row);
            for corner in &mut quad.positions {
                *corner = [0, 1, 2].map(|axis| corner[axis] + offset[axis]);
            }
            emit(Visible {
                quad,
                position,
                state,
                choice,
            });
        }
    }
}

// Derives would ask the same of `P`.
impl<P: Pack> Copy for Visible<P> {}

impl<P: Pack> Clone for Visible<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Pack> fmt::Debug for Visible<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Visible")
            .field("quad", &self.quad)
            .field("position", &self.position)
            .field("state", &self.state)
            .field("choice", &self.choice)
            .finish()
    }
}
