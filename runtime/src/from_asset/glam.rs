//! glam's types, written as lists of numbers. A matrix is its columns, one after another.
//!
//! serde knows them as tuple structs, so RON may write the name too: `Vec3(1, 2, 3)`.

use glam::{
    DMat2, DMat3, DMat4, DQuat, DVec2, DVec3, DVec4, IVec2, IVec3, IVec4, Mat2, Mat3, Mat3A, Mat4,
    Quat, UVec2, UVec3, UVec4, Vec2, Vec3, Vec3A, Vec4,
};
use prebake_check::schema::Ty;

use crate::FromAsset;
use crate::tape::Tape;

/// Reads each type as an array, and converts that with the function `$from`.
macro_rules! from_arrays {
    ($from:ident: $($glam:ty = $array:ty),* $(,)?) => {$(
        impl FromAsset for $glam {
            const TY: Ty = Ty::Named(stringify!($glam), <$array>::SCHEMA);

            #[inline(always)]
            fn read(tape: &mut Tape<'_>) -> Self {
                Self::$from(&<$array>::read(tape))
            }
        }
    )*};
}

from_arrays! {
    from_slice:
    Vec2 = [f32; 2], Vec3 = [f32; 3], Vec3A = [f32; 3], Vec4 = [f32; 4], Quat = [f32; 4],
    DVec2 = [f64; 2], DVec3 = [f64; 3], DVec4 = [f64; 4], DQuat = [f64; 4],
    IVec2 = [i32; 2], IVec3 = [i32; 3], IVec4 = [i32; 4],
    UVec2 = [u32; 2], UVec3 = [u32; 3], UVec4 = [u32; 4],
}

from_arrays! {
    from_cols_slice:
    Mat2 = [f32; 4], Mat3 = [f32; 9], Mat3A = [f32; 9], Mat4 = [f32; 16],
    DMat2 = [f64; 4], DMat3 = [f64; 9], DMat4 = [f64; 16],
}
