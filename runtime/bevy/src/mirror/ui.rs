//! What a UI node shows.

mod grid;
mod layout;
mod val;

use bevy_asset::Handle;
use bevy_color::Color;
use bevy_ecs::prelude::Entity;
use bevy_image::{Image, TextureAtlas};
use bevy_math::{Rect, Rot2, Vec2};
use bevy_sprite::TextureSlicer;
use bevy_ui::widget::{ImageNode, NodeImageMode, Text, TextShadow};
use bevy_ui::{
    BackgroundColor, BorderColor, BoxShadow, GlobalZIndex, IsDefaultUiCamera, Outline, ShadowStyle,
    UiTargetCamera, UiTransform, Val, Val2, VisualBox, ZIndex,
};

use super::mirror;

mirror! {
    type Text = String => Self;
    struct TextShadow { offset: Vec2, color: Color }
    struct ImageNode {
        color: Color,
        image: Handle<Image>,
        texture_atlas: Option<TextureAtlas>,
        flip_x: bool,
        flip_y: bool,
        rect: Option<Rect>,
        image_mode: NodeImageMode,
        visual_box: VisualBox,
    } or Handle<Image> => Self::new;
    enum NodeImageMode {
        Auto,
        Stretch,
        Sliced(slicer: TextureSlicer),
        Tiled { tile_x: bool, tile_y: bool, stretch_value: f32 },
    }

    type BackgroundColor = Color => Self;
    struct BorderColor { top: Color, right: Color, bottom: Color, left: Color } or Color => Self::all;
    struct Outline { width: Val, offset: Val, color: Color }
    type BoxShadow = Vec<ShadowStyle> => Self;
    struct ShadowStyle {
        color: Color,
        x_offset: Val,
        y_offset: Val,
        spread_radius: Val,
        blur_radius: Val,
    }

    struct UiTransform { translation: Val2, scale: Vec2, rotation: Rot2 }
    struct Val2 { x: Val, y: Val } or [Val; 2] => |[x, y]| Self { x, y };
    type ZIndex = i32 => Self;
    type GlobalZIndex = i32 => Self;
    type UiTargetCamera = Entity => Self;
    struct IsDefaultUiCamera;
}
