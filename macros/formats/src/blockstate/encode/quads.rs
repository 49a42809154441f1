//! The tables of the `quads` option: each choice's quads, and the sides that each state fills.
//!
//! Most models share their elements with a template. So shapes are worked out once for each list of
//! elements and pose, and a choice only pairs them with its own paints.

use std::collections::HashMap;
use std::rc::Rc;

use prebake_check::tables::{
    ChoiceRow, NONE, Opacity, PLACEHOLDER_MODEL, PLACEHOLDER_TEXTURE, PaintRow, PartRow, QuadRow,
    Row, Run, ShapeRow, SidesRow,
};
use prebake_syntax::narrow;

use super::{Encoded, Ids, Table};
use crate::blockstate::cover::{self, Cover, Patch};
use crate::blockstate::elements::{Element, Face};
use crate::blockstate::shape::{Pose, Shape};
use crate::blockstate::side::Side;
use crate::blockstate::{Choice, Geometry, Location, Pack};

/// The fields of the runtime's `QuadTables`.
#[derive(Debug, Default)]
#[allow(missing_docs, reason = "the runtime documents them")]
pub struct QuadTables {
    pub choices: Table<1>,
    pub runs: Table<{ Run::WORDS }>,
    pub quads: Table<{ QuadRow::WORDS }>,
    pub shapes: Table<{ ShapeRow::WORDS }>,
    pub positions: Table<12>,
    pub uvs: Table<8>,
    pub paints: Table<{ PaintRow::WORDS }>,
    pub sides: Table<{ SidesRow::WORDS }>,
}

/// Bakes the choices and the states that `encoded` has.
pub(super) fn write(encoded: &Encoded<'_>, pack: &Pack, textures: &Ids<'_>) -> QuadTables {
    let mut baker = Baker {
        pack,
        textures,
        placeholder: Location::split(PLACEHOLDER_MODEL),
        pools: Pools::default(),
        shapes: HashMap::new(),
        paints: HashMap::new(),
    };
    let mut choices = Table::default();
    let mut runs = Table::default();
    let mut outlines = Vec::new();
    for &(choice, row) in &encoded.distinct_choices {
        let (run, outline) = baker.choice(choice);
        choices.push([row.to_le_bytes()]);
        runs.push(run.write());
        outlines.push(outline);
    }

    let mut known = HashMap::new();
    let sides_of = |state: &Row<{ Run::WORDS }>| {
        let parts = Run::read(state);
        let key = u64::from(parts.first) << 32 | u64::from(parts.len);
        *known
            .entry(key)
            .or_insert_with(|| sides(encoded, parts, &outlines).write())
    };
    let Pools {
        quads,
        shapes,
        positions,
        uvs,
        paints,
    } = baker.pools;
    QuadTables {
        choices,
        runs,
        quads: quads.table,
        shapes: shapes.table,
        positions: positions.table,
        uvs: uvs.table,
        paints: paints.table,
        sides: Table(encoded.states.0.iter().map(sides_of).collect()),
    }
}

/// What a mesher asks of the state that has these parts. `outlines` has those of all choices, by id.
fn sides(encoded: &Encoded<'_>, parts: Run, outlines: &[Outline]) -> SidesRow {
    let mut covers = Vec::new();
    let mut opaque_covers = Vec::new();
    let mut cullfaces = 0;
    for part in encoded
        .parts
        .0
        .iter()
        .skip(parts.first as usize)
        .take(parts.len as usize)
    {
        let PartRow {
            first,
            len_and_kind,
        } = PartRow::read(part);
        let choices = &encoded.choices.0[first as usize..][..len_and_kind as usize / 2];
        let outline = |choice| &outlines[(ChoiceRow::read(choice).id_and_pose >> 8) as usize];
        let choices = choices.iter().map(outline);
        cullfaces = choices
            .clone()
            .fold(cullfaces, |all, choice| all | choice.cullfaces);
        covers.push(choices.clone().map(|choice| &choice.cover).collect());
        opaque_covers.push(choices.map(|choice| &choice.opaque_cover).collect());
    }
    let covered = cover::filled_sides(&covers);
    let hidden = if covered == 0 {
        0
    } else {
        cover::filled_sides(&opaque_covers)
    };
    SidesRow {
        sets: u32::from_le_bytes([covered, hidden, cullfaces, 0]),
    }
}

/// What a choice's quads do at the sides of the block.
#[derive(Default)]
struct Outline {
    cover: Cover,
    /// That of the quads which cannot be seen through.
    opaque_cover: Cover,
    /// A bit for each `cullface` that a quad has, and one for none.
    cullfaces: u8,
}

/// A table that has each run of rows once.
#[derive(Default)]
struct Pool<const WORDS: usize> {
    table: Table<WORDS>,
    starts: HashMap<Vec<u8>, u32>,
}

impl<const WORDS: usize> Pool<WORDS> {
    /// Where these rows start. They are added if they are new.
    fn add(&mut self, rows: &[Row<WORDS>]) -> u32 {
        let bytes = rows.as_flattened().as_flattened().to_vec();
        *self.starts.entry(bytes).or_insert_with(|| {
            let first = self.table.next();
            self.table.0.extend_from_slice(rows);
            first
        })
    }

    /// The same for one row of lengths in sixteenths, which it holds in blocks.
    #[expect(clippy::cast_possible_truncation, reason = "a vertex holds no more")]
    fn add_lengths(&mut self, sixteenths: &[f64]) -> u32 {
        // Adding zero makes -0 into 0, so that equal rows have equal bytes.
        let word = |at: usize| ((sixteenths[at] / 16.0) as f32 + 0.0).to_le_bytes();
        self.add(&[std::array::from_fn(word)])
    }
}

