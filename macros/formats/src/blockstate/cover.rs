//! Which sides of its block a state fills, whichever of its choices are drawn.
//!
//! Several quads may fill a side together, as the two of the back of stairs do, and they may be of
//! several parts. So each quad that lies flat on a side is kept as a [`Patch`] of that square.

use prebake_syntax::sort;

use super::shape::Shape;
use super::side::Side;

/// A rectangle on a side of the block, along the two other axes.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    side: Side,
    least: [f64; 2],
    most: [f64; 2],
}

impl Patch {
    /// The patch of a quad, if that is an upright rectangle on the side which it faces.
    pub fn new(shape: &Shape, side: Side) -> Option<Self> {
        let plane = if side.is_positive() { 16.0 } else { 0.0 };
        if shape
            .corners
            .iter()
            .any(|corner| corner[side.axis()] != plane)
        {
            return None;
        }
        let flat =
            |corner: [f64; 3]| [corner[(side.axis() + 1) % 3], corner[(side.axis() + 2) % 3]];
        let [first, second, across, _] = shape.corners.map(flat);
        (first[0] == second[0] || first[1] == second[1]).then(|| Self {
            side,
            least: [0, 1].map(|axis| first[axis].min(across[axis])),
            most: [0, 1].map(|axis| first[axis].max(across[axis])),
        })
    }

    fn contains(&self, [a, b]: [f64; 2]) -> bool {
        self.least[0] <= a && a < self.most[0] && self.least[1] <= b && b < self.most[1]
    }
}

/// The patches of one choice. In its sets of sides, a side is the bit of its number.
#[derive(Default)]
pub(super) struct Cover {
    patches: Vec<Patch>,
    /// The sides that have a patch.
    touched: u8,
    /// Those that have one of full size, as most do.
    whole: u8,
}

impl Cover {
    pub fn add(&mut self, patch: Patch) {
        let bit = 1 << patch.side.number();
        self.touched |= bit;
        if patch.contains([0.0; 2]) && patch.most[0] >= 16.0 && patch.most[1] >= 16.0 {
            self.whole |= bit;
        }
        self.patches.push(patch);
    }

    fn on(&self, side: Side) -> impl Iterator<Item = &Patch> {
        self.patches.iter().filter(move |patch| patch.side == side)
    }
}

/// The sides that a state fills, given the cover of each choice of each of its parts.
pub(super) fn filled_sides(parts: &[Vec<&Cover>]) -> u8 {
    let surely = |sides: fn(&Cover) -> u8| {
        let of_part =
            |part: &Vec<&Cover>| part.iter().fold(u8::MAX, |all, cover| all & sides(cover));
        parts.iter().fold(0, |any, part| any | of_part(part))
    };
    let mut filled = surely(|cover| cover.whole);
    let pieced = surely(|cover| cover.touched) & !filled;
    for side in Side::ALL {
        let bit = 1 << side.number();
        if pieced & bit != 0 && is_filled(parts, side) {
            filled |= bit;
        }
    }
    filled
}

/// The patches' edges cut the side into cells, and a cell is in a patch if its least corner is.
fn is_filled(parts: &[Vec<&Cover>], side: Side) -> bool {
    let is_in = |corner| {
        let has = |cover: &&Cover| cover.on(side).any(|patch| patch.contains(corner));
        parts.iter().any(|part| part.iter().all(has))
    };
    // A gap starts at the side's own edge, or where a patch ends.
    let starts = |axis: usize| {
        let patches = parts.iter().flatten().flat_map(|cover| cover.on(side));
        let ends = patches
            .map(|patch| patch.most[axis])
            .filter(|end| (0.0..16.0).contains(end));
        let mut starts: Vec<f64> = ends.chain([0.0]).collect();
        sort::by(&mut starts, f64::total_cmp);
        starts.dedup();
        starts
    };
    is_in([0.0; 2]) && {
        let rows = starts(1);
        starts(0)
            .into_iter()
            .all(|a| rows.iter().all(|&b| is_in([a, b])))
    }
}
