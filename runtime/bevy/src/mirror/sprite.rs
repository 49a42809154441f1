//! Sprites, and the meshes and text of a 2D world.

use bevy_asset::Handle;
use bevy_color::Color;
use bevy_image::{Image, TextureAtlas};
use bevy_math::{Affine2, Rect, Vec2};
use bevy_mesh::Mesh2d;
use bevy_sprite::{
    Anchor, Sprite, SpriteAlphaMode, SpriteImageMode, SpriteScalingMode, Text2d, TextureSlicer,
};
use bevy_sprite_render::{AlphaMode2d, ColorMaterial, MeshMaterial2d};
use prebake::FromAsset;

use super::mirror;
use super::shape::MeshSource;
use crate::asset::inline::Inline;

mirror! {
    struct Sprite {
        image: Handle<Image>,
        texture_atlas: Option<TextureAtlas>,
        color: Color,
        flip_x: bool,
        flip_y: bool,
        custom_size: Option<Vec2>,
        rect: Option<Rect>,
        image_mode: SpriteImageMode,
        alpha_mode: SpriteAlphaMode,
    } or Handle<Image> => Self::from_image;
    enum SpriteImageMode {
        Auto,
        Scale(mode: SpriteScalingMode),
        Sliced(slicer: TextureSlicer),
        Tiled { tile_x: bool, tile_y: bool, stretch_value: f32 },
    }
    enum SpriteScalingMode { FillCenter, FillStart, FillEnd, FitCenter, FitStart, FitEnd }
    enum SpriteAlphaMode { Opaque, Mask(cutoff: f32), Blend }
    type Text2d = String => Self;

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

#[derive(FromAsset)]
#[asset(untagged)]
enum AnchorPoint {
    TopLeft,
    TopCenter,
    TopRight,
    CenterLeft,
    Center,
    CenterRight,
    BottomLeft,
    BottomCenter,
    BottomRight,
    Custom(Vec2),
}

mirror! {
    type Anchor = AnchorPoint => |point| match point {
        AnchorPoint::TopLeft => Self::TOP_LEFT,
        AnchorPoint::TopCenter => Self::TOP_CENTER,
        AnchorPoint::TopRight => Self::TOP_RIGHT,
        AnchorPoint::CenterLeft => Self::CENTER_LEFT,
        AnchorPoint::Center => Self::CENTER,
        AnchorPoint::CenterRight => Self::CENTER_RIGHT,
        AnchorPoint::BottomLeft => Self::BOTTOM_LEFT,
        AnchorPoint::BottomCenter => Self::BOTTOM_CENTER,
        AnchorPoint::BottomRight => Self::BOTTOM_RIGHT,
        AnchorPoint::Custom(point) => Self(point),
    };
}
