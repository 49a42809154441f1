//! The tables of models, elements and faces, of which the last two take the `geometry` option.

use std::collections::BTreeMap;

use prebake_check::tables::{ElementRow, FaceRow, ModelRow, NONE, PLACEHOLDER_TEXTURE, Row};
use prebake_syntax::narrow;

use super::{Encoded, Ids, Names, ids};
use crate::blockstate::elements::{Element, Face};
use crate::blockstate::models::PARTICLE;
use crate::blockstate::side::Side;
use crate::blockstate::{Geometry, Location};

/// The row of a model that is not in the packs.
const UNRESOLVED: ModelRow = ModelRow {
    first: NONE,
    len: 0,
    particle: NONE,
    ambient_occlusion: 1,
    render_type: NONE,
};

/// Writes the models. `models` has each by id, if it is in the packs.
pub(super) fn write(
    encoded: &mut Encoded<'_>,
    models: &[Option<&Geometry>],
    textures: &Ids<'_>,
    with_elements: bool,
) {
    let render_types = ids(models
        .iter()
        .flatten()
        .filter_map(|model| model.render_type.as_ref()));
    encoded.render_types = Names::new(render_types.keys().copied());
    let mut writer = Writer {
        encoded,
        textures,
        render_types: &render_types,
        placeholder: &Location::split(PLACEHOLDER_TEXTURE),
        floats: BTreeMap::new(),
    };
    for model in models {
        let row = model.map_or(UNRESOLVED, |model| writer.model(model, with_elements));
        writer.encoded.models.push(row.write());
    }
}

/// Appends to the tables of geometry.
struct Writer<'a, 'p> {
    encoded: &'a mut Encoded<'p>,
    textures: &'a Ids<'a>,
    render_types: &'a Ids<'a>,
    /// The texture of a face whose slot is unresolved.
    placeholder: &'a Location,
    /// Where each run of floats is. Most models share theirs with a template.
    floats: BTreeMap<Vec<Row<1>>, u32>,
}

impl Writer<'_, '_> {
    fn model(&mut self, model: &Geometry, with_elements: bool) -> ModelRow {
        let elements = model.elements.as_deref().filter(|_| with_elements);
        let first = elements.map_or(NONE, |_| self.encoded.elements.next());
        let elements = elements.unwrap_or_default();
        for element in elements {
            self.element(element, model);
        }
        let particle = model
            .textures
            .get(PARTICLE)
            .map_or(NONE, |sprite| self.textures[&sprite.mention.location]);
        ModelRow {
            first,
            len: narrow(elements.len()),
            particle,
            ambient_occlusion: model.ambient_occlusion.into(),
            render_type: model
                .render_type
                .as_ref()
                .map_or(NONE, |name| self.render_types[name]),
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
        self.encoded.elements.push(row.write());
        for face in &element.faces {
            self.face(face, model);
        }
    }

    fn face(&mut self, face: &Face, model: &Geometry) {
        let sprite = model.textures.get(&face.slot.text);
        let texture = sprite.map_or(self.placeholder, |sprite| &sprite.mention.location);
        let is_translucent = sprite.is_some_and(|sprite| sprite.force_translucent);
        let side = face.side.number();
        let cullface = face.cullface.map_or(Side::NONE, Side::number);
        let row = FaceRow {
            uv: self.floats(&face.uv),
            texture: self.textures[texture],
            tint: face.tint.unwrap_or(NONE),
            pose: u32::from_le_bytes([side, cullface, face.turns, is_translucent.into()]),
        };
        self.encoded.faces.push(row.write());
    }

    /// Where a run of floats starts in their table. It is added if it is new.
    fn floats(&mut self, floats: &[f32]) -> u32 {
        let table = &mut self.encoded.floats;
        let rows = floats.iter().map(|float| [float.to_le_bytes()]).collect();
        *self.floats.entry(rows).or_insert_with_key(|rows| {
            let first = table.next();
            table.0.extend(rows);
            first
        })
    }
}
