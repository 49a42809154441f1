//! The meshes of a 2D world, and what they are drawn with.

use bevy_asset::Handle;
use bevy_color::Color;
use bevy_image::Image;
use bevy_math::Affine2;
use bevy_mesh::Mesh2d;
use bevy_sprite_render::{AlphaMode2d, ColorMaterial, MeshMaterial2d};

use super::mirror;
use super::shape::MeshSource;
use crate::asset::inline::Inline;

mirror! {
    type Mesh2d = MeshSource => |source| Self(source.into());
    type MeshMaterial2d<ColorMaterial> = Inline<ColorMaterial> => |inline| Self(inline.0);
    struct ColorMaterial {
        color: Color,
        alpha_mode: AlphaMode2d,
        uv_transform: Affine2,
        texture: Option<Handle<Image>>,
    }
    enum AlphaMode2d { Opaque, Mask(cutoff: f32), Blend }
}
