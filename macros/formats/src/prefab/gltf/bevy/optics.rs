//! A node's light and its camera, in Bevy's units.

use std::f32::consts::{FRAC_PI_4, PI};

use prebake_syntax::value::Kind;
use prebake_syntax::{Diagnostic, Value};

use super::Offers;
use crate::prefab::ModelComponent;
use crate::prefab::gltf::LIGHTS;
use crate::prefab::gltf::entities::Placed;
use crate::prefab::gltf::values::float;

/// How far a light reaches if the model does not say.
const DEFAULT_RANGE: f32 = 20.0;

impl<'a> Offers<'_, 'a, '_> {
    pub(super) fn light(&mut self, placed: &Placed) {
        let Some(light) = self.light_of(placed) else {
            return;
        };
        let values = self.values(placed);
        let reader = &mut *self.reader;
        let color = reader
            .numbers(light, "color")
            .filter(|color| color.len() == 3);
        let color = color.unwrap_or_else(|| vec![1.0; 3]);
        let intensity = reader.number(light, "intensity").unwrap_or(1.0);
        let range = reader.number(light, "range");
        // glTF has candelas, and Bevy the lumens of a light that shines all around.
        let lumens = ("intensity", intensity * PI * 4.0);
        let reach = ("range", range.unwrap_or(DEFAULT_RANGE));
        let kind = light.get("type").and_then(Value::as_str);
        let (offer, numbers) = match kind.as_ref().map(|kind| &*kind.text) {
            Some("directional") => (
                ModelComponent::DirectionalLight,
                vec![("illuminance", intensity)],
            ),
            Some("point") => (ModelComponent::PointLight, vec![lumens, reach]),
            Some("spot") => {
                let mut angle = |key| reader.number(light.get("spot")?, key);
                let inner = ("inner_angle", angle("innerConeAngle").unwrap_or(0.0));
                let outer = ("outer_angle", angle("outerConeAngle").unwrap_or(FRAC_PI_4));
                let radius = ("radius", range.unwrap_or(0.0));
                (
                    ModelComponent::SpotLight,
                    vec![lumens, reach, radius, inner, outer],
                )
            }
            _ => {
                let error = Diagnostic::new(light.span, "this light has no known `type`");
                return reader.fail(error.help("write `directional`, `point` or `spot`"));
            }
        };
        let color = ("color", values.list(color.into_iter().map(float)));
        let fields = numbers
            .into_iter()
            .map(|(key, number)| (key, float(number)));
        self.offer(placed, offer, values.table(fields.chain([color])));
        // Bevy would cull the light along with a mesh on the same entity.
        if placed.primitives.contains(&placed.position) {
            self.offer(placed, ModelComponent::Unculled, Kind::Bool(true));
        }
    }

    fn light_of(&mut self, placed: &Placed) -> Option<&'a Value> {
        let extension = |object: &'a Value| object.get("extensions")?.get(LIGHTS);
        let index = extension(self.model.nodes[placed.node].object)?.get("light")?;
        let lights = extension(self.reader.document).map(|all| self.reader.list(all, "lights"));
        let lights = lights.unwrap_or_default();
        Some(&lights[self.reader.link_into(index, "lights", lights.len())?.target])
    }

    /// Offers the node's camera, and says whether it has one.
    pub(super) fn camera(&mut self, placed: &Placed, is_active: bool) -> bool {
        let Some(projection) = self.projection(placed) else {
            return false;
        };
        let values = self.values(placed);
        let camera = values.table([("is_active", Kind::Bool(is_active))]);
        self.offer(placed, ModelComponent::Camera, camera);
        self.offer(placed, ModelComponent::Camera3d, values.table([]));
        self.offer(placed, ModelComponent::Projection, projection);
        true
    }

    fn projection(&mut self, placed: &Placed) -> Option<Kind> {
        let values = self.values(placed);
        let node = self.model.nodes[placed.node].object;
        let index = self.reader.index(node, "camera", "cameras")?;
        let camera = self.item("cameras", index)?;
        let mut kinds = ["orthographic", "perspective"].into_iter();
        let Some((kind, lens)) = kinds.find_map(|kind| Some((kind, camera.get(kind)?))) else {
            let error = Diagnostic::new(camera.span, "this camera has no projection");
            self.reader
                .fail(error.help("give it `perspective` or `orthographic`"));
            return None;
        };
        let mut field = |name, key| Some((name, float(self.reader.number(lens, key)?)));
        let scaling = field("viewport_width", "xmag").map(|width| {
            let mode = ("fixed_horizontal", values.table([width]));
            ("scaling_mode", values.table([mode]))
        });
        let mut fields = vec![field("near", "znear"), field("far", "zfar")];
        if kind == "perspective" {
            fields.extend([field("fov", "yfov"), field("aspect_ratio", "aspectRatio")]);
        } else {
            fields.push(scaling);
        }
        Some(values.table([(kind, values.table(fields.into_iter().flatten()))]))
    }
}
