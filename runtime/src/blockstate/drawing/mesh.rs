//! A box of states in, the quads that can be seen out.

use core::fmt;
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
/// the world, or `None` for air. It is also asked for the blocks that touch the box from outside.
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
/// let wall = |position| matches!(position, [0, 0..2, 0]).then_some(brick);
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
    let [xs, ys, zs] = bounds;
    let origin = [xs.start, ys.start, zs.start];
    for y in ys {
        for z in zs.clone() {
            for x in xs.clone() {
                let position = [x, y, z];
                let Some(state) = state_at(position) else {
                    continue;
                };
                let shown = shown_cullfaces(state, position, &mut state_at);
                // Most blocks of a world are air or buried, and for them nothing is drawn by lot.
                if shown != 0 {
                    emit_block(state, position, origin, shown, &mut emit);
                }
            }
        }
    }
}

/// Those of a state's `cullface`s that no neighbour hides, as in `Sides::cullfaces`.
#[inline]
fn shown_cullfaces<P: Pack>(
    state: AnyState<P>,
    [x, y, z]: [i32; 3],
    state_at: &mut impl FnMut([i32; 3]) -> Option<AnyState<P>>,
) -> u8 {
    let mut shown = state.sides().cullfaces;
    if shown == 0 {
        return 0;
    }
    for side in Side::ALL {
        let bit = 1 << side as u8;
        let [east, up, south] = side.normal();
        let beside = [
            x.wrapping_add(east),
            y.wrapping_add(up),
            z.wrapping_add(south),
        ];
        if shown & bit != 0 && state_at(beside).is_some_and(|other| other.hides(side.opposite())) {
            shown &= !bit;
        }
    }
    shown
}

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
