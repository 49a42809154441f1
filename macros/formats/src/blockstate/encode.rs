//! A checked pack as the tables that the runtime reads. [`prebake_check::tables`] describes them,
//! with an example.
//!
//! Only what some state draws is written. Models and textures get their ids in the order of their
//! names, so the output does not depend on the order of files.

mod geometry;

use std::collections::{BTreeMap, BTreeSet};

use prebake_check::tables::{
    BlockRow, ChoiceRow, ElementRow, FaceRow, ModelRow, NONE, PartRow, Row, Run,
};
use prebake_syntax::narrow;

use super::{Block, Location, Pack, Part, Space};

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
    /// Encodes a pack that has no mistakes, with or without its models' geometry.
    pub fn new(pack: &'a Pack, with_geometry: bool) -> Self {
        let blocks: Vec<(&Block, Used)> = pack
            .blocks
            .iter()
            .map(|block| (block, Used::of(block)))
            .collect();
        let parts = blocks
            .iter()
            .flat_map(|(block, used)| used.parts.iter().map(|&part| &block.parts[part]));
        let models = ids(parts
            .flat_map(|part| &part.choices)
            .map(|choice| &choice.model));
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
        for (block, used) in &blocks {
            encoded.block(block, used, &models);
        }
        if with_geometry {
            let resolved: Vec<_> = models.keys().map(|&name| pack.geometry.get(name)).collect();
            geometry::write(&mut encoded, &resolved);
        }
        encoded
    }

    /// The position of a block's properties in [`Encoded::spaces`].
    pub fn space_of(&self, block: &Block) -> usize {
        self.spaces.partition_point(|space| **space < block.space)
    }

    /// Writes a block, which must come after all those with lower ids.
    fn block(&mut self, block: &Block, used: &Used, models: &Ids<'_>) {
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
    fn part(&mut self, part: &Part, models: &Ids<'_>) -> PartRow {
        let first = self.choices.next();
        for choice in &part.choices {
            let [x, y, z] = choice.turns;
            let row = ChoiceRow {
                model: models[&choice.model],
                weight: choice.weight,
                pose: u32::from_le_bytes([x, y, z, choice.uvlock.into()]),
            };
            self.choices.push(row.write());
        }
        PartRow {
            first,
            len_and_kind: 2 * narrow(part.choices.len()) + u32::from(part.is_of_multipart),
        }
    }
}

/// The selections and the parts that a block's states use. A higher pack may have replaced others.
struct Used {
    selections: Vec<usize>,
    parts: BTreeSet<usize>,
}

impl Used {
    fn of(block: &Block) -> Self {
        let mut is_used = vec![false; block.selections.len()];
        for &selection in &block.states {
            is_used[selection] = true;
        }
        let selections: Vec<usize> = (0..is_used.len())
            .filter(|&selection| is_used[selection])
            .collect();
        let parts = selections
            .iter()
            .flat_map(|&selection| &block.selections[selection])
            .copied()
            .collect();
        Self { selections, parts }
    }
}
