//! Resolved models: their boxes and faces, as the files give them.
//!
//! The macro has flattened parents and resolved textures, so this only decodes rows. A model's row
//! lists rows of elements, and each of those lists rows of faces. Coordinates are runs of the table
//! of floats.

use core::fmt;

use prebake_check::tables::{ElementRow, FaceRow, ModelRow, NONE, Row};

use super::tables::{Tables, run};
use super::{Model, Texture};

/// A model with its parents flattened and its texture slots resolved.
#[derive(Clone, Copy)]
pub struct Geometry {
    tables: &'static Tables,
    row: ModelRow,
}

impl Model {
    /// The model with its parents flattened.
    ///
    /// Gives `None` without the macro's `geometry` option, and for a model whose elements are not
    /// in the packs: the placeholder, one that inherits them from the game, or one for a mod's own
    /// loader.
    #[must_use]
    pub fn geometry(self) -> Option<Geometry> {
        let row = self.row().filter(|row| row.first != NONE)?;
        Some(Geometry {
            tables: self.tables,
            row,
        })
    }

    /// The texture in its `particle` slot, which is all that a model of water or a chest has.
    ///
    /// This and the next two take one of the options `geometry`, `quads` and `atlas`.
    #[must_use]
    pub fn particle(self) -> Option<Texture> {
        let row = self.row().filter(|row| row.particle != NONE)?;
        Some(Texture::new(self.tables, row.particle))
    }

    /// Whether its corners are darkened by their neighbours.
    #[must_use]
    pub fn ambient_occlusion(self) -> bool {
        self.row().is_none_or(|row| row.ambient_occlusion != 0)
    }

    /// The `render_type` that a mod's model has or inherits, with its namespace:
    /// `minecraft:cutout`.
    #[must_use]
    pub fn render_type(self) -> Option<&'static str> {
        let row = self.row().filter(|row| row.render_type != NONE)?;
        Some(self.tables.render_types.get(row.render_type))
    }

    fn row(self) -> Option<ModelRow> {
        self.tables.models.get(self.id()).map(ModelRow::read)
    }
}

impl Geometry {
    /// Its boxes.
    #[must_use]
    pub fn elements(self) -> impl ExactSizeIterator<Item = Element> + Clone {
        run(self.tables.elements, self.row.first, self.row.len)
            .iter()
            .map(move |row| Element::new(self.tables, row))
    }

    /// Whether it has no elements. The game draws such a block in code, as it does water, or not at
    /// all.
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.row.len == 0
    }

    /// The texture in its `particle` slot.
    #[must_use]
    pub fn particle(self) -> Option<Texture> {
        (self.row.particle != NONE).then_some(Texture::new(self.tables, self.row.particle))
    }

    /// Whether its corners are darkened by their neighbours.
    #[must_use]
    pub const fn ambient_occlusion(self) -> bool {
        self.row.ambient_occlusion != 0
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.elements()).finish()
    }
}

/// A box. Lengths are in sixteenths of a block; x points east, y up and z south.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Element {
    /// One corner.
    pub from: [f32; 3],
    /// The opposite corner.
    pub to: [f32; 3],
    /// How it is turned within the model.
    pub rotation: Option<Rotation>,
    /// Whether its faces are darkened by their direction.
    pub shade: bool,
    /// The least light level, from 0 to 15, that it is drawn at.
    pub light_emission: u8,
    /// The faces that it has, and then `None`s.
    faces: [Option<Face>; 6],
}

impl Element {
    fn new(tables: &'static Tables, row: &Row<{ ElementRow::WORDS }>) -> Self {
        let row = ElementRow::read(row);
        let rotation = (row.rotation != NONE).then(|| Rotation {
            origin: floats(tables, row.rotation),
            degrees: floats(tables, row.rotation + 3),
            rescale: row.rescale != 0,
        });
        let faces = run(tables.faces, row.first, row.len);
        Self {
            from: floats(tables, row.corners),
            to: floats(tables, row.corners + 3),
            rotation,
            shade: row.shade != 0,
            light_emission: row.light_emission.to_le_bytes()[0],
            faces: core::array::from_fn(|face| faces.get(face).map(|row| Face::new(tables, row))),
        }
    }

    /// The faces that it has, in the order of [`Side::ALL`].
    pub fn faces(&self) -> impl Iterator<Item = Face> + Clone + use<> {
        self.faces.into_iter().flatten()
    }
}

/// The turn of an [`Element`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rotation {
    /// The point that it turns about.
    pub origin: [f32; 3],
    /// The turns about x, y and z, in that order. Unlike a [`Choice`](super::Choice)'s, each is
    /// anticlockwise when seen from the positive end of its axis.
    pub degrees: [f32; 3],
    /// Whether it is then stretched to span as much of the block as before.
    pub rescale: bool,
}

/// A face of an [`Element`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Face {
    /// Which it is, before any turn.
    pub side: Side,
    /// Its texture. An unresolved slot, if waived, gives `minecraft:missingno`.
    pub texture: Texture,
    /// Left, top, right and bottom in the texture, from 0 to 16. Left out, they follow from the
    /// box.
    pub uv: [f32; 4],
    /// The texture's clockwise turn on the face: 0, 90, 180 or 270 degrees.
    pub rotation: u16,
    /// The side on which a solid neighbour hides it.
    pub cullface: Option<Side>,
    /// Which of the block's colours tints it.
    pub tintindex: Option<u32>,
    /// Whether its texture is to be drawn as translucent, whatever its pixels.
    pub force_translucent: bool,
}

impl Face {
    fn new(tables: &'static Tables, row: &Row<{ FaceRow::WORDS }>) -> Self {
        let row = FaceRow::read(row);
        let [side, cullface, turns, force_translucent] = row.pose.to_le_bytes();
        Self {
            side: Side::ALL[usize::from(side)],
            texture: Texture::new(tables, row.texture),
            uv: floats(tables, row.uv),
            rotation: u16::from(turns) * 90,
            // A byte that is no side means that it has none.
            cullface: Side::ALL.get(usize::from(cullface)).copied(),
            tintindex: (row.tint != NONE).then_some(row.tint),
            force_translucent: force_translucent != 0,
        }
    }
}

/// A side of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Towards −y.
    Down,
    /// Towards +y.
    Up,
    /// Towards −z.
    North,
    /// Towards +z.
    South,
    /// Towards −x.
    West,
    /// Towards +x.
    East,
}

impl Side {
    /// Every side, indexed by `side as usize`.
    pub const ALL: [Self; 6] = [
        Self::Down,
        Self::Up,
        Self::North,
        Self::South,
        Self::West,
        Self::East,
    ];

    /// The step from a block to its neighbour on this side.
    #[inline]
    #[must_use]
    pub const fn normal(self) -> [i32; 3] {
        match self {
            Self::Down => [0, -1, 0],
            Self::Up => [0, 1, 0],
            Self::North => [0, 0, -1],
            Self::South => [0, 0, 1],
            Self::West => [-1, 0, 0],
            Self::East => [1, 0, 0],
        }
    }

    /// The side across from it.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// `N` adjacent entries of the table of floats.
fn floats<const N: usize>(tables: &Tables, first: u32) -> [f32; N] {
    core::array::from_fn(|index| f32::from_le_bytes(tables.floats[first as usize + index][0]))
}
