//! Sprites, and the text of a 2D world.

use bevy_asset::Handle;
use bevy_color::Color;
use bevy_image::{Image, TextureAtlas};
use bevy_math::{Rect, Vec2};
use bevy_sprite::{
    Anchor, Sprite, SpriteAlphaMode, SpriteImageMode, SpriteScalingMode, Text2d, TextureSlicer,
};
use prebake::FromAsset;

use super::mirror;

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
