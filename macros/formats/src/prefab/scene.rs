//! Reads the `scene` component: an entity's transform, as Ant writes it.
//!
//! `s` is one number or a vector, `t` and `updir` are vectors, and `r` is a quaternion, Euler
//! angles or an axis with an angle. All come out as one [`Scene`], so the runtime does no
//! trigonometry.

use prebake_check::lint::TypeLint;
use prebake_check::plan::SceneFloats;
use prebake_check::suggest::suggest;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Diagnostic, Diagnostics, Lint, SpannedStr, Value};

const KEYS: [&str; 4] = ["s", "r", "t", "updir"];

/// A transform relative to the parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    /// Along x, y and z.
    pub scale: [f32; 3],
    /// A quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// Along x, y and z.
    pub translation: [f32; 3],
    /// The up vector for look-at operations.
    pub up: Option<[f32; 3]>,
}

/// Why a value could not be read: a mistake, or `None` for one that has been reported already.
type ReadError = Option<Diagnostic>;

impl Scene {
    /// What `scene: {}` means.
    pub const IDENTITY: Self = Self {
        scale: [1.0; 3],
        rotation: [0.0, 0.0, 0.0, 1.0],
        translation: [0.0; 3],
        up: None,
    };

    /// Whether a table might be meant as a scene.
    pub(super) fn resembles(entries: &[Entry]) -> bool {
        entries.iter().any(|entry| KEYS.contains(&&*entry.key.text))
    }

    /// This scene with the fields that `value` gives, and what is wrong with them. A field that has
    /// a mistake stays as it is. `diagnostics` is asked only for the level of a lint.
    pub(super) fn with(self, value: &Value, diagnostics: &Diagnostics) -> (Self, Vec<Diagnostic>) {
        let mut scene = self;
        let mut findings = Vec::new();
        if value.as_map().is_none() && !value.is_invalid() {
            findings.push(
                value
                    .mismatch("a table of `s`, `r`, `t` and `updir`")
                    .help_in_notation(|notation| {
                        format!("`{}` is the identity", notation.empty_entry("scene"))
                    }),
            );
        }
        for Entry { key, value } in value.as_map().unwrap_or_default() {
            let commas = decimal_commas(value.get("axis").unwrap_or(value));
            // As errors, they are the cause of a wrong length too.
            let is_refused = !commas.is_empty() && diagnostics.denies(Lint::DecimalComma);
            findings.extend(commas);
            if is_refused {
                continue;
            }
            let outcome = match &*key.text {
                "s" => scale(value).map(|scale| scene.scale = scale),
                "r" => rotation(value).map(|rotation| scene.rotation = rotation),
                "t" => vector(value, "3 or 4 numbers")
                    .map(|translation| scene.translation = translation),
                "updir" => vector(value, "3 or 4 numbers").map(|up| scene.up = Some(up)),
                _ => Err(Some(unknown_field(key))),
            };
            if let Err(Some(mistake)) = outcome {
                findings.push(mistake);
            }
        }
        (scene, findings)
    }

    /// Flattens it, as a plan and the checker's nodes store it.
    pub(super) fn to_floats(self) -> SceneFloats {
        let [sx, sy, sz] = self.scale;
        let [x, y, z, w] = self.rotation;
        let [tx, ty, tz] = self.translation;
        let has_up = f32::from(self.up.is_some());
        let [ux, uy, uz] = self.up.unwrap_or_default();
        [sx, sy, sz, x, y, z, w, tx, ty, tz, has_up, ux, uy, uz]
    }
}

/// The suspect commas of a list, if with them as decimal ones it has 3 numbers or 4, as every list
/// of a scene may.
fn decimal_commas(list: &Value) -> Vec<Diagnostic> {
    let len = list.as_list().map_or(0, <[_]>::len);
    match len.saturating_sub(list.spelling().decimal_commas.len()) {
        3 | 4 => list.decimal_comma_errors().collect(),
        _ => Vec::new(),
    }
}

fn unknown_field(key: &SpannedStr) -> Diagnostic {
    let help = if *key.text == *"parent" {
        "set it with `mount`, beside `data`".to_owned()
    } else {
        suggest(&key.text, KEYS)
    };
    Diagnostic::new(key.span, format!("a scene has no field `{}`", key.text))
        .help(help)
        .lint(Lint::Type(TypeLint::UnknownField))
}

fn scale(value: &Value) -> Result<[f32; 3], ReadError> {
    match value.kind {
        Kind::Int(_) | Kind::Float { .. } => Ok([number(value)?; 3]),
        _ => vector(value, "one number, or 3 or 4"),
    }
}

