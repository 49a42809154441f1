//! A checked pack as the tables that the runtime reads. [`prebake_check::tables`] describes them,
//! with an example.
//!
//! Only what some state draws is written. Models and textures get their ids in the order of their
//! names, so the output does not depend on the order of files.

mod geometry;
mod quads;

use std::collections::{BTreeMap, BTreeSet};

use prebake_check::tables::{
    BlockRow, ChoiceRow, ElementRow, FaceRow, FrameRow, ModelRow, NONE, PartRow, Row, Run,
    SpriteRow,
};
use prebake_syntax::narrow;

pub use self::quads::QuadTables;
use super::{Atlas, Block, Choice, Location, Options, Pack, Part, Space};

/// Rows of `WORDS` words.
#[derive(Debug, Default)]
pub struct Table<const WORDS: usize>(Vec<Row<WORDS>>);

impl<const WORDS: usize> Table<WORDS> {
    /// The byte string that the runtime takes.
    pub fn bytes(&self) -> &[u8] {
        self.0.as_flattened().as_flattened()
    }

    fn push(&mut self, row: Row<WORDS>) {
        self.0.push(row);
    }

    /// The index that the next row will have.
    fn next(&self) -> u32 {
        narrow(self.0.len())
    }
}

/// Names that share one string.
#[derive(Debug, Default)]
pub struct Names {
    /// All of them.
    pub text: String,
    /// Where each is.
    pub runs: Table<{ Run::WORDS }>,
}

impl Names {
    fn new<'a>(locations: impl IntoIterator<Item = &'a Location>) -> Self {
        let mut names = Self::default();
        for name in locations.into_iter().map(Location::to_string) {
            let run = Run {
                first: narrow(names.text.len()),
                len: narrow(name.len()),
            };
            names.runs.push(run.write());
            names.text += &name;
        }
        names
    }
}

/// The fields of the runtime's `Tables`.
#[derive(Debug, Default)]
#[allow(missing_docs, reason = "the runtime documents them")]
pub struct Encoded<'a> {
    pub first_id: u32,
    pub states: Table<{ Run::WORDS }>,
    pub parts: Table<{ PartRow::WORDS }>,
    pub choices: Table<{ ChoiceRow::WORDS }>,
    pub blocks: Table<{ BlockRow::WORDS }>,
    pub blocks_by_name: Table<1>,
    pub block_names: Names,
    /// Each distinct list of properties, sorted.
    pub spaces: Vec<&'a Space>,
    pub model_names: Names,
    pub texture_names: Names,
    pub models: Table<{ ModelRow::WORDS }>,
    pub elements: Table<{ ElementRow::WORDS }>,
    pub faces: Table<{ FaceRow::WORDS }>,
    pub floats: Table<1>,
    pub render_types: Names,
    pub quads: QuadTables,
    pub sprites: Table<{ SpriteRow::WORDS }>,
    pub frames: Table<{ FrameRow::WORDS }>,
    /// The distinct choices, by id, each with one of its rows.
    distinct_choices: Vec<(&'a Choice, u32)>,
    /// The id of each, by its row without the id.
    choice_ids: BTreeMap<u128, u32>,
}

/// Dense ids, in sorted order.
type Ids<'a> = BTreeMap<&'a Location, u32>;

fn ids<'a>(locations: impl Iterator<Item = &'a Location>) -> Ids<'a> {
    locations
        .collect::<BTreeSet<_>>()
        .into_iter()
        .zip(0..)
        .collect()
}