#[derive(Default)]
struct Pools {
    quads: Pool<{ QuadRow::WORDS }>,
    shapes: Pool<{ ShapeRow::WORDS }>,
    positions: Pool<12>,
    uvs: Pool<8>,
    paints: Pool<{ PaintRow::WORDS }>,
}

/// A [`Shape`] that is in its table.
struct WrittenShape {
    row: u32,
    /// The number of its `cullface`.
    cullface: u8,
    facing: Side,
    patch: Option<Patch>,
}

/// A paint that is in its table.
#[derive(Clone, Copy)]
struct WrittenPaint {
    row: u32,
    is_opaque: bool,
}

struct Baker<'a> {
    pack: &'a Pack,
    textures: &'a Ids<'a>,
    /// The model that is a cube.
    placeholder: Location,
    pools: Pools,
    /// The shape of each face, by the address of its list of elements.
    shapes: HashMap<(*const Element, Pose), Rc<[WrittenShape]>>,
    /// The paint of each face, by the address of its model.
    paints: HashMap<*const Geometry, Rc<[WrittenPaint]>>,
}

impl Baker<'_> {
    /// Writes a choice's quads.
    fn choice(&mut self, choice: &Choice) -> (Run, Outline) {
        let pose = Pose {
            turns: choice.turns,
            uvlock: choice.uvlock,
        };
        if choice.model == self.placeholder {
            return self.cube();
        }
        let model = self.pack.geometry.get(&choice.model);
        let Some((model, elements)) =
            model.and_then(|model| Some((model, model.elements.as_ref()?)))
        else {
            return self.quads(&[], &[]);
        };
        let faces = || {
            elements
                .iter()
                .flat_map(|element| element.faces.iter().map(move |face| (element, face)))
        };

        let shapes = self
            .shapes
            .entry((elements.as_ptr(), pose))
            .or_insert_with(|| {
                let shapes = faces().map(|(element, face)| Shape::new(element, face).posed(pose));
                shapes.map(|shape| self.pools.shape(&shape)).collect()
            });
        let shapes = shapes.clone();
        let address = std::ptr::from_ref(model);
        let paints = self.paints.get(&address).cloned().unwrap_or_else(|| {
            let paints: Rc<[_]> = faces()
                .map(|(element, face)| self.paint(model, element, face))
                .collect();
            self.paints.insert(address, paints.clone());
            paints
        });
        self.quads(&shapes, &paints)
    }

    /// The quads of the placeholder.
    fn cube(&mut self) -> (Run, Outline) {
        let shapes = Side::ALL.map(|side| self.pools.shape(&Shape::of_cube(side)));
        let row = PaintRow {
            texture: self.textures[&Location::split(PLACEHOLDER_TEXTURE)],
            tint: NONE,
            light: u32::from_le_bytes([true.into(), 0, false.into(), 0]),
        };
        let paint = WrittenPaint {
            row: self.pools.paints.add(&[row.write()]),
            is_opaque: true,
        };
        self.quads(&shapes, &[paint; 6])
    }

    fn paint(&mut self, model: &Geometry, element: &Element, face: &Face) -> WrittenPaint {
        let sprite = model.textures.get(&face.slot.text);
        let texture = match sprite {
            Some(sprite) => self.textures[&sprite.mention.location],
            None => self.textures[&Location::split(PLACEHOLDER_TEXTURE)],
        };
        let is_translucent = sprite.is_some_and(|sprite| sprite.force_translucent);
        let row = PaintRow {
            texture,
            tint: face.tint.unwrap_or(NONE),
            light: u32::from_le_bytes([
                element.shade.into(),
                element.light_emission,
                is_translucent.into(),
                0,
            ]),
        };
        // Without the pixels, a model's render type is the only sign of holes.
        let has_opaque_pixels = match &self.pack.atlas {
            Some(atlas) => atlas.sprites[texture as usize].opacity == Opacity::Opaque,
            None => model
                .render_type
                .as_ref()
                .is_none_or(|name| &*name.path == "solid"),
        };
        WrittenPaint {
            row: self.pools.paints.add(&[row.write()]),
            is_opaque: has_opaque_pixels && !is_translucent,
        }
    }

    /// Writes the quads that have these shapes and paints.
    fn quads(&mut self, shapes: &[WrittenShape], paints: &[WrittenPaint]) -> (Run, Outline) {
        let mut outline = Outline::default();
        let mut rows = Vec::with_capacity(shapes.len());
        for (shape, paint) in shapes.iter().zip(paints) {
            let row = QuadRow {
                shape: shape.row,
                paint_and_sides: paint.row << 8
                    | u32::from(shape.facing.number() << 4 | shape.cullface),
            };
            rows.push(row.write());
            outline.cullfaces |= 1 << shape.cullface;
            if let Some(patch) = shape.patch {
                outline.cover.add(patch);
                if paint.is_opaque {
                    outline.opaque_cover.add(patch);
                }
            }
        }
        let run = Run {
            first: self.pools.quads.add(&rows),
            len: narrow(rows.len()),
        };
        (run, outline)
    }
}

impl Pools {
    fn shape(&mut self, shape: &Shape) -> WrittenShape {
        let row = ShapeRow {
            positions: self.positions.add_lengths(shape.corners.as_flattened()),
            uvs: self.uvs.add_lengths(shape.uvs.as_flattened()),
        };
        let facing = shape.facing();
        WrittenShape {
            row: self.shapes.add(&[row.write()]),
            cullface: shape.cullface.map_or(Side::NONE, Side::number),
            facing,
            patch: Patch::new(shape, facing),
        }
    }
}
