//! Transforms: an entity's own, and the placement of an instance.
//!
//! They are plain arrays, with the little arithmetic that they need, so that the crate depends on
//! no maths library and every game can convert them to its own.

use core::array::from_fn;

use prebake_check::plan::SceneFloats;
use prebake_check::schema::Ty;

use crate::FromAsset;
use crate::tape::Tape;

/// A 4×4 matrix for column vectors, as four columns. The last holds the translation.
pub type Matrix = [[f32; 4]; 4];

/// An entity's transform relative to its parent: the `scene` component.
///
/// | key | written as |
/// |---|---|
/// | `s` | one number, or 3 or 4 |
/// | `r` | a quaternion `{x y z w}`, Euler angles `{x y z}` in radians (x first), or `{axis: {x y z} r: angle}` |
/// | `t`, `updir` | 3 or 4 numbers |
///
/// Every key is optional, and a fourth number of a vector is ignored.
///
/// With the feature `serde`, it is saved as its four fields, under their names in Rust.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scene {
    /// `s`, applied first.
    pub scale: [f32; 3],
    /// `r` as a quaternion: x, y, z, w. One that the file gives is not normalised.
    pub rotation: [f32; 4],
    /// `t`, applied last.
    pub translation: [f32; 3],
    /// `updir`: the up vector for look-at operations. It is no part of the matrix.
    pub up: Option<[f32; 3]>,
}

impl Scene {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self {
        scale: [1.0; 3],
        rotation: NO_ROTATION,
        translation: [0.0; 3],
        up: None,
    };

    /// The local matrix: translation × rotation × scale.
    #[must_use]
    #[inline]
    pub fn matrix(&self) -> Matrix {
        let column = |[x, y, z]: [f32; 3], scale: f32, w| [x * scale, y * scale, z * scale, w];
        let [x, y, z] = axes(self.rotation);
        [
            column(x, self.scale[0], 0.0),
            column(y, self.scale[1], 0.0),
            column(z, self.scale[2], 0.0),
            column(self.translation, 1.0, 1.0),
        ]
    }

    /// `inner`, placed by this. That is exact if this scale is uniform.
    #[inline]
    pub(crate) fn apply(&self, inner: Self) -> Self {
        let scaled = from_fn(|axis| inner.translation[axis] * self.scale[axis]);
        let turned = combine(&axes(self.rotation), scaled);
        Self {
            scale: from_fn(|axis| inner.scale[axis] * self.scale[axis]),
            rotation: quaternion_product(self.rotation, inner.rotation),
            translation: from_fn(|axis| turned[axis] + self.translation[axis]),
            up: inner.up,
        }
    }

    /// Decodes a scene of a plan or of the tape.
    #[inline(always)]
    pub(crate) fn from_floats(floats: SceneFloats) -> Self {
        let [sx, sy, sz, x, y, z, w, tx, ty, tz, has_up, up @ ..] = floats;
        Self {
            scale: [sx, sy, sz],
            rotation: [x, y, z, w],
            translation: [tx, ty, tz],
            up: (has_up.to_bits() != 0).then_some(up),
        }
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl FromAsset for Scene {
    const TY: Ty = Ty::Scene;

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> Self {
        Self::from_floats(FromAsset::read(tape))
    }
}

/// Where to put an instance. It is applied on top of each root's own [`Scene`].
///
/// The scale is one number because only then is the result again an exact `Scene`.
/// A position converts into a placement.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Placement {
    /// Applied first.
    pub scale: f32,
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// Applied last.
    pub translation: [f32; 3],
}

impl Placement {
    /// The placement that changes nothing.
    pub const IDENTITY: Self = Self::at([0.0; 3]);

    /// A placement that only moves.
    #[must_use]
    pub const fn at(translation: [f32; 3]) -> Self {
        Self {
            scale: 1.0,
            rotation: NO_ROTATION,
            translation,
        }
    }

    /// The same with this rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: [f32; 4]) -> Self {
        Self { rotation, ..self }
    }

    /// The same with this scale.
    #[must_use]
    pub const fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }
}

impl From<Placement> for Scene {
    #[inline]
    fn from(placement: Placement) -> Self {
        Self {
            scale: [placement.scale; 3],
            rotation: placement.rotation,
            translation: placement.translation,
            up: None,
        }
    }
}

impl Default for Placement {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<[f32; 3]> for Placement {
    fn from(translation: [f32; 3]) -> Self {
        Self::at(translation)
    }
}

/// A placement as the transform that it applies.
#[inline]
pub(crate) fn to_scene(placement: impl Into<Placement>) -> Scene {
    Scene::from(placement.into())
}

const NO_ROTATION: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// The transform `inner`, then `outer`.
#[cfg(feature = "hecs")]
#[inline(always)]
pub(crate) fn product(outer: &Matrix, inner: &Matrix) -> Matrix {
    [
        combine(outer, inner[0]),
        combine(outer, inner[1]),
        combine(outer, inner[2]),
        combine(outer, inner[3]),
    ]
}

/// A matrix times a vector: the sum of its `columns`, weighted.
#[inline]
fn combine<const N: usize>(columns: &[[f32; N]; N], weights: [f32; N]) -> [f32; N] {
    // Plain loops, which become vector instructions. Nested `from_fn`s are not even inlined.
    let mut sum = [-0.0; N];
    for (column, weight) in columns.iter().zip(weights) {
        for row in 0..N {
            sum[row] += column[row] * weight;
        }
    }
    sum
}

/// Where a rotation takes the x, y and z axes.
#[inline]
fn axes([x, y, z, w]: [f32; 4]) -> [[f32; 3]; 3] {
    [
        [
            1.0 - 2.0 * (y * y + z * z),
            2.0 * (x * y + w * z),
            2.0 * (x * z - w * y),
        ],
        [
            2.0 * (x * y - w * z),
            1.0 - 2.0 * (x * x + z * z),
            2.0 * (y * z + w * x),
        ],
        [
            2.0 * (x * z + w * y),
            2.0 * (y * z - w * x),
            1.0 - 2.0 * (x * x + y * y),
        ],
    ]
}

/// The rotation `inner`, then `outer`.
#[inline]
fn quaternion_product(outer: [f32; 4], inner: [f32; 4]) -> [f32; 4] {
    let [x, y, z, w] = outer;
    // Multiplying by a quaternion from the left is a linear map, with these columns.
    let columns = [[w, z, -y, -x], [-z, w, x, -y], [y, -x, w, -z], [x, y, z, w]];
    combine(&columns, inner)
}
