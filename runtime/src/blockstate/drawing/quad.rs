//! The finished faces of a choice. The macro has done all the arithmetic, so this only decodes rows.

use core::fmt;
use core::iter::FusedIterator;

use prebake_check::tables::{NONE, PaintRow, QuadRow, Row, Run, ShapeRow};

use crate::blockstate::tables::{Tables, run};
use crate::blockstate::{Choice, Side, Texture};

/// A textured face, ready for a vertex buffer. Its triangles are the corners 0, 1, 2 and 0, 2, 3.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// Its corners, anticlockwise when seen from its front. A block spans 0 to 1; x points east, y
    /// up and z south.
    pub positions: [[f32; 3]; 4],
    /// The same corners in its texture, from 0 to 1, rightwards and downwards.
    pub uvs: [[f32; 2]; 4],
    /// Its texture. One that is missing is `minecraft:missingno`.
    pub texture: Texture,
    /// The side on which a solid neighbour hides it.
    pub cullface: Option<Side>,
    /// The side that is nearest to its normal.
    pub facing: Side,
    /// Which of its block's colours tints it. The game has those in code.
    pub tint: Option<u32>,
    /// Whether it is darkened by its `facing`.
    pub shade: bool,
    /// The least light level, from 0 to 15, that it is drawn at.
    pub light_emission: u8,
    /// Whether it is to be drawn as translucent, whatever its texture's pixels.
    pub force_translucent: bool,
}

impl Quad {
    #[inline]
    pub(super) fn new(tables: &'static Tables, row: QuadRow) -> Self {
        let baked = &tables.quads;
        let shape = ShapeRow::read(&baked.shapes[row.shape as usize]);
        let paint = PaintRow::read(&baked.paints[(row.paint_and_sides >> 8) as usize]);
        let [is_shaded, light_emission, force_translucent, _] = paint.light.to_le_bytes();
        Self {
            positions: corners(&baked.positions[shape.positions as usize]),
            uvs: corners(&baked.uvs[shape.uvs as usize]),
            texture: Texture::new(tables, paint.texture),
            cullface: Side::ALL.get(cullface(row) as usize).copied(),
            facing: Side::ALL[(row.paint_and_sides >> 4 & 15) as usize],
            tint: (paint.tint != NONE).then_some(paint.tint),
            shade: is_shaded != 0,
            light_emission,
            force_translucent: force_translucent != 0,
        }
    }
}

/// The position of a quad's `cullface` in [`Side::ALL`], or 6 if it has none.
#[inline]
pub(super) fn cullface(row: QuadRow) -> u32 {
    row.paint_and_sides & 15
}

/// A row of floats as four points.
#[inline]
fn corners<const WORDS: usize, const AXES: usize>(row: &Row<WORDS>) -> [[f32; AXES]; 4] {
    core::array::from_fn(|corner| {
        core::array::from_fn(|axis| f32::from_le_bytes(row[corner * AXES + axis]))
    })
}

/// The quads of a choice: element by element, and within one in the order of [`Side::ALL`].
#[derive(Clone)]
pub struct Quads {
    tables: &'static Tables,
    pub(super) rows: &'static [Row<{ QuadRow::WORDS }>],
}

impl Choice {
    /// The faces of its model, with every turn and `uvlock` applied.
    ///
    /// There are none without the macro's `quads` option, and none for a model whose elements are
    /// not in the packs. The placeholder is a cube.
    #[inline]
    #[must_use]
    pub fn quads(self) -> Quads {
        let tables = self.tables;
        let rows = tables.quads.runs.get(self.id()).map(Run::read);
        Quads {
            tables,
            rows: rows.map_or(&[], |Run { first, len }| {
                run(tables.quads.quads, first, len)
            }),
        }
    }
}

impl Iterator for Quads {
    type Item = Quad;

    #[inline]
    fn next(&mut self) -> Option<Quad> {
        let row = QuadRow::read(self.rows.split_off_first()?);
        Some(Quad::new(self.tables, row))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rows.len(), Some(self.rows.len()))
    }
}

impl ExactSizeIterator for Quads {}
impl FusedIterator for Quads {}

impl fmt::Debug for Quads {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.clone()).finish()
    }
}
