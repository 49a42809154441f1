//! The `elements` of a model file: its boxes, and their faces.
//!
//! Coordinates are in sixteenths of a block. What a file leaves out gets the game's default here,
//! so later stages see complete elements.

use prebake_check::suggest::suggest;
use prebake_check::tables::SIDES;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Diagnostic, SpannedStr, Value, sort};

use super::Version;
use super::json::{Object, Reader, ignored_key};
use super::side::Side;

const AXES: [&str; 3] = ["x", "y", "z"];
const ELEMENT_KEYS: [&str; 6] = ["from", "to", "faces", "rotation", "shade", "light_emission"];
const ROTATION_KEYS: [&str; 7] = ["origin", "axis", "angle", "rescale", "x", "y", "z"];
const FACE_KEYS: [&str; 5] = ["texture", "uv", "rotation", "cullface", "tintindex"];

/// A box between two corners.
#[derive(Debug)]
pub(super) struct Element {
    pub from: [f32; 3],
    pub to: [f32; 3],
    pub rotation: Option<Rotation>,
    pub shade: bool,
    pub light_emission: u8,
    /// Sorted by side.
    pub faces: Vec<Face>,
}

/// How a box is turned about `origin`, in degrees about x, y and z.
#[derive(Debug)]
pub(super) struct Rotation {
    pub origin: [f32; 3],
    pub degrees: [f32; 3],
    pub rescale: bool,
}

/// One side of a box.
#[derive(Debug)]
pub(super) struct Face {
    pub side: Side,
    /// The name of its texture slot, without the `#`.
    pub slot: SpannedStr,
    pub uv: [f32; 4],
    /// Quarter turns of its texture.
    pub turns: u8,
    /// The side on which a neighbouring block hides it.
    pub cullface: Option<Side>,
    /// Its `tintindex`, unless that is negative.
    pub tint: Option<u32>,
}

