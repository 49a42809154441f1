//! Vectors and rotations, which are lists of numbers, and rectangles.

use bevy_math::{
    Affine2, IVec2, IVec3, IVec4, Quat, Rect, Rot2, URect, UVec2, UVec3, UVec4, Vec2, Vec3, Vec3A,
    Vec4,
};
use prebake::__private::{Foreign, Tape, Ty};
use prebake::FromAsset;

use super::mirror;
use crate::Bevy;

/// Reads each type as an array. RON may write its name too: `Vec3(1, 2, 3)`.
macro_rules! from_arrays {
    ($($name:ident = $array:ty),* $(,)?) => {$(
        #[diagnostic::do_not_recommend]
        impl FromAsset<Foreign<Bevy>> for $name {
            const TY: Ty = Ty::Named(stringify!($name), <$array>::SCHEMA);

            #[inline(always)]
            fn read(tape: &mut Tape<'_>) -> Self {
                Self::from_array(FromAsset::read(tape))
            }
        }
    )*};
}

from_arrays! {
    Vec2 = [f32; 2], Vec3 = [f32; 3], Vec3A = [f32; 3], Vec4 = [f32; 4], Quat = [f32; 4],
    IVec2 = [i32; 2], IVec3 = [i32; 3], IVec4 = [i32; 4],
    UVec2 = [u32; 2], UVec3 = [u32; 3], UVec4 = [u32; 4],
}

#[derive(FromAsset)]
struct ScaleAngleTranslation {
    scale: Option<Vec2>,
    #[asset(default)]
    angle: f32,
    #[asset(default)]
    translation: Vec2,
}

mirror! {
    struct Rect { min: Vec2, max: Vec2 }
    struct URect { min: UVec2, max: UVec2 }
    type Rot2 = f32 => Self::radians;
    type Affine2 = ScaleAngleTranslation => |parts| {
        let scale = parts.scale.unwrap_or(Vec2::ONE);
        Self::from_scale_angle_translation(scale, parts.angle, parts.translation)
    };
}
