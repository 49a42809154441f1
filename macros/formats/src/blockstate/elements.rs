//! The `elements` of a model file: its boxes, and their faces.
//!
//! Coordinates are in sixteenths of a block. What a file leaves out gets the game's default here,
//! so later stages see complete elements.

use prebake_check::suggest::suggest;
use prebake_check::tables::SIDES;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Diagnostic, SpannedStr, Value, sort};

use super::json::Reader;

const AXES: [&str; 3] = ["x", "y", "z"];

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

/// One side of a box. Sides are positions in [`SIDES`].
#[derive(Debug)]
pub(super) struct Face {
    pub side: usize,
    /// The name of its texture slot, without the `#`.
    pub slot: SpannedStr,
    pub uv: [f32; 4],
    /// Quarter turns of its texture.
    pub turns: u8,
    /// The side on which a neighbouring block hides it.
    pub cullface: Option<usize>,
    /// Its `tintindex`, unless that is negative.
    pub tint: Option<u32>,
}

impl Reader<'_> {
    pub(super) fn element(&mut self, value: &Value) -> Option<Element> {
        let object = self.object(value, r#"{"from": [..], "to": [..], "faces": {..}}"#)?;
        let [from, to] = ["from", "to"].map(|key| {
            self.required(value, &object, key)
                .and_then(|corner| self.floats(corner))
        });
        // Both are read first, so that both report their mistakes.
        let from = from?;
        let to = to?;
        let faces = self
            .required(value, &object, "faces")
            .and_then(|faces| self.object(faces, r#"{"up": {..}}"#))?;
        let mut faces: Vec<Face> = faces
            .0
            .iter()
            .filter_map(|face| self.face(face, from, to))
            .collect();
        sort::by_key(&mut faces, |face| face.side);
        Some(Element {
            from,
            to,
            rotation: object
                .get("rotation")
                .and_then(|rotation| self.rotation(rotation)),
            shade: self.flag(&object, "shade", true),
            light_emission: object
                .get("light_emission")
                .and_then(|level| self.light_level(level))
                .unwrap_or(0),
            faces,
        })
    }

    fn light_level(&mut self, value: &Value) -> Option<u8> {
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
        let mut degrees = AXES.map(|axis| {
            object
                .get(axis)
                .and_then(|angle| self.float(angle))
                .unwrap_or(0.0)
        });
        if AXES.iter().all(|axis| object.get(axis).is_none()) {
            let axis = self
                .required(value, &object, "axis")
                .and_then(|axis| self.text(axis))?;
            let axis = self.one_of(&axis, "axis", &AXES)?;
            degrees[axis] = self
                .required(value, &object, "angle")
                .and_then(|angle| self.float(angle))?;
        }
        Some(Rotation {
            origin,
            degrees,
            rescale: self.flag(&object, "rescale", false),
        })
    }

    fn face(&mut self, Entry { key, value }: &Entry, from: [f32; 3], to: [f32; 3]) -> Option<Face> {
        let side = self.one_of(key, "side", &SIDES)?;
        let object = self.object(value, r##"{"texture": "#slot"}"##)?;
        let slot = self
            .required(value, &object, "texture")
            .and_then(|slot| self.text(slot))?;
        // The game takes any other word as no side.
        let cullface = object.get("cullface").and_then(|side| self.text(side));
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
            cullface: cullface.and_then(|word| SIDES.iter().position(|side| *side == &*word.text)),
            tint: object
                .get("tintindex")
                .and_then(|tint| self.integer(tint))
                .and_then(|tint| i32::try_from(tint).ok()?.try_into().ok()),
        })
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

    fn float(&mut self, value: &Value) -> Option<f32> {
        match value.kind {
            #[expect(
                clippy::cast_precision_loss,
                reason = "the game holds these as `f32` too"
            )]
            Kind::Int(int) => Some(int as f32),
            Kind::Float { narrow, .. } if narrow.is_finite() => Some(narrow),
            _ => self.mismatch(value, "a number", "write it like 8 or 0.5"),
        }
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
fn projected_uv(side: usize, [x1, y1, z1]: [f32; 3], [x2, y2, z2]: [f32; 3]) -> [f32; 4] {
    let top = 16.0 - y2;
    let bottom = 16.0 - y1;
    match SIDES[side] {
        "down" => [x1, 16.0 - z2, x2, 16.0 - z1],
        "up" => [x1, z1, x2, z2],
        "north" => [16.0 - x2, top, 16.0 - x1, bottom],
        "south" => [x1, top, x2, bottom],
        "west" => [z1, top, z2, bottom],
        _ => [16.0 - z2, top, 16.0 - z1, bottom],
    }
}