impl<'a> Encoded<'a> {
    /// Encodes a pack that has no mistakes, and that was read with these options.
    pub fn new(pack: &'a Pack, options: &Options) -> Self {
        let models: Ids<'_> = pack.models().into_iter().zip(0..).collect();
        let spaces: BTreeSet<&Space> = pack.blocks.iter().map(|block| &block.space).collect();
        let names = pack.blocks.iter().map(|block| &block.name);
        let mut encoded = Self {
            first_id: narrow(pack.blocks.first().map_or(0, |block| block.first_id)),
            block_names: Names::new(names.clone()),
            spaces: spaces.into_iter().collect(),
            model_names: Names::new(models.keys().copied()),
            ..Self::default()
        };
        let by_name: BTreeMap<&Location, u32> = names.zip(0..).collect();
        for position in by_name.values() {
            encoded.blocks_by_name.push([position.to_le_bytes()]);
        }
        for block in &pack.blocks {
            encoded.block(block, &models);
        }

        let textures: Ids<'_> = pack.textures.iter().zip(0..).collect();
        encoded.texture_names = Names::new(&pack.textures);
        if options.bakes_models() {
            let resolved: Vec<_> = models.keys().map(|&name| pack.geometry.get(name)).collect();
            geometry::write(&mut encoded, &resolved, &textures, options.geometry);
        }
        if options.quads {
            encoded.quads = quads::write(&encoded, pack, &textures);
        }
        if let Some(atlas) = &pack.atlas {
            encoded.atlas(atlas);
        }
        encoded
    }

    /// The position of a block's properties in [`Encoded::spaces`].
    pub fn space_of(&self, block: &Block) -> usize {
        self.spaces.partition_point(|space| **space < block.space)
    }

    /// Writes a block, which must come after all those with lower ids.
    fn block(&mut self, block: &'a Block, models: &Ids<'_>) {
        let used = block.used();
        let first_id = narrow(block.first_id);
        let row = BlockRow {
            first_id,
            default_id: first_id + narrow(block.default),
            properties: narrow(self.space_of(block)),
        };
        self.blocks.push(row.write());

        // A part's choices are written once, however many selections have it. Likewise, a
        // selection's parts are written once for all its states.
        let mut parts = vec![Row::default(); block.parts.len()];
        for &position in &used.parts {
            parts[position] = self.part(&block.parts[position], models).write();
        }
        let mut selections = vec![Row::default(); block.selections.len()];
        for &position in &used.selections {
            let selection = &block.selections[position];
            let run = Run {
                first: self.parts.next(),
                len: narrow(selection.len()),
            };
            selections[position] = run.write();
            for &part in selection {
                self.parts.push(parts[part]);
            }
        }

        // The report's blocks that the packs lack leave gaps among the ids.
        let gap = Run {
            first: NONE,
            len: 0,
        };
        let first_row = (first_id - self.first_id) as usize;
        self.states.0.resize(first_row, gap.write());
        let rows = block.states.iter().map(|&selection| selections[selection]);
        self.states.0.extend(rows);
    }

    /// Writes a part's choices, and gives the row that refers to them.
    fn part(&mut self, part: &'a Part, models: &Ids<'_>) -> PartRow {
        let first = self.choices.next();
        for choice in &part.choices {
            let [x, y, z] = choice.turns;
            let pose = x | y << 2 | z << 4 | u8::from(choice.uvlock) << 6;
            let model = models[&choice.model];
            let key = u128::from(model) << 64 | u128::from(choice.weight) << 8 | u128::from(pose);
            let id = *self.choice_ids.entry(key).or_insert_with(|| {
                self.distinct_choices.push((choice, self.choices.next()));
                narrow(self.distinct_choices.len() - 1)
            });
            let row = ChoiceRow {
                model,
                weight: choice.weight,
                id_and_pose: id << 8 | u32::from(pose),
            };
            self.choices.push(row.write());
        }
        PartRow {
            first,
            len_and_kind: 2 * narrow(part.choices.len()) + u32::from(part.is_of_multipart),
        }
    }

    /// Writes where each texture is. The pixels need no encoding.
    fn atlas(&mut self, atlas: &Atlas) {
        for sprite in &atlas.sprites {
            let row = SpriteRow {
                first: self.frames.next(),
                len: narrow(sprite.frames.len()),
                look: u32::from_le_bytes([sprite.opacity as u8, sprite.interpolates.into(), 0, 0]),
            };
            self.sprites.push(row.write());
            self.frames
                .0
                .extend(sprite.frames.iter().map(|frame| frame.write()));
        }
    }
}