/// Reads any of the three forms of `r` as a quaternion.
fn rotation(value: &Value) -> Result<[f32; 4], ReadError> {
    match &value.kind {
        Kind::List(items) if let [x, y, z, w] = &items[..] => {
            let quaternion = [number(x)?, number(y)?, number(z)?, number(w)?];
            if quaternion == [0.0; 4] {
                Err(Some(no_rotation(value)))
            } else {
                Ok(quaternion)
            }
        }
        Kind::Map(entries) => axis_angle(value, entries),
        _ => vector(
            value,
            "4 numbers (a quaternion), 3 (Euler angles in radians) or `{axis: {x y z} r: angle}`",
        )
        .map(euler),
    }
}

/// The error for a quaternion of four zeros.
pub(crate) fn no_rotation(zeros: &Value) -> Diagnostic {
    Diagnostic::new(zeros.span, "this quaternion is no rotation").help_in_notation(|notation| {
        format!(
            "for none, write `{}`",
            notation.tuple(&["0", "0", "0", "1"])
        )
    })
}

/// The quaternion that turns about x, then y, then z.
fn euler(angles: [f32; 3]) -> [f32; 4] {
    let [(sx, cx), (sy, cy), (sz, cz)] = angles.map(|angle| (f64::from(angle) / 2.0).sin_cos());
    narrow([
        sx * cy * cz - cx * sy * sz,
        cx * sy * cz + sx * cy * sz,
        cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz,
    ])
}

/// Reads `{axis: {0 1 0} r: 1.57}` as a quaternion.
fn axis_angle(value: &Value, entries: &[Entry]) -> Result<[f32; 4], ReadError> {
    if let Some(Entry { key, .. }) = entries
        .iter()
        .find(|entry| !matches!(&*entry.key.text, "axis" | "r"))
    {
        let error = Diagnostic::new(key.span, format!("a rotation has no field `{}`", key.text));
        return Err(Some(error.help(suggest(&key.text, ["axis", "r"]))));
    }
    let (Some(axis), Some(angle)) = (value.get("axis"), value.get("r")) else {
        let error = Diagnostic::new(
            value.span,
            "a rotation about an axis needs both `axis` and `r`",
        );
        return Err(Some(error.help_in_notation(|notation| {
            let axis = notation.tuple(&["0", "1", "0"]);
            format!(
                "write it like `{}`",
                notation.table(&[("axis", &axis), ("r", "1.57")])
            )
        })));
    };
    let [x, y, z] = vector(axis, "3 or 4 numbers")?.map(f64::from);
    let length = (x * x + y * y + z * z).sqrt();
    if length == 0.0 {
        return Err(Some(
            Diagnostic::new(axis.span, "this axis has no direction").help_in_notation(|notation| {
                format!("write it like `{}`", notation.tuple(&["0", "1", "0"]))
            }),
        ));
    }
    let (sin, cos) = (f64::from(number(angle)?) / 2.0).sin_cos();
    Ok(narrow([
        x / length * sin,
        y / length * sin,
        z / length * sin,
        cos,
    ]))
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "rounding to `f32` is the purpose"
)]
fn narrow(quaternion: [f64; 4]) -> [f32; 4] {
    quaternion.map(|part| part as f32)
}

/// Three numbers. Ant writes a fourth, which means nothing.
fn vector(value: &Value, expected: &str) -> Result<[f32; 3], ReadError> {
    match value.as_list() {
        Some([x, y, z, unused @ ..]) if unused.len() <= 1 => {
            unused
                .iter()
                .try_for_each(|unused| number(unused).map(drop))?;
            Ok([number(x)?, number(y)?, number(z)?])
        }
        _ if value.is_invalid() => Err(None),
        _ => Err(Some(value.mismatch(expected).help_in_notation(
            |notation| format!("write it like `{}`", notation.tuple(&["1", "2.5", "3"])),
        ))),
    }
}

/// Reads a finite `f32`.
pub(crate) fn number(value: &Value) -> Result<f32, ReadError> {
    match value.kind {
        #[expect(
            clippy::cast_precision_loss,
            reason = "rounding to `f32` is the purpose"
        )]
        Kind::Int(int) => Ok(int as f32),
        Kind::Float { narrow, .. } if narrow.is_finite() => Ok(narrow),
        Kind::Float { .. } => Err(Some(
            value
                .mismatch("a finite `f32`")
                .help("write a number within about 3.4e38 of zero"),
        )),
        Kind::Invalid => Err(None),
        _ => {
            Err(Some(value.mismatch("a number").help(
                "write it like `1` or `-0.5`, with no quotes or unit",
            )))
        }
    }
}