impl Reader<'_> {
    pub(super) fn element(&mut self, value: &Value) -> Option<Element> {
        let object = self.object(value, r#"{"from": [..], "to": [..], "faces": {..}}"#)?;
        // Both are read first, so that both report their mistakes.
        let [from, to] = ["from", "to"].map(|key| {
            let corner = self.required(value, &object, key)?;
            self.corner(corner)
        });
        let from = from?;
        let to = to?;
        let faces = self.required(value, &object, "faces")?;
        let faces = self.faces(faces, from, to)?;
        self.warn_of_typos(&object, &ELEMENT_KEYS);
        Some(Element {
            from,
            to,
            rotation: object
                .get("rotation")
                .and_then(|rotation| self.rotation(rotation)),
            shade: self.flag(&object, "shade", true),
            light_emission: object
                .entry("light_emission")
                .and_then(|level| self.light_level(level))
                .unwrap_or(0),
            faces,
        })
    }

    fn corner(&mut self, value: &Value) -> Option<[f32; 3]> {
        let corner = self.floats(value)?;
        if !corner.iter().all(|at| (-16.0..=32.0).contains(at)) {
            let help = "keep each number from -16 to 32".to_owned();
            self.reject(value.span, "this corner is too far out", help);
        }
        Some(corner)
    }

    fn light_level(&mut self, Entry { key, value }: &Entry) -> Option<u8> {
        if self.version < Version::LIGHT_EMISSION {
            self.warn_of_loss(ignored_key(key, self.needs(Version::LIGHT_EMISSION)));
        }
        let level = u8::try_from(self.integer(value)?)
            .ok()
            .filter(|&level| level <= 15);
        level.or_else(|| self.mismatch(value, "a light level", "write 0 to 15"))
    }

    /// Either `axis` and `angle`, or degrees about `x`, `y` and `z`.
    fn rotation(&mut self, value: &Value) -> Option<Rotation> {
        let object = self.object(value, r#"{"origin": [8, 8, 8], "axis": "y", "angle": 45}"#)?;
        let origin = self
            .required(value, &object, "origin")
            .and_then(|origin| self.floats(origin))?;
        let degrees = if AXES.iter().any(|axis| object.get(axis).is_some()) {
            self.turn_about_each_axis(value, &object)
        } else {
            self.turn_about_one_axis(value, &object)?
        };
        self.warn_of_typos(&object, &ROTATION_KEYS);
        Some(Rotation {
            origin,
            degrees,
            rescale: self.flag(&object, "rescale", false),
        })
    }

    fn turn_about_one_axis(&mut self, value: &Value, object: &Object<'_>) -> Option<[f32; 3]> {
        let axis = self.required_text(value, object, "axis")?;
        let axis = self.one_of(&axis, "axis", &AXES)?;
        let written = self.required(value, object, "angle")?;
        let angle = self.float(written)?;
        if angle.abs() > 45.0 && self.version < Version::FREE_ANGLES {
            let help = self.needs(Version::FREE_ANGLES);
            self.reject(written.span, "this angle is beyond 45 degrees", help);
        } else if angle % 22.5 != 0.0 && self.version < Version::FINE_ANGLES {
            let help = self.needs(Version::FINE_ANGLES);
            self.reject(written.span, "this angle is no multiple of 22.5", help);
        }
        let mut degrees = [0.0; 3];
        degrees[axis] = angle;
        Some(degrees)
    }

    /// A file for many versions has `axis` and `angle` too, and then every version takes those.
    fn turn_about_each_axis(&mut self, value: &Value, object: &Object<'_>) -> [f32; 3] {
        let axis = object.get("axis");
        let angle = object.get("angle");
        let is_axis = |axis: SpannedStr| {
            AXES.iter()
                .any(|known| axis.text.eq_ignore_ascii_case(known))
        };
        let is_number = |angle: &Value| matches!(angle.kind, Kind::Int(_) | Kind::Float { .. });
        if axis.and_then(Value::as_str).is_some_and(is_axis) && angle.is_some_and(is_number) {
            return self.turn_about_one_axis(value, object).unwrap_or_default();
        }
        if let Some(stray) = axis.or(angle) {
            let help = r#"write both, like "axis": "y", "angle": 45, or neither"#.to_owned();
            self.reject(stray.span, "it cannot use this `axis` and `angle`", help);
        } else if self.version < Version::FREE_ANGLES {
            let help = format!(
                "{}; or write `axis` and `angle`",
                self.needs(Version::FREE_ANGLES)
            );
            self.reject(value.span, "this turns by `x`, `y` and `z`", help);
        }
        AXES.map(|axis| {
            object
                .get(axis)
                .and_then(|angle| self.float(angle))
                .unwrap_or(0.0)
        })
    }

    fn faces(&mut self, value: &Value, from: [f32; 3], to: [f32; 3]) -> Option<Vec<Face>> {
        let Object(entries) = self.object(value, r#"{"up": {..}}"#)?;
        if entries.is_empty() {
            let help = "give it a face, or remove the element".to_owned();
            self.reject(value.span, "this element has no faces", help);
        }
        let faces = entries.iter().filter_map(|face| self.face(face, from, to));
        let mut faces: Vec<Face> = faces.collect();
        sort::by_key(&mut faces, |face| face.side);
        Some(faces)
    }

    fn face(&mut self, Entry { key, value }: &Entry, from: [f32; 3], to: [f32; 3]) -> Option<Face> {
        let side = Side::ALL[self.one_of(key, "side", &SIDES)?];
        let object = self.object(value, r##"{"texture": "#slot"}"##)?;
        let slot = self.required_text(value, &object, "texture")?;
        self.warn_of_typos(&object, &FACE_KEYS);
        Some(Face {
            side,
            slot: SpannedStr {
                text: slot.text.strip_prefix('#').unwrap_or(&slot.text).into(),
                span: slot.span,
            },
            uv: object
                .get("uv")
                .and_then(|uv| self.floats(uv))
                .unwrap_or_else(|| projected_uv(side, from, to)),
            turns: object
                .get("rotation")
                .and_then(|turn| self.turn(turn))
                .unwrap_or(0),
            cullface: object.get("cullface").and_then(|side| self.cullface(side)),
            tint: object
                .get("tintindex")
                .and_then(|tint| self.integer(tint))
                .and_then(|tint| i32::try_from(tint).ok()?.try_into().ok()),
        })
    }

    /// The game takes any other word as no side.
    fn cullface(&mut self, value: &Value) -> Option<Side> {
        let SpannedStr { text, span } = self.text(value)?;
        let side = Side::named(&text);
        if side.is_none() && !matches!(&*text, "" | "none") {
            let message = format!("there is no side `{text}`, so this face is never culled");
            self.warn_of_loss(Diagnostic::new(span, message).help(suggest(&text, SIDES)));
        }
        side
    }

    /// The position of a word in `known`, in any letter case.
    fn one_of(&mut self, word: &SpannedStr, what: &str, known: &[&str]) -> Option<usize> {
        let position = known
            .iter()
            .position(|known| word.text.eq_ignore_ascii_case(known));
        if position.is_none() {
            let error = Diagnostic::new(word.span, format!("there is no {what} `{}`", word.text));
            self.diagnostics
                .push(error.help(suggest(&word.text, known.iter().copied())));
        }
        position
    }

    fn floats<const N: usize>(&mut self, value: &Value) -> Option<[f32; N]> {
        let Some(items) = value.as_list().filter(|items| items.len() == N) else {
            let help = format!("write it like {:?}", [0; N]);
            return self.mismatch(value, &format!("a list of {N} numbers"), &help);
        };
        let mut floats = [0.0; N];
        for (float, item) in floats.iter_mut().zip(items) {
            *float = self.float(item)?;
        }
        Some(floats)
    }
}

/// The part of a texture that a face covers when the texture spans the whole side of the block.
fn projected_uv(side: Side, [x1, y1, z1]: [f32; 3], [x2, y2, z2]: [f32; 3]) -> [f32; 4] {
    let top = 16.0 - y2;
    let bottom = 16.0 - y1;
    match side {
        Side::DOWN => [x1, 16.0 - z2, x2, 16.0 - z1],
        Side::UP => [x1, z1, x2, z2],
        Side::NORTH => [16.0 - x2, top, 16.0 - x1, bottom],
        Side::SOUTH => [x1, top, x2, bottom],
        Side::WEST => [z1, top, z2, bottom],
        _ => [16.0 - z2, top, 16.0 - z1, bottom],
    }
}
