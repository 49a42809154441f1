//! A checked pack as the tables that `prebake_check::tables` describes.

use std::collections::{BTreeMap, BTreeSet};

use prebake_check::tables::{
    BlockRow, ChoiceRow, ElementRow, FaceRow, ModelRow, NONE, PLACEHOLDER_TEXTURE, PartRow, Row,
    Run, SIDES,
};
use prebake_syntax::narrow;

use super::elements::Element;
use super::models::PARTICLE;
use super::{Block, Geometry, Location, Pack, Space};

/// Rows of `WORDS` words.
#[derive(Debug, Default)]
pub struct Table<const WORDS: usize>(Vec<Row<WORDS>>);

impl<const WORDS: usize> Table<WORDS> {
    /// The byte string that the runtime takes.
    pub fn bytes(&self) -> &[u8] {
        self.0.as_flattened().as_flattened()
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
            names.runs.0.push(
                Run {
                    first: narrow(names.text.len()),
                    len: narrow(name.len()),
                }
                .write(),
            );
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
        let mut encoded = Self {
            first_id: pack
                .blocks
                .first()
                .map_or(0, |block| narrow(block.first_id)),
            block_names: Names::new(pack.blocks.iter().map(|block| &block.name)),
            spaces: pack
                .blocks
                .iter()
                .map(|block| &block.space)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect(),
            model_names: Names::new(models.keys().copied()),
            ..Self::default()
        };
        let by_name: BTreeMap<&Location, u32> = pack
            .blocks
            .iter()
            .map(|block| &block.name)
            .zip(0..)
            .collect();
        encoded
            .blocks_by_name
            .0
            .extend(by_name.values().map(|position| [position.to_le_bytes()]));
        for (block, used) in &blocks {
            encoded.block(block, used, &models);
        }
        if with_geometry {
            encoded.geometry(
                &models
                    .keys()
                    .map(|&model| pack.geometry.get(model))
                    .collect::<Vec<_>>(),
            );
        }
        encoded
    }

    /// The position of a block's properties in [`Encoded::spaces`].
    pub fn space_of(&self, block: &Block) -> usize {
        self.spaces.partition_point(|space| **space < block.space)
    }

    fn block(&mut self, block: &Block, used: &Used, models: &Ids<'_>) {
        let (first_id, properties) = (narrow(block.first_id), narrow(self.space_of(block)));
        self.blocks.0.push(
            BlockRow {
                first_id,
                default_id: first_id + narrow(block.default),
                properties,
            }
            .write(),
        );

        let mut parts = vec![Row::default(); block.parts.len()];
        for &position in &used.parts {
            let part = &block.parts[position];
            let len_and_kind = 2 * narrow(part.choices.len()) + u32::from(part.is_of_multipart);
            parts[position] = PartRow {
                first: self.choices.next(),
                len_and_kind,
            }
            .write();
            self.choices.0.extend(part.choices.iter().map(|choice| {
                let [x, y, z] = choice.turns;
                ChoiceRow {
                    model: models[&choice.model],
                    weight: choice.weight,
                    pose: u32::from_le_bytes([x, y, z, choice.uvlock.into()]),
                }
                .write()
            }));
        }
        let mut selections = vec![Row::default(); block.selections.len()];
        for &position in &used.selections {
            let selection = &block.selections[position];
            selections[position] = Run {
                first: self.parts.next(),
                len: narrow(selection.len()),
            }
            .write();
            self.parts
                .0
                .extend(selection.iter().map(|&part| parts[part]));
        }
        self.states.0.resize(
            (first_id - self.first_id) as usize,
            Run {
                first: NONE,
                len: 0,
            }
            .write(),
        );
        self.states
            .0
            .extend(block.states.iter().map(|&selection| selections[selection]));
    }

    /// `models` has each model by id, if it is resolved.
    fn geometry(&mut self, models: &[Option<&Geometry>]) {
        let missing = Location::split(PLACEHOLDER_TEXTURE);
        let has_gap = models.iter().flatten().any(|model| {
            model
                .elements
                .iter()
                .flat_map(|element| &element.faces)
                .any(|face| !model.textures.contains_key(&face.slot.text))
        });
        let sprites = models
            .iter()
            .flatten()
            .flat_map(|model| model.textures.values());
        let textures = ids(sprites
            .map(|sprite| &sprite.mention.location)
            .chain(has_gap.then_some(&missing)));
        self.texture_names = Names::new(textures.keys().copied());

        let mut writer = GeometryWriter {
            encoded: self,
            textures: &textures,
            missing: &missing,
            floats: BTreeMap::new(),
        };
        for model in models {
            let row = model.map_or(
                ModelRow {
                    first: NONE,
                    len: 0,
                    particle: NONE,
                    ambient_occlusion: 0,
                },
                |model| writer.model(model),
            );
            writer.encoded.models.0.push(row.write());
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

struct GeometryWriter<'a, 'p> {
    encoded: &'a mut Encoded<'p>,
    textures: &'a Ids<'a>,
    missing: &'a Location,
    /// Where each run of floats is. Most models share theirs with a template.
    floats: BTreeMap<Vec<Row<1>>, u32>,
}

impl GeometryWriter<'_, '_> {
    fn model(&mut self, model: &Geometry) -> ModelRow {
        let first = self.encoded.elements.next();
        for element in &*model.elements {
            self.element(element, model);
        }
        let particle = model
            .textures
            .get(PARTICLE)
            .map_or(NONE, |sprite| self.textures[&sprite.mention.location]);
        ModelRow {
            first,
            len: narrow(model.elements.len()),
            particle,
            ambient_occlusion: model.ambient_occlusion.into(),
        }
    }

    fn element(&mut self, element: &Element, model: &Geometry) {
        let rotation = element.rotation.as_ref();
        let row = ElementRow {
            corners: self.floats([element.from, element.to].as_flattened()),
            rotation: rotation.map_or(NONE, |rotation| {
                self.floats([rotation.origin, rotation.degrees].as_flattened())
            }),
            rescale: rotation.is_some_and(|rotation| rotation.rescale).into(),
            shade: element.shade.into(),
            light_emission: element.light_emission.into(),
            first: self.encoded.faces.next(),
            len: narrow(element.faces.len()),
        };
        self.encoded.elements.0.push(row.write());
        for face in &element.faces {
            let sprite = model.textures.get(&face.slot.text);
            let [side, cullface] =
                [face.side, face.cullface.unwrap_or(SIDES.len())].map(|side| side.to_le_bytes()[0]);
            let row = FaceRow {
                uv: self.floats(&face.uv),
                texture: self.textures
                    [sprite.map_or(self.missing, |sprite| &sprite.mention.location)],
                tint: face.tint.unwrap_or(NONE),
                pose: u32::from_le_bytes([
                    side,
                    cullface,
                    face.turns,
                    sprite.is_some_and(|sprite| sprite.force_translucent).into(),
                ]),
            };
            self.encoded.faces.0.push(row.write());
        }
    }

    fn floats(&mut self, floats: &[f32]) -> u32 {
        let table = &mut self.encoded.floats;
        *self
            .floats
            .entry(floats.iter().map(|float| [float.to_le_bytes()]).collect())
            .or_insert_with_key(|rows| {
                table.0.extend(rows);
                table.next() - narrow(rows.len())
            })
    }
}
